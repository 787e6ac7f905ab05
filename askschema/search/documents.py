"""Turn a row into what the index keeps of it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from askschema.folding import ABSENT, bare_code
from askschema.records import Cell, Link, Place
from askschema.schema import Field, Kind, Table
from askschema.search.fields import Role, is_food, own_nouns, role_of
from askschema.search.kinds import Contents, Kinds
from askschema.search.layout import LEAST_CODE, Mark
from askschema.search.terms import Analyzer, Terms
from askschema.search.word_lists import bundled
from askschema.values.sizes import letter_sizes

_LABELS = (Role.NAME, Role.CATEGORY, Role.OPTION, Role.LABEL)
_REPEATS = {Role.NAME: 3, Role.CATEGORY: 2, Role.STEP: 0}  # how BM25 is told of a field's weight; else once
_MARKS = dict.fromkeys(_LABELS, Mark.LABEL) | {Role.INGREDIENT: Mark.INGREDIENT, Role.STEP: Mark.STEP}
_EMBEDDED_CATEGORIES = 3
_CAMEL_CASE = re.compile("(?<=[a-z])(?=[A-Z])")


@dataclass
class Document:
    terms: list[str] = field(default_factory=list)  # for BM25
    marks: set[str] = field(default_factory=set)
    words: set[str] = field(default_factory=set)  # as they are spelt
    name: Terms = ()  # without the table's own noun
    summary: str = ""  # the text to embed


class DocumentMaker:
    def __init__(self, table: Table, analyzer: Analyzer, kinds: Kinds) -> None:
        self._table, self._analyzer, self._kinds = table, analyzer, kinds
        self._roles = [(each, role) for each in table.fields if (role := role_of(each))]
        self._nouns = own_nouns(table, analyzer)
        self._asides = self._nouns | {analyzer.term(word) for word in bundled("asides.txt")}
        self._extras = set(analyzer.terms("accessories parts spares"))
        self._read = lru_cache(maxsize=4096)(self._read)  # type: ignore[method-assign]

    def make(self, cells: Mapping[str, Sequence[Cell]]) -> Document:
        document, texts = Document(), dict[Role, list[str]]()
        labels, ingredients, rest = Contents(), Contents(), Contents()
        for each, role in self._roles:
            for text in _texts(each, cells.get(each.name, ())):
                texts.setdefault(role, []).append(text)
                words, terms, marks, contents = self._read(text, role)
                document.terms += terms * _REPEATS.get(role, 1)
                document.marks |= marks
                document.words.update(words)
                if contents:
                    (labels if role in _LABELS else ingredients if role is Role.INGREDIENT else rest).add(contents)
        self._add_kinds(document, labels, ingredients, rest)
        names = texts.get(Role.NAME, [])
        if names:
            document.name = tuple(term for term in self._read(names[0], Role.NAME)[1] if term not in self._nouns)
        document.marks.update(Mark.HEAD + term for term in self._what_it_is(texts, document.name))
        categories = texts.get(Role.CATEGORY, [])[:_EMBEDDED_CATEGORIES]
        document.summary = ", ".join([*(names or texts.get(Role.TEXT, []))[:1], *categories]) or self._table.label
        return document

    def _what_it_is(self, texts: Mapping[Role, list[str]], name: Terms) -> set[str]:
        """The last nouns of a row's name and categories. Tent pegs and accessories are no tents, though filed there."""
        named = {term for text in texts.get(Role.NAME, ()) for term in self._heads(text)}
        filed = {term for text in texts.get(Role.CATEGORY, ()) for term in self._heads(text)}
        return named if filed & self._extras else named | filed.difference(name)

    def _heads(self, text: str) -> list[str]:
        return list(self._analyzer.heads(text, self._asides))

    def _read(self, text: str, role: Role) -> tuple[list[str], Terms, set[str], Contents | None]:
        """A value's words, terms and marks, and what it says of kinds."""
        words = self._analyzer.words(text)
        terms = tuple(map(self._analyzer.term, words))
        if role is Role.CODE:
            return [], terms if len(terms) > 1 or len(text) < LEAST_CODE else (), {Mark.CODE + bare_code(text)}, None
        terms += tuple(part for term in terms if " " in term for part in term.split())  # "2 l" is also "2" and "l"
        if role is Role.OPTION:
            terms += tuple(sorted(letter_sizes(text).difference(terms)))
        marks = {_MARKS[role] + term for term in terms} if role in _MARKS else set()
        if role is Role.OPTION:
            marks.update(Mark.OPTION + term for term in terms)
        elif role is Role.INGREDIENT:
            marks.add(Mark.INGREDIENT.value)
            marks.update(f"{Mark.PAIR}{a} {b}" for a, b in pairwise(terms) if a.isalpha() and b.isalpha())
        contents = None
        if role is not Role.CREDIT and self._kinds.are_in(terms):
            contents = Contents()
            self._kinds.read(text, contents)
        return [word.removeprefix(ABSENT) for word in words], terms, marks, contents

    def _add_kinds(self, document: Document, labels: Contents, ingredients: Contents, rest: Contents) -> None:
        """A claim to be free of something outweighs the name and the prose, but never the ingredients."""
        claims = set(labels.denied)
        if Mark.INGREDIENT not in document.marks:
            claims |= rest.denied - rest.sure - labels.sure
        holds = ingredients.possible | ((labels.possible | rest.possible) - claims)
        document.marks.update(Mark.HOLDS + kind for kind in holds)
        document.marks.update(Mark.LACKS + kind for kind in claims - holds)
        for diet in labels.diets:  # what is vegan is also vegetarian
            document.terms += self._analyzer.terms(diet)
            document.marks.update(Mark.LABEL + term for term in self._analyzer.terms(diet))
        if is_food(self._table):  # "seafood" finds prawns
            for kind in self._kinds.all:
                if not kind.is_diet and not (holds & (labels.sure | ingredients.sure)).isdisjoint(kind.covers):
                    document.terms += [term for term in self._analyzer.terms(kind.name) if term not in document.terms]


def _texts(of: Field, cells: Sequence[Cell]) -> Iterator[str]:
    for cell in cells:
        if isinstance(cell, Place):
            yield ", ".join(filter(None, (cell.name, cell.street, cell.city, cell.region, cell.postcode)))
        elif isinstance(cell, Link):
            yield cell.name or ""
        elif isinstance(cell, str):
            yield _CAMEL_CASE.sub(" ", cell) if of.kind is Kind.ENUM else cell
        elif cell is True:
            yield of.label
