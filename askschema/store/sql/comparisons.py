"""SQL that compares one value with a constant or another value. A missing value makes it NULL, which fails."""

from collections.abc import Mapping
from dataclasses import replace

from askschema.schema import PRICE_LEVELS, Field, Kind
from askschema.store.encoding import WHOLE_VALUES
from askschema.store.gazetteer import EARTH_RADIUS
from askschema.store.index import Choices
from askschema.store.linking.match import Point
from askschema.store.sql.context import Context
from askschema.store.sql.values import Values
from askschema.thingtalk import ast
from askschema.thingtalk.units import UNITS, convert
from askschema.values.intervals import DAY, day_of, interval_of

Parts = Mapping[str, str]

_NEGATED = {"==": "<>", ">=": "<", "<=": ">"}
# A stored period passes only where all of it does.
_PERIODS = {
    ">=": "{a[value]} >= {b[value]}",
    "<=": "{a[until]} <= {b[until]}",
    ">": "{a[value]} >= {b[until]}",
    "<": "{a[until]} <= {b[value]}",
    "==": "{a[value]} >= {b[value]} AND {a[until]} <= {b[until]}",
    "<>": "({a[until]} <= {b[value]} OR {a[value]} >= {b[until]})",
}


def compare(operator: str, negated: bool, left: Parts, right: Parts) -> str:
    operator = _NEGATED[operator] if negated else operator
    if "until" in right:
        return _PERIODS[operator].format(a=left, b=right)
    sql = f"{left['value']} {operator.replace('==', '=')} {right['value']}"
    return f"{sql} AND {left['currency']} IN ({right['currency']}, '')" if "currency" in right else sql


def compare_constant(context: Context, test: ast.Compare, negated: bool, field: Field, left: Parts) -> str:
    value, operator = test.right, test.operator
    assert not isinstance(value, ast.Property | ast.Exists)
    if field.kind is Kind.DATE:
        timed = f"{left['until']} - {left['value']} < {DAY}"
        if not isinstance(value, ast.Time):
            return compare(operator, negated, left, _period(context, value, operator, timed))
        left = {"value": f"(CASE WHEN {timed} THEN {left['value']} % {DAY} // 60 END)"}
    right = {"value": context.bind(amount_of(value, field))}
    if field.kind is Kind.MONEY:
        right["currency"] = context.bind(value.currency if isinstance(value, ast.Money) else field.unit or "")
    return compare(operator, negated, left, right)


def amount_of(value: ast.Value, field: Field) -> float:
    """A constant as the number that its field would store."""
    match value:
        case ast.Number(amount) | ast.Money(amount, _) | ast.Boolean(amount):
            return float(amount)
        case ast.Member(name):
            return PRICE_LEVELS.index(name)
        case ast.Time(hour, minute):
            return hour * 60 + minute
        case ast.Measure(amount, unit):
            return convert(amount, unit, field.unit or "s")
        case ast.Sum(left, sign, step):
            unit = field.unit or "s"
            change = step.amount * UNITS[step.unit].factor / UNITS[unit].factor
            return convert(amount_of(left, field) + (change if sign == "+" else -change), unit, unit)
    raise TypeError(value)


def _period(context: Context, value: ast.Value, operator: str, timed: str) -> Parts:
    exact, day = interval_of(value, context.now), day_of(value, context.now)
    bounds = [context.bind(second) for second in (day if operator == "==" else exact).seconds]
    if exact.unit == "s" and operator != "==":  # a date with no time is compared with the instant's day
        pairs = zip(bounds, day.seconds, strict=True)
        bounds = [f"(CASE WHEN {timed} THEN {instant} ELSE {context.bind(whole)} END)" for instant, whole in pairs]
    return {"value": bounds[0], "until": bounds[1]}


def has_words(context: Context, values: Values, part: str, choices: Choices) -> str:
    """Whether one of the values has all the phrases of a choice."""
    either = []
    for choice in choices:
        needles = [context.bind(f" {phrase} ") for phrase in choice]
        sql = " AND ".join(f"contains({values.texts[part]}, {needle})" for needle in needles)
        each = values.by_words(part)
        if each.items and len(needles) > 1:
            sql += " AND " + each.some(" AND ".join(f"contains({each.variable}, {needle})" for needle in needles))
        either.append(sql)
    return f"({' OR '.join(either) or 'false'})"


def member_choices(member: ast.Member) -> Choices:
    return [[WHOLE_VALUES[Kind.ENUM](member.name)]]


def distances(context: Context, places: Values, origin: Point) -> Values:
    """Great-circle metres from a point."""
    latitude, longitude = places.parts["latitude"], places.parts["longitude"]
    north, east = context.bind(float(origin.latitude)), context.bind(float(origin.longitude))
    half_chord = (
        f"pow(sin(radians({latitude} - {north}) / 2), 2)"
        f" + cos(radians({north})) * cos(radians({latitude})) * pow(sin(radians({longitude} - {east}) / 2), 2)"
    )
    # The distance is at least this, which is much quicker to work out.
    floor = f"abs({latitude} - {north}) * 111000"
    metres = f"({2 * EARTH_RADIUS} * asin(sqrt({half_chord}) * 0.999999999999))"
    return replace(places, parts={**places.parts, "value": metres, "floor": floor}, texts={})
