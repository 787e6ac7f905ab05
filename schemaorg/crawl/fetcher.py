"""One URL, fetched politely: within robots.txt, at the site's pace, with retries, and never off the site."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace

import httpx2
from protego import Protego

from schemaorg import limits
from schemaorg.crawl.http import ROBOT_NAME, Failed, NotFetched, Response, Skipped, TemporaryFailure, get
from schemaorg.crawl.robots import checked_address, parse_robots_txt
from schemaorg.crawl.scope import CrawlPlan, clean_url, origin_of, site_of
from schemaorg.crawl.throttle import BUSY, Throttle

MAX_REDIRECTS = 10
_TRIES = 3
_GONE = (404, 410)
_MOVED_FOR_GOOD = (301, 308)


class Fetcher:
    def __init__(self, plan: CrawlPlan, client: httpx2.AsyncClient) -> None:
        self._plan, self._client = plan, client
        self._throttles: dict[str, Throttle] = defaultdict(lambda: Throttle(plan.delay))
        self._robots: dict[str, asyncio.Task[Protego]] = {}

    async def fetch(
        self, url: str, max_bytes: int, headers_for: Callable[[str], Mapping[str, str]] = lambda url: {}
    ) -> Response:
        """A response with status 2xx or 304. `headers_for` may raise NotFetched for a URL that a redirect names."""
        is_temporary = False
        is_start = url in self._plan.urls
        for _ in range(MAX_REDIRECTS + 1):
            headers = headers_for(url)
            if not (await self.robots(url)).can_fetch(url, ROBOT_NAME):
                raise Skipped("blocked by robots.txt", is_gone=not is_temporary)
            response = await self._get_with_retries(url, headers, max_bytes)
            if 200 <= response.status < 300 or response.status == 304:
                return replace(response, redirected_temporarily=is_temporary)
            if not _is_redirect(response):
                raise Failed(f"HTTP {response.status}", is_gone=response.status in _GONE)
            is_temporary = is_temporary or response.status not in _MOVED_FOR_GOOD
            url = _redirect_target(response)
            if site_of(url) not in self._plan.sites:
                reason = "redirects to a URL on another site"
                raise Skipped(f"{reason}: {url}" if is_start else reason, is_gone=not is_temporary)
            if refusal := self._plan.refusal(url, is_link=False):
                raise Skipped(refusal)
        raise Failed("redirect loop")

    async def robots(self, url: str) -> Protego:
        """The rules for a URL. Where they can't be known, this raises NotFetched."""
        origin = origin_of(url)
        if origin not in self._robots:
            self._robots[origin] = asyncio.create_task(self._read_robots(origin))
        return await self._robots[origin]

    async def _read_robots(self, origin: str) -> Protego:
        try:
            rules = parse_robots_txt(await self._fetch_robots(origin))
        except NotFetched as problem:
            raise type(problem)(f"robots.txt: {problem}") from None
        self._throttles[site_of(origin)].obey_crawl_delay(rules.crawl_delay(ROBOT_NAME) or 0)
        return rules

    async def _fetch_robots(self, origin: str) -> bytes:
        """Empty where the site has none. Of all requests, only this one follows a redirect to another host."""
        url = f"{origin}/robots.txt"
        for _ in range(MAX_REDIRECTS + 1):
            address = None if site_of(url) in self._plan.sites else await checked_address(url, origin)
            response = await self._get_with_retries(url, {}, limits.MAX_PAGE_BYTES, address)
            if not _is_redirect(response):
                return response.body if response.status < 300 else b""
            url = _redirect_target(response)
        raise Failed("redirect loop")

    async def _get_with_retries(
        self, url: str, headers: Mapping[str, str], max_bytes: int, address: str | None = None
    ) -> Response:
        throttle = self._throttles[site_of(url)]
        for attempt in range(_TRIES):
            if attempt:
                await asyncio.sleep(0.25 * 3 ** (attempt - 1))
            await throttle.wait()
            try:
                response = await get(self._client, url, headers, max_bytes, self._plan.timeout, address)
            except TemporaryFailure as failure:
                reason, is_outage = str(failure), True
                continue
            if response.status < 500 and response.status not in (408, 429):
                throttle.note_success(response)
                return response
            reason, is_outage = f"HTTP {response.status}", response.status in BUSY
            throttle.back_off(response, attempt)
        if is_outage:
            throttle.note_outage(reason)
        raise TemporaryFailure(reason)


def _is_redirect(response: Response) -> bool:
    return 300 <= response.status < 400 and "Location" in response.headers


def _redirect_target(response: Response) -> str:
    target = clean_url(response.headers["Location"], response.url)
    if target is None:
        raise Skipped("redirects to what is not a web address")
    return target
