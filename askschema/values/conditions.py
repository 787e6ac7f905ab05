"""From a field, an operator and a value that was read, to a condition."""

from askschema.schema import Field, Kind
from askschema.thingtalk import ast
from askschema.thingtalk.ast import Period


def compare(operand: ast.Operand, field: Field, operator: str, value: ast.Value | Period) -> ast.Condition:
    """The condition that an operand stands to a number, measure, time or date as `operator` says."""
    if operator == "not":
        return ast.Not(compare(operand, field, "is", value))
    if field.kind == Kind.HOURS and not isinstance(value, Period):
        return ast.Compare("contains", operand, value)
    if isinstance(value, Period):
        if operator == "is":
            since = ast.Compare(">=", operand, value.start)
            return ast.And((since, ast.Not(ast.Compare(">=", operand, value.end)))) if value.end else since
        # A year or a month, written as a date, already stands for all of itself.
        whole = isinstance(value.start, ast.Date) and isinstance(value.end, ast.Sum) and value.end.right.amount == 1
        if operator in (">", "<=") and value.end and not whole:
            return compare(operand, field, ">=" if operator == ">" else "<", value.end)
        value = value.start
    if operator in (">", "<"):
        return ast.Not(ast.Compare("<=" if operator == ">" else ">=", operand, value))
    return ast.Compare("==" if operator == "is" else operator, operand, value)
