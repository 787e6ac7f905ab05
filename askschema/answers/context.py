"""One query, with all that wording its answer needs."""

import dataclasses
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from askschema.answers.clauses import Form
from askschema.answers.descriptions import Describer
from askschema.answers.table import AnswerTable
from askschema.schema import Kind
from askschema.store import Store
from askschema.store.linking.match import Match
from askschema.store.results import Page, ResultRow
from askschema.store.search import Search
from askschema.store.sql.searches import asked_texts
from askschema.thingtalk import ast
from askschema.thingtalk.checker import BOUNDS
from askschema.thingtalk.normal_form import normal_form
from askschema.thingtalk.scope import Scope, scope_of
from askschema.thingtalk.trees import all_of, beneath, conditions_of, conjuncts, walk
from askschema.values.stock import AVAILABILITY, OPTIONS, PRICE


@dataclasses.dataclass(frozen=True)
class AnswerContext:
    store: Store
    search: Search
    query: ast.Query  # of rows: an aggregate is left off
    references: Mapping[ast.Exists, str] = dataclasses.field(
        default_factory=dict
    )  # the words for each row that is compared with
    is_tie: bool = False  # whether the query's slice was widened from the first row to all that tie with it
    is_brief: bool = False  # whether the reader also sees the rows, so that the sentence needn't repeat them

    @cached_property
    def words(self) -> Describer:
        return Describer(self.store.schema, self.search.matches, self.references)

    @cached_property
    def scope(self) -> Scope:
        return scope_of(self.query, self.store.schema)

    @cached_property
    def table(self) -> AnswerTable:
        return AnswerTable(self.query, self.store.schema, miles=self.store.uses_miles, varying=self.varying)

    @cached_property
    def varying(self) -> Sequence[str]:
        """The fields in which the rows' variants differ."""
        return self.store.varying(self.scope.tables[0].name)

    @cached_property
    def picks_options(self) -> bool:
        """Whether the query may ask for a colour, a size or another option."""
        return bool(self.searched_texts) or self.mentions(OPTIONS, self.conditions)

    def mentions(self, names: Sequence[str], conditions: Sequence[ast.Condition]) -> bool:
        """Whether some conditions test any of these fields."""
        return any(isinstance(node, ast.Property) and node.name in names for node in walk(tuple(conditions)))

    @cached_property
    def unprojected(self) -> ast.Query:
        return beneath(self.query, ast.Project)

    @cached_property
    def selection(self) -> ast.Query:
        """The query before its last projections, sorts and slices."""
        return beneath(self.query, ast.Project, ast.Sort, ast.Slice)

    @cached_property
    def conditions(self) -> tuple[ast.Condition, ...]:
        return conditions_of(self.query)

    @cached_property
    def searched_texts(self) -> list[str]:
        """The words that the query searches whole rows for."""
        return [text for condition in self.conditions for text in asked_texts(normal_form(condition))]

    @cached_property
    def name(self) -> Match | None:
        """What the name that the query asks for was linked to. Known once the query has run."""
        return next((self.match(condition) for condition in self.conditions if self.is_name(condition)), None)

    @cached_property
    def is_near(self) -> bool:
        """Whether the rows come nearest first, though no sort says so."""
        tests = (condition for condition in self.conditions if isinstance(condition, ast.Compare))
        return any(
            isinstance(test.right, ast.Here)
            or (isinstance(test.left, ast.Distance) and test.operator == "<=")
            or bool((match := self.match(test)) and match.point)
            for test in tests
        )

    def under(self, conditions: Sequence[ast.Condition]) -> ast.Query:
        """The selection with these conditions instead of its own."""
        return ast.Filter(beneath(self.selection, ast.Filter), all_of(conditions))

    def say(self, conditions: Sequence[ast.Condition], form: Form) -> str:
        return self.words.condition(all_of(conditions), self.scope, form)

    def units(self, conditions: Sequence[ast.Condition]) -> list[ast.Condition]:
        """Conditions, with those that one value of a list must pass together as one: a day and a time, two bounds."""
        joint: dict[object, list[ast.Condition]] = defaultdict(list)
        for condition in conditions:
            joint[self.listed(condition) or self._dated(condition) or condition].append(condition)
        return [all_of(parts) for parts in joint.values()]

    def _dated(self, condition: ast.Condition) -> ast.Operand | None:
        """The date that a condition bounds."""
        test = condition.condition if isinstance(condition, ast.Not) else condition
        is_bound = isinstance(test, ast.Compare) and test.operator in BOUNDS
        return test.left if is_bound and isinstance(test, ast.Compare) and self._tests(test) is Kind.DATE else None

    def listed(self, unit: ast.Condition) -> ast.Property | None:
        """The list of opening hours or of quantities that a unit tests, if it tests one."""
        first = conjuncts(unit)[0]
        test = first.condition if isinstance(first, ast.Not) else first
        if not (isinstance(test, ast.Compare) and isinstance(test.left, ast.Property)):
            return None
        field = self.scope.field(test.left)
        return test.left if field.kind is Kind.HOURS or (field.many and test.operator in BOUNDS) else None

    def known(self, unit: ast.Condition) -> ast.Condition:
        """Of the rows that fail a unit, those that the site gives a value for. A missing one is no ground for "no"."""
        if AVAILABILITY in self.varying and self.mentions([PRICE], [unit]):  # a sold-out variant fails for its price
            return ast.Or((ast.Not(unit), ast.Compare("==", ast.Property(AVAILABILITY), ast.Member("OutOfStock"))))
        tested = self.listed(unit)
        return ast.Compare(">=", ast.Count(tested), ast.Number(1)) if tested else ast.Not(unit)

    def deny(self, unit: ast.Condition) -> str:
        """That one row fails a unit."""
        holds = self.say([unit], Form.SINGULAR)
        fails = re.sub(r"^(?:(is) (?=open)|has an? )", lambda verb: "is not " if verb[1] else "has no ", holds)
        return fails if self.listed(unit) and fails != holds else self.say([ast.Not(unit)], Form.SINGULAR)

    def match(self, condition: ast.Condition) -> Match | None:
        """What the words of a plain comparison were linked to."""
        return self.words.match(condition, self.scope) if isinstance(condition, ast.Compare) else None

    def is_name(self, condition: ast.Condition) -> bool:
        return self._tests(condition) is Kind.NAME and self.match(condition) is not None

    def picks_out(self, condition: ast.Condition) -> bool:
        """Whether a condition says which row is meant, by name or place, rather than asking something of it."""
        if not isinstance(condition, ast.Compare):
            return False
        name = self.scope.field(condition.left).name
        return name == "distance" or name.startswith("address.") or self._tests(condition) in (Kind.NAME, Kind.PLACE)

    def is_exact(self, name: str) -> bool:
        """Whether a name is the very one asked for."""
        return self.name is not None and self.name.is_exactly(name)

    def sole_row(self, page: Page) -> ResultRow | None:
        """The one row that a first page is about: the only one, or the only one with exactly the name."""
        if page.total < 2:
            return page.rows[0] if page.rows else None
        if self.is_near or not isinstance(self.unprojected, ast.Filter):
            return None
        first, second = (any(self.is_exact(str(n)) for n in row.items[0].values("id")) for row in page.rows[:2])
        return page.rows[0] if first and not second else None

    def _tests(self, condition: ast.Condition) -> Kind | None:
        return self.scope.field(condition.left).kind if isinstance(condition, ast.Compare) else None
