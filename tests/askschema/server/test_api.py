"""The JSON API, NLWeb and MCP, through a real server."""

import asyncio
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from mcp import Client, StdioServerParameters

from tests.askschema.server.served import ALL, COMMAND

THAI = "show me Thai restaurants"
THAI_PROGRAM = '@Restaurant() filter contains~(servesCuisine, "thai");'


def events(response):
    assert response.headers["content-type"].startswith("text/event-stream")
    return [json.loads(event.removeprefix("data: ")) for event in response.text.strip().split("\n\n")]


def test_get_and_post_give_the_agents_own_answer(server, agent):
    given = {"site": "demo", "q": THAI, "offset": 1, "limit": 2}
    expected = agent.ask(THAI, offset=1, limit=2).to_dict()
    assert server.http.get("/api/ask", params=given).json() == expected
    assert server.http.post("/api/ask", json=given).json() == expected
    assert expected["total"] == agent.query(THAI_PROGRAM).total > 2
    assert server.http.post("/api/query", json={"site": "demo", "program": ALL}).json() == agent.query(ALL).to_dict()


def test_fifty_clients_at_once_each_get_their_own_answer(server, agent):
    questions = [f"show me {cuisine} restaurants" for cuisine in ("Thai", "Italian", "Mexican", "Indian", "Japanese")]
    asked = [{"question": questions[client % 5], "limit": 1 + client // 5} for client in range(50)]

    def visit(given):
        params = {"site": "demo", "q": given["question"], "limit": given["limit"]}
        return [server.http.get("/api/ask", params=params).json() for _ in range(4)]

    with ThreadPoolExecutor(50) as clients:
        assert list(clients.map(visit, asked)) == [[agent.ask(**given).to_dict()] * 4 for given in asked]


@pytest.mark.parametrize(
    ("path", "given", "status", "cause"),
    [
        ("/api/ask", {"q": " "}, 400, "`q`"),
        ("/api/ask", {"q": "a" * 501}, 400, "500"),
        ("/api/ask", {"q": "\ud800"}, 400, "`q`"),
        ("/api/ask", {"q": THAI, "limit": 101}, 400, "100"),
        ("/api/ask", {"q": THAI, "offset": -1}, 400, "`offset`"),
        ("/api/ask", {"q": THAI, "now": "0001-01-01T00:00"}, 400, "1900"),
        ("/api/ask", {"q": THAI, "near": "95,0"}, 400, "latitude"),
        ("/api/ask", {"q": THAI, "site": "deno"}, 404, "Did you mean 'demo'"),
        ("/api/ask", {"q": THAI, "site": None}, 400, "demo, odd"),
        ("/api/ask", {"q": "a" * 40_000}, 413, "32,768"),
        ("/api/query", {"program": "@Restaurnt();"}, 400, "Restaurant"),
        ("/api/query", {"program": "(" * 3_000}, 400, ""),
        ("/ask", {"streaming": False}, 400, "`query`"),
        ("/ask", {"query": "a" * 40_000}, 413, "32,768"),
        ("/nowhere", {}, 404, "/docs"),
    ],
)
def test_bad_input_is_refused_with_its_cause(server, path, given, status, cause):
    body = json.dumps({"site": "demo"} | given)
    response = server.http.post(path, content=body, headers={"content-type": "application/json"})
    assert response.status_code == status
    assert cause in response.json()["error"]


def test_health_sites_and_openapi_describe_what_is_served(server, agent):
    assert server.http.get("/health").json()["sites"]["demo"] == agent.manifest["build"]
    demo, odd = server.http.get("/api/sites").json()["sites"]
    assert (demo["suggestions"], odd["tables"][0]["rows"]) == (agent.suggestions, 4)
    document = server.http.get("/openapi.json").json()
    assert set(document["components"]["schemas"]["Answer"]["properties"]) == set(agent.query(ALL).to_dict())
    assert not any("review" in path for path in document["paths"])


def test_only_listed_origins_may_call_and_only_for_their_site(server):
    def ask(origin, site):
        return server.http.get("/api/ask", params={"site": site, "q": THAI}, headers={"Origin": origin})

    listed = {"Origin": "https://odd.example"}
    assert ask("https://odd.example", "odd").headers["access-control-allow-origin"] == "https://odd.example"
    assert server.http.options("/api/ask", headers=listed).status_code == 204
    assert ask("https://odd.example", "demo").status_code == 403
    assert list(server.http.get("/health", headers=listed).json()["sites"]) == ["odd"]
    assert server.http.post("/mcp", json={}, headers=listed).status_code == 403
    for stranger in ("https://odd.example.org", "null"):
        refused = ask(stranger, "odd")
        assert (refused.status_code, refused.headers.get("access-control-allow-origin")) == (403, None)
    assert ask("https://ask.example", "demo").status_code == 200  # its own page, through a proxy that rewrites Host


@pytest.mark.parametrize(("host", "status"), [("localhost:1", 200), ("ASK.example", 200), ("other.example", 421)])
def test_the_server_answers_only_to_its_own_names(server, host, status):
    assert server.http.get("/api/sites", headers={"Host": host}).status_code == status


def test_nlweb_gives_the_same_results_plain_and_streamed(server, agent):
    given, expected = {"query": THAI, "query_id": "q1"}, agent.query(THAI_PROGRAM).rows
    plain = server.http.get("/ask", params=given | {"streaming": "False", "site": "all"}).json()
    assert [(r["name"], r["url"]) for r in plain["results"]] == [(row["name"], row["url"]) for row in expected]
    first = plain["results"][0]
    assert (plain["query_id"], first["site"], first["schema_object"]["name"]) == ("q1", "demo", first["name"])
    assert "Thai" in first["description"]
    assert server.http.post("/ask", json=given | {"streaming": 0, "mode": "summarize"}).json() == plain
    assert server.http.post("/ask?streaming=0", data=given).json() == plain

    batch, summary, complete = events(server.http.get("/ask", params=given))
    assert (batch["message_type"], batch["results"]) == ("result_batch", plain["results"])
    assert (summary["message_type"], summary["message"]) == ("summary", plain["summary"])
    assert complete == {"message_type": "complete", "query_id": "q1"}
    failed = events(server.http.get("/ask", params=given | {"site": "nowhere"}))
    assert [event["message_type"] for event in failed] == ["error", "complete"]


def test_nlweb_passes_on_only_web_addresses(server):
    reply = server.http.get("/ask", params={"query": "show me restaurants", "site": "odd", "streaming": 0}).json()
    assert sorted(result["url"][:8] for result in reply["results"]) == ["", "", "", "https://"]


@pytest.mark.parametrize("transport", ["http", "stdio"])
def test_the_mcp_client_can_list_and_ask(server, agent, transport):
    async def converse():
        stdio = StdioServerParameters(command=COMMAND, args=["serve", str(agent.folder), "--stdio"])
        async with Client(stdio if transport == "stdio" else f"{server.url}/mcp") as client:
            assert {tool.name for tool in (await client.list_tools()).tools} == {"ask", "list_sites"}
            calls = [("list_sites", {}), ("ask", {"query": THAI}), ("ask", {"query": THAI, "site": "deno"})]
            return [await client.call_tool(*call) for call in calls]

    sites, answer, mistake = asyncio.run(converse())
    assert sites.structured_content["sites"][0]["name"] == "demo"
    names = [result["name"] for result in answer.structured_content["results"]]
    assert names == [row["name"] for row in agent.query(THAI_PROGRAM).rows]
    assert mistake.is_error and "Did you mean 'demo'" in mistake.content[0].text


def test_serving_imports_no_training_library(agent):
    script = (
        "import sys, pathlib, pipeline.cli, pipeline.domain.settings, askschema.teaching\n"
        "from askschema.server import run, service\n"
        "run.create_app(service.Service([pathlib.Path(sys.argv[1])], service.Options()))\n"
        "print({'torch', 'transformers', 'spacy', 'luigi'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, agent.folder], text=True).strip() == "set()"


def test_mistakes_on_the_command_line_name_their_cause(server, agent, run_askschema):
    taken = server.url.rpartition(":")[2]
    for options, cause in [(("--port", taken), "another --port"), (("--origin", "example.com"), "not an origin")]:
        result = run_askschema("serve", agent.folder, *options, check=False)
        assert result.returncode == 1 and cause in result.stderr
