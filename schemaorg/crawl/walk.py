"""A walk over a site: sitemaps first, then pages, breadth first."""

import asyncio
import gzip
import hashlib
import shutil
import sys
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import orjson
from scrapy.http import Response

from schemaorg import limits
from schemaorg.crawl.discovery import page_links, sitemap_links
from schemaorg.crawl.fetcher import Fetcher, NotFetched, header
from schemaorg.crawl.frontier import Frontier, Page, Visit
from schemaorg.crawl.scope import CrawlPlan, clean_url, origin_of, page_key
from schemaorg.nodes import Unreadable
from schemaorg.sources.files import CRAWL_INDEX

CONCURRENCY = 4
FETCHED, UNCHANGED, KEPT = "fetched", "unchanged", "kept"
PAGE_LIMIT = "over the page limit"
_SITEMAP_DEPTH = -5  # indexes may nest until it reaches 0
_PROGRESS_SECONDS = 3
_clean_link = lru_cache(maxsize=4096)(clean_url)


def _earlier_pages(previous: Path | None) -> dict[str, Page]:
    if previous is None or not (previous / CRAWL_INDEX).is_file():
        return {}
    pages = (Page(**orjson.loads(line)) for line in (previous / CRAWL_INDEX).read_bytes().splitlines())
    return {page_key(page.url): page for page in pages if (previous / "pages" / page.file).is_file()}


