"""What a run of Pearl's algorithm leaves behind, and how it reads as a trace."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate

import numpy as np

from ..model.evidence import Evidence
from ..model.network import Array, Network
from .arithmetic import Segments
from .pearl_rules import Rules
from .schedule import Schedule, Turn
from .trace import Message, Node, Route, Trace, variable_nodes


class Record:
    """The messages (in `rules`), who sent them when, and each variable's π(x) and λ(x).

    `pi_sums[arc]` is the logarithm of what was divided out of a π message, and `lambda_sums[x]` likewise for λ(x).
    """

    def __init__(self, rules: Rules, schedule: Schedule) -> None:
        self.rules, self.schedule = rules, schedule
        self.rounds: list[list[Turn]] = []
        self.pi: dict[int, Array] = {}
        self.lambda_: dict[int, Array] = {}
        self.pi_sums = [0.0] * len(rules.arcs)
        self.lambda_sums = [0.0] * len(rules.ones)


class PearlTrace(Trace):
    def __init__(self, network: Network, evidence: Evidence, record: Record) -> None:
        self.network, self.evidence, self.record = network, evidence, record
        self.rules, self.arcs, self.listens = record.rules, record.rules.arcs, record.schedule.listens

    @cached_property
    def nodes(self) -> Sequence[Node]:
        return variable_nodes(self.network)

    def __len__(self) -> int:
        return len(self._sent)

    def route(self, step: int) -> Route:
        (sender, receiver, arc), names = self.ends(step), self.network.names
        kind, scope = "pi" if self.is_pi(step) else "lambda", (names[self.arcs.parent[arc]],)
        return Route(kind, names[sender], names[receiver], scope, self._sent[step - 1][2])

    def message(self, step: int) -> Message:
        values, log_sums, bounds = self._normalised
        log_scale = 0.0 if self.is_pi(step) else log_sums[step - 1] + self._lambda_scales[self.ends(step)[0]]
        return Message(values[bounds[step - 1] : bounds[step]], log_scale)

    def inputs(self, step: int) -> list[int]:
        sender, _, arc = self.ends(step)
        if sender in self.evidence.observed and self.is_pi(step):
            return []
        return self.heard_by(sender, [other for other in self.listens[sender] if other != arc])

    def ends(self, step: int) -> tuple[int, int, int]:
        """A step's sender, its receiver, and the arc between them."""
        sender, arc, _ = self._sent[step - 1]
        return sender, self.arcs.parent[arc] + self.arcs.child[arc] - sender, arc

    def is_pi(self, step: int) -> bool:
        sender, arc, _ = self._sent[step - 1]
        return sender == self.arcs.parent[arc]

    def heard_by(self, x: int, arcs: Iterable[int]) -> list[int]:
        """The steps that reached x along these arcs."""
        arrivals = self._arrivals[x]
        return [arrivals[arc] for arc in arcs if arc in arrivals]

    def has_nothing_below(self, x: int) -> bool:
        """No finding on x or on any of its descendants."""
        return self.record.lambda_[x] is self.rules.ones[x]

    def log_message(self, step: int) -> Array:
        """The logarithms of a step's figures by hand. Unlike its values, they tell a tiny entry from a zero."""
        scale = 0.0 if self.is_pi(step) else self._lambda_scales[self.ends(step)[0]]
        return self.rules.arithmetic.logs(self._held(step)) + scale

    def log_pi(self, x: int) -> Array:
        """ln π(x)."""
        return self.rules.arithmetic.logs(self.record.pi[x])

    def log_lambda(self, x: int) -> Array:
        """ln λ(x), by hand."""
        return self.rules.arithmetic.logs(self.record.lambda_[x]) + self._lambda_scales[x]

    def _held(self, step: int) -> Array:
        return (self.rules.pi_on if self.is_pi(step) else self.rules.lambda_on)[self._sent[step - 1][1]]

    @cached_property
    def _lambda_scales(self) -> list[float]:
        """By hand λ(x) is not rescaled, so it keeps all that was divided out of it and of the λ's below it."""
        scales = list(self.record.lambda_sums)
        for x in reversed(self.network.order):
            if x not in self.evidence.observed:
                scales[x] += math.fsum(scales[child] for child in self.network.children[x])
        return scales

    @cached_property
    def _sent(self) -> list[tuple[int, int, int]]:
        """Each step's sender, arc and round."""
        rounds = enumerate(self.record.rounds, 1)
        return [(x, arc, number) for number, turns in rounds for x, arcs in turns for arc in arcs]

    @cached_property
    def _arrivals(self) -> list[dict[int, int]]:
        arrivals: list[dict[int, int]] = [{} for _ in self.network.variables]
        for step in self.ids:
            _, receiver, arc = self.ends(step)
            arrivals[receiver][arc] = step
        return arrivals

    @cached_property
    def _normalised(self) -> tuple[Array, list[float], list[int]]:
        held = [self._held(step) for step in self.ids]
        sizes = list(map(len, held))
        values, log_sums = Segments(sizes).normalise(self.rules.arithmetic.logs(np.concatenate(held)))
        return values, log_sums.tolist(), list(accumulate(sizes, initial=0))
