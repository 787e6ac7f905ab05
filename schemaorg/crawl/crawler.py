"""The order of a crawl: the start URLs, the sitemaps, the last crawl's pages, then links, breadth first."""

import asyncio
import sys
import time
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

from schemaorg import limits
from schemaorg.crawl.fetcher import Fetcher
from schemaorg.crawl.frontier import Frontier, State, Visit
from schemaorg.crawl.http import NotFetched, Response, Skipped, TemporaryFailure
from schemaorg.crawl.last_crawl import Copy, LastCrawl
from schemaorg.crawl.links import page_links
from schemaorg.crawl.scope import CrawlPlan, clean_url, origin_of, page_key
from schemaorg.crawl.sitemaps import read_sitemap
from schemaorg.crawl.summary import OVER_LIMIT
from schemaorg.sources.saved_crawl import Page, file_name, write_page

CONCURRENCY = 4
_START_DEPTH = -6
_SITEMAP_DEPTH = -5  # indexes may nest until it reaches 0
_KNOWN_DEPTH = 0
_MOVED = "redirects to another page"
_PROGRESS_SECONDS = 3
_DAY = 86400
_clean_link = lru_cache(maxsize=4096)(clean_url)


class Crawler:
    def __init__(self, plan: CrawlPlan, work: Path, frontier: Frontier, fetcher: Fetcher, last: LastCrawl) -> None:
        self._plan, self._work, self._frontier, self._fetcher, self._last = plan, work, frontier, fetcher, last
        self._pages = frontier.count(State.FETCHED, State.UNCHANGED, State.KEPT)
        # Sitemaps and dead links can be endless too, so requests and remembered URLs have limits of their own.
        self._requests_left = 5 * plan.max_pages + 1000
        self._urls_left = 50 * plan.max_pages + 100_000

    async def run(self, known_urls: list[str]) -> None:
        """`known_urls` are asked for even if no sitemap or link leads to them."""
        frontier = self._frontier
        frontier.resume()
        await self._seed(known_urls)
        active: set[asyncio.Task[None]] = set()
        reported = time.monotonic()
        try:
            while True:
                while self._has_capacity(len(active)) and (visit := frontier.take()):
                    self._requests_left -= 1
                    active.add(asyncio.create_task(self._visit(visit)))
                if not active:
                    break
                done, _ = await asyncio.wait(active, timeout=_PROGRESS_SECONDS, return_when=asyncio.FIRST_COMPLETED)
                for task in done:
                    task.result()
                active -= done
                frontier.commit()
                if time.monotonic() - reported >= _PROGRESS_SECONDS:
                    reported = time.monotonic()
                    queued = frontier.count(State.QUEUED)
                    print(f"  {self._pages:,} pages, {queued:,} queued", file=sys.stderr, flush=True)
            frontier.skip_the_rest(OVER_LIMIT)
        finally:
            for task in active:
                task.cancel()
            await asyncio.gather(*active, return_exceptions=True)
            frontier.commit()

    def _has_capacity(self, active: int) -> bool:
        return active < CONCURRENCY and self._pages + active < self._plan.max_pages and self._requests_left > 0

    async def _seed(self, known_urls: list[str]) -> None:
        for url in self._plan.urls:
            self._frontier.add([(Visit(url, _START_DEPTH), None)])
        self._frontier.add((Visit(url, _KNOWN_DEPTH), None) for url in known_urls)
        for url in self._plan.urls:
            with suppress(NotFetched):  # the start URL's own visit reports it
                named = list((await self._fetcher.robots(url)).sitemaps)
                self._queue(named or ["/sitemap.xml"], url, _SITEMAP_DEPTH, are_sitemaps=True)

    def _queue(self, links: list[str], base: str, depth: int, are_sitemaps: bool = False) -> None:
        if self._urls_left <= 0:
            return
        origin = origin_of(base)
        visits = []
        for link in links:
            # Most links don't depend on the page's path, so their cleaning is remembered from page to page.
            if url := _clean_link(link, origin if link.startswith(("/", "http")) else base):
                visits.append((Visit(url, depth, are_sitemaps), self._plan.refusal(url, is_link=not are_sitemaps)))
        self._urls_left -= self._frontier.add(visits)

    async def _visit(self, visit: Visit) -> None:
        last = self._last.copy_of(visit.url)
        try:
            if visit.is_sitemap:
                self._read_sitemap(visit, await self._fetcher.fetch(visit.url, limits.MAX_SITEMAP_BYTES))
            else:
                await self._visit_page(visit, last)
        except NotFetched as problem:
            if last:
                self._keep_or_drop(visit, last, problem)
            else:
                self._frontier.finish(visit.url, _state_after(problem, visit), str(problem))

    def _read_sitemap(self, visit: Visit, response: Response) -> None:
        sitemap = read_sitemap(response.body)
        if sitemap.is_index and visit.depth + 1 >= _KNOWN_DEPTH:
            raise Skipped("sitemaps nested too deeply")
        self._queue(sitemap.urls, response.url, visit.depth + 1 if sitemap.is_index else 1, sitemap.is_index)
        for listed, link_header in sitemap.translations:
            if url := clean_url(listed, response.url):
                self._frontier.add_translations(url, link_header)
        self._frontier.finish(visit.url, State.SITEMAP)

    async def _visit_page(self, visit: Visit, last: Copy | None) -> None:
        headers_for = partial(self._page_headers, visit, last)
        response = await self._fetcher.fetch(visit.url, limits.MAX_PAGE_BYTES, headers_for)
        if response.status != 304 and "html" not in response.headers.get("Content-Type", "html").lower():
            if visit.url not in self._plan.urls:
                raise Skipped("not a page")
            self._read_sitemap(visit, response)  # a sitemap may be given as the source
            return
        copy = self._copy_from(response)
        has_moved = page_key(response.url) != page_key(visit.url)
        has_moved_for_good = has_moved and not response.redirected_temporarily
        if last and not has_moved_for_good and self._last.has_lost_its_subject(last, copy):
            self._follow_links(visit, copy)
            reason = "redirects to a page without its markup" if has_moved else "has lost its markup"
            if has_moved or not self._has_expired(last):
                raise NotFetched(reason)
        if self._follow_links(visit, copy):
            self._store(copy, State.UNCHANGED if response.status == 304 else State.FETCHED)
        elif not has_moved:
            raise Skipped("marked noindex", is_gone=True)
        if has_moved:
            raise Skipped(_MOVED, is_gone=True)

    def _page_headers(self, visit: Visit, last: Copy | None, url: str) -> dict[str, str]:
        """The headers that make a request conditional. `url` is the visit's, or one that it redirects to."""
        if self._frontier.has_page(url) and not last:  # with a last copy, we must see whether it has really moved
            raise Skipped(_MOVED)
        if self._plan.excludes(url) and visit.url not in self._plan.urls:
            raise Skipped("excluded")
        known = last if url == visit.url else self._last.copy_of(url)
        conditions = {"If-None-Match": known.page.etag, "If-Modified-Since": known.page.modified} if known else {}
        return {name: value for name, value in conditions.items() if value and value.isascii()}

    def _copy_from(self, response: Response) -> Copy:
        headers = response.headers
        robots = "\n".join(headers.get_list("X-Robots-Tag")) or None
        if response.status == 304:
            known = self._last.copy_of(response.url)
            if known is None:
                raise NotFetched("HTTP 304")
            return Copy(known.page._replace(robots=robots or known.page.robots, unreadable_since=None), known.body)
        page = Page(
            response.url,
            file_name(response.body),
            headers.get("Content-Type"),
            headers.get("ETag"),
            headers.get("Last-Modified"),
            headers.get("Link"),
            robots,
        )
        return Copy(page, response.body)

    def _keep_or_drop(self, visit: Visit, last: Copy, problem: NotFetched) -> None:
        """A page of the last crawl goes when the site says so, or once it has been unreadable for `keep_days`."""
        if problem.is_gone:
            self._frontier.finish(visit.url, State.DROPPED, str(problem))
        elif self._has_expired(last):
            self._frontier.finish(visit.url, State.DROPPED, f"{problem}, for over {self._plan.keep_days:g} days")
        elif not self._frontier.has_page(visit.url):
            page = last.page._replace(unreadable_since=last.page.unreadable_since or time.time())
            self._follow_links(visit, last)
            self._store(Copy(page, last.body), State.KEPT, str(problem))

    def _has_expired(self, last: Copy) -> bool:
        now = time.time()
        return now - (last.page.unreadable_since or now) >= self._plan.keep_days * _DAY

    def _follow_links(self, visit: Visit, copy: Copy) -> bool:
        """Queue a page's links. Returns whether the page itself may be indexed."""
        found = page_links(copy.page, copy.body)
        self._queue(found.links, clean_url(found.base) or copy.page.url, max(visit.depth, _KNOWN_DEPTH) + 1)
        return found.may_index

    def _store(self, copy: Copy, state: State, reason: str | None = None) -> None:
        if not self._frontier.has_page(copy.page.url):
            write_page(self._work, copy.page, copy.body)
            self._frontier.store(copy.page, state, reason)
            self._pages += 1


def _state_after(problem: NotFetched, visit: Visit) -> State:
    if isinstance(problem, Skipped):
        return State.SKIPPED
    if visit.is_sitemap and visit.url.endswith("/sitemap.xml") and problem.is_gone:
        return State.ABSENT
    return State.FAILED_FOR_NOW if isinstance(problem, TemporaryFailure) else State.FAILED
