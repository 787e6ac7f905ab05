"""Join what a follow-up says to the program before it."""

from dataclasses import dataclass, replace

from askschema.parser.labels import Turn
from askschema.schema import ANSWER, LIKE, WORDS, Kind, Schema, Table
from askschema.thingtalk import ast
from askschema.thingtalk.grouping import grouping_of
from askschema.thingtalk.scope import scope_of
from askschema.thingtalk.trees import all_of, beneath, conditions_of, conjuncts, walk, with_conditions

ROW_NAMES = frozenset({"id", LIKE, WORDS})  # a new one of these replaces any other


@dataclass(frozen=True)
class Parts:
    """A query, taken apart."""

    rows: ast.Query  # a table, or some rows of one that were picked before
    conditions: tuple[ast.Condition, ...] = ()
    sort: ast.Sort | None = None
    slice: ast.Slice | None = None
    asked: ast.Project | ast.Aggregate | None = None

    @classmethod
    def of(cls, query: ast.Query) -> "Parts":
        query, asked, window, sort = beneath(query, ast.Monitor), None, None, None
        if isinstance(query, ast.Project | ast.Aggregate):
            asked, query = query, query.query
        if isinstance(query, ast.Slice):
            window, query = query, query.query
        if isinstance(query, ast.Sort):
            sort, query = query, query.query
        if isinstance(query, ast.Filter):
            return cls(query.query, conjuncts(query.condition), sort, window, asked)
        return cls(query, (), sort, window, asked)

    @property
    def query(self) -> ast.Query:
        query = ast.Filter(self.rows, all_of(self.conditions)) if self.conditions else self.rows
        for wrapper in (self.sort, self.slice, self.asked):
            query = replace(wrapper, query=query) if wrapper else query
        return query


def followed_up(previous: ast.Query, said: ast.Query, turn: Turn, schema: Schema) -> ast.Query:
    """The whole question. Where the two programs can't be joined, it is what was said."""
    groups = grouping_of(previous)
    old, new = Parts.of(groups.rows if groups else previous), Parts.of(said)
    if grouping_of(said) or isinstance(old.rows, ast.Join):
        return said
    old = replace(old, conditions=tuple(each for each in old.conditions if _subjects(each) != {ANSWER}))
    table, new_table = (scope_of(query, schema).tables[0] for query in (previous, said))
    if table != new_table:
        joined = _across_link(old, new, table, new_table) if turn is not Turn.CHANGES else new
    elif turn is Turn.CHANGES:
        joined = _changed(old, new)
    elif turn is Turn.NARROWS:
        joined = _narrowed(old, new, table)
    else:
        joined = _referred(old, new, table)
    return ast.Monitor(joined.query) if isinstance(said, ast.Monitor) else joined.query


def changes_a_condition(previous: ast.Query, said: ast.Query) -> bool:
    """Whether a question gives another value for something that the one before it asked for, and names no row."""
    before, now = (
        {name for each in Parts.of(query).conditions for name in _subjects(each)} for query in (previous, said)
    )
    return not before.isdisjoint(now) and ROW_NAMES.isdisjoint(now)


def without_dont_cares(query: ast.Query) -> ast.Query:
    """Once "any price" has replaced the last price, it says nothing."""
    conditions = conditions_of(query)
    kept = [each for each in conditions if not isinstance(each, ast.Unconstrained)]
    return query if len(kept) == len(conditions) else with_conditions(query, kept)


def _subjects(condition: ast.Condition) -> set[str]:
    """The properties that a condition tests."""
    tests = (node for node in walk(condition) if isinstance(node, ast.Compare | ast.Unconstrained))
    operands = tuple(test.left if isinstance(test, ast.Compare) else test.property for test in tests)
    return {node.name for node in walk(operands) if isinstance(node, ast.Property)}


def _is_exclusion(condition: ast.Condition) -> bool:
    return isinstance(condition, ast.Not) and _direction(condition) is None


def _direction(condition: ast.Condition) -> str | None:
    """Which end of a range a condition sets, if it is a bound."""
    match condition:
        case ast.Compare(">=") | ast.Not(ast.Compare("<=")):
            return "lower"
        case ast.Compare("<=") | ast.Not(ast.Compare(">=")):
            return "upper"
    return None


def _changed(old: Parts, new: Parts) -> Parts:
    """New conditions take the place of those on the same properties. Words that were left out stay out."""
    changed = {name for each in new.conditions if not _is_exclusion(each) for name in _subjects(each)}
    if "id" in changed:  # the other conditions described the last row
        return replace(new, asked=new.asked or old.asked)
    if changed & ROW_NAMES:
        changed |= ROW_NAMES
    kept = [
        each
        for each in old.conditions
        if changed.isdisjoint(_subjects(each)) or (_subjects(each) == {WORDS} and _still_excluded(each, new))
    ]
    ordering = new if new.sort or new.slice else old
    return Parts(old.rows, (*kept, *new.conditions), ordering.sort, ordering.slice, new.asked or old.asked)


def _still_excluded(condition: ast.Condition, new: Parts) -> bool:
    return isinstance(condition, ast.Not) and condition.condition not in new.conditions


def _narrowed(old: Parts, new: Parts, table: Table) -> Parts:
    """New conditions are added. One replaces only a like bound, or a value that a row can't have beside it."""
    if old.slice and old.slice.count > 1:
        old = Parts(replace(old, asked=None).query, asked=old.asked)
    kept = [each for each in old.conditions if not any(_replaces(other, each, table) for other in new.conditions)]
    sort = new.sort or old.sort
    window = new.slice if new.sort or new.slice or isinstance(new.asked, ast.Aggregate) else old.slice
    asked = new.asked or (None if isinstance(old.asked, ast.Aggregate) and (new.sort or new.slice) else old.asked)
    return Parts(old.rows, tuple(dict.fromkeys((*kept, *new.conditions))), sort, window, asked)


def _replaces(new: ast.Condition, old: ast.Condition, table: Table) -> bool:
    if _subjects(new) != _subjects(old) or _is_exclusion(new) or _is_exclusion(old):
        return False
    if _direction(new) and _direction(old):
        return _direction(new) == _direction(old)
    fields = [table.by_name.get(name) for name in _subjects(new)]
    return all(field and not field.many and field.kind is not Kind.PROSE for field in fields)


def _referred(old: Parts, new: Parts, table: Table) -> Parts:
    """Something is asked of the last rows, or of one of them."""
    if new.slice and not new.sort:
        skipped = old.slice.first - 1 if old.slice and old.slice.count > 1 else 0
        return replace(old, slice=replace(new.slice, first=new.slice.first + skipped), asked=new.asked)
    if old.slice and (new.conditions or new.sort):
        return replace(new, rows=replace(old, asked=None).query)
    return replace(_narrowed(replace(old, slice=None), new, table), slice=new.slice or old.slice, asked=new.asked)


def _across_link(old: Parts, new: Parts, table: Table, new_table: Table) -> Parts:
    """As in "only the recent reviews", after a restaurant."""
    links = [field for field in table.fields if field.kind is Kind.LINK and field.target == new_table.name]
    if not links:
        return new
    linking = ast.Project(replace(old, asked=None).query, (ast.Property(links[0].name),))
    belongs = ast.Compare("in_array", ast.Property("id"), ast.Exists(linking))
    return replace(new, conditions=(*new.conditions, belongs))
