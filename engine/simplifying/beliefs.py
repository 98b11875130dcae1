"""What a simplification does to the beliefs under some evidence."""

from dataclasses import dataclass

import numpy as np

from ..inference import infer
from ..inference.arithmetic import log
from ..inference.result import Beliefs
from ..model.errors import ImpossibleEvidence
from ..model.evidence import Findings
from ..model.limits import Budget
from ..model.network import Network
from ..working.equations import WITH_NUMBERS, worked
from ..working.latex import text
from ..working.sheet import Block, Equation, Input, Working
from ..working.terms import Number, apply
from .pairing import check_pair


@dataclass(frozen=True)
class Side:
    """One network's exact beliefs, or why it has none: it finds the evidence `impossible`."""

    beliefs: Beliefs | None
    impossible: str | None = None


@dataclass(frozen=True)
class BeliefErrors:
    """`errors` has each original variable's largest gap between its two beliefs, if both networks have beliefs."""

    before: Side
    after: Side
    errors: dict[str, float]


def belief_errors(
    original: Network, simplified: Network, evidence: Findings | None = None, *, budget: Budget | None = None
) -> BeliefErrors:
    check_pair(original, simplified)
    before, after = (_side(network, evidence, budget) for network in (original, simplified))
    errors = {
        name: max(abs(p - after.beliefs[name][state]) for state, p in belief.items())
        for name, belief in (before.beliefs or {}).items()
        if after.beliefs
    }
    return BeliefErrors(before, after, errors)


def _side(network: Network, evidence: Findings | None, budget: Budget | None) -> Side:
    try:
        return Side(infer(network, evidence, budget=budget).beliefs)
    except ImpossibleEvidence as refusal:
        return Side(None, str(refusal))


def error_working(original: Network, found: BeliefErrors, name: str, start: int = 0) -> Working:
    variable, sides = original[name], {"before": found.before.beliefs, "after": found.after.beliefs}
    working = Working(
        subject=f"error:{name}",
        kind="error",
        name="Error",
        title=f"Error in the belief of {variable.title}",
        meaning="How far the simplified network's belief, Q, is from the original's, P, under this evidence. "
        "The error is the largest gap in any state.",
        start=start,
        entries=len(variable.states),
    )
    for (side, beliefs), letter, source in zip(sides.items(), "PQ", ["original", "simplified"], strict=True):
        if beliefs is None:
            raise ImpossibleEvidence(f"The {source} network has no beliefs, since it finds the evidence impossible.")
        logs, symbol = log(np.array(list(beliefs[name].values()))), rf"{letter}({text(variable.title)} \mid e)"
        working.cite(Input(f"{side}:belief:{name}", "belief", symbol, f"in the {source} network", logs, [name]))
    p, q = (working.mark(index, rf"{letter}(x \mid e)") for index, letter in enumerate("PQ"))
    working.rules = [rf"\mathrm{{gap}}(x) = \left| {p} - {q} \right|"]
    working.blocks = [Block(WITH_NUMBERS, [_gap(working, variable.states[i], i) for i in working.page])]
    return working


def _gap(working: Working, state: str, entry: int) -> Equation:
    low, high = sorted((working.number(index, entry) for index in (0, 1)), key=_value)
    return worked(rf"\mathrm{{gap}}({text(state)})", apply("difference", [high, low]), _value(high) - _value(low))


def _value(number: Number) -> float:
    return number.value * 10.0**number.exponent
