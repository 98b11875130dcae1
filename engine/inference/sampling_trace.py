"""A sampler's trace: no messages, but its first draws in detail, and its running totals at each checkpoint."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import NDArray

from ..model.evidence import Evidence
from ..model.network import Array, Network
from .arithmetic import FLOATS, Segments
from .projections import Mask
from .trace import Node, Trace, variable_nodes

States = NDArray[np.integer[Any]]
"""States by number: a row per variable, and a column per sample or chain."""

SHOWN_SAMPLES = 3
SHOWN_DRAWS = 57
MOST_CHANCES = 64
"""An event lists the probabilities of a draw among at most this many states."""


class Draw(NamedTuple):
    """`random` picked `state` from `chances`. It is None where an observed state was simply set."""

    sample: int
    variable: int
    chances: Array
    random: float | None
    state: int


class Verdict(NamedTuple):
    """What became of a forward sample, given the `states` drawn by then.

    Rejection gives it weight 1, or 0 at the finding that it `failed`. `tests` are the random numbers that it put to
    likelihoods.
    """

    states: Mapping[int, int]
    log_weight: float
    failed: int | None
    tests: Mapping[int, float]


@dataclass(frozen=True)
class Estimate:
    """After `at` samples: the weight in every state, end to end, out of `total`, in units of exp(`log_unit`).

    `spread` is Σ (weight in the state − belief × weight)² over independent samples or chains, and `lump` is how much
    weight can arrive at once.
    """

    at: int
    weights: Array
    total: float
    spread: Array
    effective: float
    lump: float = 1
    log_unit: float = 0

    @property
    def variances(self) -> Array:
        """SE² = (spread + 2 lump²) / (total² + 8 lump²)

        The lumps stand for what has not been seen: a state that n samples missed gets a band of about 3/n.
        """
        return (self.spread + 2 * self.lump**2) / (self.total**2 + 8 * self.lump**2)


@dataclass(repr=False)
class SamplingTrace(Trace):
    """Samples and draws are numbered from 1. A Gibbs run's `draws` are its first chain's, from the states `start`."""

    algorithm: str
    network: Network
    evidence: Evidence
    estimates: Sequence[Estimate]
    draws: Sequence[Draw]
    verdicts: Mapping[int, Verdict] = field(default_factory=dict)
    start: Sequence[int] = ()
    chains: int = 0
    burn_in: int = 0

    @property
    def unit(self) -> str:
        return "sweep" if self.chains else "sample"

    @property
    def nodes(self) -> Sequence[Node]:
        return variable_nodes(self.network)

    def __len__(self) -> int:
        return 0

    def route(self, step: int) -> NoReturn:
        raise IndexError("A sampler sends no messages.")

    message = inputs = route

    def beliefs(self, estimate: Estimate) -> Array:
        """Each state's share of its variable's weight, end to end."""
        return FLOATS.shares(estimate.weights, self._variables)[0]

    def errors(self, estimate: Estimate) -> Array:
        """Standard errors, which are 0 only where the findings leave no doubt."""
        return np.where(self._certain, 0, np.sqrt(estimate.variances))

    def states_after(self, number: int) -> dict[int, int]:
        """The state of every variable that has one, just after a draw."""
        if self.chains:
            return dict(enumerate(self.start)) | {each.variable: each.state for each in self.draws[:number]}
        draw = self.draws[number - 1]
        states = self.verdicts[draw.sample].states
        return dict(list(states.items())[: list(states).index(draw.variable) + 1])

    def named(self, states: Mapping[int, int]) -> dict[str, str]:
        return {self.network.names[x]: self.network.variables[x].states[state] for x, state in states.items()}

    def samples(self) -> Iterator[tuple[int, list[int]]]:
        """Each sample that is kept in detail, with the numbers of its draws."""
        for sample in sorted({each.sample for each in self.draws}):
            yield sample, [number for number, each in enumerate(self.draws, 1) if each.sample == sample]

    @property
    def events(self) -> Sequence[Mapping[str, Any]]:
        events = [{"kind": "start", "states": self.named(dict(enumerate(self.start)))}] if self.chains else []
        for sample, numbers in self.samples():
            events += map(self._draw_event, numbers)
            events += [self._verdict_event(sample)] if sample in self.verdicts else []
        return events

    def outcome(self, sample: int) -> str:
        if self.algorithm == "likelihood":
            return "weigh"
        return "accept" if self.verdicts[sample].failed is None else "reject"

    def _draw_event(self, number: int) -> dict[str, Any]:
        sample, x, chances, random, state = self.draws[number - 1]
        return {
            "kind": "draw",
            "id": number,
            "sample": sample,
            "variable": self.network.names[x],
            "probabilities": chances.tolist() if len(chances) <= MOST_CHANCES else None,
            "random": random,
            "state": self.network.variables[x].states[state],
        }

    def _verdict_event(self, sample: int) -> dict[str, Any]:
        states, log_weight, failed, _ = self.verdicts[sample]
        return {
            "kind": self.outcome(sample),
            "sample": sample,
            "states": self.named(states),
            "log_weight": log_weight if log_weight > -np.inf else None,
            "finding": None if failed is None else self.network.names[failed],
        }

    @cached_property
    def _variables(self) -> Segments:
        return Segments(self.network.sizes)

    @cached_property
    def _certain(self) -> Mask:
        allowed = allowed_states(self.network, self.evidence)
        return np.concatenate([~each | (np.count_nonzero(each) == 1) for each in allowed])


def allowed_states(network: Network, evidence: Evidence) -> list[Mask]:
    """For each variable, the states that its own finding does not rule out."""
    findings = evidence.findings
    return [findings[x] > 0 if x in findings else np.ones(size, bool) for x, size in enumerate(network.sizes)]
