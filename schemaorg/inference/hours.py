"""Opening hours, from either of schema.org's two forms."""

import re
from functools import lru_cache
from typing import Any

from askschema.english import WEEKDAYS
from askschema.records import Opening
from schemaorg.inference.literals import text_of
from schemaorg.nodes import Node, as_list

DAY = 1440
_DAYS = tuple(day[:2] for day in WEEKDAYS)
_GROUPS = {"daily": range(7), "everyday": range(7), "every day": range(7), "weekday": range(5), "weekend": range(5, 7)}
_DAY = r"\b(mon?|tue?s?|we|weds?|thu?r?s?|fri?|sat?|sun?|(?:mon|tues|wednes|thurs|fri|satur|sun)days?)\b\.?"
_TO = r"\s*(?:[-–—]|to|through|until)\s*"
_CLOCK = r"(\d\d?)(?:[:.h](\d\d))?(?::\d\d)?\s*(?:([ap])\.?m\b\.?)?"
_PART = re.compile(
    rf"(?P<days>{_DAY}(?:{_TO}{_DAY})?)|(?P<group>{'|'.join(_GROUPS)})|(?P<span>{_CLOCK}{_TO}{_CLOCK})"
    r"|(?P<closed>closed|\boff\b)|(?P<always>24\s*(?:/\s*7|h))|(?P<holiday>\bph\b|holiday)"
)


def openings(value: Any) -> list[Opening]:
    if type(value) is dict:
        return _specified(value)
    return list(_written(value)) if type(value) is str and len(value) < 1000 else []


def _specified(node: Node) -> list[Opening]:
    """A specification. schema.org writes a closed day as 00:00 to 00:00, and one with no days as an exception."""
    opens, closes = text_of(node.get("opens")), text_of(node.get("closes"))
    days = " ".join(text_of(day) or "" for day in as_list(node.get("dayOfWeek")))
    if not opens or not closes or opens == closes == "00:00" or (not days and "validFrom" in node):
        return []
    return list(_written(f"{days} {opens[:5]}-{closes[:5]}"))


@lru_cache(maxsize=4096)
def _written(text: str) -> tuple[Opening, ...]:
    """Such as "Mo-Fr 09:00-12:00, 13:00-17:00; Sa 10am-2pm; Su closed". Days alone are open all day."""
    text = text.lower().replace("noon", "12pm").replace("midnight", "12am")
    found: list[Opening] = []
    days: list[int] | None = None  # those that the next times are for; None for all
    has_times = is_closing = False
    for part in _PART.finditer(text):
        if part["days"] or part["group"] or part["holiday"]:
            days = (days if days and not has_times else []) + _days(part)
            has_times = False
        elif part["closed"]:
            is_closing = days is None or has_times  # "closed on Monday"
            found = found if is_closing else [opening for opening in found if opening.weekday not in (days or ())]
            has_times = True
        elif span := (0, DAY) if part["always"] else _span(part["span"]):
            found += [Opening(day, *span) for day in (range(7) if days is None else days)]
            has_times, is_closing = True, False
        else:
            return ()
    if days and not has_times:
        if is_closing:
            return tuple(opening for opening in found if opening.weekday not in days)
        if not found and not _PART.sub("", text).strip(" ,;"):
            return tuple(Opening(day, 0, DAY) for day in days)
    return tuple(found)


def _days(part: re.Match[str]) -> list[int]:
    if not part["days"]:
        return list(_GROUPS.get(part["group"], ()))
    ends = [_DAYS.index(name[:2]) for name in re.findall(_DAY, part["days"])]
    return [(ends[0] + step) % 7 for step in range((ends[-1] - ends[0]) % 7 + 1)]


def _span(text: str) -> tuple[int, int] | None:
    start, end = re.findall(_CLOCK, text)
    opens, closes = _minutes(*start), _minutes(*end)
    if opens is None or closes is None or opens >= DAY:
        return None
    if end[2] == "p" and not start[2] and opens + DAY // 2 < closes and not start[0].startswith("0"):
        opens += DAY // 2  # "5-10pm"
    if not (start[1] or end[1] or end[2]) and closes < opens <= DAY // 2:
        return None  # "9-5" could end in the afternoon or at dawn
    closes += closes == DAY - 1
    return opens, closes + DAY * (closes <= opens)


def _minutes(hour: str, minute: str, half: str) -> int | None:
    hours = int(hour) % 12 + 12 * (half == "p") if half else int(hour)
    return hours * 60 + int(minute or 0) if hours <= 30 and int(minute or 0) < 60 else None
