"""Carry a site's history forward as its store is written."""

import hashlib
from array import array
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from askschema.records import Record
from askschema.schema import Schema
from askschema.store.history import HistorySummary, add_history
from pipeline.history.handles import HANDLES, handles_of
from pipeline.history.history_file import CONTENT, GONE_SINCE, History


class Recorder:
    def __init__(self, schema: Schema, earlier: History) -> None:
        self._schema, self._earlier = schema, earlier
        self._handles = {table.name: array("q") for table in schema.tables}

    def noting(self, records: Iterable[Record]) -> Iterator[Record]:
        """The records, on their way to the store."""
        for record in records:
            self._handles[record.table].extend(handles_of(record))
            yield record

    def finish(self, store: Path, history_file: Path, now: int) -> None:
        """Write the new history, and give the store's rows their ids and dates."""
        tables = [np.array(handles, np.int64).reshape(-1, len(HANDLES)) for handles in self._handles.values()]
        history = self._earlier.continued(np.concatenate(tables), now)
        history.write(history_file)
        *lines, _gone = np.split(history.rows, np.cumsum([len(table) for table in tables]))
        contents = np.sort(np.concatenate([table[:, CONTENT] for table in lines]))
        summary = HistorySummary(history.began, hashlib.sha256(contents.tobytes()).hexdigest()[:16])
        dated = {name: table[:, :GONE_SINCE] for name, table in zip(self._handles, lines, strict=True)}
        add_history(store, self._schema, summary, dated)
