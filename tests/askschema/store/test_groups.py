"""Groups, and comparisons with a named row, against plain Python on generated programs and data."""

import random
from collections import defaultdict
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askschema.answers import respond
from askschema.records import Link, Place, Price, Range
from askschema.schema import Kind
from askschema.store import Store, write_store
from askschema.thingtalk import ast, print_program, read_program
from askschema.thingtalk.grouping import GROUP_SIZE
from tests.askschema.store.evaluator import (
    ORDER,
    Evaluator,
    amounts_pass,
    as_variants,
    ends,
    is_gone,
    number,
    stored_span,
)
from tests.askschema.store.generated import HERE, NOW, SCHEMA, SHOP, SHOPS, VARYING, WORDS, _condition, invent_records

seeded = settings(max_examples=150, deadline=None, derandomize=True, database=None)
seeds = st.integers(0, 2**32).map(random.Random)
KEYS = [field.name for field in SHOP.fields if field.name not in ("openingHours", "review")]
AMOUNTS = ("rating", "sizes", "wait", "fee", "rents", "offers.price")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Every shop has a name, which its number makes its own."""
    records = [
        record._replace(cells={**record.cells, "id": [f"{WORDS[record.key % 5]} {record.key}"]})
        if record.table == "Shop"
        else record
        for record in invent_records(3)
    ]
    path = tmp_path_factory.mktemp("groups") / "store"
    write_store(path, SCHEMA, records)
    with Store(path, SCHEMA) as store:
        yield store, Evaluator(records)


def value_of(cell):
    """What makes two cells the same value."""
    if isinstance(cell, Range):
        return cell if len(set(ends(cell))) == 2 else ends(cell)[0]
    return cell.key if isinstance(cell, Link) else cell.city if isinstance(cell, Place) else cell


def summarise(evaluator, summary, members):
    """`members` are the variants of each row of a group."""
    if summary == GROUP_SIZE:
        return len(members)
    if isinstance(summary, ast.Count):
        return sum(evaluator.values(summary, variants[0].records)[1][0] for variants in members)
    function = {"sum": sum, "min": min, "max": max, "avg": mean}[summary.function]
    of_range = function if summary.function in ("min", "max") else mean
    amounts = []
    for variants in members:
        is_varying = summary.property.name in VARYING
        cells = [
            cell
            for each in (variants if is_varying else variants[:1])
            for cell in evaluator.shown(summary.property, each)
        ]
        own = [
            of_range(map(number, ends(cell))) for cell in cells if getattr(ends(cell)[0], "currency", "usd") == "usd"
        ]
        amounts += [(max if summary.function == "max" else min)(own)] if is_varying and own else own
    return round(function(amounts), 9) if amounts else None


@seeded
@given(rng=seeds)
def test_groups_agree_with_plain_python(site, rng):
    store, evaluator = site
    rows = ast.Filter(SHOPS, _condition(SHOP, rng, rng.randrange(2))) if rng.random() < 0.6 else SHOPS
    key, named = ast.Property(rng.choice(KEYS)), ast.Compare("=~", ast.Property("value"), ast.Text(rng.choice(WORDS)))
    total = ast.Total(rng.choice(("sum", "avg", "min", "max")), ast.Property(rng.choice(AMOUNTS[:1] + AMOUNTS)))
    summaries = (GROUP_SIZE, ast.Count(ast.Property("id"), named), total)
    members = defaultdict(lambda: defaultdict(list))
    for result in evaluator.variants(rows):
        for value in {value_of(cell) for cell in evaluator.values(key, result.records)[1]} - {None}:
            members[value][result.records[0].key].append(result)
    expected = {
        value: [summarise(evaluator, summary, list(by_row.values())) for summary in summaries]
        for value, by_row in members.items()
    }
    query = ast.Project(rows, (ast.Distinct(key), *summaries))
    if rng.random() < 0.5:
        at, operator, want, bound = (
            rng.randrange(2),
            rng.choice((">=", "<=", "==")),
            rng.random() < 0.7,
            rng.randrange(4),
        )
        test = ast.Compare(operator, summaries[at], ast.Number(bound))
        query = ast.Filter(query, test if want else ast.Not(test))
        expected = {value: found for value, found in expected.items() if ORDER[operator, want](found[at], bound)}
    if is_ranked := rng.random() < 0.4:
        at, highest = rng.randrange(3), rng.random() < 0.5
        query = ast.Slice(ast.Sort(query, summaries[at], highest), 1)
        known = [found[at] for found in expected.values() if found[at] is not None]
        best = (max if highest else min)(known, default="none")
        expected = {value: found for value, found in expected.items() if found[at] == best}

    program = print_program(query)
    groups = store.search(near=HERE, now=NOW).groups(query, 0, 1000).groups
    found = {value_of(group.value): [group.summaries[each] for each in summaries] for group in groups}
    assert len(groups) == len(expected), program
    assert found == {value: pytest.approx(figures) for value, figures in expected.items()}, program
    sizes = [group.summaries[GROUP_SIZE] for group in groups]
    assert is_ranked or sizes == sorted(sizes, reverse=True), program
    answer = respond(store, read_program(program), near=HERE, now=NOW, offset=1, limit=2)
    assert (answer.total, len(answer.rows)) == (len(groups), len(groups[1:3])), program
    assert "None" not in answer.text + answer.understood, program


def compares(kind, a, operator, b, want):
    """Whether two values are known to compare as wanted."""
    if kind is Kind.DATE:
        (start, end), (first, last) = stored_span(a), stored_span(b)
        known = {">=": (start >= first, end <= first), "<=": (end <= last, start >= last)}
        return known.get(operator, (first <= start and end <= last, end <= first or start >= last))[not want]
    if isinstance(ends(a)[0], Price) and ends(a)[0].currency != ends(b)[0].currency:
        return False
    if kind in (Kind.TEXT, Kind.ENTITY, Kind.ENUM, Kind.LINK, Kind.PLACE):
        return (value_of(a) == value_of(b) is not None) == want
    return amounts_pass(a, operator, b, want)


@seeded
@given(rng=seeds)
def test_a_comparison_with_a_named_row_agrees_with_plain_python(site, rng):
    store, evaluator = site
    shops = [record for record in evaluator.records if record.table == "Shop"]
    model, field, want = rng.choice(shops), SHOP.by_name[rng.choice(KEYS[1:])], rng.random() < 0.5
    operand = ast.Count(ast.Property(field.name)) if field.many and rng.random() < 0.3 else ast.Property(field.name)
    is_ordered = isinstance(operand, ast.Count) or field.name in (*AMOUNTS, "priceRange", "foundingDate", "sales")
    operator = rng.choice((">=", "<=", "==")) if is_ordered else "=="
    named = ast.Filter(SHOPS, ast.Compare("=~", ast.Property("id"), ast.Text(model.cells["id"][0])))
    test = ast.Compare(operator, operand, ast.Exists(ast.Project(named, (operand,))))
    query = ast.Filter(SHOPS, test if want else ast.Not(test))
    others = [cell for each in as_variants(model) for cell in evaluator.values(operand, (each,))[1]]

    def passes(variant):
        kind, cells = evaluator.values(operand, (variant,))
        holds, fails = (
            any(compares(kind, a, operator, b, goal) for a in cells for b in others) for goal in (True, False)
        )
        return holds if want else not holds and (fails if is_ordered or kind is Kind.TIME else bool(cells))

    answer = respond(store, query, near=HERE, now=NOW, limit=100)
    buyable = [each for each in as_variants(model) if not is_gone(each)] or as_variants(model)
    is_known = any(evaluator.values(operand, (each,))[1] for each in buyable)
    expected = {shop.url for shop in shops if is_known and any(map(passes, as_variants(shop)))}
    assert {row["url"] for row in answer.rows} == expected, answer.program
    assert model.cells["id"][0] in answer.text, answer.program
