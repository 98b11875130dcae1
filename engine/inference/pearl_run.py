"""One run of Pearl's rules: each message sent once, in its turn."""

import math
from collections.abc import Collection, Sequence

import numpy as np

from ..model.errors import ImpossibleEvidence
from ..model.evidence import Evidence
from ..model.limits import Budget
from ..model.network import Array, Network
from .arithmetic import FLOATS, LOGARITHMS
from .pearl_rules import Rules
from .pearl_trace import PearlTrace, Record
from .schedule import Arcs, Schedule


def propagate(network: Network, evidence: Evidence, budget: Budget, silent: Collection[int] = ()) -> PearlTrace:
    """Send every message in floats, and again in logarithms if a product may have left their range."""
    schedule = Schedule(network.compiled(Arcs), evidence.observed, silent)
    with np.errstate(all="ignore"):
        record = _run(Rules(network, evidence, FLOATS), schedule, budget)
        if not record.rules.stayed_in_range():
            record = _run(Rules(network, evidence, LOGARITHMS), schedule, budget)
    return PearlTrace(network, evidence, record)


def conclude(record: Record) -> tuple[Array, float]:
    """BEL(x) = α λ(x) π(x) for all variables end to end, and ln P(evidence)."""
    rules, variables = record.rules, range(len(record.pi))
    lambda_, pi = (np.concatenate([support[x] for x in variables]) for support in (record.lambda_, record.pi))
    with np.errstate(all="ignore"):
        beliefs, log_sums = rules.arithmetic.shares(rules.arithmetic.times(lambda_, pi), rules.layout.beliefs)
    if not math.isfinite(sum(logs := (log_sums + record.lambda_sums).tolist())):
        raise ImpossibleEvidence
    return beliefs, _log_evidence(record, logs)


def _log_evidence(record: Record, logs: list[float]) -> float:
    """`logs[x]` is ln Σ_x λ(x) π(x).

    Leave out the arcs that an observation cuts or that have no evidence below. On the rest, the first messages flow
    towards one variable of each piece, and its sum times all that was divided out of them is the piece's probability.
    """
    rules, parent, child, crossed = record.rules, record.rules.arcs.parent, record.rules.arcs.child, set()
    for turns in record.rounds:
        for x, arcs in turns:
            arc = arcs[0]
            informed = record.lambda_[child[arc]] is not rules.ones[child[arc]]
            if informed and arc not in crossed and parent[arc] not in rules.observed:
                crossed.add(arc)
                logs[x] = record.pi_sums[arc] if x == parent[arc] else record.lambda_sums[x]
    return math.fsum(logs)


def _run(rules: Rules, schedule: Schedule, budget: Budget) -> Record:
    record = Record(rules, schedule)
    for turns in schedule.rounds():
        for x, arcs in turns:
            _send(record, x, arcs, budget)
        record.rounds.append(turns)
    for x in range(len(rules.tables)):
        if x not in record.pi:
            record.pi[x] = rules.pi(x)
        if x not in record.lambda_:
            record.lambda_[x], record.lambda_sums[x] = rules.lambda_(x)
    return record


def _send(record: Record, x: int, arcs: Sequence[int], budget: Budget) -> None:
    rules, down = record.rules, []
    for arc in arcs:
        budget.check()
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
