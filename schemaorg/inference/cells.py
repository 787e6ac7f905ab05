"""Reading a flattened value as a cell of each kind. A value that doesn't fit gives None."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from askschema.records import Cell, Link, Opening, Place, Price, Range
from askschema.schema import PRICE_LEVELS, Field, Kind
from askschema.values.money import with_currency
from schemaorg.inference.compounds import Score
from schemaorg.inference.literals import Named, number_of, picture_address, text_of, web_address
from schemaorg.inference.quantities import Quantity, written_quantity

_DATE = re.compile(r"\d{4}(?:-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|[12]\d|3[01])(?:T\d\d:\d\d\S*)?)?)?")
_TIME = re.compile(r"(?:\d{4}-\d\d-\d\dT)?((?:[01]\d|2[0-3]):[0-5]\d)(?::\d\d\S*)?")
_SIGNS = re.compile(r"([$€£¥₹₩₽₺฿₫₱₪])\1*")
_CONSTANT = re.compile(r"[A-Z]+(?:_[A-Z]+)+")
# "Serves 4 to 6", "about 2 dozen", "1 loaf (8 slices)"
_COUNTED = re.compile(r"(?:\D{1,16} )?(\d+(?:\.\d+)?)(?: ?(?:[-–]|to) ?(\d+))?( dozen)?(?: \D*)?(?:\(.*)?")
_IN_MILLIGRAMS = ("nutrition.sodiumContent", "nutrition.cholesterolContent")  # or in grams: sites differ
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


def _text(value: Any, field: Field) -> str | None:
    if type(value) is str:
        return value
    if type(value) is Named:
        return value.name
    if type(value) is Quantity:
        return value.text
    return text_of(value) if type(value) in (int, float) else None


def _phrase(value: Any, field: Field) -> str | None:
    text = _text(value, field)
    if text and ("/" in text or "_" in text):
        if web_address(text):
            return None
        if _CONSTANT.fullmatch(text):  # FULL_TIME
            return text.replace("_", " ").lower()
    return text


def _amount(quantity: Quantity) -> float | Range:
    return Range(*quantity.ends) if quantity.ends else quantity.amount


def _number(value: Any, field: Field) -> float | Range | None:
    """`field.unit` is a unit that ThingTalk lacks, where all the values have it. Without one, "4 servings" is 4."""
    if type(value) is str:
        if (number := number_of(value)) is not None:
            return number
        counted = _COUNTED.fullmatch(value[:60])
        if counted and (counted[2] or counted[3]):
            low, high = (float(end) * (12 if counted[3] else 1) for end in (counted[1], counted[2] or counted[1]))
            return Range(low, high) if low < high else low
        value = written_quantity(value) or (counted[1] if counted else None)
    if type(value) is Quantity:
        fits = value.unit is None or (value.unit == field.unit if field.unit else not value.is_measure)
        return _amount(value) if fits else None
    return number_of(value)


def _measure(value: Any, field: Field) -> float | Range | None:
    if type(value) in (int, float):  # only durations and energies are normalised to bare numbers
        if field.unit in ("s", "kcal") and not field.name.startswith("additionalProperty."):
            return float(value)
        is_in_grams = field.name.startswith("nutrition.") and field.unit == "kg" and field.name not in _IN_MILLIGRAMS
        return value / 1000 if is_in_grams else None
    found = written_quantity(value) if type(value) is str else value
    return _amount(found) if type(found) is Quantity and found.unit == field.unit else None


def _rating(value: Any, field: Field) -> float | None:
    if type(value) is not Score or not field.scale or value.value > (value.best or field.scale):
        return None
    return value.value if value.best in (None, field.scale) else round(value.value * field.scale / (value.best or 1), 4)


def _boolean(value: Any, field: Field) -> bool | None:
    if type(value) is str:  # a link to the booking page says that reservations are taken
        return True if web_address(value) else _TRUTHS.get(value.lower())
    return value if type(value) is bool else None


def _member(value: Any, field: Field) -> str | None:
    text = _text(value, field)
    return text if text in field.members or text is None else _member_spelt(text, field.members)


@lru_cache(maxsize=4096)
def _member_spelt(text: str, members: tuple[str, ...]) -> str | None:
    key = re.sub(r"[\W_]", "", text.rpartition("/")[2]).lower()
    return next((member for member in members if member.lower() == key), None)


def _price_level(value: Any, field: Field) -> str | None:
    """A range such as "$$ - $$$" counts as its lower end."""
    signs = _SIGNS.match(value) if type(value) is str and not re.search(r"\w", value) else None
    return PRICE_LEVELS[min(len(signs[0]), len(PRICE_LEVELS)) - 1] if signs else None


def _date(value: Any, field: Field) -> str | None:
    text = _text(value, field)
    return text if text and _DATE.fullmatch(text) else None


def _time(value: Any, field: Field) -> str | None:
    found = _TIME.fullmatch(value) if type(value) is str else None
    return found[1] if found else None


def _money(value: Any, field: Field) -> Price | Range | None:
    return with_currency(value, field.unit) if type(value) in (Price, Range) else None


def _exactly(kind: type) -> Callable[[Any, Field], Any]:
    return lambda value, field: value if type(value) is kind else None


READERS: dict[Kind, Callable[[Any, Field], Cell | None]] = dict.fromkeys(Kind, _text) | {
    Kind.TEXT: _phrase,
    Kind.ENTITY: _phrase,
    Kind.URL: lambda value, field: web_address(value),
    Kind.IMAGE: lambda value, field: picture_address(value),
    Kind.EMAIL: lambda value, field: value.removeprefix("mailto:") if type(value) is str and "@" in value else None,
    Kind.LINK: _exactly(Link),
    Kind.NUMBER: _number,
    Kind.RATING: _rating,
    Kind.BOOLEAN: _boolean,
    Kind.ENUM: _member,
    Kind.PRICE_LEVEL: _price_level,
    Kind.DATE: _date,
    Kind.TIME: _time,
    Kind.MEASURE: _measure,
    Kind.MONEY: _money,
    Kind.PLACE: _exactly(Place),
    Kind.HOURS: _exactly(Opening),
}
