"""Our own JSON API."""

from dataclasses import fields
from datetime import datetime
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import AfterValidator, BaseModel, Field, StringConstraints, create_model

from askschema.answers import Answer
from askschema.answers.respond import MAX_OFFSET
from askschema.sentence import MAX_QUESTION
from askschema.server.guard import foreign_origin
from askschema.server.limits import MAX_PAGE, MAX_PLACE, MAX_PROGRAM, Refusal
from askschema.server.responses import ERRORS, json_response
from askschema.server.service import Service
from askschema.server.site import About


def _wall_clock(moment: datetime) -> datetime:
    if not 1900 <= moment.year <= 2200:
        raise ValueError("Give a time in the years 1900 to 2200")
    return moment.replace(tzinfo=None)


QuestionText = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_QUESTION),
    Field(description="The question, in plain words."),
]
ProgramText = Annotated[str, Field(min_length=1, max_length=MAX_PROGRAM, description="A ThingTalk program.")]
Previous = Annotated[
    str | None, Field(max_length=MAX_PROGRAM, description="The last answer's `program`, which the question follows up.")
]
SiteName = Annotated[str | None, Field(max_length=500, description="Which site to ask, where several are served.")]
Place = Annotated[
    str | None, Field(max_length=MAX_PLACE, description="Where “near me” is: a place's name, or LATITUDE,LONGITUDE.")
]
Offset = Annotated[int, Field(ge=0, le=MAX_OFFSET, description="How many rows to skip.")]
Limit = Annotated[int, Field(ge=1, le=MAX_PAGE, description="How many rows to give.")]


class Asker(BaseModel):
    site: SiteName = None
    near: Place = None
    now: Annotated[datetime, AfterValidator(_wall_clock)] | None = Field(
        None, description="The asker's local time in ISO 8601, for “open now” and “today”. By default, the server's."
    )
    offset: Offset = 0
    limit: Limit = 10

    def settings(self) -> dict[str, Any]:
        return {"near": self.near or None, "now": self.now, "offset": self.offset, "limit": self.limit}


class Question(Asker):
    q: QuestionText
    previous: Previous = None


class Program(Asker):
    program: ProgramText


class SiteQuestion(BaseModel):
    q: QuestionText
    site: SiteName = None


class Sites(BaseModel):
    sites: list[About]


class Health(BaseModel):
    status: str = Field(description="Always “ok”.")
    sites: dict[str, str] = Field(description="Each site's build id.")


_ANSWER_FIELDS: dict[str, Any] = {field.name: (field.type, ...) for field in fields(Answer) if field.repr}
AnswerModel = create_model("Answer", **_ANSWER_FIELDS)


def api_routes(service: Service) -> APIRouter:
    router = APIRouter(responses=ERRORS)

    @router.get("/api/ask", response_model=AnswerModel, summary="Answer a question")
    async def ask(request: Request, given: Annotated[Question, Query()]) -> Response:
        """`status` is answered, no_results, needs_location or unsure. All four are HTTP 200."""
        site = service.site(given.site, foreign_origin(request))
        answer = await service.ask(site, given.q, previous=given.previous, **given.settings())
        return json_response(answer.to_dict())

    @router.post("/api/ask", response_model=AnswerModel, summary="Answer a question")
    async def ask_by_post(request: Request, given: Question) -> Response:
        return await ask(request, given)

    @router.get("/api/query", response_model=AnswerModel, summary="Run a ThingTalk program")
    async def query(request: Request, given: Annotated[Program, Query()]) -> Response:
        """Such as one of an unsure answer's `alternatives`."""
        site = service.site(given.site, foreign_origin(request))
        answer = await service.run(site, lambda agent: agent.query(given.program, **given.settings()))
        return json_response(answer.to_dict())

    @router.post("/api/query", response_model=AnswerModel, summary="Run a ThingTalk program")
    async def query_by_post(request: Request, given: Program) -> Response:
        return await query(request, given)

    @router.get("/api/sites", response_model=Sites, summary="List the sites")
    async def sites(request: Request) -> Response:
        """Each with its tables and some example questions."""
        return json_response({"sites": [site.about for site in service.open_to(foreign_origin(request))]})

    @router.post("/api/downvote", status_code=204, summary="Report a wrong answer")
    async def downvote(request: Request, given: SiteQuestion) -> None:
        """Puts the question on the owner's review list, if the server records questions. It changes no answer."""
        site = service.site(given.site, foreign_origin(request))
        if not service.options.record:
            raise Refusal(403, "This server records no questions. Its owner can turn that on with --record.")
        await service.run(site, lambda _: service.recorded[site.name].note(given.q, downvote=True))

    @router.get("/health", response_model=Health, summary="Check the server")
    @router.head("/health", include_in_schema=False)
    async def health(request: Request) -> Response:
        """It doesn't count towards the rate limit."""
        builds = {site.name: site.about.build for site in service.open_to(foreign_origin(request))}
        return json_response({"status": "ok", "sites": builds})

    return router
