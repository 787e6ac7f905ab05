"""The files in faults/, from their markup to typed rows."""

import json
from pathlib import Path

import pytest

from askschema.records import Price
from askschema.values.hours import show_hours

FOLDER = Path(__file__).parents[1] / "faults"


@pytest.fixture
def fault(site):
    return lambda name: site([json.loads(line) for line in (FOLDER / f"{name}.jsonl").read_bytes().splitlines()])


def test_one_mistyped_rating_does_not_change_the_scale(fault):
    shop = fault("one-mistyped-rating")
    assert shop.field("Product", "aggregateRating.ratingValue").scale == 5
    assert "aggregateRating.ratingValue" not in shop.records[-1].cells
    assert [(value.count, "45" in value.reason) for value in shop.findings.dropped_values] == [(1, True)]


def test_specifications_do_not_crowd_out_the_price(fault):
    assert {"brand", "offers.price"} <= fault("sixty-specifications").kinds("Product").keys()


def test_text_that_looks_like_units_stays_text(fault):
    cells = fault("text-that-looks-like-units").records[0].cells
    found = [cells[f"additionalProperty.{name}"] for name in ("network", "warranty", "version", "tsvet", "memory")]
    assert found == [["4G"], ["12 M"], ["1.10"], ["red"], [8e9]]


def test_opening_hours(fault):
    hours = {row.cells["id"][0]: show_hours(row.cells["openingHours"]) for row in fault("opening-hours").records}
    assert hours == {
        "AmPm": ["Mon 9 am to 5 pm"],
        "Plain": ["every day 9 am to 5 pm"],
        "NineFive": ["Mon–Fri 9 am to 5 pm"],
        "Expired": ["Mon 9 am to 5 pm", "Mon all day from December 23, 2019 until December 24, 2019"],
        "Override": ["Mon 9 am to noon", "Tue–Sun 9 am to midnight"],
        "Except": ["Tue–Sun 9 am to 5 pm"],
        "Shift": ["Mon–Fri 11 am to 2 pm", "Sat 6 pm to 11 pm"],
        "German": ["Tue–Sun 11 am to 11 pm"],
        "French": ["Tue–Sat 11 am to 11 pm"],
        "Night": ["Sun 8 pm to 4 am"],
    }


@pytest.mark.parametrize("name", ["property-listings", "offers-beside-flats"])
def test_each_home_has_its_price_rooms_and_size(fault, name):
    rows = [row.cells for row in fault(name).records]
    assert len(rows) == 6
    assert all(row.keys() >= {"offers.price", "numberOfRooms", "floorSize"} for row in rows)
    assert (rows[0]["offers.price"], rows[0]["floorSize"]) == ([Price(240000, "gbp")], [61])
