"""Extraction beside extruct, and how its time and memory grow. All pages and records are invented."""

import argparse
import gzip
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import extruct

from schemaorg.ingest import ingest
from schemaorg.vocabulary import load_vocabulary

SITE = "https://kitchen.example"
PAGE_BYTES = 350_000
# A process inherits its parent's peak memory, so a small one stands in between.
LAUNCHER = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)"""
WORDS = [
    "stir",
    "the",
    "barley",
    "with",
    "crème",
    "until",
    "it’s",
    "warm",
    "and",
    "add",
    "a",
    "little",
    "salt",
    "quince",
]


def words(rng: random.Random, count: int) -> str:
    return " ".join(rng.choices(WORDS, k=count))


def recipe(number: int, rng: random.Random) -> dict[str, Any]:
    url = f"{SITE}/recipe-{number}/"
    return {
        "@type": "Recipe",
        "@id": f"{url}#recipe",
        "name": f"Dish {number} &amp; {words(rng, 2)}",
        "description": words(rng, 35),
        "datePublished": f"20{rng.randint(10, 25)}-03-{rng.randint(10, 28)}T10:{rng.randint(10, 59)}:00+00:00",
        "totalTime": f"PT{rng.randint(5, 200)}M",
        "keywords": "soup, winter, easy",
        "recipeIngredient": [words(rng, 5) for _ in range(12)],
        "aggregateRating": {"@type": "AggregateRating", "ratingValue": "4.6", "ratingCount": str(rng.randint(1, 999))},
        "nutrition": {
            "@type": "NutritionInformation",
            "calories": f"{rng.randint(90, 900)} kcal",
            "fatContent": "12 g",
        },
        "recipeInstructions": [{"@type": "HowToStep", "text": words(rng, 25)} for _ in range(8)],
    }


def graph(number: int, rng: random.Random) -> dict[str, Any]:
    """As WordPress's SEO plug-ins write it."""
    url, cook = f"{SITE}/recipe-{number}/", {"@id": f"{SITE}/#cook"}
    crumbs = [{"@type": "ListItem", "position": n, "name": words(rng, 2), "item": f"{SITE}/{n}/"} for n in range(3)]
    nodes = [
        {"@type": "Article", "@id": f"{url}#article", "headline": f"On dish {number}", "author": cook},
        {"@type": "WebPage", "@id": url, "url": url, "name": f"Page {number}", "breadcrumb": {"@id": f"{url}#crumbs"}},
        {"@type": "ImageObject", "@id": f"{url}#image", "url": f"{url}a.jpg", "width": 1200, "height": 800},
        {"@type": "BreadcrumbList", "@id": f"{url}#crumbs", "itemListElement": crumbs},
        {"@type": "WebSite", "@id": f"{SITE}/#site", "url": SITE, "name": "Kitchen", "publisher": cook},
        {"@type": "Person", "name": "Mara Olind", "description": "Cooks.", **cook},
        recipe(number, rng) | {"author": cook, "image": {"@id": f"{url}#image"}, "mainEntityOfPage": url},
    ]
    return {"@context": "https://schema.org", "@graph": nodes}


def microdata(node: dict[str, Any], attribute: str = "") -> str:
    parts = [
        microdata(value, f'itemprop="{name}"') if isinstance(value, dict) else f'<p itemprop="{name}">{value}</p>'
        for name, values in node.items()
        if not name.startswith("@")
        for value in (values if isinstance(values, list) else [values])
    ]
    return f'<div {attribute} itemscope itemtype="https://schema.org/{node["@type"]}">{"".join(parts)}</div>'


