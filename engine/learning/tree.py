"""Chow and Liu's tree: of all trees, the one whose arcs' mutual information adds up to most fits the data best."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import networkx as nx
import numpy as np

from ..model.limits import Budget
from ..model.network import Array, Network, Variable
from ..working.sheet import Working
from .cases import MISSING, Cases, check_columns
from .fitting import Fit, fit_tables
from .information import information_working, mutual_information, pair_counts

TIE = 12
"""Pairs whose bits agree to this many decimals are tied, and go in the order of the columns."""


class Candidate(NamedTuple):
    """Two columns, and whether the tree has an arc between them."""

    i: int
    j: int
    bits: float
    taken: bool


@dataclass(frozen=True, eq=False)
class SpanningTree:
    """`bits[i, j]` is the mutual information of two columns of `cases`."""

    cases: Cases
    bits: Array

    @cached_property
    def candidates(self) -> list[Candidate]:
        """Kruskal's method: from the strongest pair down, take each that does not close a loop."""
        bits, found = self.bits.tolist(), []
        pieces = nx.utils.UnionFind(range(len(bits)))
        for i, j in sorted(combinations(range(len(bits)), 2), key=lambda pair: -round(bits[pair[0]][pair[1]], TIE)):
            found.append(Candidate(i, j, bits[i][j], taken=pieces[i] != pieces[j]))
            pieces.union(i, j)
        return found

    @cached_property
    def graph(self) -> "nx.Graph[int]":
        graph: nx.Graph[int] = nx.empty_graph(len(self.bits))
        graph.add_edges_from((each.i, each.j) for each in self.candidates if each.taken)
        return graph

    def parents(self, root: str | None = None) -> dict[int, int]:
        """Each column's parent, once the arcs point away from the root. That is by default the first column."""
        return dict(nx.bfs_predecessors(self.graph, 0 if root is None else self.cases.find(root)))

    def working(self, first: str, second: str) -> Working:
        """The arithmetic behind two columns' mutual information."""
        pair = self.cases.select([first, second])
        return information_working(pair.counts(pair.names), pair.names, pair.states, subject="pair", joint=pair.joint)

    def structure(self, root: str | None = None, *, name: str = "Spanning tree") -> Network:
        """The tree as a network, whose tables are still to be learned."""
        return _structure(self.cases, self.parents(root), name)


def spanning_tree(cases: Cases, *, budget: Budget | None = None) -> SpanningTree:
    check_columns(len(cases.required().names))
    bits = np.zeros((len(cases.names),) * 2)
    for i, j, counts in pair_counts(cases, budget or Budget()):
        bits[i, j] = bits[j, i] = mutual_information(counts)
    return SpanningTree(cases, bits)


def link_matrix(cases: Cases, parent: str, child: str, *, budget: Budget | None = None) -> Fit:
    """P(child | parent) for one arc taken alone, from the rows that have both."""
    pair = cases.select([parent, child])
    return fit_tables(_structure(pair, {1: 0}, ""), pair.where(np.all(pair.codes != MISSING, axis=1)), budget=budget)


def _structure(cases: Cases, parents: dict[int, int], name: str) -> Network:
    variables = []
    for x, states in enumerate(cases.states):
        above, rows = ((cases.names[parents[x]],), len(cases.states[parents[x]])) if x in parents else ((), 1)
        variables.append(Variable(cases.names[x], states, above, np.full((rows, len(states)), 1 / len(states))))
    return Network(variables, name=name)
