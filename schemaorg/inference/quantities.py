"""Amounts with units, as sites write them."""

import re
from functools import lru_cache
from typing import NamedTuple

from askschema.thingtalk.units import UNITS, convert
from schemaorg.inference.nodes import Node, number_of, text_of

# For each ThingTalk unit: its UN/CEFACT code, then its other spellings.
_SPELLINGS = {
    "s": "SEC second sec", "min": "MIN minute", "h": "HUR hour hr", "day": "DAY", "week": "WEE wk", "mon": "MON month",
    "year": "ANN yr", "m": "MTR meter metre", "km": "KMT kilometer kilometre", "cm": "CMT centimeter centimetre",
    "mm": "MMT millimeter millimetre", "mi": "SMI mile", "in": 'INH inch inche " ″', "ft": "FOT foot feet",
    "m2": "MTK m² sqm squaremeter squaremetre", "ft2": "FTK ft² sqft squarefoot squarefeet", "m3": "MTQ m³",
    "l": "LTR liter litre", "ml": "MLT milliliter millilitre", "cl": "CLT", "gal": "GLL gallon", "qt": "QTL quart",
    "floz": "OZA", "kmph": "KMH km/h kph", "mph": "HM", "mps": "MTS m/s", "kg": "KGM kilogram kilo",
    "g": "GRM gram gramme", "mg": "MGM milligram", "lb": "LBR pound", "oz": "ONZ ounce", "kcal": "E14 calorie cal",
    "kJ": "KJO", "MB": "4L megabyte", "GB": "E34 gigabyte", "TB": "E35 terabyte", "W": "WTT watt", "kW": "KWT kilowatt",
    "C": "CEL °c celsius", "F": "FAH °f fahrenheit", "lm": "LUM lumen", "dB": "2N decibel", "bar": "BAR",
}  # fmt: skip
_NOT_ALONE = ("C", "F", "K", "cup", "tbsp", "tsp")  # "4K" is no temperature, and a yield of "2 cups" is a count
_BY_SPELLING = {unit.lower(): unit for unit in UNITS if unit not in _NOT_ALONE} | {
    spelling.lower(): unit for unit, spellings in _SPELLINGS.items() for spelling in spellings.split()
}
_WRITTEN = re.compile(r"(-?\d[\d,]*(?:\.\d+)?)[ -]?([^\d\s,.][^\d,]{0,20}[23]?)")


class Quantity(NamedTuple):
    amount: float
    unit: str | None  # a ThingTalk base unit where there is one, else as the site wrote it
    text: str

    @property
    def is_measure(self) -> bool:
        return self.unit in UNITS and UNITS[self.unit].base == self.unit


def quantity(amount: float, written_unit: str | None) -> Quantity:
    text = f"{amount:.12g} {written_unit or ''}".strip()
    if not written_unit or written_unit == "C62":  # the code for "one"
        return Quantity(amount, None, f"{amount:.12g}")
    key = re.sub(r"[\s.]", "", written_unit.lower())
    if unit := _BY_SPELLING.get(key) or (len(key) > 2 and _BY_SPELLING.get(key.removesuffix("s"))):
        return Quantity(convert(amount, unit, UNITS[unit].base), UNITS[unit].base, text)
    return Quantity(amount, written_unit.lower(), text)


def quantity_of(node: Node) -> Quantity | str | bool | None:
    """The value of a QuantitativeValue or PropertyValue. A range counts as its lower end."""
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
    return quantity(amount, found[2].strip())._replace(text=text) if found and amount is not None else None
