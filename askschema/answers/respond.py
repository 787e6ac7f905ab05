"""Answer a query."""

from dataclasses import replace
from datetime import datetime

from askschema.answers.answer import Answer
from askschema.answers.context import AnswerContext
from askschema.answers.descriptions import describe
from askschema.answers.emptiness import explain
from askschema.answers.formats import cell_text
from askschema.answers.notes import remarks, substitutions
from askschema.answers.sentences import NAMED_ROWS, row_names, rows_sentence, there_are
from askschema.answers.standing import left_out, warnings
from askschema.answers.table import whole
from askschema.answers.yes_or_no import yes_or_no
from askschema.english import figure, listed, sentence
from askschema.errors import AskSchemaError
from askschema.records import Cell, Price
from askschema.schema import Kind, Schema
from askschema.store import Store
from askschema.store.linking.match import NeedsLocationError, UnknownPlaceError
from askschema.store.results import Page
from askschema.store.search import Near
from askschema.thingtalk import ast, check, print_program
from askschema.thingtalk.checker import AMOUNTS
from askschema.thingtalk.scope import projection_of, scope_of
from askschema.thingtalk.units import convert

MAX_LIMIT = 1000
MAX_OFFSET = 10**9


def respond(
    store: Store,
    query: ast.Query,
    *,
    near: Near | None = None,
    now: datetime | None = None,
    offset: int = 0,
    limit: int = 10,
) -> Answer:
    """Run a query and word its result. `near` is a latitude and a longitude, or a place's name."""
    if not (0 <= offset <= MAX_OFFSET and 1 <= limit <= MAX_LIMIT):
        raise AskSchemaError(f"Ask for 1 to {MAX_LIMIT:,} rows, from an offset of 0 to {MAX_OFFSET:,}.")
    check(query, store.schema)
    answer = Answer("answered", "", describe(query, store.schema), print_program(query), offset=offset, limit=limit)
    context = AnswerContext(store, store.search(near=near, now=now), _rows_of(query, store.schema))
    try:
        return _answer(answer, context, query)
    except NeedsLocationError as error:
        return replace(answer, status="needs_location", text=str(error), reason=str(error))
    except UnknownPlaceError as error:
        return replace(answer, status="no_results", text=str(error), reason=str(error))


def _rows_of(query: ast.Query, schema: Schema) -> ast.Query:
    """The rows to show: those that an aggregate is of, and for "the reviews of X" the reviews themselves."""
    if isinstance(query, ast.Aggregate):
        rows = query.query
        if query.operand and query.function in ("min", "max"):
            rows = ast.Sort(rows, query.operand, query.function == "max")
        return ast.Project(rows, (query.operand,)) if query.operand else rows
    asked = projection_of(query)
    field = scope_of(query, schema).field(asked[0]) if len(asked) == 1 else None
    target = schema.by_name.get(field.target or "") if field and field.kind is Kind.LINK else None
    if target and (target.dependent or target.by_name["id"].kind is not Kind.NAME):
        linked = ast.Compare("in_array", ast.Property("id"), ast.Exists(query))
        return ast.Filter(ast.Source(schema.namespace, target.name), linked)
    return query


def _answer(answer: Answer, context: AnswerContext, query: ast.Query) -> Answer:
    table, search = context.table, context.search
    # The sentence is the same on every page, and made from the first.
    first = search.page(context.query, table.operands, 0, max(answer.limit * (not answer.offset), NAMED_ROWS))
    page = search.page(context.query, table.operands, answer.offset, answer.limit) if answer.offset else first
    rows, aggregate = page.rows[: answer.limit], query if isinstance(query, ast.Aggregate) else None
    counting = aggregate is not None and aggregate.operand is None
    direct = None if aggregate else yes_or_no(context, first)
    if not first.total:
        text = direct or explain(context)
        answer = replace(answer, text=text, reason=text, status="no_results")
        answer = replace(answer, status="answered", value=0) if counting else answer
    elif counting:
        sliced = isinstance(context.unprojected, ast.Slice)
        text = f"there are {figure(first.total)}" if sliced else there_are(context, context.query, first.total)
        answer = replace(answer, text=sentence(text), value=first.total)
    elif aggregate:
        answer = _summary(answer, context, aggregate, first)
    else:
        answer = replace(answer, text=direct or " ".join((rows_sentence(context, first), *warnings(context, first))))
    if lapsed := None if direct else left_out(context):
        if first.total:
            answer = replace(answer, notes=(*answer.notes, lapsed))
        else:
            answer = replace(answer, text=f"{answer.text} {lapsed}")
    return replace(
        answer,
        text=" ".join((*substitutions(context), answer.text)),
        total=first.total,
        rows=tuple(map(table.data, rows)),
        columns=table.columns(),
        display=tuple(map(table.display, rows)),
        notes=(*answer.notes, *dict.fromkeys(remarks(context, query, page))),
        markup=tuple(row.items[0].markup for row in rows),
    )


def _summary(answer: Answer, context: AnswerContext, aggregate: ast.Aggregate, page: Page) -> Answer:
    assert aggregate.operand
    operand, summaries = aggregate.operand, context.search.summarise(aggregate)
    field, subject = context.table.field(operand), context.words.aggregate(aggregate)
    if not summaries:
        what, rows = context.words.operand(operand, context.scope), context.words.rows(aggregate.query)
        text = sentence(f"the site gives no {what} for {rows}")
        return replace(answer, status="no_results", text=text, reason=text)
    if len(summaries) > 1:
        amounts = listed([cell_text(field, Price(each.value, each.currency)) for each in summaries])
        return replace(
            answer, text=sentence(f"currencies are not converted, so {subject} is given for each: {amounts}")
        )
    amount, currency, size = summaries[0]
    amount = convert(amount, "m", field.unit or "m") if isinstance(operand, ast.Distance) else float(f"{amount:.12g}")
    cell: Cell = Price(amount, currency) if field.kind is Kind.MONEY else amount
    if field.kind not in AMOUNTS:
        cell = context.table.cells(page.rows[0], operand)[0]
    holder = f" ({row_names(page.rows[:1])[0]})" if aggregate.function in ("min", "max") else ""
    unknown = page.total - size if not field.many else 0
    notes = (f"The site gives no value for {figure(unknown)} of the {figure(page.total)}.",) if unknown else ()
    text = sentence(f"{subject} is {cell_text(field, cell)}{holder}")
    return replace(answer, text=text, value=whole(amount) if field.kind in AMOUNTS else str(cell), notes=notes)
