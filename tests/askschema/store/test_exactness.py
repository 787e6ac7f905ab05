"""The store's SQL against a plain Python evaluator, on generated programs and data."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askschema.answers import respond
from askschema.records import Link
from askschema.store import Store, write_store
from askschema.thingtalk import ast, print_program, read_program
from askschema.thingtalk.scope import projection_of
from askschema.thingtalk.trees import beneath
from tests.askschema.store.evaluator import Evaluator
from tests.askschema.store.generated import HERE, NOW, SCHEMA, VARYING, invent_records, programs

seeded = settings(max_examples=200, deadline=None, derandomize=True, database=None)


@pytest.fixture(scope="module", params=[1, 2])
def site(request, tmp_path_factory):
    records, path = invent_records(request.param), tmp_path_factory.mktemp("generated") / "store"
    write_store(path, SCHEMA, records)
    with Store(path, SCHEMA) as store:
        yield store, Evaluator(records)


def keyed(cells):
    """The store adds names to links, which the records lack."""
    return [cell.key if isinstance(cell, Link) else cell for cell in cells]


def is_listed(operand):
    """Whether an answer has an operand's values just as the record does."""
    return not isinstance(operand, ast.Distance) and getattr(operand, "name", "") not in (*VARYING, "openingHours")


def colors(variants):
    return {color for variant in variants for color in variant.cells.get("color", ())}


@seeded
@given(query=programs, offset=st.sampled_from([0, 0, 1, 7]), limit=st.sampled_from([2, 200]))
def test_sql_agrees_with_the_evaluator(site, query, offset, limit):
    store, evaluator = site
    search, program = store.search(near=HERE, now=NOW), print_program(query)
    if isinstance(query, ast.Aggregate):
        assert search.count(query.query) == len(evaluator.rows(query.query)), program
        if query.operand:
            found = {summary.currency: summary.value for summary in search.summarise(query)}
            assert found == pytest.approx(evaluator.aggregate(query), rel=1e-5), program
        return
    asked = [operand for operand in projection_of(query) if is_listed(operand)]
    expected, page = evaluator.rows(query), search.page(query, asked, offset, limit)
    assert page.total == len(expected), program
    for row, result in zip(page.rows, expected[offset : offset + limit], strict=True):
        assert [item.url for item in row.items] == [record.url for record in result.records], program
        assert [keyed(row.values[o]) for o in asked] == [keyed(evaluator.shown(o, result)) for o in asked], program
        if "color" in (row.items[0].variants[0].cells if row.items[0].variants else ()):
            assert colors(row.items[0].matched) == colors(each.records[0] for each in result.variants), program
    window = beneath(query, ast.Project)
    if isinstance(window, ast.Slice) and offset == 0 and limit > window.count:
        keys = [result.keys[0] for result in expected if result.keys[0] != (1,)]
        assert page.tied == sum(result.keys[0] in keys for result in evaluator.rows(window.query)) - len(keys), program


@settings(seeded, max_examples=100)
@given(query=programs)
def test_every_program_prints_back_and_gets_a_worded_answer(site, query):
    store, evaluator = site
    answer = respond(store, query, near=HERE, now=NOW)
    assert read_program(answer.program) == query
    for text in (answer.text, answer.understood):
        assert text[0] == text[0].upper() and text.endswith("."), text
        assert "None" not in text and "  " not in text, text
    if isinstance(query, ast.Filter | ast.Sort | ast.Slice) and "side by side" not in answer.text:
        is_superlative = isinstance(query, ast.Slice) and (query.first, query.count) == (1, 1)
        tied = store.search(near=HERE, now=NOW).page(query).tied if is_superlative else 0
        assert answer.total == len(evaluator.rows(query)) + tied
        assert answer.status == ("answered" if answer.total else "no_results")
