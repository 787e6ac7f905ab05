"""A refresh loses a row only when the site says that it is gone, or after `crawl.keep_days`."""

import json
import time

import pytest

from pipeline.tasks.extract import Ingest
from pipeline.tasks.runner import run_stages
from tests.schemaorg.crawl.local_site import LocalSite, Reply, links, redirect, sitemap
from tests.schemaorg.reading import dump, page

SHOP = {"@type": "Store", "name": "The Mug Shop"}  # on every page, the error pages too
ALL = list(range(10))


def mug(number, price=5):
    return {"@type": "Product", "name": f"Mug {number}", "sku": number, "offers": {"@type": "Offer", "price": price}}


@pytest.fixture
def build(tmp_path):
    """Reads a source again, and gives the price of each mug by its number."""

    def run(source, settings=""):
        (tmp_path / "shop").mkdir(exist_ok=True)
        (tmp_path / "shop" / "domain.yaml").write_text(f"sources: {source}\n{settings}")
        Ingest.clear_instance_cache()
        outputs = tmp_path / "outputs"
        domain = str(tmp_path / "shop")
        run_stages([Ingest(domain=domain, outputs=str(outputs), refresh=True, requested_at=time.time())])
        entities = map(json.loads, (outputs / "shop" / "entities.jsonl").read_bytes().splitlines())
        return dict(sorted((int(e["sku"]), e["offers"]["price"]) for e in entities if "sku" in e))

    return run


@pytest.fixture
def site(build):
    """A crawled shop. Four of its ten mugs are only in the sitemap."""
    with LocalSite() as server:
        server.routes = {f"/{n}": page(SHOP, mug(n)) for n in ALL}
        server.routes["/sitemap.xml"] = sitemap(*(server.url + path for path in server.routes))
        server.routes["/"] = links(*(f"/{n}" for n in range(6)))
        assert list(build(server.url)) == ALL
        yield server


def test_a_failing_sitemap_loses_nothing(site, build):
    site.routes |= {"/sitemap.xml": Reply(500), "/9": page(SHOP, mug(9, price=7))}
    assert build(site.url) == dict.fromkeys(ALL, 5) | {9: 7}


def test_an_unreadable_page_keeps_its_last_copy_for_a_stated_time(site, build, capfd, monkeypatch):
    suggested = {"@type": "ItemList", "itemListElement": [{"@type": "Product", "name": "Mug 0", "url": "/0"}]}
    good = dict(site.routes)
    site.routes |= {
        "/6": Reply(403),
        "/7": page(SHOP, suggested, body='<meta name="robots" content="noindex">Not found'),
        "/8": redirect("/"),
        "/9": Reply(200, "{}", (("Content-Type", "application/json"),)),
    }
    assert list(build(site.url)) == ALL
    said = capfd.readouterr().err
    assert f"Unreadable 1 (HTTP 403), such as {site.url}/6" in said
    assert "for up to 14 days" in said

    clock = time.time
    site.routes["/6"] = good["/6"]
    monkeypatch.setattr(time, "time", lambda: clock() + 13 * 86400)
    assert list(build(site.url)) == ALL
    site.routes["/6"] = Reply(403)  # its time starts again
    monkeypatch.setattr(time, "time", lambda: clock() + 15 * 86400)
    assert list(build(site.url)) == ALL[:7]
    assert "Dropped 1 (not a page, for over 14 days)" in capfd.readouterr().err


def test_a_page_goes_at_once_when_the_site_says_so(site, build, capfd):
    moved = Reply(301, headers=(("Location", "/"),))
    site.routes |= {"/6": Reply(404), "/7": Reply(410), "/8": moved, "/9": redirect("/new")}
    site.routes |= {"/new": page(SHOP, mug(9, price=7)), "/0": page(mug(0, price=6))}
    assert build(site.url) == dict.fromkeys(range(6), 5) | {0: 6, 9: 7}
    assert f"Dropped 1 (HTTP 410), such as {site.url}/7" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("rows", "cut", "message"), [(18, 0, "18 entities, where the last held 60"), (55, 20, "is cut off")]
)
def test_a_dump_that_collapses_or_is_cut_off_is_refused(tmp_path, build, capfd, rows, cut, message):
    file = tmp_path / "mugs.jsonl"
    file.write_text(dump(*map(mug, range(60))))
    build(file)
    text = dump(*map(mug, range(rows)))
    file.write_text(text[: len(text) - cut])
    with pytest.raises(SystemExit):
        build(file)
    assert message in capfd.readouterr().err
    assert len((tmp_path / "outputs" / "shop" / "entities.jsonl").read_bytes().splitlines()) == 60
    assert len(build(file, "crawl: {min_kept: 0}")) == rows - bool(cut)


def test_a_whole_dump_may_shrink_a_little(tmp_path, build):
    for rows in (60, 55):
        (tmp_path / "mugs.jsonl").write_text(dump(*map(mug, range(rows))).strip())
        assert len(build(tmp_path / "mugs.jsonl")) == rows
