"""Find the rows that have a request's words, and those that are free of what it leaves out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from askschema.folding import ABSENT
from askschema.search.exclusions import LeftOut
from askschema.search.fields import is_a, is_food
from askschema.search.index import Mask, Scores, TableIndex
from askschema.search.layout import Mark
from askschema.search.request import Request
from askschema.search.spelling import halves, site_spellings
from askschema.search.words import Word, has_word, respell

_SYNONYM_WEIGHT = 0.8


class Option(NamedTuple):
    """A word that is a colour, a size or a code."""

    word: Word
    spellings: tuple[str, ...]
    rows: Mask  # that have it as one


@dataclass
class Hits:
    """What a request found in a table."""

    index: TableIndex
    request: Request
    rows: Mask  # the matches
    scores: Scores  # BM25, also of the rows that have only some of the words
    allowed: Mask  # the rows that hold nothing that the request leaves out
    mentions: int = 0  # the matches that were set aside for only mentioning the words

    @cached_property
    def named(self) -> Mask:
        """The matches whose very name the words are."""
        analyzer = self.index.wording.analyzer
        return self.rows & self.index.rows_named(analyzer.terms(self.request.respelt_text))

    @cached_property
    def options(self) -> list[Option]:
        found = []
        for word in self.request.words:
            terms = [choice[0] for choice in word.choices if len(choice) == 1]
            marks = [term for term in terms if term.startswith(Mark.CODE)] + [Mark.OPTION + term for term in terms]
            if (rows := self.index.rows_with(*marks)).any():
                found.append(Option(word, (word.spelling, *terms[1:]), rows))
        return found

    @cached_property
    def labelled(self) -> Mask:
        """The matches that have all the words in their name or their short values."""
        return np.logical_and.reduce(
            [self.rows, *(_marked(self.index, Mark.LABEL, word) for word in self.request.words)]
        )

    @cached_property
    def intact(self) -> Mask:
        """The matches whose words are not scattered over several ingredients, as in "beef, ground pepper"."""
        words = self.request.words
        held = [_marked(self.index, Mark.LABEL, word) for word in words]
        for at, (one, other) in enumerate(pairwise(words)):
            pair = self.index.rows_with(f"{Mark.PAIR}{one.choices[0][0]} {other.choices[0][0]}")
            held[at] |= pair
            held[at + 1] |= pair
        return np.logical_and.reduce([self.rows, *held])

    @cached_property
    def near(self) -> Mask:
        """The rows that may be near misses. They deny none of the words, and have any colour or size among them."""
        denials = (ABSENT + word.choices[0][0] for word in self.request.words)
        near = self.allowed & ~self.index.rows_with(*denials)
        if is_a(self.index.table, "Person"):  # one name is no closer in meaning than another
            near &= self.scores > 0
        for option in self.options:
            near &= _scores(self.index, option.word) > 0
        return near

    @cached_property
    def things(self) -> Mask:
        """The matches that are what the words name, if any are. The others only mention it."""
        words = self.request.words
        headed = (self.rows & _marked(self.index, Mark.HEAD, word) for word in reversed(words))
        heads = next((rows for rows in headed if rows.any()), np.zeros_like(self.rows))
        if is_a(self.index.table, "Product"):  # a tent peg is no tent
            tiers = [heads, self.labelled]
        elif 2 * np.count_nonzero(self.labelled & heads) > np.count_nonzero(self.labelled):  # nor pizza sauce a pizza
            tiers = [self.labelled & heads]
        else:  # but chicken soup is a chicken recipe
            tiers = [self.labelled, *(self.rows & _marked(self.index, Mark.LABEL, word) for word in words[-1:])]
        return next((rows for rows in tiers if rows.any()), self.rows)


def find(index: TableIndex, request: Request) -> Hits:
    """A match has every word. Spellings are mended where the site lacks a word, or no row has them all."""
    allowed = free_of(index, request.left_out)
    for diet in request.diets:
        allowed &= ~index.rows_with(*(Mark.HOLDS + kind for kind in diet.covers))
    scores = [_scores(index, word) for word in request.words]
    for at, word in enumerate(request.words):
        if not scores[at].any() and _mend(index, word, [each > 0 for each in scores if each.any()]):
            scores[at] = _scores(index, word)
    rows = np.logical_and.reduce([np.ones(index.size, np.bool_), *(each > 0 for each in scores)])
    if len(scores) > 1 and not rows.any() and _mend_one_boldly(index, request.words):
        return find(index, request)
    return Hits(index, request, rows & allowed, sum(scores, np.zeros(index.size, np.float32)), allowed)


def free_of(index: TableIndex, things: Sequence[LeftOut]) -> Mask:
    """The rows that show no sign of any of the things."""
    free = np.ones(index.size, np.bool_)
    for thing in things:
        if thing.kind:
            free &= ~index.rows_with(*(Mark.HOLDS + kind for kind in thing.kind.covers))
            listing = index.rows_with(Mark.INGREDIENT)
            if is_food(index.table) and 2 * listing.sum() > index.size:  # a recipe without its list is unknown
                free &= listing | claims_to_lack(index, thing)
        else:
            mentions = [(_scores(index, word) > 0) | _marked(index, Mark.STEP, word) for word in thing.words]
            listed = [_marked(index, Mark.INGREDIENT, word) for word in thing.words]
            free &= ~np.logical_and.reduce(mentions) | (claims_to_lack(index, thing) & ~np.logical_and.reduce(listed))
    return free


def claims_to_lack(index: TableIndex, thing: LeftOut) -> Mask:
    if thing.kind:
        return index.rows_with(Mark.LACKS + thing.kind.name)
    return index.rows_with(Mark.LABEL + ABSENT + thing.words[-1].choices[0][0])


def _scores(index: TableIndex, word: Word) -> Scores:
    """A word's BM25 weight in each row, by its best choice. It is 0 where the row lacks the word."""
    best = np.zeros(index.size, np.float32)
    for at, choice in enumerate(word.choices):
        rows, weights = _weighted_rows(index, choice[0])
        for term in choice[1:]:
            others, other_weights = _weighted_rows(index, term)
            rows, here, there = np.intersect1d(rows, others, assume_unique=True, return_indices=True)
            weights = (weights[here] + other_weights[there]) / 2
        best[rows] = np.maximum(best[rows], weights * (_SYNONYM_WEIGHT if at else 1))
    return best


