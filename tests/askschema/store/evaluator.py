"""ThingTalk's meaning in plain Python, written apart from the store to check its SQL.

A condition is evaluated towards a goal: `holds(c, want=False)` says that c is known to be false, which a missing
value never is.
"""

import math
import operator
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import product
from statistics import mean

from dateutil.relativedelta import relativedelta

from askschema.records import Link, Place, Price, Range, Record
from askschema.schema import PRICE_LEVELS, Kind
from askschema.thingtalk import ast
from askschema.values.intervals import seconds_of
from tests.askschema.store.generated import HERE, NOW, SCHEMA, VARYING

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
STEPS = {"day": relativedelta(days=1), "week": relativedelta(weeks=1), "mon": relativedelta(months=1)}
STEPS |= {"year": relativedelta(years=1), "s": relativedelta(seconds=1)}
FACTORS = {"s": 1, "min": 60, "km": 1000}
ORDER = {(">=", True): operator.ge, (">=", False): operator.lt, ("<=", True): operator.le, ("<=", False): operator.gt}
ORDER |= {("==", True): operator.eq, ("==", False): operator.ne}
TODAY = datetime(NOW.year, NOW.month, NOW.day)
NEAR = 16093.44
GONE = ("OutOfStock", "SoldOut")
MEANT = {"InStock": ("InStock", "LimitedAvailability"), "OutOfStock": GONE, "SoldOut": GONE}


@dataclass
class Result:
    """A row or one of its variants, with the conditions that it passed."""

    records: tuple[Record, ...]
    keys: tuple = ()  # what it sorts by
    implied: tuple = ()  # what orders it after that
    tests: tuple = ()
    variants: tuple = ()  # of a row: the results of those that passed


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


def ends(cell) -> list:
    return [end for end in cell if end is not None] if isinstance(cell, Range) else [cell]


def is_gone(record: Record) -> bool:
    stock = record.cells.get("offers.availability")
    return bool(stock) and set(stock) <= set(GONE)


def as_variants(record: Record) -> list[Record]:
    """A record once for each variant that it has now. A sold-out one has no price while another can be bought."""
    every = [(variant, record._replace(cells={**record.cells, **variant.cells})) for variant in record.variants]
    is_on_sale = any(variant.until is None and not is_gone(each) for variant, each in every)
    return [
        each._replace(cells={**each.cells, "offers.price": []}) if is_on_sale and is_gone(each) else each
        for variant, each in every
        if (variant.since or 0) <= seconds_of(NOW) < (variant.until or math.inf)
    ] or [record]


def passes(kind: Kind, cell, op: str, value: ast.Value, want: bool) -> bool:
    """Whether one value is known to compare as wanted."""
    if kind is Kind.DATE:
        return date_passes(cell, op, value, want)
    if kind is Kind.PLACE:
        return want == (metres(cell) <= NEAR if isinstance(value, ast.Here) else cell.city.lower() == value.name)
    if kind is Kind.ENUM:
        return want == (cell in MEANT.get(value.name, [value.name]))
    if isinstance(value, ast.Text):
        return want == (value.text in cell.lower().split())
    if kind is Kind.MONEY and ends(cell)[0].currency != getattr(value, "currency", "usd"):
        return False
    return amounts_pass(cell, op, value, want)


def amounts_pass(left, op: str, right, want: bool) -> bool:
    a, b = ([number(end) for end in ends(each)] for each in (left, right))
    if op == "==":
        return want == (a[0] <= b[-1] and b[0] <= a[-1])
    return any(ORDER[op, want](x, y) for x in a for y in b)


def stretches_on(openings, day: datetime) -> list[tuple[int, int]]:
    """A day's hours, by the rule that holds for the fewest days."""

    def season(opening) -> tuple[datetime, datetime]:
        return datetime.fromisoformat(opening.first_day or "0001-01-01"), datetime.fromisoformat(
            opening.last_day or "9999-12-31"
        )

    holding = [o for o in openings if o.weekday == day.weekday() and season(o)[0] <= day <= season(o)[1]]
    shortest = min(map(season, holding), key=lambda days: days[1] - days[0], default=None)
    return [(o.opens, o.closes) for o in holding if season(o) == shortest and o.closes > o.opens]


