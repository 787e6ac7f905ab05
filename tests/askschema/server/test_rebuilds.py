"""A server with its defaults: one site, which is rebuilt under it."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from askschema import Agent
from askschema.server.site import Site
from pipeline.tasks.swap import swap_in
from tests.askschema.server.served import ALL, agent_with_rows, eventually, serving


@pytest.fixture
def build(agent, tmp_path):
    """Swaps in an agent with this many rows, as a build does."""

    def rebuild(rows):
        urls = {f"Diner {number}": f"https://eats.example.com/{number}" for number in range(rows)}
        swap_in(agent_with_rows(agent.folder, tmp_path / "new", "diners", urls, build=str(rows)), tmp_path / "agent")
        shutil.rmtree(tmp_path / "new", ignore_errors=True)
        return tmp_path / "agent"

    return rebuild


def test_a_rebuild_is_picked_up_and_no_request_is_dropped(build, tmp_path):
    with serving(tmp_path / "log", build(2), "--rate-limit", 0) as server, ThreadPoolExecutor(2) as clients:
        done = threading.Event()

        def total():
            return server.http.get("/api/ask", params={"q": "show me restaurants"}).raise_for_status().json()["total"]

        def keep_asking():
            totals = [total()]
            while not done.wait(0.01):
                totals.append(total())
            return [*totals, total()]

        visits = [clients.submit(keep_asking) for _ in range(2)]
        try:
            assert total() == 2
            build(3)
            eventually(lambda: server.http.get("/health").json()["sites"] == {"diners": "3"})
        finally:
            done.set()
        for totals in (visit.result() for visit in visits):
            assert totals == sorted(totals) and totals[-1] == 3

        (tmp_path / "agent" / "manifest.json").write_text("{")
        eventually(lambda: "last good agent" in server.log.read_text())
        assert total() == 3


def test_a_rebuild_in_mid_load_gives_no_mixed_agent(build, monkeypatch):
    folder, load, rebuilds = build(2), Agent.load, [3]

    def load_and_rebuild(path):
        opened = load(path)  # its store is open, and its parser is not
        if rebuilds:
            build(rebuilds.pop())
        return opened

    monkeypatch.setattr(Agent, "load", load_and_rebuild)
    site = Site(folder)
    with site.agent() as borrowed:
        assert (site.about.build, borrowed.query(ALL).total) == ("3", 3)
        build(4)
        site.refresh()
        assert (site.about.build, borrowed.ask("show me restaurants").total) == ("4", 3)


def test_by_default_nothing_is_recorded_or_taught_and_each_visitor_has_a_rate(build, tmp_path):
    with serving(tmp_path / "log", build(2), "--rate-limit", 5) as server:
        assert server.http.get("/api/ask", params={"q": "tell me a joke"}).json()["status"] == "unsure"
        assert server.http.post("/api/downvote", json={"q": "tell me a joke"}).status_code == 403
        assert server.http.get("/review").status_code == 404
        assert server.http.post("/review/teach", json={"q": "a joke", "program": ALL}).status_code == 404

        refused = next(reply for _ in range(100) if (reply := server.http.get("/api/sites")).status_code == 429)
        assert 1 <= int(refused.headers["retry-after"]) <= 12
        assert server.http.get("/api/sites", headers={"X-Forwarded-For": "192.0.2.7"}).status_code == 200
        assert server.http.get("/health").status_code == 200
    assert {path.name for path in tmp_path.iterdir()} == {"agent", "log"}
    assert "joke" not in server.log.read_text()
