"""Loopy belief propagation against enumeration, and against its rules written out message by message."""

import math
from itertools import product

import numpy as np
import pytest

from belieflab.engine import Budget, ImpossibleEvidence, LimitExceeded, Limits, Refusal, infer, load
from belieflab.engine.examples import gallery
from belieflab.engine.inference import loopy_run
from belieflab.engine.replay.loopy import loopy_run as script
from tests import fields, networks, oracles

SCHEDULES = ["parallel", "sequential", "residual"]
SNEEZING = gallery()["oscillation"]["evidence"]


def run(data, evidence=None, **options):
    return infer(load(data), evidence, algorithm="loopy", options=options)


def pearl_rule(data, evidence, heard, sender, receiver):
    """π_Y(x) or λ_X(u), term by term. `heard[a, b]` is the last message from a to b."""
    variables = {each["name"]: each for each in data["variables"]}
    parents = variables[sender].get("parents", [])
    children = [name for name, each in variables.items() if sender in each.get("parents", [])]
    lambda_ = oracles.finding(variables[sender], evidence)
    lambda_ = lambda_ * math.prod(heard[child, sender] for child in children if child != receiver)
    message = np.zeros(len(heard[sender, receiver]))
    for states, row in oracles.rows(data, sender):
        weight = math.prod(heard[u, sender][states[u]] for u in parents if u != receiver)
        if receiver in parents:
            message[states[receiver]] += weight * (lambda_ @ row)
        else:
            message += weight * lambda_ * row
    return message / message.sum()


def sum_product_rule(data, evidence, heard, sender, receiver):
    """The same on a field. A factor's own node is named after the first factor on its variables."""
    variables = {each["name"]: each for each in data["variables"]}

    def scope(node):
        return [node] if node in variables else data["factors"][int(node.split()[1]) - 1]["scope"]

    about = receiver if receiver in variables else sender
    names = sorted({*scope(sender), about})
    factors = [each for each in data["factors"] if sorted(each["scope"]) in (names, [sender])]
    table = fields.joint({"variables": [variables[name] for name in names], "factors": factors})
    weights = [(sender, oracles.finding(variables[sender], evidence))] if sender in variables else []
    weights += [(b if b in variables else a, m) for (a, b), m in heard.items() if b == sender and a != receiver]
    message = np.zeros(len(heard[sender, receiver]))
    for states in product(*map(range, table.shape)):
        state = dict(zip(names, states, strict=True))
        message[state[about]] += table[states] * math.prod(weight[state[x]] for x, weight in weights)
    return message / message.sum()


@pytest.mark.parametrize("schedule", SCHEDULES)
@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(
    ("make", "findings", "exact"),
    [
        (networks.random_polytree, networks.random_evidence, oracles.beliefs),
        (fields.random_tree_field, fields.random_evidence, fields.beliefs),
    ],
)
def test_without_loops_it_is_exact(make, findings, exact, seed, schedule):
    data = make(seed)
    evidence = findings(seed, data)
    result = run(data, evidence, schedule=schedule, damping=0.2 * (seed % 3 == 0), tolerance=1e-11)
    assert result.status == "converged"
    assert oracles.flat(result.beliefs) == pytest.approx(oracles.flat(exact(data, evidence)), abs=1e-9)


@pytest.mark.parametrize("schedule", SCHEDULES)
@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    ("make", "findings", "rule"),
    [
        (networks.random_network, networks.random_evidence, pearl_rule),
        (fields.random_field, fields.random_evidence, sum_product_rule),
    ],
)
def test_each_message_follows_the_rule(make, findings, rule, seed, schedule):
    data, damping = make(seed), 0.4 * (seed % 2)
    evidence = findings(seed, data)
    steps = run(data, evidence, schedule=schedule, damping=damping, tolerance=0, max_iterations=3).trace.steps[:]
    sent = {(step.sender, step.receiver): np.ones(len(step.values)) / len(step.values) for step in steps}
    for t in (1, 2, 3):
        heard, waiting = dict(sent) if schedule == "parallel" else sent, set(sent)
        for step in (step for step in steps if step.round == t):
            ends = step.sender, step.receiver
            if schedule == "residual":
                changes = {each: abs(rule(data, evidence, heard, *each) - sent[each]).max() for each in waiting}
                assert changes[ends] == pytest.approx(max(changes.values()), abs=1e-9)
            new = rule(data, evidence, heard, *ends)
            old = sent[ends] * (new > 0)
            sent[ends] = (1 - damping) * new + damping * old / old.sum()
            waiting.remove(ends)
            assert step.values == pytest.approx(sent[ends], abs=1e-12)
            assert all(0 < cited < step.id for cited in step.inputs)
        assert not waiting


