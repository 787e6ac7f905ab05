"""From an entity's tree to the values under each dotted field name, before any type is decided."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from anyascii import anyascii

from askschema.values.money import PAY_FIELDS
from schemaorg.inference import compounds, prices
from schemaorg.inference.classes import PAGE_PARTS, class_of, lineage, subtypes
from schemaorg.inference.hours import hours_of
from schemaorg.inference.labels import words
from schemaorg.inference.literals import IDENTIFYING, Named, nodes_in, text_of, title_of
from schemaorg.inference.offers import single_offers, timed_offers
from schemaorg.inference.quantities import quantity_of
from schemaorg.inference.recipes import complete_times, ingredient_text
from schemaorg.nodes import NAME_PROPERTIES, Node, as_list, first
from schemaorg.vocabulary import Vocabulary

Flat = dict[str, list[Any]]
Handler = Callable[[Flat, str, Any, Node, Vocabulary], None]

MAX_NESTING = 2  # dots in a field's name
AGENTS = frozenset({"Person", "Organization", "Brand", "MusicGroup", "EducationalOrganization", "PerformingGroup"})
_PLACES = frozenset({"Place", "PostalAddress", "AdministrativeArea", "GeoCoordinates"})
_RECORDS = frozenset({"StructuredValue", "Offer", "Demand", "CourseInstance", "Rating", "Schedule"})
_TEXTS = frozenset({"HowToStep", "HowToSection", "HowToDirection", "HowToTip", "ItemList", "ListItem", "Answer"})
_FOLDED = frozenset(
    {*NAME_PROPERTIES, "@type", "@id", "@page", "@context", "priceCurrency", "salaryCurrency", "currency"}
)
_FOLDED |= {"geo", "latitude", "longitude", "priceSpecification", "lowPrice", "highPrice"}
VARIANT_PROPERTIES = ("hasVariant", "workExample")
_MENUS = ("hasMenu", "hasMenuSection")
# What a publishing system leaves among an article's keywords: "contentId: 4c5b", "locale: US".
_PUBLISHING_TAG = re.compile(r"(?i)(?:content-?(?:type|id)|locale|displayType|shortTitle|purpose|platform|is\w+):")
_GATHERED = frozenset(VARIANT_PROPERTIES + _MENUS)


def flatten(node: Node, table: str | None, vocabulary: Vocabulary, without: tuple[str, ...] = ()) -> Flat:
    """`node` has been `gathered`. The properties in `without` are the caller's to read. A variant has no table."""
    flat: Flat = defaultdict(list)
    if name := title_of(node):
        flat["id"].append(name)
    if table and _is_located(table, vocabulary) and (place := compounds.place_of(node)):
        flat["geo"].append(place)
        without = without if nodes_in(node.get("address")) else (*without, "address")
    if table == "Offer":
        flat["price"] += _lasting_prices([node])
        without = (*without, "price")
    _add_properties(flat, "", node, vocabulary, without)
    if table and vocabulary.is_a(table, "Event"):
        flat["venue"] += [place.name for place in flat.get("location", ()) if place.name]
    if table == "Recipe":
        complete_times(flat)
    if table and node.get("@type") != table:
        flat["category"] += map(words, subtypes(node, table, vocabulary))
    return flat


def flatten_offer(flat: Flat, path: str, offer: Node, vocabulary: Vocabulary) -> None:
    """What an offer says besides its price."""
    _add_properties(flat, f"{path}.", offer, vocabulary, ("price", "offers"))


def gathered(node: Node) -> Node:
    """A node with what only its variants say (their offers, sizes, colours), and the dishes of its menus."""
    if _GATHERED.isdisjoint(node):
        return node
    lifted: Flat = defaultdict(list)
    for variant in (variant for key in VARIANT_PROPERTIES for variant in nodes_in(node.get(key))):
        for key in variant.keys() - node.keys() - IDENTIFYING - {"isVariantOf", "exampleOfWork"}:
            lifted[key] += as_list(variant[key])
    menus = nodes_in(node.get("hasMenu"))
    for menu in menus:
        menus += nodes_in(menu.get("hasMenuSection"))
        lifted["hasMenuItem"] += nodes_in(menu.get("hasMenuItem"))
    kept = {key: value for key, value in node.items() if key not in _GATHERED or not nodes_in(value)}
    return kept | lifted


