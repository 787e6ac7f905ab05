"""Answer a query."""

from dataclasses import replace
from datetime import datetime

from askschema.answers.answer import Alternative, Answer
from askschema.answers.comparing import NoReferenceError, verdict
from askschema.answers.context import AnswerContext
from askschema.answers.emptiness import Emptiness, explain
from askschema.answers.formats import cell_text
from askschema.answers.groups import group_answer
from askschema.answers.names import noun
from askschema.answers.news import news, nothing_new
from askschema.answers.notes import remarks, substitutions
from askschema.answers.preparation import prepare, with_ties
from askschema.answers.quoting import no_quotation, quotation
from askschema.answers.related import with_near_misses, with_related
from askschema.answers.searching import Settled, exclusion_caveats, respellings, search_notes, things_among
from askschema.answers.sentences import NAMED_ROWS, row_names, rows_sentence, there_are
from askschema.answers.side_by_side import side_by_side
from askschema.answers.standing import left_out, warnings
from askschema.answers.table import whole
from askschema.answers.understood import describe
from askschema.answers.yes_or_no import yes_or_no
from askschema.english import figure, listed, sentence
from askschema.errors import AskSchemaError
from askschema.records import Cell, Price, Range
from askschema.schema import Kind
from askschema.search.finder import Finder
from askschema.store import Store
from askschema.store.linking.match import NeedsLocationError, UnknownPlaceError
from askschema.store.results import Page
from askschema.store.search import Near, Search
from askschema.thingtalk import ast, check, print_program
from askschema.thingtalk.checker import AMOUNTS
from askschema.thingtalk.grouping import grouping_of
from askschema.thingtalk.scope import projection_of
from askschema.thingtalk.simplify import runnable
from askschema.thingtalk.trees import beneath, with_conditions
from askschema.thingtalk.units import convert

MAX_LIMIT = 1000
MAX_OFFSET = 10**9


def respond(
    store: Store,
    query: ast.Query,
    *,
    question: str = "",
    near: Near | None = None,
    now: datetime | None = None,
    offset: int = 0,
    limit: int = 10,
    brief: bool = False,
) -> Answer:
    """Run a query and word its result.

    `question` is what the visitor typed, which may say more of what is relevant than the query does. `near` is a
    latitude and a longitude, or a place's name. A `brief` sentence is for a reader who also sees the rows.
    """
    if not (0 <= offset <= MAX_OFFSET and 1 <= limit <= MAX_LIMIT):
        raise AskSchemaError(f"Ask for 1 to {MAX_LIMIT:,} rows, from an offset of 0 to {MAX_OFFSET:,}.")
    check(query, store.schema)
    answer = Answer("answered", "", describe(query, store.schema), print_program(query), offset=offset, limit=limit)
    search = store.search(near=near, now=now, question=question)
    try:
        return _run(answer, store, search, runnable(query), brief)
    except NeedsLocationError as error:
        return replace(answer, status="needs_location", text=str(error), reason=str(error))
    except (UnknownPlaceError, NoReferenceError) as error:
        return replace(answer, status="no_results", text=str(error), reason=str(error))


def has_rows(store: Store, query: ast.Query, now: datetime | None = None) -> bool:
    """Whether a query finds anything, or would once the asker's place is known. Nothing is ranked or worded."""
    search = store.search(now=now)
    try:
        rows = prepare(store, search, runnable(query), brief=True).context.query
        return search.count(beneath(rows, ast.Project, ast.Sort)) > 0
    except NeedsLocationError:
        return True
    except (UnknownPlaceError, NoReferenceError):
        return False


def _run(answer: Answer, store: Store, search: Search, query: ast.Query, brief: bool) -> Answer:
    context, settled, doubts = prepare(store, search, query, brief=brief)
    if grouping_of(query) and search.count(context.query):
        answer = group_answer(answer, context, settled.query)
    elif grouping_of(query):  # of no rows
        nothing = ast.Aggregate(context.query, "count") if isinstance(query, ast.Aggregate) else context.query
        answer = _answer(answer, context, Settled(nothing))
    elif isinstance(query, ast.Filter) and (compared := side_by_side(answer, context)):
        answer = compared
    else:
        answer = _answer(answer, context, settled)
    answer = replace(answer, text=" ".join((*substitutions(context), answer.text, *doubts)))
    return _with_search_remarks(answer, context, settled, search.finder) if search.finder else answer


