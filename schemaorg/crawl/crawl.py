"""Crawl sites into a folder of pages, which `ingest` reads like any other source."""

import json
import re
import shutil
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path

import orjson

from askschema.errors import AskSchemaError
from schemaorg.crawl.frontier import Frontier
from schemaorg.crawl.scope import CrawlPlan
from schemaorg.sources.files import CRAWL_INDEX

CRAWL_VERSION = 1
SUMMARY_FILE = "summary.json"
_RESUME_SECONDS = 3 * 86400  # pages fetched longer ago are too old to go on from
_REMEDIES = {
    "blocked by robots.txt": "Allow the user agent askschema in robots.txt, or give a dump or saved pages.",
    "another site": "If that is the site you meant, give its URL as the source.",
    "TLS": "Mend the site's certificate, or set SSL_CERT_FILE to the authority that signed it.",
    "HTTP 40[13]": "The site refuses crawlers. Allow the user agent askschema, or give a dump or saved pages.",
    "not a page": "If the URL is a dump, download it and give its path.",
}


@dataclass(frozen=True)
class CrawlSummary:
    coverage: list[object]  # the plan's
    fetched: int
    unchanged: int  # the site answered a conditional request with 304
    kept: int  # the site failed to answer, so the last crawl's copy stays
    sitemaps: int
    skipped: dict[str, int]
    failed: dict[str, int]
    examples: dict[str, str]  # a URL for each reason
    version: int = CRAWL_VERSION

    @property
    def pages(self) -> int:
        """Those that the site served or confirmed."""
        return self.fetched + self.unchanged

    def describe(self) -> list[str]:
        lines = [
            f"Fetched {self.fetched:,} pages" + (f"; {self.unchanged:,} were unchanged." if self.unchanged else ".")
        ]
        lines += [f"Kept the last copy of {self.kept:,} pages that failed to load."] if self.kept else []
        for verb, reasons in (("Failed", self.failed), ("Skipped", self.skipped)):
            lines += [f"{verb} {count:,} ({why}), such as {self.examples[why]}" for why, count in reasons.items()]
        return lines

    @classmethod
    def read(cls, folder: Path) -> "CrawlSummary | None":
        try:
            summary = cls(**json.loads((folder / SUMMARY_FILE).read_bytes()))
        except (OSError, ValueError, TypeError):
            return None
        return summary if summary.version == CRAWL_VERSION else None


def crawl(
    plan: CrawlPlan, destination: Path, work: Path, previous: Path | None = None, min_kept: float = 0.5
) -> CrawlSummary:
    """Write a new folder, `destination`. `work` outlives a killed or stopped crawl, and the next call resumes it.

    After a `previous` crawl, requests are conditional, and finding under `min_kept` of its pages is an error.
    """
    earlier = CrawlSummary.read(previous) if previous else None
    _prepare(work, plan, previous if earlier else None)
    command = [sys.executable, "-P", "-m", "schemaorg.crawl.spider", str(work)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        process.wait()  # it exits when this process does, as the pipe closes
    outcome = work / "outcome.json"
    stopped = json.loads(outcome.read_bytes()) if outcome.is_file() else "the crawling process ended early"
    if stopped:
        raise AskSchemaError(f"The crawl of {', '.join(plan.urls)} stopped: {stopped}. Run it again later to resume.")
    with closing(Frontier(work)) as frontier:
        summary = _summary(plan, frontier)
        fault = _fault(plan, summary, earlier, min_kept)
        if fault is None:
            destination.mkdir(parents=True)
            with (destination / CRAWL_INDEX).open("wb") as index:
                index.writelines(orjson.dumps(page._asdict()) + b"\n" for page in frontier.pages())
            (destination / SUMMARY_FILE).write_text(json.dumps(asdict(summary), indent=1), "utf-8")
            (work / "job.json").unlink()  # without its pages, there is nothing to resume
            shutil.move(work / "pages", destination / "pages")
    shutil.rmtree(work)
    if fault:
        raise AskSchemaError(fault)
    return summary


def _prepare(work: Path, plan: CrawlPlan, previous: Path | None) -> None:
    job = work / "job.json"
    try:
        saved = json.loads(job.read_bytes())
        is_recent = time.time() - (work / "pages").stat().st_mtime < _RESUME_SECONDS
        resumes = is_recent and saved["coverage"] == plan.coverage() and saved["version"] == CRAWL_VERSION
    except (OSError, ValueError):
        resumes = False
    if not resumes:
        shutil.rmtree(work, ignore_errors=True)
    (work / "pages").mkdir(parents=True, exist_ok=True)
    (work / "outcome.json").unlink(missing_ok=True)
    saved = {"version": CRAWL_VERSION, "coverage": plan.coverage(), "plan": asdict(plan)}
    job.write_text(json.dumps(saved | {"previous": previous and str(previous)}), "utf-8")


def _summary(plan: CrawlPlan, frontier: Frontier) -> CrawlSummary:
    pages = {how: count for how, count, _ in frontier.reasons("page")}
    skipped, failed = frontier.reasons("skipped"), frontier.reasons("failed")
    return CrawlSummary(
        plan.coverage(),
        pages.get("fetched", 0),
        pages.get("unchanged", 0),
        pages.get("kept", 0),
        frontier.count("sitemap"),
        {reason: count for reason, count, _ in skipped},
        {reason: count for reason, count, _ in failed},
        {reason: url for reason, _, url in skipped + failed},
    )


def _fault(plan: CrawlPlan, summary: CrawlSummary, earlier: CrawlSummary | None, min_kept: float) -> str | None:
    sites, details = ", ".join(plan.urls), "".join(f"\n  {line}" for line in summary.describe()[1:7])
    if not summary.pages:
        remedy = next((text for cause, text in _REMEDIES.items() if re.search(cause, details)), None)
        kept = " The last crawl is kept." if earlier else ""
        return (
            f"No page of {sites} could be fetched.{kept} {remedy or 'Check the URL, and that the site is up.'}{details}"
        )
    if earlier and earlier.coverage == summary.coverage and summary.pages < min_kept * earlier.pages:
        return (
            f"The new crawl of {sites} found {summary.pages:,} pages, where the last found {earlier.pages:,}, so the "
            f"last one is kept. If the site did shrink, set `crawl: {{min_kept: 0}}` in domain.yaml, or delete crawl/ "
            f"and ingest.json in the domain's outputs.{details}"
        )
    return None
