"""history.sqlite: each row's lasting id, its handles, and when it was first seen and last changed."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np

from askschema.errors import AskSchemaError
from pipeline.history.handles import HANDLES
from pipeline.history.matching import NEW, Integers, earlier_positions, unused_ids

FORMAT = 1
KEPT_SECONDS = 365 * 86_400  # for which a row that has left the site is known if it comes back

_COLUMNS = ("id", "first_seen", "last_changed", "gone_since", *HANDLES)
ID, FIRST_SEEN, LAST_CHANGED, GONE_SINCE, CONTENT, WHOLE = range(6)


@dataclass(frozen=True)
class History:
    """Times are Unix times. `gone_since` is 0 for a row that is on the site."""

    began: int
    rows: Integers  # a line for each row, with _COLUMNS

    @classmethod
    def read(cls, path: Path, now: int) -> "History":
        """Without a file, the history begins now."""
        if not path.exists():
            return cls(now, np.zeros((0, len(_COLUMNS)), np.int64))
        try:
            with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
                if database.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                    raise AskSchemaError(f"{path} was written by a later release. Upgrade askschema.")
                (began,) = database.execute("SELECT began FROM about").fetchone()
                lines = database.execute(f"SELECT {', '.join(_COLUMNS)} FROM rows")
                return cls(began, np.fromiter(chain.from_iterable(lines), np.int64).reshape(-1, len(_COLUMNS)))
        except (sqlite3.Error, TypeError, ValueError) as error:
            raise AskSchemaError(
                f"{path} can't be read ({error}). Restore it, or delete it to forget when each row was first seen."
            ) from None

    def write(self, path: Path) -> None:
        with closing(sqlite3.connect(path)) as database, database:
            database.execute(f"PRAGMA user_version = {FORMAT}")
            database.execute("CREATE TABLE about AS SELECT ? AS began", [self.began])
            database.execute(f"CREATE TABLE rows ({', '.join(f'{name} INTEGER NOT NULL' for name in _COLUMNS)})")
            places = ", ".join("?" * len(_COLUMNS))
            database.executemany(f"INSERT INTO rows VALUES ({places})", map(np.ndarray.tolist, self.rows))

    def continued(self, handles: Integers, now: int) -> "History":
        """The history once the site has the rows with these handles. They are its first lines, in their order."""
        earlier = self.rows
        now = max(now, self.began + 1) if len(earlier) else self.began  # a later row is never one of the first
        found = earlier_positions(handles, earlier[:, CONTENT:], earlier[:, GONE_SINCE] != 0)
        is_new, known = found == NEW, earlier[found[found != NEW]]
        today = np.zeros((len(handles), len(_COLUMNS)), np.int64)
        today[:, CONTENT:], today[:, FIRST_SEEN], today[:, LAST_CHANGED] = handles, now, now
        today[is_new, ID] = unused_ids(today[is_new, WHOLE], earlier[:, ID])
        today[~is_new, ID], today[~is_new, FIRST_SEEN] = known[:, ID], known[:, FIRST_SEEN]
        is_same = (known[:, CONTENT] == today[~is_new, CONTENT]) & (known[:, GONE_SINCE] == 0)
        today[~is_new, LAST_CHANGED] = np.where(is_same, known[:, LAST_CHANGED], now)
        gone = np.delete(earlier, found[~is_new], axis=0)
        gone[gone[:, GONE_SINCE] == 0, GONE_SINCE] = now
        return History(self.began, np.concatenate([today, gone[gone[:, GONE_SINCE] > now - KEPT_SECONDS]]))
