"""The words of a search, each with the terms that may stand for it."""

from collections.abc import Sequence
from dataclasses import dataclass

from askschema.folding import ABSENT
from askschema.search.index import TableIndex
from askschema.search.layout import Mark
from askschema.search.terms import Terms
from askschema.values.sizes import letter_size

MAX_WORDS = 40


@dataclass
class Word:
    """A row has it if it has all the terms of any one choice. The first choice is the word itself."""

    text: str
    choices: list[Terms]
    respelt: str | None = None  # the site's spelling, where that was used

    @property
    def spelling(self) -> str:
        return self.respelt or self.text


def without_filler(index: TableIndex, words: Sequence[str]) -> list[str]:
    """Words without filler, and without the table's own noun."""
    dropped = {at for start, end, _ in index.wording.filler.find(words) for at in range(start, end)}
    for at, word in enumerate(words):
        ends_a_denial = word == "free" and at > 0 and words[at - 1].startswith(ABSENT)
        if ends_a_denial or index.wording.analyzer.term(word) in index.nouns:
            dropped.add(at)
    return [word for at, word in enumerate(words) if at not in dropped]


def content_words(index: TableIndex, text: str) -> list[str]:
    return without_filler(index, index.wording.analyzer.words(text))[:MAX_WORDS]


def with_choices(index: TableIndex, words: Sequence[str]) -> list[Word]:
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
