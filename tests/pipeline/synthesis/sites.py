"""Invented sites that between them have every type of value and both directions of link."""

from dataclasses import replace
from functools import cache

from annotations.annotate import annotate
from annotations.settings import Level, MiningSettings
from askschema.schema import PRICE_LEVELS, Kind, Schema
from schemaorg.inference.profile import Profile
from tests.annotations.invented_sites import column, site

NO_MINING = MiningSettings(bert=False, gpt2=False)
PEOPLE = "Mara Olind, Ivo Brandvold, Sunil Avery, Lena Marsk"
NAMES = "Blue Fig, Juniper Table, Red Medlar, Saffron Steps"


def linked(first, second, dependent):
    (one, of_one), (other, of_other) = first, second
    tables = (*one.tables, replace(other.tables[0], dependent=dependent))
    return Schema(one.namespace, tables), Profile(of_one.tables | of_other.tables)


def rating(name="aggregateRating.ratingValue"):
    return column(name, Kind.RATING, label="rating", scale=5)


def person(name, many=False):
    return column(name, Kind.ENTITY, PEOPLE, target="Person", many=many)


SITES = {
    "restaurants": lambda: linked(
        site(
            "Restaurant",
            column("servesCuisine", Kind.TEXT, "Lao, Persian, Basque, Georgian", many=True),
            column("geo", Kind.PLACE, "Wexcombe, Sedgeby"),
            column("openingHours", Kind.HOURS, many=True),
            column("priceRange", Kind.PRICE_LEVEL, members=PRICE_LEVELS),
            column("smokingAllowed", Kind.BOOLEAN),
            column("telephone", Kind.PHONE),
            column("aggregateRating.reviewCount", Kind.NUMBER),
            column("review", Kind.LINK, target="Review", many=True),
            rating(),
            names=NAMES,
        ),
        site("Review", person("author"), column("datePublished", Kind.DATE), rating("reviewRating.ratingValue")),
        dependent=True,
    ),
    "hotels": lambda: site(
        "Hotel",
        column("checkinTime", Kind.TIME),
        column("petsAllowed", Kind.BOOLEAN),
        column("publicAccess", Kind.BOOLEAN),
        column("amenityFeature", Kind.ENTITY, "Sauna, Roof terrace, Boat hire", many=True, target="Thing"),
        names=NAMES,
    ),
    "people": lambda: site(
        "Person",
        column("worksFor", Kind.ENTITY, "Northgate Looms, Pellam Glass, Owlglass", many=True, target="Organization"),
        column("award", Kind.TEXT, "Silver Oar Medal, Harrow Fellowship, Golden Spindle", many=True),
        column("jobTitle", Kind.TEXT, "Dyer, Night Baker, Luthier"),
        names=PEOPLE,
    ),
    "music": lambda: linked(
        site(
            "MusicRecording",
            person("byArtist", many=True),
            column("duration", Kind.MEASURE, unit="s"),
            column("inAlbum", Kind.LINK, "Moth Hours, Gravel Songs", target="MusicAlbum"),
            column("datePublished", Kind.DATE),
            names=NAMES,
        ),
        site("MusicAlbum", person("byArtist"), column("numTracks", Kind.NUMBER), names="Moth Hours, Gravel Songs"),
        dependent=False,
    ),
    "recipes": lambda: site(
        "Recipe",
        column("totalTime", Kind.MEASURE, unit="s"),
        column("nutrition.proteinContent", Kind.MEASURE, label="protein", unit="kg"),
        column("description", Kind.PROSE, "a quick green soup for early spring"),
        column("recipeIngredient", Kind.TEXT, "nettles, dried figs, rye flour, sorrel", many=True),
        column("inLanguage", Kind.LANGUAGE, "Welsh, Basque"),
        column("yield", Kind.NUMBER),
        column("3DView", Kind.URL),
        names="Nettle Soup, Fig Rolls",
    ),
    "books": lambda: site(
        "Book",
        person("author"),
        column("award", Kind.TEXT, "Harrow Prize, Golden Spindle", many=True),
        column("bookEdition", Kind.TEXT, "Pocket Edition, Second Edition", label="edition"),
        column("numberOfPages", Kind.NUMBER),
        names="The Moth Hours, Gravel",
    ),
    "products": lambda: site(
        "Product",
        column("size", Kind.TEXT, "S, M, XL", many=True),
        column("color", Kind.TEXT, "Teal, Rust", many=True),
        column("offers.price", Kind.MONEY, label="price", unit="eur"),
        names="Heron Rain Cape, Pebble Wool Cap",
    ),
    "papers": lambda: site(
        "ScholarlyArticle",
        column("citation", Kind.LINK, "Moth Flight, Gravel Beds", many=True, target="ScholarlyArticle"),
        column("abstract", Kind.PROSE, "moths fly farther over gravel than over grass"),
        names="Moth Flight, Gravel Beds",
    ),
    "jobs": lambda: site("JobPosting", column("baseSalary", Kind.MONEY, unit="eur"), names="Dyer, Night Baker"),
    "events": lambda: site(
        "Event",
        column("startDate", Kind.DATE),
        column("location", Kind.PLACE, "Wexcombe, Sedgeby"),
        column("venue", Kind.TEXT, "Corn Exchange, Old Mill"),
        column("offers.price", Kind.MONEY, label="price", unit="eur"),
        column("offers.availability", Kind.ENUM, members=("InStock", "SoldOut")),
        column("category", Kind.TEXT, "music, comedy"),
        person("performer", many=True),
        names=NAMES,
    ),
}


@cache
def annotated(name, folder=None):
    schema, profile = SITES[name]()
    return schema, profile, annotate(schema, profile, Level.FULL, NO_MINING, folder)
