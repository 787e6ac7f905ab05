"""Running stages from Python, with the outcome as a result or an error rather than as a log."""

import logging
import socket
import sys
import time
from collections.abc import Sequence
from urllib.parse import urlsplit

import luigi
from luigi.execution_summary import LuigiStatusCode
from luigi.rpc import RPCError
from luigi.setup_logging import InterfaceLogging

from askschema.errors import AskSchemaError
from pipeline.tasks.base import Stage

POLL_SECONDS = 1


def run_stages(stages: Sequence[Stage], workers: int = 1, scheduler: str | None = None) -> None:
    """Bring the stages up to date. `scheduler` is the URL of a `luigid` that shares the work with other hosts."""
    if scheduler:
        _require_listening(scheduler)
    for stage in stages:
        stage.with_prerequisites()  # raises for a mistake in any domain's settings, before work starts on the others
    _log_errors_only()
    place = {"scheduler_url": scheduler} if scheduler else {"local_scheduler": True}
    while not all(stage.complete() for stage in stages):
        try:
            result = luigi.build(stages, workers=workers, detailed_summary=True, **place)
        except RPCError as error:
            raise AskSchemaError(
                f"The scheduler at {scheduler} stopped answering. Start it, and build again."
            ) from error
        if result.status is LuigiStatusCode.FAILED and workers == 1:
            raise SystemExit(1)  # the stage has said why
        others_hold_the_rest = scheduler and result.status is LuigiStatusCode.NOT_RUN
        if result.status is not LuigiStatusCode.SUCCESS and not others_hold_the_rest:
            raise AskSchemaError("The build stopped. Finished stages and the last good agent are kept.")
        if not scheduler:
            return
        time.sleep(POLL_SECONDS)  # then take over the stages of any worker that has died


def _require_listening(scheduler: str) -> None:
    """Luigi itself would retry for a minute."""
    try:
        url = urlsplit(scheduler)
        if url.scheme not in ("http", "https") or not url.hostname:
            raise ValueError("it is not a URL such as http://127.0.0.1:8082")
        socket.create_connection((url.hostname, url.port or socket.getservbyname(url.scheme)), timeout=10).close()
    except (OSError, ValueError) as error:
        raise AskSchemaError(f"The scheduler {scheduler} can't be reached: {error}. Is `luigid` there?") from None


def _log_errors_only() -> None:
    InterfaceLogging._configured = True
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(logging.Formatter("Error: %(message)s"))
    logger = logging.getLogger("luigi-interface")
    logger.handlers, logger.propagate = [handler], False
    logger.setLevel(logging.ERROR)
