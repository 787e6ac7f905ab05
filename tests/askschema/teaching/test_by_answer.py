import pytest

from askschema.teaching.by_answer import programs_for
from pipeline.evaluation import same_program

THAI = '@Restaurant() filter contains~(servesCuisine, "thai")'


@pytest.mark.parametrize(
    ("question", "program", "column"),
    [
        ("the snurfiest Thai restaurant", f"sort(aggregateRating.reviewCount desc of {THAI})[1];", "name"),
        ("the blorp of Blue Fig", '[telephone] of @Restaurant() filter id =~ "blue fig";', "telephone"),
        ("the blorp of Thai restaurants", f"count({THAI});", None),
        ("what is the average blorp of Thai restaurants", f"avg(aggregateRating.reviewCount of {THAI});", None),
    ],
)
def test_the_program_is_found_from_its_answer(agent, question, program, column):
    right = agent.query(program)
    answer = right.display[0][column] if column else f"{right.value:.1f}".removesuffix(".0")
    assert any(same_program(each.query, program) for each in programs_for(agent, question, [answer]))


def test_of_the_programs_that_hit_the_one_that_fits_the_words_is_first(agent):
    names = [row["name"] for row in agent.query(f"{THAI};").rows[:2]]
    assert same_program(programs_for(agent, "show me Thai restaurants", names)[0].query, f"{THAI};")


def test_an_answer_that_the_site_lacks_has_no_program(agent):
    assert programs_for(agent, "Thai restaurants", ["Zorblax Grill"]) == []
