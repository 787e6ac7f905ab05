"""Times of day."""

import re

from askschema.schema import Field
from askschema.thingtalk.ast import Time
from askschema.values.numbers import read_number
from askschema.values.value_type import Span, ValueType

MINUTES_IN_DAY = 1440
NAMED = {"noon": Time(12), "12 noon": Time(12), "midday": Time(12), "midnight": Time(0), "12 midnight": Time(0)}
HALF_OF_DAY = r"[ap]\.? ?m\b\.?|in the (?:morning|afternoon|evening)|at night|tonight"
CLOCK = re.compile(rf"(\d{{1,2}}|[a-z]+)(?:[:.h](\d\d))?(?: ?o' ?clock)?(?: ?({HALF_OF_DAY}))?")
FOLLOWING_HALF = re.compile(
    rf"(?:(?:and|to|-) ?(\d{{1,2}})(?::\d\d)? ?|(?:on )?[a-z]+day )?({HALF_OF_DAY}|night|evening)"
)
LATE_CUES = ("until", "till", "til", "past")
LAST_USUAL_AFTERNOON_HOUR = 6


def read_time(text: str, before: str, after: str) -> Time | None:
    """ "9:30 pm", "21:30" or "noon". A bare hour takes its half of the day from the words around it."""
    if text in NAMED:
        return NAMED[text]
    found = CLOCK.fullmatch(text)
    number = read_number(found[1]) if found else None
    if not found or number is None or number > 24 or int(found[2] or 0) > 59:
        return None
    hour, minute, half = int(number), int(found[2] or 0), found[3]
    if hour > 12 or (text.startswith("0") and not half):
        return Time(hour % 24, minute)
    if half:
        late = _is_late(half, hour)
    elif following := FOLLOWING_HALF.match(after):
        late = _is_late(following[2], hour) and not (following[1] and int(following[1]) % 12 < hour % 12)
    elif hour == 12:
        late = not before.endswith(LATE_CUES)  # "until 12" is midnight
    else:
        late = hour <= LAST_USUAL_AFTERNOON_HOUR or before.endswith(LATE_CUES)
    return Time(hour % 12 + (12 if late else 0), minute)


def _is_late(half: str, hour: int) -> bool:
    if "night" in half:
        return 5 < hour < 12
    return half[0] == "p" or half.endswith(("afternoon", "evening"))


def clock(minutes: int) -> str:
    hour, minute = divmod(minutes % MINUTES_IN_DAY, 60)
    if minute == 0 and hour % 12 == 0:
        return "noon" if hour else "midnight"
    figures = f"{hour % 12 or 12}:{minute:02}" if minute else str(hour % 12 or 12)
    return f"{figures} am" if hour < 12 else f"{figures} pm"


def minutes_of(time: str) -> int:
    """The minutes from midnight to "HH:MM"."""
    return int(time[:2]) * 60 + int(time[3:5])


def _read(field: Field, span: Span) -> Time | None:
    return read_time(*span)


TIME = ValueType(
    _read, lambda field, time: clock(minutes_of(time)), {"value": "DOUBLE"}, lambda time: (minutes_of(time),)
)
