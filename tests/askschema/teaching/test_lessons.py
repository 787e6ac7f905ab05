"""The lessons teach invented words, which no parser can have learnt."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askschema import Agent, AskSchemaError
from askschema.question_file import USUAL, Example, Layout, examples_in
from askschema.teaching import teach
from askschema.teaching.teacher import remove_lessons
from pipeline.evaluation import same_program

PHONE = '[telephone] of @Restaurant() filter id =~ "{}";'
QUIET = '@Restaurant() filter geo == new Location("{}") && aggregateRating.reviewCount <= 50;'
BUSY = "@Restaurant() filter !(aggregateRating.reviewCount <= {});"
JOIN = "(@Restaurant() join @Review()) filter contains(first.review, second.id);"
FAR = ("restaurants in Chicago", "what is the best Thai restaurant", "reviews of Blue Fig", "book me a table")


def test_a_lesson_holds_at_once_for_near_questions_and_no_others(agent):
    before = [agent.ask(question) for question in FAR]
    teach(agent.folder, "give Blue Fig a tinkle", PHONE.format("blue fig"))
    teach(agent.folder, "snurfy restaurants in Chicago", QUIET.format("chicago"))
    teach(agent.folder, "restaurants with kudzo over 200", BUSY.format(200))
    expected = {
        "GIVE Blue Fig a tinkle!": PHONE.format("blue fig"),
        "give Juniper Table a tinkle": PHONE.format("juniper table"),
        "give Zorblax Grill a tinkle": PHONE.format("zorblax grill"),
        "can you give Juniper Table a tinkle, please": PHONE.format("juniper table"),
        "snurfy restaurants in San Francisco": QUIET.format("san francisco"),
        "show me snurfy restaurants in Boise": QUIET.format("boise"),
        "restaurants with kudzo over 4": BUSY.format(4),
    }
    for question, program in expected.items():
        assert same_program(agent.parse(question), program), question
        assert agent.ask(question).status != "unsure", question
    assert [agent.ask(question) for question in FAR] == before


def test_a_lesson_that_is_only_a_value_teaches_that_value_alone(agent):
    before = agent.ask("korean restaurants")
    teach(agent.folder, "thai restaurants", '@Restaurant() filter id =~ "thai";')
    assert same_program(agent.parse("please show me thai places"), '@Restaurant() filter id =~ "thai"')
    assert agent.ask("korean restaurants") == before


def test_part_of_a_lessons_wording_is_not_enough(agent):
    before = [agent.ask(question) for question in ("light restaurants", "light thai restaurants")]
    teach(agent.folder, "can I light up at Blue Fig", '[smokingAllowed] of @Restaurant() filter id =~ "blue fig";')
    assert agent.parse("may we light up at Juniper Table").startswith("[smokingAllowed]")
    assert [agent.ask(question) for question in ("light restaurants", "light thai restaurants")] == before


def test_a_lesson_gives_way_where_it_finds_nothing_and_the_parser_does(agent):
    before = agent.ask("restaurants in Chicago")
    teach(agent.folder, "restaurants in blue fig", '@Restaurant() filter id =~ "blue fig";')
    assert same_program(agent.parse("restaurants in juniper table"), '@Restaurant() filter id =~ "juniper table"')
    assert before.total and agent.ask("restaurants in Chicago") == before


def test_a_value_never_swallows_the_other_conditions_of_a_question(agent):
    question = "what is the phone number of Blue Fig in San Francisco"
    before = agent.ask(question), agent.ask("search for Mexican restaurants")
    teach(agent.folder, "what is the phone number of Juniper Table", PHONE.format("juniper table"))
    teach(agent.folder, "search for Juniper Table", '@Restaurant() filter id =~ "juniper table";')
    assert (agent.ask(question), agent.ask("search for Mexican restaurants")) == before


def test_a_lesson_that_adds_a_condition_holds_where_that_leaves_nothing(agent):
    none = '@Restaurant() filter geo == new Location("{}") && aggregateRating.reviewCount >= 90000;'
    teach(agent.folder, "restaurants in Chicago", none.format("chicago"))
    assert same_program(agent.parse("restaurants in Portland"), none.format("portland"))


def test_a_lesson_never_turns_a_comparison_round(agent):
    teach(agent.folder, "restaurants with kudzo over 200", BUSY.format(200))
    assert not same_program(agent.parse("restaurants with kudzo under 30"), BUSY.format(30))


def test_each_value_keeps_to_the_words_before_it(agent):
    between = "@Restaurant() filter !(aggregateRating.reviewCount <= {}) && !(aggregateRating.reviewCount >= {});"
    teach(agent.folder, "kudzo over 20 under 90", between.format(20, 90))
    assert same_program(agent.parse("kudzo over 5 under 50"), between.format(5, 50))
    assert not agent.read("kudzo under 5 over 50").lesson


def test_the_latest_of_like_lessons_decides_but_each_holds_for_itself(agent):
    for name, field in (("blue fig", "telephone"), ("juniper table", "url")):
        teach(agent.folder, f"blorp {name}", f'[{field}] of @Restaurant() filter id =~ "{name}";')
    assert agent.parse("blorp trattoria vellano").startswith("[url]")
    assert agent.parse("blorp blue fig").startswith("[telephone]")


def test_a_program_that_no_frame_holds_is_taught_for_its_own_question(agent):
    teach(agent.folder, "pair them all up", JOIN)
    assert "@org.schema.Restaurant.Restaurant() join" in agent.parse("Pair them all up.")
    assert agent.ask("pair them all up").status == "answered"


def test_edits_by_hand_hold_and_broken_lines_are_kept(agent, outputs, caplog):
    path, question = outputs / "demo" / "lessons.tsv", "give Blue Fig a tinkle"
    untaught = agent.parse(question)
    broken = ["# ours", "7\tany pools?\t@Restaurant() filter pool == true;", "8\thalf a line"]
    path.write_text("\r\n".join(["id\tquestion\tprogram", *broken, f"9\t{question}\t{JOIN}"]), "utf-16")
    assert " join " in agent.parse(question)
    teach(agent.folder, question, PHONE.format("blue fig"))
    assert same_program(agent.parse(question), PHONE.format("blue fig"))
    assert path.read_text().splitlines()[1:4] == broken
    assert [(each.id, bool(each.problem)) for each in agent.lessons.refresh()] == [
        ("7", True),
        ("8", True),
        ("9", False),
    ]

    path.write_bytes(b"1\tcaf\xe9\t@Restaurant();")
    assert agent.read(question).lesson and "UTF-8" in caplog.text
    with pytest.raises(AskSchemaError, match="UTF-8"):
        teach(agent.folder, "anything", JOIN)
    assert path.read_bytes().startswith(b"1\tcaf\xe9")
    path.unlink()
    assert agent.parse(question) == untaught


@pytest.mark.parametrize("name", ["agent", "shop"])
def test_a_copied_agent_keeps_its_lessons_and_can_learn_more(agent, tmp_path, name):
    teach(agent.folder, "first thing", JOIN)
    copy = shutil.copytree(agent.folder, tmp_path / "elsewhere" / name)
    assert Agent.load(copy).read("first thing").lesson
    teach(copy, "second thing", JOIN)
    assert [each.question for each in Agent.load(copy).lessons.refresh()] == ["first thing", "second thing"]
    assert len(agent.lessons.refresh()) == 1


def test_a_taught_copy_takes_the_lessons_of_a_later_copy(agent, tmp_path):
    def deploy():
        shutil.rmtree(tmp_path / "server" / "agent", ignore_errors=True)
        return Agent.load(shutil.copytree(agent.folder, tmp_path / "server" / "agent"))

    teach(agent.folder, "first thing", JOIN)
    teach(deploy().folder, "thing taught there", JOIN)
    teach(agent.folder, "second thing", JOIN)
    remove_lessons(agent.lessons, ["first thing"])
    deployed = deploy()
    assert deployed.read("second thing").lesson
    assert [each.question for each in deployed.lessons.refresh()] == ["second thing", "thing taught there"]
    remove_lessons(deployed.lessons, ["second thing", "here-1"])
    assert not deployed.read("second thing").lesson and not deployed.lessons.refresh()


def test_a_private_file_stays_private(agent):
    teach(agent.folder, "first thing", JOIN)
    agent.lessons.source.chmod(0o600)
    teach(agent.folder, "second thing", JOIN)
    assert {path.stat().st_mode & 0o777 for path in (agent.lessons.source, agent.lessons.compiled)} == {0o600}


@pytest.mark.parametrize("separator", "\t,;")
def test_a_heading_gives_the_columns_their_order(agent, separator):
    layout = Layout(separator, ("program", "note", "question", "id"))
    first = Example("a", "ring, blue fig", PHONE.format("blue fig"))
    agent.lessons.source.write_text(f"Our lessons\n{layout.heading.title()}\n\n{layout.line(first)}\n")
    teach(agent.folder, "pair them all up", JOIN)
    assert [(each.question, each.problem) for each in agent.lessons.refresh()] == [
        (first.question, ""),
        ("pair them all up", ""),
    ]


def test_an_agent_packaged_before_a_lesson_still_has_it(agent, tmp_path):
    packaged = shutil.copytree(agent.folder, tmp_path / "packaged")
    teach(agent.folder, "first thing", JOIN)
    shutil.rmtree(agent.folder)
    assert " join " in Agent.load(packaged.rename(agent.folder)).parse("first thing")


def test_lessons_taught_at_once_are_all_kept(agent):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: teach(agent.folder, f"kudzo over {number}", BUSY.format(number)), range(4)))
    assert sorted(each.id for each in agent.lessons.refresh()) == ["1", "2", "3", "4"]


@pytest.mark.parametrize(
    ("question", "program", "cause"),
    [("any", "@Restaurant() filter cusine =~ 'x';", "servesCuisine"), ("?", JOIN, "a word"), ("a" * 501, JOIN, "500")],
)
def test_a_bad_lesson_is_refused(agent, question, program, cause):
    with pytest.raises(AskSchemaError, match=cause):
        teach(agent.folder, question, program)
    assert not agent.lessons.source.exists()


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("ab\"'=@+-#, ", min_size=1).map(lambda text: " ".join(text.split())).filter(bool))
def test_any_question_reads_back_and_is_no_formula(question):
    line = USUAL.line(Example("1", question, JOIN))
    assert list(examples_in([line])) == [(1, Example("1", question, JOIN))]
    assert line.split("\t")[1][0] not in "=+-@"
