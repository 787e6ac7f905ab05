"""Show a few named rows side by side, and say how they differ: "compare A and B"."""

from collections.abc import Sequence
from dataclasses import replace

from askschema.answers.answer import Answer
from askschema.answers.clauses import Form, boolean_clause, counted_noun
from askschema.answers.comparatives import comparative
from askschema.answers.context import AnswerContext
from askschema.answers.names import noun
from askschema.answers.searching import text_for
from askschema.answers.sentences import NAMED_ROWS, row_names
from askschema.answers.standing import warnings
from askschema.english import counted, listed, sentence
from askschema.records import Price
from askschema.schema import Field, Kind, Table
from askschema.store.results import Page, ResultRow
from askschema.thingtalk import ast
from askschema.thingtalk.normal_form import Group, Test, normal_form

MAX_COLUMNS = 10
_SAID_DIFFERENCES = 4
_SAID_VALUES = 3  # a longer list is given by its length
# The kinds of property that are compared, the most telling first.
_KINDS = (
    *(Kind.MONEY, Kind.PRICE_LEVEL, Kind.RATING, Kind.MEASURE, Kind.ENUM, Kind.TEXT, Kind.ENTITY, Kind.LINK),
    *(Kind.NUMBER, Kind.BOOLEAN, Kind.PLACE, Kind.DATE, Kind.TIME, Kind.LANGUAGE),
)


def side_by_side(answer: Answer, context: AnswerContext) -> Answer | None:
    """The answer, if a query only names several rows and they are few."""
    names = compared_names(context.query, context.scope.tables[0])
    if not names:
        return None
    fields = sorted(
        filter(lambda field: _is_compared(context, field), context.scope.tables[0].fields),
        key=lambda f: _KINDS.index(f.kind),
    )
    operands = tuple(ast.Property(field.name) for field in fields)
    found, passed_over = {}, 0
    for text, test in names.items():
        named = replace(context, query=context.under([test]))
        page = context.search.page(named.query, operands, limit=NAMED_ROWS)
        sole = named.sole_row(page)
        if not sole and page.total > NAMED_ROWS:
            return None
        found[text] = [sole] if sole else list(page.rows)
        passed_over += page.total - len(found[text])
    rows = list({row.items: row for matches in found.values() for row in matches}.values())
    if not rows or len(rows) > NAMED_ROWS:
        return None
    known = [operand for operand in operands if any(row.values[operand] for row in rows)]
    differing = [operand for operand in known if len({frozenset(row.values[operand]) for row in rows}) > 1]
    differing.sort(key=lambda operand: not all(row.values[operand] for row in rows))
    same = [operand for operand in known if operand not in differing]
    wide = replace(context, query=ast.Project(context.query, (*differing, *same)[:MAX_COLUMNS]))
    label = context.scope.tables[0].label
    texts = [f"I found no {label} called “{text}”." for text, matches in found.items() if not matches]
    texts += [*_comparison(wide, rows, differing, same), *warnings(context, Page(len(rows), tuple(rows)))]
    shown = rows[answer.offset : answer.offset + answer.limit]
    return replace(
        answer,
        text=" ".join(texts),
        total=len(rows),
        rows=tuple(map(wide.table.data, shown)),
        columns=wide.table.columns(),
        display=tuple(map(wide.table.display, shown)),
        markup=tuple(row.items[0].markup for row in shown),
        stored=tuple(row.items[0] for row in shown),
        notes=(f"{counted(passed_over, 'other has', 'others have')} a similar name.",) if passed_over else (),
    )


def compared_names(query: ast.Query, table: Table) -> dict[str, ast.Compare]:
    """The names that a query offers as a choice, each with its test, if it asks nothing else."""
    if not (isinstance(query, ast.Filter) and isinstance(query.query, ast.Source)):
        return {}
    choice, names = normal_form(query.condition), {}
    if not (isinstance(choice, Group) and choice.joiner == "OR") or table.by_name["id"].kind is not Kind.NAME:
        return {}
    for part in choice.parts:
        text = text_for("id", part.condition) if isinstance(part, Test) and not part.negated else None
        if text is None:
            return {}
        names[text] = ast.Compare("=~", ast.Property("id"), ast.Text(text))
    return names


def _is_compared(context: AnswerContext, field: Field) -> bool:
    target = context.store.schema.by_name.get(field.target or "") if field.kind is Kind.LINK else None
    return field.kind in _KINDS and not field.is_part_of_place and not (target and target.dependent)


def _comparison(
    context: AnswerContext, rows: Sequence[ResultRow], differing: Sequence[ast.Property], same: Sequence[ast.Property]
) -> list[str]:
    names = row_names(rows)
    if len(rows) == 1:
        return [sentence(f"here is {names[0]}")]
    texts = [f"here are {listed(names)}, side by side"]
    if context.is_brief:
        return [sentence(texts[0])]
    stated = [operand for operand in differing if all(row.values[operand] for row in rows)]
    texts += [_difference(context, rows, names, operand) for operand in stated[:_SAID_DIFFERENCES]]
    alike = [field for field in map(context.scope.field, same) if field.kind is not Kind.BOOLEAN]
    if alike:
        texts.append(f"they have the same {listed([noun(field) for field in alike[:_SAID_DIFFERENCES]])}")
    return list(map(sentence, texts))


def _difference(context: AnswerContext, rows: Sequence[ResultRow], names: Sequence[str], operand: ast.Property) -> str:
    field, texts = context.scope.field(operand), [context.table.texts(row, operand) for row in rows]
    if field.kind is Kind.BOOLEAN:
        claims = (boolean_clause(field, bool(row.values[operand][0])).say(Form.SINGULAR) for row in rows)
        return listed([f"{name} {claim}" for name, claim in zip(names, claims, strict=True)])
    if (higher := _higher(rows, operand)) is not None:
        things = counted_noun(field)
        best = higher if field.kind is Kind.RATING or things else 1 - higher
        claim = comparative(field, noun(field), things, higher=best == higher)
        return f"{names[best]} has {claim}: {texts[best][0]} against {texts[1 - best][0]}"
    named = list(zip(names, texts, strict=True))
    if any(len(values) > _SAID_VALUES for values in texts):
        return listed([f"{name} has {counted(len(values), noun(field))}" for name, values in named])
    first, *others = (f"{listed(values)} for {name}" for name, values in named)
    return f"the {noun(field)} is {first}, against {listed(others)}"


def _higher(rows: Sequence[ResultRow], operand: ast.Property) -> int | None:
    """Which of two rows has the higher amount, if each has just one and they can be compared."""
    match [row.values[operand] for row in rows]:
        case [[Price(first, currency)], [Price(second, other)]] if currency == other and first != second:
            return int(second > first)
        case [[int() | float() as first], [int() | float() as second]]:
            return int(second > first)
    return None
