import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from askschema import Agent
from tests.askschema.server.served import agent_with_rows, serving
from tests.browser import browser, page  # noqa: F401

MARKED_UP = {
    "<img src=x onerror=\"document.title='ran'\">": "javascript:document.title='ran'",
    "</script><b>Bold</b> & Co": " JaVaScRiPt:document.title='ran'",
    "Data Diner": "data:text/html,<p>hello",
    "Plain Place": 'https://eats.example.com/plain?a=1&b="2"',
}
STEPS = ["Walk in.", "Take a <b>seat</b>.", "Order."]
MORE = {
    "Plain Place": {"image": ["https://pictures.example/plain.svg"], "step": STEPS},
    "Data Diner": {"image": ["javascript:document.title='ran'"]},
}


@pytest.fixture(scope="package")
def agent(demo_outputs):
    loaded = Agent.load(demo_outputs / "demo" / "agent")
    yield loaded
    loaded.close()


@pytest.fixture(scope="package")
def owners_site(tmp_path_factory):
    """The folder and the origin of a site that the owner has listed."""
    folder = tmp_path_factory.mktemp("site")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield folder, f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


@pytest.fixture(scope="package")
def outputs(agent, tmp_path_factory):
    """The demo, and `odd`, whose names and links are markup and scripts."""
    folder = tmp_path_factory.mktemp("served")
    shutil.copytree(agent.folder, folder / "demo" / "agent")
    agent_with_rows(agent.folder, folder / "odd" / "agent", "odd", MARKED_UP, MORE, origins=["https://odd.example"])
    return folder


@pytest.fixture(scope="package")
def server(outputs, owners_site):
    options = ("--teach", "--record", "--origin", owners_site[1], "--allow-host", "ask.example")
    with serving(outputs / "log", "demo", "odd", "--outputs", outputs, *options) as running:
        yield running
