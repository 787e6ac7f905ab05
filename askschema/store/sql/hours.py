"""SQL that tests opening hours. Each test asks whether a place is open at some time within a window."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from askschema.errors import AskSchemaError
from askschema.store.sql.context import Context
from askschema.store.sql.values import Parts, Values
from askschema.thingtalk import ast, show
from askschema.thingtalk.normal_form import Test
from askschema.values.intervals import DAY, day_of, interval_of, looking_ahead, seconds_of
from askschema.values.times import MINUTES_IN_DAY

_DAWN = 5 * 60  # "open before 7 am" is not about a bar that closes at 2


class Window(NamedTuple):
    days: tuple[int, int] | None  # the ordinals of the first and the last; None for any in the coming week
    minutes: tuple[int, int] | None  # from the start of the day, up to the second; None for any


def is_open(context: Context, hours: Values, test: Test, conjunction: Sequence[Test]) -> str:
    """A test of opening hours. The days and the times of its conjunction apply jointly."""
    if _is_closed(test):
        window = _window(test, context.now)
        days = _others(test, conjunction, context.now, with_days=True) if window.days is None else []
        windows = [_joint(day, window) for day in days] or [window]
        return " AND ".join(hours.none(_overlaps(context, hours.parts, each)) for each in windows)
    window = _narrowed(test, conjunction, context.now)
    if _compared(test).right == ast.Now():
        windows = [window]
    elif window.days is None:
        windows = [_joint(day, window) for day in _others(test, conjunction, context.now, with_days=True)]
    else:
        windows = [_joint(window, time) for time in _others(test, conjunction, context.now, with_days=False)]
    return " AND ".join(hours.some(_overlaps(context, hours.parts, each)) for each in windows or [window])


def _compared(test: Test) -> ast.Compare:
    assert isinstance(test.condition, ast.Compare)
    return test.condition


def _is_closed(test: Test) -> bool:
    """A negated bound is a strict one, and still asks for being open."""
    return test.negated and _compared(test).operator == "=="


def _siblings(test: Test, conjunction: Sequence[Test]) -> list[Test]:
    """The tests of a conjunction that ask for the same hours to be open, other than now."""
    return [
        other
        for other in conjunction
        if isinstance(other.condition, ast.Compare)
        and other.condition.left == _compared(test).left
        and other.condition.right != ast.Now()
        and not _is_closed(other)
    ]


def _others(test: Test, conjunction: Sequence[Test], now: datetime, *, with_days: bool) -> list[Window]:
    windows = [_narrowed(other, conjunction, now) for other in _siblings(test, conjunction)]
    return [window for window in windows if (window.days is not None) == with_days]


def _narrowed(test: Test, conjunction: Sequence[Test], now: datetime) -> Window:
    """A test's window. Bounds that leave some time between them mean that time."""
    if _compared(test).operator != "==":
        bounds = [_window(other, now) for other in _siblings(test, conjunction) if _compared(other).operator != "=="]
        starts, ends = zip(*(window.minutes for window in bounds if window.minutes), strict=True)
        if max(starts) < min(ends):
            return Window(None, (max(starts), min(ends)))
    return _window(test, now)


def _joint(day: Window, time: Window) -> Window:
    """A time on a day. Midnight is the day's end, and the small hours of "Friday night" are Saturday's."""
    assert time.minutes
    start, end = time.minutes
    is_night = day.minutes is not None and day.minutes[1] >= MINUTES_IN_DAY
    if (start, end) == (0, 1) or (is_night and end <= _DAWN):
        start, end = start + MINUTES_IN_DAY, end + MINUTES_IN_DAY
    return Window(day.days, (start, end))


def _minute(time: ast.Time) -> int:
    return time.hour * 60 + time.minute


def _window(test: Test, now: datetime) -> Window:
    compared = _compared(test)
    value = compared.right
    assert not isinstance(value, ast.Property | ast.Exists)
    if compared.operator != "==":
        if not isinstance(value, ast.Time):
            raise AskSchemaError(f"`{show(compared)}` needs a time of day, or a second bound that ends the period.")
        return Window(None, _bounded(compared.operator, test.negated, _minute(value)))
    match value:
        case ast.Time():
            return Window(None, (_minute(value), _minute(value) + 1))
        case ast.Period(ast.Time() as start, ast.Time() as end):
            return Window(None, (_minute(start), _minute(end)))
        case ast.Period(start, end):
            assert end
            first, last = (interval_of(looking_ahead(each, now), now).seconds[0] for each in (start, end))
            return _between(first, last, now)
    moment = looking_ahead(value, now)
    interval = interval_of(moment, now)
    return _between(*(interval if interval.unit == "s" else day_of(moment, now)).seconds, now)


def _bounded(operator: str, negated: bool, minute: int) -> tuple[int, int]:
    """The minutes that "until" (>=), "after", "by" (<=) and "before" a time stand for."""
    if (operator == ">=") != negated:
        start = minute + MINUTES_IN_DAY if minute < _DAWN else minute
        start = start if negated else start - 1  # a place that closes at ten is open until ten
        return start, max(start + 1, MINUTES_IN_DAY)
    end = minute or MINUTES_IN_DAY
    end = end if negated else end + 1
    return min(end - 1, _DAWN), end


def _between(first: int, last: int, now: datetime) -> Window:
    """The window from one second up to another. Of one that is under way, only what is left counts."""
    day = first // DAY
    if last - first >= DAY:
        today, last_day = now.toordinal(), (last - 1) // DAY
        return Window((max(day, today) if today <= last_day else day, last_day), None)
    if first <= seconds_of(now) < last:
        first = seconds_of(now)
    return Window((day, day), ((first - day * DAY) // 60, (last - 1 - day * DAY) // 60 + 1))


def _overlaps(context: Context, stretch: Parts, window: Window) -> str:
    """Whether a stretch of hours lies partly in a window. A whole day has the stretches that start on it."""
    today = context.now.toordinal()
    first, last = window.days or (today, today + 6)
    if window.minutes is None:
        return _starts_on(context, stretch, first, last)
    opens = f"{stretch['opens']} % {MINUTES_IN_DAY}"
    closes = f"{opens} + {stretch['closes']} - {stretch['opens']}"
    start, end = window.minutes
    either = []
    for days_later in (-1, 0, 1) if end > MINUTES_IN_DAY else (-1, 0):  # a stretch may run past midnight
        shift = days_later * MINUTES_IN_DAY
        day = _starts_on(context, stretch, first + days_later, last + days_later)
        either.append(f"{day} AND {opens} < {context.bind(end - shift)} AND {closes} > {context.bind(start - shift)}")
    return f"({' OR '.join(either)})"


def _starts_on(context: Context, stretch: Parts, first: int, last: int) -> str:
    """Whether a stretch's weekday comes between two days, while the stretch holds. Day 1 was a Monday."""
    earliest, latest = context.bind(first), context.bind(last)
    if "first_day" in stretch:
        earliest, latest = f"greatest({earliest}, {stretch['first_day']})", f"least({latest}, {stretch['last_day']})"
    wait = f"({stretch['opens']} // {MINUTES_IN_DAY} + 7 - ({earliest} + 6) % 7) % 7"
    return f"{earliest} + {wait} <= {latest}"
