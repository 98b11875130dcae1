"""d-separation and Markov blankets against networkx."""

from itertools import pairwise
from random import Random

import networkx as nx
import pytest

from belieflab.engine import Refusal, load, markov_blanket, separation
from tests import networks


def graph_of(network):
    graph = nx.DiGraph((u, each["name"]) for each in network["variables"] for u in each["parents"])
    graph.add_nodes_from(each["name"] for each in network["variables"])
    return graph


def is_open(graph, trail, given):
    """With only the trail's own arcs left, networkx judges it. A given descendant counts as the collider itself."""
    alone = nx.DiGraph(arc if graph.has_edge(*arc) else arc[::-1] for arc in pairwise(trail))
    opened = {x for x in alone if alone.in_degree(x) == 2 and nx.descendants(graph, x) & set(given)}
    return not nx.is_d_separator(alone, trail[0], trail[-1], opened | set(given) & set(trail))


@pytest.mark.parametrize("seed", range(150))
def test_verdict_and_trails_agree_with_networkx(seed):
    network, rng = networks.random_network(seed, 9, density=0.25, states=(2,)), Random(seed)
    graph = graph_of(network)
    x, y, *given = rng.sample(sorted(graph), 2 + seed % 4)
    answer = separation(load(network), x, y, given)
    assert answer.separated == nx.is_d_separator(graph, x, y, set(given))
    assert answer.separated == (not any(trail.open for trail in answer.trails))
    assert [trail.open for trail in answer.trails] == [is_open(graph, each.variables, given) for each in answer.trails]
    every = sorted(nx.all_simple_paths(graph.to_undirected(), x, y))
    assert answer.complete == (sorted(trail.variables for trail in answer.trails) == every)
    assert all(trail.variables in every for trail in answer.trails)


@pytest.mark.parametrize(
    ("x", "y", "given", "reason"),
    [
        ("Burglary", "Earthquake", [], "Alarm is a collider and neither it nor any descendant is given"),
        ("Burglary", "Earthquake", ["Alarm"], "Alarm is a collider and is given, so it opens"),
        ("Burglary", "Earthquake", ["John calls"], "its descendant John calls is given"),
        ("Burglary", "John calls", ["Alarm"], "Alarm is a chain and is given, so it blocks"),
        ("Mary calls", "John calls", [], "Alarm is a fork and is not given"),
    ],
)
def test_a_trail_names_the_variable_and_the_rule(x, y, given, reason):
    (trail,) = separation(load("burglary"), x, y, given).trails
    assert reason in trail.reason


def test_a_graph_with_countless_trails_gets_a_verdict_and_a_short_list():
    ladder = load(networks.shaped([[], [0], *([x - 2, x - 1] for x in range(2, 3000))], [2] * 3000))
    one, both = (separation(ladder, "V0", "V2999", given) for given in (["V1500"], ["V1500", "V1501"]))
    assert (one.separated, one.trails[0].open, both.separated) == (False, True, True)
    assert not both.complete
    assert 0 < len(both.trails) <= 20


@pytest.mark.parametrize("seed", range(20))
def test_the_blanket_is_the_moral_neighbourhood(seed):
    network = networks.random_network(seed, 9)
    moral = nx.moral_graph(graph_of(network))
    for name in moral:
        blanket = markov_blanket(load(network), name)
        assert sorted(blanket.parents + blanket.children + blanket.co_parents) == sorted(moral[name])


@pytest.mark.parametrize(
    ("x", "y", "given"), [("Alarm", "Alarm", []), ("Alarm", "Burglary", ["Alarm"]), ("?", "Alarm", [])]
)
def test_a_senseless_question_is_refused(x, y, given):
    with pytest.raises(Refusal, match=r"Alarm|\?"):
        separation(load("burglary"), x, y, given)
