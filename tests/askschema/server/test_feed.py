"""/feed, through a real server and a real feed parser. tests/pipeline/test_watching.py follows one across builds."""

import feedparser
import pytest

from tests.askschema.server.conftest import MARKED_UP
from tests.askschema.server.served import ALL

THAI = "show me Thai restaurants"


def test_a_question_and_its_answers_feed_give_the_rows_that_match(server, agent):
    answer = agent.ask(THAI)
    by_question, by_answer = server.http.get("/feed", params={"q": THAI, "site": "demo"}), server.http.get(answer.feed)
    assert by_question.headers["content-type"] == "application/atom+xml; charset=utf-8"
    entries = feedparser.parse(by_question.content).entries
    assert sorted((entry.title, entry.link) for entry in entries) == sorted(
        (row["name"], row["url"]) for row in answer.rows
    )
    assert feedparser.parse(by_answer.content).entries == entries
    assert server.http.get(answer.feed, headers={"if-none-match": by_answer.headers["etag"]}).status_code == 304


def test_a_sites_text_stays_text(server):
    feed = feedparser.parse(server.http.get("/feed", params={"program": ALL, "site": "odd"}).content)
    assert [(entry.title, entry.title_detail.type) for entry in feed.entries] == [
        (name, "text/plain") for name in MARKED_UP
    ]
    assert {entry.content[0].type for entry in feed.entries} == {"text/plain"}
    assert [link.href[:8] for entry in feed.entries for link in entry.get("links", ())] == ["https://"]


def test_a_standing_question_is_answered_for_today_with_its_feed(agent):
    query = '@Restaurant() filter contains~(servesCuisine, "thai")'
    today, standing = agent.query(query), agent.query(f"monitor({query}) => notify;")
    assert (standing.rows, standing.feed) == (today.rows, today.feed)
    assert standing.text == f"{today.text} To hear of new matches, follow this question's feed."
    assert agent.query("[_each.servesCuisine] of @Restaurant()").feed is None


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({}, "Give the question"),
        ({"q": "what is the capital of Mongolia"}, "Reword"),
        ({"q": "restaurants near me"}, "`near`"),
    ],
)
def test_what_cannot_be_followed_is_refused_with_its_cause(server, given, cause):
    response = server.http.get("/feed", params={"site": "demo"} | given)
    assert response.status_code == 400 and cause in response.json()["error"]
