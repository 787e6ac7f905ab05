"""The rows that match a standing question, each with an id that lasts from build to build."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlencode
from uuid import NAMESPACE_URL, uuid5

from askschema.answers import Answer, describe
from askschema.answers.answer import facts_line, web_address
from askschema.answers.comparing import NoReferenceError
from askschema.answers.preparation import prepare, with_ties
from askschema.errors import AskSchemaError
from askschema.store import Store
from askschema.store.history import NO_HISTORY, RowHistory
from askschema.store.linking.match import NeedsLocationError, UnknownPlaceError
from askschema.store.search import Near
from askschema.thingtalk import ast, check, print_program
from askschema.thingtalk.grouping import grouping_of
from askschema.thingtalk.simplify import runnable
from askschema.thingtalk.trees import walk


@dataclass(frozen=True)
class Entry:
    id: str  # a URN
    name: str
    url: str | None  # only ever a web address
    facts: str  # on one line
    row: dict[str, Any]  # as in an answer's `rows`
    first_seen: datetime
    last_changed: datetime


def with_feed(answer: Answer, store: Store, site: str, program: ast.Query) -> Answer:
    """A program's answer with the address of its feed. That of a standing question also says how to follow it."""
    query, feed = runnable(program), None
    if obstacle := _obstacle(store, query):
        advice = obstacle
    elif any(isinstance(node, ast.Here) for node in walk(query)):  # the asker's place is never put in an address
        advice = "To hear of new matches, name the place, and follow that question's feed."
    else:
        feed = f"feed?{urlencode({'site': site, 'program': print_program(query)})}"
        advice = "To hear of new matches, follow this question's feed."
    return replace(
        answer, feed=feed, text=f"{answer.text} {advice}" if isinstance(program, ast.Monitor) else answer.text
    )


def _obstacle(store: Store, query: ast.Query) -> str | None:
    if store.history is None:
        return NO_HISTORY
    if grouping_of(query) or any(isinstance(node, ast.Join) for node in walk(query)):
        return "Groups and pairs of rows can't be followed. Ask for the rows themselves."
    return None


class StandingQuestion:
    """What matches now. For a count or an average, that is the rows which it is of."""

    def __init__(
        self, store: Store, site: str, program: ast.Query, *, near: Near | None = None, now: datetime | None = None
    ) -> None:
        check(program, store.schema)
        query = runnable(program)
        if obstacle := _obstacle(store, query):
            raise AskSchemaError(obstacle)
        assert store.history
        self._site, self.began = site, datetime.fromtimestamp(store.history.began, UTC)
        self.understood = describe(query, store.schema)
        self.matches: list[RowHistory] = []  # the last to change first
        search = store.search(near=near, now=now)
        try:
            self._context = prepare(store, search, query).context
            self._rows = (
                with_ties(self._context.query, search.page(self._context.query, limit=1)) or self._context.query
            )
            self.matches = search.histories(self._rows)
        except NeedsLocationError:
            raise AskSchemaError("The question is about where you are. Give `near`, or name the place.") from None
        except (UnknownPlaceError, NoReferenceError):  # a later build may have it
            pass

    def entries(self, matches: Sequence[RowHistory]) -> list[Entry]:
        if not matches:
            return []
        table = self._context.table
        rows = self._context.search.rows_at(self._rows, [match.n for match in matches], table.operands)
        entries = []
        for match, row in zip(matches, rows, strict=True):
            data, shown = table.data(row), table.display(row)
            url = data["url"] = web_address(row.items[0].url)
            urn = uuid5(NAMESPACE_URL, f"askschema:{self._site}:{match.id}").urn
            times = (
                datetime.fromtimestamp(at, UTC) if at else self.began for at in (match.first_seen, match.last_changed)
            )
            entries.append(Entry(urn, shown["name"], url, facts_line(table.columns(), shown), data, *times))
        return entries
