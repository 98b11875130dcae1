"""Loops: cycles of the graph when the arcs' directions are ignored."""

from collections.abc import Collection, Container, Sequence
from functools import reduce
from itertools import pairwise
from operator import or_

import networkx as nx

from ..model.network import Network


def find_loop(network: Network, cut: Container[int] = (), within: Container[int] | None = None) -> list[int] | None:
    """The variables round a loop that observing `cut` leaves uncut, or None.

    An observed variable cuts a loop unless both of the loop's arcs point into it, so drop the arcs that leave it.
    `within` keeps the search to some variables, which must include their own ancestors.
    """
    joined: nx.utils.UnionFind[int] = nx.utils.UnionFind()
    forest: list[tuple[int, int]] = []
    for x in network.order:
        for u in network.parents[x]:
            if u in cut or (within is not None and x not in within):
                continue
            if joined[u] == joined[x]:
                return _from_the_top(network, nx.shortest_path(nx.Graph(forest), u, x))
            joined.union(u, x)
            forest.append((u, x))
    return None


def is_polytree(network: Network) -> bool:
    """No loops at all. The network may still be in several pieces."""
    return network.compiled(find_loop) is None


def clear_of_loops(network: Network, cut: Container[int], relevant: Collection[int]) -> list[int]:
    """The variables that add no uncut loop, with their ancestors, to the `relevant` ones, which have none.

    Each variable gets the set of pieces that it is joined to, as bits. A loop closes where two parents share one.
    """
    arcs = [(u, x) for x in relevant for u in network.parents[x] if u not in cut]
    joined: nx.utils.UnionFind[int] = nx.utils.UnionFind(relevant)
    for arc in arcs:
        joined.union(*arc)
    pieces = {x: 1 << joined[x] for x in relevant}
    for x in network.order:
        if x not in pieces and all(u in pieces for u in network.parents[x]):
            theirs = [pieces[u] for u in network.parents[x] if u not in cut]
            if sum(theirs) == reduce(or_, theirs, 0):
                pieces[x] = sum(theirs) | 1 << x
    return sorted(pieces)


def describe_loop(network: Network, loop: Sequence[int], *, most: int = 30) -> str:
    """'Cloudy → Sprinkler → Wet ← Rain ← Cloudy'."""
    text = describe_trail(network, [*loop, loop[0]][: most + 1])
    return text + (f" … ({len(loop):,} variables in all)" if len(loop) > most else "")


def describe_trail(network: Network, trail: Sequence[int]) -> str:
    """'Sprinkler → Wet ← Rain'."""
    text = network.variables[trail[0]].title
    for here, there in pairwise(trail):
        text += f" {'→' if here in network.parents[there] else '←'} {network.variables[there].title}"
    return text


def _from_the_top(network: Network, loop: list[int]) -> list[int]:
    members = set(loop)
    top = loop.index(next(x for x in network.order if x in members))
    return loop[top:] + loop[:top]
