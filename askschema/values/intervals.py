"""Dates as stretches of the calendar. All times are wall-clock times, without a zone."""

import calendar
from datetime import datetime, timedelta
from typing import NamedTuple

from askschema.english import WEEKDAYS
from askschema.errors import AskSchemaError
from askschema.thingtalk import ast, show
from askschema.thingtalk.units import UNITS

DAY = 86400


class Interval(NamedTuple):
    """One `unit` of the calendar from `start`. An instant's unit is "s"; a boundary, such as a week's end, has none."""

    start: datetime
    unit: str | None

    @property
    def seconds(self) -> tuple[int, int]:
        """Its start and its exclusive end, in seconds from the year 1."""
        start = self.start
        first = start.toordinal() * DAY + start.hour * 3600 + start.minute * 60 + start.second
        if self.unit == "year":
            return first, first + (365 + calendar.isleap(start.year)) * DAY
        if self.unit == "mon":
            return first, first + calendar.monthrange(start.year, start.month)[1] * DAY
        return first, first + (int(UNITS[self.unit].factor) if self.unit else 0)


def stored_interval(text: str) -> Interval | None:
    """The period of an ISO 8601 date, as precise as it is written. None outside the years 1 to 9999."""
    try:
        if len(text) > 10:
            return Interval(datetime.fromisoformat(text).replace(tzinfo=None), "s")
        parts = [int(part) for part in text.split("-")]
        year, month, day = (*parts, 1, 1)[:3]
        return Interval(datetime(year, month, day), ("year", "mon", "day")[len(parts) - 1])
    except (ValueError, IndexError):
        return None


def interval_of(value: ast.Value, now: datetime) -> Interval:
    try:
        return _interval(value, now)
    except (ValueError, OverflowError):
        raise AskSchemaError(f"`{show(value)}` is not in the calendar, which has the years 1 to 9999.") from None


def day_of(value: ast.Value, now: datetime) -> Interval:
    """What `==` means: a year or a month whole, else the day. The end of a week is its last day."""
    start, unit = interval_of(value, now)
    while isinstance(value, ast.Sum):
        value = value.left
    if isinstance(value, ast.Edge) and value.edge == "end":
        start = max(start, datetime.min + timedelta(seconds=1)) - timedelta(seconds=1)
    return Interval(start, unit) if unit in ("year", "mon") else Interval(_floor(start, "day"), "day")


def _interval(value: ast.Value, now: datetime) -> Interval:
    match value:
        case ast.Date(year, month, day):
            start = datetime(year or now.year, month or (now.month if day else 1), day or 1)
            if day:
                return Interval(start, "day")
            return Interval(start, "mon" if month else "year")
        case ast.Weekday(name):
            return Interval(_floor(now, "day") + timedelta((WEEKDAYS.index(name) - now.weekday()) % 7), "day")
        case ast.Edge(edge, unit):
            return Interval(_shift(_floor(now, unit), int(edge == "end"), unit), None)
        case ast.Sum(left, sign, step):
            start, grain = _interval(left, now)
            moved = _shift(start, step.amount if sign == "+" else -step.amount, step.unit)
            if grain is None:
                return Interval(moved, None)
            # The result is as coarse as both the date and the step allow.
            coarsest = min(UNITS[grain].factor, UNITS[step.unit].factor)
            fitting = (u for u in ("year", "mon", "day") if UNITS[u].factor <= coarsest and _floor(moved, u) == moved)
            return Interval(moved, next(fitting, "s"))
    return Interval(now.replace(microsecond=0, tzinfo=None), "s")


def _floor(moment: datetime, unit: str) -> datetime:
    if unit == "week":
        return _floor(moment, "day") - timedelta(moment.weekday())
    kept = moment.timetuple()[: ("year", "mon", "day", "h", "min").index(unit) + 1]
    year, month, day, hour, minute = (*kept, *(1, 1, 1, 0, 0)[len(kept) :])
    return datetime(year, month, day, hour, minute)


def _shift(moment: datetime, amount: float, unit: str) -> datetime:
    if unit not in ("mon", "year"):
        return moment + timedelta(seconds=amount * UNITS[unit].factor)
    months = amount * 12 if unit == "year" else amount
    year, month = divmod(moment.year * 12 + moment.month - 1 + int(months), 12)
    day = min(moment.day, calendar.monthrange(year, month + 1)[1])
    return moment.replace(year=year, month=month + 1, day=day) + timedelta(days=round((months - int(months)) * 30))


def seconds_of(moment: datetime) -> int:
    return Interval(moment, None).seconds[0]


def looking_ahead(value: ast.Value, now: datetime) -> ast.Value:
    """A value whose date, if it has no year and went by more than a season ago, is next year's."""
    if isinstance(value, ast.Sum):
        return ast.Sum(looking_ahead(value.left, now), value.sign, value.right)
    if isinstance(value, ast.Date) and not value.year and value.month and now.month - value.month > 3:
        return ast.Date(now.year + 1, value.month, value.day)
    return value
