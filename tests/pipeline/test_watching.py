"""A shop changes a price and adds a product. A feed reader, a webhook and a mailbox each hear of both, once."""

import json
import os
import shutil
import socket
import subprocess
import threading
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, HTTPServer

import feedparser
import pytest
from aiosmtpd.controller import Controller

from tests.askschema.server.served import COMMAND, eventually, serving
from tests.schemaorg.crawl.local_site import LocalSite, links, sitemap

CHEAP = "monitor(@Product() filter offers.price <= 100$usd) => notify;"
# As visitors read it: the page escapes it.
ODD_NAME = 'Tarp <3 & "2 > 1" ]]> Bcc: x@example.com'
SECRET = "s3cr3t-t0ken"


class Webhook(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), WebhookHandler)
        self.status, self.received = 200, []
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()


class WebhookHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.received.append((self.server.status, self.path, body))
        self.send_response(self.server.status)
        self.end_headers()

    def log_message(self, *_):
        pass


class Mailbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def webhook():
    with Webhook() as server:
        yield server
        server.shutdown()


@pytest.fixture
def mail_server():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = Controller(Mailbox(), hostname="127.0.0.1", port=port)
    server.start()
    yield server
    server.stop()


def product(name, price):
    offer = {"@type": "Offer", "price": price, "priceCurrency": "USD"}
    name = name.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    entity = {"@context": "https://schema.org", "@type": "Product", "name": name, "offers": offer}
    return f'<html><head><script type="application/ld+json">{json.dumps(entity)}</script></head></html>'


def stock(site, products):
    site.routes = {f"/{path}": product(*each) for path, each in products.items()}
    site.routes |= {"/sitemap.xml": sitemap(*(site.url + path for path in site.routes)), "/": links("/sitemap.xml")}


def test_each_change_is_told_once_though_a_build_is_killed_and_a_delivery_fails(
    tmp_path, run_askschema, webhook, mail_server
):
    outputs, mailbox, printed = tmp_path / "outputs" / "shop", mail_server.handler, []
    products = {f"tent-{size}": (f"Tent {size}", 60 + 10 * size) for size in range(1, 13)}
    build = ("build", "shop", "--wording", "heuristic", "--examples", "200")

    def run(*arguments, check=True):
        result = run_askschema(*arguments, cwd=tmp_path, check=check)
        printed.append(result.stdout + result.stderr)
        return result

    def entries(server):
        feed = feedparser.parse(server.http.get(address).content)
        assert (feed.bozo, feed.version) == (False, "atom10")
        return {entry.id: entry for entry in feed.entries}

    with LocalSite() as site:
        stock(site, products)
        run(*build, "--source", site.url)
        hook = f"http://127.0.0.1:{webhook.server_port}/hooks/{SECRET}"
        mail = f"mailto://127.0.0.1:{mail_server.port}?from=shop@example.com&to={SECRET}@example.com"
        for target in (hook, mail, hook):
            added = run("watch", "shop", "anything up to $100", "--program", CHEAP, "--notify", target)
        assert added.stdout.startswith("Watch 1: anything up to $100\n") and "4 rows match today" in added.stdout
        address = json.loads(run("query", "shop", CHEAP, "--json").stdout)["feed"]

        with serving(tmp_path / "log", outputs / "agent") as server:
            before, first_build = entries(server), server.http.get("/health").json()
            # The new product comes first, so that every other row moves.
            stock(site, {"a-tarp": (ODD_NAME, 25), **products, "tent-9": ("Tent 9", 99), "tent-1": ("Tent One", 70)})
            with subprocess.Popen([COMMAND, *build, "--refresh"], cwd=tmp_path, stderr=subprocess.PIPE) as killed:
                next(line for line in killed.stderr if b"Store took" in line)
                killed.kill()
            assert not webhook.received and not mailbox

            webhook.status = 503
            failed = run(*build, check=False)
            assert failed.returncode == 1 and "Watch 1 could not tell http://127.0.0.1: it answered" in failed.stderr
            assert run("watch", "shop", "--list").stdout.splitlines()[1].endswith("\t2")
            eventually(lambda: server.http.get("/health").json() != first_build)
            after = entries(server)

    webhook.status = 200
    run(*build, "--retrain")
    run(*build)
    (_, _, refused), (status, path, told) = webhook.received
    assert (status, path, told) == (200, f"/hooks/{SECRET}", refused)
    assert {row["name"]: row["offers.price"] for row in told["rows"]} == {ODD_NAME: 25, "Tent 9": 99}

    (letter,) = mailbox
    assert (letter["Subject"], letter["Bcc"]) == ("shop: 2 new matches for “anything up to $100”", None)
    assert letter.get_content_type() == "text/plain"
    assert {ODD_NAME, "Tent 9", "Price: $99", f"{site.url}/tent-9"} <= set(letter.get_content().splitlines())

    new = [after[key] for key in after.keys() - before.keys()]
    assert before.keys() < after.keys() and {entry.id for entry in new} == {row["id"] for row in told["rows"]}
    assert {(entry.title, entry.title_detail.type) for entry in new} == {
        (ODD_NAME, "text/plain"),
        ("Tent 9", "text/plain"),
    }

    newest = run("query", "shop", "sort(_firstSeen desc of @Product());", "--json").stdout
    assert json.loads(newest)["rows"][0]["name"] == ODD_NAME
    holders = [path.name for path in outputs.rglob("*") if path.is_file() and SECRET.encode() in path.read_bytes()]
    assert (holders, (outputs / "watches.yaml").stat().st_mode & 0o777) == (["watches.yaml"], 0o600)
    run("watch", "shop", "--remove", "1")
    assert [line[0] for line in run("watch", "shop", "--list").stdout.splitlines()[1:]] == ["2"]
    assert SECRET not in "".join(printed)


@pytest.mark.parametrize(
    ("arguments", "file", "cause"),
    [
        (("thai", "--program", "@Restaurant();", "--notify", f"slack://{SECRET}"), "", "neither a webhook nor"),
        (
            ("thai", "--program", "[_each.geo] of @Restaurant();", "--notify", "http://127.0.0.1/"),
            "",
            "can't be followed",
        ),
        (("what is the capital of Mongolia", "--notify", "http://127.0.0.1/"), "", "Reword"),
        (("--remove", "7"), "", "no watch '7'"),
        (("--list",), f"watches:\n- notify: [{SECRET}\n", "line 3"),
        (("--list",), f"watches:\n- notify: {SECRET}\n", "`watches 1 id`"),
        (("--list",), "format: 2\n", "later release"),
    ],
)
def test_mistakes_are_named_without_secrets(tmp_path, demo_outputs, run_askschema, arguments, file, cause):
    shutil.copytree(demo_outputs / "demo" / "agent", tmp_path / "agent", copy_function=os.symlink)
    (tmp_path / "watches.yaml").write_text(file)
    result = run_askschema("watch", tmp_path / "agent", *arguments, check=False)
    assert result.returncode == 1 and cause in result.stderr and SECRET not in result.stderr
    assert (tmp_path / "watches.yaml").read_text() == file
