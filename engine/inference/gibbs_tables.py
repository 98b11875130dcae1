"""Gibbs chains in a small network: every conditional is worked out once, for every joint state, and then looked up."""

import math
from collections.abc import Sequence

import numpy as np

from .gibbs_kernel import Chains, Group, Layout, Redrawn
from .projections import Index


class TabulatedChains:
    """They make the same draws as `Chains`, in a third of the array operations."""

    def __init__(self, layout: Layout, groups: Sequence[Group], states: Index, sizes: Sequence[int]) -> None:
        """`sizes` are the numbers of states, but 1 for an observed variable."""
        self.states, shape = states, np.array(sizes)
        self._strides = np.where(shape > 1, shape.cumprod() // shape, 0)
        every = np.arange(math.prod(sizes)) // np.maximum(self._strides, 1)[:, None] % shape[:, None]
        chains = Chains(layout, groups, np.where(shape[:, None] > 1, every, states[:, :1]), lenient=True)
        self._tables = []
        for number, group in enumerate(groups):
            weights, _ = chains.conditionals(number)
            sums = weights.cumsum(axis=0)
            self._tables.append((group.variables, weights, sums[:-1] / sums[-1]))

    def sweep(self, rng: np.random.Generator) -> list[Redrawn]:
        redrawn = []
        for variables, weights, ends in self._tables:
            joint = self._strides.dot(self.states)
            randoms = rng.random((len(variables), len(joint)))
            passed = ends.take(joint, axis=2) <= randoms
            self.states[variables] = passed[0] if len(passed) == 1 else passed.sum(axis=0)
            redrawn.append(Redrawn(variables, weights[..., joint[0]], randoms[:, 0]))
        return redrawn
