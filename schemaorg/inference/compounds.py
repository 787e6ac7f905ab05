"""Values that schema.org spreads over several properties: places, prices and ratings."""

from typing import Any, NamedTuple

from askschema.records import Place, Price
from schemaorg.inference.literals import nodes_in, number_of, text_of, title_of, web_address
from schemaorg.nodes import Node, as_list, first

ADDRESS_PARTS = ("streetAddress", "addressLocality", "addressRegion", "postalCode", "addressCountry")
_AMOUNTS = ("price", "lowPrice", "minPrice", "value", "minValue", "maxValue")
_CURRENCIES = ("priceCurrency", "currency", "salaryCurrency")
_FORMER_PRICES = frozenset({"ListPrice", "StrikethroughPrice", "MSRP", "SRP", "RegularPrice"})
_NOWHERE = Place()


class Score(NamedTuple):
    value: float
    best: float | None


def place_of(node: Node, name: str | None = None) -> Place | None:
    """Where a node is, by its address and its coordinates. It may itself be an address or coordinates."""
    address = first(node.get("address", node))
    parts: list[Any] = [text_of(address), None, None, None, None]
    if type(address) is dict:
        parts = [text_of(address.get(part)) for part in ADDRESS_PARTS]
        if address is not node and not any(parts):
            parts[0] = title_of(address)
    point = first(node.get("geo"))
    point = point if type(point) is dict else node
    latitude, longitude = number_of(point.get("latitude")), number_of(point.get("longitude"))
    is_on_earth = latitude is not None and longitude is not None and abs(latitude) <= 90 and abs(longitude) <= 180
    if is_on_earth and (latitude or longitude):  # 0, 0 is what an unfilled template gives
        parts += [latitude, longitude]
    place = Place(name, *parts)
    return None if place == _NOWHERE else place


def venue(value: Any) -> Place | None:
    """The value of a property such as `location`."""
    if type(value) is not dict:
        return Place("Online" if web_address(value) else text_of(value)) if value else None
    return Place("Online") if value.get("@type") == "VirtualLocation" else place_of(value, title_of(value))


def currency_of(node: Node) -> str | None:
    code = next((text_of(node[key]) for key in _CURRENCIES if key in node), None)
    return code.lower() if code and len(code) == 3 and code.isascii() and code.isalpha() else None


def prices_of(value: Any, currency: str | None = None) -> list[Price]:
    """What an offer, a price specification or an amount asks. A range counts as its lower end."""
    if type(value) is not dict:
        amount = number_of(value)
        return [] if amount is None or amount < 0 else [Price(amount, currency)]
    specifications = nodes_in(value.get("priceSpecification"))
    currency = currency_of(value) or currency or next(filter(None, map(currency_of, specifications)), None)
    for key in _AMOUNTS:
        if key in value and (prices := [price for item in as_list(value[key]) for price in prices_of(item, currency)]):
            return prices
    charged = [node for node in specifications if node.get("@type") != "DeliveryChargeSpecification"]
    current = [node for node in charged if text_of(node.get("priceType")) not in _FORMER_PRICES] or charged
    return [price for node in current or nodes_in(value.get("offers")) for price in prices_of(node, currency)]


def pay_period(node: Node) -> str | None:
    """ "hour" or "year", for an amount that is paid so often."""
    periods = (text_of(part.get("unitText")) for part in (node, *nodes_in(node.get("value"))))
    return next((period.lower() for period in periods if period), None)


def score_of(node: Node) -> Score | None:
    value = number_of(node.get("ratingValue"))
    is_unrated = value == 0 and number_of(node.get("worstRating")) != 0  # the worst rating is 1 unless it is given
    return None if value is None or value < 0 or is_unrated else Score(value, number_of(node.get("bestRating")) or None)
