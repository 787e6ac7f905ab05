"""Stored values and a program's constants, as people read them."""

import re
from collections.abc import Sequence
from typing import Any

from askschema.answers.names import place_name
from askschema.english import MONTHS, WEEKDAYS, counted, figure
from askschema.records import Cell, Link, Opening, Place, Price
from askschema.schema import Field, Kind
from askschema.store.periods import stored_period
from askschema.thingtalk import ast
from askschema.thingtalk.units import UNITS, convert

_SIGNS = {"usd": "$", "eur": "€", "gbp": "£", "inr": "₹", "jpy": "¥"}
_UNIT_NOUNS = {"s": "second", "min": "minute", "h": "hour", "day": "day", "week": "week", "mon": "month"}
_UNIT_NOUNS |= {"year": "year", "mi": "mile", "in": "inch", "cup": "cup", "byte": "byte", "pint": "pint"}
_UNIT_SIGNS = {"C": "°C", "F": "°F", "kmph": "km/h", "mps": "m/s", "floz": "fl oz"}
# The units that an amount in a base unit is shown in, largest first.
_HANDY_UNITS = {
    "kg": ("kg", "g", "mg"),
    "m": ("km", "m", "cm", "mm"),
    "m3": ("m3", "l", "ml"),
    "byte": ("TB", "GB", "MB", "KB", "byte"),
}
_NEAR_DAYS = {0: "today", 1: "tomorrow", -1: "yesterday"}
_NEAR_PERIODS = {0: "this", 1: "next", -1: "last"}


def money(amount: float, currency: str | None) -> str:
    number = f"{amount:,.2f}".removesuffix(".00") if abs(amount) >= 0.1 or not amount else figure(amount)
    return _SIGNS[currency] + number if currency in _SIGNS else f"{number} {(currency or '').upper()}".strip()


def measure(amount: float, unit: str) -> str:
    if unit in _UNIT_NOUNS:
        return counted(amount, _UNIT_NOUNS[unit])
    return f"{figure(amount)} {_UNIT_SIGNS.get(unit, unit.replace('2', '²').replace('3', '³'))}"


def clock(minutes: int) -> str:
    hour, minute = divmod(minutes % 1440, 60)
    if minute == 0 and hour % 12 == 0:
        return "noon" if hour else "midnight"
    return f"{hour % 12 or 12}{f':{minute:02}' if minute else ''} {'am' if hour < 12 else 'pm'}"


def _calendar_date(year: int | None, month: int | None, day: int | None) -> str:
    if day and not month:
        return f"day {day} of this month"
    name = " ".join(str(part) for part in (month and MONTHS[month - 1].capitalize(), day) if part)
    return f"{name}{', ' if day else ' '}{year}".strip() if year else name


def _stored_measure(amount: float, unit: str) -> str:
    if UNITS[unit].base == "s" and abs(amount * UNITS[unit].factor) >= 60:
        rest, parts = round(convert(amount, unit, "s")), []
        for name in ("year", "day", "h", "min", "s"):
            whole, rest = divmod(rest, int(UNITS[name].factor))
            parts += [measure(whole, name)] if whole else []
        return " ".join(parts[:3])
    handy = next((each for each in _HANDY_UNITS.get(unit, ()) if abs(convert(amount, unit, each)) >= 1), unit)
    return measure(convert(amount, unit, handy), handy)


def _stored_date(text: str) -> str:
    period = stored_period(text)
    if period is None:
        return text
    start, unit = period
    day = _calendar_date(start.year, None if unit == "year" else start.month, start.day if len(text) >= 10 else None)
    minutes = start.hour * 60 + start.minute
    return f"{day} at {clock(minutes)}" if minutes else day


def _address(place: Place) -> str:
    area = " ".join(part for part in (place.region, place.postcode) if part)
    parts = dict.fromkeys(part for part in (place.name, place.street, place.city, area, place.country) if part)
    return ", ".join(parts) or f"{place.latitude}, {place.longitude}"


