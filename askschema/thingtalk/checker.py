"""Check that a query makes sense for a schema."""

from datetime import date

from askschema.english import WEEKDAYS
from askschema.errors import AskSchemaError, nearest_name
from askschema.schema import ANSWER, HISTORY_FIELDS, LIKE, PRICE_LEVELS, SEARCH_FIELDS, Field, Kind, Schema
from askschema.thingtalk import ast
from askschema.thingtalk.grouping import GROUP_SIZE, Grouping, grouping_of
from askschema.thingtalk.printer import show
from askschema.thingtalk.scope import Scope, projection_of, scope_of
from askschema.thingtalk.trees import conditions_of, conjuncts, walk
from askschema.thingtalk.units import UNITS

MAX_COMPARISONS = 64
CALENDAR_UNITS = ("min", "h", "day", "week", "mon", "year")
BOUNDS = (">=", "<=")

AMOUNTS = frozenset({Kind.NUMBER, Kind.RATING, Kind.MEASURE, Kind.MONEY})
ORDERED = AMOUNTS | {Kind.DATE, Kind.TIME, Kind.PRICE_LEVEL}
TEXTUAL = frozenset(Kind) - ORDERED - {Kind.BOOLEAN, Kind.ENUM, Kind.HOURS}

_MOMENTS = (ast.Date, ast.Weekday, ast.Now, ast.Edge)
_WORDS = (ast.Text, ast.Entity, ast.Location)
# What each kind is compared with, and how to say so.
_ACCEPTS: dict[Kind, tuple[tuple[type, ...], str]] = dict.fromkeys(TEXTUAL, (_WORDS, "text in quotes")) | {
    Kind.PLACE: ((*_WORDS, ast.Here), 'a place such as new Location("lyon")'),
    Kind.NUMBER: ((ast.Number,), "a number"),
    Kind.RATING: ((ast.Number,), "a number"),
    Kind.MEASURE: ((ast.Measure,), "a number with a unit"),
    Kind.MONEY: ((ast.Money, ast.Number), "money such as 20$usd"),
    Kind.BOOLEAN: ((ast.Boolean,), "true or false"),
    Kind.ENUM: ((ast.Member,), "a member, written enum NAME"),
    Kind.PRICE_LEVEL: ((ast.Member,), "a level such as enum cheap"),
    Kind.DATE: ((*_MOMENTS, ast.Time), "a date such as new Date(2019, 3, 14)"),
    Kind.TIME: ((ast.Time,), "a time such as new Time(21, 30)"),
    Kind.HOURS: ((*_MOMENTS, ast.Time), "a time, a day or $now"),
}


def check(query: ast.Query, schema: Schema) -> None:
    """Raise AskSchemaError unless the query can run on this schema."""
    nodes = walk(query)
    comparisons = (node.right for node in nodes if isinstance(node, ast.Compare))
    size = sum(len(right.items) if isinstance(right, ast.Array) else 1 for right in comparisons)
    if size > MAX_COMPARISONS:
        raise AskSchemaError(f"The program makes {size:,} comparisons. Simplify it to at most {MAX_COMPARISONS}.")
    if isinstance(query, ast.Monitor):
        query = query.query
    _check_searches(query, nodes)
    if grouping := grouping_of(query):
        _check_groups(query, grouping, schema)
        return
    for node in nodes:
        if isinstance(node, ast.Distinct | ast.Total):
            _require(False, node, "is about groups of rows, as in [_each.brand, avg(price)] of ...")
    if not isinstance(query, ast.Aggregate):
        _check_rows(query, schema, None)
        return
    scope = _check_rows(query.query, schema, None)
    if query.operand is None:
        _require(query.function == "count", query, "needs a property")
    else:
        kinds = AMOUNTS if query.function in ("sum", "avg") else ORDERED
        field = _check_operand(query.operand, scope, schema)
        _require(field.kind in kinds, query.operand, f"is not a quantity, so it has no {query.function}")


def _require(holds: bool, node: ast.Query | ast.Condition | ast.Operand | ast.Value, problem: str) -> None:
    if not holds:
        raise AskSchemaError(f"`{show(node)}` {problem}.")


def _check_searches(query: ast.Query, nodes: list[object]) -> None:
    """A search field stands only before `=~` and text. Only `_words` may be negated, offered as a choice or nested."""
    outermost = conditions_of(query)
    for name in SEARCH_FIELDS.keys() & {node.name for node in nodes if isinstance(node, ast.Property)}:
        field = ast.Property(name)
        tests = [node for node in nodes if isinstance(node, ast.Compare) and node.left == field]
        proper = [test for test in tests if test.operator == "=~" and isinstance(test.right, ast.Text)]
        _require(len(proper) == nodes.count(field), field, f'can only be tested, as in {name} =~ "some words"')
        if name in (LIKE, ANSWER) and tests:
            _require(len(tests) == 1 and tests[0] in outermost, field, "must stand once, in the outermost filter")


