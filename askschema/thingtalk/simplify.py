"""What is left of a program once the parts that select nothing are taken out."""

from dataclasses import replace

from askschema.thingtalk import ast
from askschema.thingtalk.trees import all_of, conjuncts, transform, walk


def runnable(program: ast.Query) -> ast.Query:
    """The query that gives a program's rows today: without `monitor`, and without any `true(property)`."""
    query = program.query if isinstance(program, ast.Monitor) else program
    if not any(isinstance(node, ast.Unconstrained) for node in walk(query)):
        return query
    simplified: ast.Query = transform(query, _constrained)
    return simplified


def _constrained(node: object) -> ast.Query | None:
    if not isinstance(node, ast.Filter):
        return None
    kept = [
        transform(part, _constrained) for part in conjuncts(node.condition) if not isinstance(part, ast.Unconstrained)
    ]
    rows = runnable(node.query)
    return replace(node, query=rows, condition=all_of(kept)) if kept else rows
