"""The algorithms, behind one function."""

from collections.abc import Callable, Mapping
from functools import cache
from inspect import signature
from typing import Any

from ..model.errors import ImpossibleEvidence, Refusal
from ..model.evidence import Findings, read_evidence
from ..model.limits import Budget
from ..model.network import Network
from ..model.wording import listed, quoted
from .conflict import name_conflict
from .pearl import pearl
from .result import Result

Algorithm = Callable[..., Result]
"""`(network, evidence, budget, *, its own options)`. It raises ImpossibleEvidence when P(evidence) = 0."""

ALGORITHMS: dict[str, Algorithm] = {"pearl": pearl}


def infer(
    network: Network,
    evidence: Findings | None = None,
    *,
    algorithm: str = "auto",
    options: Mapping[str, Any] | None = None,
    budget: Budget | None = None,
) -> Result:
    """Every variable's belief given the evidence, with the trace of how it was reached."""
    findings, options, budget = read_evidence(network, evidence or {}), options or {}, budget or Budget()
    name = _choose(algorithm)
    _check_options(name, options)
    try:
        return ALGORITHMS[name](network, findings, budget, **options)
    except ImpossibleEvidence:
        raise name_conflict(network, findings, lambda part: ALGORITHMS[name](network, part, budget)) from None


def _choose(algorithm: str) -> str:
    if algorithm == "auto":
        return "pearl"
    if algorithm not in ALGORITHMS:
        raise Refusal(f"There is no algorithm {quoted(algorithm)}. Choose {listed(['auto', *ALGORITHMS], word='or')}.")
    return algorithm


def _check_options(algorithm: str, options: Mapping[str, Any]) -> None:
    known = _option_names(algorithm)
    for option in options:
        if option not in known:
            takes = listed(known) or "none"
            raise Refusal(f"The algorithm {algorithm} has no option {quoted(option)}. It takes {takes}.")


@cache
def _option_names(algorithm: str) -> list[str]:
    parameters = signature(ALGORITHMS[algorithm]).parameters.values()
    return [each.name for each in parameters if each.kind is each.KEYWORD_ONLY]
