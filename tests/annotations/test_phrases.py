from dataclasses import replace

import pytest

from annotations import dictionary
from annotations.annotate import annotate
from annotations.lexicon import lexicon_entries
from annotations.phrasebook import Phrasebook
from annotations.settings import Level
from askschema.errors import AskSchemaError
from askschema.schema import Kind
from schemaorg.vocabulary import load_vocabulary
from tests.annotations.invented_sites import by_subject, column, site
from tests.pipeline.synthesis.sites import NO_MINING, SITES, annotated


def with_files(folder, level=Level.FULL, encoding="utf-8", **files):
    for name, text in files.items():
        (folder / f"{name}.txt").write_text(text, encoding, newline="\r\n")
    return annotate(*SITES["restaurants"](), level, NO_MINING, folder)


def test_the_lexicon_names_only_what_the_vocabulary_has():
    vocabulary = load_vocabulary()
    subjects = {entry.phrase.subject for entries in lexicon_entries().values() for entry in entries}
    assert {subject.table for subject in subjects} <= set(vocabulary.classes)
    worked_out = {"id", "hourlyPay", "monthlyPay", "onSale", "variant", "venue"}
    named = {part for subject in subjects if subject.field for part in subject.field.split(".")}
    assert named - worked_out <= set(vocabulary.properties)


def test_a_subclass_inherits_phrases_and_keeps_its_own_nouns():
    said = by_subject(annotate(*site("Winery", column("servesCuisine", Kind.TEXT, "Lao")), Level.FULL, NO_MINING))
    assert "verb: serves # food" in said["Winery.servesCuisine"]
    assert "noun: winery" in said["Winery"]
    assert "noun: business" not in said["Winery"]


def test_free_means_no_money_in_the_sites_own_currency():
    said = by_subject(annotated("events")[2])
    assert [subject for subject, lines in said.items() if "adjective: free" in lines] == ["Event.offers.price == 0$eur"]


def test_the_artifact_reads_back(tmp_path):
    book = annotated("restaurants")[2]
    book.write(tmp_path / "annotations.txt")
    rounded = {replace(phrase, score=float(f"{phrase.score:.3f}")) for phrase in book}
    assert set(Phrasebook.read(tmp_path / "annotations.txt")) == rounded


def test_any_line_of_the_artifact_can_be_banned_by_copying_it(tmp_path):
    annotated("restaurants")[2].write(tmp_path / "annotations.txt")
    lines = [line for line in (tmp_path / "annotations.txt").read_text().splitlines() if "  // " in line][::7]
    book = with_files(tmp_path, banned="\n".join(lines))
    assert {phrase.key for phrase in Phrasebook.read(tmp_path / "banned.txt")}.isdisjoint(phrase.key for phrase in book)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_folder_adds_and_overrides_phrases_however_it_was_saved(tmp_path, encoding):
    text = "[restaurant.ServesCuisine]\n\n  Passive Verb :  Famed for #\nbase: kitchen // only\nRestaurant noun: café"
    said = by_subject(with_files(tmp_path, encoding=encoding, phrases=text))
    assert "passive_verb: famed for #" in said["Restaurant.servesCuisine"]
    assert [line for line in said["Restaurant.servesCuisine"] if line.startswith("base")] == ["base: kitchen"]
    assert "noun: café" in said["Restaurant"]


def test_an_own_phrase_is_taken_from_the_property_that_had_it(tmp_path):
    said = by_subject(with_files(tmp_path, phrases="Restaurant.aggregateRating.reviewCount most: best"))
    assert "most: best" in said["Restaurant.aggregateRating.reviewCount"]
    assert "most: best" not in said["Restaurant.aggregateRating.ratingValue"]


def test_lower_levels_use_nothing_that_was_written_for_a_property(tmp_path):
    book = with_files(tmp_path, Level.HEURISTIC, phrases="Restaurant noun: nosh")
    assert {phrase.origin for phrase in book} <= {"name", "description", "type", "derived"}


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("Restaurant.servesCusine base: food", "Did you mean 'servesCuisine'"),
        ("Resturant noun: place", "Did you mean 'Restaurant'"),
        ("Restaurant.servesCuisine verbs: serves #", "Did you mean 'verb'"),
        ("Restaurant.servesCuisine verb: serves", "needs one #"),
        ("Restaurant.priceRange == enum cheep adjective: thrifty", "cheap"),
        ("verb: serves #", "header"),
        ("serves thai", "category: phrase"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, line, complaint):
    with pytest.raises(AskSchemaError, match=r"phrases.txt, line 2") as raised:
        with_files(tmp_path, phrases=f"// mine\n{line}")
    assert complaint in str(raised.value)


@pytest.mark.parametrize(
    ("change", "before", "after"),
    [
        (dictionary.plural_verb, "specializes in #", "specialize in #"),
        (dictionary.plural_verb, "went to #", "went to #"),
        (dictionary.embed, "when did # come out", "when # came out"),
        (dictionary.embed, "how long is #", "how long # is"),
    ],
)
def test_inflection(change, before, after):
    assert change(before) == after
