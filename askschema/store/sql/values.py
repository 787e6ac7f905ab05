"""SQL for the values that an operand has in one row."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from askschema.store.layout import Column
from askschema.thingtalk.scope import Scope

Parts = Mapping[str, str]  # SQL for each part of one value


@dataclass(frozen=True)
class Values:
    """`parts` give one value. Where there are several, they are in terms of `variable`, which ranges over `items`."""

    parts: Parts
    size: str = "1"
    texts: Mapping[str, str] = field(default_factory=dict)  # the words of all the values
    items: str | None = None
    variable: str = ""
    column: Column | None = None

    def some(self, predicate: str) -> str:
        """Whether any value passes."""
        return f"len({self.where(predicate).items}) > 0" if self.items else f"({predicate})"

    def none(self, predicate: str) -> str:
        """Whether there are values, and none passes."""
        return f"({self.size} > 0 AND NOT coalesce({self.some(predicate)}, false))"

    def where(self, predicate: str) -> Values:
        return replace(self, items=f"list_filter({self.items}, lambda {self.variable}: {predicate})")

    def listed(self, expression: str) -> str:
        """An expression's list over the values."""
        return (
            f"list_transform({self.items}, lambda {self.variable}: {expression})" if self.items else f"[{expression}]"
        )

    def unnested(self, expression: str) -> str:
        return f"unnest({self.listed(expression)})" if self.items else expression

    def extreme(self, function: str, expression: str) -> str:
        """The min or the max of an expression over the values."""
        return f"list_{function}({self.listed(expression)})" if self.items else expression

    def by_words(self, part: str = "text") -> Values:
        """The same values, each as its words."""
        if not (self.column and self.column.many):
            return replace(self, parts={"value": self.texts[part]}, items=None)
        items = f"list_filter(string_split({self.texts[part]}, '|'), lambda words: trim(words) <> '')"
        return replace(self, parts={"value": f"('|' || {self.variable} || '|')"}, items=items)

    def at(self, position: str) -> Values:
        """One of the values, counted from 1."""
        if not (self.column and self.column.many):
            return self
        parts = {part: f"{self.items}[{position}].{part}" for part in self.parts}
        texts = {part: f"('|' || string_split({sql}, '|')[{position} + 1] || '|')" for part, sql in self.texts.items()}
        single = replace(self.column, field=replace(self.column.field, many=False))
        return Values(parts, texts=texts, column=single)


def column_values(alias: str, column: Column, has_rare_parts: bool) -> Values:
    names = [part for part in column.parts if has_rare_parts or part not in column.rare_parts]
    prefix, variable = f"{alias}.{column.name}", f"{alias}{column.name}"
    texts = {part: f"{prefix}_{part}" for part in column.texts}
    if column.many and column.parts:
        parts = {part: f"{variable}.{part}" for part in ("place", *names)}
        return Values(parts, f"{prefix}_size", texts, f"{prefix}_items", variable, column)
    return Values({part: f"{prefix}_{part}" for part in names}, f"{prefix}_size", texts, None, variable, column)


def highest(parts: Parts) -> str:
    """The upper end of a value that may be a range."""
    return f"coalesce({parts['high']}, {parts['value']})" if "high" in parts else parts["value"]


def amount_for(function: str, parts: Parts) -> str:
    """What a value adds to an aggregate. A range counts as its top for a maximum, and as its middle for a mean."""
    if function == "min" or "high" not in parts:
        return parts["value"]
    return highest(parts) if function == "max" else f"({parts['value']} + {highest(parts)}) / 2"


@dataclass(frozen=True)
class SqlScope:
    """A scope, with the SQL alias of each of its tables."""

    scope: Scope
    aliases: tuple[str, ...]
    outer: SqlScope | None = None
    element: Values | None = None  # `value`, inside a count
