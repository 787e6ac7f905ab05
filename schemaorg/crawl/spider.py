"""The crawling process: `python -m schemaorg.crawl.spider WORK_FOLDER`. Twisted's reactor can't restart or fork."""

import json
import os
import signal
import sys
import threading
import traceback
from collections.abc import AsyncIterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

from scrapy import Spider
from scrapy.crawler import AsyncCrawlerProcess

from schemaorg.crawl.fetcher import ROBOT_NAME, Fetcher, SiteUnavailable
from schemaorg.crawl.scope import CrawlPlan
from schemaorg.crawl.walk import Walk

SETTINGS = {
    "USER_AGENT": f"{ROBOT_NAME}/{version('askschema')} (reads schema.org markup)",
    "DOWNLOAD_VERIFY_CERTIFICATES": True,
    "DOWNLOAD_HANDLERS": dict.fromkeys(("data", "file", "ftp", "s3")),
    "TELNETCONSOLE_ENABLED": False,
    "REMOTE_CONTROL_ENABLED": False,
    # Fetcher does these itself. Scrapy's own ignore Crawl-delay, Retry-After and ports, and let start URLs stray.
    "ROBOTSTXT_OBEY": False,
    "RETRY_ENABLED": False,
    "REDIRECT_ENABLED": False,
    "METAREFRESH_ENABLED": False,
    "LOG_ENABLED": False,
    "LOG_LEVEL": "CRITICAL",
}


class SiteSpider(Spider):
    """Writes outcome.json as it ends: null for a finished crawl, else why it stopped."""

    name = ROBOT_NAME
    plan: CrawlPlan
    work: Path
    previous: Path | None

    async def start(self) -> AsyncIterator[Any]:
        assert self.crawler.engine is not None
        outcome = None
        try:
            await Walk(
                self.plan, self.work, self.previous, Fetcher(self.plan, self.crawler.engine.download_async)
            ).run()
        except (SiteUnavailable, OSError) as reason:
            outcome = str(reason)
        except Exception:
            traceback.print_exc()  # Scrapy's log is off
            raise
        (self.work / "outcome.json").write_text(json.dumps(outcome), "utf-8")
        return
        yield  # Scrapy wants a generator; the frontier takes the place of its scheduler


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)  # returns when the parent's end of the pipe closes
    os._exit(1)


def main(work: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    job = json.loads((work / "job.json").read_bytes())
    plan = CrawlPlan(**job["plan"] | {name: tuple(job["plan"][name]) for name in ("urls", "include", "exclude")})
    process = AsyncCrawlerProcess(SETTINGS | {"DOWNLOAD_TIMEOUT": plan.timeout})
    process.crawl(SiteSpider, plan=plan, work=work, previous=Path(job["previous"]) if job["previous"] else None)
    process.start(install_signal_handlers=False)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
