"""Amounts with units, as sites write them."""

import re
from functools import lru_cache
from typing import NamedTuple

from askschema.thingtalk.units import UNITS, convert
from schemaorg.inference.literals import number_of, text_of
from schemaorg.nodes import Node
from schemaorg.normalise.quantities import unit_of

# ThingTalk's units that the normaliser names otherwise, or leaves as the site wrote them.
_SPELLINGS = {
    "s": "SECOND", "min": "MINUTE", "h": "HOUR", "day": "DAY", "week": "WEEK", "mon": "MONTH", "year": "YEAR",
    "in": "″", "m3": "MTQ m³", "cl": "CLT", "gal": "GLL gallon", "qt": "QTL quart", "floz": "OZA", "bar": "BAR",
    "kmph": "KMH km/h kph", "mph": "HM", "mps": "MTS m/s", "MB": "4L megabyte", "GB": "E34 gigabyte",
    "TB": "E35 terabyte", "W": "WTT watt", "kW": "KWT kilowatt", "C": "CEL °c celsius", "F": "FAH °f fahrenheit",
    "lm": "LUM lumen", "dB": "2N decibel",
}  # fmt: skip
_NOT_ALONE = ("C", "F", "K", "cup", "tbsp", "tsp")  # "4K" is no temperature, and a yield of "2 cups" is a count
_BY_SPELLING = (
    {unit.lower(): (unit, 1.0) for unit in UNITS if unit not in _NOT_ALONE}
    | {spelling.lower(): (unit, 1.0) for unit, spellings in _SPELLINGS.items() for spelling in spellings.split()}
    | {"mcg": ("mg", 0.001), "yd": ("ft", 3.0)}
)
_ONE_LETTER_UNITS = "gmlLshWVA"  # "5G" is a network, "12 M" may be months, and "4K" is a screen
_WRITTEN = re.compile(r"(-?\d[\d,]*(?:\.\d+)?)[ -]?([^\d\s,.][^\d,]{0,20}[23]?)")


class Quantity(NamedTuple):
    amount: float
    unit: str | None  # a ThingTalk base unit where there is one, else as the site wrote it
    text: str
    ends: tuple[float | None, float | None] | None = None  # of a range, of which `amount` is the first known

    @property
    def is_measure(self) -> bool:
        return self.unit in UNITS and UNITS[self.unit].base == self.unit


def quantity(amount: float, written_unit: str | None) -> Quantity:
    text = f"{amount:.12g} {written_unit or ''}".strip()
    if not written_unit or written_unit == "C62":  # the code for "one"
        return Quantity(amount, None, f"{amount:.12g}")
    if known := _known_unit(written_unit):
        unit, factor = known
        return Quantity(convert(amount * factor, unit, UNITS[unit].base), UNITS[unit].base, text)
    return Quantity(amount, written_unit.lower(), text)


@lru_cache(maxsize=4096)
def _known_unit(spelling: str) -> tuple[str, float] | None:
    key = re.sub(r"[\s.]", "", unit_of(spelling) or spelling).lower()
    return _BY_SPELLING.get(key) or (_BY_SPELLING.get(key.removesuffix("s")) if len(key) > 2 else None)


def quantity_of(node: Node) -> Quantity | str | bool | None:
    """The value of a QuantitativeValue or PropertyValue."""
    low, high = number_of(node.get("minValue")), number_of(node.get("maxValue"))
    if low != high and (number_of(node.get("value")) is None or None not in (low, high)):
        units = {key: node[key] for key in ("unitCode", "unitText") if key in node}
        lower, upper = (_quantity_in(units | {"value": end}) for end in (low, high))
        known = [end for end in (lower, upper) if type(end) is Quantity]
        ends = (lower.amount if type(lower) is Quantity else None, upper.amount if type(upper) is Quantity else None)
        return known[0]._replace(text=" to ".join(end.text for end in known), ends=ends)
    return _quantity_in(node)


def _quantity_in(node: Node) -> Quantity | str | bool | None:
    value = next((node[key] for key in ("value", "minValue", "maxValue") if key in node), None)
    if type(value) is dict:
        return quantity_of(value)
    amount, code, unit = number_of(value), text_of(node.get("unitCode")), text_of(node.get("unitText"))
    if amount is None:
        return value if type(value) is bool else text_of(value)
    if not code and not unit:
        return quantity(amount, None)._replace(text=text_of(value) or "")
    coded = quantity(amount, code or unit)
    return (
        coded._replace(text=quantity(amount, unit or code).text) if coded.is_measure else quantity(amount, unit or code)
    )


@lru_cache(maxsize=4096)
def written_quantity(text: str) -> Quantity | None:
    """Such as "2.5 kg" or "4 servings"."""
    found = _WRITTEN.fullmatch(text) if len(text) < 40 else None
    amount = number_of(found[1]) if found else None
    if not found or amount is None:
        return None
    unit = found[2].strip()
    if len(unit) == 1 and unit.isalpha() and unit not in _ONE_LETTER_UNITS:
        return None
    return quantity(amount, unit)._replace(text=text)
