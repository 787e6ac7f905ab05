"""Mark the words of a text that a query asked for."""

import re

from askschema.search.finder import Finder
from askschema.search.terms import Analyzer
from askschema.thingtalk import ast
from askschema.thingtalk.normal_form import Group, Test, normal_form
from askschema.thingtalk.trees import conditions_of, words_of

Marked = list[str]  # a text in pieces, of which every second one is marked
_WORD = re.compile(r"\w+(?:[.'’]\w+)*")
_UNMARKED = frozenset({"the", "and", "of", "a", "in", "with"})
_EXCERPT, _LEAD = 100, 30  # characters in all, and before the first mark


class Marker:
    def __init__(self, query: ast.Query, finder: Finder | None) -> None:
        """`finder` has run the query, and knows the synonyms and spellings that its words were found by."""
        self._analyzer = finder.index.wording.analyzer if finder else Analyzer()
        words = [word for hits in (finder.hits.values() if finder else ()) for word in hits.request.words]
        self.searched = [{term for choice in word.choices for term in choice} for word in words]  # each word's terms
        values = (text for condition in conditions_of(query) for text in _wanted_values(normal_form(condition)))
        self._terms = {term for text in values for term in self._analyzer.terms(text)}.union(*self.searched) - _UNMARKED

    def terms_in(self, text: str) -> set[str]:
        return self._terms.intersection(self._analyzer.terms(text)) if self._terms else set()

    def mark(self, text: str) -> Marked:
        present = self.terms_in(text)  # read as a whole, so that the "gluten" of "gluten-free" is not among them
        pieces, done = [], 0
        for word in _WORD.finditer(text) if present else ():
            if not present.isdisjoint(self._analyzer.terms(word[0])):
                pieces += [text[done : word.start()], word[0]]
                done = word.end()
        return [*pieces, text[done:]]

    def excerpt(self, text: str) -> Marked:
        """A line's worth of a text, round its first mark."""
        pieces = self.mark(text)
        start = 0
        if len(text) > _EXCERPT and len(pieces) > 1 and len(pieces[0]) > _LEAD:
            start = text.find(" ", len(pieces[0]) - _LEAD, len(pieces[0])) + 1 or len(pieces[0])
        part = text[start:]
        if len(part) > _EXCERPT:
            part = (part[:_EXCERPT].rpartition(" ")[0] or part[:_EXCERPT]) + "…"
        return self.mark(f"…{part}" if start else part)


def _wanted_values(node: Test | Group) -> list[str]:
    """The texts that a condition asks the row's own properties to have."""
    match node:
        case Group(_, parts):
            return [text for part in parts for text in _wanted_values(part)]
        case Test(ast.Compare(_, ast.Property(name), value), False) if not name.startswith("_"):
            return [text] if (text := words_of(value)) else []
    return []
