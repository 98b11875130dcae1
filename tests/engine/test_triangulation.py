"""Elimination orders and the bound on a graph's width, against networkx."""

from random import Random

import networkx as nx
import pytest

from belieflab.engine import Budget
from belieflab.engine.structure.triangulation import triangulate
from belieflab.engine.structure.width import edges_of, surely_wider


@pytest.mark.parametrize("seed", range(20))
def test_a_chordal_graph_gets_no_fill_in(seed):
    graph, _ = nx.complete_to_chordal_graph(nx.gnp_random_graph(14, 0.2, seed))
    found = triangulate(Random(seed).choices([1, 2, 3], k=14), list(graph.edges), Budget())
    assert found.fills == []
    assert set(map(frozenset, found.cliques)) == set(nx.chordal_graph_cliques(graph))


def test_a_loop_is_cut_across_its_small_variables():
    found = triangulate([10, 2, 10, 2], list(nx.cycle_graph(4).edges), Budget())
    assert found.fills == [(1, 3, 0)]
    assert found.entries == 80


def test_a_random_graph_is_proved_wide_unless_its_variables_have_one_state():
    edges = list(nx.gnm_random_graph(3000, 9000, 0).edges)
    assert surely_wider(*edges_of([2] * 3000, edges), 3000, 26)
    assert not surely_wider(*edges_of([1] * 3000, edges), 3000, 26)


def test_a_band_is_not_said_to_be_wider_than_it_is():
    band = [range(start, start + 10) for start in range(1991)]
    assert surely_wider(*edges_of([2] * 2000, band), 2000, 8)
    assert not surely_wider(*edges_of([2] * 2000, band), 2000, 10)
