"""A built agent: ask it a question, or run a program on its data."""

from dataclasses import replace
from datetime import datetime
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from askschema.answers import Alternative, Answer, describe, near_misses, or_about_site, respond
from askschema.errors import AskSchemaError
from askschema.manifest import read_manifest, read_schema
from askschema.store import Store
from askschema.thingtalk import ast, print_program, read_program

if TYPE_CHECKING:
    from askschema.parser.parser import Parse, Parser
    from askschema.teaching.lesson_book import LessonBook

SUGGESTED = 3
FAINTEST_ALTERNATIVE = -9.0  # log probability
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
    def parser(self) -> "Parser":
        from askschema.parser.parser import Parser

        parser = Parser(self.folder / "parser", self.schema)
        if read_schema(self.folder) != self.schema:
            raise AskSchemaError(f"The agent in {self.folder} was rebuilt since it was loaded. Load it again.")
        return parser

    @cached_property
    def lessons(self) -> "LessonBook":
        """What the owner has taught."""
        from askschema.teaching.lesson_book import LessonBook

        return LessonBook(self.folder)

    @cached_property
    def suggestions(self) -> list[str]:
        """Example questions that this agent understands, and finds something for."""
        from askschema.parser.confidence import judge

        parses = ((question, self.read(question)) for question in self.manifest["suggestions"])
        sure = (pair for pair in parses if judge(pair[1], self.parser.labels).confidence > 0.9)
        return list(islice((question for question, parse in sure if self._finds(parse.readings[0].query)), 8))

    def read(self, question: str) -> "Parse":
        """The parser's readings of a question, as the owner's lessons correct them."""
        return self.lessons.apply(self.parser.parse(question), self.parser, self._finds)

    def _finds(self, query: ast.Query) -> bool:
        answer = respond(self.store, query, limit=1)
        return bool(answer.total) or answer.status == "needs_location"

    def parse(self, question: str) -> str:
        """The best ThingTalk program for a question, however doubtful."""
        return print_program(self.read(question).readings[0].query)

    def query(
        self, program: str, near: Near = None, offset: int = 0, limit: int = 10, now: datetime | None = None
    ) -> Answer:
        return respond(self.store, read_program(program), near=near, now=now, offset=offset, limit=limit)

    def ask(
        self,
        question: str,
        near: Near = None,
        offset: int = 0,
        limit: int = 10,
        now: datetime | None = None,
        previous: str | None = None,
    ) -> Answer:
        """`near` is where the asker is: a latitude and a longitude, or a place's name. `now` is their local time.

        `previous` is the last answer's program, which the question may follow up.
        """
        return or_about_site(self.store, question, self._about_rows(question, near, offset, limit, now))

    def _about_rows(self, question: str, near: Near, offset: int, limit: int, now: datetime | None) -> Answer:
        from askschema.parser.confidence import judge

        parse = self.read(question)
        confidence, reason, declined = judge(parse, self.parser.labels)
        if reason is None:
            answer = respond(
                self.store, parse.readings[0].query, question=question, near=near, now=now, offset=offset, limit=limit
            )
            return replace(answer, confidence=round(confidence, 3))
        readings = [reading for reading in parse.readings if reading.score > FAINTEST_ALTERNATIVE and not declined]
        unsure = Answer(
            "unsure",
            reason,
            confidence=round(confidence, 3),
            limit=limit,
            reason=reason,
            suggestions=tuple(self.suggestions[:SUGGESTED]),
            alternatives=tuple(Alternative(describe(r.query, self.schema), print_program(r.query)) for r in readings),
        )
        return near_misses(self.store, parse.readings[0].query, question, unsure, near=near, now=now)

    def close(self) -> None:
        self.store.close()
