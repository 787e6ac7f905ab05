"""Leave out past, cancelled and expired rows, unless a query asks for them or names one."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any

from askschema.schema import Table
from askschema.store.lifetimes import CLOSING, END, START, STATUS, WITHDRAWALS, is_event
from askschema.store.sql.compiler import Compiler, Default
from askschema.store.sql.order import is_past, is_withdrawn
from askschema.store.sql.searches import among, asked_texts
from askschema.store.sql.select import Select, SortKey
from askschema.thingtalk import ast
from askschema.thingtalk.normal_form import Group, Test, members, normal_form
from askschema.thingtalk.scope import scope_of
from askschema.thingtalk.trees import beneath
from askschema.values.intervals import DAY, day_of, interval_of, looking_ahead, seconds_of


class Defaults:
    def __init__(self, compiler: Compiler, run: Callable[[str], list[Any]]) -> None:
        self._compiler, self._run = compiler, run
        self._names: dict[tuple[object, ...], bool] = {}

    def of(self, query: ast.Query) -> list[Default]:
        """The conditions that hold besides a query's own. A site that has nothing current is an archive."""
        context = self._compiler.context
        tables = scope_of(query, context.layout.schema).tables
        last_lapse = context.contents.last_lapse.get(tables[0].name)
        if last_lapse is None or len(tables) > 1 or self._names_lapsed_row(query):
            return []
        is_archive = last_lapse <= seconds_of(context.now)
        found: list[Default] = []
        if not is_archive and not _asks_for_past(query, tables[0], context.now):
            found.append(lambda rows: f"NOT {is_past(rows)}")
        if not _asks_for_withdrawn(query):
            found.append(lambda rows: f"NOT {is_withdrawn(rows)}")
        return found

    def _names_lapsed_row(self, query: ast.Query) -> bool:
        """Whether the row that best fits the name in a query is not current."""
        source = beneath(query, ast.Filter, ast.Project, ast.Sort, ast.Slice)
        names = [test for test in _tests_of(query) if _is_name(test)]
        texts = [text for test in _tests_of(query) if isinstance(test, Test) for text in asked_texts(test)]
        key = (source, *names, *texts)
        if key not in self._names:
            self._names[key] = self._is_lapsed(self._compiler.rows(source), names, texts)
        return self._names[key]

    def _is_lapsed(self, rows: Select, names: Sequence[Test | Group], texts: Sequence[str]) -> bool:
        """Words only name a row if they are all of its name."""
        context, table = rows.context, rows.frame.scope.tables[0]
        self._compiler.restrict(rows, names)
        for text in texts:
            if (named := context.finder().matching(table.name, text).named).any():
                rows.where.append(among(context, rows.frame.aliases[0], named))
        if not rows.where:
            return False
        lapsed = f"({is_past(rows)} OR {is_withdrawn(rows)})"
        rows.usual = [SortKey(lapsed)]
        return self._run(rows.page(rows.of_row(lapsed), 0, 1)) == [(True,)]


def _tests_of(query: ast.Query) -> list[Test | Group]:
    """What all the filters over a query's own rows ask of them."""
    tests: list[Test | Group] = []
    while not isinstance(query, ast.Source | ast.Join):
        if isinstance(query, ast.Filter):
            tests += members(normal_form(query.condition), "AND")
        query = query.query
    return tests


def _comparisons(nodes: Sequence[Test | Group]) -> list[tuple[ast.Compare, bool]]:
    found = []
    for node in nodes:
        if isinstance(node, Group):
            found += _comparisons(node.parts)
        elif isinstance(node.condition, ast.Compare):
            found.append((node.condition, node.negated))
    return found


def _is_name(test: Test | Group) -> bool:
    match test:
        case Test(ast.Compare("==", ast.Property("id"), ast.Text() | ast.Entity()), False):
            return True
    return False


def _asks_for_withdrawn(query: ast.Query) -> bool:
    """Whether a query asks for cancelled or postponed events."""
    for test, negated in _comparisons(_tests_of(query)):
        if test.left == ast.Property(STATUS) and isinstance(test.right, ast.Member):
            wanted = ("EventScheduled",) if negated else WITHDRAWALS
            if test.right.name in wanted:
                return True
    return False


def _asks_for_past(query: ast.Query, table: Table, now: datetime) -> bool:
    """Whether a query has a condition on the dates of an event, or the end of a job, that points to the past."""
    names = (START, END) if is_event(table) else (CLOSING,)
    dates = [ast.Property(name) for name in names]
    tests = [(test, negated) for test, negated in _comparisons(_tests_of(query)) if test.left in dates]
    return any(_points_back(test, negated, now) for test, negated in tests)


def _points_back(test: ast.Compare, negated: bool, now: datetime) -> bool:
    value, second = test.right, seconds_of(now)
    last = value.end if isinstance(value, ast.Period) else value
    if not isinstance(last, ast.Moment) or (negated and test.operator == "=="):
        return False
    moment = looking_ahead(last, now)
    if isinstance(value, ast.Period):
        return interval_of(moment, now).seconds[0] <= second
    if test.operator == "==":
        return day_of(moment, now).seconds[1] <= second
    start, end = interval_of(moment, now).seconds
    edge = start if test.operator == ">=" else end
    is_lower_bound = (test.operator == ">=") != negated
    return edge < second - second % DAY if is_lower_bound else edge <= second + 1
