"""Whether a thing can be bought, by the members of schema.org's ItemAvailability."""

from collections.abc import Sequence

PRICE = "offers.price"
AVAILABILITY = "offers.availability"
ON_SALE = "offers.onSale"
OPTIONS = ("color", "size", "variant")  # what a shopper picks a variant by

IN_STOCK = ("InStock", "LimitedAvailability", "OnlineOnly", "InStoreOnly")
SOLD_OUT = ("OutOfStock", "SoldOut", "Discontinued", "Reserved")  # the other members can be ordered
_KINDS = {"InStock": IN_STOCK, "OutOfStock": SOLD_OUT, "SoldOut": SOLD_OUT}


def kinds_of(member: str) -> tuple[str, ...]:
    """The members of an enumeration that a question about one of them asks for."""
    return _KINDS.get(member, (member,))


def is_sold_out(availability: Sequence[object]) -> bool:
    return bool(availability) and all(member in SOLD_OUT for member in availability)
