import json
import shutil
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askschema import Agent, AskSchemaError
from askschema.thingtalk import check, read_program
from pipeline.evaluation import same_program

T = "@Restaurant()"
ODD_WORDS = ['"', "\\", "5", "0", "or", "not", "?", "top", "near", "thai", "stars", "1e9", "'s"]


@pytest.fixture(scope="module")
def agent(demo_outputs):
    return Agent.load(demo_outputs / "demo" / "agent")


@pytest.mark.parametrize(
    ("question", "program"),
    [
        ("CHEAP thai places, please", f'{T} filter priceRange == enum cheap && servesCuisine =~ "thai"'),
        ("Where is Blue Fig?", f'[geo] of {T} filter id =~ "blue fig"'),
        ("how many restaurants take reservations", f"count({T} filter acceptsReservations == true)"),
        ("the 3 best restaurants", f"sort(aggregateRating.ratingValue desc of {T})[1 : 3]"),
        ("restaurants open now", f"{T} filter contains(openingHours, $now)"),
    ],
)
def test_a_question_is_answered_by_its_program(agent, question, program):
    answer = agent.ask(question)
    assert same_program(answer.program, program)
    assert answer.rows == agent.query(answer.program).rows
    assert answer.understood
    assert 0.7 <= answer.confidence < 1


@pytest.mark.parametrize(
    ("ends", "direction"),
    [("from worst to best", "asc"), ("from best to worst", "desc"), ("sorted by rating, low to high", "asc")],
)
def test_the_first_end_of_a_range_gives_the_order(agent, ends, direction):
    program = f"sort(aggregateRating.ratingValue {direction} of {T})"
    assert same_program(agent.parse(f"list restaurants {ends}"), program)


def test_more_than_is_strict(agent):
    counts = [
        row["aggregateRating.reviewCount"]
        for row in agent.query(f"[aggregateRating.reviewCount] of {T}", limit=1000).rows
    ]
    bound = sorted(filter(None, counts))[len(counts) // 2]
    assert agent.ask(f"restaurants with more than {bound:g} reviews").total == sum(
        c > bound for c in filter(None, counts)
    )


@pytest.mark.parametrize(
    ("words", "condition"),
    [
        ("with no less than 70 reviews", "aggregateRating.reviewCount >= 70"),
        ("that don't have more than 70 reviews", "aggregateRating.reviewCount <= 70"),
        ("with a smaller rating than 4", "!(aggregateRating.ratingValue >= 4)"),
        ("that are cheap or moderately priced", "priceRange == enum cheap || priceRange == enum moderate"),
    ],
)
def test_a_condition_keeps_its_direction(agent, words, condition):
    assert same_program(agent.ask(f"show me restaurants {words}").program, f"{T} filter {condition}")


@pytest.mark.parametrize(
    "question", ["i don't want a cheap one, show me thai restaurants", "never mind cheap, thai near me"]
)
def test_a_negation_is_never_dropped_silently(agent, question):
    answer = agent.ask(question, near="Chicago")
    assert answer.status == "unsure" or "!(" in answer.program


@pytest.mark.parametrize(
    ("words", "condition"),
    [
        ("that aren't thai in Chicago", '!(servesCuisine =~ "thai") && geo == new Location("chicago")'),
        ("that don't serve thai or korean", '!(servesCuisine =~ "thai") && !(servesCuisine =~ "korean")'),
        (
            "that aren't thai, korean or italian",
            '!(servesCuisine =~ "thai") && !(servesCuisine =~ "korean") && !(servesCuisine =~ "italian")',
        ),
        ("that aren't thai and not in Chicago", '!(servesCuisine =~ "thai") && !(geo == new Location("chicago"))'),
    ],
)
def test_a_negation_covers_its_own_list_and_no_more(agent, words, condition):
    assert same_program(agent.parse(f"show me restaurants {words}"), f"{T} filter {condition}")


@pytest.mark.parametrize(
    ("words", "condition"),
    [
        ("rated under 2 or over 4", "!(aggregateRating.ratingValue >= 2) || !(aggregateRating.ratingValue <= 4)"),
        (
            "that serve thai, korean or italian",
            'servesCuisine =~ "thai" || servesCuisine =~ "korean" || servesCuisine =~ "italian"',
        ),
        (
            "rated 4 or above with over 90 reviews",
            "aggregateRating.ratingValue >= 4 && !(aggregateRating.reviewCount <= 90)",
        ),
    ],
)
def test_or_joins_what_it_stands_between(agent, words, condition):
    assert same_program(agent.parse(f"show me restaurants {words}"), f"{T} filter {condition}")


@pytest.mark.parametrize(
    "question",
    [
        "which city has the most thai restaurants",
        "how many different cuisines are there",
        "restaurants rated higher than Blue Fig",
        "which is better rated, Blue Fig or Juniper Table",
        "restaurants that only serve thai",
        "restaurants where all reviews are 5 stars",
        "thai restaurants in Chicago or korean restaurants in Boise",
        "thai restaurants with a rating above average",
        "restaurants like Blue Fig",
        "is Blue Fig the best restaurant",
        "the best and the worst restaurant",
        "the top 10% of restaurants",
        "how many thai restaurants and how many korean ones",
        "restaurants far from me",
    ],
)
def test_a_question_that_no_frame_holds_is_not_taken_for_a_simpler_one(agent, question):
    assert agent.ask(question, near="Chicago").status == "unsure"


@pytest.mark.parametrize(
    "question", ["what is the phone number of the restaurant which has the most reviews", "only show me thai places"]
)
def test_a_question_that_only_sounds_like_those_is_answered(agent, question):
    assert agent.ask(question).status == "answered"


@pytest.mark.parametrize("remark", ["well, thank you very much", "that is all for now", "so there it is"])
def test_small_talk_is_no_request_for_every_row(agent, remark):
    assert agent.ask(remark).status == "unsure"


def test_near_me_needs_a_place(agent):
    assert agent.ask("restaurants near me").status == "needs_location"
    assert agent.ask("restaurants near me", near="Chicago").status == "answered"


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("book a table for two", "can't book"),
        ("what's the weather tomorrow", "about this site"),
        ("who founded Blue Fig", "doesn't"),
    ],
)
def test_what_the_site_cannot_answer_is_declined_with_things_that_it_can(agent, question, reason):
    answer = agent.ask(question)
    assert (answer.status, answer.rows) == ("unsure", ())
    assert reason in answer.text
    assert {agent.ask(suggestion).status for suggestion in answer.suggestions} == {"answered"}


