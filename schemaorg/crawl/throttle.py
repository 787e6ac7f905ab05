"""The pace of requests to one site."""

import asyncio
import time
from email.utils import parsedate_to_datetime

from schemaorg.crawl.http import Response

BUSY = (429, 503)
MAX_WAIT = 600  # seconds; a site that asks for a longer pause ends the crawl, to be resumed later
_MAX_FAILURES_IN_A_ROW = 12


class SiteUnavailable(Exception):
    """The crawl can't go on now."""


class Throttle:
    """Requests start half a response time apart, so that about two are in flight."""

    def __init__(self, delay: float) -> None:
        self._delay = delay
        self._latency = 0.2
        self._penalty = 0.0  # grows when the site says that it is busy, and fades
        self._last_start = float("-inf")
        self._paused_until = 0.0
        self._failures = 0
        self._turn = asyncio.Lock()

    async def wait(self) -> None:
        async with self._turn:
            while (left := self._next_start() - time.monotonic()) > 0:
                await asyncio.sleep(left)
            self._last_start = time.monotonic()

    def _next_start(self) -> float:
        gap = max(self._delay, self._latency / 2, self._penalty)
        return max(self._paused_until, self._last_start + gap)

    def obey_crawl_delay(self, seconds: float) -> None:
        if seconds > MAX_WAIT:
            raise SiteUnavailable(f"its robots.txt asks for {seconds:,.0f} s between requests")
        self._delay = max(self._delay, seconds)

    def note_success(self, response: Response) -> None:
        self._latency += (response.latency - self._latency) / 3
        self._failures = 0
        self._penalty *= 0.9

    def back_off(self, response: Response, attempt: int) -> None:
        """Slow down after a server's error, and pause for as long as it asks."""
        pause = _retry_after(response)
        if pause is not None and pause > MAX_WAIT:
            raise SiteUnavailable(f"it asks for a pause of {pause / 60:,.0f} minutes")
        if response.status in BUSY:
            self._penalty = min(max(self._penalty * 1.5, 0.1), 2)
            if pause is None:
                pause = 0.5 * 2**attempt
        self._paused_until = max(self._paused_until, time.monotonic() + (pause or 0))

    def note_outage(self, reason: str) -> None:
        """Count a page that found the whole site busy or unreachable."""
        self._failures += 1
        if self._failures >= _MAX_FAILURES_IN_A_ROW:
            raise SiteUnavailable(f"{self._failures} pages in a row failed ({reason})")


def _retry_after(response: Response) -> float | None:
    text = response.headers.get("Retry-After", "").strip()
    try:
        return float(text) if text.isdecimal() else parsedate_to_datetime(text).timestamp() - time.time()
    except ValueError:
        return None
