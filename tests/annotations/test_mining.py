"""Mining with the real default models."""

from dataclasses import replace

import pytest
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from annotations.heuristics import heuristic_phrases
from annotations.mining.miner import mine
from annotations.mining.models import Models
from annotations.mining.paraphrases import paraphrased_phrases
from annotations.phrasebook import Phrasebook
from annotations.phrases import Subject
from annotations.settings import MiningSettings
from askschema.errors import AskSchemaError
from askschema.schema import Kind
from tests.annotations.invented_sites import by_subject, column, site

FILMS = site(
    "Movie",
    column("actor", Kind.ENTITY, "Tom Hanks, Julia Roberts", target="Person", many=True),
    column("director", Kind.ENTITY, "Ridley Scott, Spike Lee", target="Person"),
    column("datePublished", Kind.DATE),
    column("childrenAllowed", Kind.BOOLEAN),
    names="Harbor Lights",
)
STAFF = site("Person", column("worksFor", Kind.ENTITY, "Google", target="Organization"))


def mined(where, settings, covered=()):
    return mine(*where, heuristic_phrases(*where), set(covered), settings, 0)


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    return MiningSettings(cache=str(tmp_path_factory.mktemp("cache")))


@pytest.fixture(scope="module")
def films(settings):
    return mined(FILMS, settings)


def test_everyday_words_are_found(films):
    said = by_subject(films)
    assert "noun: film" in said["Movie"]
    assert {"verb: stars #", "preposition: with #"} <= said["Movie.actor"]
    assert {"passive_verb: released #", "base: release date"} <= said["Movie.datePublished"]
    assert "adjective: child friendly" in said["Movie.childrenAllowed == true"]
    assert all(not phrase.fault() and 0 <= phrase.score <= 1 for phrase in films)


def test_near_misses_and_opposites_are_dropped(films):
    said = {subject: " ".join(lines) for subject, lines in by_subject(films).items()}
    assert "direct" not in said["Movie.actor"]
    assert "star" not in said["Movie.director"]
    assert "produce" not in said["Movie.actor"] + said["Movie.director"]  # the site lacks producers
    assert "prohibit" not in said["Movie.childrenAllowed == true"]


def test_a_second_run_gives_the_same_with_no_model(films, settings, monkeypatch):
    monkeypatch.delattr(Models, "_masked")
    monkeypatch.delattr(Models, "_causal")
    assert mined(FILMS, settings) == films


def test_covered_subjects_need_no_model_and_an_unknown_model_is_named(tmp_path):
    broken = MiningSettings(masked_model=str(tmp_path), cache=str(tmp_path / "cache"))
    assert mined(STAFF, broken, [Subject("Person"), Subject("Person", "worksFor")]) == []
    with pytest.raises(AskSchemaError, match=r"mining\.masked_model"):
        mined(STAFF, broken)


def test_each_model_can_be_switched_off(films, settings):
    assert {phrase.origin for phrase in mined(FILMS, replace(settings, gpt2=False))} == {"bert"}
    assert mined(FILMS, replace(settings, bert=False, gpt2=False)) == []


def test_sentences_scored_as_one_tree_agree_with_the_plain_model(settings):
    sentences = ["The wine pairs with fish.", "The wine pairs at fish.", "The wine is made in Chile."]
    tokenizer = AutoTokenizer.from_pretrained(settings.causal_model)
    model = AutoModelForCausalLM.from_pretrained(settings.causal_model)
    for sentence, score in zip(sentences, Models(settings).log_probabilities(sentences), strict=True):
        ids = torch.tensor([tokenizer.encode(tokenizer.eos_token + sentence)])
        plain = model(ids).logits[0, :-1].log_softmax(-1).gather(1, ids[0, 1:, None]).sum().item()
        assert score == pytest.approx(plain, rel=0.05)


def test_only_paraphrases_that_parse_alike_become_phrases(settings):
    shop = site("Restaurant", column("servesCuisine", Kind.TEXT, "pizza"))
    book = Phrasebook(heuristic_phrases(*shop))

    def survivors(parse):
        return paraphrased_phrases(*shop, book, parse, replace(settings, paraphrase_model="google/flan-t5-small"), 0)

    found = survivors(lambda question: "servesCuisine")
    assert found
    assert all(phrase.origin == "paraphrase" and phrase.text.count("#") == 1 for phrase in found)
    assert not {phrase.key for phrase in found} & {phrase.key for phrase in book}
    assert survivors(lambda question: f"servesCuisine {question}") == []
