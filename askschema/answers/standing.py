"""What an answer must say of its rows besides what was asked: that they are past, cancelled or sold out."""

from collections.abc import Iterator, Sequence

from askschema.answers.context import AnswerContext
from askschema.answers.names import noun
from askschema.answers.sentences import NAMED_ROWS, row_names
from askschema.answers.variants import sold_out_options
from askschema.english import counted, listed, sentence
from askschema.store.lifetimes import Lapse, is_event
from askschema.store.results import Page, ResultRow
from askschema.thingtalk import ast
from askschema.thingtalk.scope import projection_of
from askschema.thingtalk.trees import walk
from askschema.values.stock import AVAILABILITY, is_sold_out

_STATES = {
    Lapse.PAST: "in the past",
    Lapse.CANCELLED: "cancelled",
    Lapse.POSTPONED: "postponed",
    Lapse.EXPIRED: "expired",
}


def lapse_statement(row: ResultRow, name: str) -> str:
    assert row.lapse
    return sentence(f"{name} has expired" if row.lapse is Lapse.EXPIRED else f"{name} is {_STATES[row.lapse]}")


def warnings(context: AnswerContext, page: Page) -> Iterator[str]:
    """Sentences for the end of an answer's text. `page` is the first."""
    sole = context.sole_row(page)
    rows = [sole] if sole else page.rows[:NAMED_ROWS]
    if sole and sole.lapse:
        yield lapse_statement(sole, "it")
    elif sole:
        yield from _stock(context, sole)
    else:
        yield from _lapses(rows, page.total)


def _lapses(rows: Sequence[ResultRow], total: int) -> Iterator[str]:
    for lapse, state in _STATES.items():
        lapsed = [row for row in rows if row.lapse is lapse]
        if len(lapsed) == total:
            yield sentence(f"they are {state}")
        elif lapsed:
            names = list(dict.fromkeys(row_names(lapsed)))
            yield sentence(f"{listed(names)} {'is' if len(names) == 1 else 'are'} {state}")


def _stock(context: AnswerContext, row: ResultRow) -> Iterator[str]:
    item = row.items[0]
    if is_sold_out(item.values(AVAILABILITY)):
        if ast.Property(AVAILABILITY) not in walk(context.query):
            yield "It is out of stock." if len(item.matched) == len(item.variants) else "That one is out of stock."
        return
    for operand in projection_of(context.query):
        if isinstance(operand, ast.Property):
            for name, values in sold_out_options(item, operand.name).items():
                what = noun(item.table.by_name[name])
                yield sentence(
                    f"the {what} {values[0]} is out of stock"
                    if len(values) == 1
                    else f"{listed(values)} are out of stock"
                )


def left_out(context: AnswerContext) -> str | None:
    """That rows which would have matched are no longer current."""
    count = context.search.count_lapsed(context.selection)
    if not count:
        return None
    table = context.scope.tables[0]
    state = "past, cancelled or postponed" if is_event(table) else "expired"
    rows = counted(count, f"{state} {table.label}", f"{state} {table.plural}")
    return sentence(f"{rows} {'was' if count == 1 else 'were'} left out")
