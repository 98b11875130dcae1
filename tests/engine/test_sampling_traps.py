"""Under its defaults Gibbs sampling is right within its bands, or says that the chains cannot mix."""

from random import Random

import networkx as nx
import numpy as np
import pytest

from belieflab.engine import Budget, infer, load
from belieflab.engine.inference.gibbs_traps import find_trap
from belieflab.engine.model.evidence import read_evidence
from tests import fields, networks, oracles

GATES = [lambda bits: sum(bits) % 2, any, all, lambda bits: bits[0], lambda bits: not bits[0]]


def circuit(seed):
    """Logic gates and copies that fail seldom or never, among noisy links and lopsided priors."""
    rng, variables = Random(seed), []
    for x in range(rng.randint(3, 10)):
        parents = [f"V{u}" for u in rng.sample(range(x), min(x, rng.choice((0, 1, 1, 2, 2, 3))))]
        gate, slip = rng.choice(GATES), rng.choice((0, 1e-9, 1e-4, 1e-3, 0.01) if seed % 2 else (1e-12, 1e-4, 0.003))
        rows = list(np.ndindex(*[2] * len(parents)))
        if parents and rng.random() < 0.6:
            firsts = [slip if gate(bits) else 1 - slip for bits in rows]
        else:
            firsts = [rng.choice((rng.random(), rng.random(), 0.02, 0.98)) for _ in rows]
        variables.append(networks.binary(f"V{x}", parents, *firsts))
    network = networks.network(*variables)
    return network, networks.random_evidence(seed, network, observed=0.15, likelihoods=0.1), oracles


def sparse(seed):
    network = networks.random_network(seed, zeros=0.5)
    return network, networks.random_evidence(seed, network), oracles


def sparse_field(seed):
    field = fields.random_field(seed, zeros=0.35)
    return field, fields.random_evidence(seed, field), fields


def magnet(seed):
    field = fields.grid(3, 4, seed, coupling=(2, 4, 8, 20)[seed % 4])
    return field, fields.random_evidence(seed, field, observed=0.05), fields


def strays(result, exact):
    """The largest error, in standard errors."""
    gaps = np.abs(result.progress.beliefs[-1] - list(oracles.flat(exact).values()))
    return (gaps / (result.progress.errors[-1] + 1e-12)).max()


def cannot_mix(result):
    return "cannot mix" in result.reason and "cannot mix" in result.warning


@pytest.mark.parametrize("family", [circuit, sparse, sparse_field, magnet])
@pytest.mark.parametrize("seed", range(12))
def test_the_answer_is_right_or_the_chains_cannot_mix(family, seed):
    network, evidence, oracle = family(seed)
    result = infer(load(network), evidence, algorithm="gibbs")
    assert cannot_mix(result) or strays(result, oracle.beliefs(network, evidence)) < 5


@pytest.mark.parametrize("evidence", [{}, {"dysp": "yes"}, {"xray": "yes", "asia": "yes"}, {"tub": "no"}])
def test_asia_traps_the_chains(evidence):
    result = infer(load(networks.asia()), evidence, algorithm="gibbs")
    assert result.reason == "the chains cannot mix"
    assert "either" in result.warning
    assert not result.remedy


@pytest.mark.parametrize("evidence", [{"either": "yes"}, {"either": "no"}, {"lung": "yes"}])
def test_evidence_can_open_the_trap_in_asia(evidence):
    result = infer(load(networks.asia()), evidence, algorithm="gibbs")
    assert result.warning is None
    assert strays(result, oracles.beliefs(networks.asia(), evidence)) < 4


@pytest.mark.parametrize("network", [networks.chain(8, (1 - 1e-9, 1e-9)), networks.hub(60), "grid:6:2:0"])
def test_strong_links_without_zeros_are_noticed(network):
    assert cannot_mix(infer(load(network), algorithm="gibbs"))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("name", "evidence"),
    [
        (networks.sprinkler(), {}),
        (networks.sprinkler(), {"Wet": "yes"}),
        ("burglary", {}),
        ("burglary", {"John calls": "yes", "Mary calls": "yes"}),
        ("grid:3:0.5:0.2", {}),
    ],
)
def test_chains_that_mix_get_no_warning(name, evidence, seed):
    assert infer(load(name), evidence, algorithm="gibbs", options={"seed": seed}).warning is None


@pytest.mark.parametrize("family", [circuit, sparse, sparse_field])
def test_a_trap_is_found_exactly_when_single_changes_cannot_reach_every_state(family):
    verdicts = set()
    for seed in range(60):
        data, evidence, oracle = family(seed)
        lines = nx.Graph()  # each possible state touches the lines through it, one along each axis
        for state in map(tuple, np.argwhere(oracle.joint(data, evidence)).tolist()):
            lines.add_edges_from((state, (*state[:x], None, *state[x + 1 :])) for x in range(len(state)))
        network = load(data)
        trap = find_trap(network, read_evidence(network, evidence), Budget())
        assert (trap is None) == nx.is_connected(lines), seed
        verdicts.add(trap is None)
    assert verdicts == {True, False}
