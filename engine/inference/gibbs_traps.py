"""Whether zeros trap a Gibbs chain: can every possible joint state reach every other, one variable at a time?

This reads the tables and not the chains, so it also finds a trap that every chain starts in.
"""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import networkx as nx
import numpy as np

from ..model.evidence import Evidence
from ..model.limits import Budget
from ..model.network import Network
from .projections import Mask
from .sampling_trace import allowed_states

MOST_JOINT_STATES = 100_000
"""Variables with more joint states than this are not searched together."""


class Trap(NamedTuple):
    """Variables that zeros tie together. It is not `certain` if they were too many to search."""

    variables: list[int]
    certain: bool


@dataclass(frozen=True, eq=False)
class Constraint:
    """Which joint states are possible, with an axis per variable of the ascending `scope`."""

    scope: tuple[int, ...]
    possible: Mask


def find_trap(network: Network, evidence: Evidence, budget: Budget) -> Trap | None:
    """Set aside each variable that cannot block a path, and search the joint states of the rest."""
    if all(factor.values.all() for factor in network.factors):
        return None
    constraints = _Constraints(network, evidence)
    waiting = deque(range(len(network)))
    queued = set(waiting)
    while waiting:
        budget.check()
        queued.remove(x := waiting.popleft())
        freed = [y for y in constraints.set_aside(x) if y not in queued]
        waiting += freed
        queued.update(freed)
    unsearched = None
    for knot in constraints.knots():
        possible = constraints.joined(knot, {each for x in knot for each in constraints.on[x]})
        if possible is None:
            unsearched = Trap(knot, False)
        elif not _connected(possible, budget):
            return Trap(knot, True)
    return unsearched


class _Constraints:
    """`allowed[x]` are the states left to x alone, and `on[x]` the constraints that it shares with others."""

    def __init__(self, network: Network, evidence: Evidence) -> None:
        self.sizes, self.allowed = network.sizes, allowed_states(network, evidence)
        self.on: list[set[Constraint]] = [set() for _ in network.sizes]
        for scope, values in network.factors:
            if not values.all():
                axes = [x for x in scope if self.sizes[x] > 1]
                self._add(sorted(axes), (values > 0).reshape([self.sizes[x] for x in axes]).transpose(np.argsort(axes)))

    def _add(self, scope: Sequence[int], possible: Mask) -> None:
        """Variables with one state left drop out of it, and it is not kept if it rules nothing else out."""
        settled = {x: int(self.allowed[x].argmax()) for x in scope if self.allowed[x].sum() == 1}
        possible = possible[tuple(settled.get(x, slice(None)) for x in scope)]
        scope = [x for x in scope if x not in settled]
        if len(scope) == 1:
            self.allowed[scope[0]] &= possible
        elif scope and not possible[np.ix_(*(self.allowed[x] for x in scope))].all():
            constraint = Constraint(tuple(scope), possible)
            for x in scope:
                self.on[x].add(constraint)

    def joined(self, scope: Sequence[int], constraints: Iterable[Constraint]) -> Mask | None:
        """The joint states that all these allow, unless there are too many."""
        if math.prod(self.sizes[x] for x in scope) > MOST_JOINT_STATES:
            return None
        possible = np.ones([self.sizes[x] for x in scope], bool)
        for each in [*constraints, *(Constraint((x,), self.allowed[x]) for x in scope)]:
            possible &= each.possible.reshape([self.sizes[x] if x in each.scope else 1 for x in scope])
        return possible

    def set_aside(self, x: int) -> list[int]:
        """Take x out if that changes nobody's reach, and return the variables that it was tied to."""
        own = list(self.on[x])
        scope = sorted({y for each in own for y in each.scope})
        if not own:
            return []
        if self.allowed[x].sum() == 1:
            replacements = [(list(each.scope), each.possible) for each in own]
        elif (possible := self.joined(scope, own)) is not None and _never_blocks(possible, scope.index(x)):
            replacements = [([y for y in scope if y != x], np.asarray(possible.any(axis=scope.index(x))))]
        else:
            return []
        for y in scope:
            self.on[y].difference_update(own)
        for replacement in replacements:
            self._add(*replacement)
        return scope

    def knots(self) -> list[list[int]]:
        """The sets of variables that constraints still link."""
        graph = nx.Graph([(x, each.scope[0]) for x, constraints in enumerate(self.on) for each in constraints])
        return sorted(map(sorted, nx.connected_components(graph)))


def _never_blocks(possible: Mask, axis: int) -> bool:
    """Wherever another variable could move between two states, some one state of this variable suits both."""
    for other in set(range(possible.ndim)) - {axis}:
        if possible.size * possible.shape[other] > 20 * MOST_JOINT_STATES:
            return False
        table = np.moveaxis(possible, (axis, other), (0, 1))
        either = np.asarray(table.any(axis=0))
        if ((either[:, None] & either) != (table[:, :, None] & table[:, None]).any(axis=0)).any():
            return False
    return True


def _connected(possible: Mask, budget: Budget) -> bool:
    """Flood from one possible state, along one axis at a time."""
    reached, before = np.zeros_like(possible), np.zeros_like(possible)
    reached.flat[possible.argmax()] = True
    while (reached != before).any():
        budget.check()
        before = reached
        for axis in range(possible.ndim):
            reached = possible & reached.any(axis=axis, keepdims=True)
    return bool((reached == possible).all())
