"""Stored values and a program's constants, as people read them."""

import re
from collections.abc import Sequence

from askschema.answers.names import place_name
from askschema.english import counted, figure
from askschema.records import Cell, Link, Place
from askschema.schema import Field, Kind
from askschema.thingtalk import ast
from askschema.thingtalk.trees import origin_of
from askschema.values import VALUE_TYPES
from askschema.values.hours import show_hours
from askschema.values.measures import show_measure
from askschema.values.moments import show_moment, show_period
from askschema.values.money import show_money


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
        case str() if field.kind is Kind.IMAGE and cell.startswith("data:"):
            return "a drawing on its page"
    return member_of(field, str(cell)) if field.kind is Kind.ENUM else str(cell)


def cell_texts(field: Field, cells: Sequence[Cell]) -> list[str]:
    if field.kind is Kind.HOURS:
        return show_hours(cells)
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
        case ast.Sum(left, sign, step) if isinstance(origin_of(value), ast.Measure):
            return f"{constant(left)} {'' if sign == '+' else 'less '}{constant(step)}"
        case ast.Period():
            return show_period(value)
    return show_moment(value)
