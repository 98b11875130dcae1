"""The one rule of loopy belief propagation: what some nodes would send, given what they last heard.

    π_Y(x)    = α π(x) finding(x) Π_{Z≠Y} λ_Z(x),  where π(x) = Σ_u P(x | u) Π π_X(u_i)
    λ_X(u_i)  = α Σ P(x | u) λ(x) Π_{k≠i} π_X(u_k),  where λ(x) = finding(x) Π λ_Y(x)
    m_i→j(x_j) = α Σ_{x_i} ψ(x_i, x_j) φ(x_i) Π_{k≠j} m_k→i(x_i)

Each is a product at a variable, a sum over a table, or both. An observed variable needs no rule of its own: its
finding leaves one state, and α turns whatever multiplies that into 1.
"""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from ..model.network import Array
from .arithmetic import FLOATS, LOGARITHMS
from .loopy_graph import MessageGraph
from .loopy_kernel import Normaliser, Sum, Sums, Vectors, pick, products, spans
from .projections import Index

LOG_ONE = np.zeros(1)


class Rule:
    """Computes the `messages` that these nodes send, which lie at `entries` among all, and their beliefs.

    Its weights are, end to end: for each message heard about a node's own variable, the product of the others;
    each variable's whole product; the messages heard about other variables; and a 1.
    """

    def __init__(self, graph: MessageGraph, nodes: Sequence[int]) -> None:
        self.graph, network = graph, graph.network
        self.messages = sorted(k for node in nodes for k in graph.out[node])
        self.entries = self._entries(self.messages)
        variables = [node for node in nodes if node < len(network)]
        self._lay_out_weights(variables)
        summed = [k for k in self.messages if graph.table_of[k] is not None]
        supported = variables if network.directed else []
        self._sums = Sums(
            [self._sum(graph.table_of[k] or 0, graph.sender[k], graph.about[k], k ^ 1) for k in summed]
            + [self._sum(x, x, x, None) for x in supported]
        )
        self._lay_out_results(variables, summed, supported)
        self.nbytes = 4000 + self._sums.nbytes + 6 * self._results.nbytes + 200 * len(self.messages)

    def __call__(self, local: Array, messages: Vectors) -> tuple[Vectors, Array]:
        total, others = products(pick(local, self._states), pick(messages.logs, self._own), self._slots)
        logs = np.concatenate([others, total, pick(messages.logs, self._foreign), LOG_ONE])
        arithmetic, weights = self._sums.hold(logs)
        found = np.concatenate([weights, self._sums(arithmetic, weights)])
        results = pick(found, self._results)
        if self.graph.network.directed:
            results = arithmetic.times(results, pick(found, self._supports))
        both = self._normalise(arithmetic, results)
        return both.at(np.s_[: len(self.entries)]), both.values[len(self.entries) :].copy()

    def _entries(self, messages: Sequence[int]) -> Index:
        return spans(self.graph.messages.starts[list(messages)], self.graph.messages.sizes[list(messages)])

    def _lay_out_weights(self, variables: list[int]) -> None:
        graph, sizes = self.graph, self.graph.network.sizes
        own = [k ^ 1 for k in self.messages if graph.about[k ^ 1] == graph.sender[k]]
        foreign = [k ^ 1 for k in self.messages if graph.about[k ^ 1] != graph.sender[k]]
        self._own, self._foreign = self._entries(own), self._entries(foreign)
        self._states = spans(graph.states.starts[variables], graph.states.sizes[variables])
        over = [*(graph.about[k] for k in own), *variables, *(graph.about[k] for k in foreign)]
        starts = accumulate((sizes[x] for x in over), initial=0)
        self._without = dict(zip(own, starts, strict=False))
        self._whole = dict(zip(variables, starts, strict=False))
        self._heard = {(graph.receiver[k], graph.about[k]): next(starts) for k in foreign}
        self._one = next(starts)
        slots = [self._whole[graph.about[k]] - len(self._own) for k in own]
        self._slots = spans(slots, graph.messages.sizes[own])

    def _sum(self, table: int, node: int, kept: int, reply: int | None) -> Sum:
        """A table summed down to one variable, weighted by all that the node has heard but the reply."""

        def weight(x: int) -> int:
            if x != node:
                return self._heard[node, x]
            return self._without[reply] if reply in self._without else self._whole[x]

        (scope, logs), sizes = self.graph.tables[table], self.graph.network.sizes
        return Sum(logs, tuple(sizes[x] for x in scope), scope.index(kept), [weight(x) for x in scope if x != kept])

    def _lay_out_results(self, variables: list[int], summed: list[int], supported: list[int]) -> None:
        """A result is a sum or a product. In a Bayesian network a product is still to be multiplied by π(x)."""
        graph = self.graph
        starts = iter((self._one + 1 + self._sums.results.starts).tolist())
        sums, pi = dict(zip(summed, starts, strict=False)), dict(zip(supported, starts, strict=False))
        sizes = graph.states.sizes[[graph.about[k] for k in self.messages] + variables]
        firsts = [sums[k] if k in sums else self._without[k ^ 1] for k in self.messages]
        self._results = spans(firsts + [self._whole[x] for x in variables], sizes)
        supports = [-1 if k in sums else pi.get(graph.sender[k], -1) for k in self.messages]
        supports += [pi.get(x, -1) for x in variables]
        self._supports = np.where(np.repeat(supports, sizes) < 0, self._one, spans(supports, sizes))
        self._normalise = Normaliser(sizes)


def damped(computed: Vectors, old: Vectors, damping: float, sizes: Index) -> Vectors:
    """(1 − d) computed + d old. A state that has just been ruled out is first dropped from the old message.

    Otherwise a zero would only ever be approached, and impossible evidence would go unnoticed.
    """
    if not damping:
        return computed
    if computed.values.min(initial=1) > 1e-280:
        values = (1 - damping) * computed.values + damping * old.values
        return Vectors(values, FLOATS.logs(values))
    kept = Normaliser(sizes)(LOGARITHMS, np.where(computed.logs > -np.inf, old.logs, -np.inf))
    logs = np.logaddexp(np.log1p(-damping) + computed.logs, np.log(damping) + kept.logs)
    return Vectors(np.exp(logs), logs)
