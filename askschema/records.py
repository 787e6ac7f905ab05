"""Typed rows, as schema inference hands them to the store."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Price(NamedTuple):
    amount: float
    currency: str | None  # lower-case ISO 4217


class Place(NamedTuple):
    name: str | None = None
    street: str | None = None
    city: str | None = None
    region: str | None = None
    postcode: str | None = None
    country: str | None = None
    latitude: float | None = None
    longitude: float | None = None


class Opening(NamedTuple):
    """One stretch of opening hours, in minutes from the start of its day. `closes` passes 1440 after midnight."""

    weekday: int  # Monday is 0
    opens: int
    closes: int


class Link(NamedTuple):
    key: int | None  # the linked row, where the site describes it
    name: str | None


# A DATE is ISO 8601 text, as precise as the site gave it. A TIME is "HH:MM". An ENUM or PRICE_LEVEL is a member.
# LANGUAGE, REGION and COUNTRY are as the site wrote them. A MEASURE is in its field's unit, a RATING on its scale.
Cell = str | float | bool | Price | Place | Opening | Link


class Record(NamedTuple):
    table: str
    key: int  # unique in its table, and fits a signed 64-bit integer
    cells: Mapping[str, Sequence[Cell]]  # by field; a missing value has no entry
    url: str | None  # its own page, else the page that it was found on
    markup: str  # the normalised entity, as JSON
