"""A store of two invented events, as release 0.3.0 wrote it."""

import tarfile
from pathlib import Path

from askschema.answers import respond
from askschema.schema import Schema
from askschema.store import Store
from askschema.thingtalk import read_program


def test_it_opens_and_answers(tmp_path):
    with tarfile.open(Path(__file__).with_name("format-1.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    expected = {
        "offers.price <= 10$usd": ["Boat Show"],
        "startDate >= new Date(2021)": ["Night Market"],
        'size =~ "xl"': ["Night Market"],
        "!(openingHours <= new Time(22, 0))": ["Night Market"],
        "contains(openingHours, new Date(enum friday))": ["Boat Show", "Night Market"],
    }
    with Store(tmp_path / "store", Schema.read(tmp_path / "schema.json")) as store:
        answers = {each: respond(store, read_program(f"@Event() filter {each}")) for each in expected}
    assert {each: [row["name"] for row in answer.rows] for each, answer in answers.items()} == expected
