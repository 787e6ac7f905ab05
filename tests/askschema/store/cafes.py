"""A small invented site: cafes, their reviews, and the groups that own them."""

import json
from datetime import datetime
from pathlib import Path

from askschema.answers import Answer, respond
from askschema.records import Link, Opening, Place, Price, Record
from askschema.schema import PRICE_LEVELS, Field, Kind, Schema, Table
from askschema.store import Store, write_store
from askschema.thingtalk import read_program

NOW = datetime(2024, 3, 13, 22, 30)  # a Wednesday

_CAFE = (
    Field("id", Kind.NAME, "name"),
    Field("geo", Kind.PLACE, "address"),
    Field("address.addressLocality", Kind.TEXT, "locality"),
    Field("address.addressRegion", Kind.REGION, "region"),
    Field("address.addressCountry", Kind.COUNTRY, "country"),
    Field("address.postalCode", Kind.CODE, "postal code"),
    Field("servesCuisine", Kind.TEXT, "cuisine", many=True),
    Field("amenityFeature", Kind.ENTITY, "amenity", many=True, target="LocationFeatureSpecification"),
    Field("sponsor", Kind.ENTITY, "sponsor", target="Organization"),
    Field("founder", Kind.ENTITY, "founder", target="Person"),
    Field("knowsLanguage", Kind.LANGUAGE, "language", many=True),
    Field("telephone", Kind.PHONE, "telephone"),
    Field("email", Kind.EMAIL, "email"),
    Field("description", Kind.PROSE, "description"),
    Field("rating", Kind.RATING, "rating", scale=5),
    Field("priceRange", Kind.PRICE_LEVEL, "price range", members=PRICE_LEVELS),
    Field("offers.price", Kind.MONEY, "price", many=True, unit="usd"),
    Field("acceptsReservations", Kind.BOOLEAN, "accepts reservations"),
    Field("openingHours", Kind.HOURS, "opening hours", many=True),
    Field("foundingDate", Kind.DATE, "founding date"),
    Field("wait", Kind.MEASURE, "wait", unit="s"),
    Field("review", Kind.LINK, "review", many=True, target="Review"),
    Field("owner", Kind.LINK, "owner", target="Group"),
)
_REVIEW = (
    Field("id", Kind.CODE, "name"),
    Field("author", Kind.ENTITY, "author", target="Person"),
    Field("rating", Kind.RATING, "rating", scale=5),
    Field("datePublished", Kind.DATE, "date published"),
    Field("reviewBody", Kind.PROSE, "review body"),
)
SCHEMA = Schema(
    "org.schema.Cafe",
    (
        Table("Cafe", "cafe", "cafes", _CAFE),
        Table("Review", "review", "reviews", _REVIEW, dependent=True),
        Table("Group", "group", "groups", (Field("id", Kind.NAME, "name"),)),
    ),
)


def _cafe(name: str, place: Place, **cells) -> dict:
    parts = {"addressLocality": place.city, "addressRegion": place.region, "addressCountry": place.country}
    address = {f"address.{part}": value for part, value in (parts | {"postalCode": place.postcode}).items() if value}
    return {"id": name, "geo": place, **address, **{key.replace("__", "."): value for key, value in cells.items()}}


_ROWS = {
    "Cafe": [
        _cafe(
            "Blue Door Annex",
            Place(None, "9 Houston Street", "New York", "NY", "10012-4455", "US", 40.727, -73.999),
            servesCuisine=["Chai"],
            amenityFeature=["Free WiFi"],
            rating=4.0,
            priceRange="luxury",
            acceptsReservations=True,
            offers__price=[Price(20, "usd"), Price(50, "usd")],
            foundingDate="2019",
            sponsor="University of California, Los Angeles",
        ),
        _cafe(
            "The Blue Door",
            Place(None, "12 North Main Street", "Rochester", "New York", "14604", "USA", 43.157, -77.606),
            servesCuisine=["Thai", "Noodles"],
            amenityFeature=["Wi-Fi in the garden", "Swimming pool"],
            knowsLanguage=["de-AT", "English"],
            telephone="+1 585-555-0142",
            email="Hello@blue-door.example",
            description="Cosy rooms; famous for pastries.",
            rating=4.5,
            priceRange="cheap",
            acceptsReservations=False,
            openingHours=[Opening(4, 1080, 1560), Opening(6, 540, 840)],
            offers__price=[Price(5, "usd"), Price(19.99, "usd"), Price(40, "usd")],
            foundingDate="2019-03-14",
            wait=5400,
            review=[Link(0, None), Link(1, None)],
            owner=Link(0, None),
            sponsor="Massachusetts Institute of Technology",
            founder="Mary O. Bell",
        ),
        _cafe(
            "Zoë's Fish & Chips",
            Place(None, "3 Main St.", "Denver", "CO", "80202", "US", 39.75, -104.99),
            servesCuisine=["Steak house", "Smoothies"],
            rating=4.5,
            priceRange="moderate",
            offers__price=[Price(3, "eur")],
            foundingDate="2020-01-01",
            review=[Link(2, None)],
            sponsor="Pennsylvania State University",
            founder="J.K. Marsh",
        ),
        _cafe("Bean There", Place(None, None, "Austin", "TX"), rating=3.0, acceptsReservations=True, wait=600),
        _cafe("Bean There", Place(None, None, "Rochester", "MN", None, "US"), acceptsReservations=False),
        _cafe("Kaffee König", Place(None, "Domplatz 1", "Köln", None, "50667", "DE", 50.94, 6.958)),
        _cafe("Seventh Heaven 7", Place("Pike Hall, Seattle, WA 98101"), sponsor="BBC"),
        _cafe("Mountain Brew", Place("The Phoenix", None, "Charleston", "WV", None, "US")),
        _cafe("<b>Bob'); DROP TABLE t0;--", Place(None, None, "Saint Louis", "MO")),
    ],
    "Review": [
        {"author": "Ada Byron", "rating": 5, "datePublished": "2024-03-11", "reviewBody": "Lovely."},
        {"author": "Sam Reed", "rating": 2, "datePublished": "2024-02-29T18:30:00Z"},
        {"author": "Ada Byron", "rating": 3, "datePublished": "2023"},
    ],
    "Group": [{"id": "Harbour Holdings"}],
}
RECORDS = [
    Record(
        table,
        key,
        {name: value if isinstance(value, list) else [value] for name, value in cells.items()},
        f"https://cafes.example/{table.lower()}/{key}",
        json.dumps({"@type": table, "name": cells.get("id")}),
    )
    for table, rows in _ROWS.items()
    for key, cells in enumerate(rows)
]


def open_cafes(path: Path) -> Store:
    write_store(path, SCHEMA, RECORDS)
    return Store(path, SCHEMA)


def ask(store: Store, program: str, **options) -> Answer:
    """Answer a program, in which CAFES, REVIEWS and HERE stand for the tables and the asker's location."""
    for short, full in (("CAFES", "@Cafe()"), ("REVIEWS", "@Review()"), ("HERE", "$location.current_location")):
        program = program.replace(short, full)
    return respond(store, read_program(program), now=NOW, **options)
