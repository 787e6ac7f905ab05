"""Running a service on a socket, or on standard input and output."""

import asyncio
import logging
import multiprocessing
import signal
import socket
import sys
import threading
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from askschema.errors import AskSchemaError
from askschema.server.app import create_app
from askschema.server.limits import ANSWER_SECONDS
from askschema.server.mcp_tools import mcp_server
from askschema.server.service import Options, Service

_HUNG_SECONDS = 60  # a worker that is silent for so long is replaced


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


def log_to_stderr() -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("askschema.server").setLevel(logging.INFO)


def serve_http(service: Service, listener: socket.socket) -> None:
    """Until SIGINT or SIGTERM. With several workers, this process only replaces those that die."""
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if service.options.workers == 1:
        uvicorn.Server(_config(partial(create_app, service), 1)).run([listener])
        return
    for site in service.sites.values():
        with site.agent() as agent:
            agent.close()
    app = partial(_worker_app, [site.folder for site in service.sites.values()], service.options)
    supervisor = Multiprocess(_config(app, service.options.workers), [listener])
    supervisor.run()
    if any(worker.exitcode == STARTUP_FAILURE for worker in supervisor.processes):
        raise AskSchemaError("The server stopped, as a worker could not start. Mend that, and serve again.")


def _config(app: Callable[[], ASGIApp], workers: int) -> uvicorn.Config:
    """There is no access log, since URLs hold visitors' questions."""
    return uvicorn.Config(
        app,
        factory=True,
        workers=workers,
        ws="none",
        log_level="warning",
        access_log=False,
        server_header=False,
        timeout_keep_alive=75,  # longer than proxies keep an idle connection, so that they close it first
        timeout_graceful_shutdown=int(ANSWER_SECONDS),
        timeout_worker_healthcheck=_HUNG_SECONDS,
    )


def _worker_app(folders: Sequence[Path], options: Options) -> ASGIApp:
    log_to_stderr()
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    try:
        return create_app(Service(folders, options))
    except AskSchemaError as error:
        print("Error:", error, file=sys.stderr)
        sys.exit(STARTUP_FAILURE)


def _stop_with_parent() -> None:
    """The workers of a server that was killed would otherwise keep its port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)


def serve_stdio(service: Service) -> None:
    """MCP alone, until standard input ends."""

    async def serve() -> None:
        async with service.running():
            await mcp_server(service).run_stdio_async()

    asyncio.run(serve())
