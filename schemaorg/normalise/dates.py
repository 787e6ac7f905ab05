"""Dates and times of day."""

import re
import warnings
from datetime import UTC, date, datetime

from askschema.english import MONTHS
from schemaorg.nodes import Unreadable

_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?)(?!\d)(.*))?)?|(\d{4})(\d\d)(\d\d)(T.*)?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})(?!\d)(.*)")
_CLOCK = re.compile(
    r"T?(?P<hour>\d\d?)(?:[:.h]?(?P<minute>\d\d)(?::?(?P<second>\d\d)(?:[.,]\d+)?)?)? ?(?P<sign>h|uhr)?"
    r"(?:(?P<half>[ap])\.? ?m\.?)? ?(?:(?P<utc>Z|UTC|GMT)|[A-Z]{1,3}T)? ?(?:(?P<east>[+-]\d\d):?(?P<rest>\d\d)?)?",
    re.IGNORECASE,
)
_NAMED_TIMES = {"noon": "12:00", "midday": "12:00", "12 noon": "12:00", "midnight": "00:00", "12 midnight": "00:00"}
_MONTH_NAME = re.compile(rf"\b(?:{'|'.join(month[:3] for month in MONTHS)})", re.IGNORECASE)
_UNSET = ("0001-01-01", "1970-01-01T00:00:00")  # what software prints for no date


def read_date(text: str) -> str:
    """ISO 8601, no more precise than `text`."""
    try:
        found = _date(text)
    except (ValueError, OverflowError):
        raise Unreadable("not a date") from None
    if found.startswith(_UNSET):
        raise Unreadable("placeholder")
    return found


def _date(text: str) -> str:
    if re.fullmatch(r"1\d{9}(?:\d{3})?", text):
        return datetime.fromtimestamp(int(text[:10]), UTC).isoformat()
    if found := _YEAR_FIRST.fullmatch(text):
        year, month, day, rest = found.groups()[:4] if found[1] else found.groups()[4:]
        whole = date(int(year), int(month or 1), int(day or 1)).isoformat()
        if day:
            return whole + _time_suffix(rest)
        return whole[: len("YYYY-MM" if month else "YYYY")]
    if found := _YEAR_LAST.fullmatch(text):
        one, other = int(found[1]), int(found[3])
        if found[2] != "." and one != other and max(one, other) <= 12:
            raise Unreadable("ambiguous date")  # only dots always put the day first
        month_number, day_number = (one, other) if other > 12 else (other, one)
        return date(int(found[4]), month_number, day_number).isoformat() + _time_suffix(found[5])
    return _spelt_date(text)


def _time_suffix(rest: str | None) -> str:
    """The time that follows a date. The day stands even if its time can't be read."""
    if not rest:
        return ""
    if re.search(r"\d{4}[-/.]\d\d?[-/.]\d|\d[-/.]\d\d?[-/.]\d{4}", rest):
        raise ValueError  # a second date
    clock = _CLOCK.fullmatch(re.sub(r"^[A-Za-z ,@]+", "", rest))
    time = clock and _clock_time(clock)
    if not clock or not time or time == "24:00":
        return ""
    zone = "+00:00" if clock["utc"] else ""
    if clock["east"]:
        zone = f"{clock['east']}:{clock['rest'] or '00'}"
    return f"T{time}:{min(clock['second'] or '00', '59')}{zone}"


def _spelt_date(text: str) -> str:
    from dateutil import parser

    if not _MONTH_NAME.search(text) or len(re.findall(r"(?<![\d+-])\d{4}\b|(?<=[a-z]-)\d{4}", text)) != 1:
        raise ValueError
    text = re.sub(r"(?i)^(?:(?:published|posted|last|updated|modified|on)\b:? ?)+| \([^()]*\)$", "", text)
    text = re.sub(r"(?:GMT|UTC)(?=[+-]\d)", "", text)  # dateutil would flip the sign, as POSIX does
    if re.search(r"(?<![\d:])\d\d? ?[-–&] ?\d\d?\b(?!:)", text):
        raise ValueError  # a range of days
    with warnings.catch_warnings(action="ignore"):  # of zone names that it doesn't know
        # What differs between two defaults was not in the text.
        one, other = (parser.parse(text, default=datetime(2000, 1, n, n)) for n in (1, 2))
    if one.day != other.day:
        return one.isoformat()[:7]
    return one.isoformat(timespec="seconds") if one.hour == other.hour else one.date().isoformat()


def _clock_time(clock: re.Match[str]) -> str | None:
    hour, minute = int(clock["hour"]), int(clock["minute"] or 0)
    if clock["half"] and hour <= 12:
        hour = hour % 12 + (12 if clock["half"].lower() == "p" else 0)
    is_time = clock["minute"] or clock["half"] or clock["sign"]
    return f"{hour:02}:{minute:02}" if is_time and minute < 60 and (hour, minute) <= (24, 0) else None


def read_time(text: str) -> str:
    """HH:MM on the site's own clock. A date before it is ignored."""
    text = re.sub(r"(?i)^(?:\d{4}-\d\d-\d\d[T ]|(?:from|after|until|before|by|at) )", "", text)
    clock = _CLOCK.fullmatch(text)
    time = _clock_time(clock) if clock else _NAMED_TIMES.get(text.lower())
    if time is None:
        raise Unreadable("not a time")
    return time


def read_date_or_time(text: str) -> str:
    return read_date(text) if re.search(r"\d{4}[-/.]\d|[-/. ]\d{4}\b(?<![+-]\d{4})", text) else read_time(text)
