"""The loops that stand between a network and Pearl's rules."""

from collections.abc import Iterator, Sequence

import networkx as nx

from ..model.network import Network


def count_loops(network: Network) -> int:
    """How many arcs must go to leave it singly connected: arcs − variables + pieces."""
    return network.graph.number_of_edges() - len(network) + nx.number_weakly_connected_components(network.graph)


def independent_loops(network: Network) -> Iterator[list[int]]:
    """`count_loops` loops that between them hold every arc on any loop, each from its topmost variable.

    Arcs are added parents first, and one that closes a loop gives the shortest loop that it closes.
    """
    rank = {x: place for place, x in enumerate(network.order)}
    joined: nx.utils.UnionFind[int] = nx.utils.UnionFind()
    so_far: nx.Graph[int] = nx.Graph()
    for x in network.order:
        for u in network.parents[x]:
            if joined[u] == joined[x]:
                loop = nx.shortest_path(so_far, u, x)
                top = loop.index(min(loop, key=rank.__getitem__))
                yield loop[top:] + loop[:top]
            joined.union(u, x)
            so_far.add_edge(u, x)


def arcs_round(network: Network, loop: Sequence[int]) -> list[tuple[int, int]]:
    """Each as (parent, child)."""
    pairs = zip(loop, [*loop[1:], loop[0]], strict=True)
    return [(a, b) if a in network.parents[b] else (b, a) for a, b in pairs]
