"""The join tree and the most probable explanation, against enumeration and the procedure as it is done by hand."""

import gc
import math
import tracemalloc
from decimal import Decimal
from functools import cache

import networkx as nx
import numpy as np
import pytest

from belieflab.engine import Budget, ImpossibleEvidence, LimitExceeded, Limits, infer, load, most_probable
from belieflab.engine.inference import jointree_layout, projections
from benchmarks import cliques, peers
from tests import networks, oracles
from tests.networks import binary


def solved(network, evidence, **options):
    return infer(load(network), evidence, algorithm="jointree", options=options)


def assert_exact(result, network, evidence, number=float):
    assert oracles.flat(result.beliefs) == pytest.approx(
        oracles.flat(oracles.beliefs(network, evidence, number)), abs=1e-9
    )
    assert result.log_evidence == pytest.approx(
        float(Decimal(oracles.probability(network, evidence, number)).ln()), abs=1e-9
    )


@pytest.fixture(params=["flat", "dense"])
def storage(request, monkeypatch):
    if request.param == "dense":
        monkeypatch.setattr(jointree_layout, "MOST_INDICES", 0)


@pytest.mark.usefixtures("storage")
@pytest.mark.parametrize("seed", range(80))
def test_it_agrees_with_enumeration(seed):
    network = networks.random_network(seed, 9, density=0.15 + seed % 4 / 10)
    evidence = networks.random_evidence(seed, network)
    assert_exact(solved(network, evidence), network, evidence)


def by_hand(network, evidence, nodes):
    """Lauritzen and Spiegelhalter's two passes, on tables that have an axis for every variable."""
    names = [each["name"] for each in network["variables"]]
    grid = dict(
        zip(names, np.indices([len(each["states"]) for each in network["variables"]], sparse=True), strict=True)
    )

    def factor(name):
        variable, row = network["variables"][names.index(name)], 0
        for parent in variable["parents"]:
            row = row * grid[parent].size + grid[parent]
        return np.array(variable["table"])[row, grid[name]]

    def summed(table, kept):
        return table.sum(tuple(i for i, name in enumerate(names) if name not in kept), keepdims=True)

    tables, messages = {}, {}
    for node in nodes:
        findings = [oracles.finding(network["variables"][names.index(x)], evidence)[grid[x]] for x in node["r"]]
        tables[node["id"]] = math.prod(
            [*(grid[x] >= 0 for x in node["scope"]), *map(factor, node["tables"]), *findings]
        )
    for node in reversed(nodes):
        up = messages[node["id"], node["parent"]] = summed(tables[node["id"]], node["s"])
        tables[node["id"]] = tables[node["id"]] / np.where(up, up, 1)
        if node["parent"]:
            tables[node["parent"]] = tables[node["parent"]] * up
    for node in filter(lambda each: each["parent"], nodes):
        down = messages[node["parent"], node["id"]] = summed(tables[node["parent"]], node["s"])
        tables[node["id"]] = tables[node["id"]] * down
    return messages


@pytest.mark.usefixtures("storage")
@pytest.mark.parametrize("seed", range(15))
def test_every_message_is_the_one_worked_by_hand_from_any_root(seed):
    network = networks.random_network(seed, 8, density=0.3)
    evidence = networks.random_evidence(seed, network)
    for root in (each["name"] for each in network["variables"]):
        trace = solved(network, evidence, root=root).trace
        nodes = [{"id": node.id, "scope": node.scope, **node.extra} for node in trace.nodes]
        assert root in nodes[0]["scope"]
        assert sorted(name for node in nodes for name in node["tables"]) == sorted(trace.network.names)
        expected = by_hand(network, evidence, nodes)
        for step in trace.steps:
            found = np.array(step.values) * math.exp(step.log_scale)
            assert found == pytest.approx(expected[step.sender, step.receiver].ravel(), rel=1e-9, abs=0)
            assert step.round == 1 + max((trace.step(cited).round for cited in step.inputs), default=0)


