"""The type of each property, and its values as cells."""

import os
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askschema.errors import AskSchemaError
from askschema.records import Opening, Place, Price, Range
from schemaorg.inference.infer import infer
from schemaorg.inference.records import records
from schemaorg.inference.thingtalk_class import thingtalk_class
from schemaorg.vocabulary import load_vocabulary


def product(n):
    offers = [
        {"@type": "Offer", "price": "19.90", "priceCurrency": "EUR", "availability": "https://schema.org/InStock"},
        {"@type": "AggregateOffer", "lowPrice": 12, "highPrice": 30, "priceCurrency": "EUR"},
        {"@type": "Offer", "priceSpecification": [
            {"@type": "UnitPriceSpecification", "price": 50, "priceCurrency": "EUR", "priceType": "ListPrice"},
            {"@type": "UnitPriceSpecification", "price": 40, "priceCurrency": "EUR"},
        ]},
        [{"price": 9, "priceCurrency": "GBP"}, {"price": 11, "priceCurrency": "EUR"}],
    ]  # fmt: skip
    extras = {"Screen size": f"{13 + n % 4} in", "Waterproof": "Yes", "Ports": n % 5, "Finish": "matte", "class": "007"}
    return {
        "@type": "Product",
        "name": f"Lamp {n}",
        "sku": 1000 + n,
        "brand": {"@type": "Brand", "name": "Heron"} if n % 2 else "Pellam",
        "offers": offers[n % 4],
        "weight": {"@type": "QuantitativeValue", "value": 2, "unitCode": "LBR"} if n % 2 else "500 g",
        "aggregateRating": {"ratingValue": 8, "bestRating": 10}
        if n % 4 == 1
        else {"ratingValue": 4.5, "ratingCount": n},
        "additionalProperty": [{"@type": "PropertyValue", "name": key, "value": value} for key, value in extras.items()]
        + [{"@type": "PropertyValue", "name": "Battery", "value": 3000 + n, "unitText": "mAh"}],
        "launched": f"2020-01-{n % 28 + 1:02}",
        **({"material": "oak"} if n == 7 else {}),
    }


def test_products(site):
    shop = site([product(n) for n in range(40)])
    assert shop.kinds("Product") == {
        "id": "name",
        "additionalProperty.battery": "number",
        "additionalProperty.class": "text",
        "additionalProperty.finish": "text",
        "additionalProperty.ports": "number",
        "additionalProperty.screenSize": "measure",
        "additionalProperty.waterproof": "boolean",
        "aggregateRating.ratingCount": "number",
        "aggregateRating.ratingValue": "rating",
        "brand": "entity",
        "launched": "date",
        "offers.availability": "enum",
        "offers.onSale": "boolean",
        "offers.price": "money",
        "sku": "code",
        "url": "url",
        "weight": "measure",
    }
    rows = [row.cells for row in shop.records[:4]]
    assert [row["offers.price"] for row in rows] == [
        [Price(19.9, "eur")],
        [Range(Price(12, "eur"), Price(30, "eur"))],
        [Price(40, "eur", former=50)],
        [Price(11, "eur")],
    ]
    assert [row["aggregateRating.ratingValue"] for row in rows[:2]] == [[4.5], [4.0]]
    assert [row["weight"][0] for row in rows[:2]] == pytest.approx([0.5, 0.90718474])
    assert rows[0]["additionalProperty.screenSize"] == pytest.approx([0.3302])
    assert "SoldOut" in shop.field("Product", "offers.availability").members
    assert [(item.name, item.count) for item in shop.findings.dropped_properties] == [("Product.material", 1)]
    assert dict(shop.profile.tables["Product"].fields["brand"].values) == {"Heron": 20, "Pellam": 20}


def test_the_schema_stays_equal_as_the_data_changes(site):
    assert site([product(n) for n in range(40)]).schema == site([product(n) for n in range(90, 10, -1)]).schema


def test_pin_and_drop(site):
    pages = [product(n) for n in range(40)]
    kinds = site(pages, pin=("Product.material",), drop=("additionalProperty", "product.SKU")).kinds("Product")
    assert "material" in kinds
    assert not [name for name in kinds if name.startswith(("additional", "sku"))]
    with pytest.raises(AskSchemaError, match=r"Did you mean 'Product\.weight'"):
        site(pages, drop=("Product.wieght",))


def test_a_product_group_has_what_its_variants_offer(site):
    def group(n):
        variants = [
            {"@type": "Product", "name": f"Sock {n} {color}", "color": color, "offers": {"price": price}}
            for color, price in (("red", 8), ("blue", 6))
        ]
        return {"@type": "ProductGroup", "name": f"Sock {n}", "hasVariant": variants}

    socks = site([group(n) for n in range(3)]).records
    assert [(row.cells["color"], row.cells["offers.price"]) for row in socks] == [
        (["red", "blue"], [Price(6, None)])
    ] * 3


