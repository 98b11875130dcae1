"""Loopy and generalised BP, sampling, grids and the comparison."""

import re

from playwright.sync_api import expect

from tests.browser.lab import centre, starting, violations


def choose(lab, menu, label):
    lab.root.get_by_role("combobox", name=menu, exact=True).select_option(label=label)
    lab.finish()


def rule(lab):
    """The working's last formula as plain text, without spaces."""
    expect(lab.working.locator(".rule .katex-html").last).to_be_visible()
    return re.sub(r"[\s\u200b]", "", lab.working.locator(".rule .katex-html").last.text_content()).replace("ϕ", "φ")


def test_loopy_bp_stands_beside_the_exact_answer_and_any_message_has_its_working(visit):
    lab = visit("/?example=sprinkler-loopy")
    lab.expect_belief("Wet grass = yes", "59.9%")
    expect(lab.card("Wet grass").locator("text.exact").first).to_contain_text("64.7%")
    lab.observe("Wet grass = yes")
    lab.timeline.get_by_role("button", name="3", exact=True).click()
    expect(lab.inspector.get_by_role("img", name="Largest change by iteration")).to_be_visible()
    assert violations(lab.page) == []
    lab.message("Rain", "Cloudy").click()
    lab.expect_working("λ message from Rain to Cloudy")


def test_an_oscillation_is_named_and_damping_cures_it(visit):
    lab = visit("/?example=oscillation")
    expect(lab.root.locator(".badge")).to_have_attribute("title", re.compile("Unconverged.*oscillat"))
    lab.press("Try damping 0.5")
    expect(lab.root.locator(".badge")).to_contain_text("Converged")
    expect(lab.alert).to_have_count(0)


def test_a_run_stopped_early_is_not_called_converged_and_the_plot_moves_the_player(visit):
    lab = visit("/?example=sprinkler-loopy")
    lab.observe("Wet grass = no")
    choose(lab, "Most iterations", "At most 2")
    expect(lab.root.locator(".badge")).to_contain_text("Unconverged")
    lab.page.mouse.click(*centre(lab.inspector.get_by_role("img", name="Belief by iteration")))
    lab.expect_step(1, 2)


def test_the_equations_of_the_three_by_three_grid(visit):
    lab = visit("/?example=grid:3:0.5:1")
    regions = lab.root.get_by_role("group", name="Region graph")
    expect(regions.get_by_role("button", name="Region")).to_have_count(9)
    for region, equation in {
        "5, c = +1": "b5∝φ5m2→5m4→5m6→5m8→5",
        "45, c = −1": "b45∝φ4φ5ψ45m12→45m78→45m2→5m6→5m8→5",
        "1245, c = +1": "b1245∝φ1φ2φ4φ5ψ12ψ14ψ25ψ45m36→25m78→45m6→5m8→5",
    }.items():
        regions.get_by_role("button", name=f"Region {region}").click()
        lab.expect_working(region.split(",")[0])
        assert rule(lab) == equation
    regions.get_by_role("button", name="Region 5, c = +1").click()
    lab.expect_working(" 5")
    term = lab.working.locator(".rule [data-input]:not([data-input=''])", has_text="4→5")
    term.hover()
    expect(regions.locator(".glow")).to_have_count(1)
    expect(lab.view.locator(".group rect").first).to_be_attached()
    term.click()
    lab.expect_working("Update rule for m 4→5")
    assert rule(lab) == "m4→5∝x4∑φ4ψ45m12→45m78→45"
    assert violations(lab.page) == []


def test_clusters_that_miss_a_factor_are_told_which(visit):
    lab = visit("/?example=grid:2:0.5:1")
    choose(lab, "Algorithm", "Generalised BP")
    lab.press("Draw clusters")
    for cluster, refused in (["x1", "x2", "x3"], True), (["x2", "x3", "x4"], False):
        for name in cluster:
            lab.title(name).click()
        lab.root.get_by_role("button", name=starting("Add x")).click()
        expect(lab.alert if refused else lab.root.locator(".badge")).to_contain_text("x4" if refused else "Converged")


def test_gibbs_shows_the_blanket_of_each_draw_and_owns_up_on_asia(visit):
    lab = visit("/?example=sprinkler")
    choose(lab, "Algorithm", "Gibbs sampling")
    expect(lab.inspector).to_contain_text("Effective sample size")
    expect(lab.inspector.locator(".chart .band")).to_have_count(3)
    lab.timeline.get_by_role("button", name=starting("Cloudy = ")).first.click()
    lab.expect_working("Cloudy")
    expect(lab.view.locator(".group rect")).to_have_count(2)
    lab.choose("Asia")
    lab.expect_network("Asia: the chest clinic")
    choose(lab, "Algorithm", "Gibbs sampling")
    expect(lab.alert).to_contain_text("cannot mix")


def test_rejection_says_why_a_sample_goes_and_weighting_gives_its_weight(visit):
    lab = visit("/?example=sprinkler")
    lab.observe("Sprinkler = yes")
    choose(lab, "Algorithm", "Rejection sampling")
    expect(lab.inspector).to_contain_text("Acceptance rate")
    lab.press("First step")
    lab.timeline.locator("[data-frame=reject]").first.click()
    expect(lab.caption).to_contain_text("Sprinkler = yes")
    choose(lab, "Algorithm", "Likelihood weighting")
    lab.press("First step")
    lab.timeline.locator("[data-frame=weigh]").first.click()
    lab.expect_working("Weight")


def test_a_grid_is_resized_clicked_and_zoomed_into(visit):
    lab = visit("/?example=grid:3:0.5:1")
    choose(lab, "Algorithm", "Loopy BP")
    lab.root.get_by_role("slider", name="Size").fill("50")
    expect(lab.root.get_by_role("heading", level=1)).to_have_text("50×50 grid")
    cursor = lab.view.get_by_role("button", name=re.compile(r"^x\d+ = on, \d"))
    for key in "ArrowRight", "ArrowDown", "Enter":
        cursor.press(key)
    expect(lab.chips).to_have_text(["x52 = on"])
    expect(lab.graph).to_have_attribute("aria-busy", "false")
    lab.press("Last step")
    expect(lab.root.get_by_text("Too large to compute the exact answer on every click.", exact=True)).to_be_visible()
    assert violations(lab.page) == []
    lab.press("Zoom in to messages")
    lab.message("x52", "x53").click()
    lab.expect_working("from x52 to x53")


def test_every_algorithm_is_compared(visit):
    lab = visit("/?example=sprinkler")
    lab.press("Compare")
    table = lab.inspector.get_by_role("group", name="Algorithms")
    expect(table.get_by_role("row")).to_have_count(8)
    expect(table.get_by_role("row", name="Loopy BP")).to_contain_text("0.049")
    expect(lab.inspector.get_by_role("group", name="Wet grass = yes")).to_contain_text(
        re.compile("Exact.*64.7%.*Loopy BP.*59.9%", re.S)
    )
    assert violations(lab.page) == []
