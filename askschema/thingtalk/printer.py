"""Print syntax trees in ThingTalk's normal syntax."""

from collections.abc import Callable, Iterable
from typing import Any

from askschema.thingtalk import ast
from askschema.thingtalk.reader import EACH, INFIX
from askschema.thingtalk.tokens import quote, spell_name


def print_program(query: ast.Query) -> str:
    return f"{show(query)};"


def show(node: ast.Query | ast.Condition | ast.Operand | ast.Value) -> str:
    """Any node as ThingTalk."""
    return _PRINTERS[type(node)](node)


def _number(value: float) -> str:
    return repr(value).removesuffix(".0")


def _joined(separator: str, nodes: Iterable[Any], *bracketed: type) -> str:
    return separator.join([_inner(node, *bracketed) for node in nodes])


def _inner(node: Any, *bracketed: type) -> str:
    return f"({show(node)})" if type(node) in bracketed else show(node)


def _date(node: ast.Date) -> str:
    parts = ", ".join("" if part is None else str(part) for part in (node.year, node.month, node.day))
    return f"new Date({parts if node.year is None else parts.rstrip(', ')})"


def _compare(node: ast.Compare) -> str:
    left, right = show(node.left), show(node.right)
    return f"{left} {node.operator} {right}" if node.operator in INFIX else f"{node.operator}({left}, {right})"


def _count(node: ast.Count) -> str:
    if node.condition is None:
        return f"count({show(node.property)})"
    has_sum = isinstance(node.condition, ast.Compare) and isinstance(node.condition.right, ast.Sum)
    condition = _inner(node.condition, ast.And, ast.Or, *([ast.Compare] if has_sum else []))
    return f"count({show(node.property)} filter {condition})"


def _slice(node: ast.Slice) -> str:
    rows = node.first if node.count == 1 else f"{node.first} : {node.count}"
    return f"{_inner(node.query, ast.Filter, ast.Project, ast.Join, ast.Slice)}[{rows}]"


def _aggregate(node: ast.Aggregate) -> str:
    if node.operand is None:
        return f"{node.function}({show(node.query)})"
    if isinstance(node.operand, ast.Property):
        return f"{node.function}({show(node.operand)} of {show(node.query)})"
    # The reference aggregates only named columns, and names a computed one after its function.
    column = type(node.operand).__name__.lower()
    return f"{node.function}({column} of {show(ast.Project(node.query, (node.operand,)))})"


_PRINTERS: dict[type, Callable[[Any], str]] = {
    ast.Text: lambda n: quote(n.text),
    ast.Entity: lambda n: f"null^^{':'.join(map(spell_name, n.type.split(':')))}({quote(n.name)})",
    ast.Number: lambda n: _number(n.value),
    ast.Boolean: lambda n: "true" if n.value else "false",
    ast.Member: lambda n: f"enum {spell_name(n.name)}",
    ast.Measure: lambda n: f"{_number(n.amount)}{n.unit}",
    ast.Money: lambda n: f"{_number(n.amount)}${n.currency}",
    ast.Time: lambda n: f"new Time({n.hour}, {n.minute})",
    ast.Date: _date,
    ast.Weekday: lambda n: f"new Date(enum {n.name})",
    ast.Now: lambda n: "$now",
    ast.Edge: lambda n: f"${n.edge}_of({n.unit})",
    ast.Sum: lambda n: f"{show(n.left)} {n.sign} {show(n.right)}",
    ast.Location: lambda n: f"new Location({quote(n.name)})",
    ast.Here: lambda n: "$location.current_location",
    ast.Array: lambda n: f"[{_joined(', ', n.items)}]",
    ast.Property: lambda n: spell_name(n.name),
    ast.Count: _count,
    ast.Distance: lambda n: f"distance({show(n.property)}, {show(n.origin)})",
    ast.Distinct: lambda n: f"{EACH}{show(n.property)}",
    ast.Total: lambda n: f"{n.function}({show(n.property)})",
    ast.Compare: _compare,
    ast.Exists: lambda n: f"any({show(n.query)})",
    ast.Unconstrained: lambda n: f"true({show(n.property)})",
    ast.Not: lambda n: f"!({show(n.condition)})",
    ast.And: lambda n: _joined(" && ", n.conditions, ast.Or),
    ast.Or: lambda n: _joined(" || ", n.conditions, ast.And),
    ast.Source: lambda n: f"@{spell_name(f'{n.namespace}.{n.table}'.lstrip('.'))}()",
    ast.Filter: lambda n: f"{_inner(n.query, ast.Project, ast.Join)} filter {show(n.condition)}",
    ast.Project: lambda n: f"[{_joined(', ', n.operands)}] of {_inner(n.query, ast.Join)}",
    ast.Sort: lambda n: f"sort({show(n.key)} {'desc' if n.descending else 'asc'} of {show(n.query)})",
    ast.Slice: _slice,
    ast.Aggregate: _aggregate,
    ast.Join: lambda n: _joined(" join ", (n.left, n.right), ast.Filter, ast.Project, ast.Join),
    ast.Monitor: lambda n: f"monitor({show(n.query)}) => notify",
}
