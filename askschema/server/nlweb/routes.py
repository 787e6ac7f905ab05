"""/ask, which tells NLWeb's two forms apart."""

from typing import Annotated, Any
from urllib.parse import parse_qsl

import orjson
from fastapi import APIRouter, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError

from askschema.errors import AskSchemaError
from askschema.server.guard import foreign_origin
from askschema.server.nlweb.flat import FlatQuestion, Reply, flat_response
from askschema.server.nlweb.nested import nested_response
from askschema.server.responses import ERRORS
from askschema.server.service import Service


def nlweb_routes(service: Service) -> APIRouter:
    router = APIRouter(responses=ERRORS)
    body = {"requestBody": {"content": {"application/json": {"schema": FlatQuestion.model_json_schema()}}}}

    @router.get("/ask", response_model=Reply, summary="Ask by NLWeb's protocol")
    async def ask(request: Request, given: Annotated[FlatQuestion, Query()]) -> Response:
        """Streamed, the events are `result_batch` and `summary`, or else `error`; then `complete`."""
        return await flat_response(service, given, foreign_origin(request))

    @router.post("/ask", response_model=Reply, summary="Ask by NLWeb's protocol", openapi_extra=body)
    async def ask_by_post(request: Request) -> Response:
        """The parameters may be in the URL, in a JSON object or in a form.

        A JSON object whose `query` is an object is NLWeb's nested form, and is answered in that form.
        """
        given = {**request.query_params, **_parameters(await request.body())}
        if isinstance(given.get("query"), dict):
            return await nested_response(service, given, request.headers.get("accept", ""), foreign_origin(request))
        try:
            question = FlatQuestion.model_validate(given)
        except ValidationError as error:
            raise RequestValidationError(error.errors()) from None
        return await ask(request, question)

    return router


def _parameters(body: bytes) -> dict[str, Any]:
    if not body.lstrip().startswith(b"{"):
        return dict(parse_qsl(body.decode(errors="replace")))
    try:
        return dict(orjson.loads(body))
    except ValueError as error:
        raise AskSchemaError(f"The body is not valid JSON: {error}.") from None
