"""The dates of an event that repeats."""

import calendar
import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from itertools import islice, takewhile
from typing import Any, NamedTuple

from dateutil import rrule

from askschema.english import WEEKDAYS
from schemaorg.inference.literals import nodes_in, number_of, text_of
from schemaorg.nodes import Node, as_list, first

MAX_DATES = 1100  # of one schedule: three years of a daily one
_KEPT_PAST, _KEPT_AHEAD = timedelta(days=365), timedelta(days=730)  # of a schedule that has more, or no end
_FREQUENCIES: dict[str, Any] = {"d": rrule.DAILY, "w": rrule.WEEKLY, "m": rrule.MONTHLY, "y": rrule.YEARLY}
_NAMED_FREQUENCIES = {"daily": "p1d", "weekly": "p1w", "biweekly": "p2w", "fortnightly": "p2w", "monthly": "p1m"}
_NAMED_FREQUENCIES |= {"yearly": "p1y", "annually": "p1y", "p7d": "p1w", "p14d": "p2w"}
_DAY = re.compile(rf"([+-]?[1-5])?({'|'.join(name[:2] for name in WEEKDAYS)})[a-z]*")  # also iCalendar's "-1FR"
_CLOCK = re.compile(r"(?:.*T)?(\d\d):(\d\d)")


class Occurrence(NamedTuple):
    start: str  # ISO 8601
    end: str | None


def occurrences(event: Node) -> list[Occurrence]:
    """In order. Empty if the event has one date, or its schedule can't be read."""
    found: set[Occurrence] = set()
    try:
        for schedule in nodes_in(event.get("eventSchedule")):
            found.update(_scheduled(schedule, event))
    except (ValueError, OverflowError):
        return []
    starts, ends = as_list(event.get("startDate")), as_list(event.get("endDate"))
    if not found and len(starts) > 1:
        ends = ends if len(ends) == len(starts) else [None] * len(starts)
        found = {Occurrence(str(start), end and str(end)) for start, end in zip(starts, ends, strict=True)}
    return sorted(found, key=lambda occurrence: occurrence.start)


def _day(value: Any) -> date | None:
    text = text_of(value)
    return date.fromisoformat(text[:10]) if text else None


def _clock(value: Any) -> time | None:
    found = _CLOCK.match(text_of(value) or "")
    return time(int(found[1]) % 24, int(found[2])) if found else None


def _scheduled(schedule: Node, event: Node) -> Iterator[Occurrence]:
    starts = _clock(schedule.get("startTime")) or _clock(schedule.get("startDate")) or _clock(event.get("startDate"))
    ends, length = _clock(schedule.get("endTime")), number_of(schedule.get("duration") or event.get("duration"))
    skipped = {_day(value) for value in as_list(schedule.get("exceptDate"))}
    for day in _days(schedule, event):
        if day in skipped:
            continue
        if starts is None:
            yield Occurrence(day.isoformat(), None)
            continue
        start = datetime.combine(day, starts)
        end = start + timedelta(seconds=length) if length else None
        if ends:
            end = datetime.combine(day if ends > starts else day + timedelta(days=1), ends)
        yield Occurrence(start.isoformat(), end.isoformat() if end else None)


def _days(schedule: Node, event: Node) -> list[date]:
    today = date.today()
    first_day = _day(schedule.get("startDate") or event.get("startDate")) or today
    last_day = _day(schedule.get("endDate"))
    if last_day is None and (event_end := _day(event.get("endDate"))) and event_end > first_day + timedelta(days=1):
        last_day = event_end
    count = number_of(schedule.get("repeatCount"))
    rule = _rule(schedule, first_day)
    if rule is None:
        return [first_day] if "startDate" in schedule else []
    days: Iterator[date] = (moment.date() for moment in rule)
    if count:
        days = islice(days, int(count))
    horizon = max(today, first_day) + _KEPT_AHEAD
    found = list(takewhile(lambda day: day <= min(last_day or horizon, horizon), days))
    if last_day is None and not count:
        found = [day for day in found if day >= today - _KEPT_PAST]
    return found[-MAX_DATES:]


def _rule(schedule: Node, first_day: date) -> rrule.rrule | None:
    weeks = _numbers(schedule.get("byMonthWeek"), 5)
    weekdays = [day for name in as_list(schedule.get("byDay")) for day in _weekdays(str(name), weeks)]
    month_days, months = _numbers(schedule.get("byMonthDay"), 31), _numbers(schedule.get("byMonth"), 12)
    written = str(first(schedule.get("repeatFrequency")) or "").lower()
    written = _NAMED_FREQUENCIES.get(written, written)
    if (month_days or any(day.n for day in weekdays)) and not written.endswith(("m", "y")):
        written = "p1m"
    elif not written and weekdays:
        written = "p1w"
    elif not written and "endDate" in schedule:
        written = "p1d"
    elif not written:
        return None
    every = re.fullmatch(r"p([1-9]\d?)([dwmy])", written)
    if not every or first_day.year < 1900 or (months and month_days and not _exists(months, month_days)):
        raise ValueError(written)
    return rrule.rrule(
        _FREQUENCIES[every[2]],
        datetime.combine(first_day, time()),
        interval=int(every[1]),
        byweekday=weekdays or None,
        bymonthday=month_days or None,
        bymonth=months or None,
    )


def _exists(months: list[int], month_days: list[int]) -> bool:
    """A rule that no day meets would be tried on every day up to the year 9999."""
    return min(month_days) <= max(calendar.monthrange(2000, month)[1] for month in months)


def _numbers(value: Any, highest: int) -> list[int]:
    numbers = (number_of(each) for each in as_list(value))
    return [int(number) for number in numbers if number and -1 <= number <= highest]


def _weekdays(names: str, weeks: list[int]) -> Iterator[rrule.weekday]:
    for name in names.lower().split(","):
        found = _DAY.fullmatch(name.strip().rpartition("/")[2])
        if not found:
            raise ValueError(name)
        weekday = [day[:2] for day in WEEKDAYS].index(found[2])
        own_weeks: Sequence[int | None] = [int(found[1])] if found[1] else weeks
        for week in own_weeks or [None]:
            yield rrule.weekday(weekday, week)
