"""Values that schema.org spreads over several properties: places and ratings."""

from typing import Any, NamedTuple

from askschema.records import Place
from schemaorg.inference.literals import number_of, text_of, title_of, web_address
from schemaorg.nodes import Node, first

ADDRESS_PARTS = ("streetAddress", "addressLocality", "addressRegion", "postalCode", "addressCountry")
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
    if not value:
        return None
    if type(value) is not dict:
        return Place("Online" if web_address(value) else text_of(value))
    return Place("Online") if value.get("@type") == "VirtualLocation" else place_of(value, title_of(value))


def score_of(node: Node) -> Score | None:
    value = number_of(node.get("ratingValue"))
    is_unrated = value == 0 and number_of(node.get("worstRating")) != 0  # the worst rating is 1 unless it is given
    return None if value is None or value < 0 or is_unrated else Score(value, number_of(node.get("bestRating")) or None)
