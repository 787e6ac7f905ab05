"""NLWeb's /ask, in its flat form: one JSON reply, or server-sent events."""

import uuid
from typing import Annotated, Any, Literal
from urllib.parse import parse_qsl

import orjson
from fastapi import APIRouter, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from askschema.answers import Answer
from askschema.answers.answer import Status
from askschema.errors import AskSchemaError
from askschema.server.api import Asker, QuestionText
from askschema.server.guard import foreign_origin
from askschema.server.responses import ERRORS, json_response
from askschema.server.service import Service

EVERY_SITE = "all"
_BEST_FIRST = ("answered", "needs_location", "no_results", "unsure")
Mode = Annotated[
    Literal["list", "summarize", "generate", "none"] | None,
    Field(description="Every mode gives the results and the answer's sentence."),
]


class NLWebQuestion(Asker):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    query: QuestionText
    site: str | None = Field(None, max_length=500, description="A site, several between commas, or `all`: the default.")
    query_id: str | None = Field(None, max_length=200, description="Comes back in the reply. By default, a new one.")
    mode: Mode = None
    generate_mode: Mode = None
    streaming: Annotated[bool, BeforeValidator(lambda given: str(given).lower() not in ("0", "false"))] = Field(
        True, description="Server-sent events, unless this is 0 or false."
    )


class Result(BaseModel):
    url: str
    name: str
    site: str
    score: int = Field(description="The parser's confidence, from 0 to 100. Every result matches exactly.")
    description: str
    schema_object: dict[str, Any]


class Reply(BaseModel):
    query_id: str
    results: list[Result]
    summary: str = Field(description="The answer as a sentence.")
    status: Status
    understood: str
    total: int
    suggestions: list[str]


async def reply_to(service: Service, given: NLWebQuestion, origin: str | None = None) -> Reply:
    """Of several sites, the one with the surest answer replies."""
    if given.site in service.sites:
        sites = [service.site(given.site, origin)]
    elif given.site and given.site != EVERY_SITE:
        sites = [service.site(name, origin) for name in dict.fromkeys(map(str.strip, given.site.split(",")))]
    else:
        sites = service.open_to(origin)
    # A question for one site is off topic for the others, so they don't record it.
    answers = {s.name: await service.ask(s, given.query, record=len(sites) == 1, **given.settings()) for s in sites}
    site, answer = min(answers.items(), key=lambda item: (_BEST_FIRST.index(item[1].status), -item[1].confidence))
    return Reply(
        query_id=given.query_id or str(uuid.uuid4()),
        results=[_result(site, answer, at) for at in range(len(answer.rows))],
        summary=" ".join((answer.text, *answer.notes)),
        status=answer.status,
        understood=answer.understood,
        total=answer.total,
        suggestions=list(answer.suggestions),
    )


def _result(site: str, answer: Answer, at: int) -> Result:
    shown, url = answer.display[at], answer.rows[at].get("url")
    facts = (f"{column.label}: {shown[column.key]}" for column in answer.columns[1:] if shown.get(column.key))
    return Result(
        url=url if isinstance(url, str) and url.lower().startswith(("http://", "https://")) else "",
        name=shown["name"],
        site=site,
        score=round(100 * answer.confidence),
        description=" · ".join(facts),
        schema_object={"@context": "https://schema.org", **orjson.loads(answer.markup[at] or "{}")},
    )


def nlweb_routes(service: Service) -> APIRouter:
    router = APIRouter(responses=ERRORS)
    body = {"requestBody": {"content": {"application/json": {"schema": NLWebQuestion.model_json_schema()}}}}

    @router.get("/ask", response_model=Reply, summary="Ask by NLWeb's protocol")
    async def ask(request: Request, given: Annotated[NLWebQuestion, Query()]) -> Response:
        """Streamed, the events are `result_batch` and `summary`, or else `error`; then `complete`."""
        given.query_id = given.query_id or str(uuid.uuid4())
        try:
            reply = (await reply_to(service, given, foreign_origin(request))).model_dump()
        except AskSchemaError as error:
            if not given.streaming:
                raise
            return _events(given.query_id, error={"error": str(error), "message": str(error)})
        if not given.streaming:
            return json_response(reply)
        batch = {"results": reply.pop("results")}
        return _events(given.query_id, result_batch=batch, summary={"message": reply.pop("summary"), **reply})

    @router.post("/ask", response_model=Reply, summary="Ask by NLWeb's protocol", openapi_extra=body)
    async def ask_by_post(request: Request) -> Response:
        """The parameters may be in the URL, in a JSON object or in a form."""
        try:
            given = NLWebQuestion.model_validate({**request.query_params, **_parameters(await request.body())})
        except ValidationError as error:
            raise RequestValidationError(error.errors()) from None
        return await ask(request, given)

    return router


def _parameters(body: bytes) -> dict[str, Any]:
    if not body.lstrip().startswith(b"{"):
        return dict(parse_qsl(body.decode(errors="replace")))
    try:
        return dict(orjson.loads(body))
    except ValueError as error:
        raise AskSchemaError(f"The body is not valid JSON: {error}.") from None


def _events(query_id: str, **messages: dict[str, Any]) -> Response:
    """An answer is whole within milliseconds, so its events go out together."""
    messages["complete"] = {}
    events = ({"message_type": kind, "query_id": query_id, **data} for kind, data in messages.items())
    stream = b"".join(b"data: %b\n\n" % orjson.dumps(event) for event in events)
    return Response(stream, media_type="text/event-stream", headers={"cache-control": "no-store"})
