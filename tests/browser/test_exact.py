"""Loops, join trees, cutsets, independence and interventions, with the six-node exercise read off the screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.lab import starting, violations


@pytest.fixture
def six(visit):
    return visit("/?example=six-nodes")


def use(lab, algorithm):
    lab.root.get_by_role("combobox", name="Algorithm").select_option(label=algorithm)
    lab.finish()


def take(lab, tool):
    lab.root.get_by_role("combobox", name="What a click does").select_option(label=tool)


def expect_results(lab, title, figures):
    """The bold figures that end the first equations."""
    lab.expect_working(title)
    expect(lab.working.locator(".equation .katex-html").first).to_be_visible()
    ends = [text.replace("\u200b", "").split("=")[-1].strip() for text in equations(lab)]
    assert ends[: len(figures.split())] == figures.split()


def equations(lab):
    script = "all => all.map(each => [...each.querySelectorAll('.katex-html')].map(part => part.textContent).join(''))"
    return lab.working.locator(".equation").evaluate_all(script)


def follow(lab, source):
    lab.working.get_by_role("button", name=source).click()


def test_a_cliques_message_crosses_the_network_while_the_tree_is_hidden(visit):
    lab = visit("/?example=asia")
    lab.press("Hide the tree")
    lab.state("X-ray = yes").click()
    expect(lab.moving).to_have_attribute("data-kind", "lambda")


def test_pearl_answers_what_the_loop_cannot_affect_and_then_everything(six):
    use(six, "Pearl's λ/π")
    expect(six.inspector).to_contain_text("E cannot send to D until it hears from C")
    expect(six.view.locator(".loop")).to_have_count(3)
    six.observe("A = a1")
    six.expect_belief("E = e1", "not known yet")
    six.title("D").click()
    follow(six, "from A, B and C")
    expect_results(six, "Causal support π for D", "0.594 0.406")

    six.observe("C = c2")
    expect(six.root.locator(".badge")).to_contain_text("the evidence cuts every loop")
    six.title("E").click()
    follow(six, "from C and D")
    expect_results(six, "Causal support π for E", "0.32 0.68")

    six.observe("F = f2")
    six.title("D").click()
    expect_results(six, "Belief in D", "0.3 0.232 0.532 0.5639 0.4361")
    follow(six, "from A, B and C")
    expect_results(six, "Causal support π for D", "0.6 0.4")
    six.press("Messages")
    expect(six.inspector.get_by_role("button", name="λ F → E")).to_contain_text("0.6, 0.5")
    expect(six.inspector.get_by_role("button", name="λ E → D")).to_contain_text("0.5, 0.58")


def test_once_the_loop_is_cut_the_page_offers_pearl(six):
    six.observe("E = e1")
    expect(six.button("Use Pearl")).to_have_count(0)
    six.observe("C = c2")
    six.press("Use Pearl")
    expect(six.root.get_by_role("group", name="Join tree")).to_have_count(0)


def test_the_tree_is_built_step_by_step(six):
    cliques = six.root.get_by_role("group", name="Join tree").get_by_role("button", name="Clique")
    six.timeline.get_by_role("button", name="Marry D's parents").click()
    expect(six.view.locator(".added.marry")).to_have_count(3)
    expect(six.view.locator(".head")).to_have_count(6)
    expect(cliques).to_have_count(0)
    six.press("Drop directions")
    expect(six.view.locator(".head")).to_have_count(0)
    six.timeline.get_by_role("group", name="Potentials").get_by_role("button", name="ABCD").click()
    names = ["Clique ABCD, R = ABCD, S = ∅", "Clique CDE, R = E, S = CD", "Clique EF, R = F, S = E"]
    assert [each.get_attribute("aria-label") for each in cliques.all()] == names
    first = "0.024 0 0 0.056 0.0108 0.0252 0.084 0 0.096 0 0.1344 0.0896 0 0.144 0 0.336"
    for clique, figures in ("ABCD", first), ("CDE", "0 1 0.3 0.7 0 1 0.8 0.2"), ("EF", "0.4 0.6 0.5 0.5"):
        six.timeline.get_by_role("group", name="Potentials").get_by_role("button", name=clique).click()
        expect_results(six, f"Initial potential: {clique}", figures)


def test_another_root_reorders_the_cliques_and_a_clique_lights_its_variables(six):
    six.root.get_by_role("combobox", name="root clique").select_option("F")
    six.button("Clique CDE, R = CD, S = E").hover()
    expect(six.view.locator(".group rect")).to_have_count(3)


def test_a_lambda_message_changes_its_parents_table(six):
    six.observe("F = f2")
    six.timeline.get_by_role("button", name="λ EF → CDE").click()
    expect_results(six, "λ message from EF to CDE", "0.6 0.5")
    after = six.working.get_by_role("table", name=starting("CDE")).locator("td:last-child").all_inner_texts()
    assert (after[0::2], after[1::2]) == (["0", "0.18", "0", "0.48"], ["0.5", "0.35", "0.5", "0.1"])
    assert violations(six.page) == []


def test_the_verdicts_on_cutsets(six):
    use(six, "Cutset conditioning")
    six.press("Pick your own")
    for name in "CD":
        six.title(name).click()
        expect(six.root.locator(".badge")).to_contain_text(f"conditioning on {name} cuts every loop")
        six.press("Find one for me")
    six.title("E").click()
    expect(six.alert).to_contain_text(re.compile("E is not a loop cutset: both arcs of the loop .* point into E"))
    six.expect_belief("D = d1", "not known yet")


def test_each_run_shows_its_own_beliefs_and_the_mixture_weighs_them(six):
    use(six, "Cutset conditioning")
    six.observe("A = a1")
    six.press("Weight 0.3")
    expect(six.root.get_by_role("group", name="Options")).to_contain_text("Run 1 of 2, assuming C = c1")
    six.expect_belief("D = d1", "58.0%")
    six.press("Weighted average")
    six.title("D").click()
    expect_results(six, "Belief in D", "0.594 0.406")
    assert violations(six.page) == []


def test_trails_open_and_close_as_variables_are_given(visit):
    lab = visit("/?example=independence")
    expect(lab.inspector).to_contain_text("Yes: A and B are d-separated")
    lab.view.get_by_role("button", name=starting("H")).click()
    expect(lab.inspector).to_contain_text("D is a collider and its descendant H is given")
    expect(lab.view.locator(".trail.open path")).to_have_count(2)
    assert violations(lab.page) == []
    expect(visit(lab.shared()).inspector).to_contain_text("No: A and B are not d-separated given H")
    lab.view.get_by_role("button", name=starting("B")).click()
    expect(lab.view.get_by_role("button", name="co-parent")).to_have_text(re.compile(r"^\s*B"))


def test_doing_cuts_the_arcs_and_differs_from_seeing(visit):
    lab = visit("/?example=sprinkler")
    take(lab, "Intervene")
    lab.observe("Sprinkler = yes")
    expect(lab.view.locator(".snip")).to_have_count(1)
    expect(lab.inspector.get_by_role("row", name="Cloudy = yes").get_by_role("cell")).to_have_text(
        ["Cloudy = yes", "50.0%", "16.7%"]
    )
    expect(visit(lab.shared()).chips).to_have_text(["do(Sprinkler = yes)"])
    lab.press("Undo")
    expect(lab.view.locator(".snip")).to_have_count(0)


def test_the_best_explanation_can_differ_from_the_likeliest_states(visit):
    lab = visit("/?example=asia")
    lab.observe("X-ray = yes")
    use(lab, "Most probable explanation")
    expect(lab.inspector).to_contain_text("It differs from the likeliest single state for Lung cancer")
    expect(lab.view.locator(".best")).to_have_count(8)
