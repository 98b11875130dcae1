"""The engine's rules for Pearl's algorithm, run on a student's own figures wherever there are any."""

import math
from collections.abc import Mapping

import numpy as np

from ..inference.arithmetic import FLOATS
from ..inference.pearl_rules import Rules
from ..model.evidence import Evidence
from ..model.network import Array, Network


class Figures:
    """`stated` holds figures to take as given: `pi:D` for π(D), `lambda:E>D` for the λ message from E to D, and so on.

    Any other figure is worked out from those that it needs. `tables` stand in for the network's, by variable.
    """

    def __init__(
        self, network: Network, evidence: Evidence, stated: Mapping[str, Array], tables: Mapping[int, Array]
    ) -> None:
        self.network, self.stated = network, stated
        self.rules = Rules(network, evidence, FLOATS)
        self.rules.tables = [tables.get(x, table) for x, table in enumerate(self.rules.tables)]
        self.arcs = self.rules.arcs

    def __getitem__(self, name: str) -> Array:
        return self.stated[name] if name in self.stated else self.work_out(name)

    def work_out(self, name: str) -> Array:
        kind, _, ends = name.partition(":")
        x, *others = map(self.network.find, ends.split(">"))
        if not others:
            return {"pi": self._pi, "lambda": self._lambda, "product": self._product}[kind](x)
        arc = next(arc for arc in self.arcs.around[x] if others[0] in (self.arcs.parent[arc], self.arcs.child[arc]))
        return (self._pi_message if kind == "pi" else self._lambda_message)(x, arc)

    def _pi(self, x: int) -> Array:
        self._hear_parents(x)
        return self.rules.pi(x)

    def _lambda(self, x: int) -> Array:
        self._hear_children(x)
        values, log_scale = self.rules.lambda_(x)
        return values * math.exp(log_scale) if log_scale else values

    def _product(self, x: int) -> Array:
        """λ(x) π(x), which is the belief before it is normalised."""
        return self[f"lambda:{self.network.names[x]}"] * self[f"pi:{self.network.names[x]}"]

    def _pi_message(self, x: int, arc: int) -> Array:
        if x in self.rules.observed:
            return self.rules.findings[x]
        pi = self[f"pi:{self.network.names[x]}"]
        self._hear_children(x, but=arc)
        values, log_sum = self.rules.pi_messages(x, pi, [arc])[0]
        return values if math.isfinite(log_sum) else np.zeros_like(values)

    def _lambda_message(self, x: int, arc: int) -> Array:
        """With no evidence below, it is all ones whatever the other parents say. That keeps it out of uncut loops."""
        lambda_ = self[f"lambda:{self.network.names[x]}"]
        if lambda_ is not self.rules.ones[x]:
            self._hear_parents(x, but=arc)
        return self.rules.lambda_message(x, lambda_, arc)

    def _hear_parents(self, x: int, but: int | None = None) -> None:
        names = self.network.names
        for arc in self.arcs.into[x]:
            if arc != but:
                self.rules.pi_on[arc] = self[f"pi:{names[self.arcs.parent[arc]]}>{names[x]}"]

    def _hear_children(self, x: int, but: int | None = None) -> None:
        names = self.network.names
        for arc in () if x in self.rules.observed else self.arcs.out[x]:
            if arc != but:
                self.rules.lambda_on[arc] = self[f"lambda:{names[self.arcs.child[arc]]}>{names[x]}"]
