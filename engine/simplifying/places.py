"""Where a hidden node can go, and the arcs that it replaces."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count, islice

import networkx as nx
import numpy as np

from ..model.errors import InvalidNetwork, Refusal
from ..model.limits import Budget
from ..model.network import Network, Variable
from ..model.validation import check_table_size
from ..model.wording import listed, quoted
from .cycles import arcs_round, count_loops, independent_loops
from .marginals import size

MOST_PLACES = 8
MOST_ENTRIES = 1024
"""A place is suggested only if the variables round it have no more joint states than this."""


@dataclass(frozen=True)
class Place:
    """With `lossless` states, if given, the node can stand for its children's joint state and lose nothing."""

    parents: list[str]
    children: list[str]
    loops_left: int
    lossless: int | None
    reason: str


def hidden_places(network: Network, *, budget: Budget | None = None) -> list[Place]:
    """Places at which a hidden node leaves fewer loops, those that leave fewest first."""
    network.require_directed("Simplifying")
    budget, loops, found = budget or Budget(), count_loops(network), {}
    for parents, children, reason in _candidates(network):
        budget.check()
        outside = _parents_outside(network, children)
        key = tuple(parents), tuple(children)
        if key in found or size(network, list({*parents, *children, *outside})) > MOST_ENTRIES:
            continue
        names = [network.names[x] for x in parents], [network.names[x] for x in children]
        with suppress(InvalidNetwork):  # it would make a directed cycle
            left = count_loops(with_hidden(network, *names, 2, free_name(network), budget))
            found[key] = Place(*names, left, size(network, children) if parents == outside else None, reason)
    helpful = [each for each in found.values() if each.loops_left < loops]
    return sorted(helpful, key=lambda each: each.loops_left)[:MOST_PLACES]


def with_hidden(
    network: Network, parents: Sequence[str], children: Sequence[str], states: int, name: str, budget: Budget
) -> Network:
    """parents → hidden → children, in place of every arc to a child from a parent or from another child.

    The tables of the new node and its children are uniform, waiting to be fitted.
    """
    _check(network, parents, children, name)
    known = {each.name: each.states for each in network.variables}
    known[name] = tuple(f"h{state}" for state in range(1, states + 1))

    def rewired(variable: Variable, its_parents: Sequence[str]) -> Variable:
        width = len(variable.states)
        rows = check_table_size(variable.name, width, [known[u] for u in its_parents], budget.limits)
        return replace(variable, parents=tuple(its_parents), table=np.full((rows, width), 1 / width))

    replaced = {*parents, *children}
    variables = [
        rewired(each, [*(u for u in each.parents if u not in replaced), name]) if each.name in children else each
        for each in network.variables
    ]
    variables.append(rewired(Variable(name, known[name], (), np.empty(0)), parents))
    return Network([replace(each, position=None) for each in variables], name=network.name)


def free_name(network: Network) -> str:
    taken = {*network.names, *network.titles(range(len(network)))}
    return next(name for number in count(1) if (name := f"H{number if number > 1 else ''}") not in taken)


def _check(network: Network, parents: Sequence[str], children: Sequence[str], name: str) -> None:
    named: set[int] = set()
    for each in (*parents, *children):
        if network.find(each) in named:
            raise Refusal(f"{quoted(each)} is named twice among the hidden node's parents and children.", [each])
        named.add(network.find(each))
    if not children:
        raise Refusal("A hidden node needs at least one child, or it explains nothing.")
    if not name.isprintable():
        raise Refusal(f"The hidden node's name must be plain text, not {quoted(name)}.")
    if name in network.index:
        raise Refusal(f"The network already has a variable {quoted(name)}. Give the hidden node another name.", [name])


def _candidates(network: Network) -> Iterator[tuple[list[int], list[int], str]]:
    """Three places for each knot of loops that share arcs, and for each single loop."""
    knots = (part for part in nx.biconnected_components(network.graph.to_undirected(as_view=True)) if len(part) > 2)
    groups = [(part, list(network.graph.subgraph(part).edges)) for part in islice(knots, MOST_PLACES)]
    groups += [(set(loop), arcs_round(network, loop)) for loop in islice(independent_loops(network), MOST_PLACES)]
    for members, arcs in groups:
        below = sorted({x for _, x in arcs})
        tops, them = sorted(members.difference(below)), listed(network.titles(below))
        yield _parents_outside(network, below), below, f"It takes over every parent of {them}."
        yield tops, below, f"It carries what {them} share, and all that they get from {listed(network.titles(tops))}."
        yield [], sorted(members), f"It is a common cause of {listed(network.titles(sorted(members)))}."


def _parents_outside(network: Network, group: Sequence[int]) -> list[int]:
    return sorted({u for x in group for u in network.parents[x]}.difference(group))
