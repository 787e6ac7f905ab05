"""Who may review and teach, and what is kept for them."""

import sqlite3
from contextlib import closing

import pytest

from askschema import AskSchemaError
from askschema.server import recorded
from tests.askschema.server.served import ALL


def waiting(server):
    reply = server.http.get("/review/questions?site=odd", headers=server.owner).json()
    return {item["question"]: (item["unsure"], item["downvotes"]) for item in reply["questions"]}


def test_a_visitor_can_neither_read_nor_teach(server, outputs, owners_site):
    lesson = {"site": "odd", "q": "show me everything", "program": ALL}
    visitors = [
        {},  # on loopback, as everyone is behind a proxy
        {"Authorization": "Bearer"},
        {"Authorization": server.owner["Authorization"][:-1]},
        server.owner | {"Origin": owners_site[1]},
    ]
    for headers in visitors:
        for listing in ("questions", "lessons"):
            assert server.http.get(f"/review/{listing}?site=odd", headers=headers).status_code == 403
        for action in ("question", "readings", "explain", "try", "teach", "remove", "dismiss"):
            assert server.http.post(f"/review/{action}", json=lesson, headers=headers).status_code == 403
    assert server.http.post("/review/teach", json=lesson, headers=server.owner | {"Host": "a.example"}).is_client_error
    assert not (outputs / "odd" / "lessons.tsv").exists()
    assert server.review_link.partition("#")[2] not in server.http.get("/review").text


def test_unsure_and_down_voted_questions_wait_until_dismissed(server):
    for question in ("Tell me a joke", "tell me a  joke?", "show me restaurants"):
        server.http.get("/api/ask", params={"site": "odd", "q": question})
    server.http.post("/api/downvote", json={"site": "odd", "q": "cheap restaurants"}).raise_for_status()
    assert list(waiting(server).items()) == [("cheap restaurants", (0, 1)), ("Tell me a joke", (2, 0))]

    wrong = {"site": "odd", "q": "Tell me a joke", "program": "@Joke();"}
    assert server.http.post("/review/teach", json=wrong, headers=server.owner).status_code == 400
    server.http.post("/review/dismiss", json={"site": "odd", "q": "cheap restaurants"}, headers=server.owner)
    assert list(waiting(server)) == ["Tell me a joke"]


def test_the_record_is_bounded_and_outlives_the_server(tmp_path, monkeypatch):
    monkeypatch.setattr(recorded, "MAX_QUESTIONS", 3)
    questions = recorded.RecordedQuestions(tmp_path / "agent", "shop")
    for number in range(5):
        questions.note(f"question {number}")
    kept = recorded.RecordedQuestions(tmp_path / "agent", "shop").waiting()
    assert [item.question for item in kept] == ["question 4", "question 3", "question 2"]


def test_a_record_of_format_1_keeps_its_questions(tmp_path):
    with closing(sqlite3.connect(tmp_path / recorded.FILE)) as file:
        file.executescript(
            "CREATE TABLE questions (site TEXT, key TEXT, question TEXT, unsure INTEGER, downvotes INTEGER,"
            " last_seen REAL, PRIMARY KEY (site, key)); PRAGMA user_version = 1;"
            " INSERT INTO questions VALUES ('shop', 'any tents', 'Any tents?', 2, 1, 0)"
        )
    questions = recorded.RecordedQuestions(tmp_path / "agent", "shop")
    assert questions.waiting() == [recorded.Recorded("Any tents?", 2, 1)]
    vote = recorded.Vote("@Product();", "There are 9 products.", None, False)
    questions.note("any tents", vote)
    assert recorded.RecordedQuestions(tmp_path / "agent", "shop").waiting() == [
        recorded.Recorded("Any tents?", 2, 2, vote)
    ]


def test_a_damaged_record_is_reported_and_left_alone(tmp_path):
    (tmp_path / recorded.FILE).write_text("some notes")
    with pytest.raises(AskSchemaError, match=recorded.FILE):
        recorded.RecordedQuestions(tmp_path / "agent", "shop")
    assert (tmp_path / recorded.FILE).read_text() == "some notes"