def test_recipes(site):
    steps = [{"@type": "HowToSection", "name": "Base", "itemListElement": [{"@type": "HowToStep", "text": "Chop."}]}]
    yields = [["4", "4 servings"], "Serves 6", "12 cookies", "4-6 people"]
    nutrition = {"@type": "NutritionInformation", "calories": "310 calories", "fatContent": "12 g"}
    common = {"@type": "Recipe", "recipeIngredient": ["2 cups flour", "1 egg"], "recipeInstructions": steps}
    common |= {"nutrition": nutrition, "totalTime": "PT1H", "suitableForDiet": "https://schema.org/VeganDiet"}
    book = site([common | {"name": f"Pie {n}", "recipeYield": value} for n, value in enumerate(yields)])
    assert [row.cells["recipeYield"] for row in book.records] == [[4], [6], [12], [Range(4, 6)]]
    fields = {f.name: (str(f.kind), f.label, f.unit, f.many) for f in book.schema.tables[0].fields}
    assert fields["nutrition.calories"] == ("measure", "calories", "kcal", False)
    assert fields["nutrition.fatContent"] == ("measure", "fat", "kg", False)
    assert fields["totalTime"] == ("measure", "total time", "s", False)
    assert fields["recipeIngredient"] == ("text", "ingredient", None, True)
    assert fields["suitableForDiet"][0] == "enum"
    assert book.records[0].cells["recipeInstructions"] == ["Chop."]


@pytest.mark.parametrize(
    ("times", "total"),
    [
        ({"prepTime": "PT10M", "cookTime": "PT20M"}, [1800]),
        ({"prepTime": "PT10M", "cookTime": "PT20M", "totalTime": "PT0M"}, [1800]),
        ({"prepTime": "PT10M", "cookTime": "PT20M", "totalTime": "PT2H"}, [7200]),
        ({"prepTime": "PT10M", "performTime": "PT20M", "totalTime": "PT5M"}, [1800]),
        ({"prepTime": "PT10M", "cookTime": "20-25 minutes"}, [Range(1800, 2100)]),
        ({"prepTime": "PT0M", "cookTime": "PT0M"}, None),
    ],
)
def test_a_recipes_parts_give_its_total_time(site, times, total):
    assert site([{"@type": "Recipe", "name": "Pie"} | times]).records[0].cells.get("totalTime") == total


def test_an_ingredient_keeps_its_name(site):
    flour = {"@type": "PropertyValue", "name": "flour", "value": "3/4", "unitCode": "G21"}
    eggs = {"@type": "PropertyValue", "name": "eggs", "value": 2}
    pie = site([{"@type": "Recipe", "name": "Pie", "recipeIngredient": [flour, eggs, "salt"]}])
    assert pie.records[0].cells["recipeIngredient"] == ["3/4 cup flour", "2 eggs", "salt"]


@pytest.mark.parametrize("page", ["mainEntity", "about", "itemOffered", "beside", "inside"])
def test_a_home_and_its_price_are_one_row(site, page):
    def pages(n):
        home = {"@type": "Apartment", "name": f"Loft {n}", "numberOfRooms": 3}
        offer = {"@type": "Offer", "price": 900, "priceCurrency": "EUR"}
        listing = {"@type": "RealEstateListing", "name": f"Loft {n}", "offers": offer}
        forms = {"itemOffered": listing | {"offers": offer | {"itemOffered": home}}, "beside": [home, offer]}
        return (forms | {"inside": offer | {"itemOffered": home}}).get(page, listing | {page: home})

    rows = [row.cells for row in site([pages(n) for n in range(3)]).records]
    assert [(row["numberOfRooms"], row["offers.price"]) for row in rows] == [([3], [Price(900, "eur")])] * 3


def test_jobs(site):
    address = {"@type": "PostalAddress", "addressLocality": "Austin", "addressRegion": "TX"}
    pay = {"@type": "QuantitativeValue", "minValue": 20, "maxValue": 25, "unitText": "HOUR"}
    job = {"@type": "JobPosting", "employmentType": "FULL_TIME", "hiringOrganization": "Millrace Loaves"}
    job |= {"jobLocation": {"@type": "Place", "address": address}, "datePosted": "2024-05-06"}
    job |= {"baseSalary": {"@type": "MonetaryAmount", "currency": "USD", "value": pay}}
    board = site([job | {"title": f"Baker {n}"} for n in range(3)])
    assert board.records[0].cells == {
        "id": ["Baker 0"],
        "employmentType": ["full time"],
        "hiringOrganization": ["Millrace Loaves"],
        "jobLocation": [Place(city="Austin", region="TX")],
        "datePosted": ["2024-05-06"],
        "baseSalary.hourlyPay": [Range(Price(20, "usd", per="hour"), Price(25, "usd", per="hour"))],
        "url": ["https://example.com/0"],
    }
    assert board.kinds("JobPosting")["hiringOrganization"] == "entity"


