"""One of an agent's SQLite files, open for reading."""

import sqlite3
import threading
from pathlib import Path
from typing import Any

from askschema.errors import damaged_file, reading_agent_file

_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_IOERR")


class SqliteFile:
    """All threads share one connection, so that it keeps its file when a rebuild replaces the agent."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.Lock()
        with reading_agent_file(path):
            uri = f"{path.resolve().as_uri()}?mode=ro&immutable=1"
            self._connection = sqlite3.connect(uri, uri=True, check_same_thread=False)

    def select(self, sql: str, *parameters: object) -> list[Any]:
        """SQLite only finds damage in a part of the file when a query reaches it."""
        try:
            with self._lock:
                return self._connection.execute(sql, parameters).fetchall()
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorname", "").startswith(_DAMAGE):
                raise damaged_file(self._path, error) from None
            raise

    def close(self) -> None:
        with self._lock:
            self._connection.close()
