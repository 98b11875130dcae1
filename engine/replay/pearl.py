"""Pearl's algorithm in the player, with the reason wherever a wave of messages stops."""

from collections.abc import Set

from ..inference.pearl_trace import PearlTrace
from ..model.limits import Budget
from ..model.wording import listed
from .frames import Script
from .scripts import changes, whole_run

OPENING = "At the start, each root has its prior as π and each leaf has all ones as λ."


def pearl_run(trace: PearlTrace) -> Script:
    frames = whole_run(trace)
    for step, frame in zip(trace.ids, frames, strict=True):
        frame.note = _absorbed(trace, step)
    return Script(OPENING if frames else "There are no arcs, so no messages are needed.", frames)


def pearl_changes(trace: PearlTrace, earlier: PearlTrace, budget: Budget) -> Script | None:
    return changes(trace, earlier, lambda step, changed: _why_it_stops(trace, step, changed), budget)


def _absorbed(trace: PearlTrace, step: int) -> str | None:
    x = trace.ends(step)[1]
    if x in trace.evidence.observed and not trace.is_pi(step):
        return (
            f"It stops there: {trace.network.variables[x].title} is {trace.evidence.status(x)}, "
            "so news from a child cannot move it."
        )
    return None


def _why_it_stops(trace: PearlTrace, step: int, changed: Set[int]) -> str | None:
    (sender, x, _), network = trace.ends(step), trace.network
    name, arcs = network.variables[x].title, trace.arcs
    onward = {y: arc for arc in arcs.around[x] if (y := arcs.parent[arc] + arcs.child[arc] - x) != sender}
    unmoved = [y for y, arc in onward.items() if changed.isdisjoint(trace.heard_by(y, [arc]))]
    parents = [y for y in unmoved if arcs.child[onward[y]] == x]
    children = [y for y in unmoved if arcs.parent[onward[y]] == x]
    if absorbed := _absorbed(trace, step):
        return absorbed
    if x in trace.evidence.observed and (children or not onward):
        beyond = f" and nothing new reaches {_names(trace, children)}" if children else ""
        return f"It stops there: {name} is {trace.evidence.status(x)}, so its belief cannot move{beyond}."
    if not onward:
        return f"It ends there: {name} has no other arcs."
    if parents and trace.has_nothing_below(x):
        return f"It does not go on to {_names(trace, parents)}: with no evidence at or below {name}, its λ stays flat."
    if unmoved:
        return f"It does not go on to {_names(trace, unmoved)}: with these numbers, that message comes out the same."
    return None


def _names(trace: PearlTrace, variables: list[int]) -> str:
    return listed(trace.network.titles(variables), most=3, word="or")