def is_open(openings, day: datetime | None, minutes: range | None) -> bool:
    if day is None:
        return any(is_open(openings, TODAY + timedelta(n), minutes) for n in range(7))
    if minutes is None:
        return bool(stretches_on(openings, day))
    around = ((1440 * n, stretch) for n in (-1, 0, 1) for stretch in stretches_on(openings, day + timedelta(n)))
    return any(shift + opens <= at < shift + closes for shift, (opens, closes) in around for at in minutes)


def minutes_asked(test: ast.Compare, want: bool) -> range:
    at = number(test.right)
    late = at + 1440 if at < 300 else at
    return {
        ("==", True): range(at, at + 1),
        ("==", False): range(at, at + 1),
        (">=", True): range(late - 1, max(late, 1440)),
        ("<=", False): range(late, max(late + 1, 1440)),
        ("<=", True): range(min(at, 300), at + 1),
        (">=", False): range(min(at - 1, 300), at),
    }[test.operator, want]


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


def asks_for_sold_out(test: ast.Condition, want: bool) -> bool:
    is_stock = is_plain(test) and test.left == ast.Property("offers.availability")
    return is_stock and (test.right.name in GONE if want else test.right.name == "InStock")


def identity(result: Result) -> tuple:
    return tuple(record.key for record in result.records)


def best(keys) -> tuple:
    return tuple(map(min, zip(*keys, strict=True)))


