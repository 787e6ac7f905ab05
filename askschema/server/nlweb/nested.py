"""NLWeb's nested form, versions 0.54 and 0.55: `{query, context, prefer, meta}` in, and `{_meta, results}` out."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from fastapi import Response
from pydantic import BaseModel, Field, ValidationError

from askschema.answers import Answer
from askschema.answers.answer import web_address
from askschema.errors import AskSchemaError
from askschema.server.api import Asker, Limit, Offset, QuestionText, SiteName
from askschema.server.limits import Refusal
from askschema.server.nlweb.asking import (
    Earlier,
    best_answer,
    event_stream,
    schema_object,
    summary_of,
    with_near_misses_listed,
)
from askschema.server.responses import faults, json_response
from askschema.server.service import Service

Json = dict[str, Any]


@dataclass(frozen=True)
class Version:
    number: str
    summary_type: str

    def meta(self, response_type: str) -> Json:
        spelling = response_type.capitalize() if self is V054 else response_type
        return {"response_type": spelling, "version": self.number}


V054 = Version("0.54", "Summary")
V055 = Version("0.55", "SearchSummary")


class NestedQuery(BaseModel):
    text: QuestionText
    site: SiteName = None
    decontextualized_query: QuestionText | None = None
    max_results: Limit | None = None


class Context(BaseModel):
    prev: Earlier | None = None


class Prefer(BaseModel):
    streaming: bool | None = None
    mode: str | None = Field(None, description="With `list` alone, a list of rows comes without its summary.")


class Meta(BaseModel):
    version: str | None = None
    start_num: Offset | None = None


class NestedQuestion(Asker):
    query: NestedQuery
    context: Context | None = None
    prefer: Prefer | None = None
    meta: Meta | None = None


def version_of(meta: object) -> Version:
    """Version 0.54 has no `meta.version`: it says `api_version`, or nothing."""
    asked = meta.get("version") if isinstance(meta, dict) else None
    return V054 if asked is None or str(asked) == V054.number else V055


async def nested_reply(service: Service, given: NestedQuestion, origin: str | None = None) -> Json:
    query, meta = given.query, given.meta or Meta()
    version = version_of(meta.model_dump())
    earlier = given.context.prev if given.context and not query.decontextualized_query else None
    asker = given.settings() | {"limit": query.max_results or given.limit, "offset": meta.start_num or given.offset}
    question = query.decontextualized_query or query.text
    site, answer = await best_answer(service, query.site or given.site, origin, question, earlier or (), **asker)
    answer = with_near_misses_listed(answer)
    if answer.status in ("unsure", "needs_location") and not answer.related:
        return {"_meta": version.meta("elicitation"), "elicitation": _elicitation(answer)}
    results = [_result(answer, at) for at in range(len(answer.rows))]
    is_plain_list = (
        given.prefer and given.prefer.mode == "list" and results and answer.value is None and not answer.related
    )
    if not is_plain_list:
        results.append({"@type": version.summary_type, "text": summary_of(answer)})
    about = {"site": site, "total": answer.total, "decontextualized_query": answer.understood}
    return {"_meta": version.meta("answer") | about, "results": results}


def _result(answer: Answer, at: int) -> Json:
    result = {"@type": "Thing", "name": answer.display[at]["name"], **schema_object(answer, at)}
    result.pop("url", None)
    if url := web_address(answer.rows[at].get("url")):
        result["url"] = url
    return result


def _elicitation(answer: Answer) -> Json:
    """A question back, whose answer the client asks as its next question."""
    if answer.status == "needs_location":
        question: Json = {"id": "place", "text": "Near which place?", "type": "text"}
    elif answer.suggestions:
        question = {"id": "question", "text": "You could ask:", "type": "single_select"}
        question["options"] = list(answer.suggestions)
    else:
        question = {"id": "question", "text": "How else would you put it?", "type": "text"}
    return {"text": answer.text, "questions": [question]}


async def nested_response(service: Service, body: Json, accept: str, origin: str | None) -> Response:
    version, status = version_of(body.get("meta")), 200
    try:
        reply = await nested_reply(service, NestedQuestion.model_validate(body), origin)
    except (ValidationError, AskSchemaError) as error:
        if isinstance(error, Refusal) and error.status != 404:  # the server's refusal, not the question's fault
            raise
        message = faults(error.errors()) if isinstance(error, ValidationError) else str(error)
        reply = {"_meta": version.meta("failure"), "error": {"code": "INVALID_REQUEST", "message": message}}
        status = 400 if version is V054 else 200
    if not _is_streamed(body.get("prefer"), accept, version):
        return json_response(reply, status)
    if version is V054:
        return event_stream((None, {part: content}) for part, content in reply.items())
    return event_stream(_named_events(reply))


def _is_streamed(prefer: object, accept: str, version: Version) -> bool:
    """As `prefer` says, or else as Accept does. Where neither says, 0.54 streams, as its makers' server does."""
    if isinstance(prefer, dict) and prefer.get("streaming") is not None:
        return bool(prefer["streaming"])
    return "text/event-stream" in accept or (version is V054 and "application/json" not in accept)


def _named_events(reply: Json) -> Iterator[tuple[str, Json]]:
    yield "start", {"_meta": reply["_meta"]}
    for index, item in enumerate(reply.get("results", ())):
        yield "result", {"index": index, "item": item}
    if "error" in reply:
        yield "error", reply
    yield "complete", {part: content for part, content in reply.items() if part != "results"}
