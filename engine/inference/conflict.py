"""Which findings make the evidence impossible."""

from collections.abc import Callable

import numpy as np

from ..model.errors import ImpossibleEvidence, Refusal
from ..model.evidence import Evidence
from ..model.network import Factor, Network
from ..model.wording import listed
from ..structure.ancestry import ancestors

SEARCH_EFFORT = 100_000
"""Variables visited in all while narrowing the conflict down. Past it, some innocent findings may stay named."""


def name_conflict(network: Network, evidence: Evidence, run: Callable[[Evidence], object]) -> ImpossibleEvidence:
    """The error for impossible evidence. `run` answers a part of it, or raises.

    An intervention holds with or without its finding, so any that may play a part is named.
    """
    if not network.directed and (not evidence.findings or _impossible(run, evidence.only([]))):
        return ImpossibleEvidence("The factors contradict each other: their product is 0 for every joint state.")
    conflict = _narrowed(_suspects(network, evidence), lambda part: _impossible(run, evidence.only(part)), len(network))
    conflict += [x for x in ancestors(network, conflict) if x in evidence.wording and x not in conflict]
    findings = listed([evidence.describe(network, x) for x in conflict], most=12)
    problem = "cannot happen" if len(conflict) == 1 else "cannot happen together"
    message = f"The evidence is impossible: {findings} {problem}, as the tables give that probability 0."
    return ImpossibleEvidence(message, [network.names[x] for x in conflict])


def _suspects(network: Network, evidence: Evidence) -> list[int]:
    """A finding can only conflict if it rules a state out, on a variable of some table that holds a zero.

    Often one table is enough to show the conflict, which spares a long search.
    """
    with_zeros = [factor for factor in network.factors if not factor.values.all()]
    enough = next(([factor] for factor in with_zeros if _rules_out(network, evidence, factor)), with_zeros)
    near_zeros = {x for factor in enough for x in factor.scope}
    return [x for x, finding in evidence.findings.items() if x in near_zeros and not finding.all()]


def _rules_out(network: Network, evidence: Evidence, factor: Factor) -> bool:
    """The findings on a factor's variables leave none of its positive entries."""
    possible = factor.values > 0
    for member in factor.scope:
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
