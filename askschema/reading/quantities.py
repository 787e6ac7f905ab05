"""Measures and amounts of money."""

import re
from functools import lru_cache

from askschema.reading.numbers import read_number
from askschema.thingtalk.ast import Measure, Money
from askschema.thingtalk.units import UNITS, convert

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
CURRENCY_NAMES = {
    "usd": ("dollar", "dollars", "$", "bucks", "buck"),
    "eur": ("euro", "euros", "€"),
    "gbp": ("pound", "pounds", "£", "quid"),
    "jpy": ("yen", "yen", "¥"),
    "inr": ("rupee", "rupees", "₹"),
    "chf": ("franc", "francs"),
}
DOLLARS = frozenset({"usd", "cad", "aud", "nzd", "sgd", "hkd", "mxn"})
CURRENCIES = {name: code for code, names in CURRENCY_NAMES.items() for name in (code, *names)} | {c: c for c in DOLLARS}
FRACTIONS = {"a": 1.0, "an": 1.0, "half a": 0.5, "half an": 0.5, "half": 0.5, "a half": 0.5, "a quarter of an": 0.25}
# "2 to 3 hours", "2 or more hours": the first number takes the unit that follows.
BRIDGE = r"(?:(?:and|to|or|-) ?(?:[\d.,]+|[a-z]+)|\+|plus)?[ -]*"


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
        total = Measure(amount + 0.5 * bool(found[3]) + (convert(total.amount, total.unit, unit) if total else 0), unit)
    return total


_ANY_CURRENCY = "|".join(map(re.escape, sorted(CURRENCIES, key=len, reverse=True)))
MONEY = re.compile(rf"(?:({_ANY_CURRENCY}) ?)?(.+?)(?:[ -]?({_ANY_CURRENCY}|cents?))?")
FOLLOWING_CURRENCY = re.compile(rf"{BRIDGE}({_ANY_CURRENCY})(?![a-z])")
PRECEDING_CURRENCY = re.compile(r"([$€£¥₹]) ?[\d.,]+k? ?(?:and|to|-)$")


def read_money(text: str, before: str, after: str, usual: str) -> Money | None:
    """A bare number is in the site's usual currency, and "dollars" are the site's own dollars."""
    found = MONEY.fullmatch(text)
    amount = read_number(found[2]) if found else None
    if not found or amount is None:
        return None
    nearby = FOLLOWING_CURRENCY.match(after) or PRECEDING_CURRENCY.search(before)
    name = found[3] or found[1] or (nearby[1] if nearby else usual)
    if name.startswith("cent"):
        return Money(amount / 100, usual)
    currency = CURRENCIES.get(name, name)
    return Money(amount, usual if currency == "usd" and name != "usd" and usual in DOLLARS else currency)
