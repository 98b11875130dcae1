"""Layout, pan, zoom and drag."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from belieflab.engine.examples import example, gallery
from tests.browser.lab import DESKTOP, PHONE, SLIDE, centre

BOXES = """(shapes) => shapes.map((shape) => ({
  name: shape.parentNode.ariaLabel, ...shape.getBoundingClientRect().toJSON(),
}))"""

CUT_SHORT = "(all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent)"


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
    return min(across, down) > 1


def inside(box, frame):
    across = frame["left"] - 1 <= box["left"] and box["right"] <= frame["right"] + 1
    return across and frame["top"] - 1 <= box["top"] and box["bottom"] <= frame["bottom"] + 1


def layout_faults(lab):
    window = {"left": 0, "top": 0, "right": lab.page.viewport_size["width"], "bottom": lab.page.viewport_size["height"]}
    boxes = lab.view.locator(".paper, .pill rect").evaluate_all(BOXES)
    [view] = lab.view.evaluate_all(BOXES)
    controls = lab.root.locator(".site .button, .toolbar .button, .transport > *, .footer .button").evaluate_all(BOXES)
    summary = lab.root.locator(".badge, .chips, .chips > .chip span")
    return [
        *summary.evaluate_all(CUT_SHORT),
        *(f"{a['name']} overlaps {b['name']}" for a, b in combinations(boxes, 2) if overlap(a, b)),
        *(f"{box['name']} is out of view" for box in boxes if not inside(box, view)),
        *(f"{box} is off the screen" for box in [view, *controls] if not inside(box, window)),
    ]


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE, SLIDE], ids=["desktop", "phone", "slide"])
def test_every_example_in_the_gallery_fits(visit, viewport):
    lab, faults = visit(viewport=viewport), {}
    for entry in gallery().values():
        lab.choose(entry["hint"])
        lab.expect_network(example(entry["id"]).name)
        expect(lab.root.get_by_text(entry["hint"]).first).to_be_attached()
        faults[entry["id"]] = layout_faults(lab)
    assert faults == {name: [] for name in gallery()}


@pytest.mark.parametrize("name", ["burglary", "car"])
def test_an_embedded_example_fits_a_slide(visit, name):
    assert layout_faults(visit(f"/embed?example={name}", viewport=SLIDE)) == []


def test_findings_that_do_not_fit_fold_away_and_can_still_be_retracted(visit):
    lab = visit("/?example=hamming", viewport=PHONE)
    lab.root.get_by_title(re.compile(r"Show \d findings")).click()
    lab.press("Retract Received 1")
    expect(lab.state("Received 1 = 0")).to_have_attribute("aria-pressed", "false")


def test_a_factor_on_several_variables_keeps_clear_of_their_cards(lab):
    variables = [{"name": name, "states": ["0", "1"]} for name in "ABCDEFG"]
    factors = [{"scope": list(scope), "values": [1] * 16} for scope in ("ABCE", "ABDF", "ACDG")]
    lab.open_file({"format": 1, "name": "Checks", "variables": variables, "factors": factors})
    lab.expect_network("Checks")
    lab.press("Hide the tree")
    expect(lab.view.locator(".line")).to_have_count(12)
    assert lab.view.locator(".line").evaluate_all("all => Math.min(...all.map(line => line.getTotalLength()))") > 55


def test_a_dense_graph_labels_the_selected_variables_messages(visit):
    lab = visit("/?example=car")
    labels = lab.view.get_by_role("button", name="message from")
    expect(labels).to_have_count(0)
    lab.title("Engine").click()
    expect(labels.first).to_have_accessible_name(re.compile("to Engine"))
    assert layout_faults(lab) == []


def test_pan_zoom_and_fit(lab):
    alarm, view = lab.card("Alarm"), lab.view.bounding_box()
    fitted = alarm.bounding_box()
    lab.drag((view["x"] + 20, view["y"] + 300), by=(80, 40))
    assert alarm.bounding_box() == pytest.approx(fitted | {"x": fitted["x"] + 80, "y": fitted["y"] + 40}, abs=1)
    lab.press("Zoom out")
    assert alarm.bounding_box()["width"] < 0.9 * fitted["width"]
    lab.press("Fit to window")
    assert alarm.bounding_box() == pytest.approx(fitted, abs=1)
    alarm.hover()
    lab.page.mouse.wheel(0, -200)
    lab.page.wait_for_function(
        "([card, width]) => card.getBoundingClientRect().width > 1.1 * width",
        arg=[alarm.element_handle(), fitted["width"]],
    )


def test_dragging_moves_one_card_observes_nothing_and_is_one_undo(lab):
    (x, y), other = centre(lab.state("Alarm = yes")), centre(lab.card("Burglary"))
    lab.drag((x, y), by=(-150, 20))
    assert centre(lab.state("Alarm = yes")) == pytest.approx((x - 150, y + 20), abs=1)
    assert centre(lab.card("Burglary")) == pytest.approx(other, abs=1)
    expect(lab.chips).to_have_count(0)
    lab.press("Undo")
    assert centre(lab.state("Alarm = yes")) == pytest.approx((x, y), abs=1)
    expect(lab.button("Undo")).to_be_disabled()
    lab.press("Redo", "Lay out automatically")
    assert centre(lab.state("Alarm = yes")) == pytest.approx((x, y), abs=1)


@pytest.mark.parametrize("zoom", ["Zoom in", "Zoom out"])
def test_an_unsteady_click_is_a_click_and_not_a_drag(lab, zoom):
    lab.press(zoom, zoom)
    place = lab.place("Alarm")
    for finding, slip in [("Alarm = yes", (4, 2)), ("Alarm = no", (6, 2))]:
        lab.drag(centre(lab.state(finding)), by=slip)
        expect(lab.chips).to_have_text([finding])
    assert lab.place("Alarm") == place


def test_a_drag_while_an_answer_is_awaited_does_not_skip_its_messages(lab):
    caught = lab.hold("replay")
    lab.state("John calls = yes").click()
    lab.drag(centre(lab.title("Alarm")), by=(60, 0))
    lab.release(caught())
    expect(lab.caption).to_contain_text("Alarm sends")