@pytest.mark.parametrize("seed", range(40))
def test_the_cliques_are_those_of_the_filled_moral_graph_in_running_intersection_order(seed):
    network = load(networks.random_network(seed, 14, density=0.2))
    trace = infer(network, algorithm="jointree").trace
    moral = nx.moral_graph(nx.relabel_nodes(network.graph, dict(enumerate(network.names))))
    fills = [event["edges"][0] for event in trace.events if event["kind"] == "fill"]
    assert bool(fills) != nx.is_chordal(moral)
    moral.add_edges_from(fills)
    assert {frozenset(node.scope) for node in trace.nodes} == set(nx.chordal_graph_cliques(moral))
    seen, scopes = set(), {None: set()}
    for node in trace.nodes:
        assert set(node.extra["s"]) == seen & set(node.scope) <= scopes[node.extra["parent"]]
        scopes[node.id] = set(node.scope)
        seen |= scopes[node.id]


@pytest.mark.parametrize("seed", range(4))
def test_a_larger_network_agrees_with_pyagrum(seed):
    network = networks.random_network(seed, 70, density=0.05, states=(2, 2, 3, 4))
    evidence = networks.random_evidence(seed, network, observed=0.1, likelihoods=0.1)
    peer = peers.gum.LazyPropagation(peers.to_pyagrum(network))
    peer.setEvidence(evidence)
    for name, belief in solved(network, evidence).beliefs.items():
        assert list(belief.values()) == pytest.approx(peer.posterior(name).normalize().tolist(), abs=1e-9)


@pytest.mark.usefixtures("storage")
@pytest.mark.parametrize("seed", range(30))
def test_likelihoods_beyond_the_range_of_a_float_still_give_the_exact_answer(seed):
    network = networks.random_network(seed, 6, zeros=0.3, states=(2, 3))
    rng = np.random.default_rng(seed)
    evidence = {
        each["name"]: (10.0 ** rng.choice([-250, -170, 0, 200], len(each["states"]))).tolist()
        for each in network["variables"]
    }
    assert_exact(solved(network, evidence), network, evidence, Decimal)


def test_1500_findings_that_cancel_out():
    result = solved(networks.hub(1501), {f"Y{i}": "yes" if i < 750 else "no" for i in range(1500)})
    assert result.beliefs["Hub"]["yes"] == pytest.approx(0.3)
    assert result.log_evidence == pytest.approx(750 * math.log(0.09))


def test_a_chain_of_5000_with_every_other_variable_observed():
    result = solved(networks.chain(5001), {f"X{i}": "yes" for i in range(0, 5001, 2)})
    assert result.beliefs["X2501"]["yes"] == pytest.approx(0.81 / 0.83)
    assert result.log_evidence == pytest.approx(math.log(0.5) + 2500 * math.log(0.83))


def test_published_answers():
    asia, wet = infer(load("asia"), {"asia": "yes", "dysp": "yes"}), infer(load("sprinkler"), {"Wet grass": "yes"})
    found = [asia.beliefs[name]["yes"] for name in ("tub", "lung", "bronc")]
    assert [*found, math.exp(asia.log_evidence)] == pytest.approx([0.08775, 0.09953, 0.81140, 0.004501], rel=1e-4)
    assert [math.exp(wet.log_evidence), wet.beliefs["Sprinkler"]["yes"]] == pytest.approx([0.6471, 0.4298], rel=1e-4)


def test_a_tree_past_the_limit_is_refused_even_if_it_was_compiled_before():
    network = load(networks.six_node())
    infer(network, budget=Budget(Limits(entries=28)))
    with pytest.raises(LimitExceeded, match="27 entries"):
        infer(network, budget=Budget(Limits(entries=27)))