def _check_groups(query: ast.Query, grouping: Grouping, schema: Schema) -> None:
    """Groups are made of one table's rows, and are then filtered, sorted and counted by their summaries alone."""
    nested = any(isinstance(node, ast.Distinct | ast.Total) for node in walk(grouping.rows))
    _require(not nested, grouping.rows, "has groups inside groups. Group by one property")
    scope = _check_rows(grouping.rows, schema, None)
    _require(len(scope.tables) == 1, grouping.rows, "is a join, which can't be grouped. Use any(...)")
    key = scope.field(grouping.key)
    target = schema.by_name.get(key.target or "") if key.kind is Kind.LINK else None
    is_nameless = target is not None and target.by_name["id"].kind is not Kind.NAME
    has_values = key.kind is not Kind.HOURS and key.name not in HISTORY_FIELDS and not is_nameless
    _require(has_values, grouping.key.property, "has no values to list")
    summaries = list(grouping.summaries)
    if isinstance(query, ast.Aggregate):
        _require(query.operand is None, query, "is wrong: groups can only be counted")
        query = query.query
    while isinstance(query, ast.Filter | ast.Sort | ast.Slice):
        if isinstance(query, ast.Filter):
            summaries += _tested_summaries(query.condition)
            _check_condition(query.condition, scope, schema)
        elif isinstance(query, ast.Slice):
            _check_slice(query)
        elif query.key != grouping.key:
            summaries.append(query.key)
        query = query.query
    _require(isinstance(query, ast.Project), query, "must be the whole program")
    for summary in summaries:
        is_count = isinstance(summary, ast.Count) and summary.property == GROUP_SIZE.property
        _require(is_count or isinstance(summary, ast.Total), summary, "is no summary of a group, as count(id) is")
        _check_operand(summary, scope, schema)


def _tested_summaries(condition: ast.Condition) -> list[ast.Operand]:
    if isinstance(condition, ast.Not):
        return _tested_summaries(condition.condition)
    if isinstance(condition, ast.And | ast.Or):
        return [summary for part in condition.conditions for summary in _tested_summaries(part)]
    if isinstance(condition, ast.Compare) and not isinstance(condition.right, ast.Property | ast.Exists):
        return [condition.left]
    raise AskSchemaError(f"`{show(condition)}` is no test of a group, as count(id) >= 5 is.")


def _check_slice(query: ast.Slice) -> None:
    _require(query.first >= 1 and query.count >= 1, query, "takes no row. A slice is [first : how many], from 1")


def _check_rows(query: ast.Query, schema: Schema, outer: Scope | None) -> Scope:
    if isinstance(query, ast.Source):
        return scope_of(query, schema, outer)
    if isinstance(query, ast.Join):
        tables = _check_rows(query.left, schema, None).tables + _check_rows(query.right, schema, None).tables
        _require(len(tables) == 2, query, "joins more than two tables. Use any(...) for the others")
        return Scope(tables, outer)
    _require(not isinstance(query, ast.Aggregate), query, "gives one value, so it must be the whole program")
    _require(not isinstance(query, ast.Monitor), query, "must be the whole program")
    # A slice is taken once, not for each outer row.
    scope = _check_rows(query.query, schema, None if isinstance(query, ast.Slice) else outer)
    if isinstance(query, ast.Filter):
        for condition in conjuncts(query.condition):
            if isinstance(condition, ast.Unconstrained):
                scope.field(condition.property)
            else:
                _check_condition(condition, scope, schema)
    elif isinstance(query, ast.Project):
        for operand in query.operands:
            _check_operand(operand, scope, schema)
    elif isinstance(query, ast.Sort):
        sortable = _check_operand(query.key, scope, schema).kind not in (Kind.PLACE, Kind.HOURS)
        _require(sortable, query.key, "has no order. Sort by a number, a date, a name or a distance")
    elif isinstance(query, ast.Slice):
        _check_slice(query)
    return Scope(scope.tables, outer)


def _check_operand(operand: ast.Operand, scope: Scope, schema: Schema) -> Field:
    if isinstance(operand, ast.Count) and operand.condition:
        nested = any(isinstance(node, ast.Exists | ast.Count) for node in walk(operand.condition))
        _require(not nested, operand, "has any(...) or count(...) inside a count. Compare `value` there")
        _check_condition(operand.condition, scope.inside(operand), schema)
    elif isinstance(operand, ast.Distance):
        _require(scope.field(operand.property).kind is Kind.PLACE, operand.property, "is not a place")
    elif isinstance(operand, ast.Total):
        _require(scope.field(operand).kind in AMOUNTS, operand.property, "is not a quantity")
    return scope.field(operand)