def _week(openings: Sequence[Any]) -> list[str]:
    """Opening hours, with runs of equal days together."""
    runs: list[tuple[list[str], str]] = []
    for weekday in range(7):
        stretches = sorted(each for each in openings if each.weekday == weekday)
        hours = " and ".join(
            "all day" if each.closes - each.opens >= 1439 else f"{clock(each.opens)} to {clock(each.closes)}"
            for each in stretches
        )
        if not runs or runs[-1][1] != hours:
            runs.append(([], hours))
        runs[-1][0].append(WEEKDAYS[weekday][:3].capitalize())
    spans = ((days[0] if len(days) == 1 else f"{days[0]}–{days[-1]}", hours) for days, hours in runs if hours)
    return [f"{'every day' if span == 'Mon–Sun' else span} {hours}" for span, hours in spans]


def member(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z\d])|_", " ", name).lower()


def member_of(field: Field, name: str) -> str:
    """A member without the words of its field's name: "cancelled" for the eventStatus EventCancelled."""
    own = member(field.name.rpartition(".")[2]).split()
    return " ".join(word for word in member(name).split() if word not in own) or member(name)


def cell_text(field: Field, cell: Cell) -> str:
    match cell:
        case bool():
            return "yes" if cell else "no"
        case Price():
            return money(*cell)
        case Place():
            return _address(cell)
        case Link():
            return cell.name or ""
        case Opening():
            return _week([cell])[0]
        case str() if field.kind is Kind.DATE:
            return _stored_date(cell)
        case str() if field.kind is Kind.TIME:
            return clock(int(cell[:2]) * 60 + int(cell[3:5]))
        case str():
            return member_of(field, cell) if field.kind is Kind.ENUM else cell
    if field.kind is Kind.MEASURE and field.unit:
        return _stored_measure(cell, field.unit)
    if field.kind is Kind.RATING and field.scale:
        return f"{figure(cell)} out of {figure(field.scale)}"
    return figure(cell).replace(",", "") if "year" in field.label else figure(cell)


def cell_texts(field: Field, cells: Sequence[Cell]) -> list[str]:
    if field.kind is Kind.HOURS:
        return _week(cells)
    texts = [text for cell in cells if (text := cell_text(field, cell))]
    unnamed = len(cells) - len(texts)
    return [*texts, counted(unnamed, field.label)] if unnamed else texts


def constant(value: object) -> str:
    match value:
        case ast.Text(words) | ast.Entity(_, words):
            return "“" + words.replace(" 's", "'s") + "”"
        case ast.Location(name):
            return place_name(name)
        case ast.Here():
            return "you"
        case ast.Number(number):
            return f"{number:.12g}" if abs(number) < 10_000 else figure(number)
        case ast.Member(name):
            return member(name)
        case ast.Measure(amount, unit):
            return measure(amount, unit)
        case ast.Money(amount, currency):
            return money(amount, currency)
        case ast.Time(hour, minute):
            return clock(hour * 60 + minute)
        case ast.Date(year, month, day):
            return _calendar_date(year, month, day)
        case ast.Weekday(name):
            return name.capitalize()
        case ast.Edge():
            return _edge(value, 0)
        case ast.Sum():
            return _sum(value)
    return "now"


def _edge(edge: ast.Edge, steps: int) -> str:
    period = _NEAR_DAYS[steps] if edge.unit == "day" else f"{_NEAR_PERIODS[steps]} {_UNIT_NOUNS[edge.unit]}"
    return f"the {edge.edge} of {period}"


def _sum(value: ast.Sum) -> str:
    left, step, later = value.left, constant(value.right), value.sign == "+"
    steps = value.right.amount if later else -value.right.amount
    if isinstance(left, ast.Now):
        return f"{step} from now" if later else f"{step} ago"
    if isinstance(left, ast.Edge) and left.unit == value.right.unit and steps in _NEAR_DAYS:
        return _edge(left, int(steps))
    if isinstance(left, ast.Date) and left.year and not left.month and value.right.unit == "year" and steps % 1 == 0:
        return str(left.year + int(steps))
    while isinstance(left, ast.Sum):
        left = left.left
    if isinstance(left, ast.Measure):
        return f"{constant(value.left)} {'' if later else 'less '}{step}"
    return f"{step} {'after' if later else 'before'} {constant(value.left)}"
