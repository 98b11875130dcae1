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
    def load(markup, fragment=""):
        path, page = tmp_path / "host.html", new_page()
        path.write_text(markup, "utf-8")
        page.goto(path.as_uri() + fragment)
        return Lab(page, page.frame_locator("iframe")).answered()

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
    page.keyboard.press("PageUp")
    expect(page.locator("section.present")).to_have_text("Before")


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
