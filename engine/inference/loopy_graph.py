"""Who sends what to whom in loopy belief propagation, whatever the evidence."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ..model.evidence import Evidence
from ..model.network import Array, Factor, Network
from .arithmetic import Segments, log
from .factors import log_product
from .schedule import Arcs


class MessageGraph:
    """Nodes are the variables, and then a Markov field's factors on three or more of them.

    Link e carries messages 2e and 2e + 1, so the reply to message k is `k ^ 1`. In a Bayesian network link e is arc e,
    and its messages are π and then λ. Message k runs over the states of the variable `about[k]`.
    `tables` are in logarithms, and message k is summed from the one numbered `table_of[k]`, if from any.
    """

    def __init__(self, network: Network) -> None:
        self.network = network
        self.sender: list[int] = []
        self.receiver: list[int] = []
        self.about: list[int] = []
        self.table_of: list[int | None] = []
        self.tables: list[Factor] = []
        self.factors_in: list[list[int]] = []
        self.unary: list[list[int]] = [[] for _ in network.variables]
        self.factor_nodes: list[int] = []
        self.states = Segments(network.sizes)
        self._phi = np.zeros(sum(network.sizes))
        (self._link_arcs if network.directed else self._link_factors)()
        self.out: list[list[int]] = [[] for _ in range(len(network) + len(self.factor_nodes))]
        for k, node in enumerate(self.sender):
            self.out[node].append(k)
        self.messages = Segments([network.sizes[x] for x in self.about])
        self.bounds: list[int] = [0, *np.cumsum(self.messages.sizes).tolist()]
        self.nbytes = 300 * len(self) + sum(table.values.nbytes for table in self.tables)

    def __len__(self) -> int:
        return len(self.sender)

    def span(self, k: int) -> slice:
        """Where message k lies among all of them end to end."""
        return slice(self.bounds[k], self.bounds[k + 1])

    def into(self, node: int) -> list[int]:
        return [k ^ 1 for k in self.out[node]]

    def local(self, evidence: Evidence) -> Array:
        """ln φ(x) finding(x) for all variables end to end, each scaled so that its largest entry is 1."""
        logs = self._phi.copy()
        for x, finding in evidence.findings.items():
            self.states.part(logs, x)[:] += log(finding)
        tops = np.maximum.reduceat(logs, self.states.starts)
        return logs - np.where(tops > -np.inf, tops, 0).repeat(self.states.sizes)

    @cached_property
    def levels(self) -> list[list[int]]:
        """Nodes in order, parents first. Those of one level are not neighbours, so they can take their turn at once."""
        level: dict[int, int] = {}
        for node in (*self.network.order, *range(len(self.network), len(self.out))):
            level[node] = 1 + max((level.get(self.receiver[k], -1) for k in self.out[node]), default=-1)
        levels: list[list[int]] = [[] for _ in range(max(level.values()) + 1)]
        for node, its_level in level.items():
            levels[its_level].append(node)
        return levels

    def _send(self, sender: int, receiver: int, about: int, table: int | None) -> None:
        self.sender.append(sender)
        self.receiver.append(receiver)
        self.about.append(about)
        self.table_of.append(table)

    def _link_arcs(self) -> None:
        arcs = self.network.compiled(Arcs)
        self.tables = [Factor(scope, log(values)) for scope, values in self.network.factors]
        for u, x in zip(arcs.parent, arcs.child, strict=True):
            self._send(u, x, u, None)
            self._send(x, u, u, x)

    def _link_factors(self) -> None:
        """Factors on the same variables are multiplied into one, which spares the loop that they would form."""
        alike: dict[tuple[int, ...], list[int]] = {}
        for index, factor in enumerate(self.network.factors):
            alike.setdefault(tuple(sorted(factor.scope)), []).append(index)
        for scope, indices in alike.items():
            logs = self._merged(scope, indices)
            if len(scope) == 1:
                self.unary[scope[0]] = indices
                self.states.part(self._phi, scope[0])[:] = logs
            else:
                self._link_table(scope)
                self.tables.append(Factor(scope, logs))
                self.factors_in.append(indices)

    def _link_table(self, scope: Sequence[int]) -> None:
        table = len(self.tables)
        if len(scope) == 2:
            self._send(scope[0], scope[1], scope[1], table)
            self._send(scope[1], scope[0], scope[0], table)
            return
        node = len(self.network) + len(self.factor_nodes)
        self.factor_nodes.append(table)
        for x in scope:
            self._send(x, node, x, None)
            self._send(node, x, x, table)

    def _merged(self, scope: tuple[int, ...], indices: Sequence[int]) -> Array:
        logs = [Factor(each.scope, log(each.values)) for each in map(self.network.factors.__getitem__, indices)]
        if len(logs) == 1 and logs[0].scope == scope:
            return logs[0].values
        return log_product(self.network.sizes, scope, logs)
