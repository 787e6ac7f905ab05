"""The visitor's page and the embedded box, in headless Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.askschema.server.conftest import MARKED_UP, STEPS
from tests.askschema.server.served import ALL, serving
from tests.askschema.server.visitor import ask, expect_rows, open_answer
from tests.browser import accessibility_faults, press, sideways_scroll, tab_to

NEAR_ME = "restaurants near me"
THAI = '@Restaurant() filter contains~(servesCuisine, "thai")'
IN_CHICAGO = 'geo == new Location("chicago")'
GROUPS = "[_each.servesCuisine, count(id)] of @Restaurant();"
COMPARISON = '@Restaurant() filter id =~ "blue fig" || id =~ "juniper table";'
PIXEL = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'


def test_asking_paging_and_sharing_by_keyboard(page, server, agent):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(server.url)
    expect(page.get_by_label("Question")).to_be_focused()
    page.keyboard.type("show me restaurants\n")
    first, second = agent.ask("show me restaurants", limit=12), agent.query(ALL, offset=12, limit=12)
    expect_rows(page, first)
    expect(page.locator(".sentence")).to_have_text("There are 60 restaurants.")
    expect(page.locator(".results h3 a").first).to_have_attribute("href", first.rows[0]["url"])
    expect(page.get_by_text(first.program)).to_be_hidden()
    press(page, page.get_by_text("How it was understood"))
    expect(page.get_by_text(first.program)).to_be_visible()
    feed = page.get_by_role("link", name="Follow by feed").get_attribute("href")
    assert first.rows[0]["name"] in server.http.get(feed).text

    press(page, page.get_by_role("button", name="Next"))
    expect_rows(page, second)
    shared = page.url
    page.go_back()
    expect_rows(page, first)
    page.goto(shared)
    expect_rows(page, second)
    expect(page.get_by_label("Question")).to_have_value("show me restaurants")
    assert all(url.startswith(server.url) for url in requested)


def test_conditions_refinements_and_the_sort_by_keyboard(page, server, agent):
    open_answer(page, server, program=f"{THAI} && {IN_CHICAGO};")
    expect(page.locator(".conditions button")).to_have_text(["Remove Thai", "Remove In Chicago"])
    press(page, page.get_by_role("button", name="Remove Thai"))
    in_chicago = f"@Restaurant() filter {IN_CHICAGO}"
    expect_rows(page, agent.query(f"{in_chicago};", limit=12))
    expect(page.locator(".results mark").first).to_have_text("Chicago")

    cheap = agent.query(f"{in_chicago} && priceRange == enum cheap;")
    press(page, page.get_by_role("button", name=f"Cheap {cheap.total}"))
    expect_rows(page, cheap)
    tab_to(page, page.get_by_label("Sort"))
    page.keyboard.press("End")
    ranked = agent.query(f"sort(aggregateRating.ratingValue desc of {in_chicago} && priceRange == enum cheap);")
    expect_rows(page, ranked)
    expect(page.get_by_label("Sort")).to_be_focused()
    page.reload()
    expect(page.get_by_label("Sort").locator(":checked")).to_have_text("Highest-rated first")
    page.go_back()
    expect_rows(page, cheap)


def test_a_suggestion_is_picked_by_keyboard(page, server):
    page.goto(server.url)
    page.keyboard.type("blue f")
    expect(page.get_by_role("option").last).to_contain_text("Blue Fig")
    page.keyboard.press("Escape")
    expect(page.get_by_role("listbox")).to_be_hidden()
    page.keyboard.press("ArrowDown")
    expect(page.get_by_role("option").last).to_contain_text("Blue Fig")
    page.keyboard.press("ArrowUp")
    assert accessibility_faults(page) == []
    page.keyboard.press("Enter")
    expect(page.locator(".results h3")).to_have_text(["Blue Fig"])
    expect(page.get_by_label("Question")).to_have_value("Blue Fig")


def test_a_follow_up_keeps_its_thread_in_a_shared_url_and_after_back(page, server, agent):
    first = agent.ask("show me Thai restaurants")
    followed = agent.ask("only the cheap ones", previous=first.program)
    page.goto(server.url)
    ask(page, "show me Thai restaurants")
    expect_rows(page, first)
    ask(page, "only the cheap ones")
    expect_rows(page, followed)
    visitor = page.context.new_page()
    visitor.goto(page.url)
    expect_rows(visitor, followed)
    expect(visitor.locator(".thread li")).to_have_text(["show me Thai restaurants"])

    ask(page, "show me restaurants in Chicago")
    expect(page.locator(".conditions button")).to_have_text(["Remove In Chicago"])
    assert "previous" not in page.url and not page.locator(".thread").count()
    page.go_back()
    page.go_back()
    expect_rows(page, first)
    ask(page, "only the cheap ones")
    expect_rows(page, followed)


def test_when_unsure_another_reading_can_be_chosen(page, server, agent):
    """The reply is given, so that this doesn't hang on a close call of the parser's."""
    reply = server.http.get("/api/ask", params={"site": "demo", "q": "tell me a joke", "view": True}).json()
    reply |= {"alternatives": [{"understood": "Thai restaurants.", "program": f"{THAI};"}], "related": []}
    page.route("**/api/ask", lambda route: route.fulfill(json=reply))
    open_answer(page, server, q="tell me a joke")
    assert accessibility_faults(page) == []
    press(page, page.get_by_role("button", name="Thai restaurants."))
    expect_rows(page, agent.query(f"{THAI};"))
    page.reload()
    expect_rows(page, agent.query(f"{THAI};"))


def test_groups_lead_to_their_rows_and_named_rows_stand_side_by_side(page, server, agent):
    open_answer(page, server, program=GROUPS)
    thai = agent.query(f"{THAI};")
    expect(page.get_by_role("row", name="Thai").get_by_role("cell")).to_have_text(str(thai.total))
    page.get_by_role("button", name="Thai").click()
    expect_rows(page, thai)
    open_answer(page, server, program=COMPARISON)
    expect(page.get_by_role("columnheader")).to_have_text(["Blue Fig", "Juniper Table"])
    expect(page.get_by_role("row", name="Rating").get_by_role("cell")).to_have_count(2)


def test_a_typed_place_lasts_and_a_rejected_one_can_be_corrected(page, server, agent):
    in_chicago = agent.ask(NEAR_ME, near="Chicago", limit=12)
    open_answer(page, server, q=NEAR_ME)
    for wrong, problem in (("Narnia", "can't find"), ("California", "too large")):
        page.get_by_label("Place").fill(wrong)
        page.keyboard.press("Enter")
        expect(page.locator(".sentence")).to_contain_text(problem)
        expect(page.get_by_label("Place")).to_have_value(wrong)
    expect(page.get_by_label("Place")).to_be_focused()
    open_answer(page, server, q=NEAR_ME)
    expect(page.get_by_label("Place")).to_have_value("")
    page.get_by_label("Place").fill("Chicago")
    page.keyboard.press("Enter")
    expect_rows(page, in_chicago)

    ask(page, "show me Thai restaurants")
    expect_rows(page, agent.query(f"{THAI};"))
    page.go_back()
    expect_rows(page, in_chicago)
    page.go_forward()
    page.reload()
    ask(page, f"show me {NEAR_ME}")
    expect_rows(page, in_chicago)
    expect(page).to_have_url(re.compile("near=Chicago"))


def test_the_browsers_position_is_in_no_url(page, server, agent):
    page.context.grant_permissions(["geolocation"])
    page.context.set_geolocation({"latitude": 37.7749, "longitude": -122.4194})
    open_answer(page, server, q=NEAR_ME, near="Chicago")
    page.get_by_role("button", name="Change place").click()
    page.get_by_role("button", name="Use my location").click()
    expect_rows(page, agent.ask(NEAR_ME, near=(37.7749, -122.4194), limit=12))
    assert "near=" not in page.url and "37.77" not in page.url


def test_a_slow_answer_shows_life_and_a_failed_one_can_be_tried_again(page, server, agent):
    held = []
    page.route("**/api/ask", lambda route: held.append(route), times=1)
    page.goto(server.url)
    ask(page, "show me Thai restaurants")
    expect(page.get_by_role("status")).to_have_text("Searching…")
    assert page.evaluate("document.getAnimations().length")
    held[0].abort()
    expect(page.locator(".failure")).to_contain_text("can’t be reached")
    press(page, page.get_by_role("button", name="Try again"))
    expect_rows(page, agent.query(f"{THAI};"))


def test_crawled_text_stays_text_and_pictures_get_no_referrer(page, server):
    fetched = []
    page.route(
        "https://pictures.example/**",
        lambda route: (fetched.append(route.request), route.fulfill(body=PIXEL, content_type="image/svg+xml")),
    )
    open_answer(page, server, site="odd", program=ALL, q=next(iter(MARKED_UP)))
    assert set(page.locator(".results h3").all_text_contents()) == set(MARKED_UP)
    expect(page.locator(".results a")).to_have_text(["Plain Place"])
    expect(page.locator("#answer :is(b, script)")).to_have_count(0)
    expect(page.locator("#answer img")).to_have_js_property("naturalWidth", 1)
    assert [request.url for request in fetched] == ["https://pictures.example/plain.svg"]
    assert "referer" not in fetched[0].all_headers()

    open_answer(page, server, site="odd", program='[step] of @Restaurant() filter id =~ "plain place";')
    expect(page.locator(".passage ol li")).to_have_text(STEPS)
    expect(page.locator(".sentence")).to_have_text("Here are the steps for Plain Place.")
    assert accessibility_faults(page) == []


def test_the_owner_can_turn_pictures_off(page, outputs, tmp_path):
    with serving(tmp_path / "log", outputs / "odd", "--no-pictures") as server:
        open_answer(page, server, program=ALL)
        expect(page.locator("#answer img")).to_have_count(0)
        assert "img-src 'self';" in server.http.get("/").headers["content-security-policy"]


@pytest.mark.parametrize(("width", "scheme"), [(340, "dark"), (1200, "light")])
def test_every_kind_of_answer_is_accessible_and_fits(page, server, agent, width, scheme):
    page.set_viewport_size({"width": width, "height": 700})
    page.emulate_media(color_scheme=scheme)
    page.goto(server.url)
    assert accessibility_faults(page) == []
    page.get_by_role("button", name=agent.suggestions[0], exact=True).click()
    expect_rows(page, agent.ask(agent.suggestions[0], limit=12))
    programs = (
        f"{THAI};",
        GROUPS,
        COMPARISON,
        f"monitor({THAI}) => notify;",
        '@Restaurant() filter _words =~ "sushi bar";',
    )
    for request in (*({"program": program} for program in programs), {"q": NEAR_ME}):
        open_answer(page, server, **request)
        assert accessibility_faults(page) == [] and not sideways_scroll(page), request


def test_one_script_tag_embeds_the_box_on_a_listed_site_only(page, server, agent, owners_site):
    folder, origin = owners_site
    script = f'<script src="{server.url}/embed.js" data-site="demo" data-theme="auto" async></script>'
    (folder / "index.html").write_text(f"<!doctype html><h1>Our guide</h1>{script}<p>Footer</p>")
    page.emulate_media(color_scheme="dark")
    page.goto(origin)
    box = page.frame_locator("iframe")
    ask(box, "show me restaurants")
    expect_rows(box, agent.query(ALL, limit=6))
    page.wait_for_function("document.querySelector('iframe').offsetHeight > 400")
    expect(box.locator("main")).to_have_css("background-color", "rgb(18, 21, 20)")  # under its light text
    assert accessibility_faults(page.frames[1]) == []
    page.reload()
    expect_rows(box, agent.query(ALL, limit=6))

    with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
        page.goto(origin.replace("127.0.0.1", "localhost"))
    expect(box.get_by_label("Question")).to_have_count(0)


def test_an_unknown_site_is_a_page_also_inside_the_owners(page, server, owners_site):
    folder, origin = owners_site
    (folder / "typo.html").write_text(
        f'<!doctype html><body><script src="{server.url}/embed.js" data-site="dmeo"></script>'
    )
    page.goto(f"{origin}/typo.html")
    expect(page.frame_locator("iframe").locator("main p")).to_contain_text("no site called 'dmeo'")
    assert page.goto(f"{server.url}/?site=<b>dmeo").status == 404
    expect(page.locator("main p").first).to_contain_text("'<b>dmeo'")
    assert accessibility_faults(page) == []


def test_the_docs_have_a_request_a_reply_and_described_fields_for_each_endpoint(page, server):
    page.set_viewport_size({"width": 340, "height": 700})
    page.goto(f"{server.url}/docs")
    paths = [*server.http.get("/openapi.json").json()["paths"], "/mcp"]
    expect(page.locator(".endpoint h2 code")).to_have_text(paths)
    expect(page.locator(".reply", has_text=re.compile("^…$"))).to_have_count(0)
    for request, reply in zip(
        page.locator(".request").all_inner_texts(), page.locator(".reply").all_inner_texts(), strict=True
    ):
        assert request.startswith("curl ") and f"{server.url}/" in request and '"error"' not in reply, request
    undescribed = "all => all.filter(dd => !dd.lastChild.textContent.trim()).map(dd => dd.parentNode.textContent)"
    assert page.locator(".members dd").evaluate_all(undescribed) == []
    assert accessibility_faults(page) == [] and not sideways_scroll(page)
