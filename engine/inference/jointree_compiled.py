"""What is kept between runs on one product of factors.

Everything is built before it is stored and never changes afterwards, so threads can at worst build it twice.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import numpy as np

from ..model.limits import Budget
from ..model.network import Array, Factor
from ..structure.jointree import JoinTree
from ..structure.triangulation import Scope, Triangulation, too_large, triangulate
from .jointree_kernel import Kernel, Run
from .semirings import LOG_SUMS, MAXIMA, SUMS, Semiring

T = TypeVar("T")

LARGEST = 1e300

MOST_ROOTS = 8
ROOTS_BYTES = 64_000_000
"""Trees for earlier roots are kept beside the newest while they are this few, and this small in all."""


class Compiled:
    """A product of factors over variables of these sizes. `wanted` are the scopes whose marginals a run finds."""

    def __init__(self, sizes: Sequence[int], factors: Sequence[Factor], wanted: Sequence[Scope] | None = None) -> None:
        self.sizes, self.factors = sizes, factors
        self.wanted = wanted or [(x,) for x in range(len(sizes))]
        self._triangulation: Triangulation | None = None
        self._rooted: dict[int | None, Rooted] = {}

    @property
    def nbytes(self) -> int:
        return sum(each.nbytes for each in self._rooted.values())

    def rooted(self, root: int | None, budget: Budget) -> "Rooted":
        """The tree from a clique that holds this variable, if any. No table is allocated until it is first run."""
        if self._triangulation is None:
            self._triangulation = triangulate(self.sizes, [factor.scope for factor in self.factors], budget)
        if self._triangulation.entries > budget.limits.entries:
            raise too_large(budget)
        if (rooted := self._rooted.get(root)) is None:
            rooted = Rooted(self, JoinTree(self.sizes, self._triangulation, root))
            kept = list(self._rooted.items())[1 - MOST_ROOTS :]
            while sum(each.nbytes for _, each in kept) > ROOTS_BYTES:
                del kept[0]
            self._rooted = dict([*kept, (root, rooted)])
        return rooted


class Rooted:
    """One join tree, with its kernels."""

    def __init__(self, compiled: Compiled, tree: JoinTree) -> None:
        self.tree, self.factors, self._wanted = tree, compiled.factors, compiled.wanted
        self._kernels: dict[Semiring, Kernel | None] = {}
        self._kept: dict[Callable[..., Any], Any] = {}

    @property
    def nbytes(self) -> int:
        described = (1 + 2 * len(self._kept)) * (1000 * len(self.tree) + 300 * len(self.tree.triangulation.fills))
        return described + sum(kernel.nbytes for kernel in list(self._kernels.values()) if kernel)

    def kept(self, build: Callable[..., T], *arguments: Any) -> T:
        """`build(*arguments)`, made once. It must depend on nothing that changes from run to run."""
        if build not in self._kept:
            self._kept[build] = build(*arguments)
        kept: T = self._kept[build]
        return kept

    def sum_product(self, findings: Mapping[int, Array], budget: Budget) -> Run:
        """Propagate in floats, or in logarithms if a number would leave their range.

        Products say so through the floating-point flags, but sums may not. A sum of entries cannot underflow, and the
        tables are conditional distributions, so only large likelihoods can make it overflow.
        """
        if math.prod([max(1.0, *finding.tolist()) for finding in findings.values()]) < LARGEST:
            with suppress(FloatingPointError):
                return self._run(SUMS, findings, budget)
        return self._run(LOG_SUMS, findings, budget)

    def max_product(self, findings: Mapping[int, Array], budget: Budget) -> Run:
        return self._run(MAXIMA, findings, budget)

    def _run(self, semiring: Semiring, findings: Mapping[int, Array], budget: Budget) -> Run:
        if semiring not in self._kernels:
            built = None
            with suppress(FloatingPointError):
                built = Kernel(self.tree, self.factors, self._wanted, semiring, budget)
            self._kernels[semiring] = built
        if (kernel := self._kernels[semiring]) is None:
            raise FloatingPointError("The tables alone leave the range of a float.")
        with np.errstate(all="raise" if semiring is SUMS else "ignore"):
            return kernel.run(findings, budget)
