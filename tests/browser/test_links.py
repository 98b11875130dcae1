"""The address holds the page's whole state."""

import re
import zlib

import pytest
from playwright.sync_api import expect

from tests.browser.lab import WET_GRASS, centre, link, pack

# Links like these are in people's slides. They must open for ever, so never regenerate them.
VERSION_1_EXAMPLE = (
    "/?example=burglary#v=1&s=eJx1jjtuwzAQRK8STM3KpY4QICcQjGAprUgi1JLgJ44g6O5ZFi5cuJ03vxP8R3uOjAm2FxepHDDg37CyLKrOM"
    "z6Tl4-FYqxKDq64mxlfanwV7waWt1TehZRTdKmE5nddo96SopRbSFIxnZfyUkgc7ywNk_QYDR4-jXMbxcoGtXHGdDPIQYTXp6mR1cZHKj9BHIb"
    "tGKETkhqNfqW17-NK7bYuJeSmk1h8iKuKW3C98FDs8e1JVlzXP2o5X38"
)
VERSION_1_FILE = (
    "/#v=1&s=eJw9TstKxTAQ_ZdZh0sEBelnuHFRgiTptB1MJiEPr5fSf3eC1d3MeR-A3zbmgDBxD0EBftGC7OWfZ3jHBmrWt1elb0_GGAUO11T-xT"
    "ZsqVDbI0xge0ugIOVGiStMxyl8KZY3jMhNAPApZuvlXG2oqCCnSpdayt4sMSittFFX84vW6lkbI0n3PY2Nl7E2zH8bMjHjIgMcBsJ1-o2BZp1g"
    "91Q-iTcYlscIOIBTs6NU2NpjHVR31RfKTXaA3yksAq609YIDcY-P3fIC5_kD36pkZg&n=eJyrVkrLL8pNLFGyMtRRykvMTVWyUgpPLVFIL0osL"
    "lbSUSpLLMpMTMpJLVayiq6GKQhKzMwDyhWXJJaAJZQqU0Fq8_KVYnWUChKLUvNKQMJATglIL5AZbaBnpGOgZxEbW6tTjWQPEaZAbEM2y1DHIFY"
    "HycTYWgBezT18"
)


@pytest.mark.parametrize(
    ("file", "finding", "moved", "steps"), [(None, "John calls = yes", "Alarm", 8), (WET_GRASS, "Wet = yes", "Rain", 2)]
)
def test_a_link_restores_network_evidence_positions_and_step(lab, visit, file, finding, moved, steps):
    if file:
        lab.open_file(file)
    lab.observe(finding)
    lab.drag(centre(lab.title(moved)), by=(-90, 30))
    lab.press("Whole run", "Last step", "Previous step", "Normalised")
    address = lab.shared()
    expect(lab.page).to_have_url(address)
    linked = visit(address)
    expect(linked.chips).to_have_text([finding])
    linked.expect_step(steps - 1, steps)
    assert linked.place(moved) == pytest.approx(lab.place(moved), abs=1)
    assert linked.view.aria_snapshot() == lab.view.aria_snapshot()


def test_a_version_1_link_to_an_example_still_opens(visit):
    lab = visit(VERSION_1_EXAMPLE)
    lab.expect_step(2, 4)
    lab.expect_belief("Burglary = yes", "28.4%")
    lab.expect_belief("Earthquake = yes", "1.1%")
    lab.expect_working("λ message from Alarm to Burglary")


def test_a_version_1_link_to_a_file_still_opens(visit):
    lab = visit(VERSION_1_FILE)
    lab.expect_network("Wet grass")
    expect(lab.chips).to_have_text(["Wet: 0.8, 0.1"])
    lab.expect_belief("Rain = yes", "45.5%")
    lab.expect_working("Rain")
    assert lab.place("Wet")[0] - lab.place("Rain")[0] == 500


