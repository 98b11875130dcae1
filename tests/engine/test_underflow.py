"""Numbers far outside the range of a float, against closed forms."""

import math
from decimal import Decimal
from random import Random

import pytest

from belieflab.engine import infer, load
from tests import networks, oracles
from tests.networks import binary

STATES = "yes", "no"


def pearl(network, evidence):
    return infer(load(network), evidence, algorithm="pearl")


def assert_finite(trace):
    for step in trace.ids:
        values, log_scale = trace.message(step)
        assert abs(values.sum() - 1) < 1e-9
        assert math.isfinite(log_scale)


@pytest.fixture(scope="module")
def long_chain():
    return load(networks.chain(10_000))


def test_a_chain_of_10_000_all_observed(long_chain):
    result = infer(long_chain, {f"X{i}": STATES[i % 2] for i in range(10_000)}, algorithm="pearl")
    assert result.log_evidence == pytest.approx(math.log(0.5) + 5000 * math.log(0.1) + 4999 * math.log(0.2), rel=1e-12)


def test_a_chain_of_10_000_with_a_likelihood_on_each(long_chain):
    result = infer(long_chain, {f"X{i}": [0.01, 0.03] for i in range(10_000)}, algorithm="pearl")
    yes = no = Decimal(1)
    for _ in range(9_999):
        yes, no = yes / 100, no * 3 / 100
        yes, no = (9 * yes + no) / 10, (2 * yes + 8 * no) / 10
    total = (yes / 100 + no * 3 / 100) / 2
    assert result.log_evidence == pytest.approx(float(total.ln()), rel=1e-12)
    assert result.beliefs["X0"]["yes"] == pytest.approx(float(yes / 200 / total))
    last = next(step for step in result.trace.steps[-2:] if step.receiver == "X0")
    assert last.log_scale == pytest.approx(float((yes + no).ln()), rel=1e-12)
    assert_finite(result.trace)


@pytest.mark.parametrize(
    "order",
    [sorted, lambda states: sorted(states, reverse=True), list, lambda states: Random(0).sample(states, len(states))],
    ids=["against first", "for first", "alternating", "shuffled"],
)
def test_1500_observed_children_that_cancel_out(order):
    result = pearl(networks.hub(1501), {f"Y{i}": state for i, state in enumerate(order(STATES * 750))})
    assert result.beliefs["Hub"]["yes"] == pytest.approx(0.3)
    assert result.beliefs["Y1500"]["yes"] == pytest.approx(0.3 * 0.9 + 0.7 * 0.1)
    assert result.log_evidence == pytest.approx(750 * math.log(0.09), rel=1e-12)
    assert_finite(result.trace)


def test_1500_children_who_agree_are_overruled_by_one_who_is_certain():
    network = networks.hub(1500)
    network["variables"].append(binary("Copy", ["Hub"], 1, 0))
    result = pearl(network, {f"Y{i}": "yes" for i in range(1500)} | {"Copy": "no"})
    assert result.beliefs["Hub"] == {"yes": 0, "no": 1}
    assert result.log_evidence == pytest.approx(math.log(0.7) + 1500 * math.log(0.1), rel=1e-12)


def test_extreme_ratios_cancel_across_deterministic_links():
    """Each end of the chain holds odds of 1e3000 against the other."""
    network = networks.chain(20, link=(1, 0))
    result = pearl(network, {f"X{i}": [1, 1e-300] if i < 10 else [1e-300, 1] for i in range(20)})
    assert [belief["yes"] for belief in result.beliefs.values()] == pytest.approx([0.5] * 20)
    assert result.log_evidence == pytest.approx(-3000 * math.log(10), rel=1e-12)
    assert_finite(result.trace)


@pytest.mark.parametrize("likelihood", [[1.7e308, 1e308], [5e-324, 1e-323], [1.7e308, 5e-324], [0, 5e-324], [1e80, 1]])
def test_huge_and_tiny_likelihoods(likelihood):
    network = networks.hub(4)
    evidence = {each["name"]: likelihood for each in network["variables"]}
    result, expected = pearl(network, evidence), oracles.beliefs(network, evidence, Decimal)
    assert oracles.flat(result.beliefs) == pytest.approx(oracles.flat(expected), rel=1e-9, abs=1e-300)
    assert result.log_evidence == pytest.approx(float(oracles.probability(network, evidence, Decimal).ln()))
    assert_finite(result.trace)


def test_tiny_priors_that_must_all_hold_are_not_called_impossible():
    roots = [binary(name, [], 1e-200) for name in "ABC"]
    result = pearl(networks.network(*roots, binary("All", "ABC", 1, *[0] * 7)), {"All": "yes"})
    assert [result.beliefs[name]["yes"] for name in "ABC"] == [1, 1, 1]
    assert result.log_evidence == pytest.approx(-600 * math.log(10))
