"""The join tree algorithm: exact on any network whose cliques fit the limits."""

from ..model.errors import LimitExceeded
from ..model.evidence import Evidence
from ..model.limits import Budget
from ..model.network import Network
from .jointree_compiled import Compiled
from .jointree_trace import JoinTreeTrace
from .result import Result, name_beliefs

MOST_PAIRS = 8_000_000
"""Variables of one state add no entries to a table, so only this bounds the moral graph."""


def jointree(network: Network, evidence: Evidence, budget: Budget, *, root: str | None = None) -> Result:
    """`root` is a variable in the root clique."""
    trace = propagate(network, evidence, budget, root)
    return Result(
        algorithm="jointree",
        status="exact",
        reason="by join tree",
        log_evidence=trace.log_evidence,
        beliefs=name_beliefs(network, trace.run.marginals()),
        trace=trace,
    )


def propagate(network: Network, evidence: Evidence, budget: Budget, root: str | None) -> JoinTreeTrace:
    rooted = network.compiled(_compile).rooted(None if root is None else network.find(root), budget)
    return JoinTreeTrace(network, evidence, rooted, rooted.sum_product(evidence.findings, budget))


def _compile(network: Network) -> Compiled:
    if sum(len(factor.scope) ** 2 for factor in network.factors) > MOST_PAIRS:
        raise LimitExceeded("The tables of this network join too many pairs of variables to build a join tree.")
    return Compiled(network.sizes, network.factors)
