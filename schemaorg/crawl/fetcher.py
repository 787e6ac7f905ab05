"""One URL, fetched politely: within robots.txt, at the site's pace, with retries, and never off the site."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime

from protego import Protego
from scrapy import Request, exceptions
from scrapy.http import Response

from schemaorg import limits
from schemaorg.crawl.scope import OFF_SITE, CrawlPlan, clean_url, origin_of, site_of

ROBOT_NAME = "askschema"
BLOCKED = "blocked by robots.txt"
MAX_REDIRECTS = 10
MAX_WAIT = 600  # seconds; a site that asks for a longer pause ends the crawl, to be resumed later
_TRIES = 3
_MAX_FAILURES_IN_A_ROW = 12
_ROBOTS_BYTES = 512 * 1024  # what RFC 9309 asks a crawler to parse
_BUSY = (429, 503)
_ERRORS = (
    (exceptions.DownloadTimeoutError, "timed out"),
    (exceptions.CannotResolveHostError, "unknown host"),
    (exceptions.DownloadConnectionRefusedError, "connection refused"),
)


class NotFetched(Exception):
    def __init__(self, reason: str, *, failed: bool = True, may_pass: bool = False, target: str | None = None) -> None:
        super().__init__(reason)
        self.reason, self.failed, self.may_pass, self.target = reason, failed, may_pass, target


class SiteUnavailable(Exception):
    """The crawl can't go on now."""


@dataclass
class _Pace:
    """One site's. Requests start half a response time apart, so that about two are in flight."""

    least_gap: float
    latency: float = 0.2
    penalty: float = 0  # grows when the site says that it is busy, and fades
    last_start: float = float("-inf")
    paused_until: float = 0
    failures: int = 0
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def wait(self) -> None:
        async with self.turn:
            while (left := self._next_start() - time.monotonic()) > 0:
                await asyncio.sleep(left)
            self.last_start = time.monotonic()

    def _next_start(self) -> float:
        return max(self.paused_until, self.last_start + max(self.least_gap, self.latency / 2, self.penalty))


def header(response: Response, name: str) -> str | None:
    value = response.headers.get(name)
    return value.decode("latin-1") if value else None


def _retry_after(response: Response) -> float | None:
    text = (header(response, "Retry-After") or "").strip()
    try:
        return float(text) if text.isdecimal() else parsedate_to_datetime(text).timestamp() - time.time()
    except ValueError:
        return None


def _failure(error: Exception) -> NotFetched:
    if isinstance(error, exceptions.DownloadCancelledError | exceptions.IgnoreRequest):
        return NotFetched("too large", failed=False)  # as sent, or once decompressed
    if "certificate" in repr(error).lower() or "VerificationError" in repr(error):
        return NotFetched("untrusted TLS certificate")
    return NotFetched(
        next((why for kind, why in _ERRORS if isinstance(error, kind)), "connection failed"), may_pass=True
    )


class Fetcher:
    def __init__(self, plan: CrawlPlan, download: Callable[[Request], Awaitable[Response]]) -> None:
        self._plan, self._download = plan, download
        self._paces: dict[str, _Pace] = defaultdict(lambda: _Pace(plan.delay))
        self._robots: dict[str, asyncio.Task[Protego]] = {}

    async def robots(self, url: str) -> Protego:
        origin = origin_of(url)
        if origin not in self._robots:
            self._robots[origin] = asyncio.create_task(self._read_robots(origin))
        return await self._robots[origin]

    async def _read_robots(self, origin: str) -> Protego:
        try:
            body = (await self._follow(f"{origin}/robots.txt", lambda _: {}, limits.MAX_PAGE_BYTES, False)).body
        except NotFetched as refusal:
            if refusal.may_pass or "TLS" in refusal.reason:  # the rules are unknown, so nothing may be fetched
                raise NotFetched(f"robots.txt: {refusal.reason}", may_pass=refusal.may_pass) from None
            body = b""
        rules = Protego.parse(body[:_ROBOTS_BYTES].decode("utf-8-sig", "replace"))
        pace = self._paces[site_of(origin)]
        pace.least_gap = max(pace.least_gap, rules.crawl_delay(ROBOT_NAME) or 0)
        if pace.least_gap > MAX_WAIT:
            raise SiteUnavailable(f"its robots.txt asks for {pace.least_gap:,.0f} s between requests")
        return rules

    async def fetch(self, url: str, headers_for: Callable[[str], dict[str, str]], max_bytes: int) -> Response:
        """A response with status 2xx or 304. `headers_for` may raise NotFetched for a URL that a redirect names."""
        return await self._follow(url, headers_for, max_bytes, True)

    async def _follow(
        self, url: str, headers_for: Callable[[str], dict[str, str]], max_bytes: int, obey_robots: bool
    ) -> Response:
        for _ in range(MAX_REDIRECTS + 1):
            headers = headers_for(url)
            if obey_robots and not (await self.robots(url)).can_fetch(url, ROBOT_NAME):
                raise NotFetched(BLOCKED, failed=False)
            response = await self._with_retries(url, headers, max_bytes)
            if 200 <= response.status < 300 or response.status == 304:
                return response
            location = response.headers.get("Location")
            if not location or not 300 <= response.status < 400:
                raise NotFetched(f"HTTP {response.status}")
            target = clean_url(location.decode(errors="replace"), url)
            refusal = self._plan.refusal(target, is_link=False) if target else OFF_SITE
            if refusal or not target:
                raise NotFetched(
                    f"redirects to a URL {refusal}" if refusal == OFF_SITE else str(refusal),
                    failed=False,
                    target=target,
                )
            url = target
        raise NotFetched("redirect loop")

    async def _with_retries(self, url: str, headers: dict[str, str], max_bytes: int) -> Response:
        pace = self._paces[site_of(url)]
        for attempt in range(_TRIES):
            await pace.wait()
            request = Request(url, headers=headers, meta={"download_maxsize": max_bytes})
            try:
                response = await self._download(request)
            except Exception as error:  # the network's errors share no class
                failure, is_sitewide = _failure(error), True
            else:
                pace.latency += (request.meta.get("download_latency", pace.latency) - pace.latency) / 3
                if response.status < 500 and response.status not in (408, 429):
                    pace.failures, pace.penalty = 0, pace.penalty * 0.9
                    return response
                failure, is_sitewide = NotFetched(f"HTTP {response.status}", may_pass=True), response.status in _BUSY
                self._back_off(pace, response, attempt)
            if not failure.may_pass:
                raise failure
            if attempt < _TRIES - 1:
                await asyncio.sleep(0.25 * 3**attempt)
        pace.failures += is_sitewide
        if pace.failures >= _MAX_FAILURES_IN_A_ROW:
            raise SiteUnavailable(f"{pace.failures} pages in a row failed ({failure.reason})")
        raise failure

    def _back_off(self, pace: _Pace, response: Response, attempt: int) -> None:
        pause = _retry_after(response)
        if pause is not None and pause > MAX_WAIT:
            raise SiteUnavailable(f"it asks for a pause of {pause / 60:,.0f} minutes")
        if response.status in _BUSY:
            pace.penalty = min(max(pace.penalty * 1.5, 0.1), 2)
            pause = 0.5 * 2**attempt if pause is None else pause
        pace.paused_until = max(pace.paused_until, time.monotonic() + (pause or 0))
