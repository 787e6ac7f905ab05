import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotations.heuristics import heuristic_phrases
from annotations.phrasebook import Phrasebook
from askschema.errors import AskSchemaError
from askschema.schema import Kind
from schemaorg.vocabulary import load_vocabulary
from tests.annotations.invented_sites import by_subject, column, site

PERSON = {"target": "Person"}


def said(table, *columns):
    return by_subject(heuristic_phrases(*site(table, *columns)))


@pytest.mark.parametrize(
    ("name", "kind", "details", "condition", "line"),
    [
        ("pairsWith", Kind.TEXT, {}, "", "verb: pairs with #"),
        ("usesGrape", Kind.TEXT, {}, "", "property: # grape"),
        ("bottledBy", Kind.ENTITY, PERSON, "", "passive_verb: bottled by #"),
        ("importer", Kind.ENTITY, PERSON, "", "passive_verb: imported by #"),
        ("memberOf", Kind.ENTITY, {}, "", "reverse_property: member of #"),
        ("fromRegion", Kind.TEXT, {}, "", "preposition: from #"),
        ("productLine", Kind.TEXT, {}, "", "base: line"),
        ("currenciesAccepted", Kind.TEXT, {}, "", "verb: accepts #"),
        ("numberOfMedals", Kind.NUMBER, {}, "", "counts: medal"),
        ("harvestDate", Kind.DATE, {}, "", "passive_verb: harvested #"),
        ("pickupTime", Kind.TIME, {}, "", "ask: when can i pick up at #"),
        ("agingTime", Kind.MEASURE, {"unit": "s"}, "", "most: longest"),
        ("returnsAllowed", Kind.BOOLEAN, {}, " == true", "verb: allows returns"),
        ("returnsAllowed", Kind.BOOLEAN, {}, " == false", "verb: doesn't allow returns"),
        ("filtered", Kind.BOOLEAN, {}, " == false", "adjective: unfiltered"),
        ("hasCork", Kind.BOOLEAN, {}, " == false", "preposition: without cork"),
        ("itemCondition", Kind.ENUM, {"members": ("UsedCondition",)}, " == enum UsedCondition", "adjective: used"),
        ("award", Kind.TEXT, {}, "", "verb: won #"),
        ("byArtist", Kind.ENTITY, PERSON, "", "passive_verb: performed by #"),
    ],
)
def test_a_name_its_type_and_its_description_give_phrases(name, kind, details, condition, line):
    assert line in said("Product", column(name, kind, **details))[f"Product.{name}{condition}"]


def test_tables_get_their_everyday_words():
    assert {"noun: song", "noun: track", "indefinite: something"} <= said("MusicRecording")["MusicRecording"]
    assert {"pronoun: who", "indefinite: someone"} <= said("Patient")["Patient"]


def test_a_types_own_words_go_to_its_main_field_only():
    phrases = said(
        "Hotel",
        column("faxNumber", Kind.PHONE),
        column("starRating.ratingValue", Kind.RATING, label="star rating"),
        column("aggregateRating.ratingValue", Kind.RATING, label="rating", fill=0.5),
        column("checkinTime", Kind.TIME),
        column("checkoutTime", Kind.TIME),
    )
    assert "base: phone number" not in phrases["Hotel.faxNumber"]
    assert "most: best" in phrases["Hotel.aggregateRating.ratingValue"]
    assert "base: star rating" not in phrases["Hotel.aggregateRating.ratingValue"]
    assert "base: checkin time" in phrases["Hotel.checkinTime"]
    assert "least: earliest" not in phrases["Hotel.checkinTime"] | phrases["Hotel.checkoutTime"]


def test_the_city_stands_for_the_place_only_where_there_is_none():
    city = column("address.addressLocality", Kind.TEXT, label="locality")
    assert "preposition: in #" in said("Store", city)["Store.address.addressLocality"]
    with_place = said("Store", city, column("geo", Kind.PLACE, label="address"))
    assert "preposition: in #" in with_place["Store.geo"] - with_place["Store.address.addressLocality"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.sampled_from(sorted(load_vocabulary().properties)) | st.from_regex(r"[a-z_][A-Za-z0-9_]{0,12}", fullmatch=True),
    st.sampled_from([kind for kind in Kind if kind != Kind.NAME]),
    st.booleans(),
)
def test_any_property_gets_a_base_noun_and_phrases_that_read_back(tmp_path_factory, name, kind, many):
    phrases = heuristic_phrases(*site("Event", column(name, kind, many=many, members=("OnSale",), unit="s")))
    assert name == "id" or any(p.subject.field == name and p.category == "base" for p in phrases)
    path = tmp_path_factory.getbasetemp() / "annotations.txt"
    Phrasebook(phrases).write(path)
    assert {phrase.key for phrase in Phrasebook.read(path)} == {phrase.key for phrase in phrases}


def test_a_wrong_model_folder_is_named(tmp_path):
    with pytest.raises(AskSchemaError, match="is not a spaCy model"):
        heuristic_phrases(*site("Event"), spacy_model=str(tmp_path))
