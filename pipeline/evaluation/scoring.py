"""Exact match over a list of questions, by number of properties, with the misses."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from askschema.errors import AskSchemaError
from askschema.question_file import DECLINE, Example
from askschema.schema import Schema
from askschema.thingtalk import ast, read_program
from askschema.thingtalk.scope import with_full_names
from askschema.thingtalk.trees import walk
from pipeline.evaluation.matching import same_program

if TYPE_CHECKING:
    from askschema import Agent

MANY_PROPERTIES = 3


@dataclass(frozen=True)
class Score:
    right: int
    total: int

    @classmethod
    def of(cls, outcomes: Iterable[bool]) -> "Score":
        results = list(outcomes)
        return cls(sum(results), len(results))

    def __str__(self) -> str:
        return f"{self.right}/{self.total} {100 * self.right / self.total:.1f}%" if self.total else "0/0"


@dataclass(frozen=True)
class Outcome:
    id: str
    question: str
    expected: str
    predicted: str
    right: bool
    answered: bool  # the agent did not say that it was unsure


@dataclass(frozen=True)
class Evaluation:
    file: str | None  # None where the questions are synthetic, and so say nothing of accuracy on real ones
    exact_match: Score
    by_properties: dict[str, Score]  # "0", "1", "2", "3+": how many properties the right program names
    answered: Score  # of the answerable questions, those answered
    right_when_answered: Score
    declined: Score  # of the questions to decline, those declined
    misses: tuple[Outcome, ...]

    @property
    def is_synthetic(self) -> bool:
        return self.file is None

    def headline(self) -> str:
        if self.is_synthetic:
            return f"Exact match on synthetic questions (not a measure of accuracy on real ones): {self.exact_match}"
        return f"Exact match on {self.file}: {self.exact_match}"

    def write(self, path: Path) -> None:
        path.write_text(self.to_json(), "utf-8")

    def to_json(self) -> str:
        return json.dumps({"version": 1, "synthetic": self.is_synthetic} | asdict(self), indent=1)

    @classmethod
    def read(cls, path: Path) -> "Evaluation":
        data = json.loads(path.read_bytes())
        scores = {name: Score(**data[name]) for name in ("exact_match", "answered", "right_when_answered", "declined")}
        return cls(
            file=data["file"],
            by_properties={count: Score(**score) for count, score in data["by_properties"].items()},
            misses=tuple(Outcome(**miss) for miss in data["misses"]),
            **scores,
        )


def evaluate(agent: "Agent", questions: Iterable[Example], file: str | None) -> Evaluation:
    outcomes = [_attempt(agent, question, loose_bounds=file is not None) for question in questions]
    answerable = [outcome for outcome in outcomes if not outcome.expected.startswith(DECLINE)]
    groups: dict[str, list[bool]] = {}
    for outcome in answerable:
        groups.setdefault(_property_count(outcome.expected), []).append(outcome.right)
    return Evaluation(
        file,
        Score.of(outcome.right for outcome in answerable),
        {count: Score.of(groups[count]) for count in sorted(groups)},
        Score.of(outcome.answered for outcome in answerable),
        Score.of(outcome.right for outcome in answerable if outcome.answered),
        Score.of(outcome.right for outcome in outcomes if outcome.expected.startswith(DECLINE)),
        tuple(outcome for outcome in outcomes if not outcome.right),
    )


def _attempt(agent: "Agent", example: Example, loose_bounds: bool) -> Outcome:
    predicted, answered = "", False
    try:
        predicted = agent.parse(example.question)
        answered = agent.ask(example.question).status != "unsure"
    except AskSchemaError as error:
        predicted = predicted or f"error: {error}"
    if example.program.startswith(DECLINE):
        right = not answered
    else:
        right = same_program(predicted, _as_named_today(example.program, agent.schema), loose_bounds=loose_bounds)
    return Outcome(example.id, example.question, example.program, predicted, right, answered)


def _as_named_today(program: str, schema: Schema) -> ast.Query | str:
    try:
        return with_full_names(read_program(program), schema)
    except AskSchemaError:
        return program


def _property_count(program: str) -> str:
    try:
        names = {node.name for node in walk(read_program(program)) if isinstance(node, ast.Property)}
    except AskSchemaError:
        return "unreadable"
    count = len(names - {"value"})
    return f"{MANY_PROPERTIES}+" if count >= MANY_PROPERTIES else str(count)
