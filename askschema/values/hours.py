"""Opening hours."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby, pairwise
from typing import Any

from askschema.english import WEEKDAYS
from askschema.records import Opening
from askschema.schema import Field
from askschema.thingtalk.ast import Measure, Now, Period, Sum, Time, Value, Weekday
from askschema.values.dates import show_stored_date
from askschema.values.periods import read_date, read_day
from askschema.values.times import MINUTES_IN_DAY, clock, read_time
from askschema.values.value_type import Span, ValueType

_WORKING_WEEK = Period(Weekday("monday"), Sum(Weekday("monday"), "+", Measure(5, "day")))
_PERIODS = {
    "late": Period(Time(22), Time(24)),
    "late at night": Period(Time(22), Time(24)),
    "late night": Period(Time(22), Time(24)),
    "early": Period(Time(5), Time(8)),
    "breakfast": Period(Time(7), Time(10)),
    "lunch": Period(Time(12), Time(14)),
    "lunchtime": Period(Time(12), Time(14)),
    "dinner": Period(Time(18), Time(21)),
    "weekdays": _WORKING_WEEK,
}
_FOREVER = date.max.toordinal()


def _read(field: Field, span: Span) -> Value | Period | None:
    """A time, a day, the present, or a period that is not counted in years."""
    if found := read_time(*span) or read_day(span.text) or _PERIODS.get(span.text):
        return found
    when = read_date(span.text)
    if isinstance(when, Period):
        is_long = isinstance(when.end, Sum) and when.end.right.unit == "year"
        return None if is_long or when.end is None else when
    return when if isinstance(when, Now) else None


def _days(opening: Opening) -> tuple[int, int]:
    """The ordinals of the first and the last day on which it holds."""
    first = date.fromisoformat(opening.first_day).toordinal() if opening.first_day else 1
    return first, date.fromisoformat(opening.last_day).toordinal() if opening.last_day else _FOREVER


def in_force(openings: Sequence[Opening]) -> list[Opening]:
    """The stretches in which a place is open, each cut down to the days on which no shorter rule overrides it."""
    if not any(opening.first_day or opening.last_day for opening in openings):
        return [opening for opening in openings if opening.closes > opening.opens]
    found = []
    for weekday in range(7):
        rules: dict[tuple[int, int], list[Opening]] = defaultdict(list)
        for opening in openings:
            if opening.weekday == weekday:
                rules[_days(opening)].append(opening)
        changes = sorted({day for first, last in rules for day in (first, last + 1)})
        for start, stop in pairwise(changes):
            holding = [(first, last) for first, last in rules if first <= start <= last]
            if holding:
                shortest = min(holding, key=lambda days: days[1] - days[0])
                first_day, last_day = (date.fromordinal(day).isoformat() for day in (start, stop - 1))
                found += [each._replace(first_day=first_day, last_day=last_day) for each in rules[shortest]]
    return [opening for opening in found if opening.closes > opening.opens]


def not_over(openings: Sequence[Any], today: date) -> tuple[Opening, ...]:
    """The hours without those whose last day has passed, unless that is all of them."""
    return tuple(each for each in openings if _days(each)[1] >= today.toordinal()) or tuple(openings)


def show_hours(openings: Sequence[Any]) -> list[str]:
    """The usual week, then the hours that have dates."""
    texts = []
    ordered = sorted(openings, key=_days)
    for (first_day, last_day), same in groupby(ordered, key=lambda each: (each.first_day, each.last_day)):
        week, dates = list(same), _show_dates(first_day, last_day)
        is_one_day = first_day is not None and first_day == last_day
        for days, hours in _runs(week):
            if hours == "closed" and not dates:
                continue
            words = (hours, dates) if is_one_day or (days, hours) == ("every day", "closed") else (days, hours, dates)
            texts.append(" ".join(words).strip())
    return texts


def _show_dates(first_day: str | None, last_day: str | None) -> str:
    if first_day and first_day == last_day:
        return f"on {show_stored_date(first_day)}"
    since = f"from {show_stored_date(first_day)}" if first_day else ""
    until = f"until {show_stored_date(last_day)}" if last_day else ""
    return f"{since} {until}".strip()


def _runs(week: Sequence[Opening]) -> Iterator[tuple[str, str]]:
    """Each run of days that have the same hours, with those hours."""

    def hours_on(weekday: int) -> str:
        stretches = sorted((each.opens, each.closes) for each in week if each.weekday == weekday)
        return " and ".join(_show_stretch(opens, closes) for opens, closes in stretches)

    for hours, run in groupby(range(7), hours_on):
        days = [WEEKDAYS[weekday][:3].capitalize() for weekday in run]
        if hours and len(days) == 7:
            yield "every day", hours
        elif hours:
            yield days[0] if len(days) == 1 else f"{days[0]}–{days[-1]}", hours


def _show_stretch(opens: int, closes: int) -> str:
    if opens == closes:
        return "closed"
    return "all day" if closes - opens >= MINUTES_IN_DAY - 1 else f"{clock(opens)} to {clock(closes)}"


def _to_columns(opening: Opening) -> tuple[int, int, int | None, int | None]:
    midnight = opening.weekday * MINUTES_IN_DAY
    first, last = _days(opening) if opening.first_day or opening.last_day else (None, None)
    return midnight + opening.opens, midnight + opening.closes, first, last


HOURS = ValueType(
    _read,
    lambda field, opening: "; ".join(show_hours([opening])),
    # Minutes from the start of Monday, and the ordinals of days.
    {"opens": "SMALLINT", "closes": "SMALLINT", "first_day": "INTEGER", "last_day": "INTEGER"},
    _to_columns,
    lambda stored: Opening(*stored),
    rare_columns=("first_day", "last_day"),
)
