"""Crawl sites into a folder of pages, which `ingest` reads like any other source."""

import asyncio
import json
import re
import shutil
import time
from contextlib import closing
from pathlib import Path

from askschema.errors import AskSchemaError
from schemaorg.crawl.crawler import Crawler
from schemaorg.crawl.fetcher import Fetcher
from schemaorg.crawl.frontier import Frontier
from schemaorg.crawl.http import new_client
from schemaorg.crawl.last_crawl import LastCrawl
from schemaorg.crawl.scope import CrawlPlan
from schemaorg.crawl.summary import CrawlSummary
from schemaorg.crawl.throttle import SiteUnavailable
from schemaorg.sources.saved_crawl import PAGES_FOLDER, write_index

_JOB_FILE = "job.json"
_JOB_VERSION = 2  # of the work folder
_RESUME_SECONDS = 3 * 86400  # pages fetched longer ago are too old to go on from
_PROBLEMS_SHOWN = 6
_REMEDIES = {
    "blocked by robots.txt": "Allow the user agent askschema in robots.txt, or give a dump or saved pages.",
    "robots.txt: redirect": "Serve robots.txt from the site itself.",
    "another site": "If that is the site you meant, give its URL as the source.",
    "TLS": "Mend the site's certificate, or set SSL_CERT_FILE to the authority that signed it.",
    "HTTP 40[13]": "The site refuses crawlers. Allow the user agent askschema, or give a dump or saved pages.",
    "noindex": "Take noindex off the pages, or give a dump or saved pages.",
    "not a (page|sitemap)": "If the URL is a dump, download it and give its path.",
}


def crawl(
    plan: CrawlPlan, destination: Path, work: Path, previous: Path | None = None, min_kept: float = 0.5
) -> CrawlSummary:
    """Write a new folder, `destination`. `work` outlives a killed or stopped crawl, and the next call resumes it.

    After a `previous` crawl, requests are conditional, and reading under `min_kept` of its pages is an error.
    """
    earlier = CrawlSummary.read(previous) if previous else None
    last = LastCrawl(previous if earlier else None)
    _prepare(work, plan)
    with closing(Frontier(work)) as frontier:
        try:
            asyncio.run(_fetch_all(plan, work, frontier, last, _still_wanted(last.urls(), plan, earlier)))
        except (SiteUnavailable, OSError) as reason:
            sites = ", ".join(plan.urls)
            raise AskSchemaError(f"The crawl of {sites} stopped: {reason}. Run it again later to resume.") from None
        summary = CrawlSummary.of(plan, frontier)
        refusal = _refusal(plan, summary, earlier, min_kept)
        if refusal is None:
            destination.mkdir(parents=True)
            write_index(destination, frontier.pages())
            summary.write(destination)
            (work / _JOB_FILE).unlink()  # without its pages, there is nothing to resume
            shutil.move(work / PAGES_FOLDER, destination / PAGES_FOLDER)
    shutil.rmtree(work)
    if refusal:
        raise AskSchemaError(refusal)
    return summary


async def _fetch_all(plan: CrawlPlan, work: Path, frontier: Frontier, last: LastCrawl, known_urls: list[str]) -> None:
    async with new_client() as client:
        await Crawler(plan, work, frontier, Fetcher(plan, client), last).run(known_urls)


def _still_wanted(urls: list[str], plan: CrawlPlan, earlier: CrawlSummary | None) -> list[str]:
    """The last crawl's URLs, unless the owner has since asked for other pages."""
    if earlier is None or earlier.coverage == plan.coverage():
        return urls
    earlier_sources = earlier.coverage[0]
    if not set(earlier_sources) <= set(plan.urls):
        return []
    return [url for url in urls if plan.refusal(url, is_link=True) is None]


def _prepare(work: Path, plan: CrawlPlan) -> None:
    """Empty the work folder, unless it holds a recent part of the same crawl."""
    job = json.dumps({"version": _JOB_VERSION, "coverage": plan.coverage()})
    try:
        is_recent = time.time() - (work / PAGES_FOLDER).stat().st_mtime < _RESUME_SECONDS
        if is_recent and (work / _JOB_FILE).read_text("utf-8") == job:
            return
    except OSError:
        pass
    shutil.rmtree(work, ignore_errors=True)
    (work / PAGES_FOLDER).mkdir(parents=True)
    (work / _JOB_FILE).write_text(job, "utf-8")


def _refusal(plan: CrawlPlan, summary: CrawlSummary, earlier: CrawlSummary | None, min_kept: float) -> str | None:
    """Why a finished crawl is not to be used, with the remedy."""
    sites = ", ".join(plan.urls)
    details = "".join(f"\n  {line}" for line in summary.describe_problems()[:_PROBLEMS_SHOWN])
    if not summary.pages:
        remedies = [remedy for cause, remedy in _REMEDIES.items() if re.search(cause, details)]
        remedy = remedies[0] if remedies else "Check the URL, and that the site is up."
        kept = " The last crawl is kept." if earlier else ""
        return f"No page of {sites} could be fetched.{kept} {remedy}{details}"
    if earlier and earlier.coverage == summary.coverage and summary.pages < min_kept * earlier.pages:
        return (
            f"The new crawl of {sites} found {summary.pages:,} pages, where the last found {earlier.pages:,}, so the "
            f"last one is kept. If the site did shrink, set `crawl: {{min_kept: 0}}` in domain.yaml, or delete crawl/ "
            f"and ingest.json in the domain's outputs.{details}"
        )
    return None
