"""The page, the embedded box and the review page, in headless Chromium."""

import re
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.askschema.server.conftest import MARKED_UP
from tests.askschema.server.served import ALL
from tests.browser import sideways_scroll

NEAR_ME = "restaurants near me"


def ask(page, question):
    page.get_by_label("Question").fill(question)
    page.get_by_label("Question").press("Enter")


def expect_rows(page, answer):
    assert answer.rows
    expect(page.locator(".rows h3")).to_have_text([row["name"] for row in answer.rows])


def test_asking_paging_and_sharing_by_keyboard(page, server, agent):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(server.url)
    expect(page.get_by_label("Question")).to_be_focused()
    page.keyboard.type("show me restaurants\n")
    first, second = agent.ask("show me restaurants"), agent.query(ALL, offset=10)
    expect_rows(page, first)
    expect(page.locator(".sentence")).to_have_text(first.text)
    expect(page.locator(".understood")).to_contain_text(first.understood)
    expect(page.locator(".rows h3 a").first).to_have_attribute("href", first.rows[0]["url"])
    expect(page.get_by_text(first.program)).to_be_hidden()
    page.get_by_role("button", name="ThingTalk").press("Enter")
    expect(page.get_by_text(first.program)).to_be_visible()

    page.get_by_role("button", name="Next").press("Enter")
    expect_rows(page, second)
    shared = page.url
    page.go_back()
    expect_rows(page, first)
    page.goto(shared)
    expect_rows(page, second)
    expect(page.get_by_label("Question")).to_have_value("show me restaurants")
    assert all(url.startswith(server.url) for url in requested)


def test_an_example_can_be_clicked_on_a_phone(page, server, agent):
    page.set_viewport_size({"width": 340, "height": 700})
    page.goto(server.url)
    page.get_by_role("button", name=agent.suggestions[0], exact=True).click()
    expect_rows(page, agent.ask(agent.suggestions[0]))
    assert not sideways_scroll(page)
    page.get_by_role("link", name="API", exact=True).click()
    expect(page.get_by_role("heading", name="GET POST /api/ask")).to_be_visible()
    assert not sideways_scroll(page)


def test_when_unsure_another_reading_can_be_clicked(page, server, agent):
    question = "which restaurants only serve thai"
    offered = agent.ask(question).alternatives[0]
    page.goto(server.url)
    ask(page, question)
    page.get_by_role("button", name=offered.understood, exact=True).click()
    expect(page.locator(".sentence")).to_have_text(agent.query(offered.program).text)
    page.reload()
    expect(page.locator(".understood")).to_contain_text(offered.understood)


def test_near_me_takes_a_typed_place_or_the_browsers_and_shares_only_the_typed_one(page, server, agent):
    page.context.grant_permissions(["geolocation"])
    page.context.set_geolocation({"latitude": 37.7749, "longitude": -122.4194})
    page.goto(server.url)
    ask(page, NEAR_ME)
    page.get_by_label("Place").fill("Chicago")
    page.keyboard.press("Enter")
    expect_rows(page, agent.ask(NEAR_ME, near="Chicago"))
    expect(page).to_have_url(re.compile("near=Chicago"))
    page.get_by_role("button", name="Change place").click()
    page.get_by_role("button", name="Use my location").click()
    expect_rows(page, agent.ask(NEAR_ME, near=(37.7749, -122.4194)))
    assert "near=" not in page.url


def test_crawled_text_and_links_stay_text(page, server):
    page.goto(f"{server.url}/?{urlencode({'site': 'odd', 'program': ALL, 'q': next(iter(MARKED_UP))})}")
    expect(page.locator(".rows h3")).to_have_count(len(MARKED_UP))
    assert set(page.locator(".rows h3").all_text_contents()) == set(MARKED_UP)
    expect(page.locator("#answer a")).to_have_text(["Plain Place"])
    expect(page.locator("#answer :is(img, b, script)")).to_have_count(0)


def test_one_script_tag_embeds_the_box_on_a_listed_site_only(page, server, agent, owners_site):
    folder, origin = owners_site
    script = f'<script src="{server.url}/embed.js" data-site="demo" async></script>'
    (folder / "index.html").write_text(f"<!doctype html><h1>Our guide</h1>{script}<p>Footer</p>")
    page.goto(origin)
    box = page.frame_locator("iframe")
    ask(box, "show me restaurants")
    expect_rows(box, agent.query(ALL, limit=5))
    page.wait_for_function("document.querySelector('iframe').offsetHeight > 400")

    with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
        page.goto(origin.replace("127.0.0.1", "localhost"))
    expect(box.get_by_label("Question")).to_have_count(0)


def test_a_down_voted_question_is_taught_by_a_pick(page, server, outputs):
    question = "any French eateries worth a detour"
    page.goto(f"{server.url}/?{urlencode({'q': question, 'program': ALL})}")
    page.get_by_role("button", name="Not what I meant").click()
    expect(page.locator(".tools")).to_contain_text("Thanks")

    page.goto(f"{server.url}/review")
    expect(page.get_by_role("alert")).to_contain_text("for the owner")
    page.goto(server.review_link)
    card = page.locator(".questions > li", has_text=question)
    reading = card.locator(".readings li").nth(2)  # the most pressing question is open
    program = reading.locator("[title]").get_attribute("title")
    reading.get_by_role("button").click()
    expect(card.locator(".taught")).to_be_visible()
    assert "#" not in page.url
    assert server.http.get("/api/ask", params={"site": "demo", "q": question}).json()["program"] == program
    assert question in (outputs / "demo" / "lessons.tsv").read_text()
    page.reload()
    expect(page.locator("#count")).to_contain_text("to review")
    expect(card).to_have_count(0)
