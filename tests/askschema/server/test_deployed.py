"""The page as it is deployed: behind nginx with HTTPS, in Firefox, and while its agent is rebuilt."""

import shutil
import socket
import subprocess
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.askschema.server.served import eventually, serving
from tests.askschema.server.visitor import ask, expect_rows
from tests.browser import program_path

THAI = "show me Thai restaurants"
# Its location is the one in docs/serving.md.
NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    ssl_certificate certificate.pem; ssl_certificate_key key.pem;
    server {
        listen 127.0.0.1:%(proxy)d ssl;
        location /ask/ {
            proxy_pass %(server)s/;
            proxy_set_header Host $http_host;
            proxy_set_header X-Forwarded-For $remote_addr;
        }
    }
    server {
        listen 127.0.0.1:%(site)d ssl;
        default_type text/html;
        return 200 '<!doctype html><body><script src="https://localhost:%(proxy)d/ask/embed.js"></script>';
    }
}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with closing(socket.socket()) as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def behind_nginx(agent, tmp_path):
    """The public address of a server, that of a site which embeds its box, and the server."""
    nginx, ports = program_path("nginx"), {"proxy": free_port(), "site": free_port()}
    site = f"https://127.0.0.1:{ports['site']}"
    certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out certificate.pem"
    subprocess.run([program_path("openssl"), *certificate.split()], cwd=tmp_path, check=True, capture_output=True)
    folder = shutil.copytree(agent.folder, tmp_path / "agent")
    with serving(tmp_path / "log", folder, "--teach", "--origin", site) as server:
        (tmp_path / "nginx.conf").write_text(NGINX % (ports | {"server": server.url}))
        with subprocess.Popen([nginx, "-e", "stderr", "-p", tmp_path, "-c", tmp_path / "nginx.conf"]) as process:
            try:
                eventually(lambda: process.poll() is not None or is_listening(ports["proxy"]))
                yield f"https://localhost:{ports['proxy']}/ask/", site, server
            finally:
                process.terminate()


def test_the_page_the_box_and_the_review_page_work_behind_nginx_with_https(page, agent, behind_nginx):
    address, site, server = behind_nginx
    replies = []
    page.on("response", lambda response: replies.append((response.url, response.status)))
    page.goto(address)
    ask(page, THAI)
    expect_rows(page, agent.ask(THAI))
    page.reload()
    expect_rows(page, agent.ask(THAI))
    page.get_by_role("link", name="API", exact=True).click()
    expect(page.locator(".request").first).to_contain_text(f"{address}api/ask")
    expect(page.locator(".reply").first).to_contain_text('"status": "answered"')

    page.goto(server.review_link.replace(f"{server.url}/", address))
    ask(page, "snurfy places")
    page.get_by_label("It means the same as").fill(THAI)
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Teach").click()
    expect(page.locator("#lessons")).to_contain_text("snurfy places")

    page.goto(site)
    box = page.frame_locator("iframe")
    ask(box, "snurfy places")
    expect_rows(box, agent.ask(THAI, limit=6))
    assert all(url.startswith((address, site)) and status < 400 for url, status in replies), replies


@pytest.fixture
def firefox(tmp_path):
    path, preferences = program_path("firefox-esr", "firefox"), {"network.dns.disabled": True}
    marionette = pytest.importorskip("marionette_driver.marionette")
    log = str(tmp_path / "log")
    driver = marionette.Marionette(bin=path, port=free_port(), headless=True, prefs=preferences, gecko_log=log)
    try:
        driver.start_session()
        driver.timeout.implicit = 60
        yield driver
    finally:
        driver.cleanup()


def test_a_reload_in_firefox_shows_the_answer_whatever_was_typed_since(firefox, server):
    firefox.navigate(server.url)
    firefox.find_element("id", "question").send_keys(f"{THAI}\ue007")
    sentence = firefox.find_element("css selector", ".sentence").text
    firefox.execute_script("document.getElementById('question').removeAttribute('autocomplete')")  # so it restores
    firefox.find_element("id", "question").send_keys(" and half a thought")
    firefox.refresh()
    assert firefox.find_element("css selector", ".sentence").text == sentence == "There are 6 Thai restaurants."
    assert firefox.find_element("id", "question").get_property("value") == THAI


def test_lessons_and_recorded_questions_outlast_a_rebuild_under_a_running_server(demo_outputs, tmp_path, run_askschema):
    """The new parser is trained on next to nothing, so only the lesson can read these."""
    shutil.copytree(demo_outputs / "demo", tmp_path / "demo")
    lesson = {"q": "give Blue Fig a tinkle", "program": '[telephone] of @Restaurant() filter id =~ "blue fig";'}
    with serving(tmp_path / "log", "demo", "--outputs", tmp_path, "--teach", "--record") as server:
        taught = server.http.post("/review/teach", json=lesson, headers=server.owner).json()
        server.http.post("/api/downvote", json={"q": lesson["q"]})
        build = server.http.get("/health").json()
        assert "Train took" in run_askschema("build", "demo", "--examples", 100, "--outputs", tmp_path).stderr
        eventually(lambda: server.http.get("/health").json() != build)

        assert server.http.get("/api/ask", params={"q": lesson["q"]}).json()["text"] == taught["text"]
        other = server.http.get("/api/ask", params={"q": "give Juniper Table a tinkle"}).json()
        assert other["text"].startswith("The phone number of Juniper Table")
        [card] = server.http.get("/review/questions", headers=server.owner).json()["questions"]
        assert card["voted_down"] == taught["text"]
        server.http.post("/review/remove", json={"lesson": "1"}, headers=server.owner).raise_for_status()
        assert server.http.get("/review/lessons", headers=server.owner).json() == {"lessons": []}
