"""The likeliest ways to mark a sentence's values."""

from collections.abc import Iterator
from heapq import merge
from itertools import islice
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from askschema.parser.bounds import stated_operator
from askschema.parser.frame import OPERATORS, Mention, Role, Slot, compared_field, slot_field
from askschema.parser.labels import Labels
from askschema.parser.network import LogProbabilities
from askschema.parser.programs import read_mention
from askschema.schema import Kind, Schema
from askschema.sentence import Sentence
from askschema.values import READ_KINDS

LONGEST = 14  # words in a value
UNSTATED = -8.0  # the log probability of an operator other than the one that is spelt out
Marking = tuple[float, tuple[Mention, ...]]  # with its log probability


def _extended(markings: list[Marking], gain: float, *added: Mention) -> Iterator[Marking]:
    return ((score + gain, (*mentions, *added)) for score, mentions in markings)


class SpanFinder:
    """`margin` is how far below a word's best label another may be, in log probability."""

    def __init__(self, sentence: Sentence, scores: LogProbabilities, labels: Labels, margin: float) -> None:
        self.sentence, self.scores, self.labels, self.margin = sentence, scores, labels, margin

    def markings(self, schema: Schema, table: str, count: int) -> list[Marking]:
        """At most `count`, best first."""
        ending: list[list[tuple[float, Mention]]] = [[] for _ in range(len(self.sentence.words) + 1)]
        allowed = self.labels.allowed[table]["slots"]
        by_slot = self.scores.slots[:, allowed]
        plausible = by_slot >= by_slot.max(1, keepdims=True) - self.margin
        for column in np.flatnonzero(plausible.any(0)).tolist():
            if slot := self.labels.slots[allowed[column]]:
                for score, mention in self._mentions(schema, table, slot, by_slot[:, column], plausible[:, column]):
                    ending[mention.end].append((score, mention))
        best: list[list[Marking]] = [[(0.0, ())]]  # for the words up to each place
        for end, outside in enumerate(self.scores.slots[:, 0].tolist(), 1):
            options = [_extended(best[-1], outside)]
            options += [_extended(best[mention.start], gain, mention) for gain, mention in ending[end]]
            best.append(list(islice(merge(*options, key=itemgetter(0), reverse=True), count)))
        return best[-1]

    def _mentions(
        self, schema: Schema, table: str, slot: Slot, by_word: NDArray[np.float32], plausible: NDArray[np.bool_]
    ) -> list[tuple[float, Mention]]:
        """The spans that may be a value for one slot, each with its likely operators."""
        field, compared = slot_field(schema, table, slot), compared_field(schema, table, slot)
        edges = set(np.flatnonzero(plausible).tolist())
        if field.kind in READ_KINDS:  # a reader knows better than the network where its value ends
            edges = {at + step for at in edges for step in (-1, 0, 1) if 0 <= at + step < len(by_word)}
        scores, found = self.scores, []
        for start in sorted(edges):
            alternative = scores.joined[start] > scores.apart[start]
            score = scores.begins[start] + max(scores.joined[start], scores.apart[start])
            for last in range(start, min(start + LONGEST, max(edges) + 1)):
                score += float(by_word[last]) + (scores.continues[last] if last > start else 0)
                if last in edges and read_mention(self.sentence, start, last + 1, slot, field) is not None:
                    for operator, gain in self._operators(start, last + 1, slot, compared.kind).items():
                        found.append((score + gain, Mention(start, last + 1, slot, operator, alternative)))
        return found

    def _operators(self, start: int, end: int, slot: Slot, kind: Kind) -> dict[str, float]:
        """The likely operators that fit a value. One that the words spell out overrules the network."""
        scores = dict(zip(OPERATORS, self.scores.operators[start].tolist(), strict=True))
        if slot.role not in (Role.CONDITION, Role.OTHER_ROW):
            return {"is": scores["is"]}
        if kind not in READ_KINDS:
            scores = {"is": scores["is"], "not": scores["not"]}
        elif kind is not Kind.HOURS:
            sentence = self.sentence
            stated = stated_operator(sentence.before(start), sentence.span(start, end), sentence.after(end), kind)
            if stated:
                scores = {operator: 0.0 if operator == stated else UNSTATED for operator in OPERATORS}
        floor = max(scores.values()) - self.margin
        return {operator: score for operator, score in scores.items() if score >= floor}
