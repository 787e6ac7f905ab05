"""Whether a program's result is the answer that the owner gave."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from askschema.answers import respond
from askschema.answers.table import AnswerTable, name_of
from askschema.errors import AskSchemaError
from askschema.folding import plain_words
from askschema.schema import Kind
from askschema.sentence import PHONE
from askschema.store import Store
from askschema.store.results import Page
from askschema.store.search import Near
from askschema.thingtalk import ast
from askschema.thingtalk.scope import projection_of
from askschema.thingtalk.trees import beneath, filtered
from askschema.values.numbers import read_number

FIRST_ROWS, MOST_ROWS = 20, 200  # of a result, that are read. A name is found in a result of any size
NUMBER = re.compile(r"-?\d[\d,]*(?:\.(\d+))?")


def shown_values(store: Store, query: ast.Query, page: Page) -> list[list[str]]:
    """For each row, what was asked for: its values of the projection, or else its name."""
    if not (operands := projection_of(query)):
        return [[name_of(row.items[0])] for row in page.rows]
    table = AnswerTable(query, store.schema, miles=store.uses_miles)
    return [[text for operand in operands for text in table.texts(row, operand)] for row in page.rows]


@lru_cache(maxsize=1 << 16)
def _words(text: str) -> str:
    return f" {' '.join(plain_words(text))} "


def is_amount(given: str, value: float) -> bool:
    """To as many decimals as were given."""
    found = NUMBER.search(given)
    amount = read_number(found[0] if found else given.lower())
    return amount is not None and abs(amount - value) <= 0.5001 * 10 ** -len((found and found[1]) or "")


def _is_value(given: str, text: str, partly: bool) -> bool:
    if _words(given).replace(" ", "") == _words(text).replace(" ", ""):
        return bool(_words(given).strip()) or given == text
    if re.fullmatch(PHONE + r"|\d{10,15}", given):  # with or without its country's code
        return re.sub(r"\D", "", text).endswith(re.sub(r"\D", "", given).lstrip("0"))
    if NUMBER.fullmatch(given):  # "4.5" for "4.5 out of 5", but not "5"
        first = NUMBER.search(text)
        return bool(partly and first and read_number(first[0]) == read_number(given))
    return partly and bool(_words(given).strip()) and _words(given) in _words(text)


class Checker:
    def __init__(self, store: Store, answers: Sequence[str], near: Near | None) -> None:
        self._store, self._answers, self._near = store, answers, near
        self._search = store.search(near=near)
        self._named = cache(self._has_row_named)
        self._totals: dict[ast.Query, int] = {}

    def total(self, query: ast.Query) -> int:
        """How many rows a query finds; 0 if it can't run."""
        rows = beneath(query, ast.Aggregate, ast.Project)
        if isinstance(rows, ast.Slice):
            return min(rows.count, max(self.total(rows.query) - rows.first + 1, 0))
        rows = beneath(rows, ast.Sort)
        if rows not in self._totals:
            try:
                self._totals[rows] = self._search.count(rows)
            except AskSchemaError:
                self._totals[rows] = 0
        return self._totals[rows]

    def share(self, query: ast.Query) -> float:
        """The share of a query's result that the answer names, or 0 unless the result has all of the answer."""
        total, given = self.total(query), self._answers
        if isinstance(query, ast.Aggregate) and len(given) == 1 and query.operand is None:
            return float(read_number(given[0].lower()) == total)
        if not total or (isinstance(query, ast.Aggregate) and len(given) > 1):
            return 0.0
        try:
            return self._summary_share(query) if isinstance(query, ast.Aggregate) else self._rows_share(query, total)
        except AskSchemaError:
            return 0.0

    def _summary_share(self, query: ast.Aggregate) -> float:
        answer, given = respond(self._store, query, near=self._near, limit=1), self._answers[0]
        if answer.value is None:
            return 0.0
        as_worded = not NUMBER.fullmatch(given) and _is_value(given, answer.text.rpartition(" is ")[2], partly=True)
        return float(
            as_worded or (given == answer.value if isinstance(answer.value, str) else is_amount(given, answer.value))
        )

    def _rows_share(self, query: ast.Query, total: int) -> float:
        operands, source = projection_of(query), beneath(query, ast.Project, ast.Slice, ast.Sort, ast.Filter)
        has_names = isinstance(source, ast.Source) and self._has_names(source)
        are_names = has_names and all(self._named(source, name) for name in self._answers)
        partly = bool(operands) and not are_names  # a street for an address; but not a name for its description
        if has_names and not operands:
            if not are_names:
                return 0.0
            if total > MOST_ROWS and not isinstance(query, ast.Slice):
                found = (self._named(beneath(query, ast.Sort), name) for name in self._answers)
                return len(self._answers) / total * all(found)
        for size in (FIRST_ROWS, MOST_ROWS):
            page = self._search.page(query, operands, 0, size)
            texts = [text for row in shown_values(self._store, query, page) for text in row]
            named = [[text for text in texts if _is_value(given, text, partly)] for given in self._answers]
            if all(named):
                return min(sum(map(len, named)) / len(texts), 1) * len(page.rows) / total
            if total <= size:
                break
        return 0.0

    def _has_names(self, source: ast.Source) -> bool:
        return self._store.schema.by_name[source.table].by_name["id"].kind is Kind.NAME

    def _has_row_named(self, rows: ast.Query, name: str) -> bool:
        page = self._search.page(filtered(rows, ast.Compare("=~", ast.Property("id"), ast.Text(name))))
        return any(_is_value(name, name_of(row.items[0]), partly=False) for row in page.rows)
