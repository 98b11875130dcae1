"""Pearl's rules for a variable X with parents U and children Y. A message is kept under the number of its arc."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from ..model.evidence import Evidence
from ..model.network import Array, Network
from .arithmetic import SAFE_DEPTH, Arithmetic, Segments, depths
from .schedule import Arcs

Scaled = tuple[Array, float]
"""A vector, and the logarithm of what was divided out of it."""


class Layout:
    """What the rules need of a network, whatever the evidence."""

    def __init__(self, network: Network, arithmetic: Arithmetic) -> None:
        self.arcs = network.compiled(Arcs)
        self.tables = [arithmetic.encode(variable.table.ravel()) for variable in network.variables]
        ones = {size: arithmetic.encode(np.ones(size)) for size in set(network.sizes)}
        self.ones = [ones[size] for size in network.sizes]
        self.arc_ones = [self.ones[u] for u in self.arcs.parent]
        self.beliefs = Segments(network.sizes)
        self.heard = Segments([network.sizes[u] for u in self.arcs.parent] * 2 + list(network.sizes))
        self.hearers = np.array([*self.arcs.child, *self.arcs.parent, *range(len(network))], dtype=np.intp)
        self.table_depths = depths([variable.table for variable in network.variables])


class Rules:
    """The messages on every arc, and the rules that compute new ones from them.

    Messages start as all ones. That vector is one shared object, which lets a rule skip multiplying by it.
    """

    def __init__(self, network: Network, evidence: Evidence, arithmetic: Arithmetic) -> None:
        self.arithmetic = arithmetic
        self.layout = network.compiled(Layout, arithmetic)
        self.arcs, self.tables, self.ones = self.layout.arcs, self.layout.tables, self.layout.ones
        self.observed = evidence.observed
        self.findings = {x: arithmetic.encode(finding) for x, finding in evidence.findings.items()}
        self.pi_on = list(self.layout.arc_ones)
        self.lambda_on = list(self.layout.arc_ones)

    def pi(self, x: int) -> Array:
        """π(x) = Σ_u P(x | u) Π_i π_X(u_i)"""
        into = self.arcs.into[x]
        return self.arithmetic.sum_out(self.tables[x], self.pi_on[into.start : into.stop])

    def lambda_(self, x: int) -> Scaled:
        """λ(x) = finding(x) Π_j λ_Yj(x), or the finding alone if X is observed. A product is rescaled."""
        factors = [self.findings[x]] if x in self.findings else []
        if x not in self.observed:
            for arc in self.arcs.out[x]:
                if self.lambda_on[arc] is not self.ones[x]:
                    factors.append(self.lambda_on[arc])
        if len(factors) > 1:
            return self.arithmetic.normalised(reduce(self.arithmetic.times, factors))
        return (factors[0] if factors else self.ones[x]), 0.0

    def pi_messages(self, x: int, pi: Array, arcs: Sequence[int]) -> list[Scaled]:
        """π_Yj(x) = α π(x) finding(x) Π_{k≠j} λ_Yk(x), for the child on each of these arcs."""
        out = self.arcs.out[x]
        informed = [arc for arc in out if self.lambda_on[arc] is not self.ones[x]] if len(out) > 1 else []
        if not informed and x not in self.findings:
            return [(pi, 0.0)] * len(arcs)
        own = self.arithmetic.times(pi, self.findings[x]) if x in self.findings else pi
        *without, everything = self.arithmetic.all_but_one(own, [self.lambda_on[arc] for arc in informed])
        special, usual = dict(zip(informed, without, strict=True)), self.arithmetic.normalised(everything)
        return [self.arithmetic.normalised(special[arc]) if arc in special else usual for arc in arcs]

    def lambda_message(self, x: int, lambda_: Array, arc: int) -> Array:
        """λ_X(u_i) = Σ_x λ(x) Σ_{u other than u_i} P(x | u) Π_{k≠i} π_X(u_k), which is 1 if λ(x) is."""
        if lambda_ is self.ones[x]:
            return self.layout.arc_ones[arc]
        into = self.arcs.into[x]
        before, after = self.pi_on[into.start : arc], self.pi_on[arc + 1 : into.stop]
        return self.arithmetic.sum_out(self.tables[x], before, [*after, lambda_])

    def stayed_in_range(self) -> bool:
        """For a run in floats: no variable's table, finding and messages could underflow when multiplied."""
        layout, findings = self.layout, list(self.ones)
        for x, finding in self.findings.items():
            findings[x] = finding
        heard = layout.heard.depths(np.concatenate(self.pi_on + self.lambda_on + findings))
        total = layout.table_depths + np.bincount(layout.hearers, heard)
        return bool(total[total.argmax()] < SAFE_DEPTH)
