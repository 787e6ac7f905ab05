"""A whole program in words."""

from askschema.answers.clauses import Form, boolean_clause
from askschema.answers.descriptions import Describer
from askschema.answers.formats import constant
from askschema.answers.group_table import GroupTable
from askschema.english import listed, plural, sentence
from askschema.schema import ANSWER, Kind, Schema
from askschema.thingtalk import ast
from askschema.thingtalk.grouping import grouping_of
from askschema.thingtalk.scope import projection_of, scope_of
from askschema.thingtalk.simplify import runnable
from askschema.thingtalk.trees import beneath, conditions_of, with_conditions


def describe(program: ast.Query, schema: Schema) -> str:
    """What a checked program asks for, as a sentence: The phone number of restaurants in Lyon."""
    asked = _asked(runnable(program), schema)
    return sentence(f"watch for {asked}" if isinstance(program, ast.Monitor) else asked)


def _asked(query: ast.Query, schema: Schema) -> str:
    describer = Describer(schema)
    if grouping_of(query):
        return GroupTable(query, schema, describer).description()
    if isinstance(query, ast.Aggregate):
        return describer.aggregate(query)
    for condition in conditions_of(query):
        if isinstance(condition, ast.Compare) and condition.left == ast.Property(ANSWER):
            others = with_conditions(query, [other for other in conditions_of(query) if other != condition])
            return f"what the site says of {describer.rows(others)}, in answer to {constant(condition.right)}"
    scope = scope_of(query, schema)
    operands, rows = projection_of(query), describer.rows(query)
    fields = [scope.field(operand) for operand in operands]
    if len(fields) == 1 and fields[0].kind is Kind.BOOLEAN:
        window = beneath(query, ast.Project)
        form = Form.SINGULAR if isinstance(window, ast.Slice) and window.count == 1 else Form.PLURAL
        return f"whether {rows} {boolean_clause(fields[0], True).say(form)}"
    names = (describer.operand(operand, scope) for operand in operands)
    lists = (field.many and field.kind not in (Kind.PLACE, Kind.ENTITY) for field in fields)
    asked = listed([plural(name) if many else name for name, many in zip(names, lists, strict=True)])
    return f"the {asked} of {rows}" if asked else rows