class Walk:
    def __init__(self, plan: CrawlPlan, work: Path, previous: Path | None, fetcher: Fetcher) -> None:
        self._plan, self._work, self._previous, self._fetcher = plan, work, previous, fetcher
        self._earlier = _earlier_pages(previous)
        self._frontier = Frontier(work)
        self._pages = self._frontier.count("page")
        # Sitemaps and dead links can be endless too, so requests and remembered URLs have limits of their own.
        self._requests_left = 5 * plan.max_pages + 1000
        self._room = 50 * plan.max_pages + 100_000

    async def run(self) -> None:
        frontier = self._frontier
        frontier.resume()
        await self._seed()
        active: dict[asyncio.Task[None], Visit] = {}
        reported = time.monotonic()
        try:
            while True:
                while self._has_capacity(list(active.values())) and (visit := frontier.take()):
                    self._requests_left -= 1
                    active[asyncio.create_task(self._visit(visit))] = visit
                if not active:
                    break
                done, _ = await asyncio.wait(active, timeout=_PROGRESS_SECONDS, return_when=asyncio.FIRST_COMPLETED)
                for task in done:
                    del active[task]
                    task.result()
                frontier.commit()
                if time.monotonic() - reported >= _PROGRESS_SECONDS:
                    reported = time.monotonic()
                    print(f"  {self._pages:,} pages, {frontier.count('queued'):,} queued", file=sys.stderr, flush=True)
            frontier.skip_the_rest(PAGE_LIMIT)
        finally:
            for task in active:
                task.cancel()
            frontier.commit()

    def _has_capacity(self, active: list[Visit]) -> bool:
        has_room = self._pages + len(active) < self._plan.max_pages and self._requests_left > 0
        return has_room and len(active) < CONCURRENCY

    async def _seed(self) -> None:
        for url in self._plan.urls:
            self._frontier.add([(Visit(url, _SITEMAP_DEPTH - 1), None)])
            with suppress(NotFetched):  # the start URL's own visit reports it
                named = list((await self._fetcher.robots(url)).sitemaps)
                self._queue(named or ["/sitemap.xml"], url, _SITEMAP_DEPTH, are_sitemaps=True)

    def _queue(self, links: list[str], base: str, depth: int, are_sitemaps: bool = False) -> None:
        if self._room <= 0:
            return
        origin = origin_of(base)  # most links don't depend on the rest, so their cleaning is remembered
        urls = filter(None, (_clean_link(link, origin if link.startswith(("/", "http")) else base) for link in links))
        visits = ((Visit(u, depth, are_sitemaps), self._plan.refusal(u, is_link=not are_sitemaps)) for u in urls)
        self._room -= self._frontier.add(visits)

    async def _visit(self, visit: Visit) -> None:
        try:
            if visit.is_sitemap:
                response = await self._fetcher.fetch(visit.url, lambda _: {}, limits.MAX_SITEMAP_BYTES)
                self._read_sitemap(visit, response)
            else:
                await self._visit_page(visit)
        except Unreadable as reason:
            self._frontier.finish(visit.url, "skipped", str(reason) if visit.is_sitemap else "not a page")
        except NotFetched as refusal:
            self._note(visit, refusal)

    def _note(self, visit: Visit, refusal: NotFetched) -> None:
        if visit.is_sitemap and visit.url.endswith("/sitemap.xml") and refusal.reason == "HTTP 404":
            self._frontier.finish(visit.url, "absent")
        elif refusal.may_pass and (earlier := self._earlier.get(page_key(visit.url))):
            self._reuse(visit, earlier, KEPT)
        else:
            names_target = refusal.target and visit.url in self._plan.urls
            reason = f"{refusal.reason}: {refusal.target}" if names_target else refusal.reason
            self._frontier.finish(visit.url, "failed" if refusal.failed else "skipped", reason, refusal.may_pass)

    def _read_sitemap(self, visit: Visit, response: Response) -> None:
        is_index, links = sitemap_links(response.body)
        if is_index and visit.depth + 1 >= 0:
            raise Unreadable("sitemaps nested too deeply")
        self._queue(links, response.url, visit.depth + 1 if is_index else 1, is_index)
        self._frontier.finish(visit.url, "sitemap")

    def _page_headers(self, visit: Visit, url: str) -> dict[str, str]:
        if self._frontier.has_page(url):
            raise NotFetched("redirects to another page", failed=False)
        if self._plan.excludes(url) and visit.url not in self._plan.urls:
            raise NotFetched("excluded", failed=False)
        earlier = self._earlier.get(page_key(url))
        conditions = {"If-None-Match": earlier.etag, "If-Modified-Since": earlier.modified} if earlier else {}
        return {name: value for name, value in conditions.items() if value}

    async def _visit_page(self, visit: Visit) -> None:
        response = await self._fetcher.fetch(
            visit.url, lambda url: self._page_headers(visit, url), limits.MAX_PAGE_BYTES
        )
        content_type, body = header(response, "Content-Type"), response.body
        if response.status == 304:
            if (earlier := self._earlier.get(page_key(response.url))) is None:
                raise NotFetched("HTTP 304")
            self._reuse(visit, earlier, UNCHANGED)
        elif "html" in (content_type or "html").lower():
            name = f"{hashlib.sha256(body).hexdigest()[:32]}.html.gz"
            partial = self._work / "page.partial"
            partial.write_bytes(gzip.compress(body, compresslevel=3, mtime=0))
            partial.replace(self._work / "pages" / name)
            page = Page(response.url, name, content_type, header(response, "ETag"), header(response, "Last-Modified"))
            self._store(visit, page, body, FETCHED)
        elif visit.url in self._plan.urls:
            self._read_sitemap(visit, response)  # a sitemap may be given as the source
        else:
            raise Unreadable
        if page_key(response.url) != page_key(visit.url):
            self._frontier.finish(visit.url, "skipped", "redirects to another page")

    def _reuse(self, visit: Visit, page: Page, how: str) -> None:
        assert self._previous is not None
        source, partial = self._previous / "pages" / page.file, self._work / "page.partial"
        shutil.copyfile(source, partial)
        partial.replace(self._work / "pages" / page.file)
        self._store(visit, page, gzip.decompress(source.read_bytes()), how)

    def _store(self, visit: Visit, page: Page, body: bytes, how: str) -> None:
        self._pages += not self._frontier.has_page(page.url)
        self._frontier.store(page, how)
        base, links = page_links(body, page.url, page.content_type)
        self._queue(sorted(links), clean_url(base) or page.url, max(visit.depth, 0) + 1)
