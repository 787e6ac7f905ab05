"""SQL that tests one stretch of opening hours."""

from collections.abc import Sequence

from askschema.english import WEEKDAYS
from askschema.store.encoding import WEEK
from askschema.store.sql.comparisons import Parts
from askschema.store.sql.context import Context
from askschema.thingtalk import ast
from askschema.values.intervals import day_of, interval_of

_DAYS = ast.Date | ast.Weekday | ast.Edge | ast.Sum


def opening_tests(context: Context, hours: Parts, value: object, others: Sequence[object], negated: bool) -> list[str]:
    """The tests for being open at `value`. A day and a time apply jointly with the `others` of their conjunction."""
    if isinstance(value, ast.Time):
        days = [day for day in others if isinstance(day, _DAYS)]
        return [_is_open(context, hours, day, value) for day in days] or [_is_open(context, hours, None, value)]
    assert isinstance(value, _DAYS | ast.Now)
    times = [time for time in others if isinstance(time, ast.Time) and isinstance(value, _DAYS) and not negated]
    return [_is_open(context, hours, value, time) for time in times] or [_is_open(context, hours, value, None)]


def _is_open(context: Context, hours: Parts, day: ast.Value | None, time: ast.Time | None) -> str:
    """Whether a stretch of opening hours covers a day, a time on any day, or a time on a day."""
    opens, closes = hours["opens"], hours["closes"]
    minute = time.hour * 60 + time.minute if time else None
    if day is None:
        return f"({context.bind(minute)} - {opens} + {2 * WEEK}) % 1440 < {closes} - {opens}"
    if isinstance(day, ast.Weekday):
        weekday = WEEKDAYS.index(day.name)
    else:
        start, unit = interval_of(day, context.now)
        if unit in ("year", "mon"):
            return _is_open(context, hours, None, time) if time else "true"
        weekday = day_of(day, context.now).start.weekday()
        if unit == "s" and not time:
            return _covers(context, hours, start.weekday() * 1440 + start.hour * 60 + start.minute)
    if minute is None:
        return f"{opens} // 1440 = {context.bind(weekday)}"
    return _covers(context, hours, weekday * 1440 + (minute or 1440))  # a day's midnight is its end


def _covers(context: Context, hours: Parts, minute_of_week: int) -> str:
    return (
        f"({context.bind(minute_of_week)} - {hours['opens']} + {WEEK}) % {WEEK} < {hours['closes']} - {hours['opens']}"
    )
