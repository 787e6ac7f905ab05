"""Conditions with each negation moved onto a single test, where a missing value can fail it."""

from typing import NamedTuple

from askschema.thingtalk import ast
from askschema.thingtalk.checker import BOUNDS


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
    joiner = "AND" if isinstance(condition, ast.And) != negated else "OR"
    parts = tuple(part for each in condition.conditions for part in members(normal_form(each, negated), joiner))
    return parts[0] if len(parts) == 1 else Group(joiner, parts)


def members(node: Test | Group, joiner: str) -> tuple[Test | Group, ...]:
    return node.parts if isinstance(node, Group) and node.joiner == joiner else (node,)
