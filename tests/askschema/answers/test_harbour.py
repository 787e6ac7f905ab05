"""From markup with every kind of trap in it to what a visitor is told."""

import json
import re
from datetime import datetime
from pathlib import Path

import pytest

from askschema.answers import respond
from askschema.store import Store, write_store
from askschema.thingtalk import ast, read_program, show
from askschema.values import compare, read_quantity
from schemaorg.inference.infer import infer
from schemaorg.inference.records import records
from schemaorg.ingest import ingest
from schemaorg.vocabulary import load_vocabulary
from tests.askschema.answers.harbour_site import PAGES, SITE

NOW = datetime(2027, 1, 4, 12)  # a Monday
CASES = [block.splitlines() for block in Path(__file__).with_name("harbour.txt").read_text("utf-8").split("\n\n")[1:]]


@pytest.fixture(scope="module")
def harbour(tmp_path_factory):
    folder, vocabulary = tmp_path_factory.mktemp("harbour"), load_vocabulary()
    for number, page in enumerate(PAGES):
        script = json.dumps({"@context": "https://schema.org", "@graph": page})
        html = f'<link rel="canonical" href="{SITE}/{number}"><script type="application/ld+json">{script}</script>'
        (folder / f"{number:03}.html").write_text(html, "utf-8")
    ingest([folder / "*.html"], folder / "entities", vocabulary)
    entities = [json.loads(line) for line in (folder / "entities").read_bytes().splitlines()]
    schema = infer(entities, vocabulary).schema
    write_store(folder / "store", schema, records(entities, schema, vocabulary))
    with Store(folder / "store", schema) as store:
        yield store


def ask(store, program, now=NOW):
    table = store.schema.by_name[re.search(r"@(\w+)", program)[1]]

    def condition(marked):
        name, operator, words = marked.groups()
        field = table.by_name[name]
        return f"({show(compare(ast.Property(name), field, operator, read_quantity(field, words)))})"

    return respond(store, read_program(re.sub(r"{(\S+) (\S+) (.*?)}", condition, program)), now=now)


@pytest.mark.parametrize(("program", "text"), CASES, ids=[case[0] for case in CASES])
def test_answer(harbour, program, text):
    answer = ask(harbour, program)
    assert " ".join((answer.text, *answer.notes)) == text


def test_a_row_shows_the_variant_that_matched(harbour):
    (row,) = ask(harbour, '@Product() filter color =~ "navy" && size =~ "large"').rows
    assert (row["color"], row["size"], row["offers.price"]) == (["Navy"], ["Large"], 20)
    assert row["url"] == f"{SITE}/tern-tee?variant=1"


def test_a_range_has_both_ends_as_data(harbour):
    (row,) = ask(harbour, "@JobPosting() filter baseSalary >= 100000$usd").rows
    assert (row["baseSalary"], row["baseSalary.max"]) == (80000, 120000)


@pytest.mark.parametrize(("day", "price"), [((1, 31), "$70"), ((2, 14), "$50, down from $70"), ((2, 15), "$70")])
def test_a_sale_starts_and_ends_with_no_rebuild(harbour, day, price):
    answer = ask(harbour, '[offers.price] of @Product() filter id =~ "buoy lamp"', datetime(2027, *day, 12))
    assert answer.text == f"The price of Buoy Lamp is {price}."


def test_a_date_with_no_year_may_be_next_years(harbour):
    answer = ask(harbour, "@Event() filter {startDate is january 14}", datetime(2026, 12, 1))
    assert [row["name"] for row in answer.rows] == ["Knot Class"]


def test_a_site_with_nothing_current_is_an_archive(harbour):
    assert ask(harbour, "@JobPosting()", datetime(2030, 1, 1)).total == 5
