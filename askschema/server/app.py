"""The web application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from mcp.server.transport_security import TransportSecuritySettings
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from askschema.errors import AskSchemaError
from askschema.server.api import api_routes
from askschema.server.feed import feed_routes
from askschema.server.guard import Guard
from askschema.server.limits import MAX_BODY
from askschema.server.mcp_tools import mcp_server
from askschema.server.nlweb.routes import nlweb_routes
from askschema.server.pages import STATIC, Assets, page_routes
from askschema.server.responses import handle_error
from askschema.server.review import review_routes
from askschema.server.service import Service


def create_app(service: Service) -> ASGIApp:
    mcp = mcp_server(service)
    guarded = TransportSecuritySettings(enable_dns_rebinding_protection=False)  # Guard checks Host and Origin
    mcp_app = mcp.streamable_http_app(json_response=True, stateless_http=True, transport_security=guarded)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with service.running(), mcp.session_manager.run():
            yield

    app = FastAPI(
        title="askschema",
        summary="Exact answers to questions about a site, from its schema.org markup.",
        version=version("askschema"),
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        lifespan=lifespan,
        max_body_size=MAX_BODY,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers=dict.fromkeys((AskSchemaError, RequestValidationError, HTTPException), handle_error),
    )
    for routes in (api_routes, feed_routes, nlweb_routes, page_routes):
        app.include_router(routes(service))
    if token := service.options.owner_token:
        app.include_router(review_routes(service, token))
    app.router.routes += mcp_app.routes
    app.mount("/static", Assets(directory=STATIC))
    return Guard(app, service)
