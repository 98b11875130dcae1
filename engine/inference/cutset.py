"""Cutset conditioning: one run of Pearl's algorithm for each joint state c of a loop cutset, and their mixture.

P(x | e) = Σ_c P(x | c, e) P(c | e), where P(c | e) ∝ P(c, e) is the probability of run c's evidence.
"""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache, partial
from itertools import product
from typing import Any

import numpy as np

from ..model.errors import ImpossibleEvidence, LimitExceeded, Refusal
from ..model.evidence import ASSUMED, Evidence
from ..model.limits import Budget
from ..model.network import Array, Network
from ..model.wording import counted, listed, quoted
from ..structure.cutsets import check_cutset, find_cutset
from .arithmetic import FLOATS, Segments, log, log_sum
from .pearl_run import conclude, propagate
from .pearl_trace import PearlTrace
from .result import Result, name_beliefs
from .trace import Message, Node, Route, Trace

FASTEST_MESSAGE = 1e-6
"""Seconds. No machine sends one sooner, so a job that would overrun even then is refused before it starts."""


def cutset(network: Network, evidence: Evidence, budget: Budget, *, cutset: Sequence[str] | None = None) -> Result:
    if cutset is None:
        members = find_cutset(network, evidence.observed, budget)
    elif isinstance(cutset, list | tuple):
        members = list(dict.fromkeys(map(network.find, cutset)))
        check_cutset(network, members, evidence.observed)
    else:
        raise Refusal(f"The option 'cutset' must be a list of variables, not {quoted(cutset)}.")
    trace = CutsetTrace(network, evidence, members, budget)
    names = listed(network.titles(members)) if len(members) <= 2 else counted(len(members), "variable")
    return Result(
        algorithm="cutset",
        status="exact",
        reason=f"conditioning on {names} cuts every loop" if members else "no loop is left to cut",
        log_evidence=trace.log_evidence if evidence.findings else 0.0,
        beliefs=name_beliefs(network, FLOATS.shares(trace.shares @ trace.conditionals, Segments(network.sizes))[0]),
        trace=trace,
    )


class CutsetTrace(Trace):
    """The steps of each possible case's run, one run after another. A run is repeated on demand, not stored.

    Case c holds the cutset at `cases[c]`. `log_weights[c]` is ln P(c, e), and `conditionals[c]` all its beliefs.
    """

    def __init__(self, network: Network, evidence: Evidence, members: Sequence[int], budget: Budget) -> None:
        self.network, self.evidence, self.members = network, evidence, members
        self.run_length = 2 * sum(map(len, network.parents))
        choices = [[evidence.observed[x]] if x in evidence.observed else range(network.sizes[x]) for x in members]
        self._check_size(math.prod(map(len, choices)), budget)
        self.cases = [dict(zip(members, states, strict=True)) for states in product(*choices)]
        self.run = lru_cache(maxsize=16)(partial(_run, network, evidence, self.cases))
        self.log_weights = np.full(len(self.cases), -np.inf)
        self.conditionals = np.zeros((len(self.cases), sum(network.sizes)))
        for case in range(len(self.cases)):
            budget.check()
            self._weigh(case)
        self.log_evidence = float(log_sum(self.log_weights))
        if self.log_evidence == -math.inf:
            raise ImpossibleEvidence
        self.shares: Array = np.exp(self.log_weights - self.log_evidence)
        self.shares /= self.shares.sum()
        self.possible: list[int] = np.flatnonzero(self.log_weights > -np.inf).tolist()

    def _check_size(self, cases: int, budget: Budget) -> None:
        messages, entries = cases * (self.run_length + len(self.network)), cases * sum(self.network.sizes)
        if entries > budget.limits.entries or messages > budget.limits.seconds / FASTEST_MESSAGE:
            count = f"{cases:,}" if cases < 1e15 else f"about 1e{math.log10(cases):.0f}"
            raise LimitExceeded(
                f"A cutset of {counted(len(self.members), 'variable')} needs {count} runs of Pearl's algorithm, "
                "which is past the limit. Try the join tree."
            )

    def _weigh(self, case: int) -> None:
        try:
            self.conditionals[case], log_evidence = conclude(self.run(case).record)
        except ImpossibleEvidence:
            return
        self.log_weights[case] = log_evidence + sum(self.log_likelihoods(case).values())

    def log_likelihoods(self, case: int) -> dict[int, float]:
        """A run observes the cutset, so any likelihood on a member goes into the weight instead."""
        findings, observed = self.evidence.findings, self.evidence.observed
        return {
            x: float(log(findings[x])[state])
            for x, state in self.cases[case].items()
            if x in findings and x not in observed
        }

    def offset(self, case: int) -> int:
        """How many steps come before a possible case's."""
        return bisect_left(self.possible, case) * self.run_length

    def locate(self, step: int) -> tuple[int, int]:
        """A step's case, and its number within that run."""
        place, within = divmod(step - 1, self.run_length)
        return self.possible[place], within + 1

    def states(self, case: int) -> dict[str, str]:
        variables = self.network.variables
        return {variables[x].name: variables[x].states[state] for x, state in self.cases[case].items()}

    def describe(self, case: int) -> str:
        return ", ".join(f"{self.network[name].title} = {state}" for name, state in self.states(case).items())

    @property
    def nodes(self) -> Sequence[Node]:
        return self.run(self.possible[0]).nodes

    def __len__(self) -> int:
        return len(self.possible) * self.run_length

    def route(self, step: int) -> Route:
        case, within = self.locate(step)
        return self.run(case).route(within)

    def message(self, step: int) -> Message:
        case, within = self.locate(step)
        return self.run(case).message(within)

    def inputs(self, step: int) -> list[int]:
        case, within = self.locate(step)
        return [step - within + cited for cited in self.run(case).inputs(within)]

    @cached_property
    def events(self) -> Sequence[Mapping[str, Any]]:
        return [
            {
                "kind": "instantiation",
                "states": self.states(case),
                "weight": float(self.shares[case]),
                "first_step": self.offset(case) + 1 if log_weight > -math.inf else None,
            }
            for case, log_weight in enumerate(self.log_weights.tolist())
        ]

    @property
    def extra(self) -> Mapping[str, Any]:
        return {"cutset": [self.network.names[x] for x in self.members]}


def _run(network: Network, evidence: Evidence, cases: Sequence[Mapping[int, int]], case: int) -> PearlTrace:
    return propagate(network, evidence.holding(network, cases[case], ASSUMED), Budget())
