"""One run of loopy belief propagation. It keeps a few of its iterations, and recomputes the others on request."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..model.limits import Budget
from ..model.network import Array
from .arithmetic import log
from .history import History
from .iteration import State
from .loopy_kernel import Vectors, spans
from .loopy_schedules import Given, Schedule, Sweep, whole_rule

MOST_KEPT = 250_000
"""How many entries of past messages a run keeps to start again from."""


class Moment(NamedTuple):
    """Iteration `t`, with the `old` messages that it replaced."""

    t: int
    old: Vectors
    sweep: Sweep


class Run:
    """`orders[t]` is the order in which iteration t sent the messages. In iteration 0 they are all uniform."""

    def __init__(self, schedule: Schedule, given: Given) -> None:
        self.schedule, self.given, self.graph = schedule, given, schedule.graph
        self.rule = self.graph.network.compiled(whole_rule)
        sizes = self.graph.messages.sizes
        values = (1 / sizes).repeat(sizes)
        uniform = Vectors(values, log(values))
        self.orders: list[Sequence[int]] = [range(len(self.graph))]
        self._history = History(uniform, max(MOST_KEPT // (len(values) + 1000), 8))
        self._start = self._latest = Moment(0, uniform, Sweep(uniform, uniform, self.orders[0]))

    @property
    def iterations(self) -> int:
        return len(self.orders) - 1

    def states(self, tolerance: float, budget: Budget) -> Iterator[State]:
        """Iterate for as long as asked. A change is judged before damping, which would make a crawl look like rest."""
        local, old = self.given.local, self._start.old
        ready, beliefs = self.rule(local, old)
        yield beliefs, 0.0
        while True:
            sweep, before = self.schedule.sweep(self.given, old, ready, budget), beliefs
            ready, beliefs = self.rule(local, sweep.sent)
            asked = self.rule(local, sweep.computed)[1] if self.given.damping else beliefs
            self._record(old, sweep)
            change = max(_gap(sweep.computed.values, old.values), _gap(asked, before))
            yield beliefs, change if change > tolerance else max(change, self._drift(sweep.computed, old, beliefs))
            old = sweep.sent

    def _drift(self, new: Vectors, old: Vectors, beliefs: Array) -> float:
        """A tiny entry can decide a belief. It counts by the square of its relative change, times BEL(x) if it falls.

        Round a loop an unlikely state's entry may fall for ever, and that changes nothing.
        """
        graph, possible = self.graph, new.logs > -np.inf
        moves = new.logs[possible] - old.logs[possible]
        belief = beliefs[spans(graph.states.starts[graph.about], graph.messages.sizes)[possible]]
        return float((np.expm1(-np.abs(moves)) ** 2 * np.where(moves > 0, 1, belief)).max(initial=0))

    def moment(self, t: int) -> Moment:
        """Walks on from the moment last asked for, or else from the nearest that was kept."""
        if t == 0:
            return self._start
        moment, start = self._latest, t - 1 - (t - 1) % self._history.stride
        if not start <= moment.t <= t:
            moment = self._after(start, self._history.kept[start])
        while moment.t < t:
            moment = self._after(moment.t, moment.sweep.sent)
        self._latest = moment
        return moment

    def _after(self, t: int, old: Vectors) -> Moment:
        return Moment(t + 1, old, self.schedule.sweep(self.given, old, self.rule(self.given.local, old)[0], Budget()))

    def _record(self, old: Vectors, sweep: Sweep) -> None:
        self.orders.append(sweep.order)
        self._latest = Moment(self.iterations, old, sweep)
        self._history.add(self.iterations, sweep.sent)


def _gap(new: Array, old: Array) -> float:
    gaps = np.abs(new - old)
    return float(gaps[gaps.argmax()]) if len(gaps) else 0.0
