"""Fitting a lesson's pattern to a new question."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import cache
from itertools import combinations, islice, pairwise, permutations
from math import exp

from askschema.parser.cues import plain_words
from askschema.parser.doubts import ANSWERABLE
from askschema.parser.frame import Frame, slot_field
from askschema.parser.inputs import OCCURS
from askschema.parser.parser import Parse, Parser
from askschema.parser.programs import read_mention
from askschema.store.words import stem
from askschema.teaching.patterns import Hole, Pattern, Terms, shape_of, skeleton_of, sketch_of
from askschema.teaching.study import is_site_value
from askschema.values import READ_KINDS

Span = tuple[int, int]
MOST_CUTS, MOST_ORDERS = 40, 24  # ways to part a question's words into values, and to hand those to the holes
# How well words fit a hole. They stand in its place; the network mistakes them as it did the lesson's value; it tags
# them as it should, or the site has them.
PLACED, ALIKE, FIRM = 1, 2, 3
CONVINCED = 0.8  # a reading this likely isn't overruled by a lesson in other words that the network read otherwise


class Distance(IntEnum):
    OTHER_VALUES = 0
    OTHER_FILLER = 1
    OTHER_WORDS = 2  # synonyms, or another order


class Question:
    def __init__(self, parse: Parse, parser: Parser, terms: Terms) -> None:
        self._parse, self._parser, self._terms = parse, parser, terms
        self._words, self._seen = parse.sentence.words, parse.readings[0].frame
        self._valued = self._seen.valued
        self._word_terms = [terms.of_word(word) for word in self._words]
        self.terms = frozenset(term for own in self._word_terms for term in own)
        self._telling = {at for at, word in enumerate(self._words) if terms.is_telling(word)} | self._valued
        on_site = [any(fields) for fields in parse.scores.marks[:, OCCURS].tolist()]
        # Words that the parser knows, and that can't be part of a value: a near lesson has to have them too.
        self._needed = [
            self._word_terms[at]
            for at in self._telling - self._valued
            if self._words[at] in terms.cues and self._words[at].isalpha() and not on_site[at]
        ]
        self._shape, self._said = shape_of(self._seen), frozenset(self._words)
        self._fit = cache(self._hole_fit)

    def fits(self, key: frozenset[str], patterns: Sequence[Pattern]) -> Iterator[tuple[Distance, Pattern, Frame]]:
        """Each of the patterns with this key that the question is near to, filled with the question's values."""
        if any(map(key.isdisjoint, self._needed)) or not (patterns := list(filter(self._may_matter, patterns))):
            return
        placed = {at: own[own[0] not in key] for at, own in enumerate(self._word_terms) if not key.isdisjoint(own)}
        outside = {term for at, term in placed.items() if at not in self._valued}
        placed = {at: term for at, term in placed.items() if at not in self._valued or term not in outside}
        rest = sorted(self._telling - placed.keys())
        cuts = cache(lambda count: [(spans, skeleton_of(placed, spans)) for spans in self._cuts(rest, placed, count)])
        stems = {stem(self._words[at]) for at in placed}
        for pattern in patterns:
            options = (self._filled(pattern, *cut, stems <= pattern.stems) for cut in cuts(len(pattern.holes)))
            if best := max(filter(None, options), key=lambda option: option[0], default=None):
                yield best[1], pattern, best[2]

    def _may_matter(self, pattern: Pattern) -> bool:
        if pattern.answerable and self._parse.answerable < ANSWERABLE:
            return False
        return pattern.corrects or pattern.shape == self._shape or self._said.issuperset(pattern.wording)

    def _cuts(self, rest: list[int], placed: dict[int, str], count: int) -> Iterator[list[Span]]:
        """The ways to part the remaining words into so many spans, none of which has a word of the key."""
        gaps = range(1, len(rest))
        forced = [gap for gap in gaps if any(at in placed for at in range(rest[gap - 1], rest[gap]))]
        if not rest or count <= len(forced):
            yield from [[]] if not rest and not count else []
            return
        starts = {mention.start for mention in self._seen.mentions}
        free = sorted(set(gaps) - set(forced), key=lambda gap: rest[gap] not in starts)
        for chosen in islice(combinations(free, count - 1 - len(forced)), MOST_CUTS):
            edges = sorted((0, *forced, *chosen, len(rest)))
            yield [(rest[first], rest[last - 1] + 1) for first, last in pairwise(edges)]

    def _filled(
        self, pattern: Pattern, spans: list[Span], skeleton: tuple[str, ...], same_stems: bool
    ) -> tuple[int, Distance, Frame] | None:
        for at, holes in enumerate(islice(permutations(pattern.holes), MOST_ORDERS)):
            in_order = not at and skeleton == pattern.skeleton
            fits = [
                self._fit(pattern.sketch.table, *pair, in_order, same_stems) for pair in zip(holes, spans, strict=True)
            ]
            if all(fits) and (not at or not any(hole.alternative for hole in holes)):
                frame = replace(pattern.sketch, mentions=tuple(map(Hole.filled, holes, spans)))
                is_same = tuple(plain_words(self._words, frame)) == pattern.wording
                distance = Distance(0 if is_same and in_order else 1 if in_order and same_stems else 2)
                if frame == self._seen or self._overrules(pattern, distance, same_stems, in_order, fits):
                    return sum(fits), distance, frame
        return None

    def _overrules(
        self, pattern: Pattern, distance: Distance, same_stems: bool, in_order: bool, fits: list[int]
    ) -> bool:
        weakest = min(fits, default=FIRM)
        # A lesson that the network had right shows no fault in it. One with no new word shows only its own fault.
        if weakest < (FIRM if not pattern.corrects else PLACED if pattern.has_new_word else ALIKE):
            return False
        if distance is Distance.OTHER_VALUES:
            return True
        # With no new word to go by, a fault may lie in the lesson's value, and not in a wording that has since changed.
        is_convinced = exp(self._parse.readings[0].score) >= CONVINCED
        if not pattern.has_new_word and (not in_order or (weakest < FIRM and is_convinced)):
            return False
        parts_a_value = any(not whole for hole in pattern.holes for _, _, whole in hole.tags)
        if not pattern.corrects or (parts_a_value and weakest < FIRM and not pattern.has_new_word):
            return False
        # The network tells apart what terms don't, such as "highest" and "lowest": it must see no new difference.
        versions = (vars(frame).values() for frame in (sketch_of(self._seen), pattern.sketch, pattern.seen))
        agrees = all(own in others for own, *others in zip(*versions, strict=True))
        return agrees or (same_stems and (pattern.has_new_word or not is_convinced))

    def _hole_fit(self, table: str, hole: Hole, span: Span, in_order: bool, same_stems: bool) -> int:
        """How strong the signs are that a span is a value for a hole; 0 if it can't be."""
        parse, field = self._parse, slot_field(self._parser.schema, table, hole.slot)
        if read_mention(parse.sentence, *span, hole.slot, field) is None:
            return 0
        tags, right = self._terms.tags(self._words, self._seen, *span), ((hole.slot, hole.operator, True),)
        if tags == right:
            return FIRM
        as_before = tags == hole.tags
        in_order = in_order and (same_stems or [tag[1] for tag in tags] == [hole.operator])  # "above", not "below"
        if field.kind in READ_KINDS:
            return ALIKE if as_before else PLACED * in_order
        own = [mention for mention in self._seen.mentions if span[0] <= mention.start and mention.end <= span[1]]
        known = [each[:2] for each in own if is_site_value(parse, self._parser, self._seen.table, each)]
        if span in known:
            return ALIKE * (as_before and hole.was_known)  # the site bears the network out
        if is_site_value(parse, self._parser, table, hole.filled(span)):
            is_negated = any(tag[1] == "not" for tag in tags)
            return FIRM + as_before if in_order or as_before or is_negated == (hole.operator == "not") else 0
        if any(self._words[at] in self._terms.cues for at in self._telling.intersection(range(*span)) - self._valued):
            return 0
        return ALIKE if as_before else PLACED * (in_order and not (known and len(tags) > 1))
