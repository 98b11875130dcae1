"""Loopy belief propagation on a Bayesian network: Pearl's arithmetic, with what it means where there are loops."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

import numpy as np

from ..inference.arithmetic import LOGARITHMS, log
from ..inference.loopy_trace import LoopyTrace
from ..inference.schedule import Arcs
from ..inference.trace import Route
from ..model.network import Array
from . import pearl_vectors as vectors
from .loopy_view import View
from .pearl_notation import Notation
from .sheet import Input, Style, Working


class PearlView(View):
    """Reads as a trace of Pearl's algorithm does. A step past the horizon is the one being worked out."""

    def __init__(self, trace: LoopyTrace, t: int, horizon: int) -> None:
        super().__init__(trace, t, horizon)
        self.arcs = trace.network.compiled(Arcs)

    def route(self, step: int) -> Route:
        return self.trace.route(step)

    def ends(self, step: int) -> tuple[int, int, int]:
        k = self.trace.locate(step)[1]
        return self.graph.sender[k], self.graph.receiver[k], k // 2

    def is_pi(self, step: int) -> bool:
        return self.trace.locate(step)[1] % 2 == 0

    def heard_by(self, x: int, arcs: Iterable[int]) -> list[int]:
        return self.latest(2 * arc + (self.arcs.parent[arc] == x) for arc in arcs)

    def has_nothing_below(self, x: int) -> bool:
        return x not in self._above_findings

    def log_message(self, step: int) -> Array:
        if step <= self.horizon:
            return self.log_sent(step)
        if self.is_pi(step):
            return self.log_computed(step)
        x, _, arc = self.ends(step)
        pis, i = self._pis(x), self.arcs.into[x].index(arc)
        return LOGARITHMS.sum_out(self.graph.tables[x].values, pis[:i], [*pis[i + 1 :], self.log_lambda(x)])

    def log_pi(self, x: int) -> Array:
        return LOGARITHMS.sum_out(self.graph.tables[x].values, self._pis(x), [])

    def log_lambda(self, x: int) -> Array:
        finding = log(self.evidence.findings.get(x, np.ones(self.network.sizes[x])))
        heard = [] if x in self.evidence.observed else self.heard_by(x, self.arcs.out[x])
        return sum(map(self.log_sent, heard), finding)

    def _pis(self, x: int) -> list[Array]:
        return [self.log_sent(step) for step in self.heard_by(x, self.arcs.into[x])]

    @cached_property
    def _above_findings(self) -> set[int]:
        found = set(self.evidence.findings)
        for x in reversed(self.network.order):
            if x in found:
                found.update(self.network.parents[x])
        return found


class LoopyPearl(Notation):
    """Figures are always normalised: round a loop, the scale of a λ would mean nothing."""

    def __init__(self, trace: LoopyTrace, t: int, horizon: int, style: Style) -> None:
        self.view = PearlView(trace, t, horizon)
        super().__init__(self.view, replace(style, figures="normalised"))
        self.topics = {"belief": self._belief, "pi": self._pi, "lambda": self._lambda}

    def message(self, step: int) -> Input:
        view, route = self.view, self.view.route(step)
        source = f"from {view.trace.title(route.sender)}, {view.age(step)}"
        return replace(
            super().message(step), subject=view.subject(step), source=source, link=(route.sender, route.receiver)
        )

    def pi(self, x: int) -> Input:
        return self._now(super().pi(x))

    def lambda_(self, x: int) -> Input:
        return self._now(super().lambda_(x))

    def step(self, step: int) -> Working:
        return _normalised(vectors.message(self, step, self._meaning(step)))

    def _now(self, source: Input) -> Input:
        return replace(source, subject=self.view.prefix + source.subject)

    def _meaning(self, step: int) -> str:
        x, y, _ = self.view.ends(step)
        (sender, receiver), evidence = self.network.titles([x, y]), self.view.evidence
        if self.view.is_pi(step) and x in evidence.observed:
            return f"{sender} is {evidence.status(x)}, so the rule gives {receiver} its state, whatever it has heard."
        if not self.view.is_pi(step) and self.view.has_nothing_below(x):
            return f"There is no evidence at or below {sender}, so this message is flat: it tells {receiver} nothing."
        what = (
            f"What {sender} believes so far, leaving out what {receiver} told it."
            if self.view.is_pi(step)
            else f"How well each state of {receiver} explains what {sender} has heard so far from elsewhere."
        )
        return f"{what} This is Pearl's rule unchanged, so news that has come round a loop is counted again."

    def _belief(self, x: int) -> Working:
        name, evidence = self.network.variables[x].title, self.view.evidence
        meaning = (
            f"{name} is {evidence.status(x)}: λ rules out every other state, whatever π had predicted."
            if x in evidence.observed
            else f"{name} multiplies what its parents last said by what its children did, as if all those messages "
            "were independent. Where there are loops they are not, so this is only an estimate."
        )
        return _normalised(vectors.belief(self, x, meaning))

    def _pi(self, x: int) -> Working:
        name, parents = self.network.variables[x].title, self.network.parents[x]
        meaning = f"What the latest π messages predict for {name}."
        if not parents:
            meaning = f"{name} hears from no parent, so its causal support is its own table, in every iteration."
        elif len(parents) > 1:
            meaning += " Multiplying them treats its parents as independent, which is untrue if a loop joins them."
        return _normalised(vectors.pi(self, x, meaning))

    def _lambda(self, x: int) -> Working:
        name, evidence = self.network.variables[x].title, self.view.evidence
        if x in evidence.observed:
            meaning = f"{name} is {evidence.status(x)}, so λ is 1 for that state and 0 for the rest."
        elif self.view.has_nothing_below(x):
            meaning = f"There is no evidence at or below {name}, so λ is flat and favours no state."
        else:
            meaning = (
                f"How well each state of {name} explains the evidence that it has heard of so far, at or below it. "
                "If a loop brings one finding by two ways, that finding is counted twice."
            )
        return _normalised(vectors.lambda_(self, x, meaning))


def _normalised(working: Working) -> Working:
    return replace(working, styles=[style for style in working.styles if style != "figures"])
