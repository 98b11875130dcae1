"""A result as the player needs it: an outline of the trace, and the scripts that play it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..inference.cutset import CutsetTrace
from ..inference.jointree_trace import JoinTreeTrace
from ..inference.mpe import MaxProductTrace
from ..inference.pearl_trace import PearlTrace
from ..inference.result import Result, Window, node_data, route_data
from ..inference.trace import Trace
from ..model.limits import Budget
from ..structure.loops import find_loop, is_polytree
from .cliques import cliques_changes, cliques_run
from .cutset import cutset_run
from .frames import Script, message_data
from .pearl import pearl_changes, pearl_run


class Narrator(NamedTuple):
    """How one kind of trace is played. `changes` is None where a click replays the whole run."""

    run: Callable[[Any], Script]
    changes: Callable[[Any, Any, Budget], Script | None] | None


NARRATORS: dict[type[Trace], Narrator] = {
    PearlTrace: Narrator(pearl_run, pearl_changes),
    JoinTreeTrace: Narrator(cliques_run, cliques_changes),
    MaxProductTrace: Narrator(cliques_run, cliques_changes),
    CutsetTrace: Narrator(cutset_run, None),
}


def replay(result: Result, earlier: Result | None, budget: Budget, window: Window) -> dict[str, Any]:
    """`earlier` is the same algorithm's answer on the same network before the click, if there was one."""
    trace, narrator = result.trace, NARRATORS[type(result.trace)]
    run = narrator.run(trace) if narrator.changes is None or len(trace) <= window.steps else None
    played = range(1, 1 + max((frame.step or 0 for frame in run.frames), default=0)) if run else range(0)
    if run is None or len(played) > window.steps:
        run, played = Script(f"This run has {len(trace):,} messages, which is too many to play.", []), range(0)
    change = (
        earlier and narrator.changes and len(played) == len(trace) and narrator.changes(trace, earlier.trace, budget)
    )
    return result.to_data() | {
        "before": earlier and earlier.beliefs,
        "loops": _loops(result),
        "nodes": node_data(trace),
        "messages": [route_data(trace, step) | message_data(trace.message(step)) for step in played],
        "run": run.to_data(),
        "change": change.to_data() if change else None,
        **trace.extra,
    }


def _loops(result: Result) -> str:
    network, observed = result.trace.network, result.trace.evidence.observed
    if result.status != "partial" and is_polytree(network):
        return "none"
    return "uncut" if result.status == "partial" or not observed or find_loop(network, observed) else "cut"
