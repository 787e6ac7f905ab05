"""One HTTP request, within limits of time and size. Redirects are the caller's to follow."""

import asyncio
import socket
import ssl
import time
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.metadata import version

import httpx2

ROBOT_NAME = "askschema"
_NETWORK_ERRORS = (httpx2.HTTPError, httpx2.InvalidURL, OSError, UnicodeError)
_CAUSES = (
    (TimeoutError, "timed out"),
    (socket.gaierror, "unknown host"),
    (ConnectionRefusedError, "connection refused"),
)


class NotFetched(Exception):
    """A URL that gave no page. The message is the reason under which it is counted."""

    def __init__(self, reason: str, *, is_gone: bool = False) -> None:
        super().__init__(reason)
        self.is_gone = is_gone  # the site says that the page is no more, or is not for us


class Skipped(NotFetched):
    """Passed over on purpose."""


class Failed(NotFetched):
    """Asking again now would not help."""


class TemporaryFailure(Failed):
    """Worth another try."""


@dataclass(frozen=True)
class Response:
    url: str
    status: int
    headers: httpx2.Headers
    body: bytes
    latency: float  # seconds until the headers came
    redirected_temporarily: bool = False


def new_client() -> httpx2.AsyncClient:
    headers = {
        "User-Agent": f"{ROBOT_NAME}/{version('askschema')} (reads schema.org markup)",
        "Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
        "Accept-Language": "en",
    }
    return httpx2.AsyncClient(headers=headers, timeout=None)


async def get(
    client: httpx2.AsyncClient,
    url: str,
    headers: Mapping[str, str],
    max_bytes: int,
    timeout: float,
    address: str | None = None,
) -> Response:
    """`address` is the IP address to connect to, where the host must not be looked up a second time."""
    started = time.monotonic()
    try:
        target, extensions = httpx2.URL(url), {}
        if address:
            headers = {**headers, "Host": target.netloc.decode(), "Connection": "close"}
            target, extensions = target.copy_with(host=address), {"sni_hostname": target.raw_host.decode()}
        async with (
            asyncio.timeout(timeout),
            client.stream("GET", target, headers=headers, extensions=extensions) as reply,
        ):
            latency = time.monotonic() - started
            return Response(url, reply.status_code, reply.headers, await _read_body(reply, max_bytes), latency)
    except _NETWORK_ERRORS as error:
        raise _failure(error) from error


async def _read_body(reply: httpx2.Response, max_bytes: int) -> bytes:
    if int(reply.headers.get("Content-Length", 0)) > max_bytes:
        raise Skipped("too large")
    body = bytearray()
    async for chunk in reply.aiter_bytes():  # decompressed, a megabyte at most at a time
        body += chunk
        if len(body) > max_bytes:
            raise Skipped("too large")
    return bytes(body)


def _failure(error: BaseException | None) -> Failed:
    """httpx wraps the error that names the cause."""
    while error is not None:
        if isinstance(error, ssl.SSLCertVerificationError):
            return Failed("untrusted TLS certificate")
        for kind, reason in _CAUSES:
            if isinstance(error, kind):
                return TemporaryFailure(reason)
        error = error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error.__cause__ or error.__context__
    return TemporaryFailure("connection failed")
