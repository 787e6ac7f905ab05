"""`askschema ask --explain`, and what lies behind it."""

import json

from askschema.explanation import explain
from askschema.teaching import teach
from tests.askschema.teaching.conftest import agent, outputs  # noqa: F401


def test_the_command_gives_the_readings_the_words_the_lesson_and_the_order(agent, run_askschema):  # noqa: F811
    question = "snurfy restaurants in Chicago"
    rows = '@Restaurant() filter geo == new Location("chicago")'
    teach(agent.folder, question, f"sort(aggregateRating.ratingValue desc of {rows});")
    printed = run_askschema("ask", agent.folder, question, "--explain").stdout
    for said in ("Lesson 1", "% Restaurants in Chicago, highest-rated first.", "“chicago”: address", "out of 5"):
        assert said in printed.partition("Why:")[2]
    data = json.loads(run_askschema("ask", agent.folder, question, "--explain", "--json").stdout)
    assert data["explanation"]["lesson"] == "1" and data["explanation"]["rows"][0]["subject"] == data["rows"][0]["name"]


def test_the_scores_of_a_search_are_in_the_order_of_its_rows(agent):  # noqa: F811
    teach(agent.folder, "chicago", '@Restaurant() filter _words =~ "chicago";')
    answer = agent.ask("chicago")
    explanation = explain(agent, "chicago", answer)
    scores = [float(row.why.partition(":")[0]) for row in explanation.rows]
    assert len(scores) == 3 and scores == sorted(scores, reverse=True)
    assert explanation.words[0].why.startswith("words to search for")
