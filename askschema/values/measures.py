"""Measures: durations, lengths, weights and the like."""

import re
from functools import lru_cache

from askschema.english import counted, figure
from askschema.schema import Field
from askschema.thingtalk.ast import Measure
from askschema.thingtalk.units import UNITS, convert
from askschema.values.numbers import BRIDGE, read_number, rounded
from askschema.values.ranges import with_ranges
from askschema.values.value_type import Span, ValueType

# Spoken names of ThingTalk's units: singular, plural, then short forms.
UNIT_NAMES = {
    "s": ("second", "seconds", "sec", "secs", "s"),
    "min": ("minute", "minutes", "min", "mins", "m"),
    "h": ("hour", "hours", "hr", "hrs", "h"),
    "day": ("day", "days"),
    "week": ("week", "weeks"),
    "mon": ("month", "months"),
    "year": ("year", "years", "yr", "yrs"),
    "mi": ("mile", "miles", "mi"),
    "km": ("kilometer", "kilometers", "km", "kms", "kilometre", "kilometres"),
    "m": ("meter", "meters", "m", "metre", "metres"),
    "cm": ("centimeter", "centimeters", "cm", "centimetre", "centimetres"),
    "mm": ("millimeter", "millimeters", "mm", "millimetre", "millimetres"),
    "ft": ("foot", "feet", "ft"),
    "in": ("inch", "inches", '"'),
    "m2": ("square meter", "square meters", "sqm", "sq m", "square metres", "m2"),
    "ft2": ("square foot", "square feet", "sq ft", "sqft"),
    "kg": ("kilo", "kilos", "kg", "kgs", "kilogram", "kilograms"),
    "g": ("gram", "grams", "g"),
    "mg": ("milligram", "milligrams", "mg"),
    "lb": ("pound", "pounds", "lb", "lbs"),
    "oz": ("ounce", "ounces", "oz"),
    "l": ("liter", "liters", "l", "litre", "litres"),
    "ml": ("milliliter", "milliliters", "ml"),
    "gal": ("gallon", "gallons", "gal"),
    "floz": ("fluid ounce", "fluid ounces", "fl oz", "oz"),
    "kcal": ("calorie", "calories", "kcal", "cal", "cals"),
    "kJ": ("kilojoule", "kilojoules", "kj"),
    "KB": ("kilobyte", "kilobytes", "kb"),
    "MB": ("megabyte", "megabytes", "mb"),
    "GB": ("gigabyte", "gigabytes", "gb", "gigs"),
    "TB": ("terabyte", "terabytes", "tb"),
    "W": ("watt", "watts", "w"),
    "kW": ("kilowatt", "kilowatts", "kw"),
    "mph": ("mile an hour", "miles an hour", "mph", "miles per hour"),
    "kmph": ("kilometer an hour", "kilometers an hour", "km/h", "kph"),
    "C": ("degree celsius", "degrees celsius", "°c", "c"),
    "F": ("degree fahrenheit", "degrees fahrenheit", "°f", "f"),
    "lm": ("lumen", "lumens", "lm"),
    "dB": ("decibel", "decibels", "db"),
    "psi": ("psi", "psi"),
    "bar": ("bar", "bars"),
}
# What a number with no unit means. For other measures it would be a guess.
IMPLIED_UNITS = {"kcal": "kcal"}
UNIT_NOUNS = {"s": "second", "min": "minute", "h": "hour", "day": "day", "week": "week", "mon": "month"}
UNIT_NOUNS |= {"year": "year", "mi": "mile", "in": "inch", "cup": "cup", "byte": "byte", "pint": "pint"}
_UNIT_SIGNS = {"C": "°C", "F": "°F", "kmph": "km/h", "mps": "m/s", "floz": "fl oz"}
# The units that an amount in a base unit is shown in, largest first.
_HANDY_UNITS = {
    "kg": ("kg", "g", "mg"),
    "m": ("km", "m", "cm", "mm"),
    "m3": ("m3", "l", "ml"),
    "byte": ("TB", "GB", "MB", "KB", "byte"),
}
FRACTIONS = {"a": 1.0, "an": 1.0, "half a": 0.5, "half an": 0.5, "half": 0.5, "a half": 0.5, "a quarter of an": 0.25}


@lru_cache
def _unit_words(base: str) -> tuple[dict[str, str], re.Pattern[str], re.Pattern[str]]:
    names = {name: unit for unit, spoken in UNIT_NAMES.items() if UNITS[unit].base == base for name in spoken}
    names = names or {base.lower(): base}
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    part = re.compile(rf"(.+?)(?:[ -]+|(?<=\d))({any_name})(?![a-z])( and a half)?(?:,? and |,? )?")
    return names, part, re.compile(rf"{BRIDGE}({any_name})(?![a-z])")


def read_measure(text: str, after: str, base: str) -> Measure | None:
    """ "90 minutes", "an hour and a half" or "1 hour 20 min", in the smallest unit that is named."""
    names, part, following = _unit_words(base)
    if (bare := read_number(text)) is not None:
        unit = names[found[1]] if (found := following.match(after)) else IMPLIED_UNITS.get(base)
        return Measure(bare, unit) if unit else None
    total, at = None, 0
    while at < len(text):
        found = part.match(text, at)
        amount = FRACTIONS.get(found[1], read_number(found[1])) if found else None
        if not found or amount is None or (found.end() == len(text) and text.endswith(" ")):
            return None
        unit, at = names[found[2]], found.end()
        if found[3]:  # "and a half"
            amount += 0.5
        if total:
            amount += convert(total.amount, total.unit, unit)
        total = Measure(amount, unit)
    return total


def show_measure(amount: float, unit: str) -> str:
    if unit in UNIT_NOUNS:
        return counted(amount, UNIT_NOUNS[unit])
    return f"{figure(amount)} {_UNIT_SIGNS.get(unit, unit.replace('2', '²').replace('3', '³'))}"


def _read(field: Field, span: Span) -> Measure | None:
    return read_measure(span.text, span.after, UNITS[field.unit or "s"].base)


def _show(field: Field, amount: float) -> str:
    """An amount in the units that suit its size."""
    unit = field.unit or "s"
    if UNITS[unit].base == "s" and abs(amount * UNITS[unit].factor) >= 60:
        rest, parts = round(convert(amount, unit, "s")), []
        for name in ("year", "day", "h", "min", "s"):
            whole, rest = divmod(rest, int(UNITS[name].factor))
            parts += [show_measure(whole, name)] if whole else []
        return " ".join(parts[:3])
    units = _HANDY_UNITS.get(unit, (unit, unit))
    handy = next((each for each in units if abs(convert(amount, unit, each)) >= 1), units[-1] if amount else units[1])
    return show_measure(convert(amount, unit, handy), handy)


MEASURE = with_ranges(ValueType(_read, _show, {"value": "DOUBLE"}, lambda amount: (rounded(amount),)))
