"""Opening hours, from either of schema.org's two forms."""

import re
from datetime import date, timedelta
from typing import Any

from askschema.english import WEEKDAYS
from askschema.records import Opening
from schemaorg.inference.literals import nodes_in, text_of
from schemaorg.inference.written_hours import read_hours, stretch_of
from schemaorg.nodes import Node, Unreadable, as_list

MAX_SPECIFICATIONS = 400  # of one place


def hours_of(node: Node, *, available: bool = False) -> list[Any]:
    """A node's openings. If any part can't be read, then that part as text: the rest would make it seem closed."""
    forms = ("hoursAvailable",) if available else ("openingHoursSpecification", "openingHours")  # the more exact first
    found: list[Opening] = []
    unread: list[str] = []
    for key in forms:
        if all(each.first_day or each.last_day for each in found):
            try:
                found += _openings(as_list(node.get(key)))
            except Unreadable as error:
                unread.append(str(error))
    if not found:
        return unread[:1]
    try:
        for specification in nodes_in(node.get("specialOpeningHoursSpecification"))[:MAX_SPECIFICATIONS]:
            found = _with_special(found, specification)
    except Unreadable as error:
        return [str(error)]
    if not any(each.first_day or each.last_day for each in found):
        found = [each for each in found if each.closes > each.opens]
    return found


def _openings(values: list[Any]) -> list[Opening]:
    found = [opening for node in nodes_in(values)[:MAX_SPECIFICATIONS] for opening in _specified(node)]
    if text := "; ".join(str(value) for value in values if type(value) is not dict):
        written = read_hours(text)
        if not written:
            raise Unreadable(text)
        found += written
    return found


def _with_special(usual: list[Opening], specification: Node) -> list[Opening]:
    """Special hours that have one date are for that day. With none, they replace those of their weekdays."""
    one_day = specification.get("validFrom") or specification.get("validThrough")
    if one_day:
        return usual + _specified({"validFrom": one_day, "validThrough": one_day} | specification)
    special = _specified(specification) if "dayOfWeek" in specification else []
    weekdays = {each.weekday for each in special}
    return [each for each in usual if each.weekday not in weekdays] + special


def _specified(node: Node) -> list[Opening]:
    """schema.org writes a closed day as 00:00 to 00:00, or with no times."""
    opens, closes = text_of(node.get("opens")), text_of(node.get("closes"))
    first_day, last_day = _day(node.get("validFrom")), _day(node.get("validThrough"))
    if "dayOfWeek" in node:
        names = [str(text_of(day)).lower() for day in as_list(node["dayOfWeek"])]
        weekdays = [WEEKDAYS.index(name) for name in names if name in WEEKDAYS]
    else:
        weekdays = list(range(7))
    if first_day and last_day:
        days = (first_day + timedelta(step) for step in range(min(7, (last_day - first_day).days + 1)))
        weekdays = [day.weekday() for day in days if day.weekday() in weekdays]
    times = f"{opens or ''}-{closes or ''}"
    stretch = stretch_of(times) if re.fullmatch(r"\d\d:\d\d-\d\d:\d\d", times) else None
    if times in ("-", "00:00-00:00"):
        stretch = (0, 0)
    if stretch is None:
        raise Unreadable(times)
    dates = [day.isoformat() if day else None for day in (first_day, last_day)]
    return [Opening(weekday, *stretch, *dates) for weekday in weekdays]


def _day(value: Any) -> date | None:
    text = text_of(value)
    try:
        return date.fromisoformat(text[:10]) if text else None
    except ValueError:
        raise Unreadable(f"hours valid from or through {text}") from None
