"""The page inside other people's pages, and behind their proxies."""

import pytest
from playwright.sync_api import expect

from benchmarks.chromium import serving
from tests.browser.lab import NODE_MODULES, SLIDE, Lab

REVEAL = (NODE_MODULES / "reveal.js/dist").as_uri()
DECK = f"""<!doctype html>
<link rel="stylesheet" href="{REVEAL}/reveal.css">
<div class="reveal"><div class="slides">
  <section>Before</section><section>%s</section><section>After</section>
</div></div>
<script src="{REVEAL}/reveal.js"></script>
<script>Reveal.initialize({{ transition: "none", maxScale: 1 }})</script>"""


@pytest.fixture
def from_file(new_page, tmp_path):
    def load(markup, fragment="", showing=True):
        path, page = tmp_path / "host.html", new_page()
        path.write_text(markup, "utf-8")
        page.goto(path.as_uri() + fragment)
        lab = Lab(page, page.frame_locator("iframe"))
        return lab.answered() if showing else lab

    return load


def test_the_embed_code_works_in_a_deck_and_hands_back_its_keys(lab, from_file):
    lab.observe("John calls = yes")
    slide = from_file(DECK % lab.shared("Embed code"), "#/1")
    page, history = slide.page, slide.page.evaluate("history.length")
    assert (
        page.locator("iframe").evaluate("(frame) => ({ width: frame.clientWidth, height: frame.clientHeight })")
        == SLIDE
    )
    expect(page.locator("iframe")).not_to_be_focused()
    expect(slide.root.get_by_role("banner")).to_have_count(0)
    slide.observe("Mary calls = yes")
    slide.expect_belief("Burglary = yes", "28.4%")
    assert page.evaluate("history.length") == history
    page.keyboard.press("PageDown")
    expect(page.locator("section.present")).to_have_text("After")
    page.keyboard.press("ArrowLeft")
    slide.title("Alarm").click()
    slide.expect_working("Alarm")
    for step in 3, 2, 1, 0:
        page.keyboard.press("PageUp")
        slide.expect_step(step, 4)
    page.keyboard.press("PageUp")
    expect(page.locator("section.present")).to_have_text("Before")


def deck_with(origin, query):
    """A deck that gives its keys to the demo on its second slide."""
    frame = f'<iframe width="800" height="450" src="{origin}/embed?example=burglary&{query}"></iframe>'
    listener = "addEventListener('message', ({ data }) => (window.keys ??= data.keys))"
    return f'<script src="{origin}/static/deck.js"></script><script>{listener}</script>{DECK % frame}'


def test_page_down_alone_goes_into_a_demo_through_it_and_out(from_file, origin):
    slide = from_file(deck_with(origin, ""), showing=False)
    page, present = slide.page, slide.page.locator("section.present")
    page.wait_for_function("window.keys")
    expect(present).to_have_text("Before")
    page.keyboard.press("PageDown")
    expect(slide.caption).to_contain_text("Observe that John calls")
    for step in range(1, 9):
        page.keyboard.press("PageDown")
        slide.expect_step(step, 8)
        expect(present.locator("iframe")).to_be_visible()
    page.keyboard.press("PageDown")
    expect(present).to_have_text("After")
    page.keyboard.press("PageUp")
    slide.expect_step(8, 8)
    page.keyboard.press("PageUp")
    slide.expect_step(7, 8)


def test_autoplay_waits_for_its_slide(new_page, origin, tmp_path):
    page, path = new_page(), tmp_path / "deck.html"
    path.write_text(deck_with(origin, "autoplay=1&step=2"), "utf-8")
    page.clock.install()
    page.goto(path.as_uri())
    page.wait_for_function("window.keys")
    page.clock.run_for(3000)
    scrubber = page.frame_locator("iframe").locator(".scrubber input")
    expect(scrubber).to_have_value("2")
    page.keyboard.press("PageDown")
    expect(scrubber).not_to_have_value("2")


def test_a_sandboxed_frame_works_without_storage_or_clipboard(from_file, origin):
    lab = from_file(f'<iframe sandbox="allow-scripts" width="800" height="450" src="{origin}/embed"></iframe>')
    lab.observe("John calls = yes")
    lab.expect_belief("Burglary = yes", "1.6%")
    lab.press("Show the working", "Copy LaTeX")
    assert r"\pi" in lab.root.get_by_role("textbox", name="Select this and copy it").input_value()
    lab.press("Close the inspector")
    expect(lab.inspector).to_have_count(0)


def test_the_wheel_scrolls_the_page_around_an_embed(from_file, origin):
    lab = from_file(f'<body style="height: 300vh"><iframe width="800" height="450" src="{origin}/embed"></iframe>')
    width = lab.card("Alarm").bounding_box()["width"]
    lab.card("Alarm").hover()
    lab.page.mouse.wheel(0, 100)
    lab.page.wait_for_function("scrollY > 0")
    assert lab.card("Alarm").bounding_box()["width"] == pytest.approx(width)


def test_everything_stays_under_a_path_prefix(new_page):
    page, asked = new_page(), []
    page.on("request", lambda request: asked.append(request.url))
    with serving("--root-path=/course/lab") as origin:
        home = f"{origin}/course/lab"
        lab = Lab(page).go(home)
        lab.observe("John calls = yes")
        lab.expect_working("from Alarm to Mary calls")
        assert f'src="{home}/embed?' in lab.shared("Embed code")
        page.get_by_role("link", name="API").click()
        expect(page.get_by_text("/api/v1/infer", exact=True)).to_be_visible()
    assert [url for url in asked if not url.startswith(home)] == []
