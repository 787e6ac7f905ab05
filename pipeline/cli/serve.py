"""`askschema serve`: the page, the APIs and MCP."""

import secrets
import socket
import sys
from typing import Annotated

import typer

from askschema.cores import usable_cores
from askschema.errors import AskSchemaError
from askschema.server.limits import REQUESTS_PER_MINUTE, RateLimit
from pipeline.cli.options import Outputs
from pipeline.domain.locations import agent_folder


def serve(
    domains: Annotated[list[str], typer.Argument(metavar="DOMAIN...", help="Built domains, or their agent folders.")],
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="Where to listen; 0.0.0.0 is everywhere.")] = "127.0.0.1",
    origin: Annotated[
        list[str] | None, typer.Option(metavar="URL", help="A site that may embed the box. May be given many times.")
    ] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A name that the server is reached by, as behind a proxy.")
    ] = None,
    rate_limit: Annotated[
        int, typer.Option(min=0, metavar="N", help="Requests a minute from one address; 0 for no limit.")
    ] = REQUESTS_PER_MINUTE,
    workers: Annotated[int, typer.Option(min=0, max=256, metavar="N", help="Processes; 0 for one on each core.")] = 1,
    teach: Annotated[bool, typer.Option("--teach", help="Add a review page, for the owner alone.")] = False,
    record: Annotated[bool, typer.Option("--record", help="Keep unsure and down-voted questions to review.")] = False,
    pictures: Annotated[
        bool, typer.Option(help="Show rows' pictures, from the addresses in the site's markup.")
    ] = True,
    stdio: Annotated[bool, typer.Option("--stdio", help="Serve MCP on standard input and output instead.")] = False,
    outputs: Outputs = None,
) -> None:
    """Serve agents as a web page, a JSON API, NLWeb and MCP."""
    if stdio and teach:
        raise AskSchemaError("The review page needs HTTP. Leave out --stdio or --teach.")
    folders, origins = [agent_folder(domain, outputs) for domain in domains], _origins(origin or [])
    from askschema.server.run import listen, log_to_stderr, serve_http, serve_stdio, url_of
    from askschema.server.service import Options, Service

    log_to_stderr()
    names = (name.lower().rpartition("://")[2].strip("/") for name in (host, socket.gethostname(), *(allow_host or ())))
    token = secrets.token_urlsafe(24) if teach else None
    options = Options(origins, tuple(names), RateLimit(rate_limit), record, token, pictures, workers or usable_cores())
    if stdio:
        serve_stdio(Service(folders, options))
        return
    with listen(host, port) as listener:
        service, url = Service(folders, options), url_of(listener)
        lines = [f"Serving {', '.join(service.sites)} at {url}/ (API: {url}/docs, MCP: {url}/mcp). Ctrl-C stops it."]
        if record:
            lines += [f"Recording unsure and down-voted questions in {kept.path}" for kept in service.recorded.values()]
        if token:
            lines.append(f"Review and teach at {url}/review#{token} (keep this link to yourself).")
        print(*lines, sep="\n", file=sys.stderr, flush=True)
        serve_http(service, listener)


def _origins(given: list[str]) -> tuple[str, ...]:
    from pydantic import ValidationError

    from pipeline.domain.settings import Settings

    try:
        return Settings(origins=tuple(given)).origins
    except ValidationError as error:
        raise AskSchemaError(f"--origin: {error.errors()[0]['msg'].removeprefix('Value error, ')}.") from None