@pytest.mark.parametrize("condition", ["with a chandelier", "that are wheelchair accessible", "founded before 1950"])
def test_a_condition_is_never_dropped_silently(agent, condition):
    assert agent.ask(f"thai restaurants {condition}").status in ("unsure", "no_results")


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text(min_size=1, max_size=60) | st.lists(st.sampled_from(ODD_WORDS), min_size=1).map(" ".join))
def test_any_text_gives_a_program_that_type_checks_and_an_answer(agent, question):
    if question.strip():
        check(read_program(agent.parse(question)), agent.schema)
        assert agent.ask(question).text


def test_a_long_question_is_refused(agent):
    with pytest.raises(AskSchemaError, match="500 characters"):
        agent.ask("thai " * 101)


def test_a_copied_agent_answers_without_the_training_libraries(demo_outputs, tmp_path):
    copy = shutil.copytree(demo_outputs / "demo" / "agent", tmp_path / "agent")
    script = (
        f"import sys; from askschema import Agent; print(Agent.load({str(copy)!r}).ask('thai restaurants').status, "
        "*{'torch', 'transformers', 'spacy', 'luigi'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["answered"]
    assert sum(path.stat().st_size for path in (copy / "parser").iterdir()) < 40e6


def test_decomposed_accents_are_the_same_letters(agent):
    assert agent.parse(unicodedata.normalize("NFD", "where is Café Zoë")) == agent.parse("where is Café Zoë")


@pytest.mark.parametrize("name", ["model.onnx", "tokenizer.json", "labels.json", "values.json"])
@pytest.mark.parametrize("is_missing", [False, True])
def test_a_damaged_parser_is_named_with_the_remedy(demo_outputs, tmp_path, name, is_missing):
    copy = shutil.copytree(demo_outputs / "demo" / "agent", tmp_path / "agent")
    path = copy / "parser" / name
    path.write_bytes(path.read_bytes()[:100])
    if is_missing:
        path.unlink()
    with pytest.raises(AskSchemaError, match=rf"{name} can't be read.*Build the agent again"):
        Agent.load(copy).ask("thai places")


def test_a_parser_and_lessons_as_the_last_release_wrote_them_still_answer(demo_outputs, tmp_path):
    copy = shutil.copytree(demo_outputs / "demo" / "agent", tmp_path / "agent")
    labels, manifest = (json.loads((copy / name).read_bytes()) for name in ("parser/labels.json", "manifest.json"))
    labels |= {"cues": dict.fromkeys(labels.pop("vocabulary"), ()), "filler": [], "pairs": {}}
    labels["suggestions"] = manifest.pop("suggestions")
    lesson = [
        ["1", "give Blue Fig a tinkle", f'[telephone] of {T} filter id =~ "blue fig"'],
        "",
        [],
        None,
        None,
        True,
        [],
    ]
    (copy / "parser" / "labels.json").write_text(json.dumps(labels))
    (copy / "manifest.json").write_text(json.dumps(manifest | {"format": 2}))
    (copy / "lessons.json").write_text(json.dumps({"format": 1, "build": manifest["build"], "lessons": [lesson]}))
    old = Agent.load(copy)
    assert old.ask(old.suggestions[0]).status == "answered"
    assert old.parse("give Juniper Table a tinkle").startswith("[telephone]")


def test_a_later_format_is_refused_with_the_remedy(tmp_path):
    (tmp_path / "manifest.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(AskSchemaError, match="Upgrade"):
        Agent.load(tmp_path)
