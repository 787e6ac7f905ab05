"""Finding a question's program from its answer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count, islice
from math import log
from typing import TYPE_CHECKING, NamedTuple

from askschema.answers import describe
from askschema.errors import AskSchemaError
from askschema.parser.bounds import stated_operator
from askschema.parser.cues import NEGATIONS
from askschema.parser.decoder import WIDE, Reading, checked_program
from askschema.parser.doubts import left_out
from askschema.parser.frame import EITHER, Frame, slot_field
from askschema.parser.parser import Parse, Parser
from askschema.schema import Kind, Schema
from askschema.store.search import Near
from askschema.teaching.edits import Editor
from askschema.teaching.results import Checker
from askschema.thingtalk import ast
from askschema.values import READ_KINDS

if TYPE_CHECKING:
    from askschema.agent import Agent

MOST_PROGRAMS = 1500  # that are run
MOST_EDITED = 40  # frames
MOST_CHOICES = 6
MARGIN = 4.5  # a reading that scores this far below the best is not offered
FAR_FETCHED = 9.0  # a lone program is taught unasked if it trails the parser's own reading by less than this
LOST_WORD = 1.5  # the cost of each telling word that a program has nothing for
LUCKY = 0.1  # the parser's own reading crowds out no other if the answer is less of its result than this
UNNAMED_ROWS = 0.3  # weighs the log of the share of the result that the owner named


class Candidate(NamedTuple):
    score: float
    query: ast.Query
    understood: str
    total: int  # the rows that it finds
    strain: float  # how much worse it fits the words than the likeliest reading of all
    share: float  # of its result, that the answer names
    parts: frozenset[object]
    lost: int  # the telling words that it has nothing for


def programs_for(agent: "Agent", question: str, answers: Sequence[str], near: Near | None = None) -> list[Candidate]:
    """The likely programs whose result has all of `answers`, best first.

    A wrong program can hit by luck, so each is scored by how well it fits the words, and how little else it finds.
    """
    answers = [" ".join(answer.split()) for answer in answers]
    if not answers or not all(answers):
        raise AskSchemaError("The answer is empty. Give a name, a value or a number.")
    parse = agent.parser.parse(agent.read(question).sentence.text, WIDE)
    found: list[Candidate] = []
    checker, best = Checker(agent.store, answers, near), float("-inf")
    likeliest = best
    for reading in islice(_likely_readings(parse, agent.parser), MOST_PROGRAMS):
        likeliest = max(likeliest, reading.score)
        if reading.score < best - MARGIN or len(found) == 2 * MOST_CHOICES:
            break
        lost = len(left_out(replace(parse, readings=[reading]), agent.parser.labels))
        lost += _unsaid(reading.frame, parse, agent.schema)
        score, parts = reading.score - LOST_WORD * lost, _parts(reading.frame)
        simpler = [other for other in found if other.parts <= parts and other.lost <= lost]
        if score < best - MARGIN or (simpler and not reading.frame.order.endswith(" first")):
            continue
        if (share := checker.share(reading.query)) and all(share > other.share for other in simpler):
            score, understood = score + UNNAMED_ROWS * log(share), describe(reading.query, agent.schema)
            if all(understood != other.understood for other in found):
                total, strain = checker.total(reading.query), likeliest - reading.score
                found.append(Candidate(score, reading.query, understood, total, strain, share, parts, lost))
                if reading.query != parse.readings[0].query or share >= LUCKY:
                    best = max(best, score)
    found.sort(key=lambda candidate: -candidate.score)
    return [candidate for candidate in found[:MOST_CHOICES] if candidate.score >= best - MARGIN]


def is_clear(candidates: Sequence[Candidate]) -> bool:
    """Whether the first needs no word from the owner."""
    return len(candidates) == 1 and candidates[0].strain < FAR_FETCHED


def _unsaid(frame: Frame, parse: Parse, schema: Schema) -> int:
    """The negations, alternatives and bounds that the words don't bear out. They let in rows, and so hit by luck."""
    sentence, count = parse.sentence, 0
    if NEGATIONS.isdisjoint(sentence.words):
        count += sum(mention.operator == "not" for mention in frame.mentions)
    if "or" not in sentence.words:
        count += 2 * (EITHER in frame.fixed or any(mention.alternative for mention in frame.mentions))
    for start, end, slot, operator, _ in frame.mentions:
        kind = slot_field(schema, frame.table, slot).kind
        stated = stated_operator(sentence.before(start), sentence.span(start, end), sentence.after(end), kind)
        count += 2 * bool(stated and kind in READ_KINDS and kind != Kind.HOURS and stated[0] != operator[0])
    return count


def _parts(frame: Frame) -> frozenset[object]:
    """A reading that only adds parts to one that gives the answer, or makes its bound strict, is no other choice."""
    mentions = (each._replace(operator=each.operator.removesuffix("=")) for each in frame.mentions)
    shown = (frame.table, frame.projection, frame.function, EITHER in frame.fixed)
    return frozenset({shown, *mentions, *frame.fixed, frame.order} - {""})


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
