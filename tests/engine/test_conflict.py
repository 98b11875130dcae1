"""Impossible evidence is an error that names the findings in conflict, and no others."""

from random import Random

import networkx as nx
import pytest

from belieflab.engine import ImpossibleEvidence, infer, load
from tests import networks, oracles
from tests.engine import cases
from tests.networks import binary


def conflict(network, evidence):
    with pytest.raises(ImpossibleEvidence) as refusal:
        infer(load(network), evidence, algorithm="pearl")
    return refusal.value


def impossible_case(generate, seed):
    rng = Random(seed)
    while True:
        network = generate(rng.random(), zeros=0.3, states=(2, 3))
        evidence = networks.random_evidence(rng.random(), network, observed=0.5, possible=False)
        is_cut = nx.is_forest(cases.skeleton(network, cases.observed_in(evidence)))
        if is_cut and oracles.probability(network, evidence) == 0:
            return network, evidence


@pytest.mark.parametrize("generate", [networks.random_polytree, networks.random_network])
@pytest.mark.parametrize("seed", range(30))
def test_the_findings_named_are_impossible_and_none_can_be_spared(generate, seed):
    network, evidence = impossible_case(generate, seed)
    error = conflict(network, evidence)
    named = {name: evidence[name] for name in error.variables}
    assert oracles.probability(network, named) == 0
    for spared in named:
        assert spared in str(error)
        assert oracles.probability(network, {name: named[name] for name in named if name != spared}) > 0


def test_it_names_states_and_likelihoods():
    error = conflict(networks.chain(3, link=(1, 0)), {"X0": "yes", "X1": [2, 1], "X2": [0, 3]})
    assert "X0 = yes and the likelihood on X2 cannot happen together" in str(error)


def test_a_finding_that_only_cuts_a_loop_is_not_blamed():
    network = networks.sprinkler()
    network["variables"] += [binary("Puddle", ["Wet"], 1, 0), binary("Splash", ["Puddle"], 1, 0)]
    error = conflict(network, {"Cloudy": "yes", "Rain": [1, 0], "Wet": "yes", "Puddle": "no", "Splash": "no"})
    assert set(error.variables) in ({"Wet", "Puddle"}, {"Wet", "Splash"})


@pytest.mark.parametrize(("size", "gap"), [(6000, 1), (600, 2)], ids=["in one table", "across two"])
def test_two_findings_are_picked_out_of_many(size, gap):
    network = networks.chain(size, link=(1, 0.5))
    error = conflict(network, {f"X{i}": "yes" if i == 234 else "no" for i in range(0, size, gap)})
    assert len(error.variables) == 2
    assert "X234" in error.variables
