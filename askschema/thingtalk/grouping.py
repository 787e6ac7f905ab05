"""Queries whose rows are the values of a property: `[_each.brand, count(id)] of T`."""

from dataclasses import dataclass

from askschema.thingtalk import ast
from askschema.thingtalk.trees import beneath, walk

GROUP_SIZE = ast.Count(ast.Property("id"))


@dataclass(frozen=True)
class Grouping:
    rows: ast.Query  # what is grouped
    key: ast.Distinct
    summaries: tuple[ast.Operand, ...]  # the counts and totals that the projection asks for


def grouping_of(query: ast.Query) -> Grouping | None:
    """The groups that a query lists, filters, sorts or counts, if it has any."""
    projection = beneath(query, ast.Monitor, ast.Aggregate, ast.Filter, ast.Sort, ast.Slice)
    if not isinstance(projection, ast.Project):
        return None
    for key in projection.operands:
        if isinstance(key, ast.Distinct):
            return Grouping(projection.query, key, tuple(each for each in projection.operands if each != key))
    return None


def summaries_of(query: ast.Query, *, with_size: bool = True) -> tuple[ast.Operand, ...]:
    """The counts and totals that a query of groups shows, sorts by or tests."""
    found: list[ast.Operand] = []
    query = beneath(query, ast.Aggregate)
    while isinstance(query, ast.Filter | ast.Sort | ast.Slice | ast.Project):
        if isinstance(query, ast.Project):
            found += query.operands
            break
        if isinstance(query, ast.Filter):
            found += [node for node in walk(query.condition) if isinstance(node, ast.Count | ast.Total)]
        elif isinstance(query, ast.Sort):
            found.append(query.key)
        query = query.query
    found += [GROUP_SIZE] if with_size else []
    return tuple(dict.fromkeys(each for each in found if not isinstance(each, ast.Distinct)))