class Evaluator:
    def __init__(self, records: list[Record]) -> None:
        self.records = records
        self.whole = {record.url: record for record in records}

    def values(self, operand: ast.Operand, row: tuple[Record, ...], element=None) -> tuple[Kind, list]:
        if isinstance(operand, ast.Property):
            if operand.name == "value":
                return element[0], [element[1]]
            record = row[-1] if operand.name.startswith("second.") else row[0]
            name = operand.name.removeprefix("first.").removeprefix("second.")
            return SCHEMA.by_name[record.table].by_name[name].kind, list(record.cells.get(name, ()))
        kind, cells = self.values(operand.property, tuple(self.whole[record.url] for record in row))
        if isinstance(operand, ast.Distance):
            return Kind.MEASURE, [metres(place) for place in cells]
        condition = operand.condition
        return Kind.NUMBER, [sum(not condition or self.holds(condition, True, row, None, (kind, c)) for c in cells)]

    def holds(self, condition, want, row, outer, element=None, around=()) -> bool:
        tests = tests_of(condition, want)
        around = (*around, *(pair for pair in tests if is_plain(pair[0])))
        for test, wanted in tests:
            if isinstance(test, ast.And | ast.Or):
                passed = any(self.holds(part, wanted, row, outer, element, around) for part in test.conditions)
            elif isinstance(test, ast.Exists):
                passed = wanted == bool(self.variants(test.query, row))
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
        if isinstance(test.right, ast.Now):
            minute = NOW.hour * 60 + NOW.minute
            return want == is_open(openings, TODAY, range(minute, minute + 1))
        others = [(t, w) for t, w in around if t.left == test.left and (w or t.operator != "==")]
        bounds = [set(minutes_asked(t, w)) for t, w in others if t.operator != "=="]
        between = sorted(set.intersection(*bounds)) if bounds else []

        def minutes(time: ast.Compare, wanted: bool, on_a_day: bool):
            asked = between if between and time.operator != "==" else minutes_asked(time, wanted)
            return [1440] if on_a_day and list(asked) == [0] else asked

        if isinstance(test.right, ast.Time):
            days = [t.right for t, _ in others if isinstance(t.right, ast.Date | ast.Weekday)]
            times = [minutes(test, want, bool(days))]
        else:
            days = [test.right]
            times = [minutes(t, w, True) for t, w in others if isinstance(t.right, ast.Time) and want]
        dates = [asked_span(day, True)[0] for day in days] or [None]
        is_wanted_open = want or test.operator != "=="
        return all(is_wanted_open == is_open(openings, day, time) for day in dates for time in times or [None])

    def comparable(self, operand, row) -> list:
        if operand.name.endswith("id"):
            return [(row[-1] if operand.name.startswith("second.") else row[0]).key]
        return [cell.key if isinstance(cell, Link) else cell for cell in self.values(operand, row)[1]]

    def pair(self, test, want, row, outer) -> bool:
        left = self.comparable(test.left, row)
        if isinstance(test.right, ast.Exists):
            column = test.right.query.operands[0]
            right = [
                value
                for each in self.variants(test.right.query, row)
                for value in self.comparable(column, each.records)
            ]
        elif not (right := self.comparable(test.right, outer or row)):
            return False
        pairs = [(a, b) for a in left for b in right if a is not None and b is not None]
        if test.operator == "==" and not want:
            return bool(left) and all(
                amounts_pass(a, "==", b, False) if isinstance(a, Range) else a != b for a, b in pairs
            )
        return any(
            amounts_pass(a, test.operator, b, want) if isinstance(a, Range) else ORDER[test.operator, want](a, b)
            for a, b in pairs
        )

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
        for cell in (end for each in self.shown(sort.key, result) for end in ends(each)):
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

    def variants(self, query: ast.Query, outer: tuple[Record, ...] | None = None) -> list[Result]:
        """A result for each variant that passes, in no order."""
        match query:
            case ast.Source(_, table):
                records = (each for record in self.records if record.table == table for each in as_variants(record))
                return [Result((record,), implied=((), ())) for record in records]
            case ast.Join(left, right):
                pairs = product(self.variants(left), self.variants(right))
                return [Result(a.records + b.records, implied=((), ())) for a, b in pairs]
            case ast.Slice(inner, first, count):
                return [each for row in self.rows(inner)[first - 1 : first - 1 + count] for each in row.variants]
        results = self.variants(query.query, outer)
        if isinstance(query, ast.Filter):
            tests = tests_of(query.condition, True)
            results = self.filtered(results, tests, outer)
            for result in results:
                result.tests += (tests,)
                result.implied = tuple(map(operator.add, result.implied, self.implied(tests, result.records)))
        elif isinstance(query, ast.Sort):
            for result in results:
                result.keys = (self.sort_key(query, result), *result.keys)
        return results

    def filtered(self, results: list[Result], tests, outer) -> list[Result]:
        """A row is only sold out if all its variants that pass the other tests are."""

        def hold(some, result: Result) -> bool:
            condition = ast.And(tuple(test if want else ast.Not(test) for test, want in some))
            return self.holds(condition, True, result.records, outer)

        of_all = [(test, want) for test, want in tests if asks_for_sold_out(test, want)]
        results = [result for result in results if hold([pair for pair in tests if pair not in of_all], result)]
        failing = [identity(result) for result in results if not hold(of_all, result)]
        return [result for result in results if identity(result) not in failing]

    def rows(self, query: ast.Query) -> list[Result]:
        """Each row once, placed by the best of its variants under each key."""
        by_row = defaultdict(list)
        for result in self.variants(query):
            by_row[identity(result)].append(result)
        rows = []
        for variants in by_row.values():
            keys = best(each.keys for each in variants)
            implied = tuple(best(each.implied[part] for each in variants) for part in (0, 1))
            implied += (all(is_gone(each.records[0]) for each in variants),)
            rows.append(Result(variants[0].records, keys, implied, variants[0].tests, tuple(variants)))
        return sorted(rows, key=lambda row: (row.keys, row.implied, identity(row)))

    def aggregate(self, query: ast.Aggregate) -> dict[str | None, float]:
        """By currency. A range counts as an end or as its middle, and a row's variants count once."""
        function = {"sum": sum, "min": min, "max": max, "avg": mean}[query.function]
        of_range = function if query.function in ("min", "max") else mean
        groups: dict[str | None, list[float]] = {}
        for row in self.rows(query.query):
            is_single = isinstance(query.operand, ast.Distance) or getattr(query.operand, "name", "") in VARYING
            cells = [
                cell for each in (row.variants if is_single else [row]) for cell in self.shown(query.operand, each)
            ]
            amounts = [(getattr(ends(cell)[0], "currency", None), of_range(map(number, ends(cell)))) for cell in cells]
            if is_single and amounts:
                amounts = [
                    (max if query.function == "max" and isinstance(query.operand, ast.Property) else min)(amounts)
                ]
            for currency, amount in amounts:
                groups.setdefault(currency, []).append(amount)
        return {currency: function(amounts) for currency, amounts in groups.items()}
