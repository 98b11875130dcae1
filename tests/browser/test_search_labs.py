"""The optimisation and rejection sampling labs."""

import re

from playwright.sync_api import expect

from tests.browser.lab import SLIDE, violations
from tests.browser.test_gp import address

OVERFLOW = (
    "() => Math.max(...[...document.querySelectorAll('html, .board')].map((e) => e.scrollHeight - e.clientHeight))"
)


def slider(page, name):
    return page.get_by_role("slider", name=name, exact=True)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_the_sliders_reach_the_exam_s_case_and_a_narrower_proposal_has_no_k(new_page):
    page = new_page(has_touch=True)
    page.goto("/rejection")
    readings, inspector = page.locator(".readings"), page.locator("#inspector")
    expect(readings).to_contain_text("k = 1.5")
    rates = page.get_by_role("img", name="Acceptance rate")
    for stage in "pointerdown", "pointercancel":  # a finger that scrolls the page
        rates.dispatch_event(stage, {"pointerType": "touch", "buttons": 1, "clientX": 900})
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    rates.tap()
    expect(page.get_by_label("Dimensions, typed")).not_to_have_value("1")
    slider(page, "Proposal's width").fill("1.01")
    slider(page, "Dimensions").press("End")
    expect(readings).to_contain_text("k = 20,959")
    expect(readings).to_contain_text("4.771e-5")
    low, high = map(float, re.search(r"interval (\S+) to (\S+)", readings.inner_text()).groups())
    assert low < 4.771e-5 < high < 2e-4
    expect(inspector).to_contain_text("Scale k = 20,959")
    assert violations(page) == []

    press(page, "Log")
    page.locator(".draw[data-accepted=true]").last.click()
    expect(inspector).to_contain_text("so it is accepted")
    press(page, "First step")
    press(page, "Next step")
    expect(page.locator(".draw")).to_have_count(1)
    expect(readings).to_contain_text("none accepted")
    expect(inspector).to_contain_text("Draw 1 is rejected")

    slider(page, "Proposal's width").fill("0.99")
    expect(inspector).to_contain_text("No valid k: the tails cross")
    expect(page.locator(".dot.wrong")).to_have_count(1)
    press(page, "1,000 dimensions")
    expect(readings).to_contain_text("of 1,000,000")
    press(page, "Reset")
    expect(readings).to_contain_text("k = 1.5")


def test_a_margin_cures_the_creeping_and_a_student_can_play_the_algorithm(new_page):
    page = new_page()
    page.goto("/optimisation")
    caption, inspector, points = page.locator(".caption"), page.locator("#inspector"), page.locator(".evaluations .dot")
    expect(caption).to_contain_text("regret is 1.01. The search creeps")
    expect(inspector).to_contain_text("Probability of improvement at x")
    assert violations(page) == []
    slider(page, "Margin").fill("0.3")
    expect(caption).to_contain_text(re.compile(r"regret is 0(\.0\d+)?, with"))
    press(page, "Reveal f")
    expect(page.locator(".hidden-function")).to_have_count(1)

    page.get_by_role("button", name="Maximum").first.click()
    expect(points).to_have_count(2)
    expect(inspector).to_contain_text("improvement at x = 2.15")
    inspector.get_by_role("button", name="the posterior mean").click()
    expect(inspector).to_contain_text("Prediction at x* = 2.15")
    press(page, "Next step")
    expect(points).to_have_count(3)

    press(page, "You")
    expect(points).to_have_count(2)
    page.locator("rect.pointed").click()
    expect(points).to_have_count(3)
    slider(page, "Next x").fill("8")
    page.get_by_role("button", name="Evaluate").press("Enter")
    expect(caption).to_contain_text("After round 2 your regret is 0, and the algorithm's is 1.01. You have 10 left.")
    for key, count in ("Home", 3), ("End", 4):
        slider(page, "Rounds").press(key)
        expect(points).to_have_count(count)
    page.reload()
    expect(points).to_have_count(4)
    expect(page.locator(".regret")).to_have_count(2)


def test_both_fit_a_slide_and_open_at_a_linked_step(new_page):
    page = new_page(SLIDE)
    for name, state, words in (
        ("rejection", {"width": 1.01, "dimensions": 1000, "step": 2}, "Draw 2."),
        ("optimisation", {"acquisition": "ei", "step": 5}, "to 3 points"),
    ):
        page.goto(address(f"/embed?page={name}", **state))
        expect(page.locator(".caption")).to_contain_text(words)
        expect(page.locator("#inspector")).to_have_count(0)
        assert page.evaluate(OVERFLOW) == 0
        press(page, "Show the working")
        expect(page.locator("#inspector .working")).to_be_visible()
