"""What a lesson corrected, as changes that also fit a question with other conditions.

An amendment is made only where the network has the same fault beside the same words, and only if more of the lessons
that it would touch are the better for it than the worse.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from askschema.parser.cues import plain_words, senses
from askschema.parser.frame import Frame, Mention
from askschema.parser.parser import Parse, Parser
from askschema.teaching.edits import with_mention
from askschema.teaching.patterns import EDGE, NUMBER, Terms, abstract
from askschema.teaching.study import Studied, is_site_value

Label = tuple[str, str]  # a part of a frame's sketch, and its value: ("projection", "telephone")


class Retag(NamedTuple):
    """Some words get another slot or operator, or none."""

    words: tuple[str, ...]  # empty for any whole value
    before: tuple[str, str]  # slot and operator; empty outside a value
    after: tuple[str, str]
    left: str | None = None  # the word that must stand there
    right: str | None = None
    joins: int = 0  # the words become part of the value on their left (-1) or right (1)


class Amendment(NamedTuple):
    table: str
    needs: frozenset[str]  # words outside the values
    retags: tuple[Retag, ...]
    removes: frozenset[Label]
    adds: frozenset[Label]

    @property
    def words(self) -> frozenset[str]:
        own = (word for retag in self.retags for word in (*retag.words, retag.left, retag.right) if word)
        return self.needs.union(own)

    def applied(self, words: Sequence[str], frame: Frame) -> Frame | None:
        labels = _labels(frame)
        kept = labels - self.removes
        single = {part for part, _ in self.adds} - {"fixed", "projection"}
        if frame.table != self.table or not self.removes <= labels or any(part in single for part, _ in kept):
            return None
        mentions = list(frame.mentions)
        for retag in self.retags:
            if not (span := _find(retag, words, frame)):
                return None
            mentions = _retagged(mentions, retag, *span)
        parts = defaultdict(list)
        for part, value in sorted(kept | self.adds):
            parts[part].append(value)
        fixed, projection = tuple(parts["fixed"]), tuple(parts["projection"])
        order, function = "".join(parts["order"]), "".join(parts["function"])
        amended = Frame(parts["table"][0], tuple(sorted(mentions)), fixed, projection, order, function)
        fits = amended.table == frame.table or (len(self.retags) == len(frame.mentions) and not kept)
        return amended if fits and self.needs <= {*plain_words(words, amended)} else None


def _labels(frame: Frame) -> frozenset[Label]:
    single = (("table", frame.table), ("order", frame.order), ("function", frame.function))
    listed = [("fixed", label) for label in frame.fixed] + [("projection", label) for label in frame.projection]
    return frozenset(label for label in (*single, *listed) if label[1])


def _owners(frame: Frame, size: int) -> list[Mention | None]:
    return [next((each for each in frame.mentions if each.start <= at < each.end), None) for at in range(size)]


def _tag(mention: Mention | None) -> tuple[str, str]:
    return (mention.slot, mention.operator) if mention else ("", "")


def _find(retag: Retag, words: Sequence[str], frame: Frame) -> tuple[int, int] | None:
    owners, padded, size = _owners(frame, len(words)), (EDGE, *words, EDGE), len(retag.words)
    starts = (at for at in range(len(words)) if tuple(words[at : at + size]) == retag.words)
    for start, end in ((at, at + size) for at in starts) if size else (each[:2] for each in frame.mentions):
        beside = [owners[at] if 0 <= at < len(words) else None for at in (start - 1, end)]
        is_placed = retag.left in (None, padded[start]) and retag.right in (None, padded[end + 1])
        is_inside = owners[start] and beside[0] == owners[start] == beside[1]
        joined = not retag.joins or _tag(beside[retag.joins > 0]) == retag.after
        if is_placed and joined and not is_inside and all(_tag(each) == retag.before for each in owners[start:end]):
            return start, end
    return None


def _retagged(mentions: list[Mention], retag: Retag, start: int, end: int) -> list[Mention]:
    alternative = any(each.alternative for each in mentions if each.start == start)
    for each in mentions:
        if retag.joins and (each.end == start, each.start == end)[retag.joins > 0]:
            start, end, alternative = min(start, each.start), max(end, each.end), each.alternative
    return [each for each in with_mention(mentions, Mention(start, end, *retag.after, alternative)) if each.slot]


def amendments_of(lesson: Studied, terms: Terms) -> Iterator[Amendment]:
    """One that goes by the values' own words; and, if words beside them tell, one that goes by those."""
    assert lesson.frame and lesson.seen
    words, frame, seen = abstract(lesson.words), lesson.frame, lesson.seen
    padded = (EDGE, *words, EDGE)
    owners = list(zip(_owners(seen, len(words)), _owners(frame, len(words)), strict=True))
    by_words, by_place = [], []
    for (old, new), run in groupby(range(len(words)), key=owners.__getitem__):
        places = list(run)
        start, end = places[0], places[-1] + 1
        if _tag(old) == _tag(new):
            continue
        sides = ((start - 1, padded[start]), (end, padded[end + 1]))
        left, right = (word if not 0 <= at < len(words) or not owners[at][1] else None for at, word in sides)
        joins = (new.end > end) - (new.start < start) if new else 0
        retag = Retag(words[start:end], _tag(old), _tag(new), joins=joins)
        is_plain = NUMBER in retag.words or not any(map(terms.is_telling, retag.words))
        by_words.append(retag._replace(left=left, right=right) if is_plain else retag)
        is_whole = old and new and old[:2] == new[:2]
        tells = any(word and terms.is_telling(word) for word in (left, right))
        by_place.append(retag._replace(words=(), left=left, right=right) if is_whole and tells else by_words[-1])
    removes, adds = _labels(seen) - _labels(frame), _labels(frame) - _labels(seen)
    needs = _cause(lesson, terms) if removes or adds else frozenset()
    if by_words or needs:
        yield from {Amendment(seen.table, needs, tuple(retags), removes, adds) for retags in (by_words, by_place)}


