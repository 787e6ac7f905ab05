"""A question, after the program of the one before it."""

import pytest

from askschema import Agent
from askschema.followups import followed_up, without_dont_cares
from askschema.parser.labels import Turn
from askschema.thingtalk import read_program
from pipeline.evaluation import same_program
from tests.trained import assert_most

T = "@Restaurant()"
THAI, CHEAP, RATING = 'servesCuisine =~ "thai"', "priceRange == enum cheap", "aggregateRating.ratingValue"
BEFORE = f"{T} filter {THAI} && {CHEAP}"
BEST = f"sort({RATING} desc of {T} filter {THAI})"


@pytest.fixture(scope="module")
def agent(demo_outputs):
    return Agent.load(demo_outputs / "demo" / "agent")


def test_a_follow_up_gives_the_whole_question(agent):
    cases = [
        ("only the ones in Austin", f'{BEFORE} && geo == new Location("austin")'),
        ("how about Mexican?", f'{T} filter servesCuisine =~ "mexican" && {CHEAP}'),
        ("any price is fine", f"{T} filter {THAI}"),
        ("sort them by rating", f"sort({RATING} desc of {BEFORE})"),
        ("what's their phone number?", f"[telephone] of {BEFORE}"),
        ("how many of them take reservations", f"count({BEFORE} && acceptsReservations == true)"),
        ("the second one", f"({BEFORE})[2]"),
        (
            "show me french restaurants in Portland",
            f'{T} filter servesCuisine =~ "french" && geo == new Location("portland")',
        ),
    ]
    answers = [(question, program, agent.ask(question, previous=BEFORE)) for question, program in cases]
    assert_most({question: bool(a.program) and same_program(a.program, program) for question, program, a in answers})
    assert all(each.understood == agent.query(each.program).understood for _, _, each in answers if each.program)


@pytest.mark.parametrize("question", ["what's their phone number?", "where is it", "the second one"])
def test_with_nothing_before_it_a_reference_asks_what_is_meant(agent, question):
    answer = agent.ask(question)
    assert (answer.status, answer.rows, answer.related) == ("unsure", (), ())
    assert "Which one" in answer.text


@pytest.mark.parametrize(
    ("before", "turn", "said", "whole"),
    [
        (f"{T} filter {RATING} >= 3", Turn.NARROWS, f"{T} filter {RATING} >= 4", f"{T} filter {RATING} >= 4"),
        (
            f"{T} filter {RATING} >= 3",
            Turn.NARROWS,
            f"{T} filter {RATING} <= 4",
            f"{T} filter {RATING} >= 3 && {RATING} <= 4",
        ),
        (f"{BEST}[1 : 3]", Turn.NARROWS, f"{T} filter {CHEAP}", f"({BEST}[1 : 3]) filter {CHEAP}"),
        (f"{BEST}[3 : 5]", Turn.REFERS, f"[telephone] of ({T})[2]", f"[telephone] of {BEST}[4]"),
        (
            f'[telephone] of {T} filter id =~ "blue fig" && {CHEAP}',
            Turn.CHANGES,
            f'{T} filter id =~ "cinder pie"',
            f'[telephone] of {T} filter id =~ "cinder pie"',
        ),
        (f"count({BEFORE})", Turn.CHANGES, f"{T} filter true(priceRange)", f"count({T} filter {THAI})"),
    ],
)
def test_two_programs_are_joined(agent, before, turn, said, whole):
    joined = followed_up(read_program(before), read_program(said), turn, agent.schema)
    assert same_program(without_dont_cares(joined), whole)
