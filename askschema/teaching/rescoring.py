"""Moving the network's scores towards the lessons that look like a question to it.

This is kernel logistic regression on the encoder's states, solved for one question over its nearest lessons. A state
holds a word's role more than its spelling, so a lesson carries over to other values, and a far one has no weight.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import exp, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from askschema.parser.cues import unmet_cues
from askschema.parser.frame import OPERATORS, Frame
from askschema.parser.labels import ANSWERABLE, SENTENCE_HEADS, Labels
from askschema.parser.network import Scores
from askschema.parser.parser import Parse, Parser
from askschema.teaching.study import Studied

Matrix = NDArray[np.float32]
CORRECTIONS, CONFIRMATIONS = 8, 14  # the most lessons of each kind that a question consults
PULL = 12.0  # the most that one word of a lesson can move a score
WORD_WIDTH, SENTENCE_WIDTH = 0.3, 0.25  # of the kernel, in cosine distance
DOUBTFUL, LIKELY, RULED_OUT = 0.7, 0.3, 0.03  # probabilities
STEPS = 16
COMMON = 200  # a word that more lessons have than this finds none
CACHED = 2000  # lessons


class Evidence(NamedTuple):
    """One row for each word of some lessons, or for each whole lesson."""

    states: Matrix  # of unit length
    scores: Matrix
    right: Matrix
    counted: Matrix  # 1 where `right` says something


class Rescorer:
    def __init__(self, lessons: Sequence[Studied], parser: Parser) -> None:
        self._parser, self._lessons = parser, [lesson for lesson in lessons if lesson.frame]
        self._corrects = [lesson.frame != lesson.seen for lesson in self._lessons]
        self._having: dict[str, list[int]] = defaultdict(list)
        for at, lesson in enumerate(self._lessons):
            for word in set(lesson.words):
                self._having[word].append(at)
        self._evidence = lru_cache(CACHED)(self._read)
        labels = parser.labels
        self._levels = (
            (WORD_WIDTH, [labels.word_parts[head] for head in ("slots", "operators")]),
            (SENTENCE_WIDTH, [labels.sentence_parts[head] for head in ("intents", "tables", "orders", "functions")]),
        )

    def rescored(self, parse: Parse) -> Parse:
        scores = parse.scores
        if scores.states is None:
            return parse
        nearest = self._nearest(parse.sentence.words)
        corrections = [at for at in nearest if self._corrects[at]][:CORRECTIONS]
        confirmations = [at for at in nearest if not self._corrects[at]][:CONFIRMATIONS]
        levels = list(enumerate(_both(scores.states)))
        rough = [self._move(level, states, corrections, is_solved=False) for level, states in levels]
        if self._choices(_moved(scores, rough)) == self._choices(scores):  # even unopposed, they change nothing
            return parse
        moves = [self._move(level, states, corrections + confirmations, is_solved=True) for level, states in levels]
        rescored = self._parser.decoded(parse.sentence, _moved(scores, moves))
        old, new = parse.readings[0], rescored.readings[0]
        before, after = ({*unmet_cues(parse.sentence.words, each.frame, self._parser.labels)} for each in (old, new))
        # Likeness alone may not overrule a word that the parser knows.
        return rescored if new.query != old.query and after <= before and _is_decided(parse, rescored) else parse

    def _choices(self, scores: Scores) -> list[object]:
        """The likeliest label of each head."""
        labels = self._parser.labels
        slots, operators, flags = (scores.words[:, part] for part in labels.word_parts.values())
        valued = slots.argmax(1) > 0
        sketch = [scores.sentence[part].argmax() for part in self._levels[1][1]]
        sets = scores.sentence[labels.sentence_parts["projections"].start :] > 0
        return [
            sketch,
            *(each.tolist() for each in (sets, slots.argmax(1), operators[valued].argmax(1), flags[valued] > 0)),
        ]

    def _nearest(self, words: Sequence[str]) -> list[int]:
        """The lessons that share a word with a question, by how rare those words are; then the latest first."""
        shared: Counter[int] = Counter()
        for having in (self._having.get(word, ()) for word in sorted(set(words))):
            if 0 < len(having) <= COMMON:
                shared.update(dict.fromkeys(having, round(100 * log(1 + len(self._lessons) / len(having)))))
        return sorted(shared, key=lambda at: (-shared[at], -at))

    def _move(self, level: int, states: Matrix, lessons: list[int], is_solved: bool) -> Matrix:
        """What to add to the scores of a question's words, or of its whole. Unsolved, each lesson pulls in full."""
        width, choices = self._levels[level]
        if not (found := [both[level] for both in map(self._evidence, lessons) if both]):
            return np.zeros(1, np.float32)
        evidence = Evidence(*map(np.concatenate, zip(*found, strict=True)))
        weights = _weights(evidence, width, choices) if is_solved else PULL * _errors(evidence, 0.0, choices)
        return _kernel(states, evidence.states, width) @ weights

    def _read(self, at: int) -> tuple[Evidence, Evidence] | None:
        """None for a lesson that has a label which the network lacks."""
        lesson, labels = self._lessons[at], self._parser.labels
        scores = self._parser.network.score(lesson.words)
        assert lesson.frame and scores.states is not None
        try:
            of_words = _word_targets(lesson.frame, len(lesson.words), labels)
            of_whole = _sentence_targets(lesson.frame, labels)
        except ValueError:
            return None
        words, whole = _both(scores.states)
        return Evidence(words, scores.words, *of_words), Evidence(whole, scores.sentence[None], *of_whole)


