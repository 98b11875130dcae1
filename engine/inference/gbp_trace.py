"""How a run of generalised BP reads as a trace. Few iterations are kept: the rest are recomputed from those."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ..model.evidence import Evidence
from ..model.network import Array
from ..model.wording import listed
from ..structure.triangulation import Scope
from .gbp_rules import Moment, Rules
from .history import History
from .iteration import State
from .trace import Message, Node, Route, Trace

MOST_KEPT = 8
LONGEST_LABEL = 8


class RegionTrace(Trace):
    """Iteration t sends a step along each link, in the links' order. `chosen` says that the user gave the clusters."""

    def __init__(self, evidence: Evidence, rules: Rules, *, chosen: bool) -> None:
        self.network, self.evidence, self.rules, self.chosen = rules.layout.network, evidence, rules, chosen
        self.layout, self.graph = rules.layout, rules.layout.graph
        self.iterations = 0
        self._history = History(rules.start(), MOST_KEPT)
        self._recent: dict[int, Moment] = {}
        self._cited: dict[int, list[int]] = {}

    def run(self) -> Iterator[State]:
        """Iterate for as long as the states are read."""
        while True:
            moment = self.moment(self.iterations)
            self._history.add(self.iterations, moment)
            yield self.rules.marginals(moment.beliefs), moment.change
            self.iterations += 1

    def moment(self, t: int) -> Moment:
        """The run after iteration t. It and the one before stay at hand, so reading in order repeats nothing."""
        known = self._history.kept | self._recent
        start = max(each for each in known if each <= t)
        moment = known[start]
        for later in range(start + 1, t + 1):
            self._recent = {later - 1: moment, later: (moment := self.rules.iterate(moment))}
        return moment

    def log_message(self, link: int, t: int) -> Array:
        return self.layout.messages.part(self.moment(t).messages, link)

    def log_belief(self, r: int, t: int) -> Array:
        """Before normalising."""
        return self.layout.tables.part(self.moment(t).beliefs, r)

    def log_asked(self, link: int, t: int) -> Array:
        """The message before damping."""
        return self.layout.messages.part(self.moment(t).asked, link)

    def steps_of(self, t: int) -> range:
        return self.ids[(t - 1) * len(self.graph.links) : t * len(self.graph.links)]

    def step_of(self, link: int, t: int) -> int:
        return (t - 1) * len(self.graph.links) + link + 1

    def locate(self, step: int) -> tuple[int, int]:
        """A step's link and iteration."""
        done, link = divmod(step - 1, len(self.graph.links))
        return link, done + 1

    def __len__(self) -> int:
        return self.iterations * len(self.graph.links)

    def route(self, step: int) -> Route:
        link, t = self.locate(step)
        sender, receiver = (self.nodes[r] for r in self.graph.links[link])
        return Route("m", sender.id, receiver.id, receiver.scope, t)

    def message(self, step: int) -> Message:
        return Message(np.exp(self.log_message(*self.locate(step))), 0.0)

    def inputs(self, step: int) -> list[int]:
        """Its multipliers of the last iteration, its divisors of this, and with damping the one that it replaces."""
        link, t = self.locate(step)
        if link not in self._cited:
            earlier = [*self.graph.multipliers(link), *[link] * (self.rules.damping > 0)]
            steps = [*(self.step_of(k, -1) for k in earlier), *(self.step_of(k, 0) for k in self.graph.divisors(link))]
            self._cited[link] = sorted(steps)
        shift = t * len(self.graph.links)
        return [each + shift for each in self._cited[link] if each + shift > 0]

    @cached_property
    def index(self) -> Mapping[str, int]:
        return {f"R{r + 1}": r for r in range(len(self.graph))}

    @cached_property
    def nodes(self) -> Sequence[Node]:
        graph, ids = self.graph, list(self.index)

        def node(r: int) -> Node:
            label, parents = self.spelled(graph.scopes[r]) or ids[r], [ids[p] for p in graph.parents[r]]
            extra = {"count": graph.counts[r], "label": label, "parents": parents, "level": graph.levels[r]}
            return Node(ids[r], self._names(graph.scopes[r]), extra)

        return [node(r) for r in range(len(graph))]

    def title(self, node: str) -> str:
        return self.label(self.index[node])

    def label(self, r: int) -> str:
        return str(self.nodes[r].extra["label"])

    def named(self, scope: Scope) -> str:
        return listed(self.network.titles(scope), most=6)

    def ends(self, link: int) -> tuple[str, str]:
        sender, receiver = self.graph.links[link]
        return self.nodes[sender].id, self.nodes[receiver].id

    def message_name(self, link: int) -> str:
        """m 14→25, after what is summed out and what is left. Where variables cannot be spelled, after its ends."""
        sender, receiver = self.graph.links[link]
        summed = self.spelled(self.graph.scopes[sender]) and self.spelled(self.graph.summed_out(link))
        return f"m {summed or self.label(sender)}→{self.label(receiver)}"

    def equation_subject(self, r: int) -> str:
        return f"equation:{self.nodes[r].id}"

    def rule_subject(self, link: int) -> str:
        return ":".join(("rule", *self.ends(link)))

    def spelled(self, scope: Scope) -> str | None:
        """1245 or ABCD, where one character tells each variable of the network from the others."""
        short = self._characters and len(scope) <= LONGEST_LABEL
        return "".join(self._characters[x] for x in scope) if short else None

    @property
    def events(self) -> Sequence[Mapping[str, Any]]:
        nodes, graph = self.nodes, self.graph
        regions = [
            {"kind": "intersection", "node": node.id, "variables": node.scope, "of": node.extra["parents"]}
            if node.extra["parents"]
            else {"kind": "cluster", "node": node.id, "variables": node.scope}
            for node in nodes
        ]
        return [
            *regions,
            *({"kind": "dropped", "variables": self._names(scope)} for scope in graph.dropped),
            *({"kind": "count", "node": node.id, "count": node.extra["count"]} for node in nodes),
            *({"kind": "link", "from": nodes[p].id, "to": nodes[r].id} for p, r in graph.links),
        ]

    def _names(self, scope: Scope) -> tuple[str, ...]:
        return tuple(self.network.names[x] for x in scope)

    @cached_property
    def _characters(self) -> list[str]:
        titles = self.network.titles(range(len(self.network)))
        endings = [title[-1:] for title in titles]
        alike = len({title[:-1] for title in titles}) == 1 and len(set(endings)) == len(titles)
        return endings if alike and (len(titles[0]) == 1 or "".join(endings).isdecimal()) else []
