"""Loops: cycles of the graph when the arcs' directions are ignored."""

from collections.abc import Container, Sequence

import networkx as nx

from ..model.network import Network


def find_loop(network: Network, cut: Container[int] = ()) -> list[int] | None:
    """The variables round a loop that observing `cut` leaves uncut, or None.

    An observed variable cuts a loop unless both of the loop's arcs point into it, so drop the arcs that leave it.
    """
    joined: nx.utils.UnionFind[int] = nx.utils.UnionFind()
    forest: nx.Graph[int] = nx.Graph()
    for x in network.order:
        for u in network.parents[x]:
            if u in cut:
                continue
            if joined[u] == joined[x]:
                return _from_the_top(network, nx.shortest_path(forest, u, x))
            joined.union(u, x)
            forest.add_edge(u, x)
    return None


def is_polytree(network: Network) -> bool:
    """No loops at all. The network may still be in several pieces."""
    return network.compiled(find_loop) is None


def describe_loop(network: Network, loop: Sequence[int], *, most: int = 30) -> str:
    """'Cloudy → Sprinkler → Wet ← Rain ← Cloudy'."""
    text = network.names[loop[0]]
    for here, there in zip(loop[:most], [*loop[1:], loop[0]], strict=False):
        text += f" {'→' if here in network.parents[there] else '←'} {network.names[there]}"
    return text + (f" … ({len(loop):,} variables in all)" if len(loop) > most else "")


def _from_the_top(network: Network, loop: list[int]) -> list[int]:
    members = set(loop)
    top = loop.index(next(x for x in network.order if x in members))
    return loop[top:] + loop[:top]
