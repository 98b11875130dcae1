"""Loopy belief propagation in the player."""

from typing import cast

from ..inference.approximation import Approximation
from ..inference.loopy_trace import LoopyTrace
from .frames import Script
from .iterations import iteration_frames


def loopy_run(result: Approximation) -> Script:
    trace = cast(LoopyTrace, result.trace)
    if trace.network.directed:
        start = "each belief comes from the variable's own table and finding, as if its parents' states were all even"
    else:
        start = "each belief comes from the variable's own factor and finding alone"
    how, damping = trace.run.schedule.how, trace.run.given.damping
    if damping:
        how += f" Damping keeps {100 * damping:g}% of each old message."
    opening = f"Iteration 0: every message starts uniform, so {start}."
    return Script(opening, iteration_frames(result, trace.steps_of, how))
