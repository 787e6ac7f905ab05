"""Conditions with each negation moved onto a single test, where a missing value can fail it.

The two bounds of a period become one test, of being equal to a Period.
"""

from collections.abc import Sequence
from typing import NamedTuple

from askschema.thingtalk import ast
from askschema.thingtalk.checker import BOUNDS
from askschema.thingtalk.trees import origin_of


class Test(NamedTuple):
    condition: ast.Compare | ast.Exists  # a comparison's operator is ==, >= or <=, and its right side is no list
    negated: bool


class Group(NamedTuple):
    joiner: str  # AND or OR
    parts: tuple["Test | Group", ...]


def normal_form(condition: ast.Condition, negated: bool = False) -> Test | Group:
    match condition:
        case ast.Not(inner):
            return normal_form(inner, not negated)
        case ast.Compare(_, left, ast.Array(items)):
            return normal_form(ast.Or(tuple(ast.Compare("==", left, item) for item in items)), negated)
        case ast.Compare(operator, left, right):
            return Test(ast.Compare(operator if operator in BOUNDS else "==", left, right), negated)
        case ast.Exists():
            return Test(condition, negated)
        case ast.Unconstrained():
            return Group("OR" if negated else "AND", ())
    joiner = "AND" if isinstance(condition, ast.And) != negated else "OR"
    conditions = _with_periods(condition.conditions) if isinstance(condition, ast.And) else condition.conditions
    parts = tuple(part for each in conditions for part in members(normal_form(each, negated), joiner))
    return parts[0] if len(parts) == 1 else Group(joiner, parts)


def _with_periods(conditions: Sequence[ast.Condition]) -> list[ast.Condition]:
    joined: list[ast.Condition] = []
    for condition in conditions:
        if joined and (within := _within(joined[-1], condition)):
            joined[-1] = within
        else:
            joined.append(condition)
    return joined


def _within(first: ast.Condition, second: ast.Condition) -> ast.Compare | None:
    """`x >= START` and `!(x >= END)` as one test, if they are about dates or times of day."""
    match first, second:
        case ast.Compare(">=", left, start), ast.Not(ast.Compare(">=", same, end)) if left == same:
            if isinstance(start, ast.Time) and isinstance(end, ast.Time):
                is_in_order = (start.hour, start.minute) < (end.hour, end.minute)
                return ast.Compare("==", left, ast.Period(start, end)) if is_in_order else None
            if isinstance(start, ast.Moment) and isinstance(end, ast.Moment):
                is_measure = isinstance(origin_of(start), ast.Measure)
                return None if is_measure else ast.Compare("==", left, ast.Period(start, end))
    return None


def members(node: Test | Group, joiner: str) -> tuple[Test | Group, ...]:
    return node.parts if isinstance(node, Group) and node.joiner == joiner else (node,)
