import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.schemaorg.reading import dump, page, read_dump, read_files, read_pages

SITE = "https://example.com"


def of_type(entities, kind):
    return [entity for entity in entities if entity["@type"] == kind]


def plugin_page(slug):
    url = f"{SITE}/{slug}/"
    graph = [
        {"@type": "WebPage", "@id": url, "url": url, "name": slug, "primaryImageOfPage": {"@id": f"{url}#image"}},
        {"@type": "ImageObject", "@id": f"{url}#image", "url": f"{url}a.jpg"},
        {"@type": "BreadcrumbList", "itemListElement": [{"@type": "ListItem", "item": {"@id": url, "name": "Here"}}]},
        {"@type": "Person", "@id": f"{SITE}/#ada", "name": "Ada Renn", "description": "Cooks."},
        {"@type": "Recipe", "@id": f"{url}#recipe", "name": slug, "mainEntityOfPage": url},
    ]
    graph[-1] |= {"author": {"@id": f"{SITE}/#ada"}, "image": {"@id": f"{url}#image"}}
    return page({"@context": "https://schema.org", "@graph": graph}, url=url)


def test_a_graph_repeated_on_every_page():
    entities = read_pages(plugin_page("soup"), plugin_page("stew"))
    assert len(of_type(entities, "Person")) == 1
    assert not of_type(entities, "ImageObject")
    for recipe in of_type(entities, "Recipe"):
        assert recipe["author"] == {"@type": "Person", "@id": f"{SITE}/#ada", "name": "Ada Renn"}
        assert recipe["image"]["url"] == f"{SITE}/{recipe['name']}/a.jpg"


def test_links_resolve_across_pages():
    event = {"@type": "Event", "name": "Gig", "location": {"@id": "http://www.example.com/#hall"}}
    event |= {"image": {"@id": "/#logo"}, "organizer": f"{SITE}/#hall"}
    hall = {"@type": "Place", "@id": "#hall", "name": "Hall", "address": "1 Quay", "telephone": "555"}
    hall["logo"] = {"@type": "ImageObject", "@id": "#logo", "url": "/logo.png"}
    found, _ = read_pages(page(event, url=f"{SITE}/gig"), page(hall, url=f"{SITE}/"))
    assert found["location"] == {"@type": "Place", "@id": f"{SITE}/#hall", "name": "Hall", "address": "1 Quay"}
    assert (found["organizer"]["name"], found["image"]["url"]) == ("Hall", f"{SITE}/logo.png")


def test_an_entitys_own_page_outranks_a_listing():
    listed = {"@type": "Product", "name": "Mug", "url": "/mug", "description": "Short", "color": "red"}
    listing = page({"@type": "ItemList", "itemListElement": [{"@type": "ListItem", "item": listed}]}, url=f"{SITE}/")
    own = page({"@type": "Product", "name": "Mug", "description": "In full"}, url=f"{SITE}/mug")
    entities = read_pages(listing, own)
    (mug,) = of_type(entities, "Product")
    assert (mug["description"], mug["color"], mug["@page"]) == ("In full", "red", f"{SITE}/mug")
    assert of_type(entities, "ItemList")[0]["itemListElement"]["@id"] == mug["@id"]


@pytest.mark.parametrize("shared", [{}, {"url": SITE}, {"@id": f"{SITE}/#chain", "url": SITE}])
def test_branches_stay_apart_and_repeats_merge(shared):
    branches = [{"@type": "Bakery", "name": "Crumb", "address": f"{n} Mill St"} | shared for n in range(20)]
    again = [branch | {"address": branch["address"] + "reet", "slogan": "Warm"} for branch in branches]
    entities = read_dump(*branches, *again)
    assert [(e["address"], e["slogan"]) for e in entities] == [(branch["address"], "Warm") for branch in branches]
    assert len({entity.get("@id") for entity in entities}) == (20 if "@id" in shared else 1)


@pytest.mark.parametrize(
    ("kind", "one", "other"),
    [
        ("Event", {"startDate": "2025-06-14T14:00"}, {"startDate": "2025-06-14T19:00"}),
        ("Product", {"sku": "1", "material": "oak"}, {"sku": "2", "material": "ash"}),
        ("Product", {"@id": "#product", "name": "Mug"}, {"@id": "#product", "name": "Jug"}),
        ("Review", {"author": "Ada"}, {"author": "Bo"}),
        ("Hotel", {"geo": "1.5, 2.5"}, {"geo": "1.6, 2.5"}),
    ],
)
def test_different_things_on_one_page_stay_apart(kind, one, other):
    assert len(read_pages(page(*({"@type": kind, "name": "Same"} | node for node in (one, other)), url=SITE))) == 2


def test_namesakes_in_a_dump_stay_apart():
    assert len(read_dump(*({"@type": "Person", "name": "Ada", "award": award} for award in "AB"))) == 2


def test_reviews_add_up_over_pages():
    def with_reviews(*authors):
        reviews = [{"@type": "Review", "author": author, "reviewBody": "Good"} for author in authors]
        return {"@type": "Product", "@id": f"{SITE}/mug", "name": "Mug", "review": reviews}

    (mug,) = read_pages(page(with_reviews("Ada", "Bo")), page(with_reviews("Bo", "Cy")))
    assert [review["author"] for review in mug["review"]] == ["Ada", "Bo", "Cy"]


@pytest.mark.parametrize("item", [{"@id": "#mug"}, {"@type": "Product", "name": "Mug"}])
def test_a_widgets_rating_joins_its_product(item):
    rating = {"@type": "AggregateRating", "ratingValue": 4, "itemReviewed": item}
    (mug,) = read_pages(page(rating, {"@type": "Product", "@id": "#mug", "name": "Mug"}))
    assert mug["aggregateRating"]["ratingValue"] == 4


def test_a_page_and_its_subject_may_share_an_id():
    entities = read_pages(page(*({"@type": kind, "@id": SITE, "name": "Soup"} for kind in ("WebPage", "Recipe"))))
    assert [entity["@type"] for entity in entities] == ["WebPage", "Recipe"]


def test_output_grows_in_step_with_input():
    def size(count):
        band = {"@type": "MusicGroup", "@id": f"{SITE}/band", "name": "Band"}
        songs = (
            {"@type": "MusicRecording", "name": f"{n}", "byArtist": band | {"award": f"Prize {n:060}"}}
            for n in range(count)
        )
        return len(str(read_dump(*songs)))

    assert size(800) < 2.2 * size(400)


IDS = st.sampled_from([f"{SITE}/{n}" for n in range(3)])
LINKS = st.fixed_dictionaries({"@id": IDS}, optional={"name": st.sampled_from("AB")})
OPTIONAL = {"@id": IDS, "url": IDS, "knows": LINKS, "address": st.sampled_from("12"), "birthDate": st.just("soon")}
PEOPLE = st.fixed_dictionaries({"@type": st.just("Person"), "name": st.sampled_from("AB")}, optional=OPTIONAL)


@settings(derandomize=True, max_examples=25, deadline=None, database=None)
@given(st.lists(PEOPLE, min_size=2, max_size=12))
def test_the_shard_count_changes_nothing(records):
    (one, summary), (three, other) = (read_files({"a.jsonl": dump(*records)}, processes) for processes in (1, 3))
    assert one == three
    assert (summary.reasons, summary.merged) == (other.reasons, other.merged)
    identifiers = [entity["@id"] for entity in one if "@id" in entity]
    assert len(identifiers) == len(set(identifiers))
