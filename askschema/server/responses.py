"""JSON replies, and errors."""

from collections.abc import Iterable, Mapping
from typing import Any

import orjson
from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from askschema.server.html import PAGES, html_response
from askschema.server.limits import Refusal


class Error(BaseModel):
    error: str = Field(description="The cause and the remedy.")


ERRORS: dict[int | str, dict[str, Any]] = {"4XX": {"model": Error, "description": "Bad input, or over a limit."}}


def json_response(data: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(orjson.dumps(data), status, {"cache-control": "no-store", **(headers or {})}, "application/json")


def error_response(request: Request, error: Exception) -> Response:
    """JSON, or a page where a person asked for one."""
    message, status = str(error), 400
    headers: Mapping[str, str] | None = None
    if isinstance(error, RequestValidationError):
        message = faults(error.errors())
    elif isinstance(error, HTTPException):
        message, status, headers = f"{error.detail}. The API is described at /docs.", error.status_code, error.headers
    elif isinstance(error, Refusal):
        status, headers = error.status, {"retry-after": str(error.retry_after)} if error.retry_after else {}
    message, path = message.encode(errors="replace").decode(), request.scope["path"]
    if path in PAGES and "text/html" in request.headers.get("accept", ""):
        values = {"message": message, "is_embedded": path == "/embed", "theme": request.query_params.get("theme", "")}
        page = html_response("error.html", values, framed_by=["*"], status=status)  # nothing on it acts
        page.headers.update(headers or {})
        return page
    return json_response({"error": message}, status, headers)


async def handle_error(request: Request, error: Exception) -> Response:
    return error_response(request, error)


def faults(errors: Iterable[Mapping[str, Any]]) -> str:
    """Pydantic's errors as sentences."""
    sentences = []
    for error in errors:
        name = next((part for part in reversed(error["loc"]) if isinstance(part, str)), "body")
        if name == "body":
            sentences.append("The body must be a JSON object, sent as application/json.")
        else:
            sentences.append(f"`{name}`: {error['msg'].removeprefix('Value error, ')}.")
    return " ".join(sentences)
