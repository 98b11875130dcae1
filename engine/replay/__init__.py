"""A result as the player needs it: an outline of the trace, and the scripts that play it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from ..inference.approximation import Approximation
from ..inference.result import Result, Window, node_data, route_data
from ..inference.trace import Trace
from ..model.errors import LimitExceeded
from ..model.limits import Budget
from ..structure.loops import find_loop, is_polytree
from .beside import beside
from .cliques import cliques_changes, cliques_run
from .cutset import cutset_run
from .frames import Script, message_data
from .gbp import gbp_run
from .loopy import loopy_run
from .pearl import pearl_changes, pearl_run
from .sampling import sampling_run


class Narrator(NamedTuple):
    """How one kind of trace is played. `changes` is None where a click replays the whole run."""

    run: Callable[[Any], Script]
    changes: Callable[[Any, Any, Budget], Script | None] | None


NARRATORS = {
    "pearl": Narrator(pearl_run, pearl_changes),
    "jointree": Narrator(cliques_run, cliques_changes),
    "mpe": Narrator(cliques_run, cliques_changes),
    "cutset": Narrator(cutset_run, None),
}

APPROXIMATE: dict[str, Callable[[Approximation], Script]] = {
    "loopy": loopy_run,
    "gbp": gbp_run,
    **dict.fromkeys(("gibbs", "rejection", "likelihood"), sampling_run),
}

MOST_SENT = 1500
"""Of an iterative run's messages the page gets this many at once, and asks for the rest by range."""


def replay(result: Result, earlier: Result | None, budget: Budget, window: Window) -> dict[str, Any]:
    """`earlier` is the same algorithm's answer on the same network before the click, if there was one."""
    trace = result.trace
    if isinstance(result, Approximation):
        run, change, extra = APPROXIMATE[result.algorithm](result), None, beside(result, budget)
        sent = max(
            (frame.steps[1] - 1 for frame in run.frames if frame.steps and frame.steps[1] <= MOST_SENT), default=0
        )
    else:
        run, change = _scripts(result, earlier, budget, window)
        sent, extra = max((frame.step or 0 for frame in run.frames), default=0), {"before": earlier and earlier.beliefs}
    return result.to_data() | {
        "before": None,
        "loops": _loops(result),
        "nodes": node_data(trace),
        "messages": messages_data(trace, sent),
        "run": run.to_data(),
        "change": change and change.to_data(),
        **trace.extra,
        **extra,
    }


def messages_data(trace: Trace, count: int) -> list[dict[str, Any]]:
    return [route_data(trace, step) | message_data(trace.message(step)) for step in trace.ids[:count]]


def whole_script(result: Result) -> Script:
    """The frames of a run from its start, however many there are."""
    if isinstance(result, Approximation):
        return APPROXIMATE[result.algorithm](result)
    return NARRATORS[result.algorithm].run(result.trace)


def plays_changes(result: Result) -> bool:
    """Whether the answer before the click is of any use in playing this one."""
    return result.algorithm in NARRATORS and NARRATORS[result.algorithm].changes is not None


def _scripts(result: Result, earlier: Result | None, budget: Budget, window: Window) -> tuple[Script, Script | None]:
    trace, narrator = result.trace, NARRATORS[result.algorithm]
    run = narrator.run(trace) if narrator.changes is None or len(trace) <= window.steps else None
    if run is None or any((frame.step or 0) > window.steps for frame in run.frames):
        return Script(f"This run has {len(trace):,} messages, which is too many to play.", []), None
    with suppress(LimitExceeded):  # the answer stands, even if there is no time left to compare it
        if earlier and narrator.changes:
            return run, narrator.changes(trace, earlier.trace, budget)
    return run, None


def _loops(result: Result) -> str:
    network, observed = result.trace.network, result.trace.evidence.observed
    if not network.directed:
        return "uncut"
    if result.status != "partial" and is_polytree(network):
        return "none"
    return "uncut" if result.status == "partial" or not observed or find_loop(network, observed) else "cut"
