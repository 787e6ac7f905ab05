"""Follow-ups through every interface, and NLWeb's nested form against its makers' models."""

import asyncio
import json

import pytest
from mcp import Client
from nlweb_core.protocol import models

THAI, CHEAP, NONSENSE = "show me Thai restaurants", "only the cheap ones", "what is the capital of Mongolia"
V055 = {"meta": {"version": "0.55"}}


@pytest.fixture(scope="module")
def followed(agent):
    answer = agent.ask(CHEAP, previous=agent.ask(THAI).program)
    assert "thai" in answer.program and "cheap" in answer.program
    return answer


def nested(text, streaming=False, **parts):
    """A request as the makers' client writes it."""
    query, prefer = models.Query(text=text, site="demo"), models.Prefer(streaming=streaming)
    return models.AskRequest(query=query, prefer=prefer, **parts).model_dump(by_alias=True)


def test_the_json_api_and_the_command_take_the_last_program(server, agent, followed, run_askschema):
    given = {"site": "demo", "q": CHEAP, "previous": agent.ask(THAI).program}
    assert server.http.get("/api/ask", params=given).json() == followed.to_dict()
    assert server.http.post("/api/ask", json=given).json() == followed.to_dict()
    printed = run_askschema("ask", agent.folder, CHEAP, "--previous", given["previous"], "--json").stdout
    assert json.loads(printed) == followed.to_dict()
    stale = server.http.get("/api/ask", params=given | {"previous": "@Hotel();"})
    assert stale.json() == agent.ask(CHEAP).to_dict()
    assert server.http.get("/api/ask", params=given | {"previous": "Thai"}).status_code == 400


def test_piped_questions_converse_until_an_empty_line(agent, followed, run_askschema):
    printed = run_askschema("ask", agent.folder, "--json", stdin=f"{THAI}\n{NONSENSE}\n{CHEAP}\n\n{CHEAP}\n").stdout
    assert [json.loads(line) for line in printed.splitlines()[2:]] == [followed.to_dict(), agent.ask(CHEAP).to_dict()]


def test_nlwebs_flat_form_honours_prev(server, agent, followed):
    given = {"query": CHEAP, "site": "demo", "streaming": 0}
    replies = [
        server.http.post("/ask", json=given | {"prev": [THAI, NONSENSE, ""], "site": ["demo"]}),
        server.http.get("/ask", params=given | {"prev": json.dumps([THAI])}),
        server.http.post("/ask", data=given | {"prev": THAI}),
        server.http.post("/ask", json=given | {"previous": agent.ask(THAI).program}),
    ]
    assert [reply.json()["program"] for reply in replies] == [followed.program] * 4
    whole = server.http.post("/ask", json=given | {"prev": ["hotels"], "decontextualized_query": THAI})
    assert whole.json()["program"] == agent.ask(THAI).program


def test_nlweb_054_is_what_its_makers_models_say(server, agent, followed):
    reply = server.http.post("/ask", json=nested(THAI)).json()
    answer, expected = models.AnswerResponseConvSearch.model_validate(reply), agent.ask(THAI)
    assert models.ResponseType(answer.field_meta.response_type) is models.ResponseType.Answer
    assert [result.name for result in answer.results[:-1]] == [row["name"] for row in expected.rows]
    assert (answer.results[-1].schema_type, answer.results[-1].text) == ("Summary", expected.text)

    stream = server.http.post("/ask", json=nested(THAI, streaming=None)).text.strip().split("\n\n")
    assert [json.loads(event.removeprefix("data: ")) for event in stream] == [{part: reply[part]} for part in reply]
    later = server.http.post("/ask", json=nested(THAI, meta=models.Meta(api_version="0.54", start_num=2))).json()
    assert later["results"] == reply["results"][2:]
    second = server.http.post("/ask", json=nested(CHEAP, context=models.Context(prev=[THAI]))).json()
    assert second["_meta"].get("decontextualized_query", "") == followed.understood


@pytest.mark.parametrize("question", [NONSENSE, "the nearest restaurant"])
def test_nlweb_asks_back(server, agent, question):
    reply = models.ElicitationResponse.model_validate(server.http.post("/ask", json=nested(question)).json())
    assert (reply.field_meta.response_type, reply.elicitation.text) == ("Elicitation", agent.ask(question).text)


@pytest.mark.parametrize(("query", "cause"), [({"text": " "}, "`text`"), ({"text": THAI, "site": "deno"}, "'demo'")])
def test_nlweb_fails_in_its_own_form(server, query, cause):
    given = {"query": query, "prefer": {"streaming": False}}
    old, new = server.http.post("/ask", json=given), server.http.post("/ask", json=given | V055)
    assert cause in models.FailureResponse.model_validate(old.json()).error.message
    assert (old.status_code, new.status_code, new.json()["_meta"]["response_type"]) == (400, 200, "failure")


def test_nlweb_055_streams_named_events(server):
    given = {"query": {"text": THAI, "site": "demo"}} | V055
    reply = server.http.post("/ask", json=given).json()
    assert (reply["_meta"]["response_type"], reply["results"][-1]["@type"]) == ("answer", "SearchSummary")
    stream = server.http.post("/ask", json=given | {"prefer": {"streaming": True}}).text.strip().split("\n\n")
    names, data = zip(*(event.removeprefix("event: ").split("\ndata: ") for event in stream), strict=True)
    assert names == ("start", *["result"] * len(reply["results"]), "complete")
    assert [json.loads(each) for each in data[1:-1]] == [
        {"index": index, "item": item} for index, item in enumerate(reply["results"])
    ]


def test_mcp_converses_in_both_forms(server, followed):
    async def converse():
        async with Client(f"{server.url}/mcp") as client:
            first = (await client.call_tool("ask", {"query": THAI, "site": "demo"})).structured_content
            flat = await client.call_tool("ask", {"query": CHEAP, "site": "demo", "previous": first["program"]})
            request = nested(CHEAP, context=models.Context(prev=[THAI]))
            return flat.structured_content, (await client.call_tool("ask", request)).structured_content

    flat, in_objects = asyncio.run(converse())
    assert flat["program"] == followed.program
    assert in_objects == server.http.post("/ask", json=nested(CHEAP, context=models.Context(prev=[THAI]))).json()
