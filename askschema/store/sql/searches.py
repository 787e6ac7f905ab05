"""SQL for the tests that the search index decides. Each becomes a bitmap of the table's rows."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from askschema.schema import ANSWER, LIKE, SEARCH_FIELDS, WORDS, Table
from askschema.search.fields import Role, role_of
from askschema.search.index import Mask
from askschema.store.linking.match import Fit
from askschema.store.sql.comparisons import has_whole, has_words
from askschema.store.sql.context import Context
from askschema.store.sql.values import SqlScope, column_values
from askschema.thingtalk import ast
from askschema.thingtalk.normal_form import Group, Test
from askschema.thingtalk.trees import words_of


class Searched(NamedTuple):
    """The rows that pass some search tests."""

    rows: Mask
    near: Mask  # those that would, if the words that they ask for were only wishes


def is_search(node: Test | Group) -> bool:
    """Whether a condition tests nothing but search fields."""
    if isinstance(node, Group):
        return all(map(is_search, node.parts))
    test = node.condition
    return isinstance(test, ast.Compare) and isinstance(test.left, ast.Property) and test.left.name in SEARCH_FIELDS


def asked_texts(node: Test | Group, name: str = WORDS) -> list[str]:
    """The texts that a condition asks a search field to have."""
    match node:
        case Group(_, parts):
            return [text for part in parts for text in asked_texts(part, name)]
        case Test(ast.Compare(_, ast.Property(field), ast.Text(text)), False) if field == name:
            return [text]
    return []


def searched(context: Context, table: str, node: Test | Group) -> Searched:
    """Decide a condition for which `is_search` holds."""
    finder = context.finder()
    if isinstance(node, Group):
        join = np.logical_and if node.joiner == "AND" else np.logical_or
        parts = [searched(context, table, part) for part in node.parts]
        return Searched(join.reduce([part.rows for part in parts]), join.reduce([part.near for part in parts]))
    assert isinstance(node.condition, ast.Compare)
    field, text = node.condition.left, words_of(node.condition.right) or ""
    if field == ast.Property(ANSWER):
        rows = np.ones(finder.index.tables[table].size, np.bool_)
    elif field == ast.Property(LIKE):
        rows = finder.like(table, text).rows
    elif node.negated:
        rows = finder.excluding(table, text).rows
    else:
        hits = finder.matching(table, text)
        return Searched(hits.rows, hits.near)
    return Searched(rows, rows)


def implied_exclusion(context: Context, frame: SqlScope, node: Test | Group) -> tuple[ast.Property, Test] | None:
    """For "without this ingredient", the property, and the same test of the whole row, which covers its kinds too."""
    match node:
        case Test(ast.Compare("==", ast.Property(name), ast.Text(text) | ast.Entity(_, text)), True):
            is_ingredient = role_of(frame.scope.locate(name)[1]) is Role.INGREDIENT
            if is_ingredient and context.has_finder and frame.scope.find(WORDS):
                return ast.Property(name), Test(ast.Compare("==", ast.Property(WORDS), ast.Text(text)), True)
    return None


def of_one_variant(context: Context, alias: str, table: Table, text: str) -> Iterator[str]:
    """A colour, a size or a code among some words holds for the same variant as the other conditions do."""
    varying = context.contents.varying.get(table.name, ())
    fields = [name for name in varying if role_of(table.by_name[name]) in (Role.OPTION, Role.CODE)]
    for option in context.finder().matching(table.name, text).options if fields else ():
        tests = []
        for name, spelling in product(fields, option.spellings):
            match = context.try_link(table, name, spelling)
            if match.fit is Fit.WORDS:
                values = column_values(context.variants_of(alias), context.layout.columns[table.name][name], False)
                is_whole = match.is_whole
                tests.append(
                    has_whole(context, values, match.choices)
                    if is_whole
                    else has_words(context, values, "text", match.choices)
                )
        if tests:  # a row may also have the word elsewhere, as in its name
            yield f"({' OR '.join(tests)} OR {among(context, alias, ~option.rows)})"


def among(context: Context, alias: str, rows: Mask) -> str:
    """Whether a row is one of these."""
    bitmap = np.packbits(rows).tobytes() or b"\0"
    return f"get_bit({context.bind(bitmap)}::BIT, {alias}.n) = 1"
