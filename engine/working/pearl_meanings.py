"""What each of Pearl's quantities means, in a sentence or two."""

import math
from collections.abc import Sequence

import numpy as np

from ..inference.pearl_trace import PearlTrace
from ..model.evidence import FORCED
from ..model.network import Array, Variable
from ..model.wording import listed
from .latex import figure
from .pearl_sources import findings_behind, from_children, from_parents
from .terms import from_log


def lambda_message(trace: PearlTrace, step: int) -> str:
    x, u, _ = trace.ends(step)
    child, parent = trace.network.variables[x], trace.network.variables[u]
    if trace.has_nothing_below(x):
        return (
            f"There is no evidence at or below {child.title}, so this message is flat: it tells {parent.title} nothing."
        )
    findings = _named(trace, findings_behind(trace, [step]))
    what = (
        f"In proportion to how likely the evidence on {child.title}'s side ({findings}) is, "
        f"for each state of {parent.title}."
    )
    if u in trace.evidence.observed:
        fixed = f"{parent.title} is {trace.evidence.status(u)}"
        return f"{what} {fixed}, so the message stops there and counts only towards P(evidence)."
    return f"{what} {_contrast(parent, trace.log_message(step))}"


def pi_message(trace: PearlTrace, step: int) -> str:
    x, y, _ = trace.ends(step)
    parent, child = trace.network.titles([x, y])
    if x in trace.evidence.observed:
        return f"{parent} is {trace.evidence.status(x)}, so it tells {child} its state at once, without waiting."
    if findings := findings_behind(trace, [step]):
        return (
            f"The probability of each state of {parent}, given the evidence on its side of this arc "
            f"({_named(trace, findings)}). It leaves out what {child} said, so that nothing is counted twice."
        )
    return f"The probability of each state of {parent} before any evidence, as there is none on its side of this arc."


def pi(trace: PearlTrace, x: int) -> str:
    name = trace.network.variables[x].title
    if trace.evidence.wording.get(x) == FORCED:
        return f"The intervention cuts the arcs into {name}, and makes its state certain."
    if not trace.network.parents[x]:
        return f"{name} has no parents, so its causal support is its prior."
    if findings := findings_behind(trace, from_parents(trace, x)):
        return (
            f"The probability of each state of {name}, given the evidence through its parents: "
            f"{_named(trace, findings)}."
        )
    return f"What its parents predict for {name}. No evidence reaches it that way, so this is its prior probability."


def lambda_(trace: PearlTrace, x: int) -> str:
    variable = trace.network.variables[x]
    if x in trace.evidence.observed:
        return f"{variable.title} is {trace.evidence.status(x)}, so λ is 1 for that state and 0 for the rest."
    if trace.has_nothing_below(x):
        return f"There is no evidence at or below {variable.title}, so λ is all ones and favours no state."
    fixed, _, below = _sides(trace, x)
    return (
        f"{fixed}λ is in proportion to how likely the evidence through {variable.title}'s children ({below}) is, "
        f"for each of its states. {_contrast(variable, trace.log_lambda(x))}"
    )


def belief(trace: PearlTrace, x: int) -> str:
    name = trace.network.variables[x].title
    if x in trace.evidence.observed:
        return f"{name} is {trace.evidence.status(x)}: λ rules out every other state, whatever π had predicted."
    fixed, above, below = _sides(trace, x)
    return (
        f"{fixed}{name} splits the evidence in two: E⁺ through its parents ({above}) and E⁻ through its children "
        f"({below}). Given {name} the two are independent, so Bayes' rule multiplies what each says."
    )


def _sides(trace: PearlTrace, x: int) -> tuple[str, str, str]:
    """The findings that cut a loop through x and so reach it both ways, as a sentence's opening; then E⁺ and E⁻.

    A likelihood on x acts as one more child would.
    """
    above = findings_behind(trace, from_parents(trace, x))
    below = [x] * (x in trace.evidence.findings) + findings_behind(trace, from_children(trace, x))
    both = set(above).intersection(below)
    fixed = f"With {_named(trace, sorted(both))} cutting the loop, " if both else ""
    return fixed, _named(trace, [u for u in above if u not in both]), _named(trace, [u for u in below if u not in both])


def _named(trace: PearlTrace, findings: Sequence[int]) -> str:
    return listed([trace.evidence.describe(trace.network, x) for x in findings], most=4) or "none"


def _contrast(variable: Variable, logs: Array) -> str:
    best, worst = (f"{variable.title} = {variable.states[i]}" for i in (np.argmax(logs), np.argmin(logs)))
    gap = float(logs.max() - logs.min())
    if gap == math.inf:
        return f"It rules out {worst}."
    if gap < 1e-9:
        return "It is equally likely for all of them, so it changes nothing."
    if gap < 0.01:
        return f"It is barely more likely if {best} than if {worst}."
    times = f"{float(figure(from_log(gap), 3)):,.12g}" if gap < 20 else figure(from_log(gap), 3)
    return f"It is about {times} times as likely if {best} as if {worst}."
