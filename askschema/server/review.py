"""The owner's API: see the questions that went wrong, and teach their right reading."""

import asyncio
import secrets
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Response

from askschema.agent import Agent
from askschema.answers import Alternative, describe
from askschema.parser.decoder import WIDE
from askschema.server.api import ProgramText, SiteQuestion
from askschema.server.limits import Refusal
from askschema.server.responses import json_response
from askschema.server.service import Service
from askschema.thingtalk import print_program


class Lesson(SiteQuestion):
    program: ProgramText


def review_routes(service: Service, token: str) -> APIRouter:
    async def require_owner(authorization: Annotated[str, Header()] = "") -> None:
        """The token alone decides. Behind a proxy every visitor is on loopback, and a cookie could be ridden."""
        if not secrets.compare_digest(authorization.encode(), f"Bearer {token}".encode()):
            raise Refusal(403, "This is for the owner. Open the link that `askschema serve --teach` printed.")

    router = APIRouter(prefix="/review", dependencies=[Depends(require_owner)], include_in_schema=False)

    @router.get("/questions")
    def questions(site: str | None = None) -> Response:
        return json_response({"questions": service.recorded[service.site(site).name].waiting()})

    @router.post("/readings")
    async def readings(given: SiteQuestion) -> Response:
        found = await service.run(service.site(given.site), lambda agent: _readings(agent, given.q))
        return json_response({"readings": found})

    @router.post("/teach")
    async def teach_lesson(given: Lesson) -> Response:
        """Replies once the lesson holds, with the question's new answer."""
        from askschema.teaching import teach

        site = service.site(given.site)
        try:
            await asyncio.to_thread(teach, site.folder, given.q, given.program)
        except OSError as error:
            raise Refusal(500, f"The lesson was not saved: {error}.") from None
        await asyncio.to_thread(site.refresh)
        await asyncio.to_thread(service.recorded[site.name].forget, given.q)
        return json_response((await service.ask(site, given.q, record=False)).to_dict())

    @router.post("/dismiss", status_code=204)
    def dismiss(given: SiteQuestion) -> None:
        service.recorded[service.site(given.site).name].forget(given.q)

    return router


def _readings(agent: Agent, question: str) -> list[Alternative]:
    """The likeliest first. Of those that are worded alike, only the first is given."""
    programs: dict[str, str] = {}
    for reading in agent.parser.parse(question, WIDE).readings:
        programs.setdefault(describe(reading.query, agent.schema), print_program(reading.query))
    return [Alternative(*pair) for pair in programs.items()]
