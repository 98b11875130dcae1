"""Observing, retracting, weighing, and undoing it all."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.lab import centre

WATCH = """() => {
  window.seen = [];
  const look = () => {
    const message = document.querySelector(".moving [data-kind]");
    const burglary = document.querySelector("[aria-label^='Burglary = yes']").ariaLabel;
    const caption = document.querySelector("[role=status]").textContent;
    if (message) seen.push({ caption, burglary, kind: message.dataset.kind, at: message.getAttribute("transform") });
    requestAnimationFrame(look);
  };
  look();
}"""


def test_both_calls_take_burglary_to_28_percent_as_messages_travel(lab):
    lab.observe("John calls = yes")
    lab.root.get_by_role("combobox", name="Speed").select_option("2×")
    lab.page.evaluate(WATCH)
    lab.state("Mary calls = yes").click()
    expect(lab.caption).to_contain_text("Alarm sends π to John calls")
    expect(lab.button("Play")).to_be_visible()
    lab.expect_belief("Burglary = yes", "28.4%")
    expect(lab.button(re.compile(r"P\(\s*evidence\s*\) = 0\.00208"))).to_be_visible()

    seen = lab.page.evaluate("seen")
    steps = [[each for each in seen if each["caption"].startswith(f"Step {step} of 4")] for step in range(1, 5)]
    assert [{each["kind"] for each in step} for step in steps] == [{"lambda"}, {"lambda"}, {"lambda"}, {"pi"}]
    assert all(len({each["at"] for each in step}) > 1 for step in steps)
    assert "Alarm sends λ to Burglary" in steps[1][0]["caption"]
    bars = [{each["burglary"].split(", ")[1] for each in step} for step in steps]
    assert bars == [{"1.6%"}, {"1.6%"}, {"28.4%"}, {"28.4%"}]


def test_a_second_click_retracts_and_another_state_replaces(lab):
    lab.observe("John calls = yes", "John calls = no")
    expect(lab.chips).to_have_text(["John calls = no"])
    expect(lab.view.get_by_role("button", pressed=True)).to_have_accessible_name("John calls = no, 100%")
    lab.observe("John calls = no")
    expect(lab.chips).to_have_count(0)
    lab.expect_belief("John calls = yes", "5.2%")


def test_chips_undo_redo_and_reset(lab):
    expect(lab.button("Undo")).to_be_disabled()
    lab.observe("John calls = yes", "Mary calls = yes")
    both = ["John calls = yes", "Mary calls = yes"]
    for button, chips, burglary in [
        ("Retract John calls", both[1:], "5.6%"),
        ("Undo", both, "28.4%"),
        ("Undo", both[:1], "1.6%"),
        ("Redo", both, "28.4%"),
        ("Reset", [], "0.1%"),
        ("Undo", both, "28.4%"),
    ]:
        lab.press(button)
        lab.finish()
        expect(lab.chips).to_have_text(chips)
        lab.expect_belief("Burglary = yes", burglary)
    lab.observe("Alarm = no")
    expect(lab.button("Redo")).to_be_disabled()


def test_undo_returns_from_another_example(lab):
    lab.observe("John calls = yes")
    lab.choose("A chain")
    lab.expect_network("A chain")
    expect(lab.chips).to_have_count(0)
    lab.press("Undo")
    lab.finish()
    lab.expect_belief("Burglary = yes", "1.6%")


@pytest.fixture
def slider(lab):
    lab.press("Set a likelihood for John calls")
    return lab.root.get_by_role("slider", name="Likelihood if John calls = no")


def test_each_drag_of_a_slider_is_one_undo(lab, slider):
    width = slider.bounding_box()["width"]
    lab.drag(centre(slider), by=(-width / 4, 0))
    first = slider.input_value()
    lab.drag(centre(slider), by=(-width, 0))
    expect(lab.chips).to_have_text(["John calls: 1, 0"])
    lab.expect_belief("Burglary = yes", "1.6%")
    lab.press("Undo")
    expect(lab.chips).to_have_text([f"John calls: 1, {first}"])
    lab.press("Undo")
    expect(lab.chips).to_have_count(0)


def test_a_drag_that_ends_where_it_began_is_still_over(lab, slider):
    x, y = centre(slider)
    lab.page.mouse.click(x, y)
    middle = lab.chips.inner_text()
    lab.page.mouse.down()
    lab.page.mouse.move(x - 60, y)
    lab.page.mouse.move(x, y)
    lab.page.mouse.up()
    lab.drag((x, y), by=(-60, 0))
    expect(lab.chips).not_to_have_text([middle])
    lab.press("Undo", "Undo")
    expect(lab.chips).to_have_text([middle])


def test_a_key_held_on_a_slider_is_one_undo(lab, slider):
    slider.press("ArrowLeft")
    for _ in range(4):
        lab.page.keyboard.down("ArrowLeft")
    lab.page.keyboard.up("ArrowLeft")
    expect(lab.chips).to_have_text(["John calls: 1, 0.95"])
    slider.press("Control+z")
    expect(lab.chips).to_have_text(["John calls: 1, 0.99"])


def test_a_likelihood_can_be_typed_but_not_a_negative_one(lab, slider):
    field = lab.root.get_by_role("spinbutton", name="John calls = no")
    for typed in ["0.1", "-3", ""]:
        field.fill(typed)
        field.press("Enter")
        expect(field).to_have_value("0.1")
    expect(slider).to_have_value("0.1")
    lab.expect_belief("John calls = yes", "35.5%")
    lab.press("Retract this evidence")
    lab.expect_belief("John calls = yes", "5.2%")


def test_the_sliders_stay_on_the_variable_that_the_player_was_at(lab):
    lab.observe("John calls = yes")
    lab.press("Likelihood")
    lab.root.get_by_role("slider", name="Likelihood if Alarm = no").press("ArrowLeft")
    lab.answered()
    lab.page.keyboard.press("ArrowLeft")
    expect(lab.chips).to_have_text(["John calls = yes", "Alarm: 1, 0.98"])
