"""Opening a network from a file."""

import re
from itertools import pairwise

from playwright.sync_api import expect

from tests.browser.lab import WET_GRASS

AWKWARD = ["<b>", "$x_1$", 'a"b', "体温", "__proto__", "constructor", r"\frac{a:b", "50% & #1"]


def with_prior(prior):
    rain, wet = WET_GRASS["variables"]
    return WET_GRASS | {"variables": [rain | {"table": [prior]}, wet]}


def chain_of(names, states=("yes", "no")):
    first = {"name": names[0], "states": states, "table": [[0.5, 0.5]]}
    rest = [
        {"name": name, "states": states, "parents": [parent], "table": [[0.9, 0.1], [0.1, 0.9]]}
        for parent, name in pairwise(names)
    ]
    return {"format": 1, "name": names[0], "variables": [first, *rest]}


def test_a_file_opens_and_answers(lab):
    lab.open_file(WET_GRASS)
    lab.observe("Wet = yes")
    lab.expect_belief("Rain = yes", "55.6%")
    expect(lab.page).to_have_title("Wet grass · Belief Lab")
    expect(lab.alert).to_have_count(0)


def test_a_rescaled_row_is_reported(lab):
    lab.open_file(with_prior([0.33, 0.66]))
    lab.expect_belief("Rain = yes", "33.3%")
    expect(lab.alert).to_contain_text(re.compile("(?=.*Rain).*rescaled", re.IGNORECASE))
    lab.press("Dismiss")
    expect(lab.alert).to_have_count(0)


def test_a_bad_file_is_explained_and_the_work_stays(lab):
    lab.observe("John calls = yes")
    for content, reason in [
        (b'{"format": 1,\n"name": oops}', "line 2"),
        (with_prior([0.5, 0.8]), "Rain"),
        (b"", "empty"),
        (chain_of([f"X{index}" for index in range(2001)]), "2,001 variables"),
    ]:
        lab.open_file(content)
        expect(lab.alert).to_contain_text(reason)
        lab.expect_belief("Burglary = yes", "1.6%")


def test_a_single_variable_needs_no_messages(lab):
    lab.open_file(chain_of(["Coin"]))
    lab.observe("Coin = yes")
    lab.expect_belief("Coin = no", "0%")
    expect(lab.caption).to_contain_text("No message changes")
    expect(lab.button("Play")).to_be_disabled()


def test_awkward_names_stay_text_in_cards_formulas_and_links(lab, visit):
    lab.open_file(chain_of(AWKWARD, states=["__proto__", "<i>$"]))
    lab.observe("constructor = <i>$", "__proto__ = __proto__")
    expect(lab.chips).to_have_text(["constructor = <i>$", "__proto__ = __proto__"])
    for name in AWKWARD:
        expect(lab.title(name).locator("text").first).to_have_text(name)
        lab.title(name).click()
        lab.expect_working(name)
        expect(lab.working.locator(".katex-html").filter(has_text="<i>$").first).to_be_visible()
        expect(lab.working.locator(".katex-error, [mathcolor='#cc0000'], b, i")).to_have_count(0)
    linked = visit(lab.shared())
    linked.expect_network("<b>")
    linked.expect_belief("体温 = __proto__", "90.0%")
