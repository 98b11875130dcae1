"""Keyboards, fingers and screen readers."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PHONE, SLIDE, WET_GRASS, centre, violations


def tab_to(lab, target):
    for _ in range(80):
        lab.page.keyboard.press("Tab")
        if target.evaluate("(element) => element === document.activeElement"):
            return
    pytest.fail(f"Tab never reaches {target}.")


def touch(lab, *moments):
    """Each moment says where every finger is."""
    session = lab.page.context.new_cdp_session(lab.page)
    kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
    for kind, fingers in zip(kinds, [*moments, []], strict=True):
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in fingers]})


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_in_any_tab_dialog_or_refusal(visit, scheme):
    lab = visit(color_scheme=scheme)
    assert violations(lab.page) == []
    lab.observe("John calls = yes")
    lab.timeline.get_by_role("button", name="λ Alarm → Burglary").click()
    lab.expect_working("from Alarm to Burglary")
    for button in ["Working", "Table", "Likelihood", "Messages", "Share or embed", "Burglar alarm"]:
        lab.press(button)
        expect(lab.root.get_by_role("dialog")).to_have_count(int(button in ("Share or embed", "Burglar alarm")))
        assert violations(lab.page) == [], button
        lab.page.keyboard.press("Escape")
    lab.open_file(WET_GRASS)
    lab.observe("Rain = yes")
    lab.state("Wet = no").click()
    expect(lab.alert).to_be_visible()
    assert violations(lab.page) == []


@pytest.mark.parametrize(
    ("address", "viewport", "name"),
    [("/?example=burglary", PHONE, "Alarm"), ("/?example=car", PHONE, "Engine"), ("/embed", SLIDE, "Alarm")],
    ids=["phone", "car on a phone", "slide"],
)
def test_axe_finds_nothing_on_a_small_screen(visit, address, viewport, name):
    lab = visit(address, viewport=viewport)
    assert violations(lab.page) == []
    lab.title(name).press("Enter")
    lab.expect_working(name)
    assert violations(lab.page) == []


def test_the_api_page_loads_locally_and_axe_finds_nothing(new_page):
    page = new_page()
    page.goto("/docs")
    expect(page.get_by_text("/api/v1/infer", exact=True)).to_be_visible()
    assert violations(page) == []
    page.get_by_text("/healthz", exact=True).click()
    with page.expect_response("**/healthz") as answer:
        page.get_by_role("button", name="Execute").click()
    assert answer.value.ok


def test_the_keyboard_alone_observes_steps_and_undoes(lab):
    keys = lab.page.keyboard
    for finding, key in [("John calls = yes", "Enter"), ("Mary calls = yes", "Space")]:
        tab_to(lab, lab.state(finding))
        keys.press(key)
    lab.answered()
    keys.press("End")
    lab.expect_belief("Burglary = yes", "28.4%")
    for key, step in [("ArrowLeft", 3), ("Home", 0), ("ArrowRight", 1)]:
        keys.press(key)
        lab.expect_step(step, 4)
    expect(lab.state("Mary calls = yes")).to_be_focused()
    keys.press("Control+z")
    expect(lab.chips).to_have_count(1)
    keys.press("Control+Shift+z")
    expect(lab.chips).to_have_count(2)
    x, y = lab.place("Mary calls")
    keys.press("Shift+ArrowRight")
    assert lab.place("Mary calls") == pytest.approx([x + 20, y])


def test_the_keyboard_skips_the_graph_and_keeps_its_place_in_the_inspector(lab):
    keys, panel = lab.page.keyboard, lab.inspector.get_by_role("group", name="Working")
    tab_to(lab, lab.button("Skip the graph"))
    keys.press("Enter")
    keys.press("Space")
    expect(lab.button("Pause")).to_be_visible()
    keys.press("Space")
    for target, title in [
        (lab.button("Messages"), None),
        (lab.inspector.get_by_role("button", name="λ Alarm → Burglary"), "from Alarm to Burglary"),
        (lab.working.get_by_role("button", name="Earthquake"), "from Earthquake to Alarm"),
    ]:
        tab_to(lab, target)
        keys.press("Enter")
        if title:
            lab.expect_working(title)
            expect(panel.and_(lab.page.locator(":focus-within"))).to_be_visible()
    keys.press("Shift+Tab")
    keys.press("Enter")
    lab.expect_working("from Alarm to Burglary")
    expect(panel.and_(lab.page.locator(":focus-within"))).to_be_visible()


def test_a_dialog_gives_the_focus_back(lab):
    lab.button("Share or embed").press("Enter")
    expect(lab.button("Close")).to_be_focused()
    lab.page.keyboard.press("Escape")
    expect(lab.root.get_by_role("dialog")).to_have_count(0)
    expect(lab.button("Share or embed")).to_be_focused()


def test_each_step_is_announced_in_one_live_region(lab):
    region = lab.caption.element_handle()
    lab.observe("John calls = yes")
    lab.press("First step")
    for words in ["Step 1 of 4. John calls sends λ to Alarm. [0.9, 0.05]", "Step 2 of 4. Alarm sends λ to Burglary."]:
        lab.press("Next step")
        assert region.text_content().startswith(words)
    expect(lab.caption).to_have_attribute("aria-busy", "false")


def test_the_theme_is_switched_and_remembered(visit):
    lab = visit(color_scheme="dark")
    lab.press("Switch between light and dark")
    lab.page.reload()
    expect(lab.page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_fingers_observe_drag_and_pinch(visit):
    lab = visit(viewport=PHONE, has_touch=True, is_mobile=True)
    lab.state("John calls = yes").tap()
    lab.finish()
    lab.expect_belief("Burglary = yes", "1.6%")
    x, y = centre(lab.state("Alarm = yes"))
    touch(lab, *([(x + shift, y)] for shift in (0, 20, 40, 60)))
    assert centre(lab.state("Alarm = yes")) == pytest.approx((x + 60, y), abs=1)
    expect(lab.chips).to_have_count(1)
    width = lab.card("Alarm").bounding_box()["width"]
    touch(lab, *([(15, y - gap), (15, y + gap)] for gap in (20, 30, 40)))
    assert lab.card("Alarm").bounding_box()["width"] == pytest.approx(2 * width, rel=0.05)
