"""A SELECT statement as it is being put together."""

from dataclasses import dataclass, field
from typing import NamedTuple

from askschema.store.sql.values import SqlScope, Values
from askschema.thingtalk import ast


class SortKey(NamedTuple):
    sql: str
    descending: bool = False


@dataclass
class Select:
    frame: SqlScope
    sources: list[str]
    where: list[str] = field(default_factory=list)
    sorts: list[SortKey] = field(default_factory=list)  # asked for
    nearest: list[SortKey] = field(default_factory=list)  # implied by "near"
    exact: list[SortKey] = field(default_factory=list)  # exact names first
    joins: list[str] = field(default_factory=list)  # conditions that hold the sources together
    passing: dict[ast.Operand, Values] = field(default_factory=dict)  # lists, narrowed to the values that passed

    @property
    def identity(self) -> str:
        return ", ".join(f"{alias}.n" for alias in self.frame.aliases)

    def select(self, columns: str, *conditions: str) -> str:
        tables = ", ".join(map("{} {}".format, self.sources, self.frame.aliases))
        return f"SELECT {columns} FROM {tables} WHERE {' AND '.join((*self.joins, *self.where, *conditions)) or 'true'}"

    def page(self, columns: str, offset: int, limit: int) -> str:
        keys = (*self.sorts, *self.nearest, *self.exact)
        order = "".join(f"{key.sql} {'DESC' if key.descending else 'ASC'} NULLS LAST, " for key in keys)
        return f"{self.select(columns)} ORDER BY {order}{self.identity} LIMIT {limit:d} OFFSET {offset:d}"
