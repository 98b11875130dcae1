"""Pearl's algorithm: each λ and π message sent once, exact when the evidence leaves no loop uncut."""

import math
from collections.abc import Sequence

import numpy as np

from ..model.errors import ImpossibleEvidence, UncutLoop
from ..model.evidence import Evidence
from ..model.limits import Budget
from ..model.network import Array, Network
from ..structure.loops import describe_loop, find_loop, is_polytree
from .arithmetic import FLOATS, LOGARITHMS, Arithmetic
from .pearl_rules import Rules
from .pearl_trace import PearlTrace, Record
from .result import Result, name_beliefs
from .schedule import rounds


def pearl(network: Network, evidence: Evidence, budget: Budget) -> Result:
    polytree = is_polytree(network)
    if not polytree and (loop := find_loop(network, evidence.observed)):
        raise UncutLoop(
            f"Pearl's algorithm cannot run while the loop {describe_loop(network, loop)} is uncut. "
            "Observing a variable on a loop cuts it, unless both of the loop's arcs point into that variable.",
            [network.names[x] for x in loop],
        )
    trace = propagate(network, evidence, budget)
    beliefs, log_evidence = conclude(trace.record)
    return Result(
        algorithm="pearl",
        status="exact",
        reason="this is a polytree" if polytree else "the evidence cuts every loop",
        log_evidence=log_evidence if evidence.findings else 0.0,
        beliefs=name_beliefs(network, beliefs),
        trace=trace,
    )


def propagate(network: Network, evidence: Evidence, budget: Budget) -> PearlTrace:
    """Send every message in floats, and again in logarithms if a product may have left their range."""
    with np.errstate(all="ignore"):
        record = _run(network, evidence, budget, FLOATS)
        if not record.rules.stayed_in_range():
            record = _run(network, evidence, budget, LOGARITHMS)
    return PearlTrace(network, evidence, record)


def conclude(record: Record) -> tuple[Array, float]:
    """BEL(x) = α λ(x) π(x) for all variables end to end, and ln P(evidence).

    P(evidence) = Π_X Σ_x λ(x) π(x) / Π_arcs Σ_x λ_Y(x) π_Y(x), over the arcs that no observation cuts.
    An arc's sum is its parent's sum times the α of its π message.
    """
    rules, variables = record.rules, range(len(record.pi))
    lambda_, pi = (np.concatenate([support[x] for x in variables]) for support in (record.lambda_, record.pi))
    with np.errstate(invalid="ignore"):
        beliefs, log_sums = rules.layout.beliefs.normalise(rules.arithmetic.logs(rules.arithmetic.times(lambda_, pi)))
    if not np.isfinite(log_sums).all():
        raise ImpossibleEvidence("The evidence is impossible.")
    counts = 1 - np.array(list(map(len, rules.arcs.out)))
    counts[list(rules.observed)] = 1
    return beliefs, math.fsum([*(counts * (log_sums + record.lambda_sums)).tolist(), *record.pi_sums])


def _run(network: Network, evidence: Evidence, budget: Budget, arithmetic: Arithmetic) -> Record:
    rules = Rules(network, evidence, arithmetic)
    record = Record(rules)
    for turns in rounds(rules.arcs, evidence.observed):
        for x, arcs in turns:
            budget.check()
            _send(record, x, arcs)
        record.rounds.append(turns)
    for x in range(len(network)):
        if x not in record.pi:
            record.pi[x] = rules.pi(x)
        if x not in record.lambda_:
            record.lambda_[x], record.lambda_sums[x] = rules.lambda_(x)
    return record


def _send(record: Record, x: int, arcs: Sequence[int]) -> None:
    rules, down = record.rules, []
    for arc in arcs:
        if rules.arcs.child[arc] == x:
            if x not in record.lambda_:
                record.lambda_[x], record.lambda_sums[x] = rules.lambda_(x)
            rules.lambda_on[arc] = rules.lambda_message(x, record.lambda_[x], arc)
        elif x in rules.observed:
            rules.pi_on[arc] = rules.findings[x]
        else:
            down.append(arc)
    if down:
        if x not in record.pi:
            record.pi[x] = rules.pi(x)
        for j, message in enumerate(rules.pi_messages(x, record.pi[x], down)):
            rules.pi_on[down[j]], record.pi_sums[down[j]] = message
