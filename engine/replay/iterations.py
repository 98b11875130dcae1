"""Any iterative run in the player: a frame for each iteration that the run kept."""

from collections.abc import Callable

from ..inference.approximation import Approximation
from ..working.latex import figure
from ..working.terms import Number
from .frames import Frame


def iteration_frames(result: Approximation, steps_of: Callable[[int], range], how: str) -> list[Frame]:
    """`steps_of(t)` are the steps of iteration t, and `how` says in a sentence how they are sent.

    Within iteration t a variable's subjects start with `at:t:`.
    """
    at, changes = result.progress.at, result.progress.changes or ()
    frames = [
        Frame(
            group="Iterations",
            kind="iteration",
            label=str(t),
            caption=f"Iteration {t:,}: {how} The largest change is {figure(Number(changes[t - 1]), 2)}.",
            steps=(steps_of(t).start, steps_of(t).stop),
            act={"title": f"Iteration {t:,} of {at[-1]:,}", "given": {}, "prefix": f"at:{t}:", "snapshot": place},
        )
        for place, t in enumerate(at)
        if t
    ]
    frames[-1].note = result.warning or "That is within the tolerance, so the run stops."
    return frames
