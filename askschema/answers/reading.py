"""One query, with all that wording its answer needs."""

from dataclasses import dataclass
from functools import cached_property

from askschema.answers.descriptions import Describer
from askschema.answers.table import AnswerTable
from askschema.schema import Kind
from askschema.store import Store
from askschema.store.linking.match import Match
from askschema.store.results import Row
from askschema.store.search import Search
from askschema.store.words import fold
from askschema.thingtalk import ast
from askschema.thingtalk.checker import BOUNDS
from askschema.thingtalk.scope import Scope, scope_of
from askschema.thingtalk.trees import conjuncts


@dataclass(frozen=True)
class Reading:
    store: Store
    search: Search
    query: ast.Query  # of rows: an aggregate is left off

    @cached_property
    def words(self) -> Describer:
        return Describer(self.store.schema)

    @cached_property
    def scope(self) -> Scope:
        return scope_of(self.query, self.store.schema)

    @cached_property
    def table(self) -> AnswerTable:
        return AnswerTable(self.query, self.store.schema, miles=self.store.uses_miles)

    @cached_property
    def unprojected(self) -> ast.Query:
        query = self.query
        while isinstance(query, ast.Project):
            query = query.query
        return query

    @cached_property
    def selection(self) -> ast.Query:
        """The query before its last projections, sorts and slices."""
        query = self.query
        while isinstance(query, ast.Project | ast.Sort | ast.Slice):
            query = query.query
        return query

    @cached_property
    def conditions(self) -> tuple[ast.Condition, ...]:
        return conjuncts(self.selection.condition) if isinstance(self.selection, ast.Filter) else ()

    @cached_property
    def name(self) -> Match | None:
        """What the name that the query asks for was linked to. Known once the query has run."""
        return next((self.match(condition) for condition in self.conditions if self.is_name(condition)), None)

    def match(self, condition: ast.Condition) -> Match | None:
        """What the words of a plain comparison were linked to."""
        if not (isinstance(condition, ast.Compare) and isinstance(condition.left, ast.Property)):
            return None
        value = condition.right
        if not isinstance(value, ast.Text | ast.Entity | ast.Location):
            return None
        side, field = self.scope.locate(condition.left.name)
        words = value.text if isinstance(value, ast.Text) else value.name
        return self.search.matches.get((self.scope.tables[side].name, field.name, words))

    def is_name(self, condition: ast.Condition) -> bool:
        return self._tests(condition) is Kind.NAME and self.match(condition) is not None

    def picks_out(self, condition: ast.Condition) -> bool:
        """Whether a condition says which row is meant, by name or place, rather than asking something of it."""
        address = isinstance(condition, ast.Compare) and getattr(condition.left, "name", "").startswith("address.")
        nearby = isinstance(condition, ast.Compare) and isinstance(condition.left, ast.Distance)
        return address or nearby or self.is_name(condition) or self._tests(condition) is Kind.PLACE

    def is_exact(self, name: str) -> bool:
        """Whether a name is the very one asked for."""
        return self.name is not None and (fold(name),) in self.name.choices

    def sole_row(self, rows: tuple[Row, ...], total: int) -> Row | None:
        """The one row that the query is about: the only one, or the only one with exactly the name."""
        if total == 1 or not rows:
            return rows[0] if rows else None
        exact = [any(self.is_exact(str(name)) for name in row.items[0].values("id")) for row in rows]
        by_name = isinstance(self.unprojected, ast.Filter)
        return rows[0] if by_name and len(rows) > 1 and exact[0] and not any(exact[1:]) else None

    def _tests(self, condition: ast.Condition) -> Kind | None:
        plain = isinstance(condition, ast.Compare) and condition.operator not in BOUNDS
        return self.scope.field(condition.left).kind if plain and isinstance(condition, ast.Compare) else None
