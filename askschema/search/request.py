"""Read what a visitor's words ask of a table: the words that a row must have, and what it must not hold."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from askschema.folding import ABSENT, bare_code, lowered
from askschema.search.index import TableIndex
from askschema.search.kinds import ThingKind
from askschema.search.layout import LEAST_CODE, Mark
from askschema.search.spelling import near_spellings, site_spellings
from askschema.search.terms import Terms
from askschema.values.sizes import letter_size

MAX_WORDS = 40
_ALTERNATIVES = re.compile(r"[,;/&]|\b(?:and|or|nor)\b", re.IGNORECASE)


@dataclass
class Word:
    """A row has it if it has all the terms of any one choice. The first choice is the word itself."""

    text: str
    choices: list[Terms]
    respelt: str | None = None  # the site's spelling, where that was used

    @property
    def spelling(self) -> str:
        return self.respelt or self.text


@dataclass(frozen=True)
class LeftOut:
    """One thing to leave out: a kind, or else the rows that have all these words."""

    text: str
    kind: ThingKind | None = None
    words: Sequence[Word] = ()


@dataclass
class Request:
    text: str
    words: list[Word] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)  # by "nut-free" or "no eggs" among the words
    diets: list[ThingKind] = field(default_factory=list)

    @property
    def respelt_text(self) -> str:
        text = lowered(self.text)
        for word in self.words:
            if word.respelt:
                text = re.sub(rf"\b{re.escape(word.text)}\b", word.respelt, text)
        return text


def content_words(index: TableIndex, text: str) -> list[str]:
    """A text's words without filler, and without the table's own noun."""
    analyzer = index.wording.analyzer
    words = analyzer.words(text)[:MAX_WORDS]
    dropped = {at for start, end, _ in index.wording.filler.find(words) for at in range(start, end)}
    for at, word in enumerate(words):
        ends_a_denial = word == "free" and at > 0 and words[at - 1].startswith(ABSENT)
        if ends_a_denial or analyzer.term(word) in index.nouns:
            dropped.add(at)
    return [word for at, word in enumerate(words) if at not in dropped]


def read_request(index: TableIndex, text: str) -> Request:
    request, analyzer = Request(text), index.wording.analyzer
    codes = [chunk for chunk in text.split()[:MAX_WORDS] if _is_code(index, chunk)]
    words = content_words(index, " ".join(chunk for chunk in text.split() if chunk not in codes))
    if not words and not codes:  # it may be a name such as "The Who", or only the table's noun
        words = analyzer.words(text)[:MAX_WORDS]
        if not index.nouns.isdisjoint(map(analyzer.term, words)):
            words = []
    words = _without_denials(index, words, request.left_out)
    request.words = [Word(code, [(Mark.CODE + bare_code(code),)]) for code in codes] + _with_choices(index, words)
    for start, end, kind in index.wording.kinds.find([analyzer.term(word) for word in words]):
        if kind.is_diet:
            request.diets.append(kind)
            for word in request.words[len(codes) + start : len(codes) + end]:
                word.choices.append(analyzer.terms(kind.name))
    return request


def read_left_out(index: TableIndex, text: str) -> list[LeftOut]:
    """Each thing of a list such as "nuts, eggs or peanut butter"."""
    things = []
    for part in _ALTERNATIVES.split(text)[:MAX_WORDS]:
        words = content_words(index, part) or index.wording.analyzer.words(part)
        if words := [word.removeprefix(ABSENT) for word in words if word not in ("allergic", "allergy")]:
            things += _things(index, words[:MAX_WORDS])
    return things


def _things(index: TableIndex, words: Sequence[str]) -> list[LeftOut]:
    """Words as the kinds that they name, if they name nothing else; or else as one thing."""
    wording = index.wording
    words = [_as_kind(index, word) for word in words]
    kinds = [each for each in wording.kinds.find(list(map(wording.analyzer.term, words))) if not each.value.is_diet]
    if sum(end - start for start, end, _ in kinds) == len(words):
        return [LeftOut(kind.name, kind) for _, _, kind in kinds]
    found = _with_choices(index, words)
    for word in found:
        if not has_word(index, word) and not index.has(Mark.STEP + word.choices[0][0]):
            respell(index, word, site_spellings(index, word.text)[:1])
    return [LeftOut(" ".join(word.spelling for word in found), words=found)]


def _as_kind(index: TableIndex, word: str) -> str:
    """The name of the kind that a word is a slip for, else the word. A misspelt allergen must not be let in."""
    names = [name for kind in index.wording.kinds.values.values() for name in (kind.name, kind.name.removesuffix("s"))]
    is_known = index.has(index.wording.analyzer.term(word))
    if word == "diary":  # a common word, and the commonest slip
        return "dairy"
    return word if is_known else next(iter(near_spellings(word, names, is_common=index.embedder.knows(word))), word)


def _is_code(index: TableIndex, text: str) -> bool:
    return len(text) >= LEAST_CODE and index.has(Mark.CODE + bare_code(text))


def _without_denials(index: TableIndex, words: list[str], left_out: list[LeftOut]) -> list[str]:
    """Move the denied words to `left_out`. One that the site labels rows with stays a word: "non-stick", "no-bake"."""
    term, kinds = index.wording.analyzer.term, index.wording.kinds.values
    kept: list[str] = []
    for word in words:
        if not word.startswith(ABSENT):
            kept.append(word)
            continue
        denied = [word.removeprefix(ABSENT)]
        if kept and (term(kept[-1]), term(denied[0])) in kinds:  # "tree nut free"
            denied.insert(0, kept.pop())
        things = _things(index, denied)
        if not things[0].kind and index.has(Mark.LABEL + term(word)):
            kept.append(word)
        else:
            left_out += things
    return kept


def _with_choices(index: TableIndex, words: Sequence[str]) -> list[Word]:
    """Each word with its synonyms, and with what it makes when it is joined to a neighbour: "blu ray"."""
    analyzer = index.wording.analyzer
    terms = [analyzer.term(word) for word in words]
    found = [Word(word.removeprefix(ABSENT), [(term,)]) for word, term in zip(words, terms, strict=True)]
    for start, end, synonyms in index.wording.synonyms.find(terms):
        for each in found[start:end]:
            each.choices += synonyms
    for at, word in enumerate(words):
        joined = words[at - 1] + word if at else ""
        if (size := letter_size(joined)) and index.has(Mark.OPTION + size):  # "extra large", "2 xl"
            for each in found[at - 1 : at + 1]:
                each.text, each.choices = size, [(size,)]
        elif joined.isalpha() and index.has(analyzer.term(joined)):
            for each in found[at - 1 : at + 1]:
                each.choices.append((analyzer.term(joined),))
        elif (size := letter_size(word)) and size != word and index.has(Mark.OPTION + size):
            found[at].choices.append((size,))
    return found


def has_word(index: TableIndex, word: Word) -> bool:
    return any(all(map(index.has, choice)) for choice in word.choices)


def respell(index: TableIndex, word: Word, spellings: Sequence[str]) -> None:
    """Let a word stand for one of the site's, or for two that it runs together."""
    if spellings:
        word.respelt = " ".join(spellings)
        terms = tuple(map(index.wording.analyzer.term, spellings))
        word.choices = [terms, *index.wording.synonyms.values.get(terms, ())]
