"""When messages are committed. In one iteration every schedule sends every message once."""

import heapq
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..model.limits import Budget
from ..model.network import Array, Network
from .loopy_graph import MessageGraph
from .loopy_kernel import Vectors
from .loopy_rule import Rule, damped
from .projections import Index


class Given(NamedTuple):
    """What stays the same throughout a run. `local` is ln φ(x) finding(x)."""

    local: Array
    damping: float


class Sweep(NamedTuple):
    """One iteration: each message as the rule `computed` it and as it was `sent`, and the order of sending."""

    computed: Vectors
    sent: Vectors
    order: Sequence[int]


def whole_rule(network: Network) -> Rule:
    graph = network.compiled(MessageGraph)
    return Rule(graph, range(len(graph.out)))


class Schedule(ABC):
    """`how` finishes the caption of an iteration."""

    how: str
    nbytes = 0

    def __init__(self, network: Network) -> None:
        self.graph = network.compiled(MessageGraph)

    @property
    @abstractmethod
    def turns(self) -> int:
        """How often an iteration applies the rule."""

    @abstractmethod
    def sweep(self, given: Given, old: Vectors, ready: Vectors, budget: Budget) -> Sweep:
        """`ready` is what the rule makes of the `old` messages."""


class Parallel(Schedule):
    how = "every node sends at once, from what it heard in the iteration before."
    turns = 1

    def sweep(self, given: Given, old: Vectors, ready: Vectors, budget: Budget) -> Sweep:
        return Sweep(ready, damped(ready, old, given.damping, self.graph.messages.sizes), range(len(self.graph)))


class _Turn(NamedTuple):
    """Of all that a rule computes, some `messages` are sent: from its entries `chosen` to `entries` among all."""

    rule: Rule
    messages: list[int]
    chosen: Index
    entries: Index


class Sequential(Schedule):
    """Each node in order sends to its later neighbours, and then each in reverse order to its earlier ones."""

    how = "the nodes send in turn, first to last and back again, each using the newest messages."

    def __init__(self, network: Network) -> None:
        super().__init__(network)
        self._turns: list[_Turn] = []
        self._order: list[int] = []

    @property
    def turns(self) -> int:
        return 2 * len(self.graph.levels)

    def sweep(self, given: Given, old: Vectors, ready: Vectors, budget: Budget) -> Sweep:
        computed, sent = old.copy(), old.copy()
        for rule, messages, chosen, entries in self._turns or self._plan(budget):
            budget.check()
            new = rule(given.local, sent)[0].at(chosen)
            computed.put(entries, new)
            sent.put(entries, damped(new, old.at(entries), given.damping, self.graph.messages.sizes[messages]))
        return Sweep(computed, sent, self._order)

    def _plan(self, budget: Budget) -> list[_Turn]:
        graph, forth, back = self.graph, [], []
        done: set[int] = set()
        for nodes in graph.levels:
            budget.check()
            rule = Rule(graph, nodes)
            onward = np.array([graph.receiver[k] not in done for k in rule.messages], bool)
            forth.append(self._turn(rule, onward))
            back.append(self._turn(rule, ~onward))
            done.update(nodes)
        turns = [turn for turn in forth + back[::-1] if turn.messages]
        self.nbytes = sum(2 * turn.rule.nbytes for turn in forth)
        self._order, self._turns = [k for turn in turns for k in turn.messages], turns
        return turns

    def _turn(self, rule: Rule, sending: np.ndarray) -> _Turn:
        chosen = np.flatnonzero(sending.repeat(self.graph.messages.sizes[rule.messages]))
        return _Turn(rule, np.compress(sending, rule.messages).tolist(), chosen, rule.entries[chosen])


class Residual(Schedule):
    """Of the messages not yet sent in this iteration, always the one that would change most."""

    how = "the message that would change most goes first, then the next, each using the newest messages."

    def __init__(self, network: Network) -> None:
        super().__init__(network)
        self._rules: dict[int, Rule] = {}

    @property
    def turns(self) -> int:
        return len(self.graph)

    def sweep(self, given: Given, old: Vectors, ready: Vectors, budget: Budget) -> Sweep:
        graph, computed, sent, order = self.graph, ready.copy(), old.copy(), []
        waiting = dict(enumerate(_residuals(ready.values, old.values, graph.messages.sizes)))
        queue = sorted((-residual, k) for k, residual in waiting.items())
        while waiting:
            priority, k = heapq.heappop(queue)
            if waiting.get(k) != -priority:
                continue
            budget.check()
            del waiting[k]
            order.append(k)
            span = graph.span(k)
            sent.put(span, damped(computed.at(span), old.at(span), given.damping, graph.messages.sizes[k : k + 1]))
            if any(other in waiting and other != k ^ 1 for other in graph.out[graph.receiver[k]]):
                for other, residual in self._recompute(graph.receiver[k], given, sent, computed, waiting):
                    waiting[other] = residual
                    heapq.heappush(queue, (-residual, other))
        return Sweep(computed, sent, order)

    def _recompute(
        self, node: int, given: Given, sent: Vectors, computed: Vectors, waiting: dict[int, float]
    ) -> list[tuple[int, float]]:
        """Bring up to date the messages that a node has yet to send. Returns the residuals that this alters."""
        if node not in self._rules:
            self._rules[node] = Rule(self.graph, [node])
            self.nbytes += self._rules[node].nbytes
        rule = self._rules[node]
        new, sizes = rule(given.local, sent)[0], self.graph.messages.sizes[rule.messages]
        unsent = np.array([k in waiting for k in rule.messages]).repeat(sizes).nonzero()[0]
        computed.put(rule.entries[unsent], new.at(unsent))
        residuals = zip(rule.messages, _residuals(new.values, sent.values[rule.entries], sizes), strict=True)
        return [(k, residual) for k, residual in residuals if waiting.get(k, residual) != residual]


def _residuals(new: Array, old: Array, sizes: Index) -> list[float]:
    """Rounded, so that rounding errors break no ties."""
    return list(np.maximum.reduceat(np.abs(new - old), sizes.cumsum() - sizes).round(14).tolist())


SCHEDULES: dict[str, type[Schedule]] = {"parallel": Parallel, "sequential": Sequential, "residual": Residual}
