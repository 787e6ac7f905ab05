"""/feed: the rows that match a question, in Atom. The server keeps nothing of who asks, or what."""

import hashlib
import re
from datetime import datetime
from typing import Annotated
from urllib.parse import urlencode
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element, SubElement, tostring

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel

from askschema.agent import Agent
from askschema.errors import AskSchemaError
from askschema.server.api import Place, ProgramText, QuestionText, SiteName
from askschema.server.guard import foreign_origin
from askschema.server.limits import MAX_PAGE
from askschema.server.responses import ERRORS
from askschema.server.service import Service
from askschema.standing import Entry, StandingQuestion
from askschema.thingtalk import read_program

ATOM = "application/atom+xml"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Followed(BaseModel):
    q: QuestionText | None = None
    program: ProgramText | None = None
    site: SiteName = None
    near: Place = None


def feed_routes(service: Service) -> APIRouter:
    router = APIRouter(responses=ERRORS)

    @router.get("/feed", response_class=Response, responses={200: {"content": {ATOM: {}}}}, summary="Follow a question")
    @router.head("/feed", include_in_schema=False)
    async def feed(request: Request, given: Annotated[Followed, Query()]) -> Response:
        """An Atom feed of the rows that match `q`, or else `program`. A row keeps its entry's id across builds."""
        site = service.site(given.site, foreign_origin(request))
        body = await service.run(site, lambda agent: _feed(agent, site.name, given))
        tag = f'"{hashlib.sha256(body).hexdigest()[:32]}"'
        headers = {"etag": tag, "cache-control": "no-cache", "content-security-policy": "default-src 'none'"}
        if tag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        return Response(body, media_type=f"{ATOM}; charset=utf-8", headers=headers)

    return router


def _feed(agent: Agent, site: str, given: Followed) -> bytes:
    if bool(given.q) == bool(given.program):
        raise AskSchemaError("Give the question to follow as `q`, or else as `program`.")
    program = given.program or agent.program_for(given.q or "", near=given.near)
    standing = StandingQuestion(agent.store, site, read_program(program), near=given.near)
    entries = standing.entries(standing.matches[:MAX_PAGE])
    parameters = urlencode(given.model_dump(exclude_none=True) | {"site": site})
    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    _add(feed, "id", uuid5(NAMESPACE_URL, f"askschema:feed?{parameters}").urn)
    _add(feed, "title", f"{site}: {standing.understood.removesuffix('.')}", type="text")
    _add(feed, "updated", entries[0].last_changed if entries else standing.began)
    _add(SubElement(feed, "author"), "name", site)
    SubElement(feed, "link", rel="self", type=ATOM, href=f"feed?{parameters}")
    feed.extend(map(_entry, entries))
    return bytes(tostring(feed, "utf-8", xml_declaration=True))


def _entry(entry: Entry) -> Element:
    element = Element("entry")
    _add(element, "id", entry.id)
    _add(element, "title", entry.name, type="text")
    _add(element, "published", entry.first_seen)
    _add(element, "updated", entry.last_changed)
    _add(element, "content", entry.facts or entry.name, type="text")
    if entry.url:
        SubElement(element, "link", rel="alternate", href=_NOT_IN_XML.sub("", entry.url))
    return element


def _add(parent: Element, tag: str, content: str | datetime, **attributes: str) -> None:
    text = content.isoformat() if isinstance(content, datetime) else _NOT_IN_XML.sub("", content)
    SubElement(parent, tag, attributes).text = text
