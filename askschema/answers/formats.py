"""Stored values and a program's constants, as people read them."""

import re
from collections.abc import Sequence

from askschema.answers.names import place_name
from askschema.english import counted, figure
from askschema.records import Cell, Link, Place
from askschema.schema import Field, Kind
from askschema.thingtalk import ast
from askschema.values import VALUE_TYPES
from askschema.values.dates import show_date
from askschema.values.hours import show_week
from askschema.values.measures import UNIT_NOUNS, show_measure
from askschema.values.money import show_money
from askschema.values.times import clock

_NEAR_DAYS = {0: "today", 1: "tomorrow", -1: "yesterday"}
_NEAR_PERIODS = {0: "this", 1: "next", -1: "last"}


def _address(place: Place) -> str:
    area = " ".join(part for part in (place.region, place.postcode) if part)
    parts = dict.fromkeys(part for part in (place.name, place.street, place.city, area, place.country) if part)
    return ", ".join(parts) or f"{place.latitude}, {place.longitude}"


def member(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z\d])|_", " ", name).lower()


def member_of(field: Field, name: str) -> str:
    """A member without the words of its field's name: "cancelled" for the eventStatus EventCancelled."""
    own = member(field.name.rpartition(".")[2]).split()
    return " ".join(word for word in member(name).split() if word not in own) or member(name)


def cell_text(field: Field, cell: Cell) -> str:
    if field.kind in VALUE_TYPES:
        return VALUE_TYPES[field.kind].show(field, cell)
    match cell:
        case bool():
            return "yes" if cell else "no"
        case Place():
            return _address(cell)
        case Link():
            return cell.name or ""
    return member_of(field, str(cell)) if field.kind is Kind.ENUM else str(cell)


def cell_texts(field: Field, cells: Sequence[Cell]) -> list[str]:
    if field.kind is Kind.HOURS:
        return show_week(cells)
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
            return show_measure(amount, unit)
        case ast.Money(amount, currency):
            return show_money(amount, currency)
        case ast.Time(hour, minute):
            return clock(hour * 60 + minute)
        case ast.Date(year, month, day):
            return show_date(year, month, day)
        case ast.Weekday(name):
            return name.capitalize()
        case ast.Edge():
            return _edge(value, 0)
        case ast.Sum():
            return _sum(value)
    return "now"


def _edge(edge: ast.Edge, steps: int) -> str:
    period = _NEAR_DAYS[steps] if edge.unit == "day" else f"{_NEAR_PERIODS[steps]} {UNIT_NOUNS[edge.unit]}"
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
