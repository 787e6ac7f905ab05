"""When two programs count as the same.

Ignored, because the question doesn't decide them: the order inside `&&`, `||` and a projection; the class name;
the letter case and spacing of values; how a text match is spelt; the unit of a measure.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import fields
from typing import Any

from askschema.errors import AskSchemaError
from askschema.thingtalk import ast, read_program
from askschema.thingtalk.trees import transform
from askschema.thingtalk.units import UNITS, convert

Form = tuple[Any, ...]

_OPPOSITES = {">=": "<=", "<=": ">="}
_MONTHS = {"mon": 1, "year": 12}  # calendar units, which are no number of days


def same_program(first: ast.Query | str, second: ast.Query | str, *, loose_bounds: bool = False) -> bool:
    """Text that is not a program is the same as nothing.

    With `loose_bounds`, "more than" is the same as "at least", as Schema2QA's programs have it.
    """
    try:
        left, right = (read_program(program) if isinstance(program, str) else program for program in (first, second))
    except AskSchemaError:
        return False
    if loose_bounds:
        left, right = transform(left, _inclusive), transform(right, _inclusive)
    return canonical_form(left) == canonical_form(right)


def canonical_form(node: Any) -> Form:
    """A hashable value that is equal for the same programs."""
    if special := _SPECIAL.get(type(node)):
        return special(node)
    parts = (getattr(node, field.name) for field in fields(node))
    return (type(node).__name__, *(part if _is_plain(part) else canonical_form(part) for part in parts))


def _is_plain(part: object) -> bool:
    return part is None or isinstance(part, str | int | float)


def _words(text: str) -> Form:
    return ("words", re.sub(r"[\s\\]", "", text.lower()))


def _connected(connective: str, parts: Iterable[Form]) -> Form:
    flat = frozenset(inner for part in parts for inner in (part[1] if part[0] == connective else [part]))
    return next(iter(flat)) if len(flat) == 1 else (connective, flat)


def _compare(node: ast.Compare) -> Form:
    left = canonical_form(node.left)
    if node.operator.startswith("in_array"):
        if isinstance(node.right, ast.Array):
            return _connected("or", (("is", left, canonical_form(item)) for item in node.right.items))
        return ("in", left, canonical_form(node.right))
    return (node.operator if node.operator in _OPPOSITES else "is", left, canonical_form(node.right))


def _inclusive(node: object) -> ast.Compare | None:
    match node:
        case ast.Not(ast.Compare(">=" | "<=" as operator, left, right)):
            return ast.Compare(_OPPOSITES[operator], left, right)
    return None


def _filter(node: ast.Filter) -> Form:
    rows, condition = canonical_form(node.query), canonical_form(node.condition)
    return (
        ("filter", rows[1], _connected("and", [rows[2], condition]))
        if rows[0] == "filter"
        else ("filter", rows, condition)
    )


def _project(node: ast.Project) -> Form:
    columns = frozenset(canonical_form(operand) for operand in node.operands if operand != ast.Property("id"))
    return ("project", columns, canonical_form(node.query)) if columns else canonical_form(node.query)


def _measure(node: ast.Measure) -> Form:
    if node.unit in _MONTHS:
        return ("measure", "mon", node.amount * _MONTHS[node.unit])
    return ("measure", UNITS[node.unit].base, convert(node.amount, node.unit, UNITS[node.unit].base))


def _sum(node: ast.Sum) -> Form:
    left, right = canonical_form(node.left), canonical_form(node.right)
    if node.sign == "+" and left[:2] == right[:2]:
        return (*left[:2], float(f"{left[2] + right[2]:.12g}"))
    return (node.sign, left, right)


def _date(node: ast.Date) -> Form:
    """The gold programs write a year as its first day."""
    return ("date", node.year, node.month or 1, node.day or 1)


_SPECIAL: dict[type, Callable[[Any], Form]] = {
    ast.Text: lambda node: _words(node.text),
    ast.Entity: lambda node: _words(node.name),
    ast.Member: lambda node: _words(node.name),
    ast.Location: lambda node: _words(node.name),
    ast.Measure: _measure,
    ast.Sum: _sum,
    ast.Date: _date,
    ast.Array: lambda node: ("array", *map(canonical_form, node.items)),
    ast.Compare: _compare,
    ast.And: lambda node: _connected("and", map(canonical_form, node.conditions)),
    ast.Or: lambda node: _connected("or", map(canonical_form, node.conditions)),
    ast.Source: lambda node: ("table", node.table),
    ast.Filter: _filter,
    ast.Project: _project,
}
