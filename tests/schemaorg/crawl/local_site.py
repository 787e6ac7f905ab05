"""A real web server on loopback, whose answers a test sets."""

import ssl
import threading
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Reply(NamedTuple):
    status: int = 200
    body: str | bytes = ""
    headers: tuple[tuple[str, str], ...] = ()


class Hit(NamedTuple):
    path: str
    time: float
    status: int
    agent: str


def redirect(target: str) -> Reply:
    return Reply(302, headers=(("Location", target),))


def links(*targets: str) -> str:
    return "<html><body>" + "".join(f'<a href="{target}">link</a>' for target in targets)


def sitemap(*urls: str, index: bool = False) -> str:
    root, entry = ("sitemapindex", "sitemap") if index else ("urlset", "url")
    return f"<{root}>" + "".join(f"<{entry}><loc>{url}</loc></{entry}>" for url in urls) + f"</{root}>"


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: "LocalSite"

    def do_GET(self) -> None:
        arrived = time.monotonic()
        reply = self.server.routes.get(self.path) or self.server.otherwise
        reply = reply(self.path) if callable(reply) else reply
        status, body, headers = reply if isinstance(reply, Reply) else Reply(200, reply)
        body = body.encode() if isinstance(body, str) else body
        tag = f'"{zlib.crc32(body)}"'
        if status == 200 and self.headers["If-None-Match"] == tag:
            status, body = 304, b""
        self.server.hits.append(Hit(self.path, arrived, status, self.headers["User-Agent"]))
        self.send_response(status)
        usual = {"Content-Type": "text/html", "Content-Length": len(body), "ETag": tag}
        unchanged = [header for header in usual.items() if header[0] not in dict(headers)]
        for name, value in (*unchanged, *headers):
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def handle(self) -> None:
        with suppress(OSError):  # the crawler hangs up on what is too large or too slow
            super().handle()

    def log_message(self, *_: object) -> None:
        pass


class LocalSite(ThreadingHTTPServer):
    def __init__(self, tls: ssl.SSLContext | None = None) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.routes: dict[str, Reply | str | bytes | Callable[[str], Reply | str]] = {}
        self.otherwise: Reply | str | Callable[[str], Reply | str] = Reply(404)
        self.hits: list[Hit] = []
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()

    def paths(self) -> list[str]:
        return [hit.path for hit in self.hits]
