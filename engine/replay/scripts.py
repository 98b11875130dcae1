"""The two ways to play any message-passing run: from the start, or only what new evidence changed."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from ..inference.arithmetic import Segments
from ..inference.trace import Trace
from ..model.limits import Budget
from ..model.wording import listed
from .frames import Frame, Script, message_data, message_frame

SAME = 1e-10
"""Two values that differ by less than this fraction are the same number, reached by different roundings."""

WhyItStops = Callable[[int, set[int]], str | None]
"""Given a changed step and all changed steps: why the change goes no further from its receiver, if it does not."""


def whole_run(trace: Trace) -> list[Frame]:
    frames = [message_frame(trace, step, f"Round {trace.route(step).round}") for step in trace.ids]
    return settle(trace, frames)


def changes(trace: Trace, earlier: Trace, why: WhyItStops, budget: Budget) -> Script | None:
    """The steps whose normalised values differ from the earlier trace's, each after the changed steps that it cites.

    None if the two runs do not send the same messages.
    """
    before, now = ({each.route(step)[:3]: step for step in each.ids} for each in (earlier, trace))
    if trace.network.names != earlier.network.names or before.keys() != now.keys():
        return None
    was = {step: before[route] for route, step in now.items()}
    waves: dict[int, int] = {}
    for step in _changed(trace, earlier, was):
        budget.check()
        waves[step] = 1 + max(map(waves.__getitem__, waves.keys() & trace.inputs(step)), default=0)
    order, changed = sorted(waves, key=waves.__getitem__), set(waves)
    frames = {step: message_frame(trace, step, f"Round {waves[step]}") for step in order}
    for step, frame in frames.items():
        frame.was = message_data(earlier.message(was[step]))
    for step in {trace.route(step).receiver: step for step in order}.values():
        frames[step].note = why(step, changed)
    opening = _what_was_done(trace, earlier) + ("" if frames else " No message changes.")
    return Script(opening, settle(trace, list(frames.values())))


def settle(trace: Trace, frames: list[Frame]) -> list[Frame]:
    """Move each unobserved variable's bars as soon as some node that holds it has had the last of its messages."""
    last = {trace.route(frame.step).receiver: place for place, frame in enumerate(frames) if frame.step}
    places = defaultdict(list)
    for node in trace.nodes:
        for name in node.scope:
            places[name].append(last.get(node.id, -1))
    for name, its_places in places.items():
        if min(its_places) >= 0 and trace.network.index[name] not in trace.evidence.observed:
            frames[min(its_places)].settles.append(name)
    return frames


def _what_was_done(trace: Trace, earlier: Trace) -> str:
    """The click, in words."""
    network, now, then = trace.network, trace.evidence, earlier.evidence
    added = [x for x in now.findings if not np.array_equal(now.findings[x], then.findings.get(x, []))]
    added += [x for x in now.findings if x not in added and (x in now.observed) != (x in then.observed)]
    removed = [x for x in then.findings if x not in now.findings]
    sentences = [
        f"{verb}: {listed([evidence.describe(network, x) for x in variables], most=3)}."
        for verb, evidence, variables in (("New evidence", now, added), ("Retracted", then, removed))
        if variables
    ]
    return " ".join(sentences) or "The evidence is the same."


def _changed(trace: Trace, earlier: Trace, was: Mapping[int, int]) -> Sequence[int]:
    if not len(trace):
        return []
    now = [trace.message(step).values for step in trace.ids]
    new, old = np.concatenate(now), np.concatenate([earlier.message(was[step]).values for step in trace.ids])
    differs = np.abs(new - old) > SAME * np.maximum(new, old)
    return list((np.flatnonzero(np.logical_or.reduceat(differs, Segments(list(map(len, now))).starts)) + 1).tolist())
