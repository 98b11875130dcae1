"""The parent-to-child rules of Yedidia, Freeman and Weiss, on all regions at once and in logarithms."""

import math
from typing import NamedTuple

import numpy as np

from ..model.errors import ImpossibleEvidence
from ..model.evidence import Evidence
from ..model.network import Array
from .arithmetic import SAFE_DEPTH, Segments, depths, log
from .gbp_layout import Layout, Map
from .projections import Indexed


class Moment(NamedTuple):
    """After an iteration, as logarithms: the messages, what the rules `asked` for, and beliefs before normalising."""

    messages: Array
    asked: Array
    beliefs: Array
    change: float


class Rules:
    """No entry of a message falls below exp(`floor`) unless it is 0, so a run that diverges stays finite."""

    def __init__(self, layout: Layout, evidence: Evidence, damping: float) -> None:
        self.layout, self.damping = layout, damping
        findings = np.ones(sum(layout.network.sizes))
        for x, finding in evidence.findings.items():
            layout.variables.part(findings, x)[:] = finding
        self.local = layout.log_factors + layout.members.spread(log(findings), layout.size)
        self.floor = -SAFE_DEPTH - 4 * (layout.depth + float(depths([np.ones(1), *evidence.findings.values()]).sum()))

    def start(self) -> Moment:
        """Every message is uniform."""
        sizes = self.layout.messages.sizes
        messages = -np.log(sizes).repeat(sizes)
        return Moment(messages, messages, self.beliefs(messages), math.inf)

    def iterate(self, before: Moment) -> Moment:
        """Send every message once. The change is the largest share by which a rule would move an entry."""
        if not self.layout.levels:
            return before._replace(change=0.0)
        old, asked = before.messages, self.asked(before)
        gap = float(np.abs(_quotient(asked, old))[old > -np.inf].max())
        messages = self.damped(old, asked)
        return Moment(messages, asked, self.beliefs(messages), -math.expm1(-gap))

    def beliefs(self, messages: Array) -> Array:
        """b_R = Π factors in R × Π m_{I→J}, over the links from outside R into R or a region below it.

        Those are all that R and the regions below it receive, divided by all that they send.
        """
        layout = self.layout
        received = layout.receivers.spread(messages, layout.size)
        net = received - layout.senders.spread(_zeros_as_ones(messages), layout.size)
        beliefs = self.local + net + layout.nested.spread(net, layout.size)
        _require_possible(beliefs, layout.tables)
        return beliefs

    def asked(self, before: Moment) -> Array:
        """m_{P→R} ∝ m_{P→R} × Σ_{P∖R} b_P / b_R, which makes b_R the marginal of b_P. 0/0 is 0.

        b_P is as the last iteration left it. The messages in b_R that start within P are what their own rules now ask
        for, so the smallest regions go first. With new messages in b_P too, or damped ones in b_R, grids oscillate.
        """
        layout, old = self.layout, before.messages
        marginals = _summed(layout.senders, before.beliefs, len(old))
        moves = _quotient(marginals, before.beliefs[layout.receivers.table])
        asked = old + moves
        for span, messages, divisors in layout.levels:
            asked[span] = _normalised(asked[span] - divisors.spread(moves, span.stop - span.start), messages)
            moves[span] = _zeros_as_ones(_quotient(asked[span], old[span]))
        return asked

    def damped(self, old: Array, asked: Array) -> Array:
        """m ∝ old^d × asked^(1 − d). Unlike an average, it reaches a zero at once and a tiny figure quickly."""
        mixed = _normalised(self.damping * _zeros_as_ones(old) + (1 - self.damping) * asked, self.layout.messages)
        return np.where(mixed > -np.inf, np.maximum(mixed, self.floor), mixed)

    def marginals(self, beliefs: Array) -> Array:
        """Every variable's belief, end to end, each from the smallest region that holds it."""
        variables = self.layout.variables
        return variables.normalise(_summed(self.layout.homes, beliefs, int(variables.sizes.sum())))[0]


def _zeros_as_ones(logs: Array) -> Array:
    """For dividing by: whatever is divided by a 0 here is itself 0, and stays so."""
    return np.where(logs > -np.inf, logs, 0)


def _quotient(above: Array, below: Array) -> Array:
    return above - _zeros_as_ones(below)


def _summed(onto: Map, logs: Array, size: int) -> Array:
    """The tables summed down to the vectors of a map."""
    terms, projection = logs[onto.table], Indexed(onto.vector, size)
    tops = _zeros_as_ones(projection.max(terms))
    return tops + log(projection.sum(np.exp(terms - tops[onto.vector])))


def _normalised(logs: Array, segments: Segments) -> Array:
    _require_possible(logs, segments)
    return logs - segments.normalise(logs)[1].repeat(segments.sizes)


def _require_possible(logs: Array, segments: Segments) -> None:
    """A zero only ever follows from the zeros of the factors and findings, so a vector of them is proof."""
    if logs.min() == -np.inf and np.maximum.reduceat(logs, segments.starts).min() == -np.inf:
        raise ImpossibleEvidence
