"""report.html of a real build, read in Chromium."""

import json
import shutil
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from askschema.schema import Schema
from pipeline.evaluation.scoring import Evaluation, Outcome, Score
from pipeline.report.pictures import BOX_HEIGHT, hierarchy, training_curve
from pipeline.report.report import render_report
from pipeline.synthesis.template_file import OWN
from schemaorg.crawl.summary import CrawlSummary
from schemaorg.inference.findings import ClassCount
from tests.askschema.search.sites import write_pages
from tests.browser import accessibility_faults, sideways_scroll

MARKUP = "<img src=x onerror=alert(1)></style><script>alert(2)</script>"


@pytest.fixture
def folder(demo_outputs, tmp_path):
    return shutil.copytree(demo_outputs / "demo", tmp_path / "demo", ignore=shutil.ignore_patterns("agent", "*.onnx"))


def open_report(page, folder, crawl=None):
    (folder / "report.html").write_text(render_report(folder, crawl, {"Train": 75.0}), "utf-8")
    page.goto((folder / "report.html").as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")


def test_every_build_writes_a_self_contained_report(page, demo_outputs):
    requested, built = [], demo_outputs / "demo"
    page.on("request", lambda request: requested.append(request.url))
    page.goto((built / "report.html").as_uri())
    assert requested == [page.url]
    expect(page.locator(".hierarchy .table")).to_have_count(len(Schema.read(built / "schema.json").tables))
    expect(page.locator(".hierarchy title")).to_contain_text("LocalBusiness extends Organization and Place")
    cuisine = page.locator("#properties details", has_text="servesCuisine")
    for shown in ("text, many", "100%", "Italian", "lexicon", "serves #"):
        expect(cuisine).to_contain_text(shown)
    expect(page.locator(".hint.above")).to_contain_text("stand inside other entities")
    expect(page.locator("#time")).to_contain_text("Train")
    expect(page.locator(".curve polyline")).to_be_visible()
    expect(page.locator("#accuracy .notice")).to_contain_text("not real accuracy")
    assert "%" not in page.locator("header").inner_text()


def test_a_crawl_own_templates_and_real_scores_are_shown_as_text(page, folder):
    miss = Outcome("1", MARKUP, "@Restaurant();", "@Review();", right=False, answered=True)
    scored = Evaluation.read(folder / "evaluation.json")
    replace(scored, file="real.tsv", exact_match=Score(7, 8), misses=(miss,)).write(folder / "evaluation.json")
    with (folder / "synthesized.tsv").open("a") as file:
        file.write(f"{OWN}-1\tour favourite spots\t@Restaurant();\n")
    example = {"document": 1, "page": "https://eats.example.com/" + "long" * 60, "property": "price", "value": MARKUP}
    dropped = {"reasons": {"not a number": 3}, "dropped": [example | {"reason": "not a number"}]}
    (folder / "ingest.json").write_text(json.dumps(json.loads((folder / "ingest.json").read_bytes()) | dropped))
    reasons = {"blocked by robots.txt": "https://eats.example.com/private", "HTTP 500": "javascript:alert(3)"}
    page.set_viewport_size({"width": 360, "height": 700})
    open_report(page, folder, CrawlSummary([], 1200, 0, 0, 1, {"blocked by robots.txt": 4}, {"HTTP 500": 2}, reasons))

    for shown in ("1,200 pages", *reasons, "not a number", MARKUP):
        expect(page.locator("#sources")).to_contain_text(shown)
    expect(page.locator("#questions details").first).to_contain_text("this domain’s templates")
    expect(page.locator("header")).to_contain_text("87.5%")
    expect(page.locator(".misses")).to_contain_text(MARKUP)
    expect(page.locator("#accuracy")).not_to_contain_text("synthetic")
    expect(page.locator("#time")).to_contain_text("1 min 15 s")
    expect(page.locator("img, script, main a")).to_have_count(0)
    assert not sideways_scroll(page)


def test_it_opens_with_what_to_do_and_says_how_to_make_the_files_that_it_names(page, folder, tmp_path, run_askschema):
    mugs = [
        {"@type": "Product", "name": f"Mug {n}", "weight": "54 mg", "slogan": "Ours", "offers": {"price": n + 1}}
        for n in range(20)
    ]
    write_pages(tmp_path / "site", {f"https://shop.example/{n}": [mug] for n, mug in enumerate(mugs)})
    for name in ("about", "terms", "careers"):
        (tmp_path / "site" / f"{name}.html").write_text("<html><p>No markup</p></html>")
    run_askschema("init", "shop", "--source", "site", cwd=tmp_path)
    for name in ("ingest.json", "inference.json", "schema.json", "profile.json"):
        shutil.copy(tmp_path / "outputs" / "shop" / name, folder)
    open_report(page, folder)

    expect(page.locator(".advice b").first).to_have_text("Add markup to 3 pages")
    expect(page.locator(".advice pre").first).to_contain_text("askschema build demo --refresh")
    expect(page.locator(".advice li").nth(1)).to_contain_text("drop: [Product.slogan]")
    expect(page.locator("#sources details", has_text="Pages with no markup")).to_contain_text("careers.html")
    expect(page.locator("#properties details", has_text="slogan")).to_contain_text("the same value")
    expect(page.locator("#properties details", has_text="weight")).to_contain_text("54 mg")
    for name in ("domain.yaml", "phrases.txt", "templates.txt"):
        for paragraph in page.locator("p", has_text=name).all_inner_texts():
            assert "askschema init demo" in paragraph
    assert "askschema init" not in render_report(folder, None, {}, tmp_path / "shop")
    assert accessibility_faults(page) == []


def test_thousands_more_phrases_hardly_grow_the_report(folder):
    before = len(render_report(folder, None, {}))
    with (folder / "annotations.txt").open("a") as file:
        file.writelines(f"Restaurant.servesCuisine verb: cooks{number} #  // bert 0.500\n" for number in range(5000))
    assert before < len(render_report(folder, None, {})) < before + 500


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.sets(st.integers(0, 60), max_size=3), min_size=1, max_size=60))
def test_classes_never_overlap_and_stand_right_of_their_parents(parents):
    classes = [
        ClassCount(f"C{at}", tuple(sorted({f"C{each % at}" for each in above if at})), at % 7, at == len(parents) - 1)
        for at, above in enumerate(parents)
    ]
    boxes = {box.item.name: box for box in hierarchy(classes).boxes}
    assert classes[-1].name in boxes
    assert all(boxes[parent].x + boxes[parent].width < box.x for box in boxes.values() for parent in box.item.parents)
    assert all(a.x != b.x or abs(a.y - b.y) > BOX_HEIGHT for a, b in combinations(boxes.values(), 2))


def test_a_curve_leaves_out_losses_that_have_no_logarithm():
    losses = [10.0, float("nan"), 0.0, 0.1]
    curve = training_curve([{"step": step, "loss": loss} for step, loss in enumerate(losses, 1)])
    assert curve.points == "25.0,0.0 100.0,100.0"
    assert training_curve([]) is None
