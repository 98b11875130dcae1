"""Which findings make the evidence impossible."""

from collections.abc import Callable

import numpy as np

from ..model.errors import ImpossibleEvidence, Refusal
from ..model.evidence import Evidence
from ..model.network import Network
from ..model.wording import listed

SEARCH_EFFORT = 100_000
"""Variables visited in all while narrowing the conflict down. Past it, some innocent findings may stay named."""


def name_conflict(network: Network, evidence: Evidence, run: Callable[[Evidence], object]) -> ImpossibleEvidence:
    """The error for impossible evidence. `run` answers a part of it, or raises."""
    conflict = _narrowed(_suspects(network, evidence), lambda part: _impossible(run, evidence.only(part)), len(network))
    findings = listed([evidence.describe(network, x) for x in conflict], most=12)
    problem = "cannot happen" if len(conflict) == 1 else "cannot happen together"
    message = f"The evidence is impossible: {findings} {problem}, as the tables give that probability 0."
    return ImpossibleEvidence(message, [network.names[x] for x in conflict])


def _suspects(network: Network, evidence: Evidence) -> list[int]:
    """A finding can only conflict if it rules a state out, on a variable of some table that holds a zero.

    Often one table is enough to show the conflict, which spares a long search.
    """
    with_zeros = [x for x, variable in enumerate(network.variables) if not variable.table.all()]
    enough = next(([x] for x in with_zeros if _rules_out_table(network, evidence, x)), with_zeros)
    near_zeros = {member for x in enough for member in (x, *network.parents[x])}
    return [x for x, finding in evidence.findings.items() if x in near_zeros and not finding.all()]


def _rules_out_table(network: Network, evidence: Evidence, x: int) -> bool:
    """The findings on x and its parents leave none of the positive entries of P(x | parents)."""
    possible = network.variables[x].table > 0
    for member in (*network.parents[x], x):
        allowed = evidence.findings[member] > 0 if member in evidence.findings else np.s_[:]
        possible = np.logical_or.reduce(possible.reshape(network.sizes[member], -1)[allowed])
    return not possible.any()


def _narrowed(suspects: list[int], impossible: Callable[[list[int]], bool], cost: int) -> list[int]:
    """Drop halves, then quarters, and so on to single findings, wherever the rest stay impossible."""
    tries, size = max(SEARCH_EFFORT // cost, 30), len(suspects)
    while size > 1:
        size = (size + 1) // 2
        for start in reversed(range(0, len(suspects), size)):
            rest = suspects[:start] + suspects[start + size :]
            tries -= 1
            if tries >= 0 and rest and impossible(rest):
                suspects = rest
    return suspects


def _impossible(run: Callable[[Evidence], object], evidence: Evidence) -> bool:
    try:
        run(evidence)
    except Refusal as refusal:
        return isinstance(refusal, ImpossibleEvidence)
    return False
