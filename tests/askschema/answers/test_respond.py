"""Answers to programs about the invented cafes."""

import json
from pathlib import Path

import pytest

from askschema.errors import AskSchemaError
from tests.askschema.store.cafes import ask

ROCHESTER = (43.16, -77.61)
CASES = [block.splitlines() for block in Path(__file__).with_name("sentences.txt").read_text("utf-8").split("\n\n")[1:]]


@pytest.mark.parametrize(("program", "understood", "text"), CASES, ids=[case[0] for case in CASES])
def test_sentences(cafes, program, understood, text):
    answer = ask(cafes, program, near=ROCHESTER)
    assert (answer.understood, " ".join((answer.text, *answer.notes))) == (understood, text)


def test_json_has_the_rows_as_data_and_as_text(cafes):
    answer = ask(cafes, "[wait, telephone] of CAFES filter !(offers.price >= 20$usd) && offers.price >= 10$usd")
    data = json.loads(json.dumps(answer.to_dict()))
    assert data == answer.to_dict()
    assert (data["status"], data["total"], data["value"]) == ("answered", 1, None)
    assert data["rows"] == [
        {
            "name": "The Blue Door",
            "url": "https://cafes.example/cafe/1",
            "wait": 5400,
            "telephone": "+1 585-555-0142",
            "offers.price": [19.99],
            "offers.price.currency": ["USD"],
        }
    ]
    shown = [(column["label"], data["display"][0][column["key"]]) for column in data["columns"]]
    assert shown == [
        ("Cafe", "The Blue Door"),
        ("Wait", "1 hour 30 minutes"),
        ("Phone number", "+1 585-555-0142"),
        ("Price", "$19.99"),
    ]
    assert json.loads(answer.markup[0]) == {"@type": "Cafe", "name": "The Blue Door"}
    assert "markup" not in data


@pytest.mark.parametrize(
    ("program", "status", "value"),
    [
        ("count(CAFES)", "answered", 9),
        ("count(CAFES filter rating >= 5)", "answered", 0),
        ("avg(rating of CAFES)", "answered", 4),
        ("min(priceRange of CAFES)", "answered", "cheap"),
        ("max(foundingDate of CAFES)", "answered", "2020-01-01"),
        ("sum(offers.price of CAFES)", "answered", None),  # two currencies
        ("avg(rating of CAFES filter rating >= 5)", "no_results", None),
    ],
)
def test_aggregates(cafes, program, status, value):
    answer = ask(cafes, program)
    assert (answer.status, answer.value) == (status, value)


@pytest.mark.parametrize(
    "program", ["sort(id desc of CAFES)", "sort(rating desc of CAFES)[2 : 5]", "CAFES filter rating >= 0"]
)
def test_pages_make_up_the_whole_under_one_sentence(cafes, program):
    whole, pages = ask(cafes, program), [ask(cafes, program, offset=offset, limit=2) for offset in range(0, 12, 2)]
    assert [row for page in pages for row in page.rows] == list(whole.rows)
    assert {(page.text, page.total) for page in pages} == {(whole.text, len(whole.rows))}


@pytest.mark.parametrize("near", [ROCHESTER, list(ROCHESTER), "43.16, -77.61", "Rochester NY", "14604"])
def test_near_is_coordinates_or_a_name(cafes, near):
    answer = ask(cafes, "CAFES filter geo == HERE", near=near)
    assert [row["name"] for row in answer.rows] == ["The Blue Door"]
    assert answer.rows[0]["distance"] < 1


@pytest.mark.parametrize(("near", "text"), [(None, "I need to know where you are"), ("narnia", "I can't find a place")])
def test_without_a_location_it_asks_for_one(cafes, near, text):
    answer = ask(cafes, "sort(distance(geo, HERE) asc of CAFES)[1]", near=near)
    assert (answer.status, answer.understood) == ("needs_location", "The nearest cafe.")
    assert answer.text.startswith(text)


def test_a_distance_to_a_citys_centre_is_marked(cafes):
    answer = ask(cafes, "CAFES filter geo == HERE", near="austin")
    assert [row["name"] for row in answer.rows] == ["Bean There"]
    assert any("centre of the city" in note for note in answer.notes)


@pytest.mark.parametrize(
    ("program", "options", "message"),
    [
        ("CAFES", {"limit": 0}, "1 to 1,000 rows"),
        ("CAFES", {"offset": -1}, "offset"),
        ("CAFES", {"near": (95, 0)}, "not on the map"),
        ("CAFES", {"near": (float("nan"), 0)}, "not on the map"),
        ("CAFES", {"near": (1, 2, 3)}, "not a location"),
        ("CAFES filter ratng >= 1", {}, "Did you mean 'rating'"),
        ("CAFES filter foundingDate >= $now + 99999year", {}, "not in the calendar"),
    ],
)
def test_bad_requests_are_explained(cafes, program, options, message):
    with pytest.raises(AskSchemaError, match=message):
        ask(cafes, program, **options)
