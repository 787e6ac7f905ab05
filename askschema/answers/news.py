"""Answer "what's new?" from when each row was first seen or last changed."""

from datetime import datetime

from askschema.answers.context import AnswerContext
from askschema.answers.sentences import NAMED_ROWS, row_names
from askschema.english import figure, listed, sentence
from askschema.schema import FIRST_SEEN, HISTORY_FIELDS
from askschema.store.results import Page
from askschema.thingtalk import ast
from askschema.thingtalk.trees import beneath, filtered, walk
from askschema.values.moments import show_date


def news(context: AnswerContext, page: Page) -> str | None:
    """The sentence for rows that are sorted newest first. Those of the first build have no date, and aren't new."""
    order = beneath(context.unprojected, ast.Slice)
    if not (isinstance(order, ast.Sort) and order.descending and _is_dated(order.key)):
        return None
    dated = [row for row in page.rows[:NAMED_ROWS] if row.values[order.key]]
    if isinstance(context.unprojected, ast.Slice) and len(dated) == len(page.rows[:NAMED_ROWS]):
        return None
    total = context.search.count(filtered(order.query, ast.Compare(">=", order.key, ast.Date(1970)))) if dated else 0
    rows = context.words.rows(order.query, one=total == 1)
    verb = "been added" if order.key == ast.Property(FIRST_SEEN) else "changed"
    since = f"since I first read the site, on {_began(context)}"
    if not total:
        return sentence(f"no {rows} have {verb} {since}")
    names = listed(row_names(dated))
    if total == 1:
        return sentence(f"one {rows} has {verb} {since}: {names}")
    some = f": {names}" if total == len(dated) else f". The latest are {names}"
    return sentence(f"{figure(total)} {rows} have {verb} {since}{some}")


def nothing_new(context: AnswerContext) -> str | None:
    """For an empty result that is about when rows were added or changed, how far back that is known."""
    if not any(_is_dated(node) for node in walk(context.conditions)):
        return None
    rows = context.words.rows(context.selection)
    return f"{sentence(f'I have seen no {rows}')} I first read the site on {_began(context)}."


def _is_dated(node: object) -> bool:
    return isinstance(node, ast.Property) and node.name in HISTORY_FIELDS


def _began(context: AnswerContext) -> str:
    assert context.store.history
    day = datetime.fromtimestamp(context.store.history.began)
    return show_date(day.year, day.month, day.day)
