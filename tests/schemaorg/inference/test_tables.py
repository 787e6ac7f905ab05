"""Which classes become tables, and how their rows link."""

import pytest

from askschema.errors import AskSchemaError
from askschema.records import Link

PUBLISHER = {
    "@type": "Organization",
    "@id": "https://example.com/#org",
    "name": "Griddle Notes",
    "email": "a@b.example",
}


def furniture(n):
    url, author = f"https://example.com/{n}", {"@id": f"https://example.com/#cook{n % 4}"}
    return [
        {"@type": "WebSite", "@id": "https://example.com/#site", "name": "Griddle Notes"},
        {"@type": "WebPage", "@id": url, "name": f"Page {n}", "isPartOf": {"@id": "https://example.com/#site"}},
        {"@type": "BreadcrumbList", "itemListElement": [{"@type": "ListItem", "position": 1, "name": "Home"}]},
        {"@type": "ImageObject", "@id": f"{url}#image", "url": f"{url}.jpg", "width": 800},
        {"@type": "Person", **author, "name": f"Cook {n % 4}", "jobTitle": "Cook", "worksFor": PUBLISHER},
        {"@type": "Article", "@id": f"{url}#article", "headline": f"Post {n}", "author": author, "wordCount": 900 + n},
        PUBLISHER,
    ]


def recipe(n):
    return {
        "@type": "Recipe",
        "name": f"Soup {n}",
        "author": {"@id": f"https://example.com/#cook{n % 4}"},
        "image": {"@id": f"https://example.com/{n}#image"},
        "isPartOf": {"@id": f"https://example.com/{n}#article"},
        "mainEntityOfPage": f"https://example.com/{n}",
        "video": {"@type": "VideoObject", "name": "How", "contentUrl": "https://example.com/v.mp4", "duration": "PT1M"},
        "cookTime": "PT20M",
    }


def test_a_recipe_blog_has_one_table(site):
    blog = site([[*furniture(n), recipe(n)] for n in range(12)] + [furniture(n) for n in range(12, 15)])
    assert list(blog.schema.by_name) == ["Recipe"]
    assert blog.kinds("Recipe") == {
        "id": "name", "author": "entity", "cookTime": "measure", "totalTime": "measure",
        "image": "image", "url": "url", "video": "url"
    }  # fmt: skip
    assert blog.rows("Recipe")[1].cells["author"] == ["Cook 1"]
    assert {"Article", "Person", "Organization", "WebSite"} <= {item.name for item in blog.findings.dropped_classes}


def test_a_news_site_keeps_its_articles_and_calls_them_by_their_headlines(site):
    news = site([furniture(n) for n in range(12)])
    assert list(news.schema.by_name) == ["Article"]
    assert news.rows("Article")[3].cells["id"] == ["Post 3"]


def test_the_shops_own_business_is_no_table_and_does_not_hide_its_articles(site):
    shop = {"@type": "Store", "name": "Heron Lamps", "telephone": "555 0100", "address": "1 Quay"}
    products = [[shop, {"@type": "Product", "name": f"Lamp {n}", "color": "red"}] for n in range(30)]
    posts = [[shop, {"@type": "BlogPosting", "headline": f"Post {n}", "wordCount": n}] for n in range(8)]
    assert list(site(products + posts).schema.by_name) == ["Product", "BlogPosting"]


def test_sibling_types_share_a_table_with_their_type_in_words(site):
    kinds = ["MusicEvent", "TheaterEvent", "Event"]
    events = site([{"@type": kinds[n % 3], "name": f"Night {n}", "startDate": "2030-01-01"} for n in range(9)])
    assert list(events.schema.by_name) == ["Event"]
    assert [row.cells.get("category") for row in events.records[:3]] == [["music event"], ["theater event"], None]


def test_a_table_has_the_nearest_common_class_with_all_its_parents(site):
    kinds = ["Restaurant", "CafeOrCoffeeShop"]
    places = site([{"@type": kinds[n % 2], "name": f"Place {n}", "servesCuisine": "Thai"} for n in range(6)])
    assert places.schema.namespace == "org.schema.FoodEstablishment"
    assert {"LocalBusiness", "Organization", "Place", "Thing"} == set(places.schema.tables[0].ancestors)
    assert {item.name: item.entities for item in places.findings.hierarchy}["CafeOrCoffeeShop"] == 3


def test_tracks_link_to_albums_by_id_and_else_by_name(site):
    albums = [{"@type": "MusicAlbum", "@id": f"https://example.com/a{n}", "name": f"Album {n}"} for n in range(4)]
    mentions = [{"@id": "https://example.com/a2"}, "Album 1", {"@type": "MusicAlbum", "name": "Elsewhere"}] * 2
    tracks = [{"@type": "MusicRecording", "name": f"Song {n}", "inAlbum": album} for n, album in enumerate(mentions)]
    music = site(tracks + albums)
    keys = {row.cells["id"][0]: row.key for row in music.rows("MusicAlbum")}
    assert [row.cells["inAlbum"] for row in music.rows("MusicRecording")[:3]] == [
        [Link(keys["Album 2"], "Album 2")], [Link(keys["Album 1"], "Album 1")], [Link(None, "Elsewhere")]
    ]  # fmt: skip


def reviewed(n):
    reviews = [{"@type": "Review", "author": name, "reviewRating": {"ratingValue": 1 + n % 5}} for name in ("Al", "Bo")]
    return {"@type": "Product", "name": f"Mug {n}", "review": reviews}


def test_reviews_are_a_dependent_table(site):
    shop = site([reviewed(n) for n in range(5)])
    assert shop.schema.by_name["Review"].dependent
    reviews = {row.key: row for row in shop.rows("Review")}
    assert len(reviews) == 10
    own = [reviews[link.key] for link in shop.rows("Product")[3].cells["review"]]
    assert [(row.cells["author"], row.cells["reviewRating.ratingValue"]) for row in own] == [
        (["Al"], [4]),
        (["Bo"], [4]),
    ]
    assert own[0].url == "https://example.com/3"


def test_the_dishes_of_a_single_restaurant_are_a_table(site):
    dishes = [{"@type": "MenuItem", "name": f"Dish {n}", "offers": {"price": n + 5}} for n in range(6)]
    menu = {"@type": "Menu", "hasMenuSection": {"@type": "MenuSection", "name": "Mains", "hasMenuItem": dishes}}
    diner = site([{"@type": "Restaurant", "name": "Blue Fig", "hasMenu": menu}])
    assert [row.cells["offers.price"][0].amount for row in diner.rows("MenuItem")] == [5, 6, 7, 8, 9, 10]
    assert len(diner.rows("Restaurant")[0].cells["hasMenuItem"]) == 6


def test_the_user_can_choose_the_tables(site):
    pages = [[*furniture(n), recipe(n)] for n in range(5)]
    assert list(site(pages, tables=("article", "Person")).schema.by_name) == ["Article", "Person"]
    with pytest.raises(AskSchemaError, match="Did you mean 'Recipe'"):
        site(pages, tables=("Recipes",))


def test_dropping_the_link_drops_the_dependent_table(site):
    assert list(site([reviewed(n) for n in range(5)], drop=("review",)).schema.by_name) == ["Product"]


def test_furniture_alone_is_explained(site):
    with pytest.raises(AskSchemaError, match="only describes the pages"):
        site([furniture(n)[:3] for n in range(3)])
