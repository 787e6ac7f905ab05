"""ThingTalk's meaning in plain Python, written apart from the store to check its SQL.

A condition is evaluated towards a goal: `holds(c, want=False)` says that c is known to be false, which a missing
value never is.
"""

import math
import operator
from dataclasses import dataclass
from datetime import datetime, timedelta

from dateutil.relativedelta import relativedelta

from askschema.records import Link, Place, Price, Record
from askschema.schema import PRICE_LEVELS, Kind
from askschema.thingtalk import ast
from tests.askschema.store.generated import HERE, NOW, SCHEMA

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
STEPS = {"day": relativedelta(days=1), "week": relativedelta(weeks=1), "mon": relativedelta(months=1)}
STEPS |= {"year": relativedelta(years=1), "s": relativedelta(seconds=1)}
FACTORS = {"s": 1, "min": 60, "km": 1000}
ORDER = {(">=", True): operator.ge, (">=", False): operator.lt, ("<=", True): operator.le, ("<=", False): operator.gt}
ORDER |= {("==", True): operator.eq, ("==", False): operator.ne}
TODAY = datetime(NOW.year, NOW.month, NOW.day)
NEAR = 16093.44


@dataclass
class Result:
    """A row, with the conditions that it passed."""

    records: tuple[Record, ...]
    keys: tuple = ()  # what it sorts by
    implied: tuple = ()  # what orders it after that
    tests: tuple = ()


def metres(place: Place) -> float:
    a, b, c, d = map(math.radians, (*HERE, place.latitude, place.longitude))
    return 6371008.8 * math.acos(min(1, math.sin(a) * math.sin(c) + math.cos(a) * math.cos(c) * math.cos(b - d)))


def stored_span(text: str) -> tuple[datetime, datetime]:
    unit = {4: "year", 7: "mon", 10: "day"}.get(len(text), "s")
    start = datetime.fromisoformat(text[:19] if len(text) >= 10 else (text + "-01-01")[:10])
    return start, start + STEPS[unit]


def asked_span(value: ast.Value, whole_day: bool) -> tuple[datetime, datetime]:
    step = relativedelta()
    if isinstance(value, ast.Sum):
        value, step = value.left, STEPS[value.right.unit] * (1 if value.sign == "+" else -1)
    if isinstance(value, ast.Date):
        return stored_span("-".join(f"{part:02}" for part in (value.year, value.month, value.day) if part))
    if isinstance(value, ast.Weekday):
        day = next(d for n in range(7) if DAYS[(d := TODAY + timedelta(n)).weekday()] == value.name)
        return day, day + STEPS["day"]
    if isinstance(value, ast.Now):
        return (TODAY + step, TODAY + step + STEPS["day"]) if whole_day else (NOW + step, NOW + step + STEPS["s"])
    starts = {"day": TODAY, "week": TODAY - timedelta(TODAY.weekday()), "mon": TODAY.replace(day=1)}
    start = starts.get(value.unit, datetime(NOW.year, 1, 1))
    edge = (start + STEPS[value.unit] if value.edge == "end" else start) + step
    return edge, edge


def date_passes(cell: str, op: str, value: ast.Value, want: bool) -> bool:
    start, end = stored_span(cell)
    first, last = asked_span(value, whole_day=op == "==" or len(cell) <= 10)
    if op == "==":
        if first == last:
            at_end = getattr(value, "left", value).edge == "end"
            first, last = (first - STEPS["day"], last) if at_end else (first, last + STEPS["day"])
        return (first <= start and end <= last) if want else (end <= first or start >= last)
    if op == ">=":
        return start >= first if want else end <= first
    return end <= last if want else start >= last


def number(value) -> float:
    match value:
        case ast.Sum(left, _, right):
            return number(left) + number(right)
        case ast.Measure(amount, unit):
            return amount * FACTORS[unit]
        case ast.Time(hour, minute):
            return hour * 60 + minute
        case ast.Member(name):
            return PRICE_LEVELS.index(name)
        case ast.Money(amount, _) | ast.Number(amount) | ast.Boolean(amount) | Price(amount, _):
            return amount
        case str():
            return PRICE_LEVELS.index(value) if value in PRICE_LEVELS else int(value[:2]) * 60 + int(value[3:])
    return value


