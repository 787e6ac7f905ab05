"""Answer a query about groups: a property's values, how many rows have each, and their averages."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import orjson

from askschema.answers.answer import Answer
from askschema.answers.context import AnswerContext
from askschema.answers.formats import cell_text
from askschema.answers.group_table import GroupTable
from askschema.answers.names import noun
from askschema.answers.table import AnswerTable, cell_data
from askschema.english import counted, figure, listed, sentence
from askschema.records import Cell, Link, Price
from askschema.schema import Kind
from askschema.store.groups import RowGroup
from askschema.store.index import StoredRow
from askschema.store.linking.match import Fit
from askschema.store.results import ResultRow
from askschema.thingtalk import ast
from askschema.thingtalk.checker import TEXTUAL
from askschema.thingtalk.grouping import GROUP_SIZE
from askschema.thingtalk.trees import beneath, walk, words_of

NAMED_VALUES = 12  # a sentence names this many values
_NAMED_WITH_FIGURES = 5  # or this many, where it gives a figure for each
_FEW_ROWS = 3  # whose values a sentence gives row by row
_CATEGORIES = (Kind.TEXT, Kind.ENTITY, Kind.LINK, Kind.ENUM, Kind.LANGUAGE, Kind.REGION, Kind.COUNTRY, Kind.PRICE_LEVEL)


def group_answer(answer: Answer, context: AnswerContext, query: ast.Query) -> Answer:
    """`context` is about the rows that are grouped, of which there are some."""
    groups = GroupTable(query, context.store.schema, context.words)
    listing = beneath(query, ast.Aggregate)
    first = context.search.groups(listing, 0, max(answer.limit * (not answer.offset), NAMED_VALUES))
    page = context.search.groups(listing, answer.offset, answer.limit) if answer.offset else first
    if text := _unknown_name(context, listing):
        return replace(answer, status="no_results", text=text, reason=text)
    value = first.total if isinstance(query, ast.Aggregate) else None
    if not first.total:
        text = sentence(_none(context, groups))
        return replace(
            answer, status="no_results" if value is None else "answered", text=text, reason=text, value=value
        )
    table = AnswerTable(ast.Project(groups.source, groups.columns), groups.schema, miles=False)
    rows = [_row(context, groups, group) for group in page.groups[: answer.limit]]
    named = [_row(context, groups, group) for group in first.groups[:NAMED_VALUES]]
    return replace(
        answer,
        text=sentence(_statement(groups, table, named, first.total, context.is_brief)),
        total=first.total,
        value=value,
        rows=tuple(
            table.data(row) | _as_data(context, groups, group) for row, group in zip(rows, page.groups, strict=False)
        ),
        columns=table.columns(),
        display=tuple(map(table.display, rows)),
        markup=tuple(row.items[0].markup for row in rows),
        notes=tuple(_currency_notes(context, groups)),
    )


def values_sentence(context: AnswerContext, asked: Sequence[ast.Operand], rows: int) -> str | None:
    """The values that many rows have between them, commonest first, if what is asked of them is one category."""
    if rows <= _FEW_ROWS or len(asked) != 1 or len(context.scope.tables) != 1:
        return None
    operand, field = asked[0], context.scope.field(asked[0])
    if not (isinstance(operand, ast.Property) and field.kind in _CATEGORIES):
        return None
    page = context.search.groups(ast.Project(context.unprojected, (ast.Distinct(operand),)), 0, NAMED_VALUES)
    names = [cell_text(field, group.value) for group in page.groups]
    if not names or page.total > max(NAMED_VALUES, _FEW_ROWS * rows):  # such as the lines of recipes' ingredients
        return None
    if page.total == 1:
        return sentence(f"the only {noun(field)} that the site gives for them is {names[0]}")
    return sentence(f"between them they have {counted(page.total, noun(field))}{_naming(names, page.total)}")


def tie(superlative: str, names: list[str], total: int) -> str:
    """As in: the cheapest tent is a tie between A and B."""
    among = f"between {listed(names)}" if len(names) == total else f"among {figure(total)}, including {listed(names)}"
    return f"{superlative} is a tie {among}"


def _naming(names: list[str], total: int, lead: str = "led by") -> str:
    return f": {listed(names)}" if len(names) == total else f", {lead} {listed(names)}"


def _statement(groups: GroupTable, table: AnswerTable, rows: list[ResultRow], total: int, is_brief: bool) -> str:
    window = beneath(groups.query, ast.Aggregate)
    shown = groups.telling
    names = [table.display(row)["name"] for row in rows]
    if shown:
        figures = ([groups.figure(table, row, summary) for summary in shown] for row in rows)
        names = [f"{name} ({', '.join(each)})" for name, each in zip(names, figures, strict=True)]
        names = names[: NAMED_VALUES if total <= NAMED_VALUES // 2 else _NAMED_WITH_FIGURES]
    if isinstance(window, ast.Slice):
        subject = groups.phrase(window if window.count == 1 else replace(window, count=total))
        if window.count == 1 and total > 1:
            return tie(subject, names, total)
        return f"{subject} {'is' if total == 1 else 'are' if len(names) == total else 'start with'} {listed(names)}"
    things = groups.phrase(beneath(window, ast.Sort), one=total == 1)
    there_are = f"there is one {things}" if total == 1 else f"there are {figure(total)} {things}"
    if is_brief:
        return there_are
    return there_are + _naming(names, total, "starting with" if isinstance(window, ast.Sort) else "led by")


def _none(context: AnswerContext, groups: GroupTable) -> str:
    grouping = groups.grouping
    rows = context.words.rows(grouping.rows)
    if not context.search.groups(ast.Project(grouping.rows, (grouping.key,)), 0, 1).total:
        return f"the site gives no {groups.table.label} for {rows}"
    window = groups.query
    if isinstance(window, ast.Slice) and not any(isinstance(node, ast.Filter) for node in walk(window)):
        return f"the site gives too little to find {groups.phrase(window)}"
    return f"there are no {groups.phrase(beneath(window, ast.Aggregate, ast.Slice, ast.Sort))}"


def _unknown_name(context: AnswerContext, query: ast.Query) -> str | None:
    """Every value is missing from a row that doesn't exist, which is no answer."""
    table = context.scope.tables[0]
    counts = (node for node in walk(query) if isinstance(node, ast.Count) and node.property == GROUP_SIZE.property)
    for name in filter(None, (words_of(node) for count in counts for node in walk(count))):
        if context.search.link(table, "id", name).fit is Fit.NOTHING:
            return f"I found no {table.label} called “{name}”."
    return None


