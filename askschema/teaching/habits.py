"""The habits that all the lessons show together, such as which property stands between "with" and "stars".

They choose among the network's own likely readings. Every lesson counts, whether the network had it right or not.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from askschema.parser.decoder import Breadth
from askschema.parser.frame import Frame
from askschema.parser.parser import Parse, Parser
from askschema.teaching.patterns import EDGE, abstract, shape_of
from askschema.teaching.study import Studied

Habit = tuple[tuple[str, Hashable], Hashable]  # a kind of context and its words; what they were read as
CONSIDERED = Breadth(10, 8.0)
# What a habit that is never broken adds to a reading's log probability. docs/accuracy.md says how these were fitted.
WEIGHTS = {"word": 1.9, "value": 1.8, "between": 3.1, "after": 0.9}
KNOWN_SHAPE = 1.1  # for a program that, but for its values, is a lesson's
FEWEST_LESSONS = 20  # fewer show no habit, and would only tip close calls by chance


def habits_of(words: Sequence[str], frame: Frame) -> Iterator[Habit]:
    words = abstract(words)
    slots = {at: mention.slot for mention in frame.mentions for at in range(mention.start, mention.end)}
    yield from ((("word", word), slots.get(at)) for at, word in enumerate(words))
    padded = (EDGE, EDGE, *words, EDGE)
    for start, end, slot, *_ in frame.mentions:
        yield ("value", words[start:end]), slot
        yield ("between", (padded[start + 1], padded[end + 2])), slot
        yield ("after", padded[start : start + 2]), slot


class Habits:
    def __init__(self, lessons: Sequence[Studied], parser: Parser) -> None:
        self._parser = parser
        framed = [(lesson.words, lesson.frame) for lesson in lessons if lesson.frame]
        framed = framed if len(framed) >= FEWEST_LESSONS else []
        kept = Counter(habit for lesson in framed for habit in habits_of(*lesson))
        met = Counter(context for context, _ in kept.elements())
        self._votes = {habit: WEIGHTS[habit[0][0]] * count / (met[habit[0]] + 1) for habit, count in kept.items()}
        self._shapes = {shape_of(frame) for _, frame in framed}

    def followed(self, parse: Parse) -> Parse | None:
        """The parse, led by another of its readings, if the lessons favour that by more than the network doubts it."""
        if not self._votes:
            return None
        sentence, own = parse.sentence, parse.readings[0]
        readings = self._parser.decoded(sentence, parse.scores, CONSIDERED).readings
        votes = np.array([self._vote(sentence.words, each.frame) for each in readings])
        totals = votes + [each.score - self._parser.cost(sentence, each.frame) for each in readings]
        order = np.argsort(-totals, kind="stable")
        if order[0] == 0 or readings[order[0]].query == own.query:
            return None
        scores = totals - np.logaddexp.reduce(totals) + np.logaddexp.reduce([each.score for each in readings])
        ranked = [readings[at]._replace(score=float(scores[at])) for at in order[: max(len(parse.readings), 2)]]
        return replace(parse, readings=ranked)

    def _vote(self, words: Sequence[str], frame: Frame) -> float:
        votes = sum(self._votes.get(habit, 0.0) for habit in habits_of(words, frame))
        return votes + KNOWN_SHAPE * (shape_of(frame) in self._shapes)
