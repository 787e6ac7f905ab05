"""Rows keep their ids, and their dates, as a site changes."""

import json
import random
import sqlite3
from datetime import datetime

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askschema.answers import respond
from askschema.errors import AskSchemaError
from askschema.records import Record
from askschema.schema import Field, Kind, Schema, Table
from askschema.standing import StandingQuestion
from askschema.store import Store, write_store
from askschema.thingtalk import read_program
from pipeline.history.handles import HANDLES, handles_of
from pipeline.history.history_file import FIRST_SEEN, ID, KEPT_SECONDS, LAST_CHANGED, History
from pipeline.history.recorder import Recorder

SCHEMA = Schema("org.schema.Product", (Table("Product", "product", "products", (Field("id", Kind.NAME, "name"),)),))
MARCH = [int(datetime(2027, 3, day, 9, 30).timestamp()) for day in range(1, 5)]
TENT = {"@type": "Product", "name": "Tent", "url": "https://shop.example/tent", "offers": {"price": 200}}
LISTED = {"@type": "JobPosting", "url": "https://shop.example/jobs"}


def record(node):
    return Record("Product", 0, {"id": [node.get("name", "")]}, node.get("url"), json.dumps(node))


def histories(*builds, step=10):
    """The id, first seen and last changed of each build's rows. The builds are at the times 0, 10, 20..."""
    history, found = History(0, np.zeros((0, 4 + len(HANDLES)), np.int64)), []
    for at, nodes in enumerate(builds):
        handles = np.array([handles_of(record(node)) for node in nodes], np.int64).reshape(-1, len(HANDLES))
        history = history.continued(handles, at * step)
        found.append(history.rows[: len(nodes), [ID, FIRST_SEEN, LAST_CHANGED]].tolist())
    return found


@pytest.mark.parametrize(
    ("before", "after", "is_same"),
    [
        (TENT, TENT | {"offers": {"price": 150}}, True),
        (TENT, TENT | {"name": "Tent, new season"}, True),
        (TENT, TENT | {"url": "https://www.shop.example/p/tent"}, True),
        (TENT, TENT | {"@type": "ProductGroup", "brand": "Alder"}, True),
        (
            TENT | {"sku": "T1"},
            {"@type": "Product", "name": "Dome", "url": "https://shop.example/dome", "sku": "T1"},
            True,
        ),
        (TENT, TENT | {"name": "Stove", "url": "https://shop.example/stove"}, False),
        (
            LISTED | {"@id": "https://shop.example/jobs#1", "title": "Baker", "datePosted": "2027-01-04"},
            LISTED | {"@id": "https://shop.example/jobs#1", "title": "Driver", "datePosted": "2027-02-01"},
            False,
        ),
    ],
)
def test_a_changed_row_is_told_from_a_new_one(before, after, is_same):
    ((old_id, *_),), (row,) = histories([before], [after])
    assert (row[0] == old_id, row[1:]) == (is_same, [0 if is_same else 10, 10])


def test_a_row_that_replaces_another_on_a_list_is_new():
    baker, cook, driver = (LISTED | {"title": title} for title in ("Baker", "Cook", "Driver"))
    assert [row[1] for row in histories([baker, cook], [driver, cook])[1]] == [10, 0]


def test_a_row_that_comes_back_within_a_year_is_known():
    other = TENT | {"name": "Stove", "url": None}
    assert histories([TENT], [other], [other], [TENT])[3][0][1:] == [0, 30]
    assert histories([TENT], [other], [other], [TENT], step=KEPT_SECONDS)[3][0][1] == 3 * KEPT_SECONDS


@settings(max_examples=100, deadline=None, derandomize=True, database=None)
@given(rng=st.integers(0, 2**32).map(random.Random))
def test_ids_are_distinct_and_the_same_rows_in_any_order_keep_theirs(rng):
    def invent():
        choices = {"name": "AB", "url": "uv", "sku": "12", "color": "rg"}
        return [{key: rng.choice(each) for key, each in choices.items() if rng.random() < 0.7} for _ in range(12)]

    first, second = invent(), invent()
    shuffled = rng.sample(second, len(second))
    _, earlier, later = histories(first, second, shuffled)
    assert len({row[0] for row in later}) == len(later)
    assert sorted(zip(map(str, second), earlier, strict=True)) == sorted(zip(map(str, shuffled), later, strict=True))


def build(folder, names, now):
    nodes = [
        TENT | {"name": name.rstrip("*"), "url": f"https://shop.example/{name[0]}", "color": name} for name in names
    ]
    recorder = Recorder(SCHEMA, History.read(folder / "history.sqlite", now))
    write_store(folder / "store", SCHEMA, recorder.noting(map(record, nodes)))
    recorder.finish(folder / "store", folder / "new.sqlite", now)
    (folder / "new.sqlite").replace(folder / "history.sqlite")
    return Store(folder / "store", SCHEMA)


def test_what_is_new_is_what_came_after_the_first_build(tmp_path):
    def say(store, program):
        return respond(store, read_program(program), now=datetime(2027, 3, 4, 12)).text

    newest, since = "sort(_firstSeen desc of @Product())", "since I first read the site, on March 1, 2027"
    with build(tmp_path, ["Axe", "Bag"], MARCH[0]) as store:
        assert say(store, newest) == say(store, f"{newest}[1]") == f"No products have been added {since}."
    build(tmp_path, ["Cup", "Axe", "Bag"], MARCH[1]).close()
    with build(tmp_path, ["Cup", "Axe", "Bag*", "Dish"], MARCH[2]) as store:
        assert say(store, newest) == f"2 products have been added {since}: Dish and Cup."
        assert say(store, f"{newest}[1]") == "The newest product is Dish (March 3, 2027 at 9:30 am)."
        assert say(store, "@Product() filter _lastChanged >= new Date(2027, 3, 3)").endswith(": Bag and Dish.")
        assert say(store, "@Product() filter _firstSeen >= $start_of(day)").endswith("the site on March 1, 2027.")
        standing = StandingQuestion(store, "shop", read_program("monitor(count(@Product())) => notify"))
        assert [entry.name for entry in standing.entries(standing.matches)] == ["Bag", "Dish", "Cup", "Axe"]


def test_a_history_that_cannot_be_read_is_not_overwritten(tmp_path):
    build(tmp_path, ["Axe"], MARCH[0]).close()
    sqlite3.connect(tmp_path / "history.sqlite").execute("PRAGMA user_version = 2").connection.close()
    with pytest.raises(AskSchemaError, match="later release"):
        build(tmp_path, ["Axe"], MARCH[1])
    (tmp_path / "history.sqlite").write_bytes(b"not a database, but long enough to look like one")
    with pytest.raises(AskSchemaError, match="Restore it"):
        build(tmp_path, ["Axe"], MARCH[1])


def test_a_store_without_a_history_says_to_build_again(tmp_path):
    write_store(tmp_path / "store", SCHEMA, [record(TENT)])
    with Store(tmp_path / "store", SCHEMA) as store:
        with pytest.raises(AskSchemaError, match="Build it again"):
            StandingQuestion(store, "shop", read_program("@Product()"))
        with pytest.raises(AskSchemaError, match="Build it again"):
            respond(store, read_program("sort(_firstSeen desc of @Product())"))