def test_an_events_location_is_one_place(site):
    hall = {
        "@type": "Place",
        "name": "Quarry Hall",
        "address": "1 Quay, Leeds",
        "geo": {"latitude": 53, "longitude": -1},
    }
    locations = [hall, "The Green", {"@type": "VirtualLocation", "url": "https://example.com/live"}]
    events = site([{"@type": "Event", "name": f"Night {n}", "location": at} for n, at in enumerate(locations)])
    assert [row.cells["location"] for row in events.records] == [
        [Place("Quarry Hall", "1 Quay, Leeds", latitude=53, longitude=-1)], [Place("The Green")], [Place("Online")]
    ]  # fmt: skip


def test_hotels(site):
    amenities = [{"name": "Pool", "value": True}, {"name": "Gym", "value": False}, "Sauna"]
    hours = {"@type": "OpeningHoursSpecification", "dayOfWeek": ["Friday"], "opens": "18:00", "closes": "02:00"}
    hotel = {"@type": "Hotel", "amenityFeature": amenities, "openingHoursSpecification": hours, "checkinTime": "3 PM"}
    hotel |= {"address": {"addressLocality": "Reno", "addressRegion": "NV", "addressCountry": "US"}}
    hotel |= {"aggregateRating": {"ratingValue": 8.7}, "availableLanguage": "de"}
    hotels = site([hotel | {"name": f"Inn {n}", "priceRange": p} for n, p in enumerate(["$$", "€€€€€", "ask us"])])
    cells = hotels.records[0].cells
    assert (cells["amenityFeature"], cells["openingHours"]) == (["Pool", "Sauna"], [Opening(4, 1080, 1560)])
    assert cells["geo"] == [Place(city="Reno", region="NV", country="US")]
    assert [row.cells.get("priceRange") for row in hotels.records] == [["moderate"], ["luxury"], None]
    assert "ask us" in hotels.findings.dropped_values[0].reason
    assert hotels.field("Hotel", "aggregateRating.ratingValue").scale == 10
    assert hotels.field("Hotel", "checkinTime").label == "check-in time"
    said = {name: field.values[0][0] for name, field in hotels.profile.tables["Hotel"].fields.items()}
    assert (said["availableLanguage"], said["address.addressRegion"]) == ("German", "Nevada")


@pytest.mark.skipif("THINGTALK_JS" not in os.environ, reason="THINGTALK_JS names the reference library's folder")
def test_the_reference_library_parses_the_class(site):
    shop = site([product(n) | {"review": {"@type": "Review", "author": f"A{n}"}} for n in range(8)])
    script = """const {Syntax} = require(process.env.THINGTALK_JS);
        const text = require("fs").readFileSync(0, "utf8");
        const library = Syntax.parse(text, Syntax.SyntaxType.Normal, {timezone: "UTC"});
        console.log(library.classes[0].queries.Product.args.join(" "));"""
    text = thingtalk_class(shop.schema, shop.findings.hierarchy)
    parsed = subprocess.run(["node", "-e", script], input=text, capture_output=True, text=True, check=True)
    assert {"id", "offers.price", "review"} <= set(parsed.stdout.split())


KEYS = ["name", "offers", "price", "address", "geo", "location", "review", "aggregateRating", "ratingValue", "value"]
KEYS += [
    "openingHours",
    "additionalProperty",
    "baseSalary",
    "weight",
    "author",
    "startDate",
    "x:y z",
    "unitText",
    "url",
]
KEYS += ["hasVariant", "size", "priceSpecification", "validFrom", "minValue", "eventSchedule", "byDay", "opens"]
TYPES = st.sampled_from(
    ["Product", "Restaurant", "Review", "Offer", "Person", "QuantitativeValue", "Event", "Thing", "Gadget"]
)
LITERALS = st.booleans() | st.integers(-5, 3000) | st.floats(0, 10) | st.sampled_from(["5 kg", "Mo", "$$", "2020", "a"])


def nodes(values):
    return st.builds(lambda kind, rest: {"@type": kind} | rest, TYPES, st.dictionaries(st.sampled_from(KEYS), values))


VALUES = st.recursive(LITERALS, lambda inner: nodes(inner | st.lists(inner, min_size=2, max_size=3)), max_leaves=8)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(nodes(VALUES), max_size=5))
def test_any_entities_give_records_that_fit_the_schema(entities):
    entities = [*entities, {"@type": "Product", "name": "Mug"}]
    schema = infer(entities, load_vocabulary()).schema
    rows = list(records(entities, schema))
    keys = {(row.table, row.key) for row in rows}
    assert len(keys) == len(rows)
    for row in rows:
        for name, cells in row.cells.items():
            field = schema.by_name[row.table].by_name[name]
            assert len(cells) == 1 or (cells and field.many)
            assert field.kind != "link" or all(link.key is None or (field.target, link.key) in keys for link in cells)
