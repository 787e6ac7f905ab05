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
    help_answer,
    near_misses,
    or_about_site,
    respond,
)
from askschema.browsing.completions import Completer
from askschema.errors import AskSchemaError
from askschema.manifest import read_manifest, read_schema
from askschema.parser.confidence import ABOUT_SITE, HELP, LEFT_OUT, judge
from askschema.parser.labels import Turn
from askschema.parser.parser import Parse, Parser
from askschema.standing import with_feed
from askschema.store import Store
from askschema.teaching.lesson_book import LessonBook
from askschema.thingtalk import ast, print_program, read_program
from askschema.understanding import Interpreter

SUGGESTED = 3
SURE_OF_EXAMPLE = 0.8  # the least confidence in a question that is offered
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
        found = (question for question, parse in sure if respond(self.store, parse.readings[0].query, limit=1).total)
        return list(islice(found, 8))

    @cached_property
    def completer(self) -> Completer:
        """Suggestions for what a visitor is typing."""
        return Completer(self.store, self.suggestions)

    def read(self, question: str) -> Parse:
        """The parser's readings of a question, as the site's data and the owner's lessons decide between them."""
        return Interpreter(self.parser, self.lessons, self.store).read(question)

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
        understood = Interpreter(self.parser, self.lessons, self.store, now).understand(question, previous)
        (confidence, reason, objection), queries = understood.verdict, understood.queries
        query = queries[0]
        if objection == HELP:
            return help_answer(self.store, self.suggestions[:SUGGESTED])
        if objection == ABOUT_SITE and (found := about_site(self.store, question)):
            return found
        if reason is None:
            answer = self._respond(
                query, question=question, near=near, now=now, offset=offset, limit=limit, brief=brief
            )
            if answer.total or not understood.is_unstated:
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
        if objection != Turn.REFERS:
            unsure = near_misses(
                self.store, query, question, unsure, near=near, now=now, brief=brief, is_off_topic=is_off_topic
            )
        return or_about_site(self.store, question, unsure)

    def close(self) -> None:
        self.store.close()
