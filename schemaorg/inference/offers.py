"""The offers of a thing that a visitor can take up, and when each of them holds."""

import math
from typing import Any, NamedTuple

from schemaorg.inference.literals import nodes_in, text_of
from schemaorg.inference.prices import Amount, currency_of, is_for_anyone, quotes_of, without_zero
from schemaorg.nodes import Node

_OF_AGGREGATES = ("@type", "offers", "price", "lowPrice", "highPrice", "offerCount", "priceSpecification")


class TimedOffer(NamedTuple):
    node: Node
    price: Amount | None
    since: int | None  # in seconds from the year 1
    until: int | None


def single_offers(value: Any) -> list[Node]:
    """The value of `offers`, with an AggregateOffer replaced by the offers in it, if they have prices."""
    found = []
    for offer in nodes_in(value):
        inner = nodes_in(offer.get("offers"))
        shared = {key: each for key, each in offer.items() if key not in _OF_AGGREGATES} if inner else {}
        if any("price" in each or "priceSpecification" in each for each in inner):
            found += [shared | each for each in inner]
        else:
            found += [offer | each for each in inner] or [offer]
    return found


def timed_offers(offers: list[Node], currency: str | None, *, may_be_free: bool) -> list[TimedOffer]:
    """What these alternatives ask. At any time at least one of them holds."""
    sales = [offer for offer in offers if not str(text_of(offer.get("businessFunction"))).endswith("LeaseOut")]
    offers = sales or offers
    public = [offer for offer in offers if is_for_anyone(offer)]
    if not public:  # a least quantity is no bar where there is no other way to buy, but a membership is
        public = [offer for offer in offers if "validForMemberTier" not in offer]
    timed = [
        TimedOffer(offer, quote.price if may_be_free else without_zero(quote.price), quote.since, quote.until)
        for offer in public
        for quote in quotes_of(offer, currency_of(offer) or currency)
    ]
    return _without_gaps(timed or [TimedOffer(offer, None, None, None) for offer in offers])


def _without_gaps(offers: list[TimedOffer]) -> list[TimedOffer]:
    """Shops leave stale dates on their only offer. So the last to end holds until another starts, if any does."""
    if not any(offer.since or offer.until for offer in offers):
        return offers
    offers = [each._replace(since=None) if (each.since or 0) >= (each.until or math.inf) else each for each in offers]
    stretched: dict[int, int | None] = {}  # from the end of a run of overlapping offers to the start of the next
    ordered = sorted(offers, key=lambda offer: offer.since or 0)
    reach = ordered[0].until
    for offer in ordered[1:]:
        if reach is None:
            break
        if offer.since and offer.since > reach:
            stretched[reach] = offer.since
        reach = None if offer.until is None else max(reach, offer.until)
    if reach is not None:
        stretched[reach] = None
    earliest = ordered[0].since
    return [
        offer._replace(
            since=None if offer.since == earliest else offer.since,
            until=stretched.get(offer.until or 0, offer.until),
        )
        for offer in offers
    ]
