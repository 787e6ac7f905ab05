"""The owner's API: see the questions that went wrong, try a lesson out, teach it, and take it back."""

import asyncio
import secrets
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Response
from pydantic import BaseModel, Field

from askschema.agent import Agent
from askschema.answers import describe
from askschema.explanation import explain
from askschema.server.api import FollowUp, ProgramText, QuestionText, SiteName, SiteQuestion
from askschema.server.limits import Refusal
from askschema.server.responses import json_response
from askschema.server.review_list import Outcome, card_for, waiting_cards
from askschema.server.service import Service
from askschema.teaching import teach
from askschema.teaching.corrections import readings, values_of, with_values
from askschema.teaching.listing import listed_lessons
from askschema.teaching.teacher import remove_lessons
from askschema.teaching.trial import changes
from askschema.thingtalk import print_program, read_program


class Removal(BaseModel):
    site: SiteName = None
    lesson: str = Field(min_length=1, max_length=500)  # its id or its question


class Lesson(SiteQuestion):
    program: ProgramText


class Draft(SiteQuestion):
    """A lesson's program, perhaps with other `values`; or else another question that `means` the same."""

    program: ProgramText | None = None
    values: list[Annotated[str, Field(max_length=500)]] | None = None
    means: QuestionText | None = None


def review_routes(service: Service, token: str) -> APIRouter:
    async def require_owner(authorization: Annotated[str, Header()] = "") -> None:
        """The token alone decides. Behind a proxy every visitor is on loopback, and a cookie could be ridden."""
        if not secrets.compare_digest(authorization.encode(), f"Bearer {token}".encode()):
            raise Refusal(403, "This is for the owner. Open the link that `askschema serve --teach` printed.")

    router = APIRouter(prefix="/review", dependencies=[Depends(require_owner)], include_in_schema=False)

    @router.get("/questions")
    async def questions(site: str | None = None) -> Response:
        chosen = service.site(site)
        recorded = service.recorded[chosen.name]
        return json_response(await service.run(chosen, lambda agent: waiting_cards(agent, recorded)))

    @router.get("/lessons")
    async def lessons(site: str | None = None) -> Response:
        found = await service.run(service.site(site), lambda agent: listed_lessons(agent.lessons))
        return json_response({"lessons": found})

    @router.post("/question")
    async def question(given: SiteQuestion) -> Response:
        """One that the owner typed, with what visitors' asking it has recorded."""
        site = service.site(given.site)
        recorded = service.recorded[site.name]
        return json_response(await service.run(site, lambda agent: card_for(agent, recorded.find(given.q))))

    @router.post("/readings")
    async def readings_of(given: SiteQuestion) -> Response:
        found = await service.run(service.site(given.site), lambda agent: readings(agent, given.q))
        return json_response({"readings": found})

    @router.post("/explain")
    async def explanation(given: FollowUp) -> Response:
        def explained(agent: Agent) -> object:
            return explain(agent, given.q, agent.ask(given.q, previous=given.previous))

        return json_response(await service.run(service.site(given.site), explained))

    @router.post("/try")
    async def try_out(given: Draft) -> Response:
        """It saves nothing."""
        site = service.site(given.site)
        recorded = service.recorded[site.name]

        def tried(agent: Agent) -> object:
            return _trial(agent, given, [*(each.question for each in recorded.waiting()), *agent.suggestions])

        return json_response(await service.run(site, tried))

    @router.post("/teach")
    async def teach_lesson(given: Lesson) -> Response:
        """Replies once the lesson holds, with the question's new answer, and the program that it `replaced`, if any."""
        site = service.site(given.site)
        try:
            replaced = await asyncio.to_thread(teach, site.folder, given.q, given.program)
        except OSError as error:
            raise Refusal(500, f"The lesson was not saved: {error}.") from None
        await asyncio.to_thread(site.refresh)
        answer = await service.ask(site, given.q, record=False)
        return json_response(answer.to_dict() | {"replaced": replaced})

    @router.post("/remove", status_code=204)
    async def remove_lesson(given: Removal) -> None:
        site = service.site(given.site)
        await service.run(site, lambda agent: remove_lessons(agent.lessons, [given.lesson]))
        await asyncio.to_thread(site.refresh)

    @router.post("/dismiss", status_code=204)
    def dismiss(given: SiteQuestion) -> None:
        service.recorded[service.site(given.site).name].forget(given.q)

    return router


def _trial(agent: Agent, draft: Draft, others: list[str]) -> dict[str, object]:
    """The draft's program, the answer that it gives, and the other questions that it would change."""
    if not (draft.program or draft.means):
        raise Refusal(400, "Give a `program`, or a question that `means` the same.")
    query = read_program(draft.program or agent.program_for(draft.means or ""))
    program = print_program(with_values(query, draft.values) if draft.values else query)
    answer, query = agent.query(program, limit=1), read_program(program)
    return {
        "program": program,
        "understood": describe(query, agent.schema),
        "answer": Outcome.of(answer),
        "values": values_of(query, agent.schema),
        "compared": len(others),
        "changes": [
            {"question": each.question, "before": Outcome.of(each.before), "after": Outcome.of(each.after)}
            for each in changes(agent, draft.q, program, others)
        ],
    }
