"""A built agent: ask it a question, or run a program on its data."""

from dataclasses import replace
from datetime import datetime
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, Self

from askschema.answers import (
    Alternative,
    Answer,
    about_site,
    describe,
    has_rows,
    help_answer,
    near_misses,
    or_about_site,
    respond,
)
from askschema.browsing.completions import Completer
from askschema.errors import AskSchemaError
from askschema.followups import Parts, changes_a_condition, followed_up
from askschema.manifest import read_manifest, read_schema
from askschema.parser.choice import chosen_by_data
from askschema.parser.confidence import ABOUT_SITE, HELP, LEFT_OUT, judge
from askschema.parser.frame import SEARCH
from askschema.parser.labels import Labels, Turn
from askschema.parser.parser import Parse, Parser
from askschema.standing import with_feed
from askschema.store import Store
from askschema.teaching.lesson_book import LessonBook
from askschema.thingtalk import ast, check, print_program, read_program

SUGGESTED = 3
SURE_OF_EXAMPLE = 0.8  # the least confidence in a question that is offered
FAINTEST = -9.0  # the log probability of the last reading that is offered
WHICH_ONE = "Which one do you mean? Give its name."
Near = tuple[float, float] | str | None


class Agent:
    """Safe to share between threads."""

    def __init__(self, folder: Path, manifest: dict[str, Any]) -> None:
        self.folder, self.manifest = folder, manifest
        self.schema = read_schema(folder)
        search = folder / "search"  # an agent of release 0.3.0 has none
        self.store = Store(folder / "store", self.schema, search_index=search if search.exists() else None)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        return cls(Path(path), read_manifest(Path(path)))

    @cached_property
    def parser(self) -> Parser:
        parser = Parser(self.folder / "parser", self.schema)
        if read_schema(self.folder) != self.schema:
            raise AskSchemaError(f"The agent in {self.folder} was rebuilt since it was loaded. Load it again.")
        return parser

    @cached_property
    def lessons(self) -> LessonBook:
        """What the owner has taught."""
        return LessonBook(self.folder)

    @cached_property
    def suggestions(self) -> list[str]:
        """Example questions that this agent understands, and finds something for."""
        parses = ((question, self.read(question)) for question in self.manifest["suggestions"])
        sure = (pair for pair in parses if judge(pair[1], self.parser.labels).confidence >= SURE_OF_EXAMPLE)
        return list(islice((question for question, parse in sure if self._finds(parse.readings[0].query)), 8))

    @cached_property
    def completer(self) -> Completer:
        """Suggestions for what a visitor is typing."""
        return Completer(self.store, self.suggestions)

    def read(self, question: str) -> Parse:
        """The parser's readings of a question, as the site's data and the owner's lessons decide between them."""
        parse = chosen_by_data(self.parser.parse(question), self.parser, self._finds)
        return self.lessons.apply(parse, self.parser, self._finds)

    def _finds(self, query: ast.Query) -> bool:
        return has_rows(self.store, query)

    def parse(self, question: str) -> str:
        """The best ThingTalk program for a question, however doubtful."""
        return print_program(self.read(question).readings[0].query)

    def query(
        self,
        program: str,
        near: Near = None,
        offset: int = 0,
        limit: int = 10,
        now: datetime | None = None,
        brief: bool = False,
    ) -> Answer:
        return self._respond(read_program(program), near=near, now=now, offset=offset, limit=limit, brief=brief)

    def _respond(self, query: ast.Query, **asker: Any) -> Answer:
        return with_feed(respond(self.store, query, **asker), self.store, self.manifest["domain"], query)

    def program_for(self, question: str, near: Near = None) -> str:
        """The program of a question that is to be run again later. It raises unless the agent is sure of it."""
        answer = self.ask(question, near=near, limit=1)
        if answer.status == "unsure" or not answer.program:
            problem = answer.reason or "That asks for no rows."
            raise AskSchemaError(f"{problem} Reword the question, or give its program.")
        return answer.program

    def ask(
        self,
        question: str,
        near: Near = None,
        offset: int = 0,
        limit: int = 10,
        now: datetime | None = None,
        previous: str | None = None,
        brief: bool = False,
    ) -> Answer:
        """`near` is where the asker is: a latitude and a longitude, or a place's name. `now` is their local time.

        `previous` is the last answer's program, which the question may follow up. A `brief` sentence doesn't repeat
        what the rows show.
        """
        parse = self.read(question)
        confidence, reason, objection = judge(parse, self.parser.labels)
        if objection == HELP:
            return help_answer(self.store, self.suggestions[:SUGGESTED])
        if objection == ABOUT_SITE and (found := about_site(self.store, question)):
            return found
        queries = [
            self._in_context(each.query, parse.turn, previous) for each in parse.readings if each.score > FAINTEST
        ]
        query = queries[0] if queries else parse.readings[0].query
        if not objection and not previous and _needs_previous(parse, self.store):
            return Answer("unsure", WHICH_ONE, confidence=round(confidence * LEFT_OUT, 3), reason=WHICH_ONE)
        if reason is None:
            answer = self._respond(
                query, question=question, near=near, now=now, offset=offset, limit=limit, brief=brief
            )
            if answer.total or not _is_unstated(parse, self.parser.labels):
                return or_about_site(self.store, question, replace(answer, confidence=round(confidence, 3)))
            confidence, reason = confidence * LEFT_OUT, answer.text
        unsure = Answer(
            "unsure",
            reason,
            confidence=round(confidence, 3),
            limit=limit,
            reason=reason,
            suggestions=tuple(self.suggestions[:SUGGESTED]),
            alternatives=tuple(
                Alternative(describe(each, self.schema), print_program(each)) for each in queries if not objection
            ),
        )
        is_off_topic = objection == "off topic"
        unsure = near_misses(
            self.store, query, question, unsure, near=near, now=now, brief=brief, is_off_topic=is_off_topic
        )
        return or_about_site(self.store, question, unsure)

    def _in_context(self, said: ast.Query, turn: Turn, previous: str | None) -> ast.Query:
        """The whole question, of which `said` may be only what is new.

        After an empty result, even a whole question may be another try at the same search.
        """
        if not previous:
            return Parts.of(said).query if turn is Turn.CHANGES else said
        before = read_program(previous)
        check(before, self.schema)
        if turn is not Turn.FRESH:
            return followed_up(before, said, turn, self.schema)
        if changes_a_condition(before, said) and not self._finds(before):
            retry = followed_up(before, said, Turn.CHANGES, self.schema)
            return retry if self._finds(retry) else said
        return said

    def close(self) -> None:
        self.store.close()


def _needs_previous(parse: Parse, store: Store) -> bool:
    """Whether a question speaks of "it", on a site where that could be any of several rows."""
    return parse.turn is Turn.REFERS and store.size(parse.readings[0].frame.table) > 1


def _is_unstated(parse: Parse, labels: Labels) -> bool:
    """Whether it looks for words where rows are seldom described, so that finding none proves nothing."""
    frame = parse.readings[0].frame
    return frame.table not in labels.catalogs and any(mention.slot == SEARCH for mention in frame.mentions)
