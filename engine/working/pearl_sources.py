"""Where Pearl's numbers come from: the findings behind a message, and the two halves that a variable splits off."""

from collections.abc import Collection, Container, Hashable, Iterable, Sequence
from functools import reduce
from operator import or_
from weakref import WeakKeyDictionary

import numpy as np

from ..inference.pearl_trace import PearlTrace

Bits = int
"""A set of variables, in which bit x stands for variable x."""

_senders: WeakKeyDictionary[PearlTrace, dict[int, Bits]] = WeakKeyDictionary()
"""By trace and step. Keeping them lets the workings of a whole run walk each step once between them."""


def upstream(trace: PearlTrace, steps: Iterable[int], skipped: Container[int] = ()) -> list[int]:
    """These steps and all that they were computed from."""
    found = [step for step in steps if step not in skipped]
    seen = set(found)
    for step in found:
        new = [cited for cited in trace.inputs(step) if cited not in seen and cited not in skipped]
        seen.update(new)
        found += new
    return found


def senders_behind(trace: PearlTrace, steps: Sequence[int]) -> Bits:
    """Who sent these steps, and all that they were computed from."""
    known = _senders.setdefault(trace, {})
    for step in sorted(upstream(trace, steps, known)):
        known[step] = reduce(or_, map(known.__getitem__, trace.inputs(step)), 1 << trace.ends(step)[0])
    return reduce(or_, map(known.__getitem__, steps), 0)


def findings_behind(trace: PearlTrace, steps: Sequence[int]) -> list[int]:
    """The variables whose findings went into these steps."""
    senders = senders_behind(trace, steps)
    return [x for x in trace.evidence.findings if senders >> x & 1]


def from_parents(trace: PearlTrace, x: int) -> list[int]:
    return trace.heard_by(x, trace.arcs.into[x])


def from_children(trace: PearlTrace, x: int) -> list[int]:
    return trace.heard_by(x, trace.arcs.out[x])


def halves(trace: PearlTrace, x: int) -> list[Bits]:
    """The variables reached through x's parents (E⁺) and through its children (E⁻).

    One that cuts a loop can lie in both. Past an observed or a silent variable, from which no message leads on,
    the rest goes to the half that reaches it first.
    """
    network, silent = trace.network, trace.record.schedule.silent
    above, below = senders_behind(trace, from_parents(trace, x)), senders_behind(trace, from_children(trace, x))
    sides = [above & ~(1 << x), (below | _bits(network.children[x])) & ~(1 << x)]
    gaps = _bits({*trace.evidence.observed, *silent, *(u for y in silent for u in network.parents[y])})
    seen = sides[0] | sides[1] | 1 << x
    for k, newest in enumerate(sides):
        while stops := members(newest & gaps):
            heard = [step for u in stops for step in trace.heard_by(u, trace.arcs.around[u])]
            heard = [step for step in heard if not seen >> trace.ends(step)[0] & 1]
            unheard = _bits({y for u in stops for y in network.children[u] if y in silent})
            newest = (senders_behind(trace, heard) | unheard) & ~seen
            sides[k], seen = sides[k] | newest, seen | newest
    return sides


def _bits(variables: Collection[int]) -> Bits:
    return sum(1 << x for x in variables)


def members(variables: Bits) -> list[int]:
    packed = np.frombuffer(variables.to_bytes(variables.bit_length() // 8 + 1, "little"), np.uint8)
    found: list[int] = np.unpackbits(packed, bitorder="little").nonzero()[0].tolist()
    return found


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
        variables, context = [x] * (topic != "pi"), tuple(halves(trace, x))
    else:
        steps, variables, context = [], [trace.network.find(which)] if which else list(evidence.findings), ()
    behind = [x for x in variables + findings_behind(trace, steps) if x in evidence.findings]
    findings = [(x, x in evidence.observed, evidence.findings[x].tobytes()) for x in behind]
    return *variables, context, tuple(steps), *findings
