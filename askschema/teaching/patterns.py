"""A lesson with its values abstracted: the words that matter, and a hole for each value."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from askschema.parser.cues import HARMLESS, NEGATIONS, plain_words, senses
from askschema.parser.frame import Frame, Mention
from askschema.parser.labels import Labels
from askschema.store.words import stem
from askschema.teaching.study import Studied

Tags = tuple[tuple[str, str, bool], ...]  # the network's values in a span: slot, operator, and whether wholly in it
UNTAGGED = ("", "", True)  # the span has telling words that are in none of them
NUMBER, EDGE = "0", ""  # stand for any number, and for the question's start or end
ALWAYS_TELLING = NEGATIONS | {"or", "in"}  # "hotels in X" is not "X hotels"


class Hole(NamedTuple):
    slot: str
    operator: str
    alternative: bool
    tags: Tags  # how the network took the lesson's own value
    was_known: bool  # and whether the site has that value for the slot that the network gave it

    def filled(self, span: tuple[int, int]) -> Mention:
        return Mention(*span, self.slot, self.operator, self.alternative)


class Pattern(NamedTuple):
    key: frozenset[str]  # the terms that a near question must have
    stems: frozenset[str]  # of the lesson's own words for them
    skeleton: tuple[str, ...]  # the terms in order, with "" for each hole
    wording: tuple[str, ...]  # every word outside the values
    holes: tuple[Hole, ...]
    sketch: Frame  # the right frame, without its mentions
    seen: Frame  # the network's
    shape: int
    answerable: bool
    has_new_word: bool  # one that the parser was not trained on, which makes its reading erratic
    corrects: bool  # the network had the lesson wrong, or right by luck


def abstract(words: Sequence[str]) -> tuple[str, ...]:
    return tuple(NUMBER if word[0].isdigit() else word for word in words)


def sketch_of(frame: Frame) -> Frame:
    return replace(frame, mentions=())


def shape_of(frame: Frame) -> int:
    """Equal for frames that differ only in their values."""
    return hash((sketch_of(frame), *sorted(mention[2:] for mention in frame.mentions)))


class Terms:
    """A word's term is its stem, or else its senses, so that "phone" can stand for "telephone".

    Beside a word that is new to the parser, the known words that have no one sense, such as "over", share a term too.
    """

    def __init__(self, labels: Labels) -> None:
        self.cues = labels.cues
        self._filler = frozenset(labels.filler) | (HARMLESS - labels.cues.keys())
        self._tables = {stem(table.lower()) for table in labels.tables}
        self._sense_term = cache(lambda word: "<" + " ".join(labels.cues[word]) + ">")

    def is_telling(self, word: str) -> bool:
        return word in ALWAYS_TELLING or (word not in self._filler and any(map(str.isalnum, word)))

    def of_word(self, word: str) -> tuple[str, ...]:
        is_known = word in self.cues and word.isalpha() and word not in ALWAYS_TELLING and self.is_telling(word)
        return (stem(word), self._sense_term(word)) if is_known else (stem(word),)

    def tags(self, words: Sequence[str], frame: Frame, start: int, end: int) -> Tags:
        inside = [each for each in frame.mentions if each.start < end and start < each.end]
        plain = (at for at in range(start, end) if not any(each.start <= at < each.end for each in inside))
        tags = tuple((each.slot, each.operator, start <= each.start and each.end <= end) for each in inside)
        return (*tags, UNTAGGED) if any(self.is_telling(words[at]) for at in plain) else tags

    def pattern(self, lesson: Studied) -> Pattern:
        assert lesson.frame and lesson.seen
        frame, seen, said = lesson.frame, lesson.seen, senses(lesson.frame)
        wording = plain_words(lesson.words, frame)
        telling = {word for word in wording if self.is_telling(word)}
        if sketch_of(frame) != sketch_of(seen) and all(self.cues.get(word) for word in telling):
            content = (word for word in wording if word.isalpha() and word not in HARMLESS)
            telling |= {word for word in content if stem(word) not in self._tables}  # one of them is being taught
        has_new_word = not telling <= self.cues.keys()
        loose = {word for word in telling & self.cues.keys() if self.cues[word] or has_new_word}
        terms = {word: self.of_word(word)[-(word in loose and said.issuperset(self.cues[word]))] for word in telling}
        holes = []
        for start, end, slot, operator, alternative in frame.mentions:
            tags = self.tags(lesson.words, seen, start, end)
            holes.append(Hole(slot, operator, alternative, tags, any(tag[0] in lesson.known for tag in tags)))
        placed = {at: terms[word] for at, word in enumerate(lesson.words) if word in terms}
        return Pattern(
            frozenset(terms.values()),
            frozenset(map(stem, telling)),
            skeleton_of(placed, [mention[:2] for mention in frame.mentions]),
            tuple(wording),
            tuple(holes),
            sketch_of(frame),
            sketch_of(seen),
            shape_of(frame),
            lesson.answerable,
            has_new_word,
            frame != seen or has_new_word,
        )


def skeleton_of(terms: dict[int, str], spans: Sequence[tuple[int, int]]) -> tuple[str, ...]:
    outside = {at: term for at, term in terms.items() if not any(start <= at < end for start, end in spans)}
    return tuple(term for _, term in sorted((outside | {start: "" for start, _ in spans}).items()))
