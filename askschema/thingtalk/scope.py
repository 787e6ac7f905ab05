"""Which field each name in a query stands for."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TypeVar

from askschema.errors import AskSchemaError, nearest_name
from askschema.schema import HISTORY_FIELDS, SEARCH_FIELDS, Field, Kind, Schema, Table
from askschema.thingtalk import ast
from askschema.thingtalk.trees import transform

Node = TypeVar("Node")
SIDES = ("first", "second")
TOTAL_WORDS = {"sum": "total", "avg": "average", "min": "minimum", "max": "maximum"}


@dataclass(frozen=True)
class Scope:
    """The rows that a condition is about: one table's, or the two of a join."""

    tables: tuple[Table, ...]
    outer: Scope | None = None  # the rows of the condition around `any(...)`
    element: Field | None = None  # the list that `value` ranges over, inside a count

    def find(self, name: str) -> tuple[int, Field] | None:
        """The index of the table that has this property, and its field."""
        if self.element and name == "value":
            return 0, self.element
        if name in SEARCH_FIELDS and len(self.tables) == 1 and not self.element:
            return 0, SEARCH_FIELDS[name]
        if name in HISTORY_FIELDS and len(self.tables) == 1:
            return 0, HISTORY_FIELDS[name]
        side, _, rest = name.partition(".")
        if len(self.tables) == 2 and side in SIDES:
            field = self.tables[SIDES.index(side)].by_name.get(rest)
            return (SIDES.index(side), field) if field else None
        for index, table in enumerate(self.tables):
            if name in table.by_name:
                return index, table.by_name[name]
        return None

    def locate(self, name: str) -> tuple[int, Field]:
        if found := self.find(name):
            return found
        prefixes = [f"{side}." for side in SIDES] if len(self.tables) == 2 else [""]
        names = [prefix + name for prefix, table in zip(prefixes, self.tables, strict=True) for name in table.by_name]
        owner = " joined with ".join(table.name for table in self.tables)
        raise AskSchemaError(f"{owner} has no property {name!r}. {nearest_name(name, names)}")

    def owner_of_right(self, name: str) -> Scope:
        """On a comparison's right side, a name means the outer row's property where that has one."""
        return self.outer if self.outer and self.outer.find(name) else self

    def field(self, operand: ast.Operand) -> Field:
        """The type of an operand."""
        if isinstance(operand, ast.Property):
            return self.locate(operand.name)[1]
        inner = self.field(operand.property)
        if isinstance(operand, ast.Count):
            return Field(f"count({operand.property.name})", Kind.NUMBER, f"{inner.label} count")
        if isinstance(operand, ast.Distinct):
            return replace(inner, many=False)
        if isinstance(operand, ast.Total):
            label = f"{TOTAL_WORDS[operand.function]} {inner.label}"
            return replace(inner, name=f"{operand.function}({inner.name})", label=label, many=False)
        return Field("distance", Kind.MEASURE, "distance", unit="m")

    def inside(self, count: ast.Count) -> Scope:
        return replace(self, element=replace(self.field(count.property), many=False))

    def referent(self, operand: ast.Operand) -> str | None:
        """The table whose rows an operand stands for: a link's target, or for `id` its own table."""
        if not isinstance(operand, ast.Property):
            return None
        index, field = self.locate(operand.name)
        return self.tables[index].name if field.name == "id" else field.target if field.kind is Kind.LINK else None


def find_table(schema: Schema, name: str) -> Table:
    """The older syntax writes `@QA.restaurant()`, and a stored program may have a table's earlier name."""
    table = schema.find(name)
    if table is None:
        raise AskSchemaError(f"There is no table {name!r}. {nearest_name(name, schema.by_name)}")
    return table


def with_full_names(tree: Node, schema: Schema) -> Node:
    """A tree with each table under its namespace and today's name, where the schema has it."""

    def in_full(node: object) -> ast.Source | None:
        table = schema.find(node.table) if isinstance(node, ast.Source) else None
        return ast.Source(schema.namespace, table.name) if table else None

    return transform(tree, in_full)


def scope_of(query: ast.Query, schema: Schema, outer: Scope | None = None) -> Scope:
    while not isinstance(query, ast.Source | ast.Join):
        query = query.query
    if isinstance(query, ast.Source):
        return Scope((find_table(schema, query.table),), outer)
    return Scope(scope_of(query.left, schema).tables + scope_of(query.right, schema).tables, outer)


def projection_of(query: ast.Query) -> tuple[ast.Operand, ...]:
    """The outermost projection, which later filters, sorts and slices keep."""
    while isinstance(query, ast.Filter | ast.Sort | ast.Slice):
        query = query.query
    return query.operands if isinstance(query, ast.Project) else ()
