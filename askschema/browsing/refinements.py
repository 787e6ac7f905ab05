"""A few ways to narrow a list, each with the number of rows that it leaves."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from askschema.answers.context import AnswerContext
from askschema.answers.formats import cell_text
from askschema.answers.searching import settle
from askschema.browsing.choices import label_of
from askschema.browsing.properties import fields_for
from askschema.english import capitalized
from askschema.followups import Parts
from askschema.records import Cell, Price
from askschema.schema import Field, Kind
from askschema.store import Store
from askschema.store.groups import RowGroup
from askschema.store.search import Search
from askschema.thingtalk import ast, check, print_program
from askschema.thingtalk.checker import TEXTUAL
from askschema.thingtalk.grouping import GROUP_SIZE, grouping_of
from askschema.thingtalk.simplify import runnable
from askschema.thingtalk.trees import filtered, match, walk, words_of
from askschema.values.ranges import ends

MOST, MOST_OF_A_PROPERTY = 8, 2
FEWEST_ROWS = 4  # a shorter list is read at a glance
_LEAST_SHARE, _MOST_SHARE = 0.02, 0.9  # of the rows, that a refinement worth offering leaves
_VALUES_TRIED = 5
_UNWANTED = (False, "OutOfStock", "SoldOut", "Discontinued")
_ROUND_AMOUNTS = (1, 1.5, 2, 2.5, 3, 4, 5, 7.5, 10)  # times a power of ten
_ROUND_MINUTES = (10, 15, 20, 30, 45, 60, 90, 120)
_GOOD_RATINGS = (0.8, 0.9)  # of the scale


@dataclass(frozen=True)
class Refinement:
    label: str
    count: int
    program: str


def is_list(query: ast.Query) -> bool:
    """Whether a query lists or counts some of one table's rows, with no slice and no projection."""
    parts = Parts.of(query)
    is_count = isinstance(parts.asked, ast.Aggregate) and parts.asked.operand is None
    is_whole = isinstance(parts.rows, ast.Source) and not parts.slice and not grouping_of(query)
    return is_whole and (is_count or not parts.asked)


def refinements(store: Store, search: Search, program: ast.Query) -> list[Refinement]:
    """Bounds first, then values. Only a list has any."""
    check(program, store.schema)
    query = runnable(program)
    if not is_list(query):
        return []
    rows = replace(Parts.of(settle(search, store.schema, query).query), sort=None, asked=None).query
    refiner = _Refiner(AnswerContext(store, search, rows), Parts.of(query))
    return list(islice(refiner.offers(), MOST)) if refiner.total >= FEWEST_ROWS else []


class _Refiner:
    def __init__(self, context: AnswerContext, parts: Parts) -> None:
        """`context` is about the rows, and `parts` are those of the program that is to be narrowed."""
        self._context, self._search, self._rows, self._parts = context, context.search, context.query, parts
        self._tested = {node.name for node in walk(parts.conditions) if isinstance(node, ast.Property)}
        self._said = {text.casefold() for text in context.searched_texts}  # and then each label that was offered
        self.total = self._search.count(self._rows)

    def offers(self) -> Iterator[Refinement]:
        for field in self._untested("at most"):
            yield from self._counted(self._upper_bound(field), 1)
        for field in self._untested("at least"):
            tested = ast.Property(field.name)
            ratings = (ast.Number(share * field.scale) for share in _GOOD_RATINGS if field.scale)
            yield from self._counted((ast.Compare(">=", tested, rating) for rating in ratings), 1)
        for field in self._untested("values"):
            groups = common_values(self._search, self._rows, field, _VALUES_TRIED)
            values = (each.value for each in groups if self._narrows(each.summaries[GROUP_SIZE] or 0))
            namespace = self._context.store.schema.namespace
            tests = (value_test(field, value, namespace) for value in values if value not in _UNWANTED)
            yield from self._counted(filter(None, tests), MOST_OF_A_PROPERTY)

    def _untested(self, purpose: str) -> list[Field]:
        fields = fields_for(purpose, self._context.scope.tables[0])
        return [field for field in fields if field.name not in self._tested]

    def _narrows(self, count: float) -> bool:
        return max(2, _LEAST_SHARE * self.total) <= count <= _MOST_SHARE * self.total

    def _counted(self, tests: Iterable[ast.Compare], most: int) -> Iterator[Refinement]:
        """Each is counted as it would run, since a value also matches within longer ones."""
        for test in tests:
            words = words_of(test.right)
            label = capitalized(words) if words else label_of(test, self._context)
            if label.casefold() in self._said:
                continue
            if self._narrows(count := self._search.count(filtered(self._rows, test))):
                self._said.add(label.casefold())
                narrowed = replace(self._parts, conditions=(*self._parts.conditions, test))
                yield Refinement(label, count, print_program(narrowed.query))
                if not (most := most - 1):
                    return

    def _upper_bound(self, field: Field) -> Iterator[ast.Compare]:
        """A round amount that about a third of the rows are within."""
        key = ast.Property(field.name)
        page = self._search.page(ast.Sort(self._rows, key, False), [key], self.total // 3, 1)
        for cell in page.rows[0].values[key][:1]:
            if bound := round_bound(field, ends(cell)[0]):
                yield ast.Compare("<=", key, bound)


def value_test(field: Field, value: Cell, namespace: str) -> ast.Compare | None:
    """The condition of having the value of a group. None for a quantity."""
    tested = ast.Property(field.name)
    if field.kind in TEXTUAL:
        return match(field, cell_text(field, value), namespace)
    if field.kind is Kind.BOOLEAN:
        return ast.Compare("==", tested, ast.Boolean(bool(value)))
    if field.kind in (Kind.ENUM, Kind.PRICE_LEVEL):
        return ast.Compare("contains" if field.many else "==", tested, ast.Member(str(value)))
    return None


def common_values(search: Search, rows: ast.Query, field: Field, limit: int) -> Sequence[RowGroup]:
    """The values that most of some rows have. A place's is its city."""
    return search.groups(ast.Project(rows, (ast.Distinct(ast.Property(field.name)),)), 0, limit).groups


def round_bound(field: Field, amount: Cell) -> ast.Money | ast.Measure | ast.Number | None:
    """The next round price, time or number from a value of a field, if there is one."""
    if isinstance(amount, Price):
        currency = amount.currency or field.unit
        return ast.Money(round_up(amount.amount), currency) if currency and amount.amount > 0 else None
    if not isinstance(amount, int | float) or amount <= 0:
        return None
    if field.unit == "s":
        return next((ast.Measure(minutes, "min") for minutes in _ROUND_MINUTES if 60 * minutes >= amount), None)
    return None if field.unit else ast.Number(round_up(amount))


def round_up(amount: float) -> float:
    """A positive amount as people would set a budget: 25, 40, 150."""
    power = 10 ** math.floor(math.log10(amount))
    return next(float(f"{each * power:.3g}") for each in _ROUND_AMOUNTS if each * power >= amount)
