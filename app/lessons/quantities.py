"""The figures that a lesson may ask the engine for, as NAME(ARGUMENT). Each is a number or a list of them."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from belieflab.engine import ImpossibleEvidence, Refusal, explain, infer
from belieflab.engine.model.evidence import find_state
from belieflab.engine.model.wording import listed, quoted
from belieflab.engine.working.terms import Number

from .figures import Figure


def probability(figure: Figure, argument: str) -> float:
    """P(A=a, B=b | C=c): exact, whatever the figure's evidence and algorithm."""
    asked, given = (_states(figure, part) for part in argument.partition("|")[::2])
    condition = _log_probability(figure, given)
    if any(given.get(name, state) != state for name, state in asked.items()):
        return 0
    try:
        return math.exp(_log_probability(figure, given | asked) - condition)
    except ImpossibleEvidence:
        return 0


def _log_probability(figure: Figure, states: Mapping[str, str]) -> float:
    return infer(figure.network, states, budget=figure.budget()).log_evidence or 0


def _states(figure: Figure, text: str) -> dict[str, str]:
    states = {}
    for pair in filter(str.strip, text.split(",")):
        name, _, state = map(str.strip, pair.partition("="))
        find_state(figure.network[name], state)
        states[name] = state
    return states


def belief(figure: Figure, argument: str) -> list[float]:
    """belief(X) or belief(X=x), by the figure's own algorithm and evidence."""
    name, equals, state = map(str.strip, argument.partition("="))
    variable = figure.network[name]
    if name not in figure.result.beliefs:
        raise Refusal(f"An uncut loop leaves {quoted(name)} without a belief.")
    beliefs = list(figure.result.beliefs[name].values())
    return [beliefs[find_state(variable, state)]] if equals else beliefs


def message(figure: Figure, route: str) -> Any:
    """message(A -> B), as one gets it by hand."""
    values, log_scale = figure.result.trace.message(figure.message(route))
    return values * np.exp(log_scale)


def working(figure: Figure, subject: str) -> list[float]:
    """What the first block of a subject's working comes to, entry by entry."""
    blocks = explain(figure.result, subject).blocks
    values = [equation.value for block in blocks[:1] for equation in block.equations]
    return [value.value * 10.0**value.exponent for value in values if isinstance(value, Number)]


def evidence(figure: Figure, _: str) -> Any:
    if figure.result.log_evidence is None:
        raise Refusal("Only an exact algorithm gives the probability of the evidence.")
    return np.exp(figure.result.log_evidence)


def entries(figure: Figure, _: str) -> list[int]:
    """The size of each clique's, region's or variable's table of beliefs."""
    return [math.prod(len(figure.network[x].states) for x in node.scope) for node in figure.result.trace.nodes]


def field(figure: Figure, path: str) -> Any:
    """field(diagnostics.iterations): a part of the engine's answer. A list's items are numbered from 1."""
    found: Any = figure.computed
    for key in path.split("."):
        if isinstance(found, list | tuple):
            found = {str(count): each for count, each in enumerate(found, 1)}
        if not isinstance(found, dict) or key not in found:
            known = f" It has {listed(list(found), most=20)}." if isinstance(found, dict) else ""
            raise Refusal(f"The figure's answer has no {quoted(key)} in {quoted(path)}.{known}")
        found = found[key]
    return found


QUANTITIES: dict[str, Callable[[Figure, str], Any]] = {
    "P": probability,
    "belief": belief,
    "message": message,
    "pi": lambda figure, name: working(figure, f"pi:{name}"),
    "lambda": lambda figure, name: working(figure, f"lambda:{name}"),
    "working": working,
    "evidence": evidence,
    "messages": lambda figure, _: len(figure.result.trace),
    "entries": entries,
    "field": field,
}
