"""Suggestions for what a visitor has typed so far: example questions, the site's words and values, and rows' names."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from askschema.answers.formats import cell_text
from askschema.answers.names import noun
from askschema.browsing.properties import fields_for
from askschema.browsing.refinements import common_values
from askschema.folding import BARE_WORD, fold, lowered
from askschema.schema import Kind, Table
from askschema.search.words import content_words
from askschema.store import Store
from askschema.thingtalk import ast, print_program
from askschema.thingtalk.checker import TEXTUAL
from askschema.thingtalk.trees import match

MOST = 8
SHORTEST = 2  # characters
_MOST_VALUES, _MOST_WORDS, _MOST_EXAMPLES, _MOST_NAMES = 2, 2, 2, 5
_KNOWN_VALUES = 200  # of each property
_LONGEST_VALUE = 3  # words of it that may have been typed
_WORDS_TRIED = 12


@dataclass(frozen=True)
class Completion:
    text: str
    kind: str = ""  # what it is, such as "brand" or "recipe"
    program: str | None = None  # its exact meaning, where it is just a value or a name


class Completer:
    """Safe to share between threads."""

    def __init__(self, store: Store, examples: Sequence[str]) -> None:
        self._store = store
        self._examples = [(f" {_plain(example)}", example) for example in examples]
        self._tables = [table for table in store.schema.tables if not table.dependent and store.size(table.name)]
        values = (pair for table in self._tables for pair in self._values_of(table))
        # Each value under its words, in their order, with its rank among its property's values.
        self._values = sorted(((_plain(each.text), rank, each) for rank, each in values), key=lambda entry: entry[:2])

    def complete(self, typed: str) -> list[Completion]:
        plain = _plain(typed)
        if len(plain) < SHORTEST:
            return []
        chunks = typed.split()
        examples = (Completion(example) for words, example in self._examples if f" {plain}" in words)
        found = [
            *islice(self._with_words(chunks), 0 if typed[-1].isspace() else _MOST_WORDS),
            *islice(self._with_values(chunks), _MOST_VALUES),
            *islice(examples, _MOST_EXAMPLES),
            *self._names(typed),
        ]
        distinct: dict[tuple[str, str], Completion] = {}
        for each in found:
            distinct.setdefault((fold(each.text), each.kind), each)
        return list(distinct.values())[:MOST]

    def _values_of(self, table: Table) -> Iterator[tuple[int, Completion]]:
        rows, search = self._source(table), self._store.search()
        for field in fields_for("values", table):
            if field.kind not in TEXTUAL:
                continue
            label = "city" if field.kind is Kind.PLACE else noun(field)
            for rank, group in enumerate(common_values(search, rows, field, _KNOWN_VALUES)):
                text = cell_text(field, group.value)
                yield rank, Completion(text, label, print_program(ast.Filter(rows, match(field, text, rows.namespace))))

    def _with_values(self, chunks: Sequence[str]) -> Iterator[Completion]:
        """The values that start with the last words, after the other words, if some row has them all."""
        for at in range(max(0, len(chunks) - _LONGEST_VALUE), len(chunks)):
            before, start = " ".join(chunks[:at]), _plain(" ".join(chunks[at:]))
            if len(start) < SHORTEST:
                continue
            first, last = (
                bisect_left(self._values, each, key=lambda entry: entry[0]) for each in (start, start + "\uffff")
            )
            for _, _, value in sorted(self._values[first:last], key=lambda entry: entry[1])[:_WORDS_TRIED]:
                if not before:
                    yield value
                elif self._occur_together(f"{before} {value.text}"):
                    yield Completion(f"{before} {value.text.lower() if before.islower() else value.text}")

    def _with_words(self, chunks: Sequence[str]) -> Iterator[Completion]:
        """The commonest words of the main table that start with the last one, if some row has them with the others."""
        start = lowered(chunks[-1])
        if not (self._store.search_index and self._tables and len(start) >= SHORTEST and start.isalpha()):
            return
        index, terms = self._store.search_index.tables[self._tables[0].name], set()
        for word in index.words_starting(start, _WORDS_TRIED):
            text, term = " ".join([*chunks[:-1], word]), index.wording.analyzer.term(word)
            if term not in terms and content_words(index, word) and self._occur_together(text):
                terms.add(term)
                yield Completion(text)

    def _occur_together(self, text: str) -> bool:
        """Whether a row has all those words of a text that the site has, other than those of conditions."""
        if not self._store.search_index:
            return True
        index = self._store.search_index.tables[self._tables[0].name]
        terms = {index.wording.analyzer.term(word) for word in content_words(index, text) if word.isalpha()}
        masks = [index.rows_with(term) for term in terms - index.wording.condition_terms]
        known = [mask for mask in masks if mask.any()]
        return bool(known) and bool(np.logical_and.reduce(known).any())

    def _names(self, typed: str) -> Iterator[Completion]:
        for table in self._tables:
            for name in (
                self._store.names_like(table, typed, _MOST_NAMES) if table.by_name["id"].kind is Kind.NAME else ()
            ):
                named = ast.Filter(self._source(table), ast.Compare("=~", ast.Property("id"), ast.Text(name)))
                yield Completion(name, table.label, print_program(named))

    def _source(self, table: Table) -> ast.Source:
        return ast.Source(self._store.schema.namespace, table.name)


def _plain(text: str) -> str:
    return " ".join(BARE_WORD.findall(lowered(text)))