def _cause(lesson: Studied, terms: Terms) -> frozenset[str]:
    """The words that may stand for a change of the sketch: those new to the parser, or else all not spoken for."""
    assert lesson.frame and lesson.seen
    kept = senses(lesson.frame) & senses(lesson.seen)
    telling = {word for word in abstract(plain_words(lesson.words, lesson.frame)) if terms.is_telling(word)}
    unexplained = {word for word in telling if not (terms.cues.get(word) and kept.issuperset(terms.cues[word]))}
    return frozenset(telling - terms.cues.keys() or unexplained)


class Amendments:
    def __init__(self, lessons: Sequence[Studied], parser: Parser, terms: Terms) -> None:
        self._parser = parser
        self._lessons = [(abstract(each.words), each.seen, each.frame) for each in lessons if each.seen and each.frame]
        self._having: dict[str, set[int]] = defaultdict(set)
        for at, (words, _, _) in enumerate(self._lessons):
            for word in words:
                self._having[word].add(at)
        corrections = (each for each in lessons if each.frame and each.frame != each.seen)
        self._index: dict[str, dict[Amendment, int]] = defaultdict(dict)
        for at, lesson in enumerate(corrections):
            for amendment in (each for each in amendments_of(lesson, terms) if each.words):
                self._index[min(sorted(amendment.words), key=lambda word: len(self._having[word]))][amendment] = at
        self._support = cache(self._net_support)

    def apply(self, parse: Parse) -> tuple[Frame, Amendment] | None:
        """The network's best frame after the best-supported amendment that fits it, and that amendment."""
        words, frame = abstract(parse.sentence.words), parse.readings[0].frame
        said, options = set(words), []
        for amendment, at in (entry for word in said for entry in self._index.get(word, {}).items()):
            amended = amendment.words <= said and amendment.applied(words, frame)
            if amended and self._is_upheld(amendment) and not self._defies_site(amendment, parse, amended):
                options.append(((self._support(amendment), at), (amended, amendment)))
        return max(options, key=lambda option: option[0])[1] if options else None

    def _is_upheld(self, amendment: Amendment) -> bool:
        """One lesson is enough for a word that is new to the parser. To retag words that it knows takes two."""
        is_new = NUMBER not in amendment.words and not amendment.words - {EDGE} <= self._parser.labels.cues.keys()
        return self._support(amendment) >= (2 if amendment.retags and not is_new else 1)

    def _net_support(self, amendment: Amendment) -> int:
        """The lessons that it brings nearer to their right frames, less those that it doesn't."""
        support = 0
        for at in set.intersection(*(self._having[word] for word in amendment.words)):
            words, seen, right = self._lessons[at]
            if amended := amendment.applied(words, seen):
                support += 1 if _faults(amended, right) < _faults(seen, right) else -1
        return support

    def _defies_site(self, amendment: Amendment, parse: Parse, amended: Frame) -> bool:
        """Whether it takes a value, other than the lesson's own, from a property that the site has it for."""
        seen = parse.readings[0].frame
        is_own = all(retag.words and retag.after[0] for retag in amendment.retags)
        lost = {each[:3] for each in seen.mentions} - {each[:3] for each in amended.mentions}
        return not is_own and any(is_site_value(parse, self._parser, seen.table, Mention(*each)) for each in lost)


def _faults(frame: Frame, right: Frame) -> int:
    return len(_labels(frame) ^ _labels(right)) + len({*frame.mentions} ^ {*right.mentions})
