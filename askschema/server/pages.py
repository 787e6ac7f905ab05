"""The HTML pages. Their addresses are all relative, so a proxy may serve them under any path."""

from collections.abc import Iterable
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from askschema.sentence import MAX_QUESTION
from askschema.server.limits import MAX_PLACE
from askschema.server.reference import endpoints
from askschema.server.service import Service
from askschema.server.site import Site

STATIC = Path(__file__).with_name("static")
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; require-trusted-types-for 'script'"
)


def page_routes(service: Service) -> APIRouter:
    router = APIRouter(include_in_schema=False)
    templates = Environment(loader=PackageLoader("askschema.server"), autoescape=True, undefined=StrictUndefined)
    templates.globals |= {"sites": list(service.sites), "recording": service.options.record}
    templates.globals |= {"max_question": MAX_QUESTION, "max_place": MAX_PLACE}

    def chosen(name: str | None) -> Site:
        return service.site(name or next(iter(service.sites)))

    def page(template: str, site: Site, framed_by: Iterable[str] = (), **values: object) -> Response:
        ancestors = " ".join(sorted(framed_by)) or "'none'"
        headers = {"content-security-policy": f"{POLICY}; frame-ancestors {ancestors}", "cache-control": "no-cache"}
        return HTMLResponse(templates.get_template(template).render(site=site.about, **values), headers=headers)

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
        return page("docs.html", chosen(site), endpoints=endpoints(request.app.openapi()))

    if service.options.owner_token:

        @router.get("/review")
        async def review(site: str | None = None) -> Response:
            """An empty shell: all that it shows needs the token."""
            return page("review.html", chosen(site))

    return router
