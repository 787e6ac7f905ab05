"""Crawl, ExtractShard and Ingest together, on an invented shop."""

import json
import os
import time

import pytest

from pipeline.tasks.extract import Ingest
from pipeline.tasks.runner import run_stages
from tests.schemaorg.crawl.local_site import LocalSite, links
from tests.schemaorg.reading import dump, page

PAGES = int(os.environ.get("ASKSCHEMA_TEST_PAGES", "100"))


def product(number):
    offer = {"@type": "Offer", "price": f"{number}.50", "priceCurrency": "EUR"}
    url = f"https://shop.example/{number}"
    return {"@context": "https://schema.org", "@type": "Product", "url": url, "name": f"Mug {number}", "offers": offer}


def ingest(outputs, source, **options):
    stage = Ingest(domain="shop", source=(str(source),), outputs=str(outputs), requested_at=time.time(), **options)
    Ingest.clear_instance_cache()
    run_stages([stage])
    entities = map(json.loads, (outputs / "shop" / "entities.jsonl").read_bytes().splitlines())
    return sorted(({k: v for k, v in e.items() if k != "@page"} for e in entities), key=lambda e: e["name"])


def test_a_site_gives_the_entities_of_its_dump_and_a_bad_recrawl_keeps_them(tmp_path, capfd):
    (tmp_path / "shop.jsonl").write_text(dump(*map(product, range(PAGES))))
    expected = ingest(tmp_path / "dumped", tmp_path / "shop.jsonl", shard_count=3)
    assert len(expected) == PAGES
    with LocalSite() as site:
        site.routes = {f"/{n}": page(product(n)) for n in range(PAGES)}
        site.routes["/"] = links(*site.routes)
        assert ingest(tmp_path, site.url) == expected

        site.hits.clear()
        assert ingest(tmp_path, site.url) == expected
        assert not site.hits

        site.routes["/0"] = page(product(0) | {"color": "red"})
        assert ingest(tmp_path, site.url, refresh=True)[0]["color"] == "red"
        assert [hit.path for hit in site.hits if hit.status == 200] == ["/0"]

        good = (tmp_path / "shop" / "entities.jsonl").read_bytes()
        site.routes |= {f"/{n}": "<p>Are you a robot?" for n in range(5, PAGES)}
        with pytest.raises(SystemExit):
            ingest(tmp_path, site.url, refresh=True)
    assert f"found 6 pages, where the last found {PAGES + 1:,}" in capfd.readouterr().err
    assert (tmp_path / "shop" / "entities.jsonl").read_bytes() == good


def test_a_source_folder_may_hold_the_outputs_and_gain_pages(tmp_path):
    for count in (1, 2):
        (tmp_path / f"{count}.html").write_text(page(product(count)))
        assert len(ingest(tmp_path / "outputs", tmp_path)) == count
