"""Our own JSON API."""

from datetime import datetime
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import AfterValidator, BaseModel, Field, StringConstraints

from askschema.agent import Agent
from askschema.answers import Answer
from askschema.answers.respond import MAX_OFFSET
from askschema.browsing.refinements import refinements
from askschema.browsing.view import view_of
from askschema.sentence import MAX_QUESTION
from askschema.server import replies
from askschema.server.guard import foreign_origin
from askschema.server.limits import MAX_PAGE, MAX_PLACE, MAX_PROGRAM, Refusal
from askschema.server.responses import ERRORS, json_response
from askschema.server.review_list import vote_on
from askschema.server.service import Service
from askschema.thingtalk import read_program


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


class Whereabouts(BaseModel):
    site: SiteName = None
    near: Place = None
    now: Annotated[datetime, AfterValidator(_wall_clock)] | None = Field(
        None, description="The asker's local time in ISO 8601, for “open now” and “today”. By default, the server's."
    )


class Asker(Whereabouts):
    offset: Offset = 0
    limit: Limit = 10

    def settings(self) -> dict[str, Any]:
        return {"near": self.near or None, "now": self.now, "offset": self.offset, "limit": self.limit}


class Viewer(Asker):
    view: bool = Field(
        False, description="Shorten `text`, and add `view`, which our own page draws. Its shape may change."
    )

    def settings(self) -> dict[str, Any]:
        return super().settings() | {"brief": self.view}


class Question(Viewer):
    q: QuestionText
    previous: Previous = None


class Program(Viewer):
    program: ProgramText


class Listing(Whereabouts):
    program: ProgramText


class SiteQuestion(BaseModel):
    q: QuestionText
    site: SiteName = None


class FollowUp(SiteQuestion):
    previous: Previous = None


class Typed(BaseModel):
    q: str = Field(max_length=MAX_QUESTION, description="What has been typed so far.")
    site: SiteName = None


def api_routes(service: Service) -> APIRouter:
    router = APIRouter(responses=ERRORS)

    def reply(agent: Agent, answer: Answer, given: Viewer, question: str = "", previous: str | None = None) -> Response:
        if not given.view:
            return json_response(answer.to_dict())
        search = agent.store.search(near=given.near or None, now=given.now, question=question)
        view = view_of(agent.store, search, answer, pictures=service.options.pictures)
        is_follow_up = bool(previous and answer.program) and answer.program != agent.parse(question)
        return json_response(answer.to_dict() | {"view": vars(view) | {"is_follow_up": is_follow_up}})

    @router.get("/api/ask", response_model=replies.Answer, summary="Answer a question")
    async def ask(request: Request, given: Annotated[Question, Query()]) -> Response:
        """`status` is answered, no_results, needs_location or unsure. All four are HTTP 200."""
        site = service.site(given.site, foreign_origin(request))

        def answered(agent: Agent) -> Response:
            answer = service.answer(site, agent, given.q, previous=given.previous, **given.settings())
            return reply(agent, answer, given, given.q, given.previous)

        return await service.run(site, answered)

    @router.post("/api/ask", response_model=replies.Answer, summary="Answer a question")
    async def ask_by_post(request: Request, given: Question) -> Response:
        return await ask(request, given)

    @router.get("/api/query", response_model=replies.Answer, summary="Run a ThingTalk program")
    async def query(request: Request, given: Annotated[Program, Query()]) -> Response:
        """Such as one of an unsure answer's `alternatives`."""
        site = service.site(given.site, foreign_origin(request))
        return await service.run(
            site, lambda agent: reply(agent, agent.query(given.program, **given.settings()), given)
        )

    @router.post("/api/query", response_model=replies.Answer, summary="Run a ThingTalk program")
    async def query_by_post(request: Request, given: Program) -> Response:
        return await query(request, given)

    @router.get("/api/suggest", response_model=replies.Suggestions, summary="Complete what is being typed")
    async def suggest(request: Request, given: Annotated[Typed, Query()]) -> Response:
        """From the site's own words, values and names, and its example questions; never from other visitors'."""
        site = service.site(given.site, foreign_origin(request))
        return json_response({"suggestions": await service.run(site, lambda agent: agent.completer.complete(given.q))})

    @router.post("/api/suggest", response_model=replies.Suggestions, summary="Complete what is being typed")
    async def suggest_by_post(request: Request, given: Typed) -> Response:
        return await suggest(request, given)

    @router.get("/api/refine", response_model=replies.Refinements, summary="Offer ways to narrow a list")
    async def refine(request: Request, given: Annotated[Listing, Query()]) -> Response:
        """`program` is an answer's."""

        def found(agent: Agent) -> object:
            search = agent.store.search(near=given.near or None, now=given.now)
            return refinements(agent.store, search, read_program(given.program))

        return json_response(
            {"refinements": await service.run(service.site(given.site, foreign_origin(request)), found)}
        )

    @router.post("/api/refine", response_model=replies.Refinements, summary="Offer ways to narrow a list")
    async def refine_by_post(request: Request, given: Listing) -> Response:
        return await refine(request, given)

    @router.get("/api/sites", response_model=replies.Sites, summary="List the sites")
    async def sites(request: Request) -> Response:
        """Each with its tables and some example questions."""
        return json_response({"sites": [site.about for site in service.open_to(foreign_origin(request))]})

    @router.post("/api/downvote", status_code=204, summary="Report a wrong answer")
    async def downvote(request: Request, given: FollowUp) -> None:
        """Puts the question on the owner's review list, if the server records questions. It changes no answer."""
        site = service.site(given.site, foreign_origin(request))
        if not service.options.record:
            raise Refusal(403, "This server records no questions. Its owner can turn that on with --record.")
        recorded = service.recorded[site.name]
        await service.run(site, lambda agent: recorded.note(given.q, vote_on(agent, given.q, given.previous)))

    @router.get("/health", response_model=replies.Health, summary="Check the server")
    @router.head("/health", include_in_schema=False)
    async def health(request: Request) -> Response:
        """It doesn't count towards the rate limit."""
        builds = {site.name: site.about.build for site in service.open_to(foreign_origin(request))}
        return json_response({"status": "ok", "sites": builds})

    return router
