"""What every request passes first: its size and rate, the name that it came by, and the page that sent it."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from fastapi import Request, Response
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from askschema.server.limits import MAX_BODY, Refusal
from askschema.server.responses import error_response
from askschema.server.service import Service

_OPEN_TO_LISTED_ORIGINS = ("/api/", "/ask", "/feed", "/health", "/embed.js")
_ALWAYS = [(b"x-content-type-options", b"nosniff"), (b"referrer-policy", b"strict-origin"), (b"vary", b"Origin")]
_PREFLIGHT = {
    "access-control-allow-methods": "GET, POST",
    "access-control-allow-headers": "Content-Type",
    "access-control-max-age": "600",
}


def foreign_origin(request: Request) -> str | None:
    """The origin of the page that sent a request, if it is another site's."""
    origin: str | None = request.scope["foreign_origin"]
    return origin


class Guard:
    """ASGI middleware. It does CORS itself, since the listed origins change when an agent is rebuilt."""

    def __init__(self, app: ASGIApp, service: Service) -> None:
        self._app, self._service = app, service
        self._hosts = {"localhost", *(_hostname(host) for host in service.options.hosts)} - {""}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers, added, app = Headers(scope=scope), _ALWAYS, self._app
        origin = scope["foreign_origin"] = self._foreign_origin(headers)
        try:
            self._check_host(headers.get("host", ""))
            if origin:
                self._check_origin(origin, scope["path"])
                added = [*added, (b"access-control-allow-origin", origin.encode())]
                app = Response(status_code=204, headers=_PREFLIGHT) if scope["method"] == "OPTIONS" else app
            _check_size(scope["query_string"], headers.get("content-length", "0"))
            if scope["path"] != "/health":
                self._service.options.rate_limit.spend(scope["client"][0] if scope.get("client") else "")
        except Refusal as refusal:
            app = error_response(Request(scope), refusal)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *added]
            await send(message)

        return await app(scope, receive, send_with_headers)

    def _foreign_origin(self, headers: Headers) -> str | None:
        """A proxy may rewrite Host, so the browser's own word and the owner's names for the server count too."""
        origin = headers.get("origin")
        if origin is None or headers.get("sec-fetch-site") == "same-origin":
            return None
        return None if origin.partition("://")[2] in (headers.get("host"), *self._service.options.hosts) else origin

    def _check_host(self, host: str) -> None:
        """A stranger's page can point its own name at this server (DNS rebinding), but not an address."""
        name = _hostname(host)
        try:
            if name not in self._hosts:
                ip_address(name)
        except ValueError:
            message = f"This server doesn't answer to the name {name!r}. Its owner can add it with --allow-host."
            raise Refusal(421, message) from None

    def _check_origin(self, origin: str, path: str) -> None:
        if not path.startswith(_OPEN_TO_LISTED_ORIGINS):
            raise Refusal(403, "Another site's page may not use this address.")
        if not self._service.open_to(origin):
            raise Refusal(403, f"Pages at {origin} may not ask this server. Its owner can list them with --origin.")


def _check_size(query: bytes, body_length: str) -> None:
    """A chunked body states no length. The application cuts that off as it reads."""
    if len(query) > MAX_BODY:
        raise Refusal(414, f"The URL is over the limit of {MAX_BODY:,} bytes. Shorten the question.")
    if int(body_length) > MAX_BODY:
        raise Refusal(413, f"The body is over the limit of {MAX_BODY:,} bytes. Shorten the question.")


def _hostname(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""
