"""NLWeb's flat form: plain parameters in, and one JSON reply or server-sent events out."""

import uuid
from typing import Annotated, Any, Literal

import orjson
from fastapi import Response
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from askschema.answers import Answer
from askschema.answers.answer import Status, facts_line, web_address
from askschema.errors import AskSchemaError
from askschema.server.api import Asker, Previous, QuestionText
from askschema.server.nlweb.asking import (
    Earlier,
    best_answer,
    event_stream,
    schema_object,
    summary_of,
    with_near_misses_listed,
)
from askschema.server.responses import json_response
from askschema.server.service import Service

Mode = Annotated[
    Literal["list", "summarize", "generate", "none"] | None,
    Field(description="Every mode gives the results and the answer's sentence."),
]


def _as_list(given: object) -> object:
    """In a URL or a form, NLWeb's clients write a list as a JSON array."""
    if isinstance(given, str):
        given = [given]
    if isinstance(given, list) and len(given) == 1 and str(given[0]).startswith("["):
        return orjson.loads(given[0])
    return [] if given is None else given


def _between_commas(given: object) -> object:
    names = _as_list(given)
    return ",".join(map(str, names)) if isinstance(names, list) else given


class FlatQuestion(Asker):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    query: QuestionText
    site: Annotated[str | None, BeforeValidator(_between_commas)] = Field(
        None, max_length=500, description="A site, several between commas, or `all`: the default."
    )
    prev: Annotated[Earlier, BeforeValidator(_as_list)] = Field(default_factory=list)
    previous: Previous = None
    decontextualized_query: str | None = Field(None, description="The whole question, to ask in place of the others.")
    query_id: str | None = Field(None, max_length=200, description="Comes back in the reply. By default, a new one.")
    mode: Mode = None
    generate_mode: Mode = None
    streaming: Annotated[bool, BeforeValidator(lambda given: str(given).lower() not in ("0", "false"))] = Field(
        True, description="Server-sent events, unless this is 0 or false."
    )


class Result(BaseModel):
    url: str = Field(description="The row's page; empty if it has none.")
    name: str = Field(description="The row's name.")
    site: str = Field(description="The site that answered.")
    score: int = Field(description="The parser's confidence, from 0 to 100; half of that for a near miss.")
    description: str = Field(description="The row's main facts, on one line.")
    schema_object: dict[str, Any] = Field(description="The row as schema.org JSON-LD.")


class Reply(BaseModel):
    query_id: str = Field(description="The request's, or a new one.")
    results: list[Result] = Field(description="One page of rows, and then any near misses.")
    summary: str = Field(description="The answer as a sentence.")
    status: Status = Field(description="How the question fared.")
    understood: str = Field(description="The question as it was read, in words.")
    program: str = Field(description="The question as ThingTalk. Give it as `previous` to ask a follow-up.")
    total: int = Field(description="How many rows there are, on all pages.")
    suggestions: list[str] = Field(description="When unsure: questions that can be answered.")


async def reply_to(service: Service, given: FlatQuestion, origin: str | None = None) -> Reply:
    if given.decontextualized_query:
        question, earlier, previous = given.decontextualized_query, [], None
    else:
        question, earlier, previous = given.query, given.prev, given.previous
    site, answer = await best_answer(
        service, given.site, origin, question, earlier, previous=previous, **given.settings()
    )
    answer = with_near_misses_listed(answer)
    return Reply(
        query_id=given.query_id or str(uuid.uuid4()),
        results=[_result(site, answer, at) for at in range(len(answer.rows))],
        summary=summary_of(answer),
        status=answer.status,
        understood=answer.understood,
        program=answer.program,
        total=answer.total,
        suggestions=list(answer.suggestions),
    )


def _result(site: str, answer: Answer, at: int) -> Result:
    is_near_miss = at >= len(answer.rows) - len(answer.related)
    return Result(
        url=web_address(answer.rows[at].get("url")) or "",
        name=answer.display[at]["name"],
        site=site,
        score=round((50 if is_near_miss else 100) * answer.confidence),
        description=facts_line(answer.columns, answer.display[at]),
        schema_object=schema_object(answer, at),
    )


async def flat_response(service: Service, given: FlatQuestion, origin: str | None) -> Response:
    given.query_id = given.query_id or str(uuid.uuid4())
    try:
        reply = (await reply_to(service, given, origin)).model_dump()
    except AskSchemaError as error:
        if not given.streaming:
            raise
        return _events(given.query_id, error={"error": str(error), "message": str(error)})
    if not given.streaming:
        return json_response(reply)
    batch = {"results": reply.pop("results")}
    return _events(given.query_id, result_batch=batch, summary={"message": reply.pop("summary"), **reply})


def _events(query_id: str, **messages: dict[str, Any]) -> Response:
    messages["complete"] = {}
    return event_stream((None, {"message_type": kind, "query_id": query_id, **data}) for kind, data in messages.items())
