"""Where Pearl's numbers come from: the findings behind a message, and the two halves that a variable splits off."""

from collections.abc import Hashable, Iterable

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


def grounds(trace: PearlTrace, subject: str) -> Hashable:
    """All that a working says of its run. Runs on one network that agree in this have the same working.

    That is the messages that it reads, and only the findings behind those.
    """
    (topic, _, which), evidence = subject.partition(":"), trace.evidence
    if topic == "step":
        sender, receiver, _ = trace.ends(int(which))
        steps, variables = [int(which)], [sender]
        context: Hashable = receiver, receiver in evidence.observed, *trace.inputs(int(which))
    elif topic in ("pi", "lambda", "belief"):
        x = trace.network.find(which)
        steps = from_parents(trace, x) * (topic != "lambda")
        steps += from_children(trace, x) * (topic != "pi" and x not in evidence.observed)
        variables, context = [x] * (topic != "pi"), tuple(map(tuple, halves(trace, x)))
    else:
        steps, variables, context = [], [trace.network.find(which)] if which else list(evidence.findings), ()
    behind = [x for x in variables + findings_behind(trace, steps) if x in evidence.findings]
    findings = [(x, x in evidence.observed, evidence.findings[x].tobytes()) for x in behind]
    return *variables, context, tuple(steps), *findings
