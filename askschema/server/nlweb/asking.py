"""What both of NLWeb's forms share: choosing the site that answers, and rows as schema.org objects."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated, Any

import orjson
from fastapi import Response
from pydantic import AfterValidator, Field

from askschema.answers import Answer
from askschema.server.limits import MAX_EARLIER
from askschema.server.service import Service

EVERY_SITE = "all"
_BEST_FIRST = ("answered", "needs_location", "no_results", "unsure")

Earlier = Annotated[
    list[str],
    AfterValidator(lambda questions: questions[-MAX_EARLIER:]),
    Field(description=f"The conversation's earlier questions, the oldest first. The last {MAX_EARLIER} count."),
]


async def best_answer(
    service: Service, names: str | None, origin: str | None, question: str, earlier: Sequence[str], **asker: Any
) -> tuple[str, Answer]:
    """The surest answer among the sites named, and the name of the site that gave it."""
    if names in service.sites:
        sites = [service.site(names, origin)]
    elif names and names != EVERY_SITE:
        sites = [service.site(name, origin) for name in dict.fromkeys(map(str.strip, names.split(",")))]
    else:
        sites = service.open_to(origin)
    # A question for one site is off topic for the others, so they don't record it.
    answers = {
        site.name: await service.ask(site, question, earlier=earlier, record=len(sites) == 1, **asker) for site in sites
    }
    return min(answers.items(), key=lambda item: (_BEST_FIRST.index(item[1].status), -item[1].confidence))


def summary_of(answer: Answer) -> str:
    return " ".join((answer.text, *answer.notes))


def with_near_misses_listed(answer: Answer) -> Answer:
    """NLWeb has one list of results, so the near misses follow the rows in it."""
    return replace(
        answer,
        rows=answer.rows + answer.related,
        display=answer.display + answer.related_display,
        markup=answer.markup + answer.related_markup,
    )


def schema_object(answer: Answer, at: int) -> dict[str, Any]:
    return {"@context": "https://schema.org", **orjson.loads(answer.markup[at] or "{}")}


def event_stream(events: Iterable[tuple[str | None, dict[str, Any]]]) -> Response:
    """Server-sent events, each with a name or none. An answer is whole within milliseconds, so they go out together."""
    stream = b""
    for name, data in events:
        if name:
            stream += f"event: {name}\n".encode()
        stream += b"data: %b\n\n" % orjson.dumps(data)
    return Response(stream, media_type="text/event-stream", headers={"cache-control": "no-store"})