def test_a_grid_too_wide_for_any_memory_is_refused():
    parents = [[u for u in (x - 60, x - 1) if u >= 0 and (u < x - 1 or x % 60)] for x in range(3600)]
    with pytest.raises(LimitExceeded, match="loopy"):
        infer(load(networks.shaped(parents, [2] * 3600)))


@pytest.mark.usefixtures("storage")
@pytest.mark.parametrize("seed", range(40))
def test_the_explanation_is_the_largest_entry_of_the_joint(seed):
    network = networks.random_network(seed, 8, density=0.3)
    evidence = networks.random_evidence(seed, network)
    best, joint = most_probable(load(network), evidence), oracles.joint(network, evidence)
    place = tuple(each["states"].index(best.assignment[each["name"]]) for each in network["variables"])
    assert [joint[place], math.exp(best.log_probability)] == pytest.approx([joint.max()] * 2, rel=1e-9)


def test_tied_explanations_are_never_mixed():
    opposites = networks.network(binary("A", "", 0.5), binary("B", "A", 0, 1), binary("C", "B", 0, 1))
    assert list(most_probable(load(opposites)).assignment.values()) in (["yes", "no", "yes"], ["no", "yes", "no"])


@pytest.mark.parametrize("algorithm", ["jointree", "mpe"])
def test_impossible_evidence_names_its_findings(algorithm):
    with pytest.raises(ImpossibleEvidence, match="D = d1 and E = e1 cannot"):
        infer(load("six-nodes"), {"F": "f1", "D": "d1", "E": "e1"}, algorithm=algorithm)


@cache
def wide_clique():
    """Two overlapping cliques of 2¹⁸ entries, and a child of each."""
    parents = [[]] * 18 + [list(range(17)), list(range(1, 18)), [18], [19]]
    return networks.shaped(parents, [2] * len(parents), zeros=0)


@pytest.mark.parametrize("scale", [1e-320, 1e-107, 1e102, 1e308])
def test_the_scale_of_the_likelihoods_does_not_move_the_beliefs_in_a_wide_clique(scale):
    network = load(wide_clique())
    for chosen in [0], [17, 19], [0, 9, 17], [20, 21], [3, 18, 21]:
        plain, scaled = (infer(network, {network.names[x]: [s, s / 2] for x in chosen}) for s in (1, scale))
        assert oracles.flat(scaled.beliefs) == pytest.approx(oracles.flat(plain.beliefs), abs=1e-9)
        assert scaled.log_evidence == pytest.approx(plain.log_evidence + len(chosen) * math.log(scale), abs=1e-9)


@pytest.mark.usefixtures("storage")
def test_a_sum_that_overflows_although_no_product_does():
    network = networks.network(binary("A", "", 0.5), binary("B", "A", 0.5, 0.5))
    result = solved(network, {"A": [1e308, 1e308], "B": [3, 3]})
    assert result.beliefs["B"]["yes"] == pytest.approx(0.5)
    assert result.log_evidence == pytest.approx(math.log(1e308) + math.log(3))


@pytest.mark.parametrize("seed", range(10))
def test_the_order_of_storage_does_not_show_in_the_messages(seed, monkeypatch):
    network = networks.random_network(seed, 10, density=0.4)
    evidence = networks.random_evidence(seed, network)
    usual = solved(network, evidence).trace.steps
    monkeypatch.setattr(jointree_layout, "CALL_COST", 0)
    for step, expected in zip(solved(network, evidence).trace.steps, usual, strict=True):
        assert (*step.values, step.log_scale) == pytest.approx((*expected.values, expected.log_scale), abs=1e-9)


@pytest.mark.parametrize("build", [wide_clique, lambda: networks.chain(300), lambda: cliques.generated(100)])
def test_nbytes_is_near_the_memory_that_compiling_keeps(build):
    network = load(build())
    before = network.nbytes
    tracemalloc.start()
    infer(network, algorithm="jointree")
    projections._strided.cache_clear()
    gc.collect()
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert 0.9 * kept < network.nbytes - before < 2 * kept
