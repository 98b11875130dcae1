"""The working behind each number."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.lab import centre, link


@pytest.fixture
def lab(visit):
    """Both have called, and the λ message from Alarm to Burglary is being studied."""
    calls = [["John calls", "yes"], ["Mary calls", "yes"]]
    lab = visit(link(evidence=calls, before=calls[:1]), permissions=["clipboard-read", "clipboard-write"])
    lab.message("Alarm", "Burglary").click()
    lab.expect_working("λ message from Alarm to Burglary")
    return lab


def follow(lab, source):
    lab.working.get_by_role("button", name=source).click()


def test_a_message_shows_its_inputs_table_and_numbers(lab):
    expect(lab.working.locator(".input")).to_contain_text(["[0.002, 0.998]", "[0.63, 0.0005]"])
    expect(lab.working.get_by_role("row")).to_have_count(5)
    expect(lab.working.locator(".equation")).to_contain_text([re.compile(r"0\.95.*0\.5922"), "0.001493"])
    lab.working.locator(".equation").filter(has_text="0.001493").hover()
    expect(lab.working.locator("tr.used")).to_contain_text(["0.29", "0.001"])


def test_inputs_lead_back_to_the_evidence_and_to_a_prior(lab):
    follow(lab, "John calls")
    follow(lab, "from John calls")
    lab.expect_working("λ message from John calls to Alarm")
    lab.working.locator(".input").click()
    expect(lab.working).to_contain_text("observed")
    lab.press("Back", "Back", "Back")
    lab.expect_working("λ message from Alarm to Burglary")
    follow(lab, "Earthquake")
    lab.expect_working("π message from Earthquake to Alarm")
    lab.working.locator(".input").click()
    expect(lab.working.locator(".input")).to_have_count(0)
    expect(lab.working).to_contain_text("prior")


def test_pointing_at_a_term_lights_its_arc(lab):
    glow = lab.view.locator(".glow")
    lab.working.locator(".rule [data-term=pi]").hover()
    expect(lab.message("Earthquake", "Alarm")).to_contain_class("lit")
    assert centre(lab.card("Alarm"))[0] < centre(glow)[0] < centre(lab.card("Earthquake"))[0]
    lab.caption.hover()
    expect(glow).to_have_count(0)


def test_a_variable_splits_the_network_into_halves(lab):
    lab.title("Alarm").click()
    expect(lab.working).to_contain_text("0.7607")
    for kind, names in {"pi": ["Burglary", "Earthquake"], "lambda": ["John calls", "Mary calls"]}.items():
        shades = lab.view.locator(f"[data-half={kind}] rect")
        expect(shades).to_have_count(2)
        for shade, name in zip(shades.all(), names, strict=True):
            assert centre(shade) == pytest.approx(centre(lab.card(name)), abs=2)
    lab.page.keyboard.press("Escape")
    expect(lab.view.locator("[data-half]")).to_have_count(0)


def test_figures_notation_and_subscripts(lab):
    rule = lab.working.locator(".rule annotation").first
    expect(rule).to_contain_text(r"\lambda_{A}")
    lab.press("Sender, receiver")
    expect(rule).not_to_contain_text(r"\lambda_{A}")
    expect(lab.working.locator(".mtable")).to_have_count(0)
    lab.press("Matrices")
    expect(lab.working.locator(".mtable").first).to_be_visible()
    lab.press("Normalised")
    expect(lab.message("Alarm", "Burglary")).to_have_accessible_name(re.compile(r"0\.9975, 0\.002515"))
    expect(lab.working).to_contain_text("0.9975")
    expect(lab.working.locator(".katex-error")).to_have_count(0)


def test_copy_latex(lab):
    lab.press("Copy LaTeX")
    expect(lab.button("Copied")).to_be_visible()
    latex = lab.page.evaluate("navigator.clipboard.readText()")
    assert r"\begin{" in latex
    assert "0.5922" in latex
    assert r"\term" not in latex


def test_the_table_is_the_senders_until_another_is_chosen(lab):
    lab.press("Table")
    table = lab.inspector.get_by_role("table", name="P(Alarm | Burglary, Earthquake)")
    expect(table.get_by_role("row").nth(3).get_by_role("cell")).to_have_text(["no", "yes", "0.29", "0.71"])
    lab.inspector.get_by_role("combobox", name="Variable").select_option("Earthquake")
    expect(lab.inspector.get_by_role("cell")).to_have_text(["0.002", "0.998"])


def test_all_messages_are_listed_and_open_their_working(lab):
    lab.press("Messages")
    messages = lab.inspector.get_by_role("button", name="→")
    expect(messages).to_have_count(8)
    expect(messages.filter(has_text="changed")).to_have_count(4)
    messages.filter(has_text="0.7, 0.01").click()
    lab.expect_working("λ message from Mary calls to Alarm")


def test_the_probability_of_the_evidence_has_a_working(lab):
    lab.press(re.compile(r"^P\("))
    expect(lab.working).to_contain_text("0.002084")
