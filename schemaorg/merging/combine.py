"""One node from several descriptions of the same thing, best first."""

import re
from collections.abc import Iterable
from typing import Any

import orjson

from schemaorg.nodes import NAME_PROPERTIES, Node, as_list, first, name_of, one_or_many
from schemaorg.normalise.terms import Terms
from schemaorg.normalise.text import fold

# A second description of these restates the first, where for others it adds to it.
_STATED_ONCE = {*NAME_PROPERTIES, "@id", "url", "description", "address", "geo", "telephone", "priceRange", "sku"}
_STATED_ONCE |= {"aggregateRating", "starRating", "reviewRating", "nutrition", "recipeYield", "recipeIngredient"}
_STATED_ONCE |= {"recipeInstructions", "openingHours", "openingHoursSpecification", "mainEntityOfPage", "text"}
_STATED_ONCE |= {"articleBody", "reviewBody", "availability", "priceCurrency", "itemListElement", "eventStatus"}
_STATED_ONCE |= {"streetAddress", "addressLocality", "addressRegion", "addressCountry", "postalCode", "unitText"}
_DATE_OR_TIME = re.compile(r"\d{2,4}[-:]")


def _sameness(value: Any) -> Any:
    """Equal for two spellings of one value."""
    if type(value) is not dict:
        return fold(value) if type(value) is str else value
    if "price" in value:
        return "offer", str(value["price"]), str(value.get("sku")), name_of(value.get("seller"))
    if "author" in value or "reviewBody" in value:
        text = value.get("reviewBody") or value.get("description") or value.get("text") or value.get("datePublished")
        return "review", name_of(value.get("author")), name_of(value), fold(str(text))
    name = name_of(value) or first(value.get("url"))
    if type(name) is str:
        details = [str(value[key]) for key in ("value", "startDate", "sku", "address", "color", "size") if key in value]
        return (fold(name), *details) if details else fold(name)
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS)


def _is_single(name: str, value: Any) -> bool:
    if name in _STATED_ONCE or type(value) in (int, float, bool) or "date" in name.lower():
        return True
    return type(value) is str and _DATE_OR_TIME.match(value) is not None


def combine(nodes: Iterable[Node], terms: Terms) -> Node:
    """Takes time in proportion to the nodes' total size."""
    types: dict[str, None] = {}
    stated: dict[str, list[Any]] = {}  # for each property, what the descriptions say
    for node in nodes:
        for name, value in node.items():
            if name == "@type":
                types.update(dict.fromkeys(as_list(value)))
            elif name not in stated:
                stated[name] = [value]
            elif value != stated[name][0]:
                stated[name].append(value)
    merged: Node = {"@type": one_or_many(list(terms.types(tuple(types)).names))}
    for name, values in stated.items():
        if len(values) == 1 or _is_single(name, values[0]):
            merged[name] = _fullest(values, terms)
        else:
            merged[name] = one_or_many([_fullest(group, terms) for group in _grouped(values)])
    return merged


def _grouped(stated: list[Any]) -> list[list[Any]]:
    """The items of several lists, with the spellings of one value together. The first list keeps its repeats."""
    groups = [[item] for item in as_list(stated[0])]
    by_sameness = {_sameness(group[0]): group for group in groups}
    for values in stated[1:]:
        for item in as_list(values):
            group = by_sameness.setdefault(_sameness(item), [])
            if not group:
                groups.append(group)
            group.append(item)
    return groups


def _fullest(descriptions: list[Any], terms: Terms) -> Any:
    """The first description of a value, with what it lacks from the others."""
    best = descriptions[0]
    fillers: list[Node] = []
    for other in descriptions[1:]:
        if type(other) is not dict or other == best:
            continue
        if type(best) is str or (type(best) is dict and "@link" in best):
            best = other  # a node says more than its name or its @id
        elif type(best) is not dict or "@ref" in best or "@link" in other:
            continue
        elif "@ref" in other:
            return other
        elif not _is_another_rating(best, other):
            fillers.append(other)
    return combine([best, *fillers], terms) if fillers else best


def _is_another_rating(one: Node, other: Node) -> bool:
    """Its count and scale don't belong to the first."""
    return "ratingValue" in one and "ratingValue" in other and one["ratingValue"] != other["ratingValue"]
