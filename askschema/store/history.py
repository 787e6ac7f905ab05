"""Each row's lasting id, and when it was first seen and last changed, as three more columns of a store."""

import json
import sqlite3
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from askschema.schema import FIRST_SEEN, LAST_CHANGED, Schema
from askschema.store.layout import INDEX_FILE, Layout, attach

LASTING_ID = "lasting_id"
COLUMNS = {FIRST_SEEN: "first_seen", LAST_CHANGED: "last_changed"}
NO_HISTORY = "This agent is of an earlier release, and its rows have no history. Build it again."


class HistorySummary(NamedTuple):
    began: int  # the Unix time of the first build
    data: str  # a digest, which is equal for stores of the same markup


class RowHistory(NamedTuple):
    """Its times are Unix times, or None where they are before the history began."""

    n: int
    id: int
    first_seen: int | None
    last_changed: int | None


def add_history(path: Path, schema: Schema, summary: HistorySummary, rows: Mapping[str, NDArray[np.int64]]) -> None:
    """Add to a store that was just written. Each table has a line of an id and two Unix times for each of its rows."""
    import duckdb

    with duckdb.connect() as database:
        database.execute(attach(path, "RECOVERY_MODE no_wal_writes"))
        database.execute("USE store; SET enable_progress_bar = false")
        for name, table in Layout(schema).tables.items():
            ids, first, last = np.ascontiguousarray(rows[name].T)
            database.register("dated", {"at": np.arange(len(ids)), "id": ids, "added": first, "changed": last})
            for column in (LASTING_ID, *COLUMNS.values()):
                database.execute(f"ALTER TABLE {table} ADD COLUMN {column} BIGINT")
            database.execute(
                f"UPDATE {table} SET lasting_id = dated.id, first_seen = nullif(added, $began),"
                ' last_changed = nullif(changed, $began) FROM dated WHERE n = dated."at"',
                {"began": summary.began},
            )
        database.execute("CHECKPOINT store")
    with closing(sqlite3.connect(path / INDEX_FILE)) as index, index:
        index.execute(
            "UPDATE about SET json = json_patch(json, ?)",
            [json.dumps({"history": summary._asdict(), "contents": {"has_history": True}})],
        )
