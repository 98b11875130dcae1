"""Pearl's algorithm on seeded random networks, against enumeration and against the textbook's rules."""

import math
from collections import Counter
from decimal import Decimal

import networkx as nx
import pytest

from belieflab.engine import Budget, LimitExceeded, Limits, Refusal, UncutLoop, infer, load
from tests import networks, oracles
from tests.engine import cases
from tests.engine.textbook import Textbook, normalised

each_kind = pytest.mark.parametrize("kind", cases.KINDS)
each_seed = pytest.mark.parametrize("seed", range(40))


def pearl(network, evidence=None):
    return infer(load(network), evidence, algorithm="pearl")


def nearly(expected):
    return pytest.approx(expected, rel=1e-9, abs=1e-300)


@each_kind
@each_seed
def test_beliefs_and_probability_match_enumeration(kind, seed):
    network, evidence = kind(seed)
    result = pearl(network, evidence)
    assert oracles.flat(result.beliefs) == nearly(oracles.flat(oracles.beliefs(network, evidence, Decimal)))
    assert result.log_evidence == pytest.approx(float(oracles.probability(network, evidence, Decimal).ln()), abs=1e-9)


@each_kind
@each_seed
def test_each_message_follows_the_rules(kind, seed):
    network, evidence = kind(seed)
    textbook = Textbook(network, evidence)
    for step in pearl(network, evidence).trace.steps:
        by_hand = textbook.message(step)
        assert step.values == nearly(normalised(by_hand).astype(float).tolist())
        assert step.log_scale == pytest.approx(float(by_hand.sum().ln()), abs=1e-9)


@each_seed
def test_each_message_sums_up_the_evidence_on_its_side_of_the_arc(seed):
    """π is P(u | that evidence), and λ is proportional to P(that evidence | u), so to the same with a flat prior."""
    network, evidence = cases.polytree(seed)
    for step in pearl(network, evidence).trace.steps:
        graph, (parent,) = cases.skeleton(network), step.scope
        graph.remove_edge(step.sender, step.receiver)
        side = nx.node_connected_component(graph, step.sender)
        variables = [each for each in network["variables"] if each["name"] in side]
        if step.kind == "lambda":
            variables.append(networks.variable(parent, range(len(step.values)), [], [[1] * len(step.values)]))
        its_evidence = {name: finding for name, finding in evidence.items() if name in side}
        expected = oracles.beliefs(networks.network(*variables), its_evidence)[parent]
        assert step.values == nearly(list(expected.values()))


@pytest.mark.parametrize("kind", [cases.polytree, cases.cut_loops])
@each_seed
def test_each_message_is_sent_once_and_as_soon_as_it_can_be(kind, seed):
    network, evidence = kind(seed)
    textbook, steps = Textbook(network, evidence), list(pearl(network, evidence).trace.steps)
    arcs = [(u, x) for x, parents in textbook.parents.items() for u in parents]
    expected = [("pi", u, x, (u,)) for u, x in arcs] + [("lambda", x, u, (u,)) for u, x in arcs]
    assert Counter((step.kind, step.sender, step.receiver, step.scope) for step in steps) == Counter(expected)
    assert [step.id for step in steps] == list(range(1, len(steps) + 1))
    assert [step.round for step in steps] == sorted(step.round for step in steps)
    for step in steps:
        cited = [steps[each - 1] for each in step.inputs]
        assert sorted(each.sender for each in cited) == sorted(textbook.heard_from(step))
        assert all(each.receiver == step.sender and each.id < step.id for each in cited)
        assert step.round == 1 + max((each.round for each in cited), default=0)


@pytest.mark.parametrize("seed", range(10))
def test_a_polytree_takes_as_many_rounds_as_its_diameter(seed):
    network = networks.random_polytree(seed, size=40, apart=0)
    assert pearl(network).trace.steps[-1].round == nx.diameter(cases.skeleton(network))


@each_seed
def test_it_refuses_just_when_a_loop_is_uncut_and_names_one(seed):
    network = networks.random_network(seed, size=8, density=0.35)
    evidence = networks.random_evidence(seed, network, observed=0.2)
    parents, observed = {each["name"]: each["parents"] for each in network["variables"]}, cases.observed_in(evidence)

    def is_uncut(loop):
        return all(
            {loop[i - 2], loop[i]} <= set(parents[loop[i - 1]]) for i in range(len(loop)) if loop[i - 1] in observed
        )

    uncut = [loop for loop in nx.simple_cycles(cases.skeleton(network)) if is_uncut(loop)]
    if not uncut:
        assert pearl(network, evidence).status == "exact"
        return
    with pytest.raises(UncutLoop) as refusal:
        pearl(network, evidence)
    named = refusal.value.variables
    assert set(map(frozenset, nx.utils.pairwise(named, cyclic=True))) in [
        set(map(frozenset, nx.utils.pairwise(loop, cyclic=True))) for loop in uncut
    ]
    assert all(name in str(refusal.value) for name in named)


def test_a_likelihood_does_not_cut_a_loop():
    with pytest.raises(UncutLoop, match=r"Cloudy → \w+ → Wet ← \w+ ← Cloudy"):
        pearl(networks.sprinkler(), {"Cloudy": [1, 0]})


def test_a_single_variable_needs_no_messages():
    result = pearl(networks.network(networks.binary("A", [], 0.2)), {"A": [4, 1]})
    assert result.beliefs == {"A": {"yes": pytest.approx(0.5), "no": pytest.approx(0.5)}}
    assert math.exp(result.log_evidence) == pytest.approx(1.6)
    assert list(result.trace.steps) == []


def test_a_later_run_on_the_same_network_leaves_an_earlier_trace_alone():
    data = networks.random_polytree(3, size=12)
    network, evidence = load(data), networks.random_evidence(1, data)
    first = infer(network, evidence, algorithm="pearl")
    infer(network, networks.random_evidence(2, data), algorithm="pearl")
    assert list(first.trace.steps) == list(pearl(data, evidence).trace.steps)


def test_a_second_run_reuses_what_was_compiled():
    network = load(networks.chain(3))
    first, second = (infer(network, {"X1": state}, algorithm="pearl") for state in ("yes", "no"))
    assert first.trace.rules.layout is second.trace.rules.layout


def test_it_stops_when_its_time_is_spent():
    with pytest.raises(LimitExceeded, match="time limit"):
        infer(load(networks.chain(3)), algorithm="pearl", budget=Budget(Limits(seconds=-1)))


@pytest.mark.parametrize(
    ("choices", "named"),
    [({"algorithm": "perl"}, "'perl'"), ({"algorithm": "pearl", "options": {"seed": 1}}, "'seed'")],
)
def test_an_unknown_algorithm_or_option_is_refused(choices, named):
    with pytest.raises(Refusal, match=named):
        infer(load("burglary"), **choices)
