"""One thing under several URLs is one entity, and several things under one name are several."""

import json
import time

import pytest

from pipeline.tasks.extract import Ingest
from pipeline.tasks.runner import run_stages
from tests.schemaorg.crawl.local_site import LocalSite, Reply, links
from tests.schemaorg.reading import page, read_dump, read_pages

SITE = "https://example.com"


@pytest.fixture
def crawled(tmp_path):
    """Serves some pages, whose text may hold the site's URL as SITE, and gives the entities of a crawl."""

    def run(routes):
        with LocalSite() as site:
            for path, reply in routes.items():
                reply = reply if isinstance(reply, Reply) else Reply(200, reply)
                site.routes[path] = reply._replace(body=reply.body.replace(SITE, site.url))
            site.routes["/"] = links(*routes)
            run_stages([Ingest(domain="shop", source=(site.url,), outputs=str(tmp_path))])
        text = (tmp_path / "shop" / "entities.jsonl").read_text().replace(site.url, "")
        return [json.loads(line) for line in text.splitlines()]

    return run


def car(price, description=None, **more):
    offer = {"@type": "Offer", "price": price, "priceCurrency": "USD"}
    return {"@type": "Car", "name": "Wren Hatchback", "description": description, "offers": offer} | more


CARS = [car(6000, "2012, worn"), car(15000, "2019"), car(24000, "2023, as new")]


def as_microdata(node):
    offer = f'<p itemprop="offers" itemscope><b itemprop="price">{node["offers"]["price"]}</b></p>'
    texts = "".join(f'<b itemprop="{name}">{node[name]}</b>' for name in ("name", "description"))
    return f'<div itemscope itemtype="https://schema.org/Car">{texts}{offer}</div>'


@pytest.mark.parametrize(
    "text",
    [
        page({"@graph": CARS}),
        page(*CARS, url=SITE),
        page(*(car(node["offers"]["price"]) for node in CARS), url=SITE),
        page(CARS[0], CARS[1] | {"color": "red"}, CARS[2] | {"url": SITE}, url=SITE),
        page(body="".join(map(as_microdata, CARS)), url=SITE),
        page(CARS, body="".join(map(as_microdata, CARS)), url=SITE),
        page({"@type": "ItemList", "itemListElement": CARS}, url=SITE),
    ],
    ids=range(7),
)
def test_three_things_with_one_name_on_one_page(text):
    assert [e["offers"]["price"] for e in read_pages(text) if e["@type"] == "Car"] == [6000, 15000, 24000]


@pytest.mark.parametrize(
    "blocks",
    [
        [car(6000, "Worn"), car(6000, "Worn, but sound")],
        [car(6000, "Worn"), car(7200, color="red")],
        [[car(6000, "Worn", sku="1"), car(6500, "Sound", sku="1")]],
        [[car(6000, "Worn"), car(6000, "Worn")]],
    ],
)
def test_one_thing_that_a_page_describes_twice(blocks):
    assert len(read_pages(page(*blocks, url=SITE))) == 1


@pytest.mark.parametrize("own", [lambda path: {}, lambda path: {"@id": "#mug"}, lambda path: {"url": path}])
def test_one_product_under_three_urls(crawled, own):
    def mug(path):
        return {"@type": "Product", "name": "Mug", "description": f"Seen at {path}"} | own(path)

    routes = {path: page(mug(path), url=f"{SITE}/mug") for path in ("/a/mug", "/mug", "/mug?ref=1")}
    routes["/b/mug"] = Reply(200, page(mug("/b/mug")), (("Link", '</mug>; rel="canonical"'),))
    assert [(e["@page"], e["description"]) for e in crawled(routes)] == [("/mug", "Seen at /mug")]


def test_a_canonical_url_joins_nothing_that_differs(crawled):
    routes = {path: page(CARS, url=f"{SITE}/cars") for path in ("/cars", "/cars?sort=new")}
    routes["/cars?page=2"] = page(car(1), url=f"{SITE}/cars")
    routes |= {f"/{price}": page(car(price), url=f"{SITE}/") for price in (2, 3)}
    assert sorted(e["offers"]["price"] for e in crawled(routes)) == [1, 2, 3, 6000, 15000, 24000]


NAMES = {"de": "Becher", "en-GB": "Mug", "fr": "Tasse"}


@pytest.mark.parametrize("place", ["head", "sitemap", "shared @id"])
@pytest.mark.parametrize(("languages", "kept"), [(("de", "en-GB", "fr"), "Mug"), (("de", "fr"), "Becher")])
def test_translations_are_one_entity_in_english(crawled, place, languages, kept):
    tags = "".join(f'<link rel="alternate" hreflang="{code}" href="{SITE}/{code}/mug"/>' for code in languages)
    routes = {}
    for code in languages:
        mug = {"@type": "Product", "name": NAMES[code], "keywords": NAMES[code]}
        if place == "shared @id":
            mug["@id"] = f"{SITE}/#mug"
        start = f'<html lang="{code}"><head>{tags if place == "head" else ""}'
        routes[f"/{code}/mug"] = page(mug).replace("<html><head>", start)
    if place == "sitemap":
        entries = "".join(f"<url><loc>{SITE}{path}</loc>{tags.replace('<link', '<x:link')}</url>" for path in routes)
        routes["/sitemap.xml"] = f"<urlset>{entries}</urlset>"
    assert [(e["name"], e["keywords"]) for e in crawled(routes)] == [(kept, kept)]


def test_a_translation_is_kept_where_the_english_page_lacks_its_entities(crawled):
    tags = "".join(f'<link rel="alternate" hreflang="{code}" href="/{code}"/>' for code in ("de", "en"))
    routes = {"/de": page({"@type": "Product", "name": "Becher"}), "/en": page()}
    assert len(crawled({path: text.replace("<head>", f"<head>{tags}") for path, text in routes.items()})) == 1


@pytest.mark.parametrize("where", ["award", "address"])
def test_a_seller_that_gains_a_value_on_each_page_takes_linear_time(where):
    def seconds(count):
        def seller(n):
            value = f"Prize {n:0200}"
            stated = {"award": value, "address": {"@type": "PostalAddress", "contactType": value}}[where]
            return {"@type": "Organization", "@id": f"{SITE}/#shop", "name": "Shop", where: stated}

        mugs = [{"@type": "Product", "name": f"Mug {n}", "offers": {"seller": seller(n)}} for n in range(count)]
        started = time.process_time()
        assert read_dump(*mugs)[-1]["offers"]["seller"]["name"] == "Shop"
        return time.process_time() - started

    assert seconds(4000) < 20 * min(seconds(500), seconds(500))  # quadratic growth gives over 40
