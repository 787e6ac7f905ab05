"""Comparisons with a named row: `cookTime <= any([cookTime] of T filter id =~ "quiche")`."""

from askschema.schema import WORDS
from askschema.thingtalk import ast
from askschema.thingtalk.trees import conjuncts


def reference_name(test: ast.Compare) -> str | None:
    """The name of the row whose value of the same property a test compares with, if it is such a test."""
    match test.right:
        case ast.Exists(ast.Project(ast.Filter(ast.Source(), condition), (column,))) if column == test.left:
            pass
        case _:
            return None
    for part in conjuncts(condition):
        match part:
            case ast.Compare("=~" | "==", ast.Property(field), ast.Text(name) | ast.Entity(_, name)):
                if field in ("id", WORDS) and column != ast.Property("id"):
                    return name
    return None