def ranges(key: str, vocabulary: Vocabulary) -> frozenset[str]:
    return frozenset(vocabulary.properties[key].ranges if key in vocabulary.properties else ())


@lru_cache(maxsize=8192)
def may_link(key: str, vocabulary: Vocabulary) -> bool:
    """Authors, employers and venues stay names and places, even where the site has pages about them."""
    declared = ranges(key, vocabulary)
    is_agent = bool(declared) and declared <= AGENTS | {"Text", "URL", "Audience", "Project", "MemberProgramTier"}
    return _handler(key, vocabulary) is _add_value and not is_agent and field_name(key) == key


@cache
def is_value_node(name: str, vocabulary: Vocabulary) -> bool:
    return not (_RECORDS | _TEXTS | PAGE_PARTS).isdisjoint(lineage(name, vocabulary))


@cache
def _is_located(table: str, vocabulary: Vocabulary) -> bool:
    return any(vocabulary.is_a(table, name) for name in ("Place", "Organization", "RealEstateListing"))


def _add_properties(flat: Flat, prefix: str, node: Node, vocabulary: Vocabulary, without: tuple[str, ...] = ()) -> None:
    for key, values in node.items():
        if key not in _FOLDED and key not in without and (name := field_name(key)):
            add = _handler(key, vocabulary)
            for value in values if type(values) is list else (values,):
                if value is not None and value != "":
                    add(flat, prefix + name, value, node, vocabulary)


@lru_cache(maxsize=8192)
def field_name(text: str) -> str:
    """A property's name as an identifier: "screenSize" for "Screen size"."""
    if re.fullmatch(r"[a-z][A-Za-z0-9]*", text):
        return "identifier" if text == "id" else text
    plain = anyascii(re.sub(r"^\w+:(//.*[/#])?(?=\w)", "", text))
    head, *rest = words(plain).split() or [""]
    return "".join([head, *map(str.capitalize, rest)])[:60] if head.isalnum() else ""


@lru_cache(maxsize=8192)
def _handler(key: str, vocabulary: Vocabulary) -> Handler:
    declared = ranges(key, vocabulary)
    if key in _BY_NAME:
        return _BY_NAME[key]
    if "MonetaryAmount" in declared:
        return _add_money
    if declared & {"Rating", "AggregateRating"} and "Text" not in declared:
        return _add_rating
    return _add_place if declared & _PLACES and not declared & AGENTS else _add_value


def _add_value(flat: Flat, path: str, value: Any, owner: Node, vocabulary: Vocabulary) -> None:
    if type(value) is not dict:
        flat[path] += value if type(value) is list else (value,)
        return
    name = class_of(value, vocabulary)
    kinds = frozenset(lineage(name, vocabulary) if name else ())
    if kinds & PAGE_PARTS or (path == "isPartOf" and "Article" in kinds):
        return
    if "MonetaryAmount" in kinds or "PriceSpecification" in kinds:
        _add_money(flat, path, value, owner, vocabulary)
    elif "LocationFeatureSpecification" in kinds or path.endswith("amenityFeature"):
        if str(first(value.get("value"))).lower() not in ("false", "no", "0") and title_of(value):
            flat[path].append(Named(title_of(value), "LocationFeatureSpecification"))
    elif kinds & {"QuantitativeValue", "PropertyValue"} or (not kinds and "value" in value):
        if (amount := quantity_of(value)) is not None:
            flat[path].append(amount)
    elif "MediaObject" in kinds:
        flat[path] += as_list(value.get("contentUrl") or value.get("url") or value.get("embedUrl"))[:1]
    elif kinds & _TEXTS:
        for part in as_list(value.get("text") or value.get("itemListElement") or value.get("item") or title_of(value)):
            _add_value(flat, path, part, value, vocabulary)
    elif "Rating" in kinds and "ratingValue" in value:
        _add_rating(flat, path, value, owner, vocabulary)
    elif not kinds & _RECORDS and (label := title_of(value)):
        flat[path].append(Named(label, name))
    elif path.count(".") < MAX_NESTING and not kinds & AGENTS:
        _add_properties(flat, f"{path}.", value, vocabulary)


def _add_address(flat: Flat, path: str, value: Any, owner: Node, vocabulary: Vocabulary) -> None:
    if type(value) is not dict:
        _add_place(flat, path, value, owner, vocabulary)
        return
    for part in compounds.ADDRESS_PARTS:
        if part in value and (text := text_of(value[part])):
            flat[f"{path}.{part}"].append(text)


