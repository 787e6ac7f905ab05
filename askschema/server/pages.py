"""The HTML pages. Their addresses are all relative, so a proxy may serve them under any path."""

from collections.abc import Iterable
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

from askschema.server.html import html_response
from askschema.server.reference import endpoints
from askschema.server.samples import sample_requests
from askschema.server.service import Service
from askschema.server.site import Site

STATIC = Path(__file__).with_name("static")


class Assets(StaticFiles):
    """A browser checks its copies each time, so that after an upgrade it mixes no old scripts with new ones."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["cache-control"] = "no-cache"
        return response


def page_routes(service: Service) -> APIRouter:
    router, options = APIRouter(include_in_schema=False), service.options

    def chosen(name: str | None) -> Site:
        return service.site(name or next(iter(service.sites)))

    def page(template: str, site: Site, framed_by: Iterable[str] = (), **values: object) -> Response:
        values |= {"site": site.about, "sites": list(service.sites), "recording": options.record}
        return html_response(template, values, framed_by=framed_by, pictures=options.pictures)

    @router.api_route("/", methods=["GET", "HEAD"])
    async def home(site: str | None = None) -> Response:
        return page("home.html", chosen(site))

    @router.get("/embed")
    async def embedded_box(site: str | None = None, theme: str = "light") -> Response:
        return page("embed.html", chosen(site), chosen(site).origins, theme=theme)

    @router.get("/embed.js")
    async def embed_script() -> Response:
        return FileResponse(STATIC / "embed.js", media_type="text/javascript", headers={"cache-control": "max-age=600"})

    @router.get("/docs")
    async def docs(request: Request, site: str | None = None) -> Response:
        samples = sample_requests(chosen(site).about)
        described = endpoints(request.app.openapi())
        return page("docs.html", chosen(site), endpoints=described, samples=samples, root=request.base_url)

    if options.owner_token:

        @router.get("/review")
        async def review(site: str | None = None) -> Response:
            """An empty shell: all that it shows needs the token."""
            return page("review.html", chosen(site))

    return router
