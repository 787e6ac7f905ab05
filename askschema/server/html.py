"""HTML replies, under a policy that lets a page run only the server's own scripts."""

from collections.abc import Iterable

from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from askschema.sentence import MAX_QUESTION
from askschema.server.limits import MAX_PLACE

PAGES = ("/", "/embed", "/docs", "/review")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; require-trusted-types-for 'script'"
)
_TEMPLATES = Environment(loader=PackageLoader("askschema.server"), autoescape=True, undefined=StrictUndefined)
_TEMPLATES.globals |= {"max_question": MAX_QUESTION, "max_place": MAX_PLACE}


def html_response(
    template: str,
    values: dict[str, object],
    *,
    framed_by: Iterable[str] = (),
    pictures: bool = False,
    status: int = 200,
) -> HTMLResponse:
    """With `pictures`, the page may show images from anywhere."""
    images = "'self' https: http: data:" if pictures else "'self'"
    ancestors = " ".join(sorted(framed_by)) or "'none'"
    policy = f"{_POLICY}; img-src {images}; frame-ancestors {ancestors}"
    headers = {"content-security-policy": policy, "cache-control": "no-cache"}
    return HTMLResponse(_TEMPLATES.get_template(template).render(values), status, headers)
