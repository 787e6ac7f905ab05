"""A user's own words find the stored values that they mean, and no others."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askschema.answers import respond
from askschema.thingtalk import ast, match
from tests.askschema.store.cafes import SCHEMA, ask

ANNEX, DOOR, ZOE, AUSTIN, MINNESOTA, KOELN, SEATTLE, CHARLESTON, ST_LOUIS = range(9)
CITY, REGION, COUNTRY = (f"address.address{part}" for part in ("Locality", "Region", "Country"))


def find(store, field, words):
    condition = match(SCHEMA.tables[0].by_name[field], words, SCHEMA.namespace)
    answer = respond(store, ast.Filter(ast.Source("", "Cafe"), condition))
    return [int(row["url"].rpartition("/")[2]) for row in answer.rows], answer


@pytest.mark.parametrize(
    ("field", "words", "rows"),
    [
        ("id", "blue door", [DOOR, ANNEX]),
        ("id", "the BLUE door cafe", [DOOR, ANNEX]),
        ("id", "zoe 's fish and chips", [ZOE]),
        ("id", "zoes fish n chips", [ZOE]),
        ("id", "kaffee konig", [KOELN]),
        ("id", "heaven seven", [SEATTLE]),
        ("id", "bob'); drop table t0;--", [ST_LOUIS]),
        ("servesCuisine", "thai", [DOOR]),
        ("servesCuisine", "thai food", [DOOR]),
        ("servesCuisine", "noodle", [DOOR]),
        ("servesCuisine", "smoothie", [ZOE]),
        ("servesCuisine", "steakhouses", [ZOE]),
        ("amenityFeature", "wifi", [ANNEX, DOOR]),
        ("amenityFeature", "wi-fi", [ANNEX, DOOR]),
        ("founder", "jk marsh", [ZOE]),
        ("founder", "j . k . marsh", [ZOE]),
        ("description", "pastry", [DOOR]),
        ("knowsLanguage", "german", [DOOR]),
        ("knowsLanguage", "en", [DOOR]),
        ("telephone", "(585) 555 0142", [DOOR]),
        ("email", "hello@BLUE-door.example", [DOOR]),
        ("address.postalCode", "10012", [ANNEX]),
        ("owner", "harbour holdings", [DOOR]),
        (REGION, "colorado", [ZOE]),
        (REGION, "ny", [ANNEX, DOOR]),
        (COUNTRY, "germany", [KOELN]),
        (CITY, "new york", [ANNEX]),
        (CITY, "rochester, minnesota", [MINNESOTA]),
        (CITY, "texas", [AUSTIN]),
        (CITY, "germany", [KOELN]),
        ("geo", "rochester", [DOOR, MINNESOTA]),
        ("geo", "rochester , new york", [DOOR]),
        ("geo", "new york", [ANNEX, DOOR]),
        ("geo", "new york, new york", [ANNEX]),
        ("geo", "nyc", [ANNEX]),
        ("geo", "austin tx", [AUSTIN]),
        ("geo", "austin texas usa", [AUSTIN]),
        ("geo", "st. louis", [ST_LOUIS]),
        ("geo", "main st.", [DOOR, ZOE]),
        ("geo", "main street in denver", [ZOE]),
        ("geo", "12 n main st, rochester ny 14604", [DOOR]),
        ("geo", "houston street", [ANNEX]),
        ("geo", "80202", [ZOE]),
        ("geo", "seattle", [SEATTLE]),
        ("geo", "washington state", [SEATTLE]),
        ("geo", "pike hall", [SEATTLE]),
    ],
)
def test_words_match_without_comment(cafes, field, words, rows):
    found, answer = find(cafes, field, words)
    assert found == rows
    assert answer.text.startswith("There ")


@pytest.mark.parametrize(
    ("field", "words", "rows", "said"),
    [
        ("servesCuisine", "tahi", [DOOR], "near spelling “Thai”"),
        ("id", "mountian brew", [CHARLESTON], "near spelling “Mountain Brew”"),
        ("knowsLanguage", "germen", [DOOR], "near spelling “German”"),
        ("geo", "denvre", [ZOE], "near spelling “Denver”"),
        (COUNTRY, "germny", [KOELN], "near spelling “Germany”"),
        ("id", "door blue", [ANNEX, DOOR], "each of its words"),
        ("sponsor", "mit", [DOOR], "to mean Massachusetts Institute of Technology"),
        ("sponsor", "ucla", [ANNEX], "to mean University of California, Los Angeles"),
        ("sponsor", "uc los angeles", [ANNEX], "to mean University of California, Los Angeles"),
        ("sponsor", "penn state", [ZOE], "to mean Pennsylvania State University"),
        ("sponsor", "british broadcasting corporation", [SEATTLE], "to mean BBC"),
        ("geo", "downtown seattle", [SEATTLE], "to mean Seattle"),
        ("geo", "phoenix", [CHARLESTON], "to mean The Phoenix"),
        ("geo", "cologne", [KOELN], "to mean Köln, Germany"),
        ("geo", "hoboken", [ANNEX], "within 10 miles (16 km) of Hoboken, New Jersey"),
    ],
)
def test_a_looser_match_is_stated(cafes, field, words, rows, said):
    found, answer = find(cafes, field, words)
    assert found == rows
    assert said in answer.text


@pytest.mark.parametrize(
    ("field", "words"),
    [
        ("servesCuisine", "tha"),
        ("servesCuisine", "shai"),
        ("servesCuisine", "thai noodles"),  # two values, not one
        ("founder", "mark"),
        ("founder", "mob"),
        ("address.postalCode", "14605"),
        ("telephone", "+1 685-555-0142"),
        ("email", "hello@blue.door.example"),
        ("knowsLanguage", "french"),
        (REGION, "virginia"),
        (CITY, "york"),
        ("geo", "houston"),
        ("geo", "austin, minnesota"),
        ("geo", "main street in austin"),
        ("geo", "80203"),
        ("geo", "mongolia"),
    ],
)
def test_words_that_only_resemble_a_value_match_nothing(cafes, field, words):
    found, answer = find(cafes, field, words)
    assert (found, answer.status) == ([], "no_results")
    assert answer.text.rpartition(". ")[2].startswith("There are no cafes")


@pytest.mark.parametrize(
    "program",
    [
        'CAFES filter !(geo == new Location("narnia"))',
        'count(CAFES filter distance(geo, new Location("narnia")) <= 5km)',
    ],
)
def test_an_unknown_place_is_reported(cafes, program):
    answer = ask(cafes, program)
    assert (answer.status, answer.value) == ("no_results", None)
    assert answer.text.startswith("I can't find a place called “narnia”.")


NEAREST = "sort(distance(geo, $location.current_location) asc of CAFES)"


def test_a_misspelt_place_measures_from_the_same_point_as_its_right_spelling(cafes):
    assert ask(cafes, NEAREST, near="Rochestr") == ask(cafes, NEAREST, near="Rochester")


@pytest.mark.parametrize("area", ["Texas", "Texsa", "TX", "Mongolia"])
def test_a_state_or_a_country_is_no_point_to_measure_from(cafes, area):
    answer = ask(cafes, NEAREST, near=area)
    assert answer.status == "needs_location" and "too large" in answer.text


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(
    field=st.sampled_from(["id", "geo", CITY, "sponsor", "knowsLanguage", "telephone", "email", "description"]),
    words=st.text(st.characters(), max_size=12)
    | st.lists(st.sampled_from([*"\"*|'.,^-$%\\", "in", "the", "NEAR", "OR", "st", "0c"])).map(" ".join),
)
def test_any_text_is_only_text(cafes, field, words):
    assert find(cafes, field, words)[1].status in ("answered", "no_results")
