"""From a field, an operator and a value that was read, to a condition."""

from askschema.schema import Field, Kind
from askschema.thingtalk import ast


def compare(operand: ast.Operand, field: Field, operator: str, value: ast.Value | ast.Period) -> ast.Condition:
    """The condition that an operand stands to a value as `operator` says: "is", "not", ">=", ">", "<=" or "<"."""
    if operator == "not":
        return ast.Not(compare(operand, field, "is", value))
    if field.kind is Kind.HOURS and not isinstance(value, ast.Time):
        operator = "is"  # being open is only bounded by a time of day
    if isinstance(value, ast.Period):
        return _compare_with_period(operand, field, operator, value)
    if operator == "is":
        return ast.Compare("contains" if field.kind is Kind.HOURS else "==", operand, value)
    if operator == ">":
        return ast.Not(ast.Compare("<=", operand, value))
    if operator == "<":
        return ast.Not(ast.Compare(">=", operand, value))
    return ast.Compare(operator, operand, value)


def _compare_with_period(operand: ast.Operand, field: Field, operator: str, period: ast.Period) -> ast.Condition:
    if operator == "is":
        since = ast.Compare(">=", operand, period.start)
        return ast.And((since, ast.Not(ast.Compare(">=", operand, period.end)))) if period.end else since
    # A year or a month, written as a date, already stands for all of itself.
    is_whole = isinstance(period.start, ast.Date) and isinstance(period.end, ast.Sum) and period.end.right.amount == 1
    if operator in (">", "<=") and period.end and not is_whole:
        return compare(operand, field, ">=" if operator == ">" else "<", period.end)
    return compare(operand, field, operator, period.start)
