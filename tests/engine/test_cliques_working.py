"""A join tree's working evaluates to what was recorded, and its frames tell the construction in order."""

import math
from decimal import Decimal

import numpy as np
import pytest

from belieflab.engine import Budget, Refusal, Style, explain, infer, load
from belieflab.engine.inference.result import Window
from belieflab.engine.replay import replay
from tests import networks, oracles, terms


def worked(result, subject):
    """Every entry, page by page, as its terms evaluate."""
    found = []
    while True:
        working = explain(result, subject, Style(start=len(found))).to_data()
        terms.check_equations(working)
        found += [terms.evaluate(equation["term"]) for equation in terms.equations(working)]
        if len(found) == working["entries"]:
            return found


@pytest.mark.parametrize("algorithm", ["jointree", "mpe"])
@pytest.mark.parametrize("seed", range(12))
def test_every_number_can_be_followed_back(seed, algorithm):
    network = networks.random_network(seed, 7, density=0.3)
    evidence = networks.random_evidence(seed, network)
    result = infer(load(network), evidence, algorithm=algorithm)
    expected = {f"step:{each.id}": np.array(each.values) * math.exp(each.log_scale) for each in result.trace.steps}
    expected |= {f"belief:{name}": belief.values() for name, belief in oracles.beliefs(network, evidence).items()}
    joint = oracles.joint(network, evidence)
    expected |= {"evidence": [joint.sum()]} | ({"assignment": [joint.max()]} if algorithm == "mpe" else {})
    for node in result.trace.nodes if algorithm == "jointree" else ():
        expected[f"clique:{node.id}"] = oracles.marginal(network, joint / joint.sum(), node.scope).ravel()
    subjects, cited = list(expected), []
    for subject in subjects:
        working = explain(result, subject).to_data()
        linked = [each["subject"] for each in working["inputs"] + working["tables"]]
        subjects += [each for each in dict.fromkeys(linked) if each not in subjects]
        numbers = [number for each in terms.equations(working) for number in terms.numbers(each["term"])]
        cited += [(linked[number["input"]], number) for number in numbers if "input" in number]
    found = {subject: worked(result, subject) for subject in subjects}
    assert all(terms.close(found[subject], values) for subject, values in expected.items())
    assert all(terms.close([found[subject][number["entry"]]], terms.entries(number)) for subject, number in cited)


def test_the_six_node_exercise_reads_as_printed():
    result = infer(load("six-nodes"), {"F": "f2"})
    printed = ".024 0 0 .056 .0108 .0252 .084 0 .096 0 .1344 .0896 0 .144 0 .336"
    assert terms.close(worked(result, "potential:K1"), map(Decimal, printed.split()))
    assert terms.close(worked(result, "step:1"), [0.6, 0.5])
    after = [row["cells"][1]["value"] for row in explain(result, "step:1").to_data()["tables"][1]["rows"]]
    assert after[0::2] + after[1::2] == pytest.approx([0, 0.18, 0, 0.48, 0.5, 0.35, 0.5, 0.1])


def test_a_huge_clique_has_a_short_working():
    network = networks.shaped([*[[]] * 14, list(range(14)), [14]], [2] * 16)
    result = infer(load(network), {"V15": "s0"}, algorithm="jointree", options={"root": "V15"})
    for subject in "step:1", "step:2", "belief:V3", "potential:K2", "clique:K2":
        working = explain(result, subject).to_data()
        terms.check_equations(working)
        assert len(working["latex"]) < 30_000


@pytest.mark.parametrize("subject", ["clique:K9", "table:", "pi:A", "finding:A", "step:0"])
def test_an_unknown_subject_is_refused(subject):
    with pytest.raises(Refusal):
        explain(infer(load("six-nodes")), subject)


def test_the_whole_run_builds_the_tree_and_then_moves_every_bar_once():
    result = infer(load("asia"), {"xray": "yes"})
    frames = replay(result, None, Budget(), Window())["run"]["frames"]
    kinds = list(dict.fromkeys(frame["kind"] for frame in frames))
    assert kinds == ["marry", "undirect", "fill", "clique", "order", "assign", "potential", "enter", "lambda", "pi"]
    assert sorted(name for frame in frames for name in frame.get("settles", [])) == sorted(
        set(result.beliefs) - {"xray"}
    )
    assert sum(len(frame["show"]["edges"]) for frame in frames if frame["kind"] in ("marry", "fill")) == 3


def test_a_click_says_where_its_wave_stops():
    network = load("six-nodes")
    change = replay(infer(network, {"E": "e1", "A": "a1"}), infer(network, {"E": "e1"}), Budget(), Window())["change"]
    assert [frame["label"] for frame in change["frames"]] == ["π ABCD → CDE"]
    assert "does not go on to EF" in change["frames"][0]["note"]


@pytest.mark.parametrize("heard", ["two", "99"])
def test_a_table_after_messages_that_were_never_sent_is_refused(heard):
    with pytest.raises(Refusal, match=f"no count of λ messages '{heard}'"):
        explain(infer(load("asia")), f"table:K1:{heard}")
