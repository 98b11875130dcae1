"""Generalised BP against enumeration and loopy BP, and what it refuses."""

import math
from decimal import Decimal
from itertools import combinations
from random import Random

import pytest

from belieflab.engine import Budget, ImpossibleEvidence, LimitExceeded, Limits, Refusal, infer, load
from belieflab.engine.examples import example, gallery
from tests import fields, networks, oracles

GRID = example("grid:3:0.5:1")


def gbp(network, evidence=None, **options):
    return infer(network, evidence, algorithm="gbp", options=options)


def error(found, expected):
    return max(abs(found[name][state] - p) for name, belief in expected.items() for state, p in belief.items())


def random_case(seed, size=8, **shape):
    """A network, evidence and the exact beliefs: Bayesian for even seeds, and a Markov field for odd."""
    field = fields.random_field(seed, size, factors=size + 4, **shape)
    data = field if seed % 2 else networks.random_network(seed, size, **shape)
    evidence = (fields if seed % 2 else networks).random_evidence(seed, data)
    return load(data), evidence, (fields if seed % 2 else oracles).beliefs(data, evidence)


@pytest.mark.parametrize("seed", range(40))
def test_a_join_trees_cliques_give_the_exact_answer(seed):
    network, evidence, exact = random_case(seed)
    result = gbp(network, evidence, clusters=[node.scope for node in infer(network, algorithm="jointree").trace.nodes])
    assert result.status == "converged"
    assert error(result.beliefs, exact) < 1e-5


@pytest.mark.parametrize("seed", range(4))
def test_a_cluster_per_edge_is_loopy_bp_and_squares_do_better(seed):
    data = fields.grid(3, 4, seed, coupling=0.6)
    network, evidence = load(data), {"x2": [0.2, 0.9]}
    edges = [factor["scope"] for factor in data["factors"] if len(factor["scope"]) == 2]
    loopy = infer(network, evidence, algorithm="loopy", options={"tolerance": 1e-12}).beliefs
    assert error(gbp(network, evidence, clusters=edges, tolerance=1e-12).beliefs, loopy) < 1e-10
    exact = fields.beliefs(data, evidence)
    assert error(gbp(network, evidence, tolerance=1e-10).beliefs, exact) < error(loopy, exact) / 10


@pytest.mark.parametrize("seed", range(20))
def test_every_variable_and_factor_is_counted_once(seed):
    network, rng = random_case(seed)[0], Random(seed)
    scopes = [{network.names[x] for x in factor.scope} for factor in network.factors]
    padded = [[*scope, *rng.sample(network.names, 2)] for scope in scopes]
    for clusters in None, padded:
        nodes = gbp(network, clusters=clusters, max_iterations=1).trace.nodes
        for scope in [*scopes, *({name} for name in network.names)]:
            assert sum(node.extra["count"] for node in nodes if scope <= set(node.scope)) == 1


def test_the_region_graph_of_the_three_by_three_grid():
    trace = gbp(GRID).trace
    assert {node.extra["label"]: node.extra["count"] for node in trace.nodes} == {
        **dict.fromkeys(["1245", "2356", "4578", "5689", "5"], 1),
        **dict.fromkeys(["25", "45", "56", "58"], -1),
    }
    assert [trace.title(parent) for parent in trace.nodes[-1].extra["parents"]] == ["25", "45", "56", "58"]
    assert [step.round for step in trace.steps[:13]] == [1] * 12 + [2]


@pytest.mark.parametrize("name", gallery())
def test_the_defaults_converge_on_the_gallery(name):
    network = example(name)
    seen = {network.names[-1]: network.variables[-1].states[0]}
    for evidence in {}, gallery()[name].get("evidence", seen):
        assert gbp(network, evidence).status == "converged"


def test_a_run_that_is_cut_short_says_so():
    result = gbp(GRID, max_iterations=3)
    assert (result.status, len(result.trace)) == ("unconverged", 36)


def test_steps_are_the_same_in_any_order():
    forwards, backwards = (gbp(GRID, {"x1": "on"}).trace for _ in range(2))
    assert [backwards.step(step) for step in forwards.ids[::-7]][::-1] == forwards.steps[::-7][::-1]


def test_many_findings_do_not_underflow():
    evidence = {f"Y{i}": "yes" if i <= 750 else "no" for i in range(1501)}
    result = gbp(load(networks.hub(1501)), evidence, tolerance=1e-10)
    assert result.beliefs["Hub"]["yes"] == pytest.approx(0.27 / 0.34, abs=1e-6)


def test_tiny_likelihoods_do_not_underflow():
    data, evidence = networks.six_node(), {"D": [1e-300, 1e-290], "E": [1e-280, 1e-291], "F": [3e-300, 1e-300]}
    assert error(gbp(load(data), evidence).beliefs, oracles.beliefs(data, evidence, Decimal)) < 1e-5


def test_impossible_evidence_is_named():
    with pytest.raises(ImpossibleEvidence) as refusal:
        gbp(load(networks.asia()), {"lung": "yes", "either": "no", "asia": "yes"})
    assert set(refusal.value.variables) == {"lung", "either"}


def test_clusters_that_miss_a_factor_are_refused_with_its_name():
    with pytest.raises(Refusal, match=r"P\(E \| C, D\)") as refusal:
        gbp(load(networks.six_node()), clusters=[list("ABCD"), list("DE"), list("CEF")])
    assert set(refusal.value.variables) == set("CDE")
    with pytest.raises(Refusal, match="x4 and x7") as refusal:
        gbp(GRID, clusters=[GRID.names[:6], GRID.names[4:]])
    assert set(refusal.value.variables) == {"x4", "x7"}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"clusters": [["x1", "x99"]]}, "no variable 'x99'"),
        ({"clusters": [["x1", 2]]}, "no variable 2"),
        ({"clusters": [GRID.names, []]}, "Cluster 2 is empty"),
        ({"clusters": []}, "miss"),
        ({"clusters": ["x1"]}, "list of lists"),
        ({"damping": 1}, "damping"),
        ({"tolerance": math.nan}, "tolerance"),
        ({"max_iterations": 0}, "max_iterations"),
    ],
)
def test_bad_options_are_refused(options, words):
    with pytest.raises(Refusal, match=words):
        gbp(GRID, **options)


def test_too_much_is_refused_before_it_is_built():
    network = example("grid:8:0.3:0.5")
    with pytest.raises(LimitExceeded, match="Cluster 1"):
        gbp(network, clusters=[network.names])
    with pytest.raises(LimitExceeded, match="costliest cluster"):
        infer(network, algorithm="gbp", budget=Budget(Limits(entries=5000)))
    small = example("grid:4:0.3:0.5")
    with pytest.raises(LimitExceeded, match="overlap in so many ways"):
        gbp(small, clusters=list(combinations(small.names, 15)))
