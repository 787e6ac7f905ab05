import pytest

from askschema.parser.label_text import write_fixed
from askschema.schema import Schema
from pipeline.training.tagging import learnable, tag
from pipeline.training.taught import taught_examples


@pytest.fixture
def teach(outputs, run_askschema):
    return lambda *arguments, **how: run_askschema("teach", "demo", *arguments, "--outputs", outputs, **how)


def test_a_file_is_taught_but_for_its_bad_lines_then_listed_and_removed(teach, agent, outputs, tmp_path):
    file = tmp_path / "published.tsv"
    file.write_text(
        "a1\twho blorps at TIME_0 ?\t"
        "@org.schema.Restaurant . Restaurant ( ) filter contains ( openingHours , TIME_0 ) ;\n"
        "a2\tno program here\n"
        "a3\tany pools ?\t@Restaurant() filter pool == true;\n"
    )
    result = teach("--file", file, check=False)
    assert (result.returncode, result.stdout) == (1, "Lessons taught: 1\n")
    assert "line 2" in result.stderr and "line 3" in result.stderr
    assert "new Time(7, 15)" in agent.parse("who blorps at 7:15 am")

    with (outputs / "demo" / "lessons.tsv").open("a") as lessons:
        lessons.write("a3\tany pools?\t@Restaurant() filter pool == true;\n")
    listed = teach("--list").stdout.splitlines()
    assert listed[1].startswith("a1\twho blorps at 9:30 pm?") and "'pool'" in listed[2] and "NOT IN FORCE" in listed[2]
    assert teach("--remove", "a1", "--remove", "a9", check=False).returncode == 1
    teach("--remove", "a1")
    assert [each.id for each in agent.lessons.refresh()] == ["a3"]


def test_the_owner_chooses_among_the_readings_that_give_an_answer(teach, agent):
    unclear = teach("does Blue Fig blorp", "--answer", "no", "--choose", 7, check=False)
    assert unclear.returncode == 1 and not agent.lessons.refresh()
    teach("the blorp of Blue Fig", "--answer", "4155550110", "--choose", 1)
    assert "415 555 0110" in agent.ask("the blorp of Blue Fig").text


def test_a_question_is_taught_by_another_that_means_the_same(teach, agent):
    refused = teach("snurfy places", "--means", "tell me a joke", check=False)
    assert refused.returncode == 1 and not agent.lessons.refresh()
    teach("snurfy places", "--means", "show me Thai restaurants")
    assert agent.parse("snurfy places") == agent.parse("show me Thai restaurants")


def test_lessons_join_the_training_data_often_enough_to_be_learnt(teach, outputs):
    program = '@Restaurant() filter geo == new Location("chicago") && aggregateRating.reviewCount <= 50;'
    teach("snurfy restaurants in Chicago", "--program", program)
    with (outputs / "demo" / "lessons.tsv").open("a") as lessons:
        lessons.write("9\tpools in Chicago\t@Restaurant() filter pool =~ 'chicago';\n")
    schema = Schema.read(outputs / "demo" / "schema.json")
    examples = taught_examples(outputs / "demo", schema)
    tagged = learnable([found for example in examples if (found := tag(example, schema))])
    assert len({each.words for each in tagged}) > 2
    assert {(each.words[0], *map(write_fixed, each.frame.fixed)) for each in tagged} == {
        ("snurfy", "aggregateRating.reviewCount <= 50")
    }
