"""Deciding a field's type from the range that the vocabulary declares and from its values."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from askschema.records import Opening, Place, Price, Range
from askschema.schema import PRICE_LEVELS, Field, Kind
from askschema.values.ranges import ends
from schemaorg.inference.cells import READERS
from schemaorg.inference.compounds import Score
from schemaorg.inference.flatten import AGENTS, ranges
from schemaorg.inference.literals import Named, number_of
from schemaorg.inference.quantities import Quantity, written_quantity
from schemaorg.vocabulary import Vocabulary

DECLARED_FIT = 0.5  # the share of values that must fit a type that the vocabulary declares
GUESSED_FIT = 0.9  # and one that only the values suggest
PROSE_WORDS = 12
_BY_NAME = {
    Kind.IMAGE: re.compile(r"image|logo|photo|thumbnail(Url)?|screenshot"),
    Kind.PHONE: re.compile(r"telephone|faxNumber"),
    Kind.EMAIL: re.compile(r"email"),
    Kind.REGION: re.compile(r"addressRegion"),
    Kind.PROSE: re.compile(r"(\w+D|d)escription|\w+Body|text|abstract|\w+Instructions|step|transcript|\w+Answer"),
    Kind.TEXT: re.compile(r"(\w+V|v)ersion|firmware|revision|variant"),
    Kind.CODE: re.compile(r"gtin\d*|isbn|issn|sku|mpn|asin|nsn|duns|naics|identifier|serialNumber|\w+(Code|ID|Id)"),
}
_QUANTITIES = {"Duration": "s", "Energy": "kcal", "Mass": "kg", "Distance": "m"}
_DECLARED = {"Boolean": Kind.BOOLEAN, "Date": Kind.DATE, "DateTime": Kind.DATE, "Time": Kind.TIME}
_LOOSE = frozenset({"Text", "URL", "Thing", "DefinedTerm"})

Item = TypeVar("Item")


def decide(name: str, values: list[Any], vocabulary: Vocabulary) -> Field | None:
    """The first type that enough of a sample of values fit. Its label and `many` are the caller's to fill in."""
    outer, _, key = name.rpartition(".")
    declared = frozenset() if outer.endswith("additionalProperty") else ranges(key, vocabulary)
    for share, kind, details in _candidates(key, declared, values, vocabulary):
        field = Field(name, kind, "", **details)
        fitting = sum(READERS[kind](value, field) is not None for value in values)
        if fitting and fitting >= share * len(values):
            return field
    return None


def _candidates(
    key: str, declared: frozenset[str], values: list[Any], vocabulary: Vocabulary
) -> Iterator[tuple[float, Kind, dict[str, Any]]]:
    types = {type(value) for value in values}
    if Price in types or Range in types:
        prices = (ends(value)[0] for value in values if type(value) in (Price, Range))
        yield 0, Kind.MONEY, {"unit": _commonest(price.currency for price in prices)}
    if Score in types:
        yield 0, Kind.RATING, {"scale": _scale([value for value in values if type(value) is Score])}
    if Place in types:
        yield 0, Kind.PLACE, {}
    if Opening in types:
        yield 0, Kind.HOURS, {}
    if key == "priceRange":
        yield DECLARED_FIT, Kind.PRICE_LEVEL, {"members": PRICE_LEVELS}
    yield from ((0, kind, {}) for kind, pattern in _BY_NAME.items() if pattern.fullmatch(key))
    if "Language" in declared:
        yield 0, Kind.LANGUAGE, {}
    if "Country" in declared:
        yield 0, Kind.COUNTRY, {}

    share = GUESSED_FIT if "Text" in declared or not declared else DECLARED_FIT
    members = sorted({member for name in declared for member in vocabulary.enumerations.get(name, ())})
    if members:
        yield share, Kind.ENUM, {"members": tuple(members)}
    yield from ((DECLARED_FIT, kind, {}) for name, kind in _DECLARED.items() if name in declared)
    yield from _quantities(declared, values, share)
    yield GUESSED_FIT, Kind.URL, {}
    if not declared:
        yield from ((GUESSED_FIT, kind, {}) for kind in (Kind.BOOLEAN, Kind.DATE, Kind.TIME))
        if all(type(value) is str and re.fullmatch(r"\S+@\S+\.\w+", value) for value in values):
            yield 0, Kind.EMAIL, {}

    things = {name for name in declared - _LOOSE if vocabulary.is_a(name, "Thing") and name not in _QUANTITIES}
    target = _commonest(value.type for value in values if type(value) is Named)
    is_named = 2 * sum(type(value) is Named for value in values) > len(values)
    if declared & AGENTS or (things and "Text" not in declared and not members) or (is_named and not declared):
        yield 0, Kind.ENTITY, {"target": target or max(things & AGENTS or things or {"Thing"})}
    lengths = [len(value.split()) for value in values if type(value) is str]
    yield 0, Kind.PROSE if sum(lengths) > PROSE_WORDS * len(values) else Kind.TEXT, {}


def _quantities(
    declared: frozenset[str], values: list[Any], share: float
) -> Iterator[tuple[float, Kind, dict[str, Any]]]:
    is_numeric = bool(declared & {"Number", "Integer", "Float", "QuantitativeValue", "Mass", "Distance"})
    if declared and not is_numeric and declared.isdisjoint(_QUANTITIES) and Quantity not in map(type, values):
        return
    found = [written_quantity(value) if type(value) is str else value for value in values]
    amounts = [value for value in found if type(value) is Quantity]
    if unit := _commonest(amount.unit for amount in amounts if amount.is_measure):
        yield share, Kind.MEASURE, {"unit": unit}
    yield from ((share, Kind.MEASURE, {"unit": unit}) for name, unit in _QUANTITIES.items() if name in declared)
    if is_numeric:
        yield DECLARED_FIT, Kind.NUMBER, {}
    elif not any(re.match(r"0\d", str(value.text if type(value) is Quantity else value)) for value in values):
        # Undeclared values are numbers only if they are bare or share one unit, and none is a code such as "007".
        unit = _commonest(amount.unit for amount in amounts)
        bare = sum(type(value) is not Quantity and number_of(value) is not None for value in values)
        if bare + sum(amount.unit in (None, unit) for amount in amounts) >= GUESSED_FIT * len(values):
            yield GUESSED_FIT, Kind.NUMBER, {"unit": unit}


def _scale(scores: list[Score]) -> float:
    """The usual best rating. Where sites leave it out it is 5, unless many of their ratings go higher."""
    unstated = sorted(score.value for score in scores if score.best is None)
    if 10 * len(unstated) < len(scores):
        return _commonest(score.best for score in scores) or 5.0
    high = unstated[int(0.7 * len(unstated))]
    return next((best for best in (5.0, 10.0, 100.0) if high <= best), high)


def _commonest(items: Iterable[Item | None]) -> Item | None:
    return next((item for item, _ in Counter(items).most_common() if item is not None), None)
