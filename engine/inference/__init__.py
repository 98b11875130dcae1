"""The algorithms, behind one function."""

from collections.abc import Callable, Mapping
from functools import cache
from inspect import signature
from typing import Any, cast

from ..model.errors import ImpossibleEvidence, Refusal
from ..model.evidence import Evidence, Findings, read_evidence
from ..model.intervention import intervene
from ..model.limits import Budget
from ..model.network import Network
from ..model.wording import listed, quoted
from ..structure.loops import is_polytree
from .conflict import name_conflict
from .cutset import cutset
from .forward import likelihood, rejection
from .gbp import gbp
from .gibbs import gibbs
from .jointree import jointree
from .loopy import loopy
from .mpe import Explanation, mpe
from .pearl import pearl
from .result import Result

Algorithm = Callable[..., Result]
"""`(network, evidence, budget, *, its own options)`. It raises ImpossibleEvidence when P(evidence) = 0."""

ALGORITHMS: dict[str, Algorithm] = {
    "pearl": pearl,
    "jointree": jointree,
    "cutset": cutset,
    "mpe": mpe,
    "loopy": loopy,
    "gbp": gbp,
    "gibbs": gibbs,
    "rejection": rejection,
    "likelihood": likelihood,
}

DIRECTED = {"pearl", "cutset", "rejection", "likelihood"}
"""The algorithms that need a Bayesian network."""


def infer(
    network: Network,
    evidence: Findings | None = None,
    *,
    do: Mapping[str, str] | None = None,
    algorithm: str = "auto",
    options: Mapping[str, Any] | None = None,
    budget: Budget | None = None,
) -> Result:
    """Every variable's belief given the evidence, with the trace of how it was reached. `do` forces states."""
    findings, options, budget = read_evidence(network, evidence or {}), options or {}, budget or Budget()
    if do:
        network, findings = intervene(network, findings, do)
    name = _choose(algorithm, network)
    _check_options(name, options)
    return _answer(name, network, findings, budget, options)


def exactly(network: Network, evidence: Evidence, budget: Budget) -> Result:
    """The exact answer to a question that another algorithm was asked."""
    return _answer(_choose("auto", network), network, evidence, budget, {})


def _answer(name: str, network: Network, evidence: Evidence, budget: Budget, options: Mapping[str, Any]) -> Result:
    try:
        return ALGORITHMS[name](network, evidence, budget, **options)
    except ImpossibleEvidence:
        exact = ALGORITHMS[_choose("auto", network)]  # a part of the evidence may leave a loop uncut
        raise name_conflict(network, evidence, lambda part: exact(network, part, budget)) from None


def most_probable(
    network: Network,
    evidence: Findings | None = None,
    *,
    do: Mapping[str, str] | None = None,
    budget: Budget | None = None,
) -> Explanation:
    """The most probable state of all variables together, as `assignment`, with its joint `log_probability`."""
    return cast(Explanation, infer(network, evidence, do=do, algorithm="mpe", budget=budget))


def _choose(algorithm: str, network: Network) -> str:
    if algorithm == "auto":
        return "pearl" if network.directed and is_polytree(network) else "jointree"
    if algorithm not in ALGORITHMS:
        choices = listed(["auto", *ALGORITHMS], most=len(ALGORITHMS) + 1, word="or")
        raise Refusal(f"There is no algorithm {quoted(algorithm)}. Choose {choices}.")
    if algorithm in DIRECTED:
        network.require_directed(f"The algorithm {algorithm}")
    return algorithm


def _check_options(algorithm: str, options: Mapping[str, Any]) -> None:
    for option in options:
        if option not in (known := option_defaults(algorithm)):
            takes = listed(list(known)) or "none"
            raise Refusal(f"The algorithm {algorithm} has no option {quoted(option)}. It takes {takes}.")


@cache
def option_defaults(algorithm: str) -> Mapping[str, Any]:
    parameters = signature(ALGORITHMS[algorithm]).parameters.values()
    return {each.name: each.default for each in parameters if each.kind is each.KEYWORD_ONLY}
