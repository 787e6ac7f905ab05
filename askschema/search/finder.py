"""The searches of one question."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from askschema.folding import ABSENT
from askschema.search.embedder import centre_of, quantized
from askschema.search.exclusions import LeftOut, read_left_out
from askschema.search.fields import is_a, is_food
from askschema.search.index import Mask, SearchIndex, TableIndex
from askschema.search.matching import Hits, claims_to_lack, find, free_of
from askschema.search.ranking import Relevance
from askschema.search.request import read_request
from askschema.search.words import content_words

EXACT_NAME = 10.0  # the bonuses of a row: above all else for its very name
STATED = 0.3  # for saying that it is free of what is left out
INTACT = 1.0  # for having the words together, where rows have ingredients
THING = 0.1  # for being what the words name

_LEAST_LIKENESS = 0.3
_LIKENESS_RANGE = 0.25  # below the closest row's
_WISH_WORDS = 7
_FEWEST_TO_COMPARE = 2
_SAME_THING, _AS_CLOSE, _MUCH_FARTHER = 0.7, 0.1, 0.4  # the last two are below the things' usual closeness


@dataclass(frozen=True)
class Exclusion:
    things: Sequence[LeftOut]
    rows: Mask  # that are free of them all


@dataclass(frozen=True)
class Likeness:
    model: int | None  # the row that was named, if the site has it
    rows: Mask  # the others that are close to it


class Finder:
    """Remembers what each text of a query found, by table and text. It is for one thread."""

    def __init__(self, index: SearchIndex, question: str = "") -> None:
        self.index, self.question = index, question
        self.is_lookup = False  # the question asks about a row, so its other words are no wish
        self.hits: dict[tuple[str, str], Hits] = {}
        self.exclusions: dict[tuple[str, str], Exclusion] = {}
        self.likenesses: dict[tuple[str, str], Likeness] = {}
        self._relevances: dict[object, Relevance] = {}

    @property
    def is_chatty(self) -> bool:
        """Whether the question is a whole sentence of wishes. One with a number most likely gives a bound."""
        return not self.is_lookup and len(self.question.split()) >= _WISH_WORDS and not re.search(r"\d", self.question)

    def matching(self, table: str, text: str) -> Hits:
        if (table, text) not in self.hits:
            index = self.index.tables[table]
            self.hits[table, text] = find(index, read_request(index, text))
        return self.hits[table, text]

    def keep_things(self, table: str, text: str) -> None:
        """From now on, let a text match only the rows that are what it names."""
        hits = self.matching(table, text)
        things = _checked_by_meaning(hits)
        self.hits[table, text] = replace(hits, rows=things, mentions=int((hits.rows & ~things).sum()))

    def keep_labelled(self, table: str, text: str) -> None:
        """From now on, let a text match only the rows that have all its words in their name or short values."""
        hits = self.matching(table, text)
        self.hits[table, text] = replace(hits, rows=hits.labelled)

    def keep_named(self, table: str, text: str) -> None:
        """From now on, let a text that is some row's very name match no others."""
        hits = self.matching(table, text)
        if hits.named.any():
            self.hits[table, text] = replace(hits, rows=hits.named)

    def excluding(self, table: str, text: str) -> Exclusion:
        if (table, text) not in self.exclusions:
            index = self.index.tables[table]
            things = read_left_out(index, text)
            self.exclusions[table, text] = Exclusion(things, free_of(index, things))
        return self.exclusions[table, text]

    def like(self, table: str, name: str) -> Likeness:
        if (table, name) not in self.likenesses:
            self.likenesses[table, name] = self._like(table, name)
        return self.likenesses[table, name]

    def _like(self, table: str, name: str) -> Likeness:
        index, hits = self.index.tables[table], self.matching(table, name)
        best = self.relevance(table, [name]).best(hits.rows, 1)
        if not len(best) or index.vectors is None:
            return Likeness(None, np.zeros(index.size, np.bool_))
        closeness = index.embedder.closeness(index.vectors, index.vectors[best[0]])
        closeness[best[0]] = closeness[hits.named] = 0
        return Likeness(int(best[0]), closeness >= max(_LEAST_LIKENESS, closeness.max() - _LIKENESS_RANGE))

    def likeness_to(self, table: str, row: int) -> Relevance:
        index = self.index.tables[table]
        assert index.vectors is not None
        return Relevance(index, index.vectors[row], np.zeros(index.size, np.float32), is_wish=True)

    def unexplained(self, table: str, texts: Iterable[str], *, numbers: bool = False) -> list[str]:
        """The words of the question that say what is wanted, and that are not in these texts of its program."""
        index = self.index.tables[table]
        analyzer, words = index.wording.analyzer, content_words(index, self.question)
        explained = {term.removeprefix(ABSENT) for text in texts for term in analyzer.terms(text)}
        explained |= index.wording.condition_terms | index.label_terms
        words = [word for word in words if numbers or not word[0].isdigit()]
        return [word for word in words if analyzer.term(word).removeprefix(ABSENT) not in explained]

    def relevance(self, table: str, texts: Sequence[str], is_wish: bool = False) -> Relevance:
        """How to rank by some texts. A wish is ranked by the whole question, which says more than they do."""
        key = (table, tuple(texts), is_wish)
        if key not in self._relevances:
            self._relevances[key] = self._relevance(self.index.tables[table], texts, is_wish)
        return self._relevances[key]

    def _relevance(self, index: TableIndex, texts: Sequence[str], is_wish: bool) -> Relevance:
        found = [self.matching(index.table.name, text) for text in texts]
        is_wish = is_wish or self.is_chatty
        bm25, bonus = np.zeros(index.size, np.float32), np.zeros(index.size, np.float32)
        for hits in found:
            bm25 += hits.scores
            bonus[hits.named] += EXACT_NAME
            if not is_wish:
                bonus[hits.things] += THING
            if not is_wish and is_food(index.table):
                bonus[hits.intact] += INTACT
        left_out = [thing for hits in found for thing in hits.request.left_out]
        left_out += [thing for (table, _), each in self.exclusions.items() for thing in each.things]
        for thing in left_out:
            bonus[claims_to_lack(index, thing)] += STATED
        meaning = ", ".join(hits.request.respelt_text for hits in found)
        if is_wish and self.question:
            meaning = _without(self.question, [text for _, text in self.exclusions])
        return Relevance(index, meaning, bm25, bonus, is_wish)


def _checked_by_meaning(hits: Hits) -> Mask:
    """The products that are the thing. A shop's names are too untidy for their last noun to say so alone.

    "Electric Guitar Natural" is added for being close to the other guitars, and "Mouse 4 Laptop" dropped for being far.
    """
    index, sure = hits.index, np.flatnonzero(hits.things)
    if index.vectors is None or len(sure) < _FEWEST_TO_COMPARE or not is_a(index.table, "Product"):
        return hits.things
    rows = np.flatnonzero(hits.labelled | hits.things)
    closeness = np.zeros(index.size, np.float32)
    closeness[rows] = index.embedder.closeness(index.vectors[rows], quantized(centre_of(index.vectors[sure])))
    usual = float(np.median(closeness[sure]))
    return (closeness >= max(usual - _AS_CLOSE, _SAME_THING)) | (hits.things & (closeness >= usual - _MUCH_FARTHER))


def _without(question: str, texts: Iterable[str]) -> str:
    """An embedding is drawn to a word even where the question says "no" to it. "Nut-free" may be a row's own word."""
    for text in texts:
        question = re.sub(rf"\b{re.escape(text)}\b(?![ -]free)", "", question, flags=re.IGNORECASE)
    return question