def _row(context: AnswerContext, groups: GroupTable, group: RowGroup) -> ResultRow:
    """A group as a row of its table. One that stands for a row of the site has that row's page."""
    field = context.scope.field(groups.grouping.key)
    name, url = cell_text(field, group.value), None
    markup = orjson.dumps({"@type": field.target or "Thing", "name": name}).decode()
    if isinstance(group.value, Link) and group.value.key is not None:
        for linked in context.search.rows_by_key(context.store.schema.by_name[field.target or ""], [group.value.key]):
            url, markup = linked.url, linked.markup
    values: dict[ast.Operand, tuple[Cell, ...]] = {}
    for summary, amount in group.summaries.items():
        typed = context.scope.field(summary)
        cell = Price(amount, typed.unit) if amount is not None and typed.kind is Kind.MONEY else amount
        values[groups.column(summary)] = () if cell is None else (cell,)
    return ResultRow((StoredRow(groups.table, 0, url, markup, {"id": [name]}),), values)


def _as_data(context: AnswerContext, groups: GroupTable, group: RowGroup) -> dict[str, object]:
    """A value that is no text, as a row's JSON would have it."""
    key = groups.grouping.key
    field = context.scope.field(key)
    return {} if field.kind in TEXTUAL else cell_data(field, key.property.name, [group.value])


def _currency_notes(context: AnswerContext, groups: GroupTable) -> Iterator[str]:
    for summary in groups.summaries:
        if isinstance(summary, ast.Total) and (field := context.scope.field(summary.property)).kind is Kind.MONEY:
            stored = context.store.currencies(context.scope.tables[0].name, field.name)
            if others := [code.upper() for code in stored if code and code != field.unit]:
                yield f"Prices in {listed(others)} were left out, since currencies are not converted."
