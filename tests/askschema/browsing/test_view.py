"""Cards, conditions, refinements and completions, on an invented recipe site and an invented shop."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askschema.answers import respond
from askschema.browsing.completions import MOST, Completer
from askschema.browsing.marks import Marker
from askschema.browsing.refinements import refinements, round_up
from askschema.browsing.view import view_of
from askschema.thingtalk import read_program
from tests.askschema.search.sites import NOW, ask, program

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def view(store, text):
    return view_of(store, store.search(now=NOW), ask(store, text, brief=True))


def shown(pieces):
    return "".join(f"[{piece}]" if at % 2 else piece for at, piece in enumerate(pieces))


def lines(card):
    return [shown(card.name), *(f"{fact.label}: {shown(fact.text)}" for fact in card.facts)]


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ('_words =~ "nutmeg"', ["Prawn Linguine", "Total time: 15 minutes", "Ingredient: a pinch of [nutmeg]"]),
        ('contains~(recipeIngredient, "tahini")', ["Aubergine Dip", "Total time: 10 minutes", "Ingredient: [tahini]"]),
        ('_words =~ "eggplants"', ["[Aubergine] Dip", "Total time: 10 minutes"]),
        ('_words =~ "linguinne"', ["Prawn [Linguine]", "Total time: 15 minutes"]),
    ],
)
def test_a_card_has_its_types_facts_and_shows_where_the_words_matched(recipes, condition, expected):
    assert lines(view(recipes, condition).cards[0]) == expected


def test_a_card_shows_the_variant_that_matched(shop):
    card = view(shop, '_words =~ "rust tarn"').cards[0]
    assert lines(card) == ["[Tarn] Fleece", "Price: $60", "Color: [Rust]", "Size: M"]


def test_ingredients_that_were_asked_for_are_a_list_and_not_in_the_heading(recipes):
    seen = view(recipes, '[recipeIngredient] of T filter id =~ "walnut tart"')
    assert seen.paragraphs == ["Here are the ingredients of Walnut Tart."]
    assert seen.cards[0].passages[0].items == ["walnuts", "flour", "2 eggs"]


def test_a_quotation_and_near_misses_are_set_apart(shop):
    quoted = view(shop, 'id =~ "fell dome tent" && _answer =~ "what are the poles made of"')
    assert quoted.paragraphs[:2] == ["From the description of Fell Dome Tent:", "The poles are aluminium."]
    seen = view(shop, '_words =~ "dome tent"')
    assert len(seen.cards) == 1 and "Moor Tunnel [Tent]" in [shown(card.name) for card in seen.near_misses]


def test_each_condition_can_be_removed(recipes):
    parts = ['_words =~ "soup"', "!(totalTime >= 1h)", '!(_words =~ "leek")']
    chips = view(recipes, " && ".join(parts)).conditions
    assert [chip.label for chip in chips] == ["“soup”", "Under 1 hour", "Without “leek”"]
    for at, chip in enumerate(chips):
        assert read_program(chip.program) == program(recipes, " && ".join(parts[:at] + parts[at + 1 :]))


@pytest.mark.parametrize("text", ["offers.price >= 1$usd", 'count(T filter !(_words =~ "belt"))'])
def test_a_refinements_count_is_what_choosing_it_gives(shop, text):
    found = refinements(shop, shop.search(now=NOW), program(shop, text))
    assert len(found) > 1
    assert [each.count for each in found] == [respond(shop, read_program(each.program)).total for each in found]


@seeded
@given(st.floats(0.01, 1e9))
def test_a_budget_is_a_little_above_its_amount(amount):
    assert amount <= round_up(amount) * (1 + 1e-9) <= 1.51 * amount


@pytest.mark.parametrize(
    ("typed", "expected"),
    [("tun", "Moor Tunnel Tent"), ("steel p", "Steel Tent Pegs"), ("cook", "Cooking"), ("dome te", "dome tent")],
)
def test_completions_come_from_names_values_and_words(shop, typed, expected):
    assert expected in [each.text for each in Completer(shop, ()).complete(typed)]


def test_no_word_is_suggested_that_no_row_has_with_the_others(shop):
    assert Completer(shop, ()).complete("kettle te") == []


@seeded
@given(st.text(max_size=20) | st.lists(st.sampled_from([*'"*^:() ', "tent", "NEAR", "AND", "te"])).map("".join))
def test_any_text_can_be_completed_and_marked(shop, text):
    assert len(Completer(shop, ["Tents under $200"]).complete(text)) <= MOST
    assert "".join(Marker(program(shop, 'id =~ "tent"'), None).mark(text)) == text
