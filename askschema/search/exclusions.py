"""Read what a visitor wants left out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from askschema.folding import ABSENT, IMITATIONS, lowered
from askschema.search.fields import is_food
from askschema.search.index import TableIndex
from askschema.search.kinds import ThingKind
from askschema.search.layout import Mark
from askschema.search.spelling import near_spellings, site_spellings
from askschema.search.words import MAX_WORDS, Word, has_word, respell, with_choices, without_filler

_MAX_READ = 5 * MAX_WORDS
_ALTERNATIVES = re.compile(r"[,;/&]|\b(?:and|or|nor)\b", re.IGNORECASE)
# How visitors, unlike sites, say "no".
_REFUSAL = re.compile(
    r"\b(?:(?:can'?t|cannot|don'?t|do not|doesn'?t|won'?t) (?:eat|have|like|want|stand|drink|tolerate)"
    r"|hates?|dislikes?|avoid(?:ing)?|except|excluding|intolerant to|allerg(?:y|ies) to)\b"
)
_ALLERGY = re.compile(r"[ -](?:allerg(?:y|ies)|intoleran(?:t|ce))\b")
_FURTHER_ITEM = re.compile(r"(?<=[a-z]),(?= [a-z]{3})(?! (?:and|or) )")


@dataclass(frozen=True)
class LeftOut:
    """One thing to leave out: a kind, or else the rows that have all these words."""

    text: str
    kind: ThingKind | None = None
    words: Sequence[Word] = ()


def read_left_out(index: TableIndex, text: str) -> list[LeftOut]:
    """Each thing of a list such as "nuts, eggs or peanut butter"."""
    things = []
    for part in _ALTERNATIVES.split(_said_with_no(text)):
        words = index.wording.analyzer.words(part)
        if words := without_filler(index, words) or words:
            things += _things(index, [word.removeprefix(ABSENT) for word in words[:MAX_WORDS]])
    return things


def split_denials(index: TableIndex, text: str) -> tuple[list[str], list[LeftOut]]:
    """A text's words without those that it denies, and the things that those leave out."""
    analyzer = index.wording.analyzer
    text = _said_with_no(text)
    words = analyzer.words(text)
    if not any(word.startswith(ABSENT) for word in words):
        return words, []
    words = analyzer.words(_FURTHER_ITEM.sub(" and", text))[:_MAX_READ]
    taken: set[int] = set()
    left_out = []
    for at, word in enumerate(words):
        if word.startswith(ABSENT) and at not in taken:
            start, end = _denied_phrase(index, words, at)
            things = _things(index, [each.removeprefix(ABSENT) for each in words[start:end]])
            if not _is_feature(index, words, at, is_kind=things[0].kind is not None):
                is_suffixed = words[end : end + 1] == ["free"]
                first, last, others = _listed_kinds(index, words, start, end, backwards=is_suffixed)
                left_out += things + others
                taken.update(range(first, last + is_suffixed))
    return [word for at, word in enumerate(words) if at not in taken], left_out


def _is_feature(index: TableIndex, words: Sequence[str], at: int, *, is_kind: bool) -> bool:
    """Whether a denial is a feature that the site speaks of, to be searched for: "non-stick", "hands-free".

    A recipe's ingredients and steps show what it lacks, so it needn't say so.
    """
    before = words[at - 1] if at else ""
    if before in IMITATIONS:
        return True
    may_be_feature = not is_kind and (before == "non" or not (is_food(index.table) or before == "without"))
    return may_be_feature and index.has(index.wording.analyzer.term(words[at]))


def _said_with_no(text: str) -> str:
    return _ALLERGY.sub("-free", _REFUSAL.sub("no", lowered(text)))


def _denied_phrase(index: TableIndex, words: Sequence[str], at: int) -> tuple[int, int]:
    """The span of the thing whose word at `at` is denied: "tree nut free", "without sour cream"."""
    terms = [index.wording.analyzer.term(word.removeprefix(ABSENT)) for word in words]
    if words[at + 1 : at + 2] == ["free"]:
        return (at - 1 if at and tuple(terms[at - 1 : at + 1]) in index.wording.kinds.values else at), at + 1
    pair = terms[at : at + 2]
    is_pair = tuple(pair) in index.wording.kinds.values or index.has(Mark.PAIR + " ".join(pair))
    return at, at + 2 if len(pair) == 2 and is_pair and without_filler(index, words[at + 1 : at + 2]) else at + 1


def _listed_kinds(
    index: TableIndex, words: Sequence[str], start: int, end: int, *, backwards: bool
) -> tuple[int, int, list[LeftOut]]:
    """Widen a denied span over the kinds that "and" joins to it: "no nuts and eggs", "gluten and dairy free"."""
    kinds = list(index.wording.kinds.find([index.wording.analyzer.term(_as_kind(index, word)) for word in words]))
    found = []
    for first, last, kind in reversed(kinds) if backwards else kinds:
        between = words[last:start] if backwards else words[end:first]
        if list(between) in (["and"], ["or"]) and not kind.is_diet:
            start, end = min(start, first), max(end, last)
            found.append(LeftOut(kind.name, kind))
    return start, end, found


def _things(index: TableIndex, words: Sequence[str]) -> list[LeftOut]:
    """Words as the kinds that they name, if they name nothing else; or else as one thing."""
    wording = index.wording
    words = [_as_kind(index, word) for word in words]
    kinds = [each for each in wording.kinds.find(list(map(wording.analyzer.term, words))) if not each.value.is_diet]
    if sum(end - start for start, end, _ in kinds) == len(words):
        return [LeftOut(kind.name, kind) for _, _, kind in kinds]
    found = with_choices(index, words)
    for word in found:
        if not has_word(index, word) and not index.has(Mark.STEP + word.choices[0][0]):
            respell(index, word, site_spellings(index, word.text)[:1])
    return [LeftOut(" ".join(word.spelling for word in found), words=found)]


def _as_kind(index: TableIndex, word: str) -> str:
    """The name of the kind that a word is a slip for, else the word. A misspelt allergen must not be let in."""
    if index.has(index.wording.analyzer.term(word)):
        return word
    names = [name for kind in index.wording.kinds.values.values() for name in (kind.name, kind.name.removesuffix("s"))]
    return next(iter(near_spellings(word, names, is_common=index.embedder.knows(word))), word)
