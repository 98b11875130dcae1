"""Answers that are slow, lost or refused."""

import re

from playwright.sync_api import expect

from tests.browser.lab import WET_GRASS


def expect_no_numbers(lab):
    expect(lab.view.get_by_role("button", name=re.compile(r"\d"))).to_have_count(0)
    expect(lab.button(re.compile(r"^P\("))).to_have_count(0)
    expect(lab.working).to_have_count(0)
    expect(lab.root.get_by_text("No answer")).to_be_visible()


def test_a_slow_answer_never_overwrites_a_newer_one(lab):
    caught = lab.hold("replay")
    lab.state("John calls = yes").click()
    slow = caught()
    expect(lab.graph).to_have_attribute("aria-busy", "true")
    lab.observe("Mary calls = yes")
    lab.release(slow)
    expect(lab.button("Play")).to_be_visible()
    lab.expect_belief("Burglary = yes", "28.4%")


def test_a_slider_catches_up_after_a_slow_answer(lab):
    lab.press("Set a likelihood for John calls")
    caught = lab.hold("replay")
    lab.root.get_by_role("slider", name="John calls = no").focus()
    for _ in range(9):
        lab.page.keyboard.down("PageDown")
    expect(lab.chips).to_have_text(["John calls: 1, 0.1"])
    lab.release(caught())
    lab.expect_belief("John calls = yes", "35.5%")


def test_a_slow_working_never_overwrites_a_newer_one(lab):
    caught = lab.hold("working")
    lab.message("Alarm", "Burglary").click()
    slow = caught()
    lab.message("Alarm", "Mary calls").click()
    lab.expect_working("from Alarm to Mary calls")
    lab.release(slow)
    lab.expect_working("from Alarm to Mary calls")


def test_an_example_that_was_overtaken_neither_opens_nor_complains(lab):
    late, lost = lab.hold("examples/hmm"), lab.hold("examples/car")
    for example in ["Hidden Markov model", "car start", "A chain"]:
        lab.choose(example)
    lab.expect_network("A chain")
    lost().abort()
    lab.release(late())
    lab.expect_network("A chain")
    expect(lab.alert).to_have_count(0)


def test_a_lost_connection_keeps_the_evidence_and_recovers(lab):
    lab.observe("John calls = yes")
    lab.page.context.set_offline(True)
    lab.state("Mary calls = yes").click()
    expect(lab.alert).to_contain_text("The server cannot be reached. Your evidence is kept.")
    expect(lab.chips).to_have_text(["John calls = yes", "Mary calls = yes"])
    expect_no_numbers(lab)
    lab.page.context.set_offline(False)
    expect(lab.alert).to_have_count(0)
    lab.finish()
    lab.expect_belief("Burglary = yes", "28.4%")


def test_a_busy_server_is_asked_again_and_a_failing_one_can_be(lab):
    lab.page.route("**/replay", lambda route: route.fulfill(status=503, headers={"Retry-After": "0.05"}), times=2)
    lab.observe("Earthquake = yes")
    lab.expect_belief("Alarm = yes", "29.1%")
    lab.press("Reset")
    lab.answered()
    lab.page.route("**/replay", lambda route: route.fulfill(status=502, body="<h1>Bad gateway</h1>"), times=1)
    lab.state("John calls = yes").click()
    expect(lab.alert).to_contain_text("could not answer (status 502)")
    lab.press("Try again")
    expect(lab.alert).to_have_count(0)
    lab.finish()
    lab.expect_belief("Burglary = yes", "1.6%")


def test_trying_a_working_again_leaves_the_player_alone(own_lab):
    lab = own_lab
    lab.observe("John calls = yes")
    lab.expect_working("from Alarm to Mary calls")
    lab.page.route("**/working", lambda route: route.abort(), times=1)
    lab.message("Burglary", "Alarm").click()
    asked = []
    lab.page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    lab.press("Try again")
    lab.expect_working("from Burglary to Alarm")
    assert "replay" not in asked


def test_impossible_evidence_names_the_conflict_and_can_be_undone(lab):
    lab.open_file(WET_GRASS)
    lab.observe("Rain = yes")
    lab.state("Wet = no").click()
    expect(lab.alert).to_contain_text(re.compile("Rain = yes.*Wet = no"))
    expect(lab.chips).to_have_text(["Rain = yes", "Wet = no"])
    expect_no_numbers(lab)
    lab.press("Undo that")
    lab.finish()
    lab.expect_belief("Wet = yes", "100%")


def test_formulas_that_cannot_be_loaded_are_reported(new_page):
    page = new_page()
    page.route("**/vendor/tex.js*", lambda route: route.abort())
    page.goto("/")
    expect(page.get_by_role("alert")).to_contain_text("The formulas could not be loaded")
