"""Where Pearl's numbers come from: the findings behind a message, and the two halves that a variable splits off."""

from collections.abc import Iterable

from ..inference.pearl_trace import PearlTrace


def upstream(trace: PearlTrace, steps: Iterable[int]) -> list[int]:
    """These steps and all that they were computed from."""
    found = list(steps)
    seen = set(found)
    for step in found:
        new = [cited for cited in trace.inputs(step) if cited not in seen]
        seen.update(new)
        found += new
    return found


def findings_behind(trace: PearlTrace, steps: Iterable[int]) -> list[int]:
    """The variables whose findings went into these steps."""
    senders = {trace.ends(step)[0] for step in upstream(trace, steps)}
    return [x for x in trace.evidence.findings if x in senders]


def from_parents(trace: PearlTrace, x: int) -> list[int]:
    return trace.heard_by(x, trace.arcs.into[x])


def from_children(trace: PearlTrace, x: int) -> list[int]:
    return trace.heard_by(x, trace.arcs.out[x])


def halves(trace: PearlTrace, x: int) -> tuple[list[int], list[int]]:
    """The variables reached through x's parents (E⁺) and through its children (E⁻).

    One that cuts a loop can lie in both. Past an observed variable, the rest goes to the half that reaches it first.
    """
    network = trace.network
    sides = [
        [u for u in {trace.ends(step)[0]: None for step in upstream(trace, steps)} if u != x]
        for steps in (from_parents(trace, x), from_children(trace, x))
    ]
    seen = {x, *sides[0], *sides[1]}
    for side in sides:
        for u in side:
            beyond = [v for v in (*network.parents[u], *network.children[u]) if v not in seen]
            seen.update(beyond)
            side += beyond
    return sides[0], sides[1]