def _answer(answer: Answer, context: AnswerContext, settled: Settled) -> Answer:
    table, search, query = context.table, context.search, settled.query
    # The sentence is the same on every page, and made from the first.
    first = search.page(
        context.query, table.operands, 0, NAMED_ROWS if answer.offset else max(answer.limit, NAMED_ROWS)
    )
    if query is context.query and (widened := with_ties(query, first)):
        return _answer(answer, replace(context, query=widened, is_tie=True), settled._replace(query=widened))
    page = search.page(context.query, table.operands, answer.offset, answer.limit) if answer.offset else first
    rows, aggregate = page.rows[: answer.limit], query if isinstance(query, ast.Aggregate) else None
    counting = aggregate is not None and aggregate.operand is None
    direct = None if aggregate or settled.asked is not None else verdict(context, first) or yes_or_no(context, first)
    if not first.total:
        plain = nothing_new(context) or direct
        text, others = Emptiness(plain) if plain else explain(context)
        answer = replace(answer, text=text, reason=text, status="no_results")
        if others:
            wider = with_conditions(query, others)
            answer = replace(
                answer, alternatives=(Alternative(describe(wider, context.store.schema), print_program(wider)),)
            )
        answer = replace(answer, status="answered", value=0) if counting else answer
    elif counting:
        sliced = isinstance(context.unprojected, ast.Slice)
        text = f"there are {figure(first.total)}" if sliced else there_are(context, context.query, first.total)
        answer = replace(answer, text=sentence(text), value=first.total)
    elif aggregate:
        answer = _summary(answer, context, aggregate, first)
    elif settled.asked is not None:
        quoted = quotation(context, first.rows[0], settled.asked)
        answer = replace(answer, text=quoted or no_quotation(first.rows[0]))
        answer = answer if quoted else replace(answer, status="unsure", reason=answer.text)
    else:
        texts = (
            [direct]
            if direct
            else [
                news(context, first) or rows_sentence(context, first),
                *_quoted_instead(context, first),
                *warnings(context, first),
            ]
        )
        answer = replace(answer, text=" ".join(texts))
    if lapsed := None if direct else left_out(context):
        if first.total:
            answer = replace(answer, notes=(*answer.notes, lapsed))
        else:
            answer = replace(answer, text=f"{answer.text} {lapsed}")
    if answer.status == "unsure":  # the row that was asked about is no answer
        return with_related(answer, context, rows[:1])
    return replace(
        answer,
        total=first.total,
        rows=tuple(map(table.data, rows)),
        columns=table.columns(),
        display=tuple(map(table.display, rows)),
        notes=(*answer.notes, *dict.fromkeys(remarks(context, query, page))),
        markup=tuple(row.items[0].markup for row in rows),
        stored=tuple(row.items[0] for row in rows),
    )


def _quoted_instead(context: AnswerContext, page: Page) -> list[str]:
    """A quotation, where the one row that is asked about has none of the properties that were asked for."""
    asked, finder = projection_of(context.query), context.search.finder
    row = page.rows[0] if context.searched_texts else context.sole_row(page)
    if not (finder and asked and row) or any(row.values[operand] for operand in asked):
        return []
    labels = " ".join(noun(context.table.field(operand)) for operand in asked)
    quoted = quotation(context, row, finder.question or labels)
    return [quoted] if quoted else []


def _with_search_remarks(answer: Answer, context: AnswerContext, settled: Settled, finder: Finder) -> Answer:
    """Add the near misses, and what the search went by."""
    query, notes = settled.query, list(answer.notes)
    is_list = not (
        isinstance(query, ast.Aggregate) or projection_of(query) or isinstance(context.unprojected, ast.Slice)
    )
    if isinstance(query, ast.Aggregate) and query.operand is None and answer.total and not grouping_of(query):
        notes += filter(None, [things_among(context, finder, answer.total)])
    answer = replace(answer, notes=(*notes, *search_notes(context, finder, context.scope.tables[0])))
    if context.searched_texts and (not answer.total or (is_list and settled.asked is None)):
        answer = with_near_misses(answer, context)
    texts = (*settled.preamble, *respellings(finder), answer.text, *exclusion_caveats(context, finder))
    return replace(answer, text=" ".join(texts))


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
    notes: tuple[str, ...] = (
        (f"The site gives no value for {figure(unknown)} of the {figure(page.total)}.",) if unknown else ()
    )
    has_ranges = any(isinstance(each, Range) for row in page.rows for each in row.values[operand])
    if has_ranges and aggregate.function in ("sum", "avg"):
        is_of_variants = isinstance(operand, ast.Property) and operand.name in context.varying
        notes += ("Each row counts at its lowest." if is_of_variants else "A range counts as its middle.",)
    text = sentence(f"{subject} is {cell_text(field, cell)}{holder}")
    return replace(answer, text=text, value=whole(amount) if field.kind in AMOUNTS else str(cell), notes=notes)
