"""A region graph's tables end to end in one array, its messages in another, and index maps between the two."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ..model.errors import LimitExceeded
from ..model.limits import Budget
from ..model.network import Array, Network
from ..model.wording import listed
from ..structure.regions import RegionGraph
from ..structure.triangulation import Scope
from .arithmetic import Segments, depths, log
from .projections import Index, Indexed

COST_OF_A_MAP = 4
"""An entry of an index map, with the numbers that pass through it, takes the memory of this many table entries."""

Part = tuple[int, Sequence[int], int]
"""A region, the scope of a vector over some of its variables, and where that vector starts in its own array."""


class Map(NamedTuple):
    """Entry `table[i]` of the regions' tables goes with entry `vector[i]` of some vectors laid end to end."""

    table: Index
    vector: Index

    def spread(self, vectors: Array, size: int) -> Array:
        """For each entry of the tables, the sum of the vectors' entries that go with it."""
        return Indexed(self.table, size).sum(vectors[self.vector])


class Level(NamedTuple):
    """The links into one level: the `span` of their messages, and the lower levels' that their rules divide by."""

    span: slice
    messages: Segments
    divisors: Map


class Layout:
    """All that generalised BP needs that does not depend on the evidence. `factors[r]` are those within region r."""

    def __init__(self, network: Network, graph: RegionGraph, budget: Budget) -> None:
        self.network, self.graph, self.factors = network, graph, _factors_within(network, graph)
        entries = [math.prod(network.sizes[x] for x in scope) for scope in graph.scopes]
        self._costs = [
            size * (1 + 2 * len(graph.below[r]) + len(graph.scopes[r]) + len(self.factors[r]))
            for r, size in enumerate(entries)
        ]
        self.check(budget)
        divisors = self._divisors(entries, budget)
        self.size, self.tables, self.variables = sum(entries), Segments(entries), Segments(network.sizes)
        self.messages = Segments([entries[link.receiver] for link in graph.links])
        scopes, tables, states = graph.scopes, self.tables.starts.tolist(), self.variables.starts.tolist()
        sent = list(zip(graph.links, self.messages.starts.tolist(), strict=True))
        self.senders = self._map(((p, scopes[r], start) for (p, r), start in sent), budget)
        self.receivers = self._map(((r, scopes[r], start) for (_, r), start in sent), budget)
        self.nested = self._map(((r, scopes[j], tables[j]) for r, js in enumerate(graph.below) for j in js), budget)
        self.members = self._map(((r, (x,), states[x]) for r, scope in enumerate(scopes) for x in scope), budget)
        self.homes = self._map(((r, (x,), states[x]) for x, r in graph.smallest.items()), budget)
        self.log_factors = self._log_factors(budget)
        self.depth = float(depths([np.ones(1), *(factor.values for factor in network.factors)]).sum())
        by_level = groupby(range(len(sent)), key=lambda link: graph.levels[graph.links[link].receiver])
        self.levels = [self._level(list(links), divisors, budget) for _, links in by_level]

    @property
    def nbytes(self) -> int:
        return 24 * sum(self._costs) + 1000 * len(self.graph)

    def check(self, budget: Budget) -> None:
        if COST_OF_A_MAP * sum(self._costs) > budget.limits.entries:
            names = [self.network.names[x] for x in self.graph.scopes[self._costs.index(max(self._costs))]]
            raise LimitExceeded(
                f"The regions and their messages would pass the limit of {budget.limits.entries:,} entries. The "
                f"costliest cluster is that of {listed(names)}. Choose smaller ones, or use loopy belief propagation.",
                names,
            )

    def _divisors(self, entries: Sequence[int], budget: Budget) -> list[list[int]]:
        """Of every link. Their maps add to the costs."""
        divisors = []
        for link, (sender, receiver) in enumerate(self.graph.links):
            budget.check()
            divisors.append(self.graph.divisors(link))
            self._costs[sender] += entries[receiver] * len(divisors[link])
        self.check(budget)
        return divisors

    def _map(self, parts: Iterable[Part], budget: Budget, places: Index | None = None) -> Map:
        """`places` say where each part's table starts, if not among the regions' own."""
        sizes, scopes, positions = self.network.sizes, self.graph.scopes, cache(_positions)
        shapes = [tuple(sizes[x] for x in scope) for scope in scopes]
        regions, starts, pieces = [], [], [np.empty(0, np.intp)]
        for r, scope, start in parts:
            budget.check()
            regions.append(r)
            starts.append(start)
            pieces.append(positions(shapes[r], tuple(map(scopes[r].index, scope))))
        laid, vector = Segments(self.tables.sizes[regions].tolist()), np.concatenate(pieces)
        places = self.tables.starts[regions] if places is None else places
        table = np.arange(len(vector)) + (places - laid.starts).repeat(laid.sizes)
        return Map(table, vector + np.array(starts, np.intp).repeat(laid.sizes))

    def _log_factors(self, budget: Budget) -> Array:
        """ln of the product of the factors within each region."""
        factors = self.network.factors
        starts = Segments([factor.values.size for factor in factors]).starts.tolist()
        parts = ((r, factors[a].scope, starts[a]) for r, within in enumerate(self.factors) for a in within)
        values = np.concatenate([np.empty(0), *(factor.values for factor in factors)])
        return self._map(parts, budget).spread(log(values), self.size)

    def _level(self, links: Sequence[int], divisors: Sequence[Sequence[int]], budget: Budget) -> Level:
        receivers, starts = [link.receiver for link in self.graph.links], self.messages.starts
        messages, start = Segments(self.messages.sizes[links].tolist()), int(starts[links[0]])
        parts = ((receivers[k], self.graph.scopes[receivers[j]], starts[j]) for k in links for j in divisors[k])
        places = messages.starts.repeat([len(divisors[k]) for k in links])
        return Level(slice(start, start + int(messages.sizes.sum())), messages, self._map(parts, budget, places))


def _positions(shape: Sequence[int], axes: Sequence[int]) -> Index:
    """For each entry of a table, its entry of the vector over these axes, in this order."""
    entries = np.arange(math.prod(shape))
    positions = np.zeros_like(entries)
    for axis in axes:
        positions = positions * shape[axis] + entries // math.prod(shape[axis + 1 :]) % shape[axis]
    return positions


def _factors_within(network: Network, graph: RegionGraph) -> list[list[int]]:
    """For each region, the factors on its variables alone: those on fewest variables first."""
    holders: dict[int, set[int]] = defaultdict(set)
    for r, scope in enumerate(graph.scopes):
        for x in scope:
            holders[x].add(r)
    scopes: list[Scope] = [tuple(sorted(factor.scope)) for factor in network.factors]
    within: list[list[int]] = [[] for _ in graph.scopes]
    for a in sorted(range(len(scopes)), key=lambda a: (len(scopes[a]), scopes[a])):
        for r in set.intersection(*sorted((holders[x] for x in scopes[a]), key=len)):
            within[r].append(a)
    return within