def passes(kind: Kind, cell, op: str, value: ast.Value, want: bool) -> bool:
    """Whether one value is known to compare as wanted."""
    if kind is Kind.DATE:
        return date_passes(cell, op, value, want)
    if kind is Kind.PLACE:
        return want == (metres(cell) <= NEAR if isinstance(value, ast.Here) else cell.city.lower() == value.name)
    if kind is Kind.ENUM:
        return want == (cell == value.name)
    if isinstance(value, ast.Text):
        return want == (value.text in cell.lower().split())
    if kind is Kind.MONEY and cell.currency != getattr(value, "currency", "usd"):
        return False
    return ORDER[op, want](number(cell), number(value))


def is_open(openings, day: int | None, minute: int | None) -> bool:
    if minute is None:
        return any(opening.weekday == day for opening in openings)
    moments = [d * 1440 + minute for d in (range(7) if day is None else [day])]
    stretches = [(o.weekday * 1440 + o.opens, o.weekday * 1440 + o.closes) for o in openings]
    return any(start <= at + week < end for start, end in stretches for at in moments for week in (-10080, 0, 10080))


def tests_of(condition: ast.Condition, want: bool) -> list[tuple[ast.Condition, bool]]:
    """The parts that must all be as wanted."""
    if isinstance(condition, ast.Not):
        return tests_of(condition.condition, not want)
    if isinstance(condition, ast.Compare) and isinstance(condition.right, ast.Array):
        return tests_of(ast.Or(tuple(ast.Compare("==", condition.left, v) for v in condition.right.items)), want)
    if isinstance(condition, ast.And if want else ast.Or):
        return [test for part in condition.conditions for test in tests_of(part, want)]
    if isinstance(condition, ast.Compare) and condition.operator not in (">=", "<="):
        return [(ast.Compare("==", condition.left, condition.right), want)]
    return [(condition, want)]


def is_plain(condition: ast.Condition) -> bool:
    return isinstance(condition, ast.Compare) and not isinstance(condition.right, ast.Property | ast.Exists)


