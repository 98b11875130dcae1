"""Making a network singly connected, on the page."""

import json

from playwright.sync_api import expect

from tests.browser.lab import SLIDE, pack, violations


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def panel(page, name):
    press(page.get_by_role("group", name="Panel"), name)


def first_row(page, title):
    return page.get_by_role("group", name=title).locator("tbody tr").first.get_by_role("button")


def divergence(page):
    return page.locator(".costs dd").first


def test_the_exams_figures_are_on_the_screen_and_pearl_runs_on_the_result(new_page):
    page = new_page()
    page.goto("/simplify")
    expect(page.get_by_role("button", name="Run Pearl on the result")).to_be_disabled()
    panel(page, "Data")
    press(page, "Use data")
    panel(page, "Drop an arc")
    expect(page.locator(".ranking tbody td:first-of-type button")).to_have_text(["0.005802", "0.04518", "0.3892"])
    assert violations(page) == []
    press(page, "Drop C → E")
    expect(first_row(page, "P(E | D)")).to_have_text(["0", "0.6333"])
    page.keyboard.press("Control+z")
    press(page, "Drop C → D")
    expect(first_row(page, "P(D | A, B)")).to_have_text(["0.3", "0.79", "0.72", "0"])
    expect(page.locator(".result")).to_contain_text("C is independent of A and B")
    expect(divergence(page)).to_have_text("0.184 bits")
    press(page, "0.79")
    expect(page.locator(".working h2")).to_have_text("P(D | A = a1, B = b2)")
    page.get_by_role("region", name="Before").get_by_role("button", name="F = f2").click()
    expect(page.get_by_role("region", name="After").get_by_role("button", name="E = e1, 46.8%")).to_be_visible()
    expect(page.get_by_role("button", name="E 0.0132")).to_be_visible()
    page.get_by_role("link", name="Run Pearl on the result").click()
    expect(page.locator("#explore").get_by_role("button", name="E = e1, 46.8%")).to_be_visible()


def test_a_hidden_node_is_fitted_refitted_and_kept_in_the_link(new_page):
    page = new_page(color_scheme="dark")
    page.goto("/simplify")
    panel(page, "Hidden node")
    press(page, "Add it and fit by EM")
    expect(page.locator(".chart polyline")).to_have_count(5)
    assert float(divergence(page).inner_text().split()[0]) < 1e-3
    fitted = page.url
    page.get_by_label("States", exact=True).fill("1")
    page.keyboard.press("Enter")
    expect(first_row(page, "P(D | H)")).to_have_text(["0.3492"])
    expect(page).not_to_have_url(fitted)
    page.reload()
    expect(first_row(page, "P(D | H)")).to_have_text(["0.3492"])
    press(page, "Take this change back")
    press(page.get_by_role("group", name="Role of F"), "Parent")
    press(page, "Add it and fit by EM")
    expect(page.locator(".notice.bad")).to_contain_text("directed cycle")
    press(page, "Undo")
    panel(page, "Data")
    press(page, "Use data")
    press(page, "CSV file")
    file = {"name": "few.csv", "mimeType": "text/csv", "buffer": b"D;E\nd1;e2\nd2;e1\nd2;e2\nd2;e1\nd2;e1\n"}
    page.get_by_label("Open a CSV file").set_input_files(file)
    panel(page, "Drop an arc")
    press(page, "Drop C → E")
    expect(first_row(page, "P(E | D)")).to_have_text(["0", "0.75"])
    page.get_by_label("Network", exact=True).select_option("oscillation")
    press(page, "Undo")
    expect(first_row(page, "P(E | D)")).to_have_text(["0", "0.75"])


def test_a_slide_cuts_two_loops_from_the_keyboard_and_long_work_can_be_cancelled(new_page):
    def go(**state):
        page.goto(f"/embed?page=simplify#v=1&s={pack(json.dumps(state))}")

    page = new_page(SLIDE)
    go(network="oscillation", evidence={"Sneezing": "yes"})
    for left in "2 loops left", "1 loop left":
        expect(page.locator(".badge")).to_have_text(left)
        page.get_by_role("button", name="Drop the arc").first.press("Enter")
    expect(page.locator(".badge")).to_have_text("Singly connected")
    press(page, "Reset")
    expect(page.locator(".badge")).to_have_text("2 loops left")
    expect(page.get_by_role("list", name="Evidence")).to_contain_text("Sneezing = yes")
    page.set_viewport_size({"width": 390, "height": 380})
    expect(page.get_by_role("region", name="After")).to_be_in_viewport()
    press(page, "Before")
    expect(page.get_by_role("region", name="Before")).to_be_in_viewport()
    wide = {"kind": "hidden", "children": ["asia", "tub", "smoke", "lung", "bronc", "either", "xray", "dysp"]}
    go(network="asia", changes=[wide | {"states": 64, "restarts": 50, "max_iterations": 10_000}])
    expect(page.locator(".notice")).to_contain_text("of 50: EM")
    press(page, "Cancel")
    expect(page.locator(".notice")).to_contain_text("You cancelled this.")
