"""One node from several descriptions of the same thing, best first."""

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
        details = [str(value[key]) for key in ("value", "startDate", "sku", "address") if key in value]
        return (fold(name), *details) if details else fold(name)
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS)


def _is_single(name: str, value: Any) -> bool:
    is_date_or_time = type(value) is str and value[:2].isdecimal() and value[2:5].strip("0123456789")[:1] in ("-", ":")
    return name in _STATED_ONCE or type(value) in (int, float, bool) or is_date_or_time or "date" in name.lower()


def _filled(kept: Any, other: Any, terms: Terms) -> Any:
    """`kept`, with what it lacks from another description of the same value."""
    if type(other) is not dict or type(kept) is list or kept == other:
        return kept
    if type(kept) is not dict or "@link" in kept:
        return other if type(kept) in (str, dict) else kept
    if "@ref" in kept or "@ref" in other or "@link" in other:
        return other if "@ref" in other and "@ref" not in kept else kept
    if kept.get("ratingValue", other.get("ratingValue")) != other.get("ratingValue", kept.get("ratingValue")):
        return kept  # another rating's count and scale don't belong to this one
    return combine([kept, other], terms)


def combine(nodes: Iterable[Node], terms: Terms) -> Node:
    """Takes time in proportion to the nodes' total size."""
    merged: Node = {"@type": None}
    types: dict[str, None] = {}
    gathered: dict[str, tuple[list[Any], dict[Any, int]]] = {}
    for node in nodes:
        for name, value in node.items():
            if name == "@type":
                types.update(dict.fromkeys(as_list(value)))
            elif name not in merged:
                merged[name] = value
            elif merged[name] == value:
                continue
            elif _is_single(name, merged[name]):
                merged[name] = _filled(merged[name], value, terms)
            else:
                if name not in gathered:
                    values = list(as_list(merged[name]))
                    gathered[name] = values, {_sameness(item): place for place, item in enumerate(values)}
                values, places = gathered[name]
                for item in as_list(value):
                    place = places.setdefault(_sameness(item), len(values))
                    values[place : place + 1] = [_filled(values[place], item, terms) if place < len(values) else item]
    merged["@type"] = one_or_many(list(terms.types(tuple(types)).names))
    return merged | {name: one_or_many(values) for name, (values, _) in gathered.items()}
