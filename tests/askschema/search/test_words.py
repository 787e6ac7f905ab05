"""Words over the whole row, alone and with the rest of a program."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askschema.answers import Answer, has_rows, near_misses, respond
from askschema.errors import AskSchemaError
from askschema.thingtalk import ast, read_program
from tests.askschema.search.sites import ask, names, program
from tests.askschema.store.conftest import cafes  # noqa: F401

TENTS = {"Fell Dome Tent", "Moor Tunnel Tent", "Scout Ridge Tent Olive"}


@pytest.mark.parametrize(
    ("words", "rows"),
    [
        ("show me some good recipes with lemons", {"Lemon Sorbet"}),
        ("roasted", {"Roast Turkey Soup"}),
        ("winter carrot", {"Roast Turkey Soup"}),
        ("eggplant", {"Aubergine Dip"}),
        ("seafood pasta", {"Prawn Linguine"}),
        ("vegetarian", {"Lentil Stew", "Bean Bake"}),
        ("vegan", {"Lentil Stew"}),  # Bean Bake says that it is, and has cheese
    ],
)
def test_a_match_has_every_word_by_stem_synonym_or_kind(recipes, words, rows):
    assert set(names(ask(recipes, f'_words =~ "{words}"').rows)) == rows


@pytest.mark.parametrize(
    ("condition", "rows"),
    [
        ('_words =~ "TN-3077"', {"Moor Tunnel Tent"}),
        ('_words =~ "tn3077"', {"Moor Tunnel Tent"}),
        ('_words =~ "gadgets"', {"Trail Watch X2", "Trail Watch X2+"}),  # from the breadcrumbs
        ('_words =~ "5 litre kettle"', {"Camp Kettle 5 L"}),
        ('id =~ "5 L"', {"Camp Kettle 5 L"}),
        ('_words =~ "watch x2+"', {"Trail Watch X2+"}),
        ('id =~ "x2"', {"Trail Watch X2"}),
        ('_words =~ "waterproof"', {"Trail Watch X2+"}),
        ('description =~ "waterproof"', {"Trail Watch X2+"}),
        ('_words =~ "nonstick"', {"Camp Kettle 1.5 L"}),
        ('_words =~ "leather belt"', {"Ranger Belt", "Guide Belt"}),
        ('_words =~ "faux leather"', {"Scout Belt"}),
        ('material =~ "leather"', {"Ranger Belt"}),
        ('_words =~ "stool" || _words =~ "pegs" && offers.price <= 50$usd', {"Folding Stool", "Steel Tent Pegs"}),
        ('_words =~ "teal fleece" && offers.price <= 50$usd', {"Tarn Fleece"}),
        ('_words =~ "medium teal fleece"', {"Crag Fleece"}),
        ('any(@Review() filter in_array(id, review) && _words =~ "dogs")', {"Fell Dome Tent"}),
    ],
)
def test_codes_signs_denials_and_variants_keep_their_meaning(shop, condition, rows):
    assert set(names(ask(shop, condition).rows)) == rows


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("turky soup", "turkey"), ("desert", "dessert"), ("leeksoup", "leek soup"), ("easiest soup", "easy")],
)
def test_a_mended_spelling_is_stated(recipes, typed, meant):
    answer = ask(recipes, f'_words =~ "{typed}"')
    assert answer.total and f"to mean “{meant}”" in answer.text


def test_a_common_word_that_the_site_lacks_is_not_mended(shop):
    answer = ask(shop, '_words =~ "test"')
    assert (answer.status, "I took" in answer.text) == ("no_results", False)


def test_the_very_name_ranks_first_and_alone_answers_for_a_property(recipes):
    assert names(ask(recipes, '_words =~ "turkey soup"').rows)[0] == "Turkey Soup"
    answer = ask(recipes, '[totalTime] of T filter _words =~ "turkey soup recipe"')
    assert (answer.total, answer.text) == (1, "The total time of Turkey Soup is 45 minutes.")


def test_pages_and_slices_follow_one_order(shop):
    whole = names(ask(shop, '_words =~ "tent"').rows)
    assert set(whole[:3]) == TENTS and len(whole) == 5
    assert [names(ask(shop, '_words =~ "tent"', offset=at, limit=1).rows)[0] for at in range(5)] == whole
    assert names(ask(shop, '(T filter _words =~ "tent")[2 : 2]').rows) == whole[1:3]
    assert set(names(ask(shop, '(T filter _words =~ "tent")[1 : 3] filter offers.price >= 1$usd').rows)) == TENTS


def test_sorts_and_aggregates_pass_over_what_only_mentions_the_thing(shop):
    cheapest = ask(shop, 'sort(offers.price asc of T filter _words =~ "tents")[1]')
    assert names(cheapest.rows) == ["Scout Ridge Tent Olive"]
    assert cheapest.notes == ("I passed over 2 products that only mention “tents”.",)
    assert ask(shop, 'sum(offers.price of T filter _words =~ "tent")').value == 595
    count = ask(shop, 'count(T filter _words =~ "tent")')
    assert count.value == 5 and count.notes[0].startswith("Of those, 3 are")


def test_a_name_that_no_row_has_is_searched_for_as_words(recipes):
    answer = ask(recipes, 'id =~ "winter leeks"')
    assert names(answer.rows) == ["Leek Soup"]
    assert answer.text.startswith("No recipe is named “winter leeks”, so I searched for those words.")


def test_the_question_ranks_a_wish(recipes):
    answer = ask(recipes, '_words =~ "dessert"', question="I'd love an icy, refreshing citrus dessert for a hot day")
    assert names(answer.rows)[0] == "Lemon Sorbet"


def test_like_gives_the_nearest_rows_without_the_named_one(shop):
    found = names(ask(shop, '_like =~ "fell dome tent"').rows)
    assert set(found[:2]) == TENTS - {"Fell Dome Tent"} and not {"Fell Dome Tent", "Ranger Belt"} & set(found)


def test_near_misses_meet_the_exact_conditions_and_are_not_counted(shop):
    answer = ask(shop, '_words =~ "inflatable tent" && offers.price <= 200$usd')
    assert (answer.status, answer.total, answer.rows) == ("no_results", 0, ())
    assert "Fell Dome Tent" in names(answer.related) and "nearest misses" in answer.text
    assert all(row["offers.price"] <= 200 for row in answer.related)
    assert answer.to_dict()["related_display"][0]["offers.price"].startswith("$")


def test_an_empty_result_offers_the_question_without_its_cause(shop):
    answer = ask(shop, '_words =~ "kettle" && offers.price <= 5$usd')
    assert answer.text == "There are 2 products that match “kettle”, but none has a price of at most $5."
    assert respond(shop, read_program(answer.alternatives[0].program)).total == 2


@pytest.mark.parametrize(
    "text",
    [
        'id =~ "steel spares"',
        '_words =~ "kayak"',
        'count(T filter _words =~ "stool")',
        'monitor(T filter _words =~ "belt") => notify',
        '[_each.category] of T filter _words =~ "belt"',
    ],
)
def test_has_rows_agrees_with_the_answer(shop, text):
    assert has_rows(shop, program(shop, text)) == bool(ask(shop, text).total)


def test_an_unsure_answer_gets_near_misses_under_the_guessed_bound(recipes):
    guess, unsure = program(recipes, 'id =~ "hearty" && totalTime <= 50min'), Answer("unsure", "")
    answer = near_misses(recipes, guess, "hearty broth or soup in 50 minutes, I can't eat dairy", unsure)
    assert (answer.status, answer.total, names(answer.related)[0]) == ("unsure", 0, "Leek Soup")
    assert not {"Roast Turkey Soup", "Turkey Soup"} & set(names(answer.related))


@pytest.mark.parametrize(
    ("guess", "question", "first"),
    [('material =~ "suede"', "things in suede", "Guide Belt"), ('id =~ "tn"', "is TN-3077 it?", "Moor Tunnel Tent")],
)
def test_an_unsure_answer_shows_the_rows_of_a_guessed_value_or_a_code(shop, guess, question, first):
    assert names(near_misses(shop, program(shop, guess), question, Answer("unsure", "")).related)[0] == first


@pytest.mark.parametrize("question", ["hello there", "thanks!", "how do I renew my passport", "who composed Carmen"])
def test_a_greeting_or_another_topic_gets_no_near_misses(recipes, question):
    assert near_misses(recipes, None, question, Answer("unsure", "")).related == ()


def test_a_store_without_a_search_index_says_what_to_do(cafes):  # noqa: F811
    with pytest.raises(AskSchemaError, match=r"no search index.*Build it again"):
        respond(cafes, read_program('@Cafe() filter _words =~ "tea"'))


WORDS = st.sampled_from("tent tnet steel no free and 5 L x2+ the teal allergy - ¬ \" ' : 鍋 products".split())


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    text=st.lists(WORDS, max_size=5).map(" ".join) | st.text(max_size=12),
    bound=st.integers(1, 300),
    negated=st.booleans(),
)
def test_no_words_break_a_bound_or_repeat_a_row(shop, text, bound, negated):
    words = ast.Compare("=~", ast.Property("_words"), ast.Text(text))
    price = ast.Compare("<=", ast.Property("offers.price"), ast.Money(bound, "usd"))
    rows = ast.Filter(ast.Source("", "Product"), ast.And((ast.Not(words) if negated else words, price)))
    answer = respond(shop, rows, question=text, limit=20)
    shown = (*answer.rows, *answer.related)
    assert all(row["offers.price"] <= bound for row in shown)
    assert len(set(names(shown))) == len(shown)
    assert answer.total == len(answer.rows) == respond(shop, ast.Aggregate(rows, "count")).value
