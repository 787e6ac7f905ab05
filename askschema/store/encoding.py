"""Turn a record's values into the columns of its row."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from askschema.folding import bare_code, fold
from askschema.records import Cell, Cells, Link, Place, Variant
from askschema.schema import PRICE_LEVELS, Field, Kind, Table
from askschema.store.addresses import CITY, COUNTRY, REGION, Addresses, postcode_forms
from askschema.store.gazetteer import Gazetteer
from askschema.store.layout import ADDRESS_PARTS, Column
from askschema.store.words import squeeze
from askschema.values import VALUE_TYPES
from askschema.values.hours import in_force
from askschema.values.money import with_currency


def _phone(text: str) -> str:
    """The digits that a number has both with and without its country's code."""
    digits = re.sub(r"\D", "", re.split(r"(?i)x|ext", text)[0])
    if len(digits) == 11 and digits[0] == "1":
        return digits[1:]
    return digits[-9:] if text.lstrip(" (").startswith(("+", "0")) else digits


def _address(text: str) -> str:
    """A web or mail address, whose punctuation matters, as one word."""
    bare = re.sub(r"^(?:mailto:|https?://)?(?:www\.)?|/$", "", "".join(text.lower().split()))
    return re.sub(r"[\W_]", lambda sign: f"x{ord(sign[0]):x}", bare)


# The kinds whose values match only as a whole, with the one word that stands for a value.
WHOLE_VALUES: dict[Kind, Callable[[str], str]] = {
    Kind.CODE: bare_code,
    Kind.PHONE: _phone,
    **dict.fromkeys((Kind.EMAIL, Kind.URL, Kind.IMAGE), _address),
    Kind.ENUM: lambda member: member.replace("|", "").replace(" ", ""),
}


def decode(field: Field, stored: Sequence[Any]) -> tuple[Cell, ...]:
    """A field's values, from the JSON of a row."""
    if field.kind in VALUE_TYPES:
        return tuple(map(VALUE_TYPES[field.kind].from_json, stored))
    if field.kind is Kind.PLACE:
        return tuple(Place(*cell) for cell in stored)
    if field.kind is Kind.LINK:
        return tuple(Link(*cell) for cell in stored)
    return tuple(stored)


def decode_variants(table: Table, stored: Sequence[Any]) -> list[Variant]:
    return [
        Variant({name: decode(table.by_name[name], values) for name, values in cells.items()}, *rest)
        for cells, *rest in stored
    ]


# A value's parts, in the order of its column's.
_TO_PARTS: dict[Kind, Callable[[Any], tuple[Any, ...]]] = {
    **{kind: value_type.to_columns for kind, value_type in VALUE_TYPES.items()},
    Kind.BOOLEAN: lambda truth: (float(truth),),
    Kind.PRICE_LEVEL: lambda level: (PRICE_LEVELS.index(level),),
    Kind.PLACE: lambda place: (place.latitude, place.longitude),
    Kind.LINK: lambda link: (link.key,),
}


class Encoder:
    def __init__(self, gazetteer: Gazetteer, addresses: Addresses) -> None:
        self._gazetteer = gazetteer
        self._addresses = addresses
        self._fold = lru_cache(maxsize=65536)(fold)
        self._language = lru_cache(maxsize=4096)(gazetteer.language)

    def encode(self, columns: Mapping[str, Column], cells: Cells) -> tuple[dict[str, Any], Cells]:
        """A record's columns, and its values as answers show them."""
        row: dict[str, Any] = {}
        shown = {}
        for name, column in columns.items():
            values = cells.get(name, ())
            if column.tag:
                values = self._address_part(column, cells, row)
            elif values:
                values = self._values(column, values, row)
            row[f"{column.name}_size"] = len(values)
            if values:
                shown[name] = values
        return row, shown

    def _values(self, column: Column, values: Sequence[Any], row: dict[str, Any]) -> Sequence[Cell]:
        kind, name = column.field.kind, column.name
        if kind is Kind.LANGUAGE:
            values = list(dict.fromkeys(found.name if (found := self._language(text)) else text for text in values))
        elif kind is Kind.MONEY:
            values = [with_currency(price, column.field.unit) for price in values]
        searched: Sequence[Any] = in_force(values) if kind is Kind.HOURS else values
        if kind is Kind.PLACE:
            searched = [self._addresses.complete(place) for place in values]
            row[f"{name}_area"] = _joined([self._addresses.area(place) for place in searched])
        if column.texts:
            row[f"{name}_text"] = _joined([self._words(kind, value) for value in searched])
        if column.parts and column.many:
            names = ("place", *column.parts)
            parts = ((place, *_TO_PARTS[kind](value)) for place, value in enumerate(searched))
            row[f"{name}_items"] = [dict(zip(names, each, strict=True)) for each in parts]
        elif column.parts:
            for part, value in zip(column.parts, _TO_PARTS[kind](searched[0]), strict=True):
                row[f"{name}_{part}"] = value
        return values

    def _words(self, kind: Kind, value: Any) -> str:
        if kind is Kind.PLACE:
            return self._addresses.whole(value)
        if kind is Kind.CODE:
            return " ".join(postcode_forms(value))
        if kind in WHOLE_VALUES:
            return WHOLE_VALUES[kind](value)
        if kind is Kind.LANGUAGE:
            return squeeze(value)
        return self._fold((value.name or "") if kind is Kind.LINK else value)

    def _address_part(self, column: Column, cells: Cells, row: dict[str, Any]) -> Sequence[Cell]:
        """A city, region or country is searched with the rest of its address, so that "Austin, TX" finds it."""
        prefix, dot, own_name = column.field.name.rpartition(".")
        parts = {tag: cells.get(prefix + dot + name, ()) for name, tag in ADDRESS_PARTS.items()}
        own = [str(value) for value in cells.get(column.field.name, ())]
        size = len(own) or max(map(len, parts.values()))
        # Lists of different lengths don't say which city is in which region.
        parts = {tag: values for tag, values in parts.items() if len(values) == size and own_name in ADDRESS_PARTS}
        parts[str(column.tag)] = own
        areas, shown = [], []
        for i in range(size):
            city, region, country = (str(parts[t][i]) if parts.get(t) else None for t in (CITY, REGION, COUNTRY))
            areas.append(self._addresses.area(self._addresses.complete(Place(None, None, city, region, None, country))))
            if own:
                named = dict(zip((REGION, COUNTRY), self._addresses.named(region, country), strict=True))
                shown.append(found.name if (found := named.get(str(column.tag))) else own[i])
        row[f"{column.name}_area"] = _joined(areas)
        row[f"{column.name}_text"] = _joined([self._fold(text) for text in shown])
        return shown


def _joined(texts: Sequence[str]) -> str | None:
    return f"| {' | '.join(texts)} |" if any(texts) else None
