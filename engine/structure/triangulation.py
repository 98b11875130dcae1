"""Triangulate a graph by eliminating its variables one at a time, and collect the cliques into a forest."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from heapq import heapify, heappop, heappush
from itertools import combinations, cycle, islice
from random import Random
from typing import NamedTuple

from ..model.errors import LimitExceeded
from ..model.limits import Budget
from .width import FEW_EDGES, edges_of, neighbourhood, surely_wider

Scope = tuple[int, ...]

SMALL_ENOUGH = 20_000
"""A tree of fewer entries is not worth a second order."""

SEARCH_EFFORT = 25_000
"""Edges of the graph times orders tried."""

EDGE_COST = 25
"""Trying an order takes about as long for each edge as compiling this many entries."""

FEW_ORDERS = 8
"""After these, the search goes on only while it has taken less time than compiling the best tree would."""

PART, MARGIN = 1500, 16
"""A huge graph is given up if a part of so many variables passes the limit so many times over."""


@dataclass
class Triangulation:
    """`fills` are (a, b, the variable whose elimination joined them). Eliminating `found_by[k]` gave `cliques[k]`."""

    fills: list[tuple[int, int, int]] = field(default_factory=list)
    cliques: list[Scope] = field(default_factory=list)
    found_by: list[int] = field(default_factory=list)
    links: list[tuple[int, int]] = field(default_factory=list)
    entries: int = 0


def triangulate(sizes: Sequence[int], scopes: Sequence[Scope], budget: Budget) -> Triangulation:
    """The smallest of a few greedy triangulations of the graph in which each scope's variables are all joined."""
    most, best = max(budget.limits.entries, SMALL_ENOUGH), None
    if not _plainly_too_large(sizes, scopes, most, budget):
        edges = list(dict.fromkeys(edge for scope in scopes for edge in combinations(sorted(scope), 2)))
        orders = islice(_biases(sizes), max(SEARCH_EFFORT // (len(edges) + 1), 1))
        for tried, bias in enumerate(orders, 1):
            best = _eliminate(_Graph(sizes, bias, edges, budget), best.entries - 1 if best else most) or best
            entries = best.entries if best else most
            if (best and entries <= SMALL_ENOUGH) or (tried >= FEW_ORDERS and tried * len(edges) * EDGE_COST > entries):
                break
    if best is None:
        raise too_large(budget)
    return best


def _plainly_too_large(sizes: Sequence[int], scopes: Sequence[Scope], most: int, budget: Budget) -> bool:
    """Whether the graph is too dense, or is huge and has a neighbourhood far past the limit, as a large grid does."""
    if sum(n * (n - 1) for n in map(len, scopes)) < 2 * FEW_EDGES:
        return False
    a, b = edges_of(sizes, scopes)
    if surely_wider(a, b, len(sizes), most.bit_length()):
        return True
    if len(sizes) < 4 * PART:
        return False
    part, edges = neighbourhood(a, b, len(sizes), PART)
    theirs = [sizes[x] for x in part]
    return _eliminate(_Graph(theirs, next(_biases(theirs)), edges, budget), MARGIN * most) is None


def too_large(budget: Budget) -> LimitExceeded:
    return LimitExceeded(
        f"The join tree of this network would pass the limit of {budget.limits.entries:,} entries, so it is too "
        "densely connected for an exact answer. Remove some arcs, "
        "or use an approximate method such as loopy belief propagation."
    )


class _Bias(NamedTuple):
    """By variable: its weight in a fill-in edge, and a factor on the cost of eliminating it."""

    weights: Sequence[int]
    handicaps: Sequence[float]


def _biases(sizes: Sequence[int]) -> Iterator[_Bias]:
    """Weighted min-fill, then plain min-fill, then each in turn with its costs shaken."""
    ones, random = [1] * len(sizes), Random(0)
    yield from (_Bias(sizes, ones), _Bias(ones, ones))
    for weights, shake in cycle([(sizes, 0.2), (ones, 0.2), (sizes, 0.5), (ones, 0.5)]):
        yield _Bias(weights, [random.uniform(1 - shake, 1 + shake) for _ in sizes])


class _Graph:
    """A graph that keeps fill(x) = Σ weight(a) weight(b), over x's neighbours a and b that are not joined."""

    def __init__(self, sizes: Sequence[int], bias: _Bias, edges: Sequence[tuple[int, int]], budget: Budget) -> None:
        self.sizes, self.budget = sizes, budget
        self.weights, self.handicaps = bias
        self.neighbours: list[set[int]] = [set() for _ in sizes]
        self.fill, self.weight_around = [0] * len(sizes), [0] * len(sizes)
        self.bits = [round(math.log2(size) * 2**16) for size in sizes]
        self.clique_bits = list(self.bits)
        for a, b in edges:
            budget.check()
            self.join(a, b)

    def cost(self, x: int) -> tuple[float, int, int]:
        """Least fill first, then the smallest clique."""
        return self.fill[x] * self.handicaps[x], self.clique_bits[x], x

    def join(self, a: int, b: int) -> set[int]:
        """Add an edge, and return the common neighbours, whose fill it lowers."""
        fill, weights, around = self.fill, self.weights, self.weight_around
        common, shared, pair = self.neighbours[a] & self.neighbours[b], 0, weights[a] * weights[b]
        for c in common:
            fill[c] -= pair
            shared += weights[c]
        for x, y in (a, b), (b, a):
            fill[x] += weights[y] * (around[x] - shared)
            around[x] += weights[y]
            self.clique_bits[x] += self.bits[y]
            self.neighbours[x].add(y)
        return common

    def remove(self, x: int) -> None:
        """Take out a variable whose neighbours are all joined."""
        weights, around = self.weights, self.weight_around
        for a in self.neighbours[x]:
            around[a] -= weights[x]
            self.fill[a] -= weights[x] * (around[a] - around[x] + weights[a])
            self.clique_bits[a] -= self.bits[x]
            self.neighbours[a].remove(x)

    def eliminations(self, fills: list[tuple[int, int, int]]) -> Iterator[int]:
        """The cheapest variable, again and again. Each then has its neighbours joined, and is removed."""
        queue, gone = list(map(self.cost, range(len(self.sizes)))), set[int]()
        heapify(queue)
        while len(gone) < len(self.sizes):
            x = (cost := heappop(queue))[-1]
            if x in gone or cost != self.cost(x):
                continue
            self.budget.check()
            yield x
            changed = set(self.neighbours[x])
            for a, b in combinations(sorted(changed), 2) if self.fill[x] else ():
                if b not in self.neighbours[a]:
                    changed |= self.join(a, b)
                    fills.append((a, b, x))
            self.remove(x)
            gone.add(x)
            for a in changed - {x}:
                heappush(queue, self.cost(a))


def _eliminate(graph: _Graph, most: int) -> Triangulation | None:
    """One greedy order, given up as soon as its cliques pass `most` entries.

    A variable and its neighbours form a clique, which is linked to that of the first of those neighbours to go.
    It is not a new clique when it is just what an earlier one left behind.
    """
    found = Triangulation()
    unlinked: dict[int, tuple[int, int]] = {}  # by eliminated variable: its clique, and how many neighbours it left
    left_by: list[list[int]] = [[] for _ in graph.sizes]
    for x in graph.eliminations(found.fills):
        neighbours = graph.neighbours[x]
        earlier = [unlinked.pop(u) for u in left_by[x] if u in unlinked]
        k = next((j for j, left in earlier if left == len(neighbours) + 1), len(found.cliques))
        if k == len(found.cliques):
            found.cliques.append(tuple(sorted({x, *neighbours})))
            found.found_by.append(x)
            found.entries += math.prod(graph.sizes[u] for u in found.cliques[k])
            if found.entries > most:
                return None
        found.links += [(j, k) for j, _ in earlier if j != k]
        unlinked[x] = k, len(neighbours)
        for u in neighbours:
            left_by[u].append(x)
    return found