def _add_place(flat: Flat, path: str, value: Any, owner: Node, vocabulary: Vocabulary) -> None:
    if place := compounds.venue(value):
        flat[path].append(place)


def _add_rating(flat: Flat, path: str, value: Any, owner: Node, vocabulary: Vocabulary) -> None:
    rating = value if type(value) is dict else {"ratingValue": value}
    if score := compounds.score_of(rating):
        flat[f"{path}.ratingValue"].append(score)
    for count in ("reviewCount", "ratingCount"):
        if count in rating:
            flat[f"{path}.{count}"] += as_list(rating[count])


def _add_money(flat: Flat, path: str, value: Any, owner: Node, vocabulary: Vocabulary) -> None:
    amounts = prices.amounts_of(value, prices.currency_of(owner))
    period = prices.charged_by(value) if type(value) is dict else None
    if not amounts and type(value) is not dict:
        flat[path].append(value)
        return
    if path.endswith("Salary"):
        amounts = list(filter(None, map(prices.without_zero, amounts)))
        if period in PAY_FIELDS:
            flat[f"{path}.{PAY_FIELDS[period]}"] += [prices.per(amount, period) for amount in amounts]
            return
    if period and amounts:
        flat[f"{path}.unitText"].append(period)
    flat[path] += [prices.per(amount, period) for amount in amounts]


def _lasting_prices(offers: list[Node]) -> list[prices.Amount]:
    return [each.price for each in timed_offers(offers, None, may_be_free=True) if each.price and each.until is None]


def _add_offer(flat: Flat, path: str, value: Any, owner: Node, vocabulary: Vocabulary) -> None:
    """The offer of something within a row. A row's own offers are its variants."""
    if path.count(".") < MAX_NESTING:
        offers = single_offers(value)
        flat[f"{path}.price"] += _lasting_prices(offers)
        for offer in offers:
            flatten_offer(flat, path, offer, vocabulary)


def _add_hours(flat: Flat, path: str, value: Any, owner: Node, vocabulary: Vocabulary) -> None:
    """All of a node's hours are read together, when the first of them is met."""
    prefix, dot, key = path.rpartition(".")
    name = prefix + dot + (key if key == "hoursAvailable" else "openingHours")
    if name not in flat:
        flat[name] = hours_of(owner, available=key == "hoursAvailable")


def _add_ingredient(flat: Flat, path: str, value: Any, owner: Node, vocabulary: Vocabulary) -> None:
    if type(value) is dict and "value" in value and title_of(value):
        flat[path].append(ingredient_text(value))
    else:
        _add_value(flat, path, value, owner, vocabulary)


def _add_keyword(flat: Flat, path: str, value: Any, owner: Node, vocabulary: Vocabulary) -> None:
    if type(value) is not str or not _PUBLISHING_TAG.match(value):
        _add_value(flat, path, value, owner, vocabulary)


def _add_additional(flat: Flat, path: str, value: Any, owner: Node, vocabulary: Vocabulary) -> None:
    if type(value) is dict and (name := field_name(title_of(value) or text_of(value.get("propertyID")) or "")):
        nodes = [value | {"value": item} for item in as_list(value.get("value"))] or [value]
        flat[f"{path}.{name}"] += [amount for amount in map(quantity_of, nodes) if amount is not None]


def _add_counter(flat: Flat, path: str, value: Any, owner: Node, vocabulary: Vocabulary) -> None:
    """`interactionStatistic.likeCount`, for the counter of LikeAction."""
    action = first(value.get("interactionType")) if type(value) is dict else None
    action = text_of(action.get("@type") if type(action) is dict else action)
    if action and (verb := field_name(action.removesuffix("Action"))):
        flat[f"{path}.{verb}Count"] += as_list(value.get("userInteractionCount"))


_BY_NAME: dict[str, Handler] = {
    "address": _add_address,
    "offers": _add_offer,
    "price": _add_money,
    "openingHours": _add_hours,
    "openingHoursSpecification": _add_hours,
    "specialOpeningHoursSpecification": _add_hours,
    "hoursAvailable": _add_hours,
    "recipeIngredient": _add_ingredient,
    "keywords": _add_keyword,
    "additionalProperty": _add_additional,
    "interactionStatistic": _add_counter,
    "addressRegion": _add_value,
}
