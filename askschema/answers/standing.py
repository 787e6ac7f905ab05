"""What an answer must say of its rows besides what was asked: that they are past, cancelled or sold out."""

from collections.abc import Iterator, Sequence

from askschema.answers.context import AnswerContext
from askschema.answers.names import noun
from askschema.answers.sentences import NAMED_ROWS, row_names
from askschema.answers.variants import sold_out_options
from askschema.english import counted, listed, sentence
from askschema.store.index import StoredRow
from askschema.store.lifetimes import STATUS, WITHDRAWALS, Lapse, is_event
from askschema.store.results import Page, ResultRow
from askschema.thingtalk import ast
from askschema.thingtalk.scope import projection_of
from askschema.thingtalk.trees import walk
from askschema.values.stock import AVAILABILITY, is_sold_out

# Said of one row, and of several.
_STATES = {
    Lapse.PAST: ("is over", "are over"),
    Lapse.CANCELLED: ("is cancelled", "are cancelled"),
    Lapse.POSTPONED: ("is postponed", "are postponed"),
    Lapse.EXPIRED: ("has expired", "have expired"),
}


def lapse_statement(lapse: Lapse, name: str) -> str:
    return f"{name} {_STATES[lapse][0]}"


def warnings(context: AnswerContext, page: Page) -> Iterator[str]:
    """Sentences for the end of an answer's text. `page` is the first."""
    is_about_first = context.sole_row(page) or (context.searched_texts and projection_of(context.query))
    if not is_about_first:
        rows = page.rows[:NAMED_ROWS]
        yield from _lapses([row for row in rows if row.lapse and not _is_said(context, row.lapse)], page.total)
        if page.total <= NAMED_ROWS and not context.is_brief and ast.Property(AVAILABILITY) not in walk(context.query):
            sold_out = [row for row in rows if is_sold_out(row.items[0].values(AVAILABILITY))]
            yield from _of_rows(sold_out, page.total, ("is out of stock", "are out of stock"))
        return
    row = page.rows[0]
    name = "it" if page.total == 1 else row_names([row])[0]
    if row.lapse and not _is_said(context, row.lapse):
        yield sentence(lapse_statement(row.lapse, name))
    elif not row.lapse:
        yield from _stock(context, row.items[0], name)


def _is_said(context: AnswerContext, lapse: Lapse) -> bool:
    """Whether the query's own words say it."""
    if lapse in WITHDRAWALS.values():
        return ast.Property(STATUS) in walk(context.query)
    return ast.Now() in (getattr(node, "right", None) for node in walk(context.conditions))


def _lapses(rows: Sequence[ResultRow], total: int) -> Iterator[str]:
    for lapse, states in _STATES.items():
        yield from _of_rows([row for row in rows if row.lapse is lapse], total, states)


def _of_rows(rows: Sequence[ResultRow], total: int, states: tuple[str, str]) -> Iterator[str]:
    names = list(dict.fromkeys(row_names(rows)))
    if len(rows) == total:
        yield sentence(f"they {states[1]}")
    elif names:
        yield sentence(f"{listed(names)} {states[0] if len(names) == 1 else states[1]}")


def _stock(context: AnswerContext, item: StoredRow, name: str) -> Iterator[str]:
    if is_sold_out(item.values(AVAILABILITY)):
        if ast.Property(AVAILABILITY) not in walk(context.query):
            is_one_variant = name == "it" and len(item.matched) < len(item.variants)
            yield sentence(f"{'that one' if is_one_variant else name} is out of stock")
        return
    for operand in projection_of(context.query):
        if isinstance(operand, ast.Property):
            for option, values in sold_out_options(item, operand.name).items():
                if len(values) == 1:
                    yield sentence(f"the {noun(item.table.by_name[option])} {values[0]} is out of stock")
                else:
                    yield sentence(f"{listed(values)} are out of stock")


def left_out(context: AnswerContext) -> str | None:
    """That rows which would have matched are no longer current."""
    count = context.search.count_lapsed(context.selection)
    if not count:
        return None
    table = context.scope.tables[0]
    state = "past, cancelled or postponed" if is_event(table) else "expired"
    rows = counted(count, f"{state} {table.label}", f"{state} {table.plural}")
    return sentence(f"{rows} {'was' if count == 1 else 'were'} left out")