def _check_condition(condition: ast.Condition, scope: Scope, schema: Schema) -> None:
    if isinstance(condition, ast.Compare):
        _check_comparison(condition, scope, schema)
    elif isinstance(condition, ast.Not):
        _check_condition(condition.condition, scope, schema)
    elif isinstance(condition, ast.Exists):
        _check_rows(condition.query, schema, scope)
    elif isinstance(condition, ast.Unconstrained):
        _require(False, condition, "can only be one of the conditions that a filter joins with &&")
    else:
        for part in condition.conditions:
            _check_condition(part, scope, schema)


def _check_comparison(compare: ast.Compare, scope: Scope, schema: Schema) -> None:
    field, right = _check_operand(compare.left, scope, schema), compare.right
    if compare.operator in BOUNDS:
        is_ordered = field.kind in ORDERED or field.kind is Kind.HOURS
        _require(is_ordered, compare.left, f"has no order, so {compare.operator} does not apply")
    elif compare.operator.endswith("~"):
        _require(field.kind in TEXTUAL, compare.left, f"is not text, so {compare.operator} does not apply")
    if isinstance(right, ast.Property):
        _check_pair(compare, scope, right, scope.owner_of_right(right.name))
    elif isinstance(right, ast.Exists):
        inner, columns = _check_rows(right.query, schema, scope), projection_of(right.query)
        _require(len(columns) == 1, right, "must project one property, as in any([review] of ...)")
        _check_pair(compare, scope, columns[0], inner)
    else:
        listed = compare.operator.startswith("in_array")
        _require(listed == isinstance(right, ast.Array), compare, "is wrong: in_array takes a list, and only it does")
        values = right.items if isinstance(right, ast.Array) else (right,)
        _require(bool(values), compare, "has an empty list")
        for value in values:
            _check_value(value, field)


def _check_pair(compare: ast.Compare, scope: Scope, other: ast.Operand, other_scope: Scope) -> None:
    left, right = scope.field(compare.left), other_scope.field(other)
    referent = scope.referent(compare.left)
    if referent and referent == other_scope.referent(other):
        return
    alike = (left.kind, left.unit) == (right.kind, right.unit) or {left.kind, right.kind} <= TEXTUAL
    alike = alike or {left.kind, right.kind} <= {Kind.NUMBER, Kind.RATING}
    located = {left.kind, right.kind} & {Kind.PLACE, Kind.HOURS}
    if has_city(left) and has_city(right):
        return
    _require(alike and not located, compare, f"compares {left.label} with {right.label}, which can't be compared")


def has_city(field: Field) -> bool:
    """Whether a field says which city something is in."""
    is_locality = field.name.rpartition(".")[2] == "addressLocality" and field.kind in (Kind.TEXT, Kind.ENTITY)
    return field.kind is Kind.PLACE or is_locality


def _check_value(value: ast.Value, field: Field) -> None:
    types, wanted = _ACCEPTS[field.kind]
    start = value
    while isinstance(start, ast.Sum):
        _require(field.kind in (Kind.MEASURE, Kind.DATE, Kind.HOURS), value, f"is a sum, but {field.name} takes none")
        _require(not isinstance(start.left, ast.Time), value, "adds to a time of day. Write the time itself")
        _check_unit(start.right, field)
        start = start.left
    _require(isinstance(start, types), value, f"does not fit {field.name}, which takes {wanted}")
    match start:
        case ast.Measure():
            _check_unit(start, field)
        case ast.Member(name):
            _check_name(name, field.members or PRICE_LEVELS, f"a member of {field.name}")
        case ast.Weekday(name):
            _check_name(name, WEEKDAYS, "a day of the week")
        case ast.Edge(_, unit):
            _check_name(unit, CALENDAR_UNITS, "a calendar unit")
        case ast.Time(hour, minute):
            _require(0 <= minute < 60 and 0 <= hour * 60 + minute <= 1440, start, "is not a time of day")
        case ast.Date():
            _require(_in_calendar(start), start, "is not in the calendar")


def _check_unit(measure: ast.Measure, field: Field) -> None:
    _check_name(measure.unit, tuple(UNITS), "a unit")
    unit = field.unit if field.kind is Kind.MEASURE and field.unit else "s"
    fits = UNITS[measure.unit].base == UNITS[unit].base
    _require(fits, measure, f"does not fit {field.name}, which takes a unit like {unit}")


def _check_name(name: str, valid: tuple[str, ...], what: str) -> None:
    if name not in valid:
        raise AskSchemaError(f"{name!r} is not {what}. {nearest_name(name, valid)}")


def _in_calendar(value: ast.Date) -> bool:
    year, month, day = (1 if part is None else part for part in (value.year, value.month, value.day))
    try:
        date(2000 if value.year is None else year, month, day)
    except (ValueError, OverflowError):
        return False
    return value != ast.Date(None) and not (value.year and value.day and not value.month)
