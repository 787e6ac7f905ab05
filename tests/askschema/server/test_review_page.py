"""The owner's review page, in headless Chromium. The questions have invented words, which no parser can have learnt."""

import shutil

import pytest
from playwright.sync_api import expect

from askschema.teaching import teach
from tests.askschema.server.served import ALL, serving
from tests.askschema.server.visitor import ask, open_answer
from tests.browser import accessibility_faults, press, sideways_scroll, tab_to

THAI = '@Restaurant() filter contains~(servesCuisine, "thai");'


@pytest.fixture(scope="module")
def folder(agent, tmp_path_factory):
    return shutil.copytree(agent.folder, tmp_path_factory.mktemp("taught") / "agent")


@pytest.fixture(scope="module")
def desk(folder):
    with serving(folder.parent / "log", folder, "--teach", "--record") as running:
        yield running


def program_of(desk, question):
    return desk.http.get("/api/ask", params={"q": question}).json()["program"]


def card_of(page, desk, question):
    """A question's card, open."""
    page.goto(desk.review_link)
    ask(page, question)
    card = page.locator(".questions > li").first
    expect(card.locator("summary").first).to_be_focused()
    return card


def test_rewording_shows_what_else_would_change_and_can_be_undone_by_keyboard(page, desk):
    question, other = "snurfy places in Portland", "snurfy places in Chicago"
    before = program_of(desk, question)
    open_answer(page, desk, q="show me restaurants")
    page.get_by_role("button", name="Not what I meant").click()
    expect(page.locator(".tools")).to_contain_text("Thanks")
    for each in (question, other):
        desk.http.post("/api/downvote", json={"q": each})
    page.goto(f"{desk.url}/review")
    expect(page.get_by_role("alert")).to_contain_text("for the owner")

    card = card_of(page, desk, question)
    assert "#" not in page.url
    tab_to(page, card.get_by_label("It means the same as"))
    page.keyboard.type("show me Thai restaurants in Portland\n")
    expect(card.locator(".trial")).to_contain_text("Thai restaurants in Portland")
    expect(card.locator(".changes b")).to_have_text([other])
    assert program_of(desk, question) == before
    assert accessibility_faults(page) == []
    press(page, card.get_by_role("button", name="Teach"))
    expect(page.locator("#lessons b")).to_have_text([question])
    expect(page.locator(".questions summary b")).to_have_text(["show me restaurants"])
    assert "thai" in program_of(desk, other)

    press(page, card.get_by_role("button", name="Undo"))
    expect(page.locator(".questions summary b")).to_have_text([question, "show me restaurants", other])
    assert program_of(desk, question) == before


def test_a_value_is_edited_and_the_lesson_is_listed_removed_and_put_back(page, desk):
    question = "show me Korean restaurants"
    page.set_viewport_size({"width": 360, "height": 640})
    card = card_of(page, desk, question)
    card.get_by_text("Why?").click()
    expect(card.locator(".why")).to_contain_text("cuisine (the site has it in")
    expect(card.locator(".readings .note").first).not_to_be_empty()
    assert accessibility_faults(page) == [] and not sideways_scroll(page)
    card.get_by_role("button", name="Try: Korean restaurants.").click()
    card.get_by_label("Cuisine", exact=True).fill("Thai")
    expect(card.get_by_role("button", name="Teach")).to_be_disabled()
    page.keyboard.press("Enter")
    expect(card.locator(".trial")).to_contain_text("Thai restaurants")

    page.route("**/review/teach", lambda route: route.abort(), times=1)
    card.get_by_role("button", name="Teach").click()
    expect(card.get_by_role("alert")).to_be_in_viewport(ratio=1)
    card.get_by_role("button", name="Teach").click()
    expect(card.locator(".taught")).to_be_focused()
    assert "thai" in program_of(desk, question)

    page.get_by_role("button", name=f"Remove: {question}").click()
    expect(page.locator("#lessons .removed")).to_be_visible()
    assert "korean" in program_of(desk, question)
    page.locator("#lessons").get_by_role("button", name="Undo").click()
    expect(page.locator("#lessons b")).to_contain_text([question])
    assert "thai" in program_of(desk, question)


def test_a_listed_question_has_one_card_and_leaves_however_it_is_taught(page, desk, folder):
    question = "show me cheap restaurants"
    desk.http.post("/api/downvote", json={"q": question})
    card = card_of(page, desk, "Show me CHEAP restaurants?")
    listed = page.locator(".questions > li", has_text=question)
    expect(listed).to_have_count(1)
    for shown in ("Down-voted", "A visitor now gets", "cheap restaurants", "That same answer."):
        expect(card).to_contain_text(shown)

    teach(folder, question, THAI)
    page.reload()
    expect(page.locator("#lessons")).to_contain_text(question)
    expect(listed).to_have_count(0)


def test_undo_brings_back_the_lesson_that_was_replaced(page, desk, folder):
    question = "show me Greek restaurants"
    teach(folder, question, ALL)
    taught = program_of(desk, question)
    card = card_of(page, desk, question)
    card.get_by_role("button", name="Try: Greek restaurants.").click()
    card.get_by_role("button", name="Teach").click()
    card.get_by_role("button", name="Undo").click()
    expect(card).to_contain_text("A visitor now gets")
    assert program_of(desk, question) == taught
