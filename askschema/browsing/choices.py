"""The ways to change a query with one click: without one of its conditions, or in another order."""

import re
from dataclasses import dataclass, replace

from askschema.answers.clauses import Form
from askschema.answers.context import AnswerContext
from askschema.answers.formats import constant, member_of
from askschema.browsing.properties import fields_for
from askschema.english import capitalized
from askschema.followups import Parts
from askschema.schema import ANSWER, WORDS, Kind
from askschema.thingtalk import ast, print_program
from askschema.thingtalk.normal_form import Test, normal_form
from askschema.thingtalk.trees import transform, walk, with_conditions
from askschema.values.stock import PRICE

# A bound's words, by its operator and then its negation.
_BOUNDS = {">=": ("{} or more", "under {}"), "<=": ("up to {}", "over {}")}
_EVIDENT_BOUNDS = (PRICE, "totalTime", "nutrition.calories")  # the unit says what is bounded
_AMOUNTS = (ast.Money, ast.Measure, ast.Number)
_LEADING_WORDS = re.compile(r"^(?:with (?:an? |the )?|(?:that|who) (?:are|come) |in the (?=categor))")


@dataclass(frozen=True)
class Choice:
    label: str
    program: str  # what choosing it asks
    is_current: bool = False


def label_of(condition: ast.Condition, context: AnswerContext) -> str:
    """A condition in a few words: "Under $150", "Vegan", "Without “nuts”"."""
    if adjective := context.words.adjective(condition, context.scope):
        return capitalized(adjective)
    match normal_form(condition):
        case Test(ast.Compare(_, ast.Property(name), value), negated) if name == WORDS:
            return f"Without {constant(value)}" if negated else constant(value)
        case Test(ast.Compare(">=" | "<=" as operator, tested, value), negated) if isinstance(value, _AMOUNTS):
            bound, field = _BOUNDS[operator][negated].format(constant(value)), context.scope.field(tested)
            if field.kind is Kind.RATING:
                return f"Rated {bound}"
            if field.name in _EVIDENT_BOUNDS and not isinstance(value, ast.Number):
                return capitalized(bound)
        case Test(ast.Compare(_, ast.Property() as tested, ast.Member(name)), False):
            if context.scope.field(tested).kind is Kind.ENUM:
                return capitalized(member_of(context.scope.field(tested), name))
    words = context.say([condition], Form.AFTER_PLURAL)
    if re.match(r"(?:that|who) (?!are |come )", words):
        words = context.say([condition], Form.SINGULAR)  # "accepts reservations"
    return capitalized(_LEADING_WORDS.sub("", words))


def removals(query: ast.Query, context: AnswerContext) -> list[Choice]:
    """Each condition and the slice, with the program that lacks it. `context` is about the query's rows."""
    rows, conditions = context.query, context.conditions
    if ast.Property(ANSWER) in walk(query):
        return []

    def instead_of_rows(others: ast.Query) -> str:
        return print_program(transform(query, lambda node: others if node is rows else None))

    units = context.units(conditions)
    choices = [
        Choice(
            label_of(unit, context),
            instead_of_rows(with_conditions(rows, [each for each in units if each is not unit])),
        )
        for unit in units
    ]
    parts = Parts.of(rows)
    if parts.slice:
        choices.append(Choice(_slice_label(parts, context), instead_of_rows(replace(parts, slice=None).query)))
    return choices


def _slice_label(parts: Parts, context: AnswerContext) -> str:
    unfiltered = replace(parts, conditions=(), asked=None).query
    return capitalized(context.words.rows(unfiltered).removeprefix("the "))


def sorts(context: AnswerContext) -> list[Choice]:
    """The orders that a list may have, with its own among them."""
    parts, table = Parts.of(context.query), context.scope.tables[0]
    keys: list[tuple[ast.Operand, bool]] = [
        (ast.Property(field.name), purpose == "highest first")
        for purpose in ("lowest first", "highest first")
        for field in fields_for(purpose, table)
    ]
    keys += [(operand, False) for operand in context.table.operands if isinstance(operand, ast.Distance)]
    current = (parts.sort.key, parts.sort.descending) if parts.sort else None
    usual = "Best match" if context.searched_texts else "Usual order"
    choices = [Choice(usual, print_program(replace(parts, sort=None).query), current is None)]
    for key in dict.fromkeys([*keys, current] if current else keys):
        sort = ast.Sort(parts.rows, *key)
        label = capitalized(context.words.superlative(sort, context.scope).order)
        choices.append(Choice(label, print_program(replace(parts, sort=sort).query), key == current))
    return choices if len(choices) > 1 else []
