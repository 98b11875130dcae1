"""A variable's relatives."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..model.network import Network


@dataclass(frozen=True)
class Blanket:
    """Given these, a variable is independent of all the others."""

    parents: list[str]
    children: list[str]
    co_parents: list[str]


def ancestors(network: Network, variables: Iterable[int]) -> dict[int, int]:
    """These variables and all their ancestors, each with the nearest of these at or below it."""
    found = {x: x for x in variables}
    queue = list(found)
    for x in queue:
        for u in network.parents[x]:
            if u not in found:
                found[u] = found[x]
                queue.append(u)
    return found


def markov_blanket(network: Network, variable: str) -> Blanket:
    """Its parents, its children, and its children's other parents."""
    network.require_directed("A blanket of parents and children")
    x = network.find(variable)
    parents, children = network.parents[x], network.children[x]
    others = sorted({u for y in children for u in network.parents[y]} - {x, *parents, *children})
    return Blanket(*([network.names[u] for u in group] for group in (parents, children, others)))
