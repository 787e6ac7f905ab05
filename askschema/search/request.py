"""Read what a visitor's words ask of a table: the words that a row must have, and what it must not hold."""

import re
from dataclasses import dataclass

from askschema.folding import bare_code, lowered
from askschema.search.exclusions import LeftOut, split_denials
from askschema.search.index import TableIndex
from askschema.search.kinds import ThingKind
from askschema.search.layout import LEAST_CODE, Mark
from askschema.search.words import MAX_WORDS, Word, with_choices, without_filler


@dataclass(frozen=True)
class Request:
    text: str
    words: list[Word]
    left_out: list[LeftOut]  # by "nut-free" or "no eggs" among the words
    diets: list[ThingKind]

    @property
    def respelt_text(self) -> str:
        text = lowered(self.text)
        for word in self.words:
            if word.respelt:
                text = re.sub(rf"\b{re.escape(word.text)}\b", word.respelt, text)
        return text


def read_request(index: TableIndex, text: str) -> Request:
    analyzer, chunks, codes = index.wording.analyzer, text.split(), codes_in(index, text)
    asked, left_out = split_denials(index, " ".join(chunk for chunk in chunks if chunk not in codes))
    spellings = without_filler(index, asked)
    if not (spellings or codes or left_out) and index.nouns.isdisjoint(map(analyzer.term, asked)):
        spellings = asked  # a name such as "The Who"
    words, diets = with_choices(index, spellings[:MAX_WORDS]), []
    for start, end, kind in index.wording.kinds.find([analyzer.term(word) for word in spellings]):
        if kind.is_diet:
            diets.append(kind)
            for word in words[start:end]:
                word.choices.append(analyzer.terms(kind.name))
    words = [Word(code, [(Mark.CODE + bare_code(code),)]) for code in codes] + words
    return Request(text, words, left_out, diets)


def codes_in(index: TableIndex, text: str) -> list[str]:
    """The parts of a text that are whole codes of the table's rows, such as SKUs."""
    chunks = text.split()[:MAX_WORDS]
    return [chunk for chunk in chunks if len(chunk) >= LEAST_CODE and index.has(Mark.CODE + bare_code(chunk))]
