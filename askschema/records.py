"""Typed rows, as schema inference hands them to the store."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Price(NamedTuple):
    amount: float
    currency: str | None  # lower-case ISO 4217
    former: float | None = None  # the struck-through price, during a sale
    per: str | None = None  # what it is charged by: "month", "kg"


class Range(NamedTuple):
    """Any amount from `low` to `high`. One of them may be unknown."""

    low: float | Price | None
    high: float | Price | None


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
    """One stretch of opening hours, in minutes from the start of its day. `closes` passes 1440 after midnight.

    One with dates holds from its first day to its last, in place of those that hold for longer. If it closes when it
    opens, the place is closed on that day.
    """

    weekday: int  # Monday is 0
    opens: int
    closes: int
    first_day: str | None = None  # ISO 8601
    last_day: str | None = None


class Link(NamedTuple):
    key: int | None  # the linked row, where the site describes it
    name: str | None


# A DATE is ISO 8601 text, as precise as the site gave it. A TIME is "HH:MM". An ENUM or PRICE_LEVEL is a member.
# LANGUAGE, REGION and COUNTRY are as the site wrote them. A MEASURE is in its field's unit, a RATING on its scale.
Cell = str | float | bool | Price | Range | Place | Opening | Link
Cells = Mapping[str, Sequence[Cell]]  # by field


class Variant(NamedTuple):
    """One way to have a row: a size and a colour at one price, a kind of ticket, one date of a series."""

    cells: Cells  # the fields in which the row's variants differ; empty where this one has no value
    url: str | None = None
    since: int | None = None  # when its price starts and stops holding, in seconds from the year 1
    until: int | None = None


class Record(NamedTuple):
    table: str
    key: int  # unique in its table, and fits a signed 64-bit integer
    cells: Cells  # a missing value has no entry. A list has the values of all the variants
    url: str | None  # its own page, else the page that it was found on
    markup: str  # the normalised entity, as JSON
    variants: Sequence[Variant] = ()