def test_the_sprinkler_settles_on_a_wrong_answer_unless_its_loop_is_cut():
    result = run("sprinkler-loopy")
    assert (result.status, result.log_evidence) == ("converged", None)
    assert result.beliefs["Wet grass"]["yes"] == pytest.approx(0.5985, abs=5e-5)
    cut, exact = run("sprinkler-loopy", {"Cloudy": "no"}), infer(load("sprinkler"), {"Cloudy": "no"})
    assert oracles.flat(cut.beliefs) == pytest.approx(oracles.flat(exact.beliefs))


def test_an_oscillation_is_named_and_its_remedy_cures_it():
    result = run("oscillation", SNEEZING)
    assert (result.status, result.diagnostics["period"], result.remedy) == ("unconverged", 3, {"damping": 0.5})
    assert "oscillate" in result.warning
    assert script(result).frames[-1].note == result.warning
    assert run("oscillation", SNEEZING, max_iterations=1000).diagnostics["largest_change"] > 0.5
    cured = run("oscillation", SNEEZING, **result.remedy)
    assert (cured.status, cured.warning) == ("converged", None)


def test_the_hamming_code_corrects_a_flipped_bit():
    received = gallery()["hamming"]["evidence"]
    result = run("hamming", received)
    decoded = "".join(max(belief, key=belief.get) for belief in list(result.beliefs.values())[:7])
    assert (result.status, "".join(received.values()), decoded) == ("converged", "0011000", "1011000")


@pytest.mark.parametrize("schedule", SCHEDULES)
@pytest.mark.parametrize("options", [{"max_iterations": 1}, {"damping": 0.9999999, "max_iterations": 5}])
def test_a_run_cut_short_or_crawling_has_not_converged(schedule, options):
    result = run("oscillation", SNEEZING, schedule=schedule, **options)
    assert result.status == "unconverged"
    assert result.remedy["max_iterations"] > options["max_iterations"]


def test_a_tolerance_of_zero_runs_the_fixed_count():
    assert run("burglary", tolerance=0, max_iterations=17).diagnostics["iterations"] == 17


@pytest.mark.parametrize("schedule", SCHEDULES)
def test_forgotten_iterations_are_recomputed(schedule, monkeypatch):
    options = {"schedule": schedule, "damping": 0.1, "tolerance": 0, "max_iterations": 20}
    steps = run("oscillation", SNEEZING, **options).trace.steps[:]
    monkeypatch.setattr(loopy_run, "MOST_KEPT", 0)
    assert run("oscillation", SNEEZING, **options).trace.steps[::-7] == steps[::-7]


@pytest.mark.parametrize("damping", [0, 0.5])
def test_many_observed_children_do_not_underflow(damping):
    evidence = {f"Y{i}": "yes" if i < 750 else "no" for i in range(1500)}
    result = run(networks.hub(1500), evidence, damping=damping, tolerance=1e-10)
    assert result.beliefs["Hub"]["yes"] == pytest.approx(0.3)


def test_a_table_too_large_for_index_maps_is_summed_as_a_matrix():
    data = networks.shaped([[]] * 5 + [list(range(5))], [3, 4, 3, 4, 3, 4])
    evidence = {"V5": [1e-200, 3e-200, 0, 1e-201]}
    expected = oracles.flat(oracles.beliefs(data, evidence))
    assert oracles.flat(run(data, evidence).beliefs) == pytest.approx(expected)


@pytest.mark.parametrize("schedule", SCHEDULES)
@pytest.mark.parametrize("damping", [0, 0.5])
def test_impossible_evidence_is_refused(schedule, damping):
    with pytest.raises(ImpossibleEvidence):
        run("sprinkler", {"Sprinkler": "no", "Rain": "no", "Wet grass": "yes"}, schedule=schedule, damping=damping)


@pytest.mark.parametrize(
    "options", [{"schedule": "random"}, {"damping": 1}, {"damping": -0.1}, {"tolerance": "0"}, {"max_iterations": 0}]
)
def test_a_bad_option_is_named(options):
    with pytest.raises(Refusal, match=next(iter(options))):
        run("sprinkler", **options)


def test_one_message_at_a_time_is_refused_on_a_large_grid():
    with pytest.raises(LimitExceeded, match="Use the parallel schedule"):
        infer(
            load("grid:50:0.3:0.5"),
            algorithm="loopy",
            options={"schedule": "residual"},
            budget=Budget(Limits(seconds=10)),
        )
