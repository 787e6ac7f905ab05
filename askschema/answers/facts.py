"""What one row has for some properties, in sentences."""

from collections.abc import Sequence
from typing import Any

from askschema.answers.clauses import Form, boolean_clause
from askschema.answers.context import AnswerContext
from askschema.answers.formats import cell_texts, constant
from askschema.answers.names import noun
from askschema.answers.variants import with_variant
from askschema.english import is_plural, listed, plural, sentence, singular
from askschema.schema import Field, Kind
from askschema.search.fields import Role, role_of
from askschema.store.index import StoredRow
from askschema.store.lifetimes import END, START, is_event
from askschema.store.results import ResultRow
from askschema.thingtalk import ast
from askschema.values.hours import show_hours
from askschema.values.money import PAY_FIELDS
from askschema.values.stock import AVAILABILITY

_MAX_VALUES = 12
_STOCK = {
    "limited": "in stock, in limited numbers",
    "online only": "in stock online only",
    "in store only": "in stock in store only",
    "pre order": "available to pre-order",
    "pre sale": "available to pre-order",
    "back order": "on back order",
}


def facts(
    context: AnswerContext,
    row: ResultRow,
    name: str,
    operands: Sequence[ast.Operand],
    *,
    answering: bool = True,
    introduced: bool = False,
) -> str:
    """What a row has for each operand. With `answering`, a single boolean starts with yes or no."""
    texts: list[str] = []
    missing = []
    item = row.items[0]
    name = with_variant(item, name) if context.picks_options else name
    for operand in operands:
        field, values = context.table.field(operand), context.table.texts(row, operand)
        if field.kind is Kind.BOOLEAN:
            texts.append(_truth(field, values, name, answering and len(operands) == 1))
        elif values:
            texts.append(sentence(_fact(context, row, operand, name, is_known=introduced or bool(texts))))
        elif other_pay := _other_pay(item, field):
            texts.append(sentence(f"{name} pays {other_pay}"))
        else:
            missing.append("location" if isinstance(operand, ast.Distance) else noun(field))
        if field.name == START and ast.Property(END) not in operands and (end := _later_end(item)):
            texts.append(sentence(f"its end date is {end}"))
    if missing:
        texts.append(sentence(f"the site gives no {listed(missing, 'or')} for {name}"))
    return " ".join(texts)


def _truth(field: Field, values: Sequence[str], name: str, is_the_answer: bool) -> str:
    fact = f"{name} {boolean_clause(field, list(values) != ['no']).say(Form.SINGULAR)}"
    if not values:
        return sentence(f"the site doesn't say whether {fact}")
    return sentence(f"{values[0]}, {fact}" if is_the_answer else fact)


def _fact(context: AnswerContext, row: ResultRow, operand: ast.Operand, name: str, is_known: bool) -> str:
    """`is_known` says that the reader has just been told which row this is."""
    field, values = context.table.field(operand), context.table.texts(row, operand)
    if is_passage(field):
        return _passage(field, values, name, context.is_brief)
    if len(values) > _MAX_VALUES:
        values = [*values[:_MAX_VALUES], f"{len(values) - _MAX_VALUES} more"]
    is_person = context.scope.tables[0].name == "Person"
    subject = "it" if is_known and not is_person else name
    if isinstance(operand, ast.Distance):
        return f"{name} is {values[0]} from {constant(operand.origin)}"
    if field.kind is Kind.HOURS:
        return f"{subject} is {_hours(row.values[operand])}"
    if field.name == AVAILABILITY:
        return f"{subject} is {listed([_STOCK.get(value, value) for value in values], 'or')}"
    if things := context.words.things_counted(operand, context.scope):
        return f"{name} has {values[0]} {singular(things) if values[0] == '1' else things}"
    label = context.words.operand(operand, context.scope)
    label = plural(label) if len(values) > 1 else label
    verb = "are" if len(values) > 1 or is_plural(label) else "is"
    if is_known:
        return f"{'their' if is_person else 'its'} {label} {verb} {listed(values)}"
    return f"the {label} of {name} {verb} {listed(values)}"


def is_passage(field: Field) -> bool:
    """Whether a field's values are for reading through: prose, steps, or a list of ingredients."""
    return field.kind is Kind.PROSE or field.name == "recipeIngredient" or role_of(field) is Role.STEP


def _passage(field: Field, values: Sequence[str], name: str, is_brief: bool) -> str:
    label = plural(noun(field)) if len(values) > 1 else noun(field)
    verb = "are" if is_plural(label) else "is"
    subject = f"the {label} {'for' if role_of(field) is Role.STEP else 'of'} {name}"
    if is_brief:
        return f"here {verb} {subject}"
    if role_of(field) is Role.STEP and len(values) > 1:
        text = " ".join(f"{number}. {sentence(step)}" for number, step in enumerate(values, 1))
    else:
        text = listed(values)
    return f"{subject} {verb}: {text}"


def _hours(openings: Sequence[Any]) -> str:
    """The usual hours, then those that replace them on some dates."""
    usual = show_hours([each for each in openings if not each.first_day and not each.last_day])
    dated = show_hours([each for each in openings if each.first_day or each.last_day])
    if usual and dated:
        return f"open {listed(usual)}, but {listed(dated)}"
    texts = usual or dated
    return listed(texts) if texts and texts[0].startswith("closed") else f"open {listed(texts)}"


def _later_end(item: StoredRow) -> str | None:
    """When an event of several days ends."""
    starts, ends = item.values(START), item.values(END)
    if is_event(item.table) and len(starts) == len(ends) == 1 and str(ends[0])[:10] > str(starts[0])[:10]:
        return cell_texts(item.table.by_name[END], ends)[0]
    return None


def _other_pay(item: StoredRow, field: Field) -> str:
    """What a job pays, where the site gives that for another period than the one asked about."""
    salary = field.name.partition(".")[0]
    if field.kind is not Kind.MONEY or not salary.endswith("Salary"):
        return ""
    names = (salary, *(f"{salary}.{name}" for name in PAY_FIELDS.values()))
    given = (cell_texts(item.table.by_name[name], item.values(name)) for name in names if item.values(name))
    return listed([text for texts in given for text in texts], "or")
