"""Quotations, FAQs, the site's own organisation, and help."""

import pytest

from askschema.answers import about_site, help_answer, or_about_site
from tests.askschema.search.sites import HOME, ask


@pytest.mark.parametrize(
    ("name", "question", "said"),
    [
        ("fell dome tent", "how heavy is it", "From the description of Fell Dome Tent: “Trail weight is 2.1 kg.”"),
        ("fell dome tent", "do the zips snag", "A review of Fell Dome Tent says: “The zips snag in sand.”"),
        ("moor tunnel tent", "can I put it up alone", "“Can one person put it up?”: “Yes, in about ten minutes.”"),
        ("fell dome tent", "is it fire retardant", "Nothing that the site says of Fell Dome Tent answers that."),
    ],
)
def test_a_sentence_is_quoted_if_one_answers(shop, name, question, said):
    assert ask(shop, f'id =~ "{name}" && _answer =~ "{question}"').text.endswith(said)


def test_a_missing_property_is_looked_for_in_the_prose(shop):
    answer = ask(shop, '[material] of T filter id =~ "fell dome tent"', question="what material are the poles")
    assert answer.text.startswith("The site gives no material") and answer.text.endswith("“The poles are aluminium.”")


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("how do I cancel what I ordered", "until they leave our warehouse"),
        ("can you fix a ripped flysheet fabric", "a flat $25"),
        ("what number can I ring you on", "303-555-0188"),
        ("where are you based", "9 Quarry Rd"),
        ("when do you shut", "9 am to 5 pm"),
        ("do you have an email", "gives no email address"),
    ],
)
def test_the_site_answers_for_itself_whatever_the_question_was_read_as(shop, question, said):
    answer = or_about_site(shop, question, ask(shop, f'_words =~ "{question}"', question=question))
    assert answer.status == "answered" and said in answer.text and answer.rows[0]["url"].startswith(HOME)


@pytest.mark.parametrize("question", ["tent", "do you have any belts", "phone holder", "can one person put it up"])
def test_a_search_is_not_taken_for_a_question_about_the_site(shop, question):
    answer = ask(shop, f'_words =~ "{question}"', question=question)
    assert or_about_site(shop, question, answer) is answer


def test_an_faq_is_no_table_and_a_site_may_have_none(shop, recipes):
    assert [table.name for table in shop.schema.tables] == ["Product", "Review"]
    assert about_site(shop, "who composed Carmen") is None
    assert about_site(recipes, "what is your phone number") is None


def test_help_names_the_rows_and_what_narrows_them(shop):
    answer = help_answer(shop, ["cheapest belt"])
    assert all(part in answer.text for part in ("14 products", "price", "Can I cancel an order?"))
    assert answer.suggestions == ("cheapest belt",)