def page(number: int, use_microdata: bool, size: int) -> bytes:
    """A fifth styles and a fifth scripts; the rest is menus, prose and comments."""
    rng = random.Random(number)
    style = "<style>" + ".post .entry>a:hover{color:#333;margin:0 auto}" * (size // 20 // 46) + "</style>"
    script = "<script>" + "if(typeof a<b){load('/ad',{slot:1})};" * (size // 100 // 37) + "</script>"
    row = f'<li class="comment depth-1"><div class="body"><a href="/c/1/">Ada</a><p>{words(rng, 22)}</p></div></li>'
    filler = f"<ul>{row * (size * 3 // 100 // len(row))}</ul>{script}" * 10
    block = "" if use_microdata else f'<script type="application/ld+json">{json.dumps(graph(number, rng))}</script>'
    head = f'<meta charset="utf-8"><link rel="canonical" href="{SITE}/recipe-{number}/">{style * 4}{block}'
    item = microdata(recipe(number, rng)) if use_microdata else ""
    body = f"{filler}{item}{filler}"
    if use_microdata and number % 2:  # many themes also mark the page from top to bottom
        body = f'<div itemscope itemtype="https://schema.org/WebPage">{body}<p itemprop="name">{number}</p></div>'
    return f"<!doctype html><html><head>{head}</head><body>{body}</body></html>".encode()


def best_seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    def once() -> float:
        started = clock()
        work()
        return clock() - started

    return min(once() for _ in range(3))


def compare_with_extruct(folder: Path, label: str, count: int, microdata_every: int) -> None:
    folder.mkdir()
    for number in range(count):
        (folder / f"{number}.html").write_bytes(page(number, (number + 1) % microdata_every == 0, PAGE_BYTES))
    vocabulary, out = load_vocabulary(), folder.parent / "entities.jsonl"
    assert ingest([folder], out, vocabulary, 1).types["Recipe"] == count

    def baseline() -> None:
        for file in folder.iterdir():
            extruct.extract(file.read_bytes(), SITE, syntaxes=["json-ld", "microdata"])

    ours, theirs = best_seconds(lambda: ingest([folder], out, vocabulary, 1)), best_seconds(baseline)
    what = f"Extract, normalise and merge a 350 KB page, {label} (CPU time; extruct only extracts)"
    print(f"| {what} | {ours / count * 1e3:.2f} ms | {theirs / count * 1e3:.2f} ms | {theirs / ours:.1f}x |")


def compare_cores(folder: Path) -> None:
    vocabulary, out, count = load_vocabulary(), folder.parent / "entities.jsonl", len(list(folder.iterdir()))
    every = best_seconds(lambda: ingest([folder], out, vocabulary), time.perf_counter)
    one = best_seconds(lambda: ingest([folder], out, vocabulary, 1), time.perf_counter)
    what = f"Pages a second on {os.cpu_count()} cores, against one"
    print(f"| {what} | {count / every:,.0f} | {count / one:,.0f} | {one / every:.1f}x |")


def write_warc(path: Path, count: int) -> None:
    with gzip.open(path, "wb", compresslevel=1) as out:
        for number in range(count):
            body = page(number, False, 0)
            head = f"WARC/1.1\r\nWARC-Type: resource\r\nWARC-Target-URI: {SITE}/recipe-{number}/\r\n"
            out.write(
                f"{head}Content-Type: text/html\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body + b"\r\n\r\n"
            )


def write_dump(path: Path, count: int) -> None:
    rng = random.Random(0)
    with path.open("w", encoding="utf-8") as out:
        for number in range(count):
            out.write(json.dumps(recipe(number, rng) | {"recipeInstructions": None}) + "\n")


def compare_sizes(path: Path, write: Callable[[Path, int], None], count: int, noun: str) -> None:
    """The CPU time of all of `askschema extract`'s processes, and the memory of the largest."""
    usages = []
    for size in (count, count // 10):
        write(path, size)
        command = [sys.executable, "-c", LAUNCHER, sys.executable, "-m", "pipeline.cli", "extract", str(path)]
        seconds, peak = map(float, subprocess.check_output(command, stderr=subprocess.DEVNULL).split())
        usages.append((seconds, peak / (1 << 20 if sys.platform == "darwin" else 1024)))
    for name, unit, large, small in zip(("CPU time", "Peak memory"), ("s", "MB"), *usages, strict=True):
        what = f"{name} for {count:,} {noun}, against {count // 10:,}"
        print(f"| {what} | {large:,.1f} {unit} | {small:,.1f} {unit} | {large / small:.1f}x |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="Multiplies every size; 0.05 is a quick look")
    scale = parser.parse_args().scale
    with TemporaryDirectory() as scratch:
        folder, count = Path(scratch), max(20, int(500 * scale))
        compare_with_extruct(folder / "json-ld", "JSON-LD", count, count + 1)
        compare_with_extruct(folder / "microdata", "Microdata", count, 1)
        compare_with_extruct(folder / "mixed", "one in five Microdata", count, 5)
        compare_cores(folder / "mixed")
        compare_sizes(folder / "pages.warc.gz", write_warc, int(100_000 * scale), "pages with no filler")
        compare_sizes(folder / "dump.jsonl", write_dump, int(1_000_000 * scale), "records of a dump")


if __name__ == "__main__":
    main()
