"""A SELECT statement as it is being put together."""

from dataclasses import dataclass, field
from typing import NamedTuple

from askschema.store.layout import variants_table
from askschema.store.sql.context import Context
from askschema.store.sql.searches import Searched
from askschema.store.sql.values import SqlScope, Values
from askschema.thingtalk import ast


class SortKey(NamedTuple):
    sql: str
    descending: bool = False


@dataclass
class Select:
    """Where it uses a field that varies, it tests each variant on its own, and gives a row once if any passes."""

    context: Context
    frame: SqlScope
    sources: list[str]
    where: list[str] = field(default_factory=list)
    sorts: list[SortKey] = field(default_factory=list)  # asked for
    nearest: list[SortKey] = field(default_factory=list)  # implied by "near"
    exact: list[SortKey] = field(default_factory=list)  # exact names first
    relevance: list[SortKey] = field(default_factory=list)
    usual: list[SortKey] = field(default_factory=list)  # what a visitor expects of such rows: the soonest event first
    joins: list[str] = field(default_factory=list)  # conditions that hold the sources together
    passing: dict[ast.Operand, Values] = field(default_factory=dict)  # lists, narrowed to the values that passed
    searched: dict[str, Searched] = field(default_factory=dict)  # the parts of `where` that the search index decided
    wanted: list[str] = field(default_factory=list)  # the words to rank by
    names: list[str] = field(default_factory=list)  # that were asked for
    like: str | None = None

    @property
    def identity(self) -> str:
        return ", ".join(f"{alias}.n" for alias in self.frame.aliases)

    @property
    def has_variants(self) -> bool:
        return not self.context.varied.isdisjoint(self.frame.aliases)

    def select(self, columns: str, *conditions: str) -> str:
        """A SELECT with a line for each variant that passes."""
        tables, joins = [], list(self.joins)
        for source, alias, table in zip(self.sources, self.frame.aliases, self.frame.scope.tables, strict=True):
            tables.append(f"{source} {alias}")
            if alias in self.context.varied:
                variants, now = variants_table(alias), self.context.second
                tables.append(f"{variants_table(self.context.layout.tables[table.name])} {variants}")
                joins.append(f"{variants}.n = {alias}.n AND {variants}.since <= {now} AND {now} < {variants}.until")
        where = " AND ".join((*joins, *self.where, *conditions))
        return f"SELECT {columns} FROM {', '.join(tables)} WHERE {where or 'true'}"

    def per_row(self, columns: str) -> str:
        """A SELECT with a line for each row. Its columns go through `of_row`."""
        return f"{self.select(columns)} GROUP BY {self.identity}" if self.has_variants else self.select(columns)

    def of_row(self, sql: str, highest: bool = False) -> str:
        """An expression's lowest or highest value among the variants of a row that pass."""
        return f"{'max' if highest else 'min'}({sql})" if self.has_variants else sql

    def matched(self, alias: str) -> str:
        """The positions of a row's variants that pass. NULL if the query doesn't tell them apart."""
        return f"list({variants_table(alias)}.variant)" if alias in self.context.varied else "NULL"

    def keep_in_order(self, positions: list[int]) -> None:
        """Leave only the rows at these positions, and list them so."""
        listed = f"{self.context.bind(positions)}::INTEGER[]"
        self.where.append(f"{self.identity} IN (SELECT unnest({listed}))")
        self.relevance = [SortKey(f"list_position({listed}, {self.identity})")]

    def page(self, columns: str, offset: int, limit: int) -> str:
        keys = (*self.sorts, *self.nearest, *self.relevance, *self.exact, *self.usual)
        order = "".join(f"{self.of_row(*key)} {'DESC' if key.descending else 'ASC'} NULLS LAST, " for key in keys)
        return f"{self.per_row(columns)} ORDER BY {order}{self.identity} LIMIT {limit:d} OFFSET {offset:d}"
