"""From a URL to an agent with one command, and `--refresh` after the site changes."""

import json
import re

from pipeline.domain.locations import BUNDLED
from tests.schemaorg.crawl.local_site import LocalSite, links, sitemap


def page(entity):
    return f'<html><head><script type="application/ld+json">{json.dumps(entity)}</script></head></html>'


def test_a_site_is_built_from_its_url_and_refreshed_without_training(tmp_path, run_askschema):
    people = [json.loads(line) for line in (BUNDLED / "people" / "sample.jsonl").read_text().splitlines()]

    def build(*options):
        log = run_askschema(
            "build", "staff", "--wording", "heuristic", "--examples", 200, *options, cwd=tmp_path
        ).stderr
        return set(re.findall(r"\] (\w+) took", log))

    def total(program):
        return json.loads(run_askschema("query", "staff", program, "--json", cwd=tmp_path).stdout)["total"]

    with LocalSite() as site:
        site.routes = {f"/{number}": page(person) for number, person in enumerate(people)}
        site.routes |= {"/sitemap.xml": sitemap(*(site.url + path for path in site.routes)), "/": links("/0")}
        assert {"Crawl", "Train"} <= build("--source", site.url)
        assert total("@Person();") == len(people)

        site.routes["/0"] = page(people[0] | {"jobTitle": "Lamplighter"})
        site.hits.clear()
        refreshed = build("--refresh")
        assert {"Crawl", "Store", "Agent"} <= refreshed
        assert refreshed.isdisjoint({"Annotate", "Synthesize", "Train"})
        assert sum(hit.status == 304 for hit in site.hits) >= len(people) - 1
        assert total('@Person() filter jobTitle =~ "lamplighter";') == 1
