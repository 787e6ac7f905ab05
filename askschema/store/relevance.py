"""Order the rows of a SELECT by relevance. DuckDB finds those that meet its exact conditions, and NumPy ranks them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from askschema.schema import Kind, Table
from askschema.search.fields import is_a
from askschema.search.index import Mask, Scores
from askschema.search.ranking import Positions, Relevance, Score
from askschema.store.layout import variants_table
from askschema.store.sql.select import Select
from askschema.thingtalk import ast
from askschema.thingtalk.trees import walk, words_of

_EXACT_VALUE = 10  # the bonus of a row whose value is the very one asked for
_SOLD_OUT = 0.2  # the penalty of a row whose matching variants are all sold out
_WISH_WORDS = 2  # a question with no words in its program is ranked if it has this many to spare


class Ranked(NamedTuple):
    total: int
    best: Positions


def _is_described_by_name(table: Table) -> bool:
    """Whether rows' names say what they are like, as those of recipes do and those of people don't."""
    is_named = table.by_name["id"].kind is Kind.NAME and not table.dependent
    return is_named and not is_a(table, "Person", "Organization", "Place")


class Ranker:
    def __init__(self, columns: Callable[[str], list[Any]]) -> None:
        self._columns = columns  # runs SQL, and gives each column as an array
        self._passed: dict[ast.Query, tuple[Mask, Scores]] = {}

    def rank(self, rows: Select, query: ast.Query, count: int) -> Ranked | None:
        """The first rows of a query. None if it has an order of its own, or nothing to rank by."""
        if not (found := self._matches(rows, query)):
            return None
        matches, relevance = found
        return Ranked(int(np.count_nonzero(matches)), relevance.best(matches, count))

    def scores(self, rows: Select, query: ast.Query, count: int) -> list[Score]:
        """Those of the rows that `rank` gives."""
        found = self._matches(rows, query)
        return found[1].best_scores(found[0], count) if found else []

    def _matches(self, rows: Select, query: ast.Query) -> tuple[Mask, Relevance] | None:
        if rows.sorts or rows.nearest or not (relevance := self._relevance(rows, query)):
            return None
        passing, bonus = self._passing(rows, query)
        if rows.exact or rows.has_variants:
            relevance = replace(relevance, bonus=relevance.bonus + bonus)
        return np.logical_and.reduce([passing, *(each.rows for each in rows.searched.values())]), relevance

    def near_misses(self, rows: Select, query: ast.Query, count: int, floor: float) -> Positions:
        """The rows that meet all of a query but its words, and are closest to those."""
        relevance = self._relevance(rows, query) if rows.wanted else None
        if relevance is None:
            return np.zeros(0, np.intp)
        passing = self._passing(rows, query)[0]
        near = np.logical_and.reduce([passing, *(each.near for each in rows.searched.values())])
        matches = np.logical_and.reduce([passing, *(each.rows for each in rows.searched.values())])
        return relevance.nearest(near & ~matches, count, floor)

    def _relevance(self, rows: Select, query: ast.Query) -> Relevance | None:
        if not rows.context.has_finder or len(rows.frame.aliases) > 1:
            return None
        finder, table = rows.context.finder(), rows.frame.scope.tables[0]
        if rows.like and (model := finder.like(table.name, rows.like).model) is not None:
            return finder.likeness_to(table.name, model)
        if finder.is_lookup:
            texts = rows.wanted or (rows.names if _is_described_by_name(table) else [])
            return finder.relevance(table.name, texts) if texts else None
        may_be_wish = _is_described_by_name(table) and table.name not in rows.context.contents.last_lapse
        if not (rows.wanted or may_be_wish):
            return None
        spare = finder.unexplained(table.name, filter(None, map(words_of, walk(query))))
        if rows.wanted or rows.names:
            return finder.relevance(table.name, rows.wanted or rows.names, is_wish=bool(spare))
        return finder.relevance(table.name, (), is_wish=True) if len(spare) >= _WISH_WORDS else None

    def _passing(self, rows: Select, query: ast.Query) -> tuple[Mask, Scores]:
        """The rows that meet the conditions that the search index doesn't decide, and a bonus for each."""
        if query not in self._passed:
            size = rows.context.finder().index.tables[rows.frame.scope.tables[0].name].size
            exact = replace(rows, where=[sql for sql in rows.where if sql not in rows.searched])
            passing, bonus = np.full(size, not exact.where), np.zeros(size, np.float32)
            if exact.where:
                flags = [f"coalesce({rows.of_row(*key)}, false)::INTEGER * {_EXACT_VALUE}" for key in rows.exact]
                if rows.has_variants:
                    sold_out = rows.of_row(f"{variants_table(rows.frame.aliases[0])}.sold_out")
                    flags.append(f"{sold_out}::INTEGER * -{_SOLD_OUT}")
                found, *columns = self._columns(exact.per_row(", ".join((rows.identity, *flags))))
                passing[found] = True
                bonus[found] = sum(columns)
            self._passed[query] = passing, bonus
        return self._passed[query]
