"""Triangulate a graph by eliminating its variables one at a time, and collect the cliques into a forest."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from heapq import heapify, heappop, heappush
from itertools import combinations
from random import Random

from ..model.errors import LimitExceeded
from ..model.limits import Budget
from .width import surely_wider

Scope = tuple[int, ...]

SMALL_ENOUGH = 20_000
"""A tree of fewer entries is not worth a second order."""

SEARCH_EFFORT = 25_000
"""Edges of the graph times orders tried."""

MOST_ORDERS = 12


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
    if not surely_wider(sizes, scopes, most.bit_length()):
        edges = list(dict.fromkeys(edge for scope in scopes for edge in combinations(sorted(scope), 2)))
        for weights in _weightings(sizes, min(SEARCH_EFFORT // (len(edges) + 1), MOST_ORDERS)):
            best = _eliminate(_Graph(sizes, weights, edges, budget), best.entries - 1 if best else most) or best
            if best and best.entries <= SMALL_ENOUGH:
                break
    if best is None:
        raise too_large(budget)
    return best


def too_large(budget: Budget) -> LimitExceeded:
    return LimitExceeded(
        f"The join tree of this network would pass the limit of {budget.limits.entries:,} entries, so it is too "
        "densely connected for an exact answer. Remove some arcs, "
        "or use an approximate method such as loopy belief propagation."
    )


def _weightings(sizes: Sequence[int], count: int) -> Iterator[Sequence[int]]:
    """Weighted min-fill, then plain min-fill, then each in turn with its weights shaken."""
    plain, random = [sizes, [1] * len(sizes)], Random(0)
    yield from plain[: max(count, 1)]
    for attempt in range(2, count):
        yield [weight * random.randint(80, 120) for weight in plain[attempt % 2]]


class _Graph:
    """A graph that keeps fill(x) = Σ weight(a) weight(b), over x's neighbours a and b that are not joined."""

    def __init__(
        self, sizes: Sequence[int], weights: Sequence[int], edges: Sequence[tuple[int, int]], budget: Budget
    ) -> None:
        self.sizes, self.weights, self.budget = sizes, weights, budget
        self.neighbours: list[set[int]] = [set() for _ in sizes]
        self.fill, self.weight_around = [0] * len(sizes), [0] * len(sizes)
        self.bits = [round(math.log2(size) * 2**16) for size in sizes]
        self.clique_bits = list(self.bits)
        for a, b in edges:
            budget.check()
            self.join(a, b)

    def cost(self, x: int) -> tuple[int, int, int]:
        """Least fill first, then the smallest clique."""
        return self.fill[x], self.clique_bits[x], x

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
