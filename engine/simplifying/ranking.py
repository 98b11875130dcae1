"""Which arc of a loop to drop: the one whose ends depend least on each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np

from ..inference.arithmetic import log
from ..learning import Cases, information_working, mutual_information
from ..learning.cases import check_cells
from ..model.limits import Budget
from ..model.network import Array, Network
from ..structure.loops import describe_loop
from ..working.sheet import Working
from .averaging import Average
from .cycles import arcs_round, independent_loops
from .divergence import divergence_terms, settled
from .marginals import by_parent, marginals

MOST_LOOPS = 30


@dataclass(frozen=True)
class Arc:
    """`bits` is the mutual information of its ends: in the data if that has both, and else in the network.

    That ignores the child's other parents. `cost` does not: it is KL(network ‖ network with the arc averaged away).
    """

    parent: str
    child: str
    bits: float
    source: Literal["data", "network"]
    cost: float


@dataclass(frozen=True)
class Loop:
    """Its `arcs` come weakest first."""

    variables: list[str]
    description: str
    arcs: list[Arc]


class _Pair(NamedTuple):
    table: Array
    source: Literal["data", "network"]


def rank_arcs(network: Network, cases: Cases | None = None, *, budget: Budget | None = None) -> list[Loop]:
    """The first MOST_LOOPS of the network's independent loops."""
    network.require_directed("Simplifying")
    loops = list(islice(independent_loops(network), MOST_LOOPS))
    arcs = list(dict.fromkeys(arc for loop in loops for arc in arcs_round(network, loop)))
    budget, children = budget or Budget(), sorted({x for _, x in arcs})
    families = dict(
        zip(children, marginals(network, [network.factors[x].scope for x in children], budget), strict=True)
    )
    ranked = {
        (u, x): Arc(
            network.names[u], network.names[x], mutual_information(table), source, _cost(network, u, x, families[x])
        )
        for (u, x), (table, source) in _pairs(network, arcs, cases, budget).items()
    }
    return [
        Loop(
            [network.names[x] for x in loop],
            describe_loop(network, loop),
            sorted((ranked[arc] for arc in arcs_round(network, loop)), key=lambda arc: arc.bits),
        )
        for loop in loops
    ]


def dependency_working(
    network: Network,
    parent: str,
    child: str,
    cases: Cases | None = None,
    *,
    start: int = 0,
    budget: Budget | None = None,
) -> Working:
    arc = network.find(parent), network.find(child)
    table, source = _pairs(network, [arc], cases, budget or Budget())[arc]
    working = information_working(
        table,
        network.titles(arc),
        [network.variables[x].states for x in arc],
        subject=f"dependency:{network[child].parents.index(parent)}:{child}",
        joint=source == "network" or bool(cases and cases.joint),
        start=start,
    )
    if source == "network":
        working.remarks.append("The joint table is the network's own, with no evidence.")
    return working


def _cost(network: Network, u: int, x: int, family: Array) -> float:
    weights = by_parent(network, family, u, x)
    average = Average(network, u, x, weights.sum(axis=(0, 2, 3)))
    after = np.broadcast_to(average.table.reshape(len(weights), 1, -1, network.sizes[x]), weights.shape)
    return settled(float(divergence_terms(family, log(average.old.ravel()), log(after.ravel())).sum()))


def _pairs(
    network: Network, arcs: Sequence[tuple[int, int]], cases: Cases | None, budget: Budget
) -> dict[tuple[int, int], _Pair]:
    found: dict[tuple[int, int], _Pair] = {}
    if cases is not None:
        check_cells(len(cases), len(network), budget)
        aligned = cases.aligned(network)
        for u, x in arcs:
            budget.check()
            if np.any(counts := aligned.counts([network.names[u], network.names[x]])):
                found[u, x] = _Pair(counts, "data")
    rest = [arc for arc in arcs if arc not in found]
    for (u, x), table in zip(rest, marginals(network, rest, budget), strict=True):
        found[u, x] = _Pair(table.reshape(network.sizes[u], -1), "network")
    return found
