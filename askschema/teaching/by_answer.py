"""Finding a question's program from its answer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count, islice
from math import log
from typing import TYPE_CHECKING, NamedTuple

from askschema.answers import describe
from askschema.errors import AskSchemaError
from askschema.parser.decoder import WIDE, Reading, checked_program
from askschema.parser.doubts import left_out
from askschema.parser.frame import Frame
from askschema.parser.parser import Parse, Parser
from askschema.store.search import Near
from askschema.teaching.edits import Editor
from askschema.teaching.results import Checker
from askschema.thingtalk import ast

if TYPE_CHECKING:
    from askschema.agent import Agent

MOST_PROGRAMS = 1500  # that are run
MOST_EDITED = 40  # frames
MOST_CHOICES = 6
MARGIN = 5.0  # a reading that scores this far below the best is not offered
LOST_WORD = 1.5  # the cost of each telling word that a program has nothing for
UNNAMED_ROWS = 0.5  # weighs the log of the share of the result that the owner named


class Candidate(NamedTuple):
    score: float
    query: ast.Query
    understood: str
    total: int  # the rows that it finds


def programs_for(agent: "Agent", question: str, answers: Sequence[str], near: Near | None = None) -> list[Candidate]:
    """The likely programs whose result has all of `answers`, best first. Several mean that the owner must choose.

    A wrong program can hit by luck, so each is scored by how well it fits the words, and how little else it finds.
    """
    answers = [" ".join(answer.split()) for answer in answers]
    if not answers or not all(answers):
        raise AskSchemaError("The answer is empty. Give a name, a value or a number.")
    parse = agent.parser.parse(agent.read(question).sentence.text, WIDE)
    found: dict[str, Candidate] = {}
    checker, best = Checker(agent.store, answers, near), float("-inf")
    for reading in islice(_likely_readings(parse, agent.parser), MOST_PROGRAMS):
        if reading.score < best - MARGIN:
            break
        score = reading.score - LOST_WORD * len(left_out(replace(parse, readings=[reading]), agent.parser.labels))
        if score >= best - MARGIN and (share := checker.share(reading.query)):
            score += UNNAMED_ROWS * log(share)
            understood, best = describe(reading.query, agent.schema), max(best, score)
            found.setdefault(understood, Candidate(score, reading.query, understood, checker.total(reading.query)))
    ranked = sorted(found.values(), key=lambda candidate: -candidate.score)
    return [candidate for candidate in ranked[:MOST_CHOICES] if candidate.score >= best - MARGIN]


def _likely_readings(parse: Parse, parser: Parser) -> Iterator[Reading]:
    """The decoder's readings and the edits of the best ones, by falling fit, each program once."""
    editor, serial = Editor(parse, parser), count()
    heap: list[tuple[float, int, Frame]] = []
    frames: set[Frame] = set()
    queries: set[ast.Query] = set()

    def consider(frame: Frame) -> None:
        if frame not in frames:
            frames.add(frame)
            heappush(heap, (-editor.fit(frame), next(serial), frame))

    for reading in parse.readings:
        consider(reading.frame)
    while heap:
        cost, _, frame = heappop(heap)
        query = checked_program(frame, parse.sentence, parser.schema)
        if query and query not in queries:
            queries.add(query)
            for edited in editor.edits(frame) if len(queries) <= MOST_EDITED else ():
                consider(edited)
            yield Reading(-cost, frame, query)
