"""The most probable explanation: the join tree's messages with max in place of Σ, traced back from the root."""

from dataclasses import dataclass
from typing import Any

from ..model.evidence import Evidence
from ..model.limits import Budget
from ..model.network import Network
from .factors import entries_with, states_at
from .jointree import propagate
from .jointree_trace import JoinTreeTrace
from .result import Result, Window, name_beliefs


class MaxProductTrace(JoinTreeTrace):
    """`states[x]` is x's state in the explanation. `sums` is the ordinary run, which gave the beliefs.

    `log_z` is ln of what the factors sum to without evidence.
    """

    def __init__(self, sums: JoinTreeTrace, budget: Budget) -> None:
        run = sums.rooted.max_product(sums.evidence.findings, budget)
        super().__init__(sums.network, sums.evidence, sums.rooted, run)
        self.sums = sums
        self.log_z = 0.0 if sums.network.directed else sums.rooted.sum_product({}, budget).log_total
        self.states = _trace_back(self, budget)


@dataclass(frozen=True, kw_only=True)
class Explanation(Result):
    """`assignment` maximises P(x) Π finding(x), and `log_probability` is ln of that maximum."""

    assignment: dict[str, str]
    log_probability: float

    def to_data(self, window: Window | None = None) -> dict[str, Any]:
        return super().to_data(window) | {"assignment": self.assignment, "log_probability": self.log_probability}


def mpe(network: Network, evidence: Evidence, budget: Budget, *, root: str | None = None) -> Explanation:
    trace = MaxProductTrace(propagate(network, evidence, budget, root), budget)
    return Explanation(
        algorithm="mpe",
        status="exact",
        reason="by max-product",
        log_evidence=trace.sums.log_evidence,
        beliefs=name_beliefs(network, trace.sums.run.marginals()),
        trace=trace,
        assignment={each.name: each.states[trace.states[x]] for x, each in enumerate(network.variables)},
        log_probability=trace.run.log_total - trace.log_z,
    )


def _trace_back(trace: JoinTreeTrace, budget: Budget) -> dict[int, int]:
    """Each clique takes the best states of its R given those already taken for its S, so ties cannot be mixed up."""
    sizes, states = trace.tree.sizes, dict[int, int]()
    for k, scope in enumerate(trace.tree.scopes):
        budget.check()
        entries = entries_with(sizes, scope, states)
        states |= states_at(sizes, scope, int(entries[trace.log_collected(k)[entries].argmax()]))
    return states
