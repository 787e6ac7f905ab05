"""How each property's values are read, decided once from its declared range."""

import re
from collections.abc import Callable
from enum import Enum, auto
from functools import lru_cache, partial
from typing import Any, NamedTuple

from schemaorg import limits
from schemaorg.nodes import Node, Unreadable
from schemaorg.normalise import dates, numbers, quantities
from schemaorg.normalise.terms import Members, Types
from schemaorg.vocabulary import Vocabulary

Reader = Callable[[str], Any]

PRICES = ("price", "lowPrice", "highPrice", "totalPrice", "minPrice", "maxPrice")
COOKING_TIMES = ("prepTime", "cookTime", "performTime", "totalTime")
_COMMA_SEPARATED = ("keywords", "recipeCuisine", "recipeCategory", "servesCuisine")
_DATA_TYPES = {"Text", "URL", "Number", "Integer", "Float", "Boolean", "Date", "DateTime", "Time"}
_DATA_TYPES |= {"Duration", "Energy", "Mass", "Distance", "CssSelectorType", "XPathType"}


class Takes(Enum):
    """What a property holds."""

    TEXT = auto()
    URL = auto()  # or a node, such as an ImageObject
    NODE = auto()  # text stands in for one, as its name or its @id
    TYPED = auto()  # what its reader returns
    MEMBER = auto()
    ANYTHING = auto()  # it is outside the vocabulary


class Property(NamedTuple):
    name: str
    takes: Takes
    read: Reader | None = None  # from clean text to a value or a list of them
    classes: tuple[str, ...] = ()  # the nodes that it may hold; with none, a node is reduced to a value
    allows_url: bool = False


def _or_text(read: Reader) -> Reader:
    def read_or_keep(text: str) -> Any:
        try:
            return read(text) if len(text) <= limits.MAX_SHORT_VALUE else text
        except Unreadable:
            return text

    return read_or_keep


def _short(read: Reader) -> Reader:
    """Typed values are short and recur, so they are bounded and remembered."""
    remembered = lru_cache(maxsize=2048)(read)

    def read_short(text: str) -> Any:
        if len(text) > limits.MAX_SHORT_VALUE:
            raise Unreadable("too long for its type")
        return remembered(text)

    return read_short


def _plain_number(text: str) -> Any:
    return numbers.tidy(float(text)) if numbers.PLAIN_NUMBER.fullmatch(text) else text


def _any_value(text: str) -> Any:
    is_boolean = re.fullmatch(r"(?i)(?:https?://schema\.org/)?(?:true|false)", text)
    if is_boolean:
        return numbers.read_boolean(text)
    return text if re.fullmatch(r"\d+\.\d*0", text) else _plain_number(text)  # version 1.10 is not 1.1


def _bare_amount(text: str) -> Any:
    return numbers.read_amount(text) if re.fullmatch(numbers.AMOUNT, text) else _any_value(text)


def _never_negative(read: Reader, text: str) -> Any:
    number = read(text)
    if number < 0:
        raise Unreadable("out of range")
    return number


def _split(text: str) -> list[str]:
    return [part for part in map(str.strip, re.split(r"(?<!\d),|,(?!\d{3}\b)|;", text)) if part]


def _rating(kind: str, text: str) -> Node:
    value, best = numbers.read_rating(text)
    return {"@type": kind, "ratingValue": value} | ({"bestRating": best} if best else {})


def _coordinates(text: str) -> Node:
    pair = re.fullmatch(r"(-?\d+\.\d+)[,; ]+(-?\d+\.\d+)", text)
    if not pair:
        raise Unreadable("not coordinates")
    latitude, longitude = numbers.read_coordinate(pair[1], 90), numbers.read_coordinate(pair[2], 180)
    return {"@type": "GeoCoordinates", "latitude": latitude, "longitude": longitude}


