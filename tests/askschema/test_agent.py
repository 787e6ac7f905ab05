import json
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askschema import Agent, AskSchemaError
from askschema.thingtalk import check, read_program
from pipeline.evaluation import same_program
from tests.trained import assert_most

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


def test_nearly_all_orders_and_negations_are_read_rightly(agent):
    rating, chicago = "aggregateRating.ratingValue", 'geo == new Location("chicago")'
    thai, korean, italian = (f'servesCuisine =~ "{cuisine}"' for cuisine in ("thai", "korean", "italian"))
    programs = {
        "from worst to best": f"sort({rating} asc of {T})",
        "from best to worst": f"sort({rating} desc of {T})",
        "sorted by rating, low to high": f"sort({rating} asc of {T})",
        "that aren't thai in Chicago": f"{T} filter !({thai}) && {chicago}",
        "that don't serve thai or korean": f"{T} filter !({thai}) && !({korean})",
        "that aren't thai, korean or italian": f"{T} filter !({thai}) && !({korean}) && !({italian})",
        "that aren't thai and not in Chicago": f"{T} filter !({thai}) && !({chicago})",
        "that serve thai, korean or italian": f"{T} filter {thai} || {korean} || {italian}",
    }
    parsed = {words: agent.parse(f"show me restaurants {words}") for words in programs}
    assert_most({words: same_program(parsed[words], program) for words, program in programs.items()})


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
    assert answer.status == "unsure" or "!(" in answer.program or "cheap" not in answer.program


@pytest.mark.parametrize(
    ("words", "condition"),
    [
        ("rated under 2 or over 4", "!(aggregateRating.ratingValue >= 2) || !(aggregateRating.ratingValue <= 4)"),
        ("that serve thai or korean", 'servesCuisine =~ "thai" || servesCuisine =~ "korean"'),
        (
            "rated 4 or above with over 90 reviews",
            "aggregateRating.ratingValue >= 4 && !(aggregateRating.reviewCount <= 90)",
        ),
    ],
)
def test_or_joins_what_it_stands_between(agent, words, condition):
    assert same_program(agent.parse(f"show me restaurants {words}"), f"{T} filter {condition}")


def test_a_question_that_no_frame_holds_is_not_taken_for_a_simpler_one(agent):
    questions = [
        "restaurants that only serve thai",
        "restaurants where all reviews are 5 stars",
        "thai restaurants in Chicago or korean restaurants in Boise",
        "thai restaurants with a rating above average",
        "is Blue Fig the best restaurant",
        "the best and the worst restaurant",
        "the top 10% of restaurants",
        "how many thai restaurants and how many korean ones",
        "restaurants far from me",
    ]
    assert_most({question: agent.ask(question, near="Chicago").status == "unsure" for question in questions})


@pytest.mark.parametrize(
    "question", ["give me the phone number of the place that has the most reviews", "only show me thai places"]
)
def test_a_question_that_only_sounds_like_those_is_answered(agent, question):
    assert agent.ask(question).status == "answered"


def test_groups_and_comparisons_are_answered(agent):
    cases = [
        ("which city has the most thai restaurants", "San Francisco"),
        ("what cuisines are there in Austin?", "Vegan"),
        ("cuisines with at least 8 restaurants", "Italian"),
        ("restaurants rated higher than Blue Fig", "Cinder Pie"),
        ("restaurants in the same city as Pho Willow", "Portland"),
        ("is Jade Kettle cheaper than Teff Meadow?", "Yes"),
        ("compare Blue Fig and Cinder Pie", "Cinder Pie"),
        ("more like Blue Fig", "Basil Ferry"),
    ]
    answers = [(question, said, agent.ask(question, limit=50)) for question, said in cases]
    assert_most({question: said in f"{each.text} {each.rows}" and each.total > 0 for question, said, each in answers})


def test_a_plural_superlative_is_a_ranked_page(agent):
    assert same_program(agent.ask("the best restaurants").program, f"sort(aggregateRating.ratingValue desc of {T})")


@pytest.mark.parametrize(
    "question", ["which thai restaurant boasts the highest rating", "which thai restaurant earned the best rating"]
)
def test_a_strange_word_that_adds_nothing_is_passed_over(agent, question):
    assert [row["name"] for row in agent.ask(question).rows] == ["Chili Heron"]


def test_a_true_none_stays_none(agent):
    answer = agent.ask("ethiopian restaurants in Austin")
    assert (answer.status, answer.total) == ("no_results", 0)


def test_the_data_never_chooses_a_reading_that_drops_a_value(agent):
    assert agent.ask("zimbabwean places in Portland").total == 0


def test_a_question_can_stand(agent):
    answer = agent.ask("tell me when a new thai restaurant is added")
    assert same_program(answer.program, f'monitor({T} filter servesCuisine =~ "thai") => notify')
    assert answer.total == 6


def test_help_says_what_can_be_asked(agent):
    answer = agent.ask("help")
    assert answer.suggestions and not answer.rows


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
        ("which restaurant has the highest profit", "doesn't"),
    ],
)
def test_what_the_site_cannot_answer_is_declined_with_things_that_it_can(agent, question, reason):
    answer = agent.ask(question)
    assert (answer.status, answer.rows) == ("unsure", ())
    assert reason in answer.text
    assert {agent.ask(suggestion).status for suggestion in answer.suggestions} == {"answered"}


def test_a_condition_that_the_site_does_not_state_is_not_dropped(agent):
    conditions = ("with a chandelier", "that are wheelchair accessible", "founded before 1950", "that deliver")
    conditions += ("that are haunted", "where you can dance", "that accept vouchers", "with a ball pit")
    assert_most({each: agent.ask(f"thai restaurants {each}").status != "answered" for each in conditions})


def test_a_row_that_says_nothing_of_what_is_asked_is_only_related(agent):
    answer = agent.query(f'{T} filter id =~ "blue fig" && _answer =~ "who laid the foundations"')
    assert (answer.status, answer.rows, [row["name"] for row in answer.related]) == ("unsure", (), ["Blue Fig"])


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


def test_answering_starts_no_telemetry(demo_outputs, tmp_path):
    """ONNX Runtime's would keep an id for the device in the user's home."""
    script = f"from askschema import Agent; Agent.load({str(demo_outputs / 'demo' / 'agent')!r}).ask('thai places')"
    subprocess.run(
        [sys.executable, "-c", script], check=True, env={"HOME": str(tmp_path)}, cwd=Path(__file__).parents[2]
    )
    assert list(tmp_path.iterdir()) == []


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
