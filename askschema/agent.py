"""A built agent: ask it a question, or run a program on its data."""

import json
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Self

from askschema.answers import Alternative, Answer, describe, respond
from askschema.errors import AskSchemaError
from askschema.schema import Schema
from askschema.store import Store
from askschema.thingtalk import print_program, read_program

if TYPE_CHECKING:
    from askschema.parser.parser import Parse, Parser
    from askschema.teaching.memory import Memory

FORMAT = 2  # the one that builds write. Every earlier one opens too
MAX_QUESTION = 500  # characters
SUGGESTED = 3
FAINTEST_ALTERNATIVE = -9.0  # log probability
Near = tuple[float, float] | str | None


class Agent:
    """Safe to share between threads."""

    def __init__(self, folder: Path, manifest: dict[str, object]) -> None:
        self.folder, self.manifest = folder, manifest
        self.schema = Schema.read(folder / "schema.json")
        self.store = Store(folder / "store", self.schema)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        folder = Path(path)
        try:
            manifest = json.loads((folder / "manifest.json").read_bytes())
        except (OSError, ValueError):
            raise AskSchemaError(f"{folder} holds no agent. Run `askschema build`, or correct the path.") from None
        if manifest.get("format") not in range(1, FORMAT + 1):
            raise AskSchemaError(
                f"The agent in {folder} has format {manifest.get('format')}, and this release reads up to {FORMAT}. "
                "Upgrade askschema."
            )
        return cls(folder, manifest)

    @cached_property
    def parser(self) -> "Parser":
        from askschema.parser.parser import Parser

        parser = Parser(self.folder / "parser", self.schema)
        if Schema.read(self.folder / "schema.json") != self.schema:
            raise AskSchemaError(f"The agent in {self.folder} was rebuilt since it was loaded. Load it again.")
        return parser

    @cached_property
    def memory(self) -> "Memory":
        """What the owner has taught."""
        from askschema.teaching.memory import Memory

        return Memory(self.folder, str(self.manifest.get("build")), self.parser)

    @cached_property
    def suggestions(self) -> list[str]:
        """Example questions that this agent understands, and finds something for."""
        from askschema.parser.doubts import judge

        parses = ((question, self.read(question)) for question in self.parser.labels.suggestions)
        sure = (pair for pair in parses if judge(pair[1], self.parser).confidence > 0.9)
        found = (question for question, parse in sure if respond(self.store, parse.readings[0].query).total)
        return list(islice(found, 8))

    def read(self, question: str) -> "Parse":
        """The parser's readings of a question, as the owner's lessons correct them."""
        if not question.strip():
            raise AskSchemaError("The question is empty. Ask something about the site.")
        if len(question) > MAX_QUESTION:
            raise AskSchemaError(f"The question is over the limit of {MAX_QUESTION} characters. Shorten it.")
        return self.memory.recall(self.parser.parse(question.encode(errors="replace").decode()))

    def parse(self, question: str) -> str:
        """The best ThingTalk program for a question, however doubtful."""
        return print_program(self.read(question).readings[0].query)

    def query(
        self, program: str, near: Near = None, offset: int = 0, limit: int = 10, now: datetime | None = None
    ) -> Answer:
        return respond(self.store, read_program(program), near=near, now=now, offset=offset, limit=limit)

    def ask(
        self, question: str, near: Near = None, offset: int = 0, limit: int = 10, now: datetime | None = None
    ) -> Answer:
        """`near` is where the asker is: a latitude and a longitude, or a place's name. `now` is their local time."""
        from askschema.parser.doubts import ANSWERABLE, LEFT_OUT, OBJECTIONS, judge

        parse = self.read(question)
        confidence, reason = judge(parse, self.parser)
        if reason is None:
            answer = respond(self.store, parse.readings[0].query, near=near, now=now, offset=offset, limit=limit)
            if answer.status != "no_results" or not parse.is_one_value:
                return replace(answer, confidence=round(confidence, 3))
            confidence, reason = confidence * LEFT_OUT, OBJECTIONS["off topic"]
        readings = [r for r in parse.readings if r.score > FAINTEST_ALTERNATIVE and parse.answerable >= ANSWERABLE]
        return Answer(
            "unsure",
            reason,
            confidence=round(confidence, 3),
            limit=limit,
            reason=reason,
            suggestions=tuple(self.suggestions[:SUGGESTED]),
            alternatives=tuple(Alternative(describe(r.query, self.schema), print_program(r.query)) for r in readings),
        )

    def close(self) -> None:
        self.store.close()
