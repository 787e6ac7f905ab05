"""Decide which rows a query's answer is about, before any is worded."""

from dataclasses import replace
from typing import NamedTuple

from askschema.answers.comparing import pin_references
from askschema.answers.context import AnswerContext
from askschema.answers.searching import Settled, settle
from askschema.schema import Kind, Schema
from askschema.store import Store
from askschema.store.results import Page
from askschema.store.search import Search
from askschema.thingtalk import ast
from askschema.thingtalk.grouping import grouping_of
from askschema.thingtalk.scope import projection_of, scope_of
from askschema.thingtalk.trees import beneath, transform


class Prepared(NamedTuple):
    context: AnswerContext  # of the rows to show, or of those that are grouped
    settled: Settled  # the whole query, as it is to run
    doubts: list[str]  # sentences that say which of several rows a name was taken to mean


def prepare(store: Store, search: Search, query: ast.Query, *, brief: bool = False) -> Prepared:
    query, references = pin_references(store, search, query)
    if grouping := grouping_of(query):
        settled = settle(search, store.schema, grouping.rows)
        rows = settled.query
        settled = settled._replace(query=transform(query, lambda node: rows if node is grouping.rows else None))
    else:
        settled = settle(search, store.schema, query)
        rows = _rows_of(settled.query, store.schema)
    context = AnswerContext(store, search, rows, {each.column: each.words for each in references}, is_brief=brief)
    return Prepared(context, settled, [each.remark for each in references if each.remark])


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
    if target and (target.dependent or target.name == "Review" or target.by_name["id"].kind is not Kind.NAME):
        linked = ast.Compare("in_array", ast.Property("id"), ast.Exists(query))
        return ast.Filter(ast.Source(schema.namespace, target.name), linked)
    return query


def with_ties(rows: ast.Query, page: Page) -> ast.Query | None:
    """For a superlative whose first place is shared, the query for all who share it."""
    window = beneath(rows, ast.Project)
    if not (page.tied and isinstance(window, ast.Slice) and (window.first, window.count) == (1, 1)):
        return None
    widened: ast.Query = transform(rows, lambda node: replace(window, count=1 + page.tied) if node is window else None)
    return widened
