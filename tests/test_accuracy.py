"""A small build of an invented shop: a floor under its accuracy, and what its visitors type."""

import pytest

from benchmarks.accuracy import QUESTIONS, build, declined, outcomes
from benchmarks.invented_sites import write_site

EXAMPLES = "16000"


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("accuracy")
    source = write_site("products", folder / "products.jsonl")
    return build("products", source, folder, "--examples", EXAMPLES)


def test_most_questions_are_right_and_few_are_wrong_and_sure(shop):
    results = outcomes(shop, QUESTIONS / "products.tsv")
    assert sum(each.is_right and each.is_answered for each in results) >= 0.7 * len(results)
    assert sum(each.is_answered and not each.is_right for each in results) <= 0.22 * len(results)


def test_other_topics_get_no_rows(shop):
    refusals = declined(shop, "products")
    assert sum(refusals) >= 0.6 * len(refusals)


def test_words_combine_with_a_bound_and_a_sort(shop):
    lamps = shop.query('[offers.price] of @Product() filter id =~ "lamp"').rows
    prices = sorted(row["offers.price"] for row in lamps)
    assert shop.ask(f"lamps under ${prices[2]:g}").total == 2
    assert shop.ask("what is the most expensive lamp").rows[0]["offers.price"] == prices[-1]


def test_words_are_found_in_a_description(shop):
    assert shop.ask("handmade").total == shop.query('@Product() filter description =~ "handmade"').total > 0