def _is_decided(parse: Parse, rescored: Parse) -> bool:
    """Lessons may tip a doubtful reading towards a likely one. One that the network is sure of, they must rule out."""
    old = parse.readings[0]
    left = sum(exp(each.score) for each in rescored.readings if each.query == old.query)
    return exp(rescored.readings[0].score) > LIKELY and (exp(old.score) < DOUBTFUL or left < RULED_OUT)


def _moved(scores: Scores, moves: list[Matrix]) -> Scores:
    return scores._replace(words=scores.words + moves[0], sentence=scores.sentence + moves[1].ravel())


def _both(states: Matrix) -> list[Matrix]:
    """The states of a question's words, and their mean."""
    return [each / np.linalg.norm(each, axis=1, keepdims=True) for each in (states, states.mean(0, keepdims=True))]


def _kernel(first: Matrix, second: Matrix, width: float) -> Matrix:
    return np.exp((first @ second.T - 1) / width)


def _errors(evidence: Evidence, move: Matrix | float, choices: list[slice]) -> Matrix:
    """The right probabilities, less the network's. Outside `choices`, each score is a yes or a no."""
    odds = np.exp(np.clip(evidence.scores + move, -30, 30))
    chances = odds / (1 + odds)
    for part in choices:
        chances[:, part] = odds[:, part] / odds[:, part].sum(1, keepdims=True)
    return (evidence.right - chances) * evidence.counted


def _weights(evidence: Evidence, width: float, choices: list[slice]) -> Matrix:
    """At the optimum, each row's weight is PULL times its error. Damped steps lead there."""
    kernel, weights = _kernel(evidence.states, evidence.states, width), np.zeros_like(evidence.scores)
    step = 1 / (1 + PULL / 4 * np.minimum(kernel.sum(1, keepdims=True), 6))
    for _ in range(STEPS):
        weights += step * (PULL * _errors(evidence, kernel @ weights, choices) - weights)
    return weights


def _word_targets(frame: Frame, size: int, labels: Labels) -> tuple[Matrix, Matrix]:
    right, counted = np.zeros((2, size, labels.word_size), np.float32)
    right[:, 0] = counted[:, labels.word_parts["slots"]] = 1
    for start, end, slot, operator, alternative in frame.mentions:
        chosen = [labels.slots.index(slot), labels.word_parts["operators"].start + OPERATORS.index(operator)]
        right[start:end, 0], right[start:end, chosen], right[start, -2:] = 0, 1, (1, alternative)
        counted[start:end], counted[start + 1 : end, -1] = 1, 0
    return right, counted


def _sentence_targets(frame: Frame, labels: Labels) -> tuple[Matrix, Matrix]:
    right = np.zeros((1, labels.sentence_size), np.float32)
    chosen = ([ANSWERABLE], [frame.table], [frame.order], [frame.function], frame.projection, frame.fixed)
    for head, names in zip(SENTENCE_HEADS, chosen, strict=True):
        right[0, [labels.sentence_parts[head].start + getattr(labels, head).index(name) for name in names]] = 1
    return right, np.ones_like(right)