def test_back_and_forward_go_through_clicks_and_networks(lab):
    lab.state("John calls = yes").click()
    lab.observe("Mary calls = yes")
    lab.open_file(WET_GRASS)
    lab.expect_network("Wet grass")
    for burglary in ["28.4%", "1.6%", "0.1%"]:
        lab.page.go_back()
        lab.expect_belief("Burglary = yes", burglary)
    for burglary in ["1.6%", "28.4%"]:
        lab.page.go_forward()
        lab.expect_belief("Burglary = yes", burglary)
    lab.page.go_forward()
    lab.expect_belief("Rain = yes", "20.0%")


def test_back_returns_to_the_end_of_a_drag_however_soon_the_next_click_came(own_lab):
    lab = own_lab
    lab.stop_clock()
    lab.drag(centre(lab.title("Alarm")), by=(-150, 0))
    lab.page.clock.run_for(10)
    dropped = lab.place("Alarm")
    lab.observe("John calls = yes")
    lab.page.go_back()
    expect(lab.chips).to_have_count(0)
    assert lab.place("Alarm") == pytest.approx(dropped, abs=1)


def test_an_address_that_is_slow_to_open_is_not_overwritten(own_lab):
    lab = own_lab
    lab.choose("A chain")
    lab.expect_network("A chain")
    caught = lab.hold("examples/burglary")
    lab.page.go_back()
    slow, address = caught(), lab.page.url
    lab.stop_clock()
    lab.press("First step")
    lab.page.clock.run_for(1000)
    assert lab.page.evaluate("location.href") == address
    slow.continue_()
    lab.expect_network("Burglar alarm")


def test_a_reload_keeps_the_work_and_the_theme_asked_for(visit):
    lab = visit("/?example=burglary&theme=dark")
    lab.state("John calls = yes").click()
    lab.page.reload()
    lab.expect_belief("Burglary = yes", "1.6%")
    expect(lab.page.locator("html")).to_have_css("color-scheme", "dark")


def test_a_bad_link_is_explained_and_the_work_stays(lab):
    lab.observe("John calls = yes")
    for fragment, reason in [
        (VERSION_1_FILE[:-40], "damaged"),
        ("/#v=1&s=!!!", "damaged"),
        (f"/#v=1&s={pack('null')}", "damaged"),
        (link(evidence=[["Alarm", ["a", "b"]]]), "damaged"),
        (link(example="nonesuch"), "nonesuch"),
        (link().replace("v=1", "v=2"), "newer version"),
        (f"/#v=1&s={pack(' ' * 40 * 2**20)}", "limit of 32 MB"),
    ]:
        lab.page.evaluate("(fragment) => (location.hash = fragment)", fragment.partition("#")[2])
        expect(lab.alert).to_contain_text(reason)
        expect(lab.chips).to_have_text(["John calls = yes"])
        lab.press("Dismiss")


@pytest.mark.parametrize(("address", "reason"), [("/#v=1&s=eJx1", "damaged"), ("/?example=nonesuch", "nonesuch")])
def test_arriving_by_a_bad_link_opens_the_first_example(visit, address, reason):
    lab = visit(address)
    expect(lab.alert).to_contain_text(reason)
    lab.expect_belief("Burglary = yes", "0.1%")


def test_evidence_that_the_network_lacks_can_be_retracted(visit):
    lab = visit(link(evidence=[["Ghost", "yes"]], step=99, tab="constructor"))
    expect(lab.alert).to_contain_text("Ghost")
    lab.press("Retract Ghost")
    lab.expect_belief("Burglary = yes", "0.1%")


def test_a_network_too_large_for_a_link_says_so(lab):
    rows = [[p, 1 - p] for p in (zlib.crc32(str(row).encode()) / (2**32 + 1) for row in range(2**15))]
    parents = [{"name": f"P{index}", "states": ["a", "b"], "table": [[0.5, 0.5]]} for index in range(15)]
    child = {"name": "C", "states": ["a", "b"], "parents": [each["name"] for each in parents], "table": rows}
    lab.open_file({"format": 1, "name": "Wide", "variables": [*parents, child]})
    lab.expect_network("Wide")
    lab.press("Share or embed")
    expect(lab.root.get_by_role("dialog")).to_contain_text("too large for a link")
    expect(lab.page).to_have_url(re.compile(r"/$"))
