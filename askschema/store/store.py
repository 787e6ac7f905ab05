"""A store, open for reading."""

import queue
import sqlite3
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from askschema.cores import usable_cores
from askschema.errors import AskSchemaError, damaged_file
from askschema.folding import fold
from askschema.schema import Schema, Table
from askschema.search.finder import Finder
from askschema.search.index import SearchIndex
from askschema.store.history import HistorySummary
from askschema.store.index import Index, StoredRow
from askschema.store.layout import FORMAT, ROWS_FILE, Layout, attach
from askschema.store.linking.linker import Linker
from askschema.store.search import Near, Search

TIME_LIMIT = 5.0  # seconds for one SQL query
_MEMORY_LIMIT = "2GB"
_NAMES_COMPARED = 40
_REMEMBERED_ROWS = 8_000_000
_ROWS_FOR_THREADS = 100_000  # below this, handing work to other threads costs more than it saves


class Store:
    """Read-only, and safe to share between threads. It goes on reading its own files if a rebuild replaces them."""

    def __init__(
        self, path: Path | str, schema: Schema, *, search_index: Path | None = None, time_limit: float = TIME_LIMIT
    ) -> None:
        """Without the folder of a search index, it runs no program that searches by words."""
        import duckdb

        self.schema = schema
        self._layout = Layout(schema)
        self._rows_file, self._time_limit = Path(path) / ROWS_FILE, time_limit
        self._cursors: queue.SimpleQueue[duckdb.DuckDBPyConnection] = queue.SimpleQueue()
        try:
            self._index = Index(Path(path), self._layout)
            about = self._index.about
            if (about["format"], about["schema"]) != (FORMAT, self._layout.fingerprint()):
                raise AskSchemaError(f"The store in {path} is of another version or schema. Build the agent again.")
            config: dict[str, Any] = {"memory_limit": _MEMORY_LIMIT, "temp_directory": ""}
            config |= {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
            config["threads"] = 1 if max(about["rows"].values(), default=0) < _ROWS_FOR_THREADS else usable_cores()
            # Connecting to the path would hand back an earlier store that is still open under that name.
            self._database = duckdb.connect(config=config)
            self._database.execute(attach(Path(path), "READ_ONLY"))
            self._database.execute("SET enable_external_access = false")
        except (sqlite3.Error, duckdb.Error) as error:
            raise AskSchemaError(f"The store in {path} can't be read ({error}). Build the agent again.") from None
        largest = max(self._index.about["rows"].values(), default=0)
        self._remembered_columns = lru_cache(min(256, _REMEMBERED_ROWS // (largest + 1)))(self._columns)
        self._linker = Linker(self._index, self._layout)
        self.search_index = SearchIndex(search_index, schema, self._index.about["rows"]) if search_index else None

    @property
    def uses_miles(self) -> bool:
        return bool(self._index.about["miles"])

    @property
    def history(self) -> HistorySummary | None:
        """None for a store whose rows have no lasting ids and dates."""
        summary = self._index.about.get("history")
        return HistorySummary(**summary) if summary else None

    def size(self, table: str) -> int:
        return int(self._index.about["rows"][table])

    def varying(self, table: str) -> Sequence[str]:
        """The fields in which the variants of a table's rows differ."""
        return self._index.contents.varying.get(table, ())

    def currencies(self, table: str, field: str) -> list[str]:
        """The currencies of a field's prices. An empty one stands for prices without any."""
        return list(self._index.about["currencies"][self._layout.columns[table][field].name])

    def search(self, *, near: Near | None = None, now: datetime | None = None, question: str = "") -> Search:
        """A way to run queries for an asker at this place and time. It is for one thread."""
        finder = Finder(self.search_index, question) if self.search_index else None
        return Search(self._execute, self._index, self._layout, self._linker, finder, near, now or datetime.now())

    def names_like(self, table: Table, typed: str, limit: int) -> list[str]:
        """The names that have all the words typed so far. First come those that start so, then short ones."""
        column, start = self._layout.columns[table.name]["id"], fold(typed, marked=False)
        terms = self._index.search_unfinished(column, start.split(), _NAMES_COMPARED) if start else []
        terms.sort(key=lambda term: (not term.words.startswith(start), len(term.words)))
        return [str(self._index.cell(column, term)) for term in terms[:limit]]

    def rows(self, table: str) -> Iterator[StoredRow]:
        """All of a table's rows, in order."""
        return (self._index.item(self.schema.by_name[table], n) for n in range(self.size(table)))

    def _execute(self, sql: str, parameters: dict[str, Any], by_column: bool) -> list[Any]:
        """A query's rows, or its columns as arrays. Those are remembered, as many searches share a bound."""
        if by_column and not any(isinstance(value, list) for value in parameters.values()):
            return self._remembered_columns(sql, tuple(parameters.items()))
        return self._fetch(sql, parameters, by_column)

    def _columns(self, sql: str, parameters: tuple[tuple[str, Any], ...]) -> list[Any]:
        return self._fetch(sql, dict(parameters), True)

    def _fetch(self, sql: str, parameters: dict[str, Any], by_column: bool) -> list[Any]:
        import duckdb

        try:
            cursor = self._cursors.get_nowait()
        except queue.Empty:
            cursor = self._database.cursor()
            limit = max(1, round(self._time_limit * 1000))
            cursor.execute(f"USE store; SET enable_progress_bar = false; SET max_execution_time = {limit:d}")
        try:
            result = cursor.execute(sql, parameters)
            return list(result.fetchnumpy().values()) if by_column else result.fetchall()
        except (duckdb.InterruptException, duckdb.OutOfMemoryException):
            limits = f"{self._time_limit:g} seconds or {_MEMORY_LIMIT}"
            raise AskSchemaError(f"The query needs more than {limits}. Ask a narrower question.") from None
        except duckdb.IOException as error:  # DuckDB reads a column when a query first needs it
            raise damaged_file(self._rows_file, error) from None
        finally:
            self._cursors.put(cursor)

    def close(self) -> None:
        self._database.close()
        self._index.close()
        if self.search_index:
            self.search_index.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
