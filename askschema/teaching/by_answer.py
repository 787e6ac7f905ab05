"""Finding a question's program from its answer."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

import numpy as np

from askschema.agent import Agent
from askschema.answers import describe
from askschema.errors import AskSchemaError
from askschema.parser.confidence import left_out
from askschema.parser.decoder import Beam
from askschema.parser.frame import Frame, Mode
from askschema.parser.network import Floats
from askschema.store.search import Near
from askschema.teaching.answer_check import Checker
from askschema.teaching.lesson import FILLER
from askschema.thingtalk import ast

SEARCH = Beam(1500, 6.0)  # the programs that are run, by softened scores
TRUSTED = 2.5  # the network is believed up to this cost, and less and less beyond
MOST_CHOICES = 6
MARGIN = 4.5  # a reading that scores this far below the best is not offered
FAR_FETCHED = 5.0  # a lone program is taught unasked if it trails the parser's own reading by less than this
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


def softened(log_probabilities: Floats) -> Floats:
    """The network has been wrong about this question, so what it rules out is only unlikely."""
    return -TRUSTED * np.log1p(-log_probabilities / TRUSTED)


def programs_for(agent: Agent, question: str, answers: Sequence[str], near: Near | None = None) -> list[Candidate]:
    """The likely programs whose result has all of `answers`, best first.

    A wrong program can hit by luck, so each is scored by how well it fits the words, and how little else it finds.
    """
    answers = [" ".join(answer.split()) for answer in answers]
    if not answers or not all(answers):
        raise AskSchemaError("The answer is empty. Give a name, a value or a number.")
    parse = agent.parser.parse(question, SEARCH, softened)
    checker, likeliest = Checker(agent.store, answers, near), parse.readings[0]
    found: list[Candidate] = []
    best = float("-inf")
    for reading in parse.readings:
        if reading.score < best - MARGIN or len(found) == 2 * MOST_CHOICES:
            break
        score = reading.score - LOST_WORD * len(left_out(parse.sentence, reading.frame, agent.parser.labels))
        parts = _parts(reading.frame, parse.sentence.words)
        simpler = [other for other in found if other.parts <= parts and other.score >= score]
        takes_first = reading.frame.order and reading.frame.order.first
        if score < best - MARGIN or (simpler and not takes_first):
            continue
        share = checker.share(reading.query)
        if not share or any(share <= other.share for other in simpler):
            continue
        score, understood = score + UNNAMED_ROWS * log(share), describe(reading.query, agent.schema)
        if all(understood != other.understood for other in found):
            total, strain = checker.total(reading.query), likeliest.score - reading.score
            found.append(Candidate(score, reading.query, understood, total, strain, share, parts))
            if reading is not likeliest or share >= LUCKY:
                best = max(best, score)
    found.sort(key=lambda candidate: -candidate.score)
    return [candidate for candidate in found[:MOST_CHOICES] if candidate.score >= best - MARGIN]


def is_clear(candidates: Sequence[Candidate]) -> bool:
    """Whether the first needs no word from the owner."""
    return len(candidates) == 1 and candidates[0].strain < FAR_FETCHED


def _parts(frame: Frame, words: Sequence[str]) -> frozenset[object]:
    """A reading that only adds parts to one that gives the answer is no other choice.

    Nor is one that makes its bound strict, or takes filler into a value.
    """
    mentions = set()
    for each in frame.mentions:
        telling = tuple(word for word in words[each.start : each.end] if word not in FILLER)
        mentions.add((telling, each.slot, each.operator.removesuffix("="), each.alternative))
    kind = (frame.table, bool(frame.projection), frame.function, Mode.EITHER in frame.fixed)
    return frozenset({kind, *frame.projection, *mentions, *frame.fixed, frame.order} - {None})
