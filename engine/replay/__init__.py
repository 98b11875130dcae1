"""A result as the player needs it: an outline of the trace, and the scripts that play it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..inference.pearl_trace import PearlTrace
from ..inference.result import Result, Window, node_data, route_data
from ..inference.trace import Trace
from ..model.limits import Budget
from .frames import Script, message_data
from .pearl import pearl_changes, pearl_run


class Narrator(NamedTuple):
    """How one kind of trace is played. `changes` is None where a click replays the whole run."""

    run: Callable[[Any], Script]
    changes: Callable[[Any, Any, Budget], Script] | None


NARRATORS: dict[type[Trace], Narrator] = {PearlTrace: Narrator(pearl_run, pearl_changes)}


def replay(result: Result, earlier: Result | None, budget: Budget, window: Window) -> dict[str, Any]:
    """`earlier` is the same algorithm's answer on the same network before the click, if there was one."""
    trace, narrator = result.trace, NARRATORS[type(result.trace)]
    data = result.to_data() | {"before": earlier and earlier.beliefs, "nodes": node_data(trace)}
    if len(trace) > window.steps:
        too_long = Script(f"This run has {len(trace):,} messages, which is too many to play.", [])
        return data | {"messages": [], "run": too_long.to_data(), "change": None}
    change = earlier and narrator.changes and narrator.changes(trace, earlier.trace, budget)
    return data | {
        "messages": [route_data(trace, step) | message_data(trace.message(step)) for step in trace.ids],
        "run": narrator.run(trace).to_data(),
        "change": change.to_data() if change else None,
    }
