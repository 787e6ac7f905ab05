"""Running a service on a socket, or on standard input and output."""

import asyncio
import socket

import uvicorn

from askschema.errors import AskSchemaError
from askschema.server.app import create_app
from askschema.server.limits import ANSWER_SECONDS
from askschema.server.mcp_tools import mcp_server
from askschema.server.service import Service


def listen(host: str, port: int) -> socket.socket:
    """Port 0 takes any free one."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        raise AskSchemaError(f"Can't listen on {host}, port {port}: {error}. Give another --port or --host.") from None


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def serve_http(service: Service, listener: socket.socket) -> None:
    """Until SIGINT or SIGTERM. There is no access log, since URLs hold visitors' questions."""
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(
        create_app(service),
        ws="none",
        log_level="warning",
        access_log=False,
        server_header=False,
        timeout_keep_alive=75,  # longer than proxies keep an idle connection, so that they close it first
        timeout_graceful_shutdown=int(ANSWER_SECONDS),
    )
    uvicorn.Server(config).run([listener])


def serve_stdio(service: Service) -> None:
    """MCP alone, until standard input ends."""

    async def serve() -> None:
        async with service.running():
            await mcp_server(service).run_stdio_async()

    asyncio.run(serve())
