"""The player, on a clock that moves only when told to."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import centre


@pytest.fixture
def playing(own_lab):
    """John has just called, and his λ is setting out."""
    lab = own_lab
    lab.stop_clock()
    lab.state("John calls = yes").click()
    lab.expect_step(1, 4)
    return lab


def test_a_bar_waits_for_its_message_and_leaves_a_tick(playing):
    lab, tick = playing, playing.state("Alarm = yes").locator(".tick")
    lab.page.clock.run_for(400)
    expect(lab.moving).to_have_attribute("data-kind", "lambda")
    lab.expect_belief("Alarm = yes", "0.3%")
    expect(tick).to_have_count(0)
    lab.page.clock.run_for(500)
    lab.expect_belief("Alarm = yes", "4.3%")
    lab.expect_belief("Burglary = yes", "0.1%")
    expect(tick).to_be_visible()


def test_pause_holds_and_play_goes_on_then_starts_again(playing):
    lab = playing
    lab.press("Pause")
    lab.page.clock.run_for(2000)
    lab.expect_step(1, 4)
    lab.press("Play")
    lab.expect_step(2, 4)
    lab.page.clock.run_for(3500)
    lab.expect_step(4, 4)
    lab.press("Play")
    lab.expect_step(1, 4)
    lab.expect_belief("Burglary = yes", "0.1%")


def test_speed_applies_at_once(playing):
    lab = playing
    lab.root.get_by_role("combobox", name="Speed").select_option("4×")
    lab.page.clock.run_for(700)
    lab.expect_step(3, 4)
    lab.root.get_by_role("combobox", name="Speed").select_option("0.25×")
    lab.page.clock.run_for(1400)
    lab.expect_step(3, 4)


def test_a_click_during_playback_is_played_in_turn(playing):
    lab = playing
    lab.page.clock.run_for(300)
    lab.state("Mary calls = yes").click()
    expect(lab.caption).to_contain_text("Mary calls sends λ to Alarm")
    lab.page.clock.run_for(4500)
    lab.expect_belief("Burglary = yes", "28.4%")


def test_stepping_both_ways(lab):
    lab.observe("John calls = yes")
    for button, step, burglary in [
        ("First step", 0, "0.1%"),
        ("Next step", 1, "0.1%"),
        ("Next step", 2, "1.6%"),
        ("Previous step", 1, "0.1%"),
        ("Last step", 4, "1.6%"),
    ]:
        lab.press(button)
        lab.expect_step(step, 4)
        lab.expect_belief("Burglary = yes", burglary)
    expect(lab.button("Next step")).to_be_disabled()


def test_the_scrubber_and_the_timeline_go_to_a_step(lab):
    lab.observe("John calls = yes")
    lab.drag(centre(lab.scrubber), by=(-400, 0))
    lab.expect_step(0, 4)
    expect(lab.caption).to_have_text("New evidence: John calls = yes.")
    lab.scrubber.press("ArrowRight")
    lab.expect_step(1, 4)
    lab.timeline.get_by_role("group", name="Round 2").get_by_role("button", name="λ Alarm → Earthquake").click()
    lab.expect_step(3, 4)
    expect(lab.timeline.locator("[aria-current=step]")).to_have_text("λ Alarm → Earthquake")
    lab.expect_working("λ message from Alarm to Earthquake")


def test_the_whole_run_starts_from_nothing_known(lab):
    expect(lab.button("What this click changed")).to_be_disabled()
    lab.observe("John calls = yes")
    lab.press("Whole run", "First step")
    lab.expect_step(0, 8)
    lab.expect_belief("Alarm = yes", "not known yet")
    expect(lab.view.get_by_role("button", name="message from")).to_have_count(0)
    lab.finish()
    lab.expect_belief("Alarm = yes", "4.3%")
    expect(lab.view.get_by_role("button", name="message from")).to_have_count(8)
    lab.press("What this click changed")
    expect(lab.timeline.get_by_role("button")).to_have_count(4)


def test_a_wave_says_why_it_stops(lab):
    lab.observe("Burglary = yes")
    lab.timeline.get_by_role("button", name="π Burglary → Alarm").click()
    expect(lab.caption).to_contain_text("does not go on to Earthquake: with no evidence at or below Alarm")
    lab.observe("Alarm = yes", "John calls = yes")
    lab.expect_step(1, 1)
    expect(lab.caption).to_contain_text("It stops there: Alarm is observed")
    expect(lab.view.locator("g:has(> .stop)")).to_contain_text("Alarm is observed")


def test_with_reduced_motion_the_steps_play_but_nothing_slides(visit):
    lab = visit(reduced_motion="reduce")
    lab.stop_clock()
    lab.state("John calls = yes").click()
    lab.expect_step(1, 4)
    message = lab.view.locator(".flight [data-kind]")
    before = centre(message)
    lab.page.clock.run_for(400)
    assert centre(message) == before
    expect(lab.state("Alarm = yes").locator(".bar")).to_have_css("transition-property", "none")
    lab.page.clock.run_for(4000)
    lab.expect_belief("Burglary = yes", "1.6%")
