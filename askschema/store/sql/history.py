"""SQL for when a row was first seen or last changed."""

import time
from datetime import datetime, timedelta

from askschema.errors import AskSchemaError
from askschema.store.history import COLUMNS, NO_HISTORY
from askschema.store.sql.context import Context
from askschema.store.sql.values import Values
from askschema.values.intervals import seconds_of


def history_values(context: Context, alias: str, name: str) -> Values:
    """A stored Unix time as a date on this machine's clock, to the second."""
    if not context.contents.has_history:
        raise AskSchemaError(NO_HISTORY)
    column, unix_now = f"{alias}.{COLUMNS[name]}", int(time.time())
    second = f"({column} + {seconds_of(datetime.fromtimestamp(unix_now)) - unix_now:d})"
    return Values({"value": second, "until": f"({second} + 1)"}, size=f"({column} IS NOT NULL)::INTEGER")


def history_cell(second: int) -> str:
    """One of those values as a stored date, to the minute."""
    return (datetime.min + timedelta(seconds=second - seconds_of(datetime.min))).replace(second=0).isoformat()
