"""Leaving things out."""

import pytest

from tests.askschema.search.sites import ask, names

NUT_FREE = {"Lemon Sorbet", "Berry Cake"}


@pytest.mark.parametrize(
    "condition",
    [
        '_words =~ "desserts" && !(_words =~ "nuts")',
        '_words =~ "desserts" && !(_words =~ "any nut")',
        '_words =~ "desserts" && !contains~(recipeIngredient, "nuts")',
        '_words =~ "nut free desserts"',
        '_words =~ "desserts without nuts"',
        '_words =~ "I have a nut allergy, any desserts?"',
        '_words =~ "desserts, but I\'m allergic to tree nuts and penuts"',
    ],
)
def test_kinds_steps_and_false_claims_all_count(recipes, condition):
    """Walnuts, almonds in a step, marzipan, peanut butter under "nut-free", and no list at all."""
    answer = ask(recipes, condition)
    assert set(names(answer.rows)) == NUT_FREE
    assert not {"Walnut Tart", "Plum Crumble", "Marzipan Hearts", "Oat Bites"} & set(names(answer.related))
    assert "I left out recipes that mention" in answer.text and "check the ingredients" in answer.text


@pytest.mark.parametrize(
    ("thing", "kept", "left_out"),
    [
        ("dairy", {"Lentil Stew", "Oat Bites"}, {"Bean Bake", "Plum Crumble", "Turkey Soup"}),
        ("nuts", {"Prawn Linguine"}, set()),  # nutmeg
        ("peanuts", {"Walnut Tart"}, {"Oat Bites"}),
        ("gluten", {"Berry Cake"}, {"Prawn Linguine", "Walnut Tart"}),
        ("meat", {"Bean Bake"}, {"Leek Soup", "Turkey Soup Dumplings"}),
        ("shellfish or sesame", {"Leek Soup"}, {"Prawn Linguine", "Aubergine Dip"}),
        ("eggplant", {"Walnut Tart"}, {"Aubergine Dip"}),
        ("sour cream", {"Plum Crumble"}, {"Turkey Soup"}),
        ("carots", {"Leek Soup"}, {"Roast Turkey Soup"}),
    ],
)
def test_what_only_sounds_like_the_thing_is_kept(recipes, thing, kept, left_out):
    found = set(names(ask(recipes, f'!(_words =~ "{thing}")', limit=20).rows))
    assert kept <= found and not left_out & found


def test_a_stated_absence_is_no_match_and_ranks_first(recipes):
    assert "Berry Cake" not in names(ask(recipes, '_words =~ "gluten"').rows)
    assert names(ask(recipes, '_words =~ "gluten free dessert"').rows)[0] == "Berry Cake"


def test_less_is_a_denial_too(recipes):
    assert not {"Walnut Tart", "Berry Cake"} & set(names(ask(recipes, '_words =~ "eggless dessert"').rows))
    assert "Lemon Sorbet" in names(ask(recipes, '_words =~ "eggless dessert"').rows)


def test_a_material_is_left_out_with_its_kinds(shop):
    assert names(ask(shop, '!(material =~ "leather")').rows) == ["Scout Belt"]


def test_a_yes_promises_only_what_the_site_says(recipes):
    answer = ask(recipes, 'id =~ "lemon sorbet" && !(_words =~ "eggs")')
    assert answer.text.startswith("Yes, Lemon Sorbet does not mention “eggs”.") and "safe" not in answer.text
