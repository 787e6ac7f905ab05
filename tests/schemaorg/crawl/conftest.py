import json

import pytest

from schemaorg.crawl.crawl import crawl
from schemaorg.crawl.scope import CrawlPlan, start_url
from schemaorg.sources.files import CRAWL_INDEX
from tests.schemaorg.crawl.local_site import LocalSite


@pytest.fixture
def site():
    with LocalSite() as server:
        yield server


@pytest.fixture
def run(tmp_path):
    """Crawls a URL, and gives the paths of the pages and the summary."""

    def run_crawl(url, into="crawl", previous=None, **options):
        plan = CrawlPlan((start_url(url),), **options)
        summary = crawl(plan, tmp_path / into, tmp_path / "work", previous and tmp_path / previous)
        pages = map(json.loads, (tmp_path / into / CRAWL_INDEX).read_text().splitlines())
        return {page["url"].removeprefix(url) for page in pages}, summary

    return run_crawl