# Properties whose declared range says less than their definition does.
_BY_NAME: dict[str, Reader] = {
    **dict.fromkeys(PRICES, numbers.read_price),
    **dict.fromkeys(("ratingValue", "bestRating", "worstRating"), lambda text: numbers.read_rating(text)[0]),
    **dict.fromkeys(COOKING_TIMES, quantities.read_cooking_time),
    **dict.fromkeys(("checkinTime", "checkoutTime"), dates.read_time),
    **dict.fromkeys(("ratingCount", "reviewCount", "commentCount"), partial(_never_negative, numbers.read_count)),
    "latitude": partial(numbers.read_coordinate, limit=90),
    "longitude": partial(numbers.read_coordinate, limit=180),
    "geo": _coordinates,
    "aggregateRating": partial(_rating, "AggregateRating"),
    "reviewRating": partial(_rating, "Rating"),
    "starRating": partial(_rating, "Rating"),
}
_TEXT_BY_NAME: dict[str, Reader | None] = {
    **dict.fromkeys(_COMMA_SEPARATED, _split),
    **dict.fromkeys(("version", "category", "size", "repeatFrequency")),
    "email": lambda text: re.sub(r"(?i)^mailto:|\?.*", "", text),
    "telephone": lambda text: re.sub(r"(?i)^tel:", "", text),
    "priceCurrency": lambda text: numbers.currency_in(text) or (text.upper() if len(text) == 3 else text),
    "unitText": lambda text: quantities.unit_of(text) or text,
}


def _reader(ranges: set[str]) -> Reader | None:
    if "Duration" in ranges and "Number" not in ranges:
        return quantities.read_duration
    if "Energy" in ranges:
        return quantities.read_energy
    if ranges & {"Mass", "Distance"}:
        return quantities.read_quantity
    if ranges & {"Number", "Integer", "Float"}:
        if "Text" in ranges:
            return _plain_number
        return numbers.read_count if "Integer" in ranges else numbers.read_number
    if ranges & {"Date", "DateTime"}:
        return dates.read_date_or_time if "Time" in ranges else dates.read_date
    if "Time" in ranges:
        return dates.read_time
    if "Boolean" in ranges:
        return numbers.read_boolean
    if "QuantitativeValue" in ranges:
        return _plain_number if "Text" in ranges else _or_text(quantities.read_quantity)
    return None


@lru_cache(maxsize=8192)
def _declared(name: str, vocabulary: Vocabulary) -> Property:
    ranges = set(vocabulary.properties[name].ranges)
    enumerations = ranges & vocabulary.enumerations.keys()
    classes = tuple(sorted(ranges - _DATA_TYPES - enumerations))
    if name == "addressCountry" or ranges & {"Duration", "Energy"}:
        classes = ()
    make = partial(Property, name, classes=classes, allows_url="URL" in ranges)
    if name in _BY_NAME:
        return make(Takes.TYPED, _short(_BY_NAME[name]))
    if name in _TEXT_BY_NAME:
        return make(Takes.TEXT, _TEXT_BY_NAME[name])
    if read := _reader(ranges):
        return make(Takes.TYPED, _or_text(read) if "Text" in ranges else _short(read))
    if enumerations:
        members = Members((m for e in sorted(enumerations) for m in vocabulary.enumerations[e]), "Text" not in ranges)
        is_open = "Text" in ranges or classes or not enumerations.isdisjoint(("MedicalSpecialty", "Specialty"))
        return make(Takes.MEMBER, _or_text(members.read) if is_open else _short(members.read))
    if "Text" in ranges:
        return make(Takes.TEXT)
    return make(Takes.URL if "URL" in ranges else Takes.NODE)


def describe_property(name: str, owner: Types, vocabulary: Vocabulary) -> Property:
    if name not in vocabulary.properties:
        return Property(name, Takes.ANYTHING, classes=("Thing",), allows_url=True)
    if name != "value":
        return _declared(name, vocabulary)
    is_amount = not owner.lineage.isdisjoint(("QuantitativeValue", "MonetaryAmount"))
    read = _or_text(_bare_amount) if is_amount else _any_value
    return Property(name, Takes.ANYTHING, read, ("QuantitativeValue",) if is_amount else ("Thing",))
