"""What the server refuses, and how it says so."""

import math
import time
from ipaddress import IPv6Address, IPv6Network

from askschema.errors import AskSchemaError

MAX_BODY = 32_768  # bytes of a request's body, and of its query string
MAX_PROGRAM = 4_000  # characters
MAX_EARLIER = 10  # questions of a conversation that are read again for a follow-up
MAX_PLACE = 200  # characters
MAX_PAGE = 100  # rows
MAX_WAITING = 1_000  # questions being answered or in the queue
ANSWER_SECONDS = 15.0  # from a question's arrival to its answer
REQUESTS_PER_MINUTE = 12_000  # from one address
MAX_CLIENTS = 50_000  # addresses whose rate is remembered


class Refusal(AskSchemaError):
    """An error with an HTTP status of its own. Any other AskSchemaError is a 400."""

    def __init__(self, status: int, message: str, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.status, self.retry_after = status, retry_after


class RateLimit:
    """A token bucket for each client, which holds a minute's requests. For the event loop's thread alone."""

    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._buckets: dict[str, tuple[float, float]] = {}  # tokens and when they were counted; least recent first

    def spend(self, address: str) -> None:
        if not self._per_minute:
            return
        client, now, rate = _client(address), time.monotonic(), self._per_minute / 60
        tokens, counted = self._buckets.pop(client, (self._per_minute, now))
        tokens = min(self._per_minute, tokens + (now - counted) * rate)
        self._buckets[client] = (tokens - 1 if tokens >= 1 else tokens, now)
        if len(self._buckets) > MAX_CLIENTS:
            del self._buckets[next(iter(self._buckets))]
        if tokens < 1:
            message = f"That is over the limit of {self._per_minute:,} requests a minute. Wait a moment, and ask again."
            raise Refusal(429, message, math.ceil((1 - tokens) / rate))


def _client(address: str) -> str:
    """One subscriber holds a whole IPv6 /64."""
    if ":" not in address:
        return address
    try:
        parsed = IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
