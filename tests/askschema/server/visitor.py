"""What a visitor does on the page, and what they should then see."""

from urllib.parse import urlencode

from playwright.sync_api import expect


def ask(page, question):
    page.get_by_label("Question", exact=True).fill(question)
    page.get_by_label("Question", exact=True).press("Enter")


def open_answer(page, server, **request):
    page.goto(f"{server.url}/?{urlencode(request)}")
    expect(page.locator(".sentence")).to_be_visible()
    expect(page.locator(".refinements:empty")).to_have_count(0)


def expect_rows(page, answer):
    assert answer.rows
    expect(page.locator(".results h3")).to_have_text([row["name"] for row in answer.rows])
    expect(page.locator("#answer")).to_have_attribute("aria-busy", "false")
