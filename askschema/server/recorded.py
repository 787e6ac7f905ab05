"""The questions that wait for the owner's review. Nothing about who asked, or from where, is kept."""

import logging
import sqlite3
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from askschema.errors import AskSchemaError

FILE = "review.sqlite"
FORMAT = 1
MAX_QUESTIONS = 1_000  # for each site; the one that was asked longest ago goes first

_TABLE = """CREATE TABLE IF NOT EXISTS questions (
    site TEXT, key TEXT, question TEXT, unsure INTEGER, downvotes INTEGER, last_seen REAL, PRIMARY KEY (site, key))"""
_NOTE = """INSERT INTO questions VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
    unsure = unsure + excluded.unsure, downvotes = downvotes + excluded.downvotes, last_seen = excluded.last_seen"""
_TRIM = """DELETE FROM questions WHERE rowid IN (
    SELECT rowid FROM questions WHERE site = ? ORDER BY last_seen DESC LIMIT -1 OFFSET ?)"""
_WAITING = """SELECT question, unsure, downvotes, last_seen FROM questions WHERE site = ?
    ORDER BY unsure + 3 * downvotes DESC, last_seen DESC"""

log = logging.getLogger("askschema.server")


@dataclass(frozen=True)
class Recorded:
    question: str
    unsure: int  # how many times
    downvotes: int
    last_seen: float  # Unix time


class RecordedQuestions:
    """One site's, in a file beside its agent's folder, so that they outlive rebuilds. Safe to share between threads."""

    def __init__(self, agent_folder: Path, site: str) -> None:
        self.path, self._site, self._lock = agent_folder.resolve().parent / FILE, site, threading.Lock()
        try:
            self.path.touch(0o600)
            self._connection = sqlite3.connect(self.path, check_same_thread=False, isolation_level=None)
            if self._run("PRAGMA user_version")[0][0] not in (0, FORMAT):
                raise AskSchemaError(f"{self.path} was written by another release. Upgrade askschema, or move it away.")
            self._connection.executescript(f"PRAGMA secure_delete = ON; PRAGMA user_version = {FORMAT}; {_TABLE}")
        except (OSError, sqlite3.Error) as error:
            raise AskSchemaError(f"Questions can't be kept in {self.path}: {error}. Mend or move it.") from None

    def note(self, question: str, *, downvote: bool = False) -> None:
        """A full disk costs the record, and not the visitor's answer."""
        try:
            self._run(
                _NOTE, self._site, _key(question), " ".join(question.split()), not downvote, downvote, time.time()
            )
            self._run(_TRIM, self._site, MAX_QUESTIONS)
        except sqlite3.Error as error:
            log.warning("[%s] A question was not recorded in %s: %s", self._site, self.path, error)

    def waiting(self) -> list[Recorded]:
        """The most pressing first."""
        return [Recorded(*row) for row in self._run(_WAITING, self._site)]

    def forget(self, question: str) -> None:
        self._run("DELETE FROM questions WHERE site = ? AND key = ?", self._site, _key(question))

    def _run(self, sql: str, *parameters: object) -> list[Any]:
        with self._lock:
            return self._connection.execute(sql, parameters).fetchall()


def _key(question: str) -> str:
    return " ".join(question.casefold().split()).rstrip("?!. ")
