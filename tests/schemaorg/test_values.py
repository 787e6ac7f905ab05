import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.schemaorg.reading import dump, read_dump, read_files

ROWS = [line.split("\t") for line in (Path(__file__).parent / "values.tsv").read_text("utf-8").splitlines()[1:]]
QUICK = settings(derandomize=True, max_examples=60, deadline=None, database=None)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row[0]} {row[1]}")
def test_value(row):
    name, written, read = [*row, ""][:3]
    (entity,), summary = read_files({"a.jsonl": dump({"@type": "Product", "sku": "1", name: json.loads(written)})})
    assert entity.get(name) == (json.loads(read) if read else None)
    assert [(dropped.property, Path(dropped.page).name) for dropped in summary.dropped] == (
        [] if read else [(name, "a.jsonl:1")]
    )


@QUICK
@given(st.integers(0, 10**11), st.sampled_from([",.", ".,", " ,", "'.", "\xa0,"]))
def test_a_price_reads_the_same_in_every_locale(cents, marks):
    written = f"{cents / 100:,.2f}".translate(str.maketrans(",.", marks))
    assert read_dump({"@type": "Offer", "price": written})[0]["price"] == cents / 100


KEYS = [
    "@type",
    "@id",
    "@value",
    "@list",
    "@graph",
    "@context",
    "@reverse",
    "@ref",
    "@href",
    "@language",
    "name",
    "url",
]
KEYS += ["item", "itemListElement", "itemReviewed", "mainEntity", "address", "geo", "author", "value", "unitCode"]
KEYS += sorted({row[0] for row in ROWS})
WORDS = ["Recipe", "ItemList", "ListItem", "Role", "Review", "WebPage", "Offer", "#a", "_:b", "https://example.com/"]
LEAVES = st.sampled_from([*WORDS, None, True, 0, 1e300]) | st.text("PTHM0123456789.,:-/ ½²<&k", max_size=10)
JUNK = st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner))


@QUICK
@given(st.lists(st.tuples(st.sampled_from(WORDS), st.dictionaries(st.sampled_from(KEYS), JUNK)), max_size=4))
def test_junk_costs_only_itself(records):
    good = {"@type": "Person", "name": "Ada Renn"}
    entities, summary = read_files({"a.jsonl": dump(*({"@type": kind} | junk for kind, junk in records), good)})
    assert entities[-1] == good
    assert not any(reason.startswith("unforeseen") for reason in summary.reasons)
