"""A row's variants: each size and colour, under each of its offers, on each of its dates."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from askschema.records import Price
from askschema.store.lifetimes import END, START
from askschema.values.stock import AVAILABILITY, ON_SALE, OPTIONS, PRICE, is_sold_out
from schemaorg.inference.classes import lineage
from schemaorg.inference.flatten import VARIANT_PROPERTIES, Flat, flatten, flatten_offer
from schemaorg.inference.literals import IDENTIFYING, detail, nodes_in, text_of, title_of, web_address
from schemaorg.inference.offers import TimedOffer, single_offers, timed_offers
from schemaorg.inference.options import options_in_names
from schemaorg.inference.prices import currency_of
from schemaorg.inference.schedules import occurrences
from schemaorg.nodes import Node, as_list, first
from schemaorg.vocabulary import Vocabulary

MAX_VARIANTS = 5000  # of one row
READ_HERE = ("offers", "eventSchedule")
_SOURCES = frozenset(READ_HERE + VARIANT_PROPERTIES)
_OF_WHOLE_ROW = IDENTIFYING | {"offers", "aggregateRating", "review", "isVariantOf", "exampleOfWork"}
_PAID_FOR = frozenset({"Product", "Book", "Place", "Service", "RealEstateListing", "Trip"})  # so 0 means "ask"


class FlatVariant(NamedTuple):
    values: Flat
    url: str | None = None
    since: int | None = None  # as in askschema.records.Variant
    until: int | None = None


def add_variants(flat: Flat, node: Node, table: str, vocabulary: Vocabulary) -> list[FlatVariant]:
    """Give a row's values all that its variants have. Return them with the values that differ, if there are two."""
    if _SOURCES.isdisjoint(node) and type(node.get(START)) is not list:
        return []
    variants = list(islice(_variants(node, table, vocabulary), MAX_VARIANTS))
    if len(variants) == 1:
        flat.update(variants[0].values)
        return []
    differing = []
    for name in dict.fromkeys(name for variant in variants for name in variant.values):
        is_inherited = name.partition(".")[0] in node and not name.startswith("offers.")
        each = [variant.values.setdefault(name, flat.get(name, []) if is_inherited else []) for variant in variants]
        flat[name] = list(dict.fromkeys(value for values in each for value in values))
        if any(values != each[0] for values in each):
            differing.append(name)
    if PRICE in differing:
        lasting = [variant for variant in variants if variant.until is None]
        payable = [variant for variant in lasting if not is_sold_out(variant.values.get(AVAILABILITY, ()))]
        flat[PRICE] = [price for variant in payable or lasting for price in variant.values[PRICE]]
    if ON_SALE in flat:
        flat[ON_SALE].sort(reverse=True)
    return [variant._replace(values={name: variant.values[name] for name in differing}) for variant in variants]


def _variants(node: Node, table: str, vocabulary: Vocabulary) -> Iterator[FlatVariant]:
    kinds = {above for name in (table, *as_list(node.get("@type"))) for above in lineage(name, vocabulary)}
    may_be_free = "Event" in kinds or _PAID_FOR.isdisjoint(kinds) or node.get("isAccessibleForFree") is True
    dates = _dates(node) if "Event" in kinds else [{}]
    own_offers = single_offers(node.get("offers"))
    models = _models(node, own_offers if "Product" in kinds else [])
    for model in models:
        values = (
            flatten({key: model[key] for key in model if key not in _OF_WHOLE_ROW}, None, vocabulary) if model else {}
        )
        offers = single_offers(model["offers"]) if "offers" in model else own_offers
        timed = timed_offers(offers, currency_of(node), may_be_free=may_be_free)
        for offer in timed or [TimedOffer({}, None, None, None)]:
            url = web_address(model.get("url")) or web_address(offer.node.get("url")) if model else None
            offered = _offer_values(offer, vocabulary)
            for date in dates:
                yield FlatVariant({**values, **offered, **date}, url, offer.since, offer.until)


def _dates(event: Node) -> list[Flat]:
    return [{START: [start], END: [end] if end else []} for start, end in occurrences(event)] or [{}]


def _offer_values(offer: TimedOffer, vocabulary: Vocabulary) -> Flat:
    values: Flat = defaultdict(list)
    flatten_offer(values, "offers", offer.node, vocabulary)
    if offer.price:
        values[PRICE] = [offer.price]
        values[ON_SALE] = [isinstance(offer.price, Price) and offer.price.former is not None]
    return values


def _models(node: Node, offers: list[Node]) -> list[Node]:
    """The sizes, colours or editions of a thing. One without any has a single, empty one."""
    models = [model for key in VARIANT_PROPERTIES for model in nodes_in(node.get(key)) if detail(model)]
    if not models and len(offers) > 1:
        models = _offered_models(offers)
    if len(models) > 1 and not any(option in model for model in models for option in OPTIONS):
        names = [title_of(model) or "" for model in models]
        if "hasVariant" in node or offers:
            options = options_in_names(title_of(node) or "", names)
            models = [model | own for model, own in zip(models, options, strict=True)]
    return models or [{}]


def _offered_models(offers: list[Node]) -> list[Node]:
    """Many shops give a product one offer for each variant, with the variant's name or code."""
    models: dict[object, Node] = {}
    has_several_sellers = len({text_of(offer.get("seller")) for offer in offers}) > 1
    is_one_replacing_another = len({text_of(offer.get("priceValidUntil")) for offer in offers}) > 1
    for offer in offers:
        item = first(offer.get("itemOffered"))
        model: Node = {key: offer[key] for key in ("name", "sku", "color", "size") if key in offer}
        if has_several_sellers:
            model.pop("name", None)  # each seller words it differently
        model |= item if type(item) is dict else {}
        marks = tuple(text_of(model.get(key)) for key in ("sku", "color", "size"))
        name = None if is_one_replacing_another and not any(marks) else title_of(model)
        models.setdefault((*marks, name), model | {"offers": []})["offers"].append(offer)
    return list(models.values()) if len(models) > 1 else []
