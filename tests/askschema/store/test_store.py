"""Writing, opening and sharing a store."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from askschema.answers import respond
from askschema.errors import AskSchemaError
from askschema.records import Record
from askschema.schema import Field, Kind, Schema, Table
from askschema.store import Store, write_store
from askschema.thingtalk import read_program
from tests.askschema.store.cafes import ask

FIELDS = (Field("id", Kind.NAME, "name"), Field("size", Kind.NUMBER, "size"))
THINGS = Schema("things", (Table("Thing", "thing", "things", FIELDS),))


def things(count):
    return (Record("Thing", n, {"id": [f"Thing {n}"], "size": [n]}, None, "{}") for n in range(count))


def count(store):
    return respond(store, read_program("count(@Thing() filter size >= 0)")).value


def test_a_rebuild_leaves_an_open_store_its_own_rows(tmp_path):
    path = tmp_path / "it's [a] st*re#%" / "n=1" / "store"
    assert write_store(path, THINGS, things(2)) == {"Thing": 2}
    with Store(path, THINGS) as old:
        write_store(path, THINGS, things(5))
        with Store(path, THINGS) as new:
            assert (count(old), count(new)) == (2, 5)


def test_a_failed_write_keeps_the_last_store_and_leaves_nothing(tmp_path):
    def failing():
        yield from things(1)
        raise OSError("disk full")

    write_store(tmp_path / "store", THINGS, things(3))
    with pytest.raises(OSError, match="disk full"):
        write_store(tmp_path / "store", THINGS, failing())
    assert [path.name for path in tmp_path.iterdir()] == ["store"]
    with Store(tmp_path / "store", THINGS) as store:
        assert count(store) == 3


def test_another_folder_is_not_replaced(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(AskSchemaError, match="is not a store"):
        write_store(tmp_path, THINGS, things(1))
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_a_path_that_duckdb_cannot_write_is_explained(tmp_path):
    with pytest.raises(AskSchemaError, match="question mark"):
        write_store(tmp_path / "why?" / "store", THINGS, things(1))


def test_the_deepest_and_the_widest_programs_run(cafes):
    assert ask(cafes, "CAFES" + "[1 : 5]" * 30).total == 5
    assert ask(cafes, f"CAFES filter in_array(rating, {list(range(60))})").total == 2
    with pytest.raises(AskSchemaError, match="at most 64"):
        ask(cafes, f"CAFES filter in_array(rating, {list(range(1000))})")


def test_a_table_may_be_empty(tmp_path):
    write_store(tmp_path / "store", THINGS, [])
    with Store(tmp_path / "store", THINGS) as store:
        assert respond(store, read_program("@Thing()")).text == "There are no things."


def test_a_missing_damaged_or_foreign_store_is_refused(tmp_path):
    write_store(tmp_path / "good", THINGS, things(1))
    for name in ("rows.duckdb", "index.sqlite"):
        shutil.copytree(tmp_path / "good", tmp_path / name)
        (tmp_path / name / name).write_text("not a database")
    other = Schema("things", (replace(THINGS.tables[0], fields=FIELDS[:1]),))
    for name, schema in (("none", THINGS), ("rows.duckdb", THINGS), ("index.sqlite", THINGS), ("good", other)):
        with pytest.raises(AskSchemaError, match="Build the agent again"):
            Store(tmp_path / name, schema)


def test_a_slow_query_is_stopped_and_the_store_goes_on(tmp_path):
    write_store(tmp_path / "store", THINGS, things(20_000))
    pairs = "(@Thing() join @Thing()) filter first.id == second.id || first.size <= second.size"
    with Store(tmp_path / "store", THINGS, time_limit=0.3) as store:
        with pytest.raises(AskSchemaError, match="Ask a narrower question"):
            respond(store, read_program(pairs))
        assert respond(store, read_program("count(@Thing())")).value == 20_000


def test_threads_get_their_own_answers(cafes):
    programs = [f'CAFES filter geo == new Location("{city}")' for city in ("denver", "rochester", "koln", "narnia")]
    expected = [ask(cafes, program) for program in programs]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda program: ask(cafes, program), programs * 30)) == expected * 30
