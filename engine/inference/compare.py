"""Every algorithm that applies, on one question, side by side."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from time import monotonic, perf_counter

from ..model.errors import ImpossibleEvidence, InvalidEvidence, Refusal
from ..model.evidence import Findings
from ..model.limits import Budget
from ..model.network import Network
from . import ALGORITHMS, DIRECTED, infer
from .approximation import Approximation
from .result import Beliefs


@dataclass(frozen=True, kw_only=True)
class Contender:
    """With its default options. `status` is "refused" where it gave no answer, and `reason` says why.

    `error` is the largest gap between one of its beliefs and the exact one. `seconds` includes any compiling.
    """

    algorithm: str
    status: str
    reason: str
    beliefs: Beliefs | None = None
    warning: str | None = None
    error: float | None = None
    messages: int | None = None
    seconds: float | None = None


def compare(
    network: Network,
    evidence: Findings | None = None,
    *,
    do: Mapping[str, str] | None = None,
    budget: Budget | None = None,
) -> list[Contender]:
    """Each may take twice its share of the time that is left, but leaves some for the rest."""
    budget, contenders = budget or Budget(), []
    names = [name for name in ALGORITHMS if name != "mpe" and (network.directed or name not in DIRECTED)]
    for place, name in enumerate(names):
        seconds = round(max(budget.deadline - monotonic(), 0) * 2 / (len(names) - place + 2), 2)
        contenders.append(_run(network, evidence, do, name, Budget(replace(budget.limits, seconds=seconds))))
    exact = next((each.beliefs for each in contenders if each.status == "exact"), None)
    return [
        replace(each, error=largest_error(each.beliefs, exact)) if each.beliefs and exact else each
        for each in contenders
    ]


def largest_error(beliefs: Beliefs, exact: Beliefs) -> float:
    return max(abs(p - exact[name][state]) for name, belief in beliefs.items() for state, p in belief.items())


def _run(
    network: Network, evidence: Findings | None, do: Mapping[str, str] | None, name: str, budget: Budget
) -> Contender:
    start = perf_counter()
    try:
        result = infer(network, evidence, do=do, algorithm=name, budget=budget)
    except (InvalidEvidence, ImpossibleEvidence):
        raise
    except Refusal as refusal:
        return Contender(algorithm=name, status="refused", reason=str(refusal))
    return Contender(
        algorithm=name,
        status=result.status,
        reason=result.reason,
        beliefs=result.beliefs,
        warning=result.warning if isinstance(result, Approximation) else None,
        seconds=perf_counter() - start,
        messages=len(result.trace),
    )
