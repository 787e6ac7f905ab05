"""SQL that compares one value with a constant or another value. A missing value makes it NULL, which fails."""

from dataclasses import replace

from askschema.schema import PRICE_LEVELS, Field, Kind
from askschema.store.addresses import CITY, REGION
from askschema.store.encoding import WHOLE_VALUES
from askschema.store.gazetteer import EARTH_RADIUS
from askschema.store.index import Choices
from askschema.store.linking.match import Point
from askschema.store.sql import dates
from askschema.store.sql.context import Context
from askschema.store.sql.values import Parts, Values, highest
from askschema.thingtalk import ast
from askschema.thingtalk.units import UNITS, convert
from askschema.values.stock import kinds_of

_NEGATED = {"==": "<>", ">=": "<", "<=": ">"}
# A range passes where any part of it does.
_RANGES = {
    ">=": "{a_high} >= {b_low}",
    ">": "{a_high} > {b_low}",
    "<=": "{a_low} <= {b_high}",
    "<": "{a_low} < {b_high}",
    "==": "{a_low} <= {b_high} AND {a_high} >= {b_low}",
    "<>": "({a_low} > {b_high} OR {a_high} < {b_low})",
}


def compare(operator: str, negated: bool, left: Parts, right: Parts) -> str:
    operator = _NEGATED[operator] if negated else operator
    if "until" in right:
        return dates.compare(operator, left, dates.whole_day(right) if operator in ("==", "<>") else right)
    if "high" in left or "high" in right:
        ends = {"a_low": left["value"], "a_high": highest(left), "b_low": right["value"], "b_high": highest(right)}
        sql = _RANGES[operator].format(**ends)
    else:
        sql = f"{left['value']} {operator.replace('==', '=')} {right['value']}"
    return f"{sql} AND {left['currency']} IN ({right['currency']}, '')" if "currency" in right else sql


def compare_constant(context: Context, test: ast.Compare, negated: bool, field: Field, left: Parts) -> str:
    value, operator = test.right, test.operator
    assert not isinstance(value, ast.Property | ast.Exists)
    if isinstance(value, ast.Period):
        return _within(context, test.left, value, negated, field, left)
    if field.kind is Kind.DATE:
        if not isinstance(value, ast.Time):
            return dates.compare_moment(context, _NEGATED[operator] if negated else operator, left, value)
        left = {"value": dates.minute_of_day(left)}
    right = {"value": context.bind(amount_of(value, field))}
    if field.kind is Kind.MONEY:
        right["currency"] = context.bind(value.currency if isinstance(value, ast.Money) else field.unit or "")
    return compare(operator, negated, left, right)


def _within(
    context: Context, operand: ast.Operand, period: ast.Period, negated: bool, field: Field, left: Parts
) -> str:
    assert period.end
    if negated and "ends" in left and not isinstance(period.start, ast.Time):  # no part of the event is within it
        return f"NOT {_within(context, operand, period, False, field, left)}"
    starts = compare_constant(context, ast.Compare(">=", operand, period.start), negated, field, left)
    ends = compare_constant(context, ast.Compare(">=", operand, period.end), not negated, field, left)
    return f"({starts} {'OR' if negated else 'AND'} {ends})"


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
    return [[WHOLE_VALUES[Kind.ENUM](name)] for name in kinds_of(member.name)]


def has_whole(context: Context, values: Values, choices: Choices) -> str:
    """Whether one of the values is a choice of a single phrase, and nothing more."""
    needles = [context.bind(f"| {choice[0]} |") for choice in choices if len(choice) == 1]
    return "(" + (" OR ".join(f"contains({values.texts['text']}, {needle})" for needle in needles) or "false") + ")"


def same_city(one: Values, other: Values, negated: bool) -> str:
    """Whether two addresses name the same city, and don't put it in different regions."""
    cities = [f"regexp_extract_all({each.texts['area']}, ' {CITY}[^ ]+')" for each in (one, other)]
    regions = [f"regexp_extract_all({each.texts['area']}, ' {REGION}[^ ]+')" for each in (one, other)]
    lacks_region = f"len({regions[0]}) = 0 OR len({regions[1]}) = 0"
    same = f"list_has_any({', '.join(cities)}) AND ({lacks_region} OR list_has_any({', '.join(regions)}))"
    return f"(len({cities[0]}) > 0 AND len({cities[1]}) > 0 AND NOT ({same}))" if negated else f"({same})"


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