class Evaluator:
    def __init__(self, records: list[Record]) -> None:
        self.records = records

    def values(self, operand: ast.Operand, row: tuple[Record, ...], element=None) -> tuple[Kind, list]:
        if isinstance(operand, ast.Property):
            if operand.name == "value":
                return element[0], [element[1]]
            record = row[-1] if operand.name.startswith("second.") else row[0]
            name = operand.name.removeprefix("first.").removeprefix("second.")
            return SCHEMA.by_name[record.table].by_name[name].kind, list(record.cells.get(name, ()))
        kind, cells = self.values(operand.property, row)
        if isinstance(operand, ast.Distance):
            return Kind.MEASURE, [metres(place) for place in cells]
        condition = operand.condition
        return Kind.NUMBER, [sum(not condition or self.holds(condition, True, row, None, (kind, c)) for c in cells)]

    def holds(self, condition, want, row, outer, element=None, around=()) -> bool:
        tests = tests_of(condition, want)
        around = (*around, *(test for test, wanted in tests if wanted and is_plain(test)))
        for test, wanted in tests:
            if isinstance(test, ast.And | ast.Or):
                passed = any(self.holds(part, wanted, row, outer, element, around) for part in test.conditions)
            elif isinstance(test, ast.Exists):
                passed = wanted == bool(self.rows(test.query, row))
            elif not is_plain(test):
                passed = self.pair(test, wanted, row, outer)
            else:
                kind, cells = self.values(test.left, row, element)
                if kind is Kind.HOURS:
                    passed = bool(cells) and self.hours(cells, test, wanted, around)
                elif test.operator == "==" and not wanted:
                    passed = any(passes(kind, cell, "==", test.right, False) for cell in cells)
                    passed &= not any(passes(kind, cell, "==", test.right, True) for cell in cells)
                else:
                    bounded = self.within_bounds(test.left, kind, cells, tests)
                    passed = any(passes(kind, cell, test.operator, test.right, wanted) for cell in bounded)
            if not passed:
                return False
        return True

    def within_bounds(self, operand, kind, cells, tests) -> list:
        bounds = [(t, want) for t, want in tests if is_plain(t) and t.left == operand and t.operator != "=="]
        return [cell for cell in cells if all(passes(kind, cell, t.operator, t.right, want) for t, want in bounds)]

    def hours(self, openings, test, want, around) -> bool:
        others = [other.right for other in around if other.left == test.left]
        if isinstance(test.right, ast.Now):
            return want == is_open(openings, NOW.weekday(), NOW.hour * 60 + NOW.minute)
        if isinstance(test.right, ast.Time):
            days, times = [value for value in others if isinstance(value, ast.Date | ast.Weekday)], [test.right]
        else:
            days, times = [test.right], [value for value in others if isinstance(value, ast.Time) and want]
        weekdays = [asked_span(day, True)[0].weekday() for day in days] or [None]
        minutes = [number(time) or 1440 for time in times] or [None]
        return all(want == is_open(openings, day, minute) for day in weekdays for minute in minutes)

    def comparable(self, operand, row) -> list:
        if operand.name.endswith("id"):
            return [(row[-1] if operand.name.startswith("second.") else row[0]).key]
        return [cell.key if isinstance(cell, Link) else cell for cell in self.values(operand, row)[1]]

    def pair(self, test, want, row, outer) -> bool:
        left = self.comparable(test.left, row)
        if isinstance(test.right, ast.Exists):
            column = test.right.query.operands[0]
            right = [
                value for each in self.rows(test.right.query, row) for value in self.comparable(column, each.records)
            ]
        elif not (right := self.comparable(test.right, outer or row)):
            return False
        pairs = [(a, b) for a in left for b in right if a is not None and b is not None]
        if test.operator == "==" and not want:
            return bool(left) and all(a != b for a, b in pairs)
        return any(ORDER[test.operator, want](a, b) for a, b in pairs)

    def shown(self, operand: ast.Operand, result: Result) -> list:
        """An operand's values. Of a list of quantities, those that passed the last filter that tests it."""
        kind, cells = self.values(operand, result.records)
        for tests in reversed(result.tests) if kind in (Kind.NUMBER, Kind.MONEY, Kind.DATE, Kind.MEASURE) else ():
            own = [(t, want) for t, want in tests if is_plain(t) and t.left == operand and (want or t.operator != "==")]
            equal = [t.right for t, _ in own if t.operator == "=="]
            if own:
                cells = self.within_bounds(operand, kind, cells, tests)
                return [c for c in cells if not equal or any(passes(kind, c, "==", value, True) for value in equal)]
        return cells

    def sort_key(self, sort: ast.Sort, result: Result) -> tuple:
        kind, sign = self.values(sort.key, result.records)[0], -1 if sort.descending else 1
        keys = []
        for cell in self.shown(sort.key, result):
            amount = (stored_span(cell)[0] - NOW).total_seconds() if kind is Kind.DATE else number(cell)
            currency = getattr(cell, "currency", "usd")
            keys.append((currency != "usd", currency, sign * amount))
        return (0, min(keys)) if keys else (1,)

    def implied(self, tests, row) -> tuple[tuple, tuple]:
        """Nearest first, then exact names first."""
        near, bounded, exact = [], [], []
        for test, want in (pair for pair in tests if is_plain(pair[0])):
            cells = self.values(test.left, row)[1]
            if isinstance(test.right, ast.Here) and want:
                near.append(min(map(metres, cells)))
            elif isinstance(test.left, ast.Distance) and (test.operator == "<=") == want:
                bounded.append(min(cells))
            elif isinstance(test.right, ast.Text) and want:
                exact.append(test.right.text not in [cell.lower() for cell in cells])
        return (*near, *bounded), tuple(exact)

    def rows(self, query: ast.Query, outer: tuple[Record, ...] | None = None) -> list[Result]:
        match query:
            case ast.Source(_, table):
                return [Result((record,), implied=((), ())) for record in self.records if record.table == table]
            case ast.Join(left, right):
                return [
                    Result(a.records + b.records, implied=((), ())) for a in self.rows(left) for b in self.rows(right)
                ]
            case ast.Slice(inner, first, count):
                return self.rows(inner)[first - 1 : first - 1 + count]
        results = self.rows(query.query, outer)
        if isinstance(query, ast.Filter):
            results = [result for result in results if self.holds(query.condition, True, result.records, outer)]
            tests = tests_of(query.condition, True)
            for result in results:
                result.tests += (tests,)
                result.implied = tuple(map(operator.add, result.implied, self.implied(tests, result.records)))
        elif isinstance(query, ast.Sort):
            for result in results:
                result.keys = (self.sort_key(query, result), *result.keys)
        return sorted(results, key=lambda result: (result.keys, result.implied, [r.key for r in result.records]))

    def aggregate(self, query: ast.Aggregate) -> dict[str | None, float]:
        """By currency."""
        groups: dict[str | None, list[float]] = {}
        for result in self.rows(query.query):
            cells = self.shown(query.operand, result)
            for cell in sorted(cells)[:1] if isinstance(query.operand, ast.Distance) else cells:
                groups.setdefault(getattr(cell, "currency", None), []).append(number(cell))
        function = {"sum": sum, "min": min, "max": max, "avg": lambda values: sum(values) / len(values)}[query.function]
        return {currency: function(amounts) for currency, amounts in groups.items()}
