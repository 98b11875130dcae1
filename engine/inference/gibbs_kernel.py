"""Many Gibbs chains at once. Variables of one colour share no factor, so they can be redrawn together."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from ..model.evidence import Evidence
from ..model.network import Array, Network
from .arithmetic import log
from .projections import Index, Mask

LOG_OF_ZERO = -1e9

SPARE_CELLS = 200
"""Padding a group by this much costs less than starting another."""


class Group(NamedTuple):
    """Variables that are redrawn together, a column each, padded to the same number of factors and of states.

    `strides` say how far a step in the variable's state moves within each of its `factors`. `own` is ln finding.
    """

    variables: Index
    factors: Index
    strides: Index
    own: Array


class Redrawn(NamedTuple):
    """The first chain: `weights[state, variable]` are proportional to the conditionals that `randoms` picked from."""

    variables: Index
    weights: Array
    randoms: Array


class Layout:
    """All factors' logarithms end to end, followed by a factor of 1 for padding.

    `touching[x]` lists x's factors, each with x's stride in it.
    """

    def __init__(self, network: Network) -> None:
        tables = [*(factor.values for factor in network.factors), np.ones(1)]
        self.logs = log(np.concatenate(tables))
        self.offsets = np.cumsum([0, *map(len, tables[:-1])])
        self.touching: list[list[tuple[int, int]]] = [[] for _ in network.sizes]
        for f, factor in enumerate(network.factors):
            stride = 1
            for x in reversed(factor.scope):
                self.touching[x].append((f, stride))
                stride *= network.sizes[x]
        self.groups = [
            self._group(network, xs) for colour in self._colours(network) for xs in self._alike(network, colour)
        ]
        self.nbytes = self.logs.nbytes + sum(120 * each.factors.size + each.own.nbytes for each in self.groups)

    def _colours(self, network: Network) -> list[list[int]]:
        """Each variable takes the first colour that none of its factors has yet."""
        colours: dict[int, list[int]] = {}
        used: list[set[int]] = [set() for _ in network.factors]
        for x in network.order:
            taken = set().union(*(used[f] for f, _ in self.touching[x]))
            colour = next(c for c in count() if c not in taken)
            colours.setdefault(colour, []).append(x)
            for f, _ in self.touching[x]:
                used[f].add(colour)
        return list(colours.values())

    def _alike(self, network: Network, variables: Sequence[int]) -> Iterator[list[int]]:
        """Split a colour wherever padding would waste too much."""
        shapes = {x: (len(self.touching[x]) + 1, network.sizes[x] + 1) for x in variables}
        group: list[int] = []
        depth = width = cells = 0
        for x in sorted(variables, key=shapes.__getitem__, reverse=True):
            if group and (len(group) + 1) * depth * max(width, shapes[x][1]) > 1.3 * cells + SPARE_CELLS:
                yield sorted(group)
                group, depth, width, cells = [], 0, 0, 0
            group.append(x)
            depth, width, cells = (
                max(depth, shapes[x][0]),
                max(width, shapes[x][1]),
                cells + shapes[x][0] * shapes[x][1],
            )
        yield sorted(group)

    def _group(self, network: Network, variables: Sequence[int]) -> Group:
        depth, padding = max(len(self.touching[x]) for x in variables) or 1, (len(network.factors), 0)
        factors, strides = np.array([(self.touching[x] + [padding] * depth)[:depth] for x in variables]).T.copy()
        sizes = np.array([network.sizes[x] for x in variables])
        own = np.where(np.arange(sizes.max())[:, None] < sizes, 0, -np.inf)
        return Group(np.array(variables), factors, strides[..., None], own[..., None])

    def free_groups(self, evidence: Evidence) -> list[Group]:
        """The groups without their observed variables, and with the likelihoods on the rest."""
        groups = []
        for variables, factors, strides, own in self.groups:
            free = np.flatnonzero([x not in evidence.observed for x in variables.tolist()])
            group = Group(variables[free], factors.take(free, 1), strides.take(free, 1), own.take(free, 1))
            for column, x in enumerate(group.variables.tolist()):
                if x in evidence.findings:
                    group.own[: len(evidence.findings[x]), column, 0] = log(evidence.findings[x])
            groups += [group] * bool(len(free))
        return groups


class Chains:
    """`states[x, chain]`, and the entry of every factor that they select.

    If they are `lenient`, a zero is only very unlikely, so that an impossible state can be walked out of.
    """

    def __init__(self, layout: Layout, groups: Sequence[Group], states: Index, *, lenient: bool = False) -> None:
        self.states, self._groups = states, groups
        self._logs = np.maximum(layout.logs, LOG_OF_ZERO) if lenient else layout.logs
        self.entries = layout.offsets[:, None].repeat(states.shape[1], axis=1)
        for group in layout.groups:
            self.entries[group.factors] += group.strides * states[group.variables]
        self._steps = [np.arange(len(group.own))[:, None, None, None] * group.strides for group in groups]

    def sweep(self, rng: np.random.Generator, held: Mask | None = None) -> list[Redrawn]:
        """Redraw every free variable once, except where it is `held`."""
        return [self._redraw(number, rng, held) for number in range(len(self._groups))]

    def conditionals(self, number: int) -> tuple[Array, Index]:
        """P(x | the rest) = α finding(x) Π f(x, the rest), over the factors f that hold x, for each x of one group.

        They come without α, and with the entry of each f at x's first state.
        """
        variables, factors, strides, own = self._groups[number]
        firsts = self.entries.take(factors, axis=0) - strides * self.states.take(variables, axis=0)
        logs = self._logs.take(firsts + self._steps[number], mode="clip").sum(axis=1) + own
        return np.exp(logs - logs.max(axis=0)), firsts

    def _redraw(self, number: int, rng: np.random.Generator, held: Mask | None) -> Redrawn:
        variables, factors, strides, _ = self._groups[number]
        weights, firsts = self.conditionals(number)
        randoms = rng.random(weights.shape[1:])
        new = _pick(weights, randoms)
        if held is not None:
            new = np.where(held[variables], self.states[variables], new)
        self.states[variables], self.entries[factors] = new, firsts + strides * new
        return Redrawn(variables, weights[..., 0], randoms[:, 0])


def _pick(weights: Array, randoms: Array) -> Index:
    """The first state whose running sum exceeds the random number's share of the total."""
    if len(weights) > 8:
        sums = weights.cumsum(axis=0)
    else:  # NumPy is slow to accumulate along a short axis
        sums = weights.copy()
        for state in range(1, len(sums)):
            sums[state] += sums[state - 1]
    picked: Index = (sums[:-1] <= randoms * sums[-1]).sum(axis=0)
    return picked
