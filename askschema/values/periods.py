"""Days and periods in a question, absolute and relative."""

import calendar
import re
from functools import lru_cache

from askschema.english import MONTHS, WEEKDAYS
from askschema.thingtalk.ast import Date, Edge, Measure, Moment, Now, Period, Sum, Time, Weekday
from askschema.values.numbers import TENS, read_number, read_ordinal

MONTH_NUMBERS = {name[:size]: at for at, name in enumerate(MONTHS, 1) for size in (3, 9)} | {"sept": 9}
DECADES = {name.removesuffix("y") + "ies": 1920 + 10 * at for at, name in enumerate(TENS)}
CALENDAR_UNITS = {"hour": "h", "day": "day", "week": "week", "month": "mon", "year": "year", "decade": "decade"}
VAGUE_AMOUNTS = {"": 1.0, "a": 1.0, "an": 1.0, "few": 3.0, "couple": 2.0, "couple of": 2.0}
DAY_OFFSETS = {"today": 0, "tomorrow": 1, "yesterday": -1}
YEAR = r"1\d{3}|2[01]\d\d"
UNIT = "|".join(CALENDAR_UNITS)
PARTS_OF_DAY = {"morning": (6, 12), "afternoon": (12, 18), "night": (18, 24), "evening": (18, 24)}  # in hours
PRESENT = frozenset({"now", "right now", "currently", "at the moment", "at present"})
_WEEKDAY = "|".join(WEEKDAYS)
_PART_OF_DAY = re.compile(rf"(?:(.+?) )??(?:in the |at )?({'|'.join(PARTS_OF_DAY)})s?")
_DAYS_BEFORE_PART = {"this": "today", "last": "yesterday"}


@lru_cache(maxsize=1 << 16)
def read_date(text: str) -> Moment | Period | None:
    """A day, an instant, or a period from a part of a day to a century."""
    if text in PRESENT:
        return Now()
    if text in DAY_OFFSETS:
        return _between(Edge("start", "day"), DAY_OFFSETS[text], DAY_OFFSETS[text] + 1, "day")
    return read_day(text) or _read_part_of_day(text) or _read_relative(text) or _read_long_period(text)


def read_day(text: str) -> Moment | None:
    """One day: "tomorrow", "sundays", "next friday", "friday, january 8"."""
    if text in DAY_OFFSETS:
        return _shift(Edge("start", "day"), DAY_OFFSETS[text], "day")
    if found := re.fullmatch(rf"(?:this |this coming |every )?({_WEEKDAY})s?", text):
        return Weekday(found[1])
    if found := re.fullmatch(rf"next ({_WEEKDAY})", text):
        return _shift(Edge("start", "week"), 7 + WEEKDAYS.index(found[1]), "day")
    if found := re.fullmatch(rf"last ({_WEEKDAY})", text):
        return _shift(Weekday(found[1]), -7, "day")
    return _read_calendar(re.sub(rf"^(?:{_WEEKDAY}),? (?:the )?", "", text))


def _shift(moment: Moment, amount: float, unit: str) -> Moment:
    if unit == "decade":
        amount, unit = 10 * amount, "year"
    return Sum(moment, "+" if amount > 0 else "-", Measure(abs(amount), unit)) if amount else moment


def _between(origin: Moment, first: float, last: float, unit: str) -> Period:
    return Period(_shift(origin, first, unit), _shift(origin, last, unit))


def _read_part_of_day(text: str) -> Period | None:
    """Such as "tonight" or "friday morning". With no day, it is that part of any day."""
    found = _PART_OF_DAY.fullmatch("this night" if text == "tonight" else text)
    if not found:
        return None
    first, last = PARTS_OF_DAY[found[2]]
    if not found[1]:
        return Period(Time(first), Time(last))
    day = read_day(_DAYS_BEFORE_PART.get(found[1], found[1]))
    return _between(day, first, last, "h") if day else None


def _read_relative(text: str) -> Moment | Period | None:
    if found := re.fullmatch(r"(?:(this|the|next|last|this coming) )?weekends?", text):
        days = {"next": 7, "last": -7}.get(found[1], 0)
        return _between(Edge("start", "week"), days + 5, days + 7, "day")
    if found := re.fullmatch(r"(this|next|last) (week|month|year)", text):
        step, unit = {"next": 1, "last": -1}.get(found[1], 0), CALENDAR_UNITS[found[2]]
        return _between(Edge("start", unit), step, step + 1, unit)
    if found := re.fullmatch(rf"(?:the )?(last|past|previous|next|coming) (.*?) ?({UNIT})s?", text):
        amount, unit = VAGUE_AMOUNTS.get(found[2], read_number(found[2])), CALENDAR_UNITS[found[3]]
        if amount:
            ahead = found[1] in ("next", "coming")
            return _between(Now(), 0, amount, unit) if ahead else Period(_shift(Now(), -amount, unit), None)
    if found := re.fullmatch(rf"(.+) ({UNIT})s? ago", text):
        amount = VAGUE_AMOUNTS.get(found[1], read_number(found[1]))
        return _shift(Now(), -amount, CALENDAR_UNITS[found[2]]) if amount else None
    return None


def _read_long_period(text: str) -> Period | None:
    if re.fullmatch(YEAR, text):
        return _between(Date(int(text)), 0, 1, "year")
    if found := re.fullmatch(r"'?(1\d|20)?(\d0) ?'?s", text):
        century = found[1] or ("20" if int(found[2]) <= 20 else "19")
        return _between(Date(int(century + found[2])), 0, 1, "decade")
    if text in DECADES:
        return _between(Date(DECADES[text]), 0, 1, "decade")
    if (century_number := read_ordinal(text.removesuffix(" century"))) and text.endswith("century"):
        return _between(Date(100 * (century_number - 1)), 0, 10, "decade") if 10 < century_number < 23 else None
    if (found := re.fullmatch(rf"([a-z]+)(?:\.?,? (?:of )?({YEAR}))?", text)) and found[1] in MONTH_NUMBERS:
        return _between(Date(int(found[2]) if found[2] else None, MONTH_NUMBERS[found[1]]), 0, 1, "mon")
    return None


def _read_calendar(text: str) -> Date | None:
    day_of_month = r"(?P<day>\d\d?)(?: ?(?:st|nd|rd|th))?"
    year = rf"(?: ?,? (?P<year>{YEAR}))?"
    found = (
        re.fullmatch(rf"(?P<month>[a-z]+)\.? (?:the )?{day_of_month}{year}", text)
        or re.fullmatch(rf"{day_of_month} (?:of )?(?P<month>[a-z]+){year}", text)
        or re.fullmatch(rf"(?P<year>{YEAR})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)", text)
    )
    if found:
        month = int(found["month"]) if found["month"].isdigit() else MONTH_NUMBERS.get(found["month"], 0)
        return _valid(int(found["year"]) if found["year"] else None, month, int(found["day"]))
    if found := re.fullmatch(rf"(\d\d?)[/.-](\d\d?)[/.-]({YEAR})", text):
        first, second, number = map(int, found.groups())
        # 3/4/2019 is two different days, by country: it stays unread.
        readings = {_valid(number, first, second), _valid(number, second, first)} - {None}
        return readings.pop() if len(readings) == 1 else None
    return None


def _valid(year: int | None, month: int, day: int) -> Date | None:
    exists = 1 <= month <= 12 and 1 <= day <= calendar.monthrange(year or 2000, month)[1]
    return Date(year, month, day) if exists else None
