"""Factors: tables over a few variables, whose product is a joint distribution."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from ..model.network import Array, Factor
from ..structure.triangulation import Scope
from .projections import Index, project


def log_product(sizes: Sequence[int], scope: Scope, logs: Iterable[Factor]) -> Array:
    """The product over an ascending `scope` of factors within it, all in logarithms."""
    table = np.zeros(math.prod(sizes[x] for x in scope))
    for factor in logs:
        project(sizes, scope, factor.scope).spread(np.add, table, _ascending(sizes, factor))
    return table


def states_at(sizes: Sequence[int], scope: Scope, entry: int) -> dict[int, int]:
    """The state of each variable in one entry of a table."""
    states = {}
    for x in reversed(scope):
        entry, states[x] = divmod(entry, sizes[x])
    return states


def entry_at(sizes: Sequence[int], scope: Scope, states: dict[int, int]) -> int:
    """The entry of a table in which the variables have these states."""
    entry = 0
    for x in scope:
        entry = entry * sizes[x] + states[x]
    return entry


def entries_with(sizes: Sequence[int], scope: Scope, states: dict[int, int]) -> Index:
    """All entries of a table that agree with these states of some of its variables."""
    entries = np.zeros(1, np.intp)
    for x in scope:
        entries = np.add.outer(entries * sizes[x], states[x] if x in states else np.arange(sizes[x])).ravel()
    return entries


def _ascending(sizes: Sequence[int], factor: Factor) -> Array:
    axes = [x for x in factor.scope if sizes[x] > 1]
    if axes == sorted(axes):
        return factor.values
    return factor.values.reshape([sizes[x] for x in axes]).transpose(np.argsort(axes)).ravel()
