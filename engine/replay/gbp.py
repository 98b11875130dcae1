"""Generalised BP in the player: the six steps that set it up, and then its iterations."""

from collections.abc import Iterable
from dataclasses import replace
from typing import cast

from ..inference.approximation import Approximation
from ..inference.gbp_trace import RegionTrace
from ..model.wording import counted, listed
from .frames import Frame, Script
from .iterations import iteration_frames

OPENING = (
    "Generalised BP sends messages between regions of variables. A loop that lies within a region is handled exactly."
)
HOW = "every link's rule is applied once, starting with the links into the smallest regions."

GROUPS = {
    "cluster": "1 Clusters",
    "intersection": "2 Intersections",
    "count": "3 Hierarchy",
    "link": "4 Messages",
    "equation": "5 Beliefs",
    "rule": "6 Updates",
}

MOST_REGIONS = 60
"""A larger region graph has a single frame for each step."""

MOST_ADDED = 12


def gbp_run(result: Approximation) -> Script:
    trace = cast(RegionTrace, result.trace)
    teller = _Teller(trace)
    steps = teller.one_by_one() if len(trace.graph) <= MOST_REGIONS else teller.all_at_once()
    return Script(OPENING, [*steps, *iteration_frames(result, trace.steps_of, HOW)])


class _Teller:
    """A method for each kind of frame."""

    def __init__(self, trace: RegionTrace) -> None:
        self.trace, self.graph, self.nodes = trace, trace.graph, trace.nodes
        self.clusters = [r for r, parents in enumerate(self.graph.parents) if not parents]
        self.overlaps = [r for r, parents in enumerate(self.graph.parents) if parents]

    def one_by_one(self) -> list[Frame]:
        regions, links = range(len(self.graph)), range(len(self.graph.links))
        found = [*map(self.cluster, self.clusters), *map(self.intersection, self.overlaps)]
        found[-1].note = self.left_out()
        return [
            *found,
            *map(self.count, regions),
            *map(self.link, sorted(links, key=self.graph.links.__getitem__)),
            *map(self.equation, reversed(regions)),
            *map(self.rule, links),
        ]

    def all_at_once(self) -> list[Frame]:
        graph = self.graph
        typical = max(range(len(graph)), key=lambda r: len(graph.parents[r]))
        equation = self.trace.equation_subject(typical)
        rule = next(
            (self.trace.rule_subject(k) for k, link in enumerate(graph.links) if link.receiver == typical), None
        )

        def frame(kind: str, label: str, caption: str, subject: str | None) -> Frame:
            caption = f"{label}. {caption}"
            return Frame(
                group=GROUPS[kind], kind=kind, label=label, caption=caption, subject=subject, show={"all": True}
            )

        clusters, overlaps = counted(len(self.clusters), "basic cluster"), counted(len(self.overlaps), "intersection")
        numbers, messages = counted(len(graph), "counting number"), counted(len(graph.links), "message")
        equations, rules = counted(len(graph), "belief equation"), counted(len(graph.links), "update rule")
        frames = [
            frame("cluster", clusters, "Every factor lies within one of them.", self.trace.equation_subject(0)),
            frame("intersection", overlaps, "These are where clusters overlap, and where those overlap.", equation),
            frame("count", numbers, "Each is 1 minus the sum of those of all the regions above.", equation),
            frame("link", messages, "Each region sends one to each of its direct sub-regions.", rule),
            frame("equation", equations, "Each multiplies a region's factors by the messages from outside.", equation),
            frame("rule", rules, "Each makes a region's belief the marginal of its parent's.", rule),
        ]
        frames[1].note = self.left_out()
        return frames

    def left_out(self) -> str | None:
        if dropped := len(self.graph.dropped):
            return f"That leaves out {counted(dropped, 'overlap')} whose counting number would be 0."
        return None if self.overlaps else "Nothing overlaps, so no message is needed and the beliefs are exact."

    def cluster(self, r: int) -> Frame:
        held = counted(len(self.trace.layout.factors[r]), "factor")
        caption = (
            f"{'Your' if self.trace.chosen else 'The'} basic cluster {self.label(r)} holds {self.members(r)}, "
            f"with {held}. Within it, the joint states are summed exactly."
        )
        return self.about(r, "cluster", self.label(r), caption)

    def intersection(self, r: int) -> Frame:
        caption = (
            f"{self.labels(self.graph.parents[r])} overlap in {self.members(r)}. "
            f"That becomes the region {self.label(r)}, on which they must agree."
        )
        return self.about(r, "intersection", self.label(r), caption)

    def count(self, r: int) -> Frame:
        graph, label = self.graph, self.label(r)
        above, count = [graph.counts[a] for a in range(r) if r in graph.below[a]], _signed(graph.counts[r])
        total = " ".join(f"{'−' if each < 0 else '+'} {abs(each)}" for each in above).removeprefix("+ ")
        caption = (
            f"{label} lies directly below {self.labels(graph.parents[r])}. So that its variables are counted once, "
            f"its counting number is 1 minus those of all {len(above)} regions above it: "
            f"1 − ({total if len(above) <= MOST_ADDED else _signed(sum(above))}) = {count}."
            if above
            else f"No region lies above {label}, so its counting number is 1 − 0 = +1."
        )
        return self.about(r, "count", f"{label}: {count}", caption)

    def link(self, k: int) -> Frame:
        sender, receiver = self.graph.links[k]
        caption = (
            f"{self.label(sender)} sends {self.trace.message_name(k)} to {self.label(receiver)}: a table over "
            f"{self.members(receiver)} that stands for {self.trace.named(self.graph.summed_out(k))}, summed out."
        )
        return self.along(k, "link", caption)

    def equation(self, r: int) -> Frame:
        factors, messages = len(self.trace.layout.factors[r]), len(self.graph.entering(r))
        caption = (
            f"The belief of {self.label(r)} multiplies the {counted(factors, 'factor')} within it by the "
            f"{counted(messages, 'message')} sent from outside into it"
        ) + (" or its sub-regions." if self.graph.below[r] else ".")
        return replace(self.about(r, "equation", f"b {self.label(r)}", caption), subject=self.trace.equation_subject(r))

    def rule(self, k: int) -> Frame:
        sender, receiver = map(self.label, self.graph.links[k])
        caption = (
            f"Summing {self.trace.named(self.graph.summed_out(k))} out of the belief of {sender} must give that of "
            f"{receiver}. Cancel what both sides share, and the rule for {self.trace.message_name(k)} is left."
        )
        return replace(self.along(k, "rule", caption), subject=self.trace.rule_subject(k))

    def about(self, r: int, kind: str, label: str, caption: str) -> Frame:
        show = {"node": self.nodes[r].id, "variables": list(self.nodes[r].scope)}
        return Frame(group=GROUPS[kind], kind=kind, label=label, caption=caption, show=show)

    def along(self, k: int, kind: str, caption: str) -> Frame:
        frame = self.about(self.graph.links[k].receiver, kind, self.trace.message_name(k), caption)
        return replace(frame, show={**(frame.show or {}), "link": list(self.trace.ends(k))})

    def label(self, r: int) -> str:
        return self.trace.label(r)

    def labels(self, regions: Iterable[int]) -> str:
        return listed([self.label(r) for r in regions], most=5)

    def members(self, r: int) -> str:
        return self.trace.named(self.graph.scopes[r])


def _signed(count: int) -> str:
    return f"{count:+}".replace("-", "−") if count else "0"
