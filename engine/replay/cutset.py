"""Cutset conditioning in the player: the cutset, each run with its weight, and the mixture."""

import math
from collections.abc import Iterator

from ..inference.cutset import CutsetTrace
from ..inference.result import name_beliefs
from ..model.wording import counted, listed
from ..structure.loops import describe_loop, find_loop
from ..working.latex import figure
from ..working.terms import from_log
from .frames import Frame, Script
from .pearl import pearl_run

MOST_RUNS, MOST_FRAMES = 12, 10_000
"""Later runs are counted in the answer, but not played."""


def cutset_run(trace: CutsetTrace) -> Script:
    played = range(len(trace.cases))[: max(1, min(MOST_RUNS, MOST_FRAMES // (trace.run_length + 1)))]
    frames = [_cutset(trace), *(frame for case in played for frame in _run(trace, case)), _mixture(trace, len(played))]
    return Script("Cutset conditioning holds a few variables fixed, so that Pearl's rules apply to the rest.", frames)


def _cutset(trace: CutsetTrace) -> Frame:
    network, names = trace.network, listed(trace.network.titles(trace.members))
    held = {*trace.evidence.observed, *trace.members}
    reasons = [
        f"{network.variables[x].title} cuts the loop {describe_loop(network, loop, most=8)}"
        " because one of the loop's arcs leaves it."
        for x in trace.members[:1]
        if (loop := find_loop(network, held - {x}))
    ]
    runs = f"It takes {counted(len(trace.cases), 'run')} of Pearl's algorithm."
    caption = " ".join([*reasons, f"With {names} held fixed no loop is left.", runs])
    return Frame(
        group="Cutset",
        kind="cutset",
        label=names or "None needed",
        caption=caption if trace.members else "No loop is left to cut, so one run of Pearl's algorithm is enough.",
        show={"variables": trace.extra["cutset"]},
    )


def _run(trace: CutsetTrace, case: int) -> Iterator[Frame]:
    group, assumed, subject = f"Run {case + 1}", trace.describe(case) or "nothing", f"weight:{case + 1}"
    act = {
        "title": f"{group} of {len(trace.cases):,}, assuming {assumed}",
        "given": trace.states(case),
        "beliefs": {},
        "prefix": "",
    }
    if trace.log_weights[case] == -math.inf:
        caption = f"{assumed} has probability 0 with this evidence, so this run is skipped."
        yield Frame(group=group, kind="skip", label=f"{assumed}: skipped", caption=caption, subject=subject, act=act)
        return
    act |= {"beliefs": name_beliefs(trace.network, trace.conditionals[case]), "prefix": f"run:{case + 1}:"}
    caption = f"Assume {assumed}, and run Pearl's algorithm with the arcs out of the cutset cut."
    yield Frame(group=group, kind="assume", label=f"Assume {assumed}", caption=caption, act=act)
    for within, frame in enumerate(pearl_run(trace.run(case)).frames, 1):
        step = trace.offset(case) + within
        frame.group, frame.step, frame.subject = group, step, f"step:{step}"
        yield frame
    weight = figure(from_log(trace.log_weights[case] - trace.log_evidence))
    caption = f"Given the evidence, this run's assumption has probability {weight}. That is its weight."
    yield Frame(group=group, kind="weight", label=f"Weight {weight}", caption=caption, subject=subject)


def _mixture(trace: CutsetTrace, played: int) -> Frame:
    network, unplayed = trace.network, len(trace.cases) - played
    rest = f" That includes {counted(unplayed, 'more run')} not played here." if unplayed else ""
    free = [x for x in network.order if x not in trace.evidence.observed and x not in trace.members]
    return Frame(
        group="Mixture",
        kind="mixture",
        label="Weighted average",
        caption=f"Each belief is the average of the runs' beliefs, by their weights.{rest}",
        subject=f"belief:{network.names[(free or network.order)[-1]]}",
        settles=[name for x, name in enumerate(network.names) if x not in trace.evidence.observed],
        act={"title": None, "given": {}, "beliefs": None, "prefix": ""},
    )
