"""The likeliest ways to mark a sentence's values."""

from heapq import nlargest
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from askschema.parser.bounds import stated_operator
from askschema.parser.frame import OPERATORS, Mention, slot_field
from askschema.parser.labels import Labels
from askschema.parser.programs import read_mention
from askschema.schema import Field, Kind, Schema
from askschema.sentence import Sentence
from askschema.values import READ_KINDS

LONGEST = 14  # words in a value
UNSTATED = -8.0  # the log probability of an operator other than the one that is spelt out
Marking = tuple[float, tuple[Mention, ...]]  # with its log probability


def log_softmax(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    shifted = scores - scores.max(-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))


def log_sigmoid(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    return -np.logaddexp(0, -scores)


class SpanScores:
    def __init__(self, sentence: Sentence, words: NDArray[np.float32], labels: Labels) -> None:
        self.sentence, self.labels = sentence, labels
        self.slots = log_softmax(words[:, labels.word_parts["slots"]])
        self.operators = log_softmax(words[:, labels.word_parts["operators"]])
        flags = words[:, labels.word_parts["flags"]]
        (self.begins, self.joined), (self.continues, self.apart) = (
            log_sigmoid(flags).T.tolist(),
            log_sigmoid(-flags).T.tolist(),
        )

    def markings(self, schema: Schema, table: str, count: int, margin: float) -> list[Marking]:
        """At most `count`, best first, from labels within `margin` of each word's best in log probability."""
        allowed = self.labels.allowed[table]["slots"]
        scores = self.slots[:, allowed]
        plausible = scores >= scores.max(1, keepdims=True) - margin
        ending: list[list[tuple[float, Mention]]] = [[] for _ in range(len(scores) + 1)]
        for column in np.flatnonzero(plausible.any(0)).tolist():
            if slot := self.labels.slots[allowed[column]]:
                field, own = slot_field(schema, table, slot), np.flatnonzero(plausible[:, column]).tolist()
                for score, mention in self._mentions(slot, field, scores[:, column].tolist(), own, margin):
                    ending[mention.end].append((score, mention))
        best: list[list[Marking]] = [[(0.0, ())]]
        for end, outside in enumerate(self.slots[:, 0].tolist(), 1):
            options = [(score + outside, mentions) for score, mentions in best[-1]]
            for gain, mention in ending[end]:
                options += [(score + gain, (*mentions, mention)) for score, mentions in best[mention.start]]
            best.append(nlargest(count, options, key=itemgetter(0)))
        return best[-1]

    def _mentions(
        self, slot: str, field: Field, scores: list[float], plausible: list[int], margin: float
    ) -> list[tuple[float, Mention]]:
        is_read = field.kind in READ_KINDS
        # A reader knows better than the network where its value ends.
        edges = sorted(
            {at + step for at in plausible for step in ((-1, 0, 1) if is_read else (0,))} & {*range(len(scores))}
        )
        compares, choices = is_read and slot[0] != "@" and field.kind != Kind.HOURS, 1 if slot[0] == "@" else 2
        found = []
        for start in edges:
            by_operator = self.operators[start].tolist()
            if field.kind == Kind.HOURS:  # "open until ten" is open at ten
                by_operator[0] = float(np.logaddexp.reduce([by_operator[0], *by_operator[2:]]))
            alternative = self.joined[start] > self.apart[start]
            score = self.begins[start] - self.continues[start] + max(self.joined[start], self.apart[start])
            for end in range(start + 1, min(start + LONGEST, len(scores)) + 1):
                score += scores[end - 1] + self.continues[end - 1]
                if end - 1 in edges and read_mention(self.sentence, start, end, slot, field) is not None:
                    own = self._as_stated(by_operator, start, end, field) if compares else by_operator[:choices]
                    found += [
                        (score + gain, Mention(start, end, slot, operator, alternative))
                        for operator, gain in zip(OPERATORS, own, strict=False)
                        if gain >= max(own) - margin
                    ]
        return found

    def _as_stated(self, scores: list[float], start: int, end: int, field: Field) -> list[float]:
        """The operators' scores, unless the words spell one out. The network can take "no less" for "less"."""
        sentence = self.sentence
        stated = stated_operator(sentence.before(start), sentence.span(start, end), sentence.after(end), field.kind)
        return [0.0 if operator == stated else UNSTATED for operator in OPERATORS] if stated else scores