def _weighted_rows(index: TableIndex, term: str) -> tuple[np.ndarray, Scores]:
    rows, weights = index.postings(term)
    return rows, weights if len(weights) else np.ones(len(rows), np.float32)  # a mark has no weights


def _marked(index: TableIndex, mark: Mark, word: Word) -> Mask:
    """The rows that have a word in the way that a mark says. The head of a phrase is its last term."""
    if mark is Mark.LABEL and word.choices[0][0].startswith(Mark.CODE):
        return index.rows_with(word.choices[0][0])
    choices = [choice[-1:] for choice in word.choices] if mark is Mark.HEAD else word.choices
    rows = index.rows_with(*(mark + choice[0] for choice in choices if len(choice) == 1))
    for phrase in (choice for choice in choices if len(choice) > 1):
        rows |= np.logical_and.reduce([index.rows_with(mark + term) for term in phrase])
    return rows


def _labelled_with(index: TableIndex, spellings: Sequence[str]) -> Mask:
    return np.logical_and.reduce(
        [index.rows_with(Mark.LABEL + index.wording.analyzer.term(each)) for each in spellings]
    )


def _mend(index: TableIndex, word: Word, others: Sequence[Mask]) -> bool:
    """Respell a word that the site lacks, as the one that most rows have beside the other words."""
    spellings = site_spellings(index, word.text)
    if len(spellings) > 1 and others:
        beside = np.logical_and.reduce(others)
        spellings.sort(key=lambda each: -int(beside[index.postings(index.wording.analyzer.term(each))[0]].sum()))
    if not spellings and not index.embedder.knows(word.text):
        split = halves(index, word.text)
        if split and _labelled_with(index, split).any():
            respell(index, word, split)
    respell(index, word, spellings[:1])
    return word.respelt is not None


def _mend_one_boldly(index: TableIndex, words: Sequence[Word]) -> bool:
    """Respell one word, even one that the site has, if some rows are then labelled with all the words."""
    if any(word.respelt for word in words):
        return False
    labelled = [_marked(index, Mark.LABEL, word) for word in words]
    for at, word in enumerate(words):
        beside = np.logical_and.reduce(labelled[:at] + labelled[at + 1 :])
        if not beside.any() or (has_word(index, word) and index.embedder.knows(word.text)):
            continue
        readings = [(each,) for each in site_spellings(index, word.text, is_bold=True)]
        for reading in filter(None, [*readings, halves(index, word.text)]):
            if (beside & _labelled_with(index, reading)).any():
                respell(index, word, reading)
                return True
    return False
