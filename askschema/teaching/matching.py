"""Fitting a lesson's pattern to a new question."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import cache
from itertools import combinations, islice, pairwise, permutations
from math import exp

from askschema.parser.cues import plain_words
from askschema.parser.doubts import SURE_ENOUGH
from askschema.parser.frame import Frame, slot_field
from askschema.parser.inputs import OCCURS
from askschema.parser.parser import Parse, Parser
from askschema.parser.programs import read_mention
from askschema.reading import READ_KINDS
from askschema.store.words import stem
from askschema.teaching.patterns import Hole, Pattern, Terms, skeleton_of, sketch_of, tags_of
from askschema.teaching.study import is_site_value

Span = tuple[int, int]
MOST_CUTS, MOST_ORDERS = 40, 24  # ways to part a question's words into values, and to hand those to the holes
CONVINCED = 0.8  # a reading this likely isn't overruled by a lesson in other words that the network read otherwise


class Distance(IntEnum):
    OTHER_VALUES = 0
    OTHER_FILLER = 1
    OTHER_WORDS = 2  # synonyms, or another order


class Question:
    def __init__(self, parse: Parse, parser: Parser, terms: Terms) -> None:
        self._parse, self._parser, self._terms = parse, parser, terms
        self._words, self._seen = parse.sentence.words, parse.readings[0].frame
        self._valued = {at for mention in self._seen.mentions for at in range(mention.start, mention.end)}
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
        self._fit = cache(self._hole_fit)

    def fits(self, key: frozenset[str], patterns: Sequence[Pattern]) -> Iterator[tuple[Distance, Pattern, Frame]]:
        """Each of the patterns with this key that the question is near to, filled with the question's values."""
        if any(map(key.isdisjoint, self._needed)):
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
            in_order = not at and skeleton == pattern.skeleton and same_stems
            fits = [
                self._fit(pattern.sketch.table, hole, span, in_order) for hole, span in zip(holes, spans, strict=True)
            ]
            if all(fits) and (not at or not any(hole.alternative for hole in holes)):
                mentions = tuple(map(Hole.filled, holes, spans))
                frame = replace(pattern.sketch, mentions=mentions)
                is_same = tuple(plain_words(self._words, frame)) == pattern.wording
                distance = Distance(0 if is_same and in_order else 1 if in_order else 2)
                return (sum(fits), distance, frame) if self._allows(pattern, distance, same_stems) else None
        return None

    def _allows(self, pattern: Pattern, distance: Distance, same_stems: bool) -> bool:
        """The network tells apart what terms don't, such as "highest" and "lowest": it must see no new difference."""
        if distance is Distance.OTHER_VALUES:
            return True
        if pattern.answerable and self._parse.answerable < SURE_ENOUGH:
            return False
        versions = (vars(frame).values() for frame in (sketch_of(self._seen), pattern.sketch, pattern.seen))
        agrees = all(own in others for own, *others in zip(*versions, strict=True))
        return agrees or (same_stems and exp(self._parse.readings[0].score) < CONVINCED)

    def _hole_fit(self, table: str, hole: Hole, span: Span, in_order: bool) -> int:
        """How many signs there are that a span is a value for a hole; 0 if it can't be."""
        parse, field = self._parse, slot_field(self._parser.schema, table, hole.slot)
        if read_mention(parse.sentence, *span, hole.slot, field) is None:
            return 0
        tags = tags_of(self._seen, *span)
        as_taught, as_before = tags == ((hole.slot, hole.operator),), tags == hole.tags
        if field.kind in READ_KINDS:
            return as_taught + as_before + in_order
        if is_site_value(parse, self._parser, table, hole.filled(span)):
            is_negated = any(operator == "not" for _, operator in tags)
            return 2 + as_taught if in_order or as_before or is_negated == (hole.operator == "not") else 0
        own = [mention for mention in self._seen.mentions if mention.start < span[1] and span[0] < mention.end]
        if any(self._words[at] in self._terms.cues for at in self._telling.intersection(range(*span)) - self._valued):
            return 0
        if as_taught:
            return 2
        is_known = any(is_site_value(parse, self._parser, self._seen.table, mention) for mention in own)
        if is_known and not (as_before and hole.was_known):
            return 0
        return int(as_before or (in_order and len(tags) <= 1 and hole.tags != ((hole.slot, hole.operator),)))
