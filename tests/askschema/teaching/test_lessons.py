"""The lessons teach invented words, which no parser can have learnt."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askschema import Agent, AskSchemaError
from askschema.teaching import teach
from askschema.teaching.lesson_file import Lesson, lessons_in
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


def test_a_correction_is_carried_to_a_question_with_more_conditions(agent):
    teach(
        agent.folder,
        "what is the phone number of Blue Fig",
        '[telephone, url] of @Restaurant() filter id =~ "blue fig";',
    )
    parse = agent.read("what is the phone number of Thai restaurants in Chicago")
    assert parse.readings[0].frame.projection == ("telephone", "url")
    assert len(parse.readings[0].frame.mentions) == 2


def test_lessons_carry_a_habit_to_other_wordings_and_values(agent):
    in_city = '@Restaurant() filter address.addressLocality =~ "{}"'
    before = [agent.parse(question) for question in FAR[1:]]
    wordings = ("restaurants in {}", "find places in {}", "any eateries in {}", "diners located in {}", "what is in {}")
    for wording, city in zip(wordings, ("denver", "austin", "reno", "tulsa", "omaha"), strict=True):
        teach(agent.folder, wording.format(city), in_city.format(city))
    parse = agent.read("how many thai restaurants are located in Boise")
    assert same_program(parse.readings[0].query, f'count({in_city.format("boise")} && servesCuisine =~ "thai")')
    assert not parse.taught
    assert [agent.parse(question) for question in FAR[1:]] == before


def test_lessons_that_the_network_has_right_still_settle_its_close_calls(agent, outputs):
    serving = '@Restaurant() filter contains~(servesCuisine, "{}");'
    wordings = ("find {} restaurants", "any {} places", "i want a {} restaurant", "show me {} spots", "a {} place")
    invented = [start + end for start in ("zor", "blem", "quil", "vash", "dru") for end in ("ani", "ox", "y's", " hut")]

    def doubt(case):
        best, *others = agent.read(case[0].format(case[1])).readings
        rivals = (best.score - each.score for each in others if same_program(each.query, serving.format(case[1])))
        return next(rivals, 99)

    wording, word = min(product(wordings, invented), key=doubt)
    before = [agent.parse(question) for question in FAR]
    cases = product(wordings, ("thai", "korean", "italian", "mexican", "indian"))
    lessons = [Lesson(str(at), each.format(food), serving.format(food)) for at, (each, food) in enumerate(cases)]
    (outputs / "demo" / "lessons.tsv").write_text("\n".join(lesson.line() for lesson in lessons))
    assert same_program(agent.parse(wording.format(word)), serving.format(word))
    assert not agent.read(wording.format(word)).taught
    assert [agent.parse(question) for question in FAR] == before


def test_a_value_that_a_lesson_names_is_known_in_other_wordings(agent):
    serving = '@Restaurant() filter contains~(servesCuisine, "{}");'
    invented = ("zorox", "blemani", "quil hut")
    cases = list(product(("find {}", "find {} restaurants", "any {} places", "is there a {} near Chicago"), invented))

    def taken_for_cuisines():
        frames = (agent.read(wording.format(word)).readings[0].frame for wording, word in cases)
        return sum(any(mention.slot == "servesCuisine" for mention in frame.mentions) for frame in frames)

    before = taken_for_cuisines()
    for word in invented:
        teach(agent.folder, f"which restaurants serve {word} food", serving.format(word))
    assert taken_for_cuisines() > before


def test_a_lesson_never_turns_a_comparison_round(agent):
    teach(agent.folder, "restaurants with kudzo over 200", BUSY.format(200))
    assert not same_program(agent.parse("restaurants with kudzo under 30"), BUSY.format(30))


def test_the_majority_of_near_lessons_decides_but_each_holds_for_itself(agent):
    for name, field in (("blue fig", "url"), ("juniper table", "url"), ("trattoria vellano", "telephone")):
        teach(agent.folder, f"blorp {name}", f'[{field}] of @Restaurant() filter id =~ "{name}";')
    assert agent.parse("blorp zorblax grill").startswith("[url]")
    assert agent.parse("blorp trattoria vellano").startswith("[telephone]")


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
    assert [(each.lesson.id, bool(each.problem)) for each in agent.memory.refresh()] == [
        ("7", True),
        ("8", True),
        ("9", False),
    ]

    path.write_bytes(b"1\tcaf\xe9\t@Restaurant();")
    assert agent.read(question).taught and "UTF-8" in caplog.text
    with pytest.raises(AskSchemaError, match="UTF-8"):
        teach(agent.folder, "anything", JOIN)
    assert path.read_bytes().startswith(b"1\tcaf\xe9")
    path.unlink()
    assert agent.parse(question) == untaught


@pytest.mark.parametrize("name", ["agent", "shop"])
def test_a_copied_agent_keeps_its_lessons_and_can_learn_more(agent, tmp_path, name):
    teach(agent.folder, "first thing", JOIN)
    copy = shutil.copytree(agent.folder, tmp_path / "elsewhere" / name)
    assert Agent.load(copy).read("first thing").taught
    teach(copy, "second thing", JOIN)
    assert [each.lesson.question for each in Agent.load(copy).memory.refresh()] == ["first thing", "second thing"]
    assert len(agent.memory.refresh()) == 1


def test_an_agent_packaged_before_a_lesson_still_has_it(agent, tmp_path):
    packaged = shutil.copytree(agent.folder, tmp_path / "packaged")
    teach(agent.folder, "first thing", JOIN)
    shutil.rmtree(agent.folder)
    assert " join " in Agent.load(packaged.rename(agent.folder)).parse("first thing")


def test_lessons_taught_at_once_are_all_kept(agent):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: teach(agent.folder, f"kudzo over {number}", BUSY.format(number)), range(4)))
    assert sorted(each.lesson.id for each in agent.memory.refresh()) == ["1", "2", "3", "4"]


@pytest.mark.parametrize(
    ("question", "program", "cause"),
    [("any", "@Restaurant() filter cusine =~ 'x';", "servesCuisine"), ("?", JOIN, "a word"), ("a" * 501, JOIN, "500")],
)
def test_a_bad_lesson_is_refused(agent, question, program, cause):
    with pytest.raises(AskSchemaError, match=cause):
        teach(agent.folder, question, program)
    assert not agent.memory.source.exists()


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("ab\"'=@+-#, ", min_size=1).map(lambda text: " ".join(text.split())).filter(bool))
def test_any_question_reads_back_and_is_no_formula(question):
    line = Lesson("1", question, JOIN).line()
    assert list(lessons_in([line])) == [(1, Lesson("1", question, JOIN))]
    assert line.split("\t")[1][0] not in "=+-@"
