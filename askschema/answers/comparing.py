"""Compare rows with a named one: "quicker than the quiche", "is A cheaper than B?"."""

from dataclasses import dataclass, replace

from askschema.answers.clauses import Form
from askschema.answers.context import AnswerContext
from askschema.answers.searching import settle
from askschema.answers.sentences import NAMED_ROWS, row_names
from askschema.english import figure, listed, sentence
from askschema.schema import Kind
from askschema.store import Store
from askschema.store.results import Page, ResultRow
from askschema.store.search import Search
from askschema.thingtalk import ast
from askschema.thingtalk.checker import BOUNDS
from askschema.thingtalk.references import reference_name
from askschema.thingtalk.trees import filtered, transform, walk

_SHOWN_VALUES = 4


class NoReferenceError(Exception):
    """There is no row, or no value, to compare with. The message is the answer."""


@dataclass(frozen=True)
class Reference:
    """The one row that a name was taken to mean."""

    column: ast.Exists  # its value, as a comparison's right side
    words: str  # Quiche (40 minutes)
    remark: str | None = None  # that there were others


def pin_references(store: Store, search: Search, query: ast.Query) -> tuple[ast.Query, list[Reference]]:
    """A query that compares with one row for each name, and those rows."""
    tests = (node for node in walk(query) if isinstance(node, ast.Compare))
    names = {
        test.right: name for test in tests if isinstance(test.right, ast.Exists) and (name := reference_name(test))
    }
    found = {column: _pin(store, search, column, name) for column, name in names.items()}
    if not found:
        return query, []
    pinned = transform(
        query, lambda node: found[node].column if isinstance(node, ast.Exists) and node in found else None
    )
    return pinned, list(found.values())


def _pin(store: Store, search: Search, column: ast.Exists, name: str) -> Reference:
    assert isinstance(column.query, ast.Project)
    operand, asked = column.query.operands[0], column.query.query
    rows = settle(search, store.schema, ast.Project(asked, (operand,))).query
    assert isinstance(rows, ast.Project)
    context = AnswerContext(store, search, rows)
    table, page = context.scope.tables[0], search.page(rows, context.table.operands, limit=NAMED_ROWS)
    if not page.total:
        raise NoReferenceError(f"I found no {table.label} called “{name}” to compare with.")
    candidates, remark, is_sole = rows.query, None, context.sole_row(page) is not None
    if not is_sole and not page.rows[0].values[operand]:
        candidates = filtered(candidates, ast.Compare(">=", ast.Count(_property(operand)), ast.Number(1)))
        page = replace(page, rows=search.page(candidates, context.table.operands, limit=1).rows or page.rows)
    row, chosen = page.rows[0], row_names(page.rows)[0]
    if not row.values[operand]:
        what = context.words.operand(operand, context.scope)
        raise NoReferenceError(f"The site gives no {what} for {chosen}, so I can't compare with it.")
    if not is_sole:
        remark = sentence(f"{figure(page.total)} {table.plural} match “{name}”, and I compared with {chosen}")
    first = ast.Exists(ast.Project(ast.Slice(candidates, 1), (operand,)))
    return Reference(first, _with_value(context, row, chosen, operand), remark)


def _property(operand: ast.Operand) -> ast.Property:
    return operand if isinstance(operand, ast.Property) else operand.property


def _with_value(context: AnswerContext, row: ResultRow, name: str, operand: ast.Operand) -> str:
    cells, values = row.values[operand], context.table.texts(row, operand)
    if context.scope.field(operand).kind is Kind.PLACE:
        values = list(
            dict.fromkeys(getattr(cell, "city", None) or text for cell, text in zip(cells, values, strict=True))
        )
    if len(values) > _SHOWN_VALUES:
        values = [*values[:_SHOWN_VALUES], f"{len(values) - _SHOWN_VALUES} more"]
    return f"{name} ({listed(values)})"


def verdict(context: AnswerContext, passed: Page) -> str | None:
    """Yes or no with both values, if a query asks only how one named row compares with another."""
    names = [condition for condition in context.conditions if context.is_name(condition)]
    others = [condition for condition in context.conditions if condition not in names]
    if not (names and len(others) == 1 and isinstance(context.query, ast.Filter)):
        return None
    test = others[0].condition if isinstance(others[0], ast.Not) else others[0]
    if not (isinstance(test, ast.Compare) and isinstance(test.right, ast.Exists) and test.right in context.references):
        return None
    row = context.sole_row(context.search.page(context.under(names), context.table.operands, limit=NAMED_ROWS))
    if row is None:
        return None
    name, claim = row_names([row])[0], context.say(others, Form.SINGULAR)
    if not row.values[test.left]:
        return sentence(f"the site doesn't say whether {name} {claim}")
    subject = _with_value(context, row, name, test.left)
    if any(other.items == row.items for other in passed.rows):
        return sentence(f"yes, {subject} {claim}")
    opposite = test if isinstance(others[0], ast.Not) else ast.Not(test)
    strict = [ast.Not(replace(test, operator=bound)) for bound in BOUNDS] if test.operator in BOUNDS else []
    for truth in (*strict, opposite):
        if any(other.items == row.items for other in context.search.page(context.under([*names, truth])).rows):
            return sentence(f"no, {subject} {context.say([truth], Form.SINGULAR)}")
    return sentence(f"I can't compare {subject} with {context.references[test.right]}")
