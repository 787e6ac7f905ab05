"""When an event or a job posting stops being of use to a visitor."""

from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from askschema.records import Cells
from askschema.schema import Kind, Table
from askschema.values.intervals import DAY, seconds_of, stored_interval

START, END, STATUS, CLOSING = "startDate", "endDate", "eventStatus", "validThrough"
NEVER = 2**62
_USUAL_LENGTH = 3 * 3600  # seconds, of an event that gives no end


class Lapse(StrEnum):
    PAST = "past"
    CANCELLED = "cancelled"
    POSTPONED = "postponed"
    EXPIRED = "expired"


WITHDRAWALS = {"EventCancelled": Lapse.CANCELLED, "EventPostponed": Lapse.POSTPONED}


class Lifetime(NamedTuple):
    """A row's own columns for this. Times are in seconds from the year 1."""

    ends: int | None  # when an event is most likely over
    lapses: int  # when the row is surely out of date
    withdrawn: bool


LIFETIME_COLUMNS = {"ends": "BIGINT", "lapses": "BIGINT", "withdrawn": "BOOLEAN"}


def _has_date(table: Table, schema_class: str, name: str) -> bool:
    field = table.by_name.get(name)
    return schema_class in (table.name, *table.ancestors) and field is not None and field.kind is Kind.DATE


def is_event(table: Table) -> bool:
    return _has_date(table, "Event", START)


def can_lapse(table: Table) -> bool:
    return is_event(table) or _has_date(table, "JobPosting", CLOSING)


def _seconds(cells: Cells, name: str) -> tuple[int, int] | None:
    """The start and the end of a date. One at midnight stands for its whole day."""
    interval = stored_interval(str(cells[name][0])) if cells.get(name) else None
    if interval is None:
        return None
    start, end = interval.seconds
    if interval.unit != "s":
        return start, end
    return start, start if start % DAY else start + DAY


def _withdrawal(cells: Cells) -> Lapse | None:
    return next((lapse for status, lapse in WITHDRAWALS.items() if status in cells.get(STATUS, ())), None)


def lifetime_of(table: Table, cells: Cells) -> Lifetime:
    if not is_event(table):
        closing = _seconds(cells, CLOSING)
        return Lifetime(None, closing[1] if closing else NEVER, False)
    start, end = _seconds(cells, START), _seconds(cells, END)
    is_withdrawn = _withdrawal(cells) is not None
    if start is None:
        return Lifetime(None, end[1] if end else NEVER, is_withdrawn)
    has_time = start[0] == start[1]
    if end and end[1] > start[0]:
        is_until_midnight = has_time and "T" in str(cells[END][0])
        ends = end[0] if is_until_midnight and end[0] > start[0] else end[1]
        return Lifetime(ends, ends, is_withdrawn)
    if not has_time:
        return Lifetime(start[1], start[1], is_withdrawn)
    likely, midnight = start[0] + _USUAL_LENGTH, start[0] - start[0] % DAY + DAY
    return Lifetime(likely, max(likely, midnight), is_withdrawn)


def lapse_of(table: Table, cells: Cells, now: datetime) -> Lapse | None:
    """Why a row is no longer current, if it isn't."""
    if withdrawal := _withdrawal(cells):
        return withdrawal
    if lifetime_of(table, cells).lapses > seconds_of(now):
        return None
    return Lapse.PAST if is_event(table) else Lapse.EXPIRED
