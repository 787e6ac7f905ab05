"""Put a price and the thing that it is for into one node, where a page has them apart."""

from schemaorg.nodes import Node, as_list, first, name_of, one_or_many
from schemaorg.normalise.mentions import Mention, referred
from schemaorg.normalise.terms import Terms

_FOR_SALE = frozenset({"Product", "Accommodation", "Residence", "RealEstateListing", "Service", "Event", "Book"})


def attach_offers(mentions: list[Mention], terms: Terms) -> None:
    for mention in mentions:
        if mention.top and "RealEstateListing" in mention.types.lineage:
            _absorb_property(mention, mentions)
    offers = [mention for mention in mentions if mention.top and "Offer" in mention.types.lineage]
    if not offers:
        return
    things = [mention for mention in mentions if mention.top and not _FOR_SALE.isdisjoint(mention.types.lineage)]
    is_plain_whose = len(things) == 1 and "offers" not in things[0].node
    for offer in offers:
        thing = referred(offer.node.get("itemOffered"), mentions)
        if "itemOffered" not in offer.node and is_plain_whose:
            has_own_name = name_of(offer.node) not in (None, name_of(things[0].node))
            thing = None if has_own_name and len(offers) > 1 else things[0]
        if thing and (thing.top or not name_of(offer.node)):
            offer.node.pop("itemOffered", None)
            offer.top, thing.top = False, True
            _add_offer(thing.node, offer.node)
        elif not thing:
            _turn_inside_out(offer, terms)


def _add_offer(thing: Node, offer: Node) -> None:
    thing["offers"] = one_or_many([*as_list(thing.get("offers")), offer])


def _turn_inside_out(mention: Mention, terms: Terms) -> None:
    """A nameless offer of a named thing becomes that thing, with the offer inside it."""
    offer = mention.node
    thing = offer.get("itemOffered")
    if type(thing) is dict and "@type" in thing and name_of(thing) and not name_of(offer):
        inner = {key: value for key, value in offer.items() if key != "itemOffered"}
        shared = {key: offer[key] for key in ("url", "image", "description") if key in offer}
        offer.clear()
        offer.update(thing | {key: value for key, value in shared.items() if key not in thing})
        _add_offer(offer, inner)
        mention.types = terms.types(tuple(as_list(thing["@type"])))


def _absorb_property(listing: Mention, mentions: list[Mention]) -> None:
    """A listing takes in the home that it is about, so that its rooms and its price are in one row."""
    node, offer = listing.node, first(listing.node.get("offers"))
    holders = [(node, "mainEntity"), (node, "about"), *([(offer, "itemOffered")] if type(offer) is dict else [])]
    for holder, key in holders:
        described = referred(holder.get(key), mentions)
        home = described.node if described else holder.get(key)
        if type(home) is not dict or "@type" not in home or home is node:
            continue
        del holder[key]
        node.update({name: value for name, value in home.items() if name not in node and name != "@id"})
        if (kind := first(home["@type"])) not in ("Thing", "Place", "Product", "Accommodation"):
            node.setdefault("accommodationCategory", kind)
        if described:
            described.top = False
