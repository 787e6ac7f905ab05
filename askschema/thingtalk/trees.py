"""Build and take apart syntax trees."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from askschema.schema import Field, Kind
from askschema.thingtalk import ast

_CODE_TYPES = {Kind.LANGUAGE: "tt:iso_lang_code", Kind.REGION: "tt:us_state", Kind.COUNTRY: "tt:country"}


def conjuncts(condition: ast.Condition) -> tuple[ast.Condition, ...]:
    return condition.conditions if isinstance(condition, ast.And) else (condition,)


def all_of(conditions: Sequence[ast.Condition]) -> ast.Condition:
    """One or more conditions as a flat conjunction."""
    if len(conditions) == 1:
        return conditions[0]
    return ast.And(tuple(part for condition in conditions for part in conjuncts(condition)))


def any_of(conditions: Sequence[ast.Condition]) -> ast.Condition:
    """One or more conditions as a flat disjunction."""
    if len(conditions) == 1:
        return conditions[0]
    nested = (condition.conditions if isinstance(condition, ast.Or) else (condition,) for condition in conditions)
    return ast.Or(tuple(part for parts in nested for part in parts))


def filtered(query: ast.Query, condition: ast.Condition) -> ast.Filter:
    """A query with one more condition. Chained filters become one."""
    if isinstance(query, ast.Filter):
        return ast.Filter(query.query, all_of([query.condition, condition]))
    return ast.Filter(query, condition)


def walk(node: object) -> list[object]:
    """A node and all the nodes under it."""
    found, waiting = [], [node]
    while waiting:
        node = waiting.pop()
        if isinstance(node, tuple):
            waiting += reversed(node)
        elif (names := getattr(node, "__match_args__", None)) is not None:
            found.append(node)
            waiting += [getattr(node, name) for name in reversed(names)]
    return found


def transform(node: Any, change: Callable[[Any], Any]) -> Any:
    """A copy of a tree, in which `change` has replaced each node. It returns None to leave a node, and go into it."""
    if isinstance(node, tuple):
        return tuple([transform(item, change) for item in node])
    if not hasattr(node, "__dataclass_fields__"):
        return node
    changed = change(node)
    if changed is not None:
        return changed
    return type(node)(*[transform(getattr(node, name), change) for name in node.__dataclass_fields__])


def match(field: Field, words: str, namespace: str) -> ast.Compare:
    """The canonical spelling of "this field is these words", for a field that holds text."""
    value: ast.Value = ast.Text(words)
    operator = "contains" if field.many else "=="
    if field.kind in (Kind.ENTITY, Kind.LINK):
        value = ast.Entity(f"{namespace}:{field.target or 'Thing'}", words)
    elif field.kind in _CODE_TYPES:
        value = ast.Entity(_CODE_TYPES[field.kind], words)
    elif field.kind is Kind.PLACE:
        value = ast.Location(words)
    elif field.kind not in (Kind.PHONE, Kind.EMAIL, Kind.URL, Kind.IMAGE):
        operator = "contains~" if field.many else "=~"
    return ast.Compare(operator, ast.Property(field.name), value)


def beneath(query: ast.Query, *wrappers: type) -> ast.Query:
    """A query without its outer nodes of these types."""
    while type(query) in wrappers and not isinstance(query, ast.Source | ast.Join):
        query = query.query
    return query


def conditions_of(query: ast.Query) -> tuple[ast.Condition, ...]:
    """The conjuncts of the filter under a query's last projections, sorts, slices and aggregate."""
    selection = beneath(query, ast.Aggregate, ast.Project, ast.Sort, ast.Slice)
    return conjuncts(selection.condition) if isinstance(selection, ast.Filter) else ()


def with_conditions(query: ast.Query, conditions: Sequence[ast.Condition]) -> ast.Query:
    """A query with these in place of its `conditions_of`."""
    if isinstance(query, ast.Aggregate | ast.Project | ast.Sort | ast.Slice):
        return replace(query, query=with_conditions(query.query, conditions))
    rows = query.query if isinstance(query, ast.Filter) else query
    return ast.Filter(rows, all_of(conditions)) if conditions else rows


def words_of(value: object) -> str | None:
    """The user's own words, if a value holds any."""
    if isinstance(value, ast.Entity | ast.Location):
        return value.name
    return value.text if isinstance(value, ast.Text) else None


def origin_of(value: object) -> object:
    """What a sum starts from. Any other value is its own origin."""
    while isinstance(value, ast.Sum):
        value = value.left
    return value
