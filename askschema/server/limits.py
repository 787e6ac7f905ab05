"""What the server refuses, and how it says so."""

import ctypes
import hashlib
import math
import secrets
import time
from ipaddress import IPv6Address, IPv6Network
from multiprocessing.sharedctypes import RawArray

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


class _Bucket(ctypes.Structure):
    _fields_ = (("client", ctypes.c_int64), ("tokens", ctypes.c_double), ("counted", ctypes.c_double))


class RateLimit:
    """A token bucket for each client, which holds a minute's requests.

    The buckets are in memory that a server's worker processes share. They take no lock: a race forgives one request.
    """

    def __init__(self, per_minute: int) -> None:
        self._per_minute, self._salt = per_minute, secrets.token_bytes(16)
        self._buckets = RawArray(_Bucket, MAX_CLIENTS)

    def spend(self, address: str) -> None:
        if not self._per_minute:
            return
        digest = hashlib.blake2b(_client(address).encode(), digest_size=7, salt=self._salt).digest()
        client, now, rate = int.from_bytes(digest), time.monotonic(), self._per_minute / 60
        bucket = self._buckets[client % MAX_CLIENTS]
        tokens: float = self._per_minute
        if bucket.client == client:  # else it takes over another's bucket, full
            tokens = min(tokens, bucket.tokens + max(0, now - bucket.counted) * rate)
        bucket.client, bucket.tokens, bucket.counted = client, tokens - 1 if tokens >= 1 else tokens, now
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
