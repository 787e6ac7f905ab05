"""Dates, to the year, the month, the day or the second."""

import re
from functools import lru_cache

from askschema.schema import Field
from askschema.thingtalk.ast import Period, Value
from askschema.values.intervals import stored_interval
from askschema.values.moments import show_date
from askschema.values.periods import read_date
from askschema.values.times import clock, read_time
from askschema.values.value_type import Span, ValueType

_SURE_TIME = re.compile(r"\d:\d\d|[\d ][ap]\.? ?m\b|clock|noon|midday|midnight")  # a bare 7 may be any number


def _read(field: Field, span: Span) -> Value | Period | None:
    """A date, or the time of day that a date has."""
    if date := read_date(span.text):
        return date
    return read_time(*span) if _SURE_TIME.search(span.text) else None


def show_stored_date(text: str) -> str:
    interval = stored_interval(text)
    if interval is None:
        return text
    start, unit = interval
    day = show_date(start.year, None if unit == "year" else start.month, start.day if len(text) >= 10 else None)
    minutes = start.hour * 60 + start.minute
    return f"{day} at {clock(minutes)}" if minutes else day


def _show(field: Field, text: str) -> str:
    shown = show_stored_date(text)
    is_in_utc = field.name in ("startDate", "endDate") and text.endswith("+00:00") and " at " in shown
    return f"{shown} UTC" if is_in_utc else shown


@lru_cache(maxsize=65536)
def _to_columns(text: str) -> tuple[int | None, int | None]:
    interval = stored_interval(text)
    return interval.seconds if interval else (None, None)


_COLUMNS = {"value": "BIGINT", "until": "BIGINT"}  # the seconds at which it starts and ends
DATE = ValueType(_read, _show, _COLUMNS, _to_columns)
