"""A quick proof that a large graph has no small triangulation, which spares looking for one."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Ends = NDArray[np.int64]

FEW_EDGES = 1000
"""With fewer, trying an order is as quick as the proof."""


def surely_wider(sizes: Sequence[int], scopes: Sequence[Sequence[int]], width: int) -> bool:
    """Whether every triangulation must have a clique of more than `width` variables that have several states.

    Without such a clique a graph has fewer than `width` edges per vertex, and contracting edges keeps that so.
    """
    if sum(len(scope) * (len(scope) - 1) for scope in scopes) < 2 * FEW_EDGES:
        return False
    count, random = len(sizes), np.random.default_rng(0)
    a, b = _edges([[x for x in scope if sizes[x] > 1] for scope in scopes])
    while True:
        a, b = _distinct(a, b, count)
        if len(a) < FEW_EDGES:
            return False
        degrees = np.bincount(np.concatenate([a, b]), minlength=count)
        if len(a) >= width * np.count_nonzero(degrees):
            return True
        merged = _merges(a, b, degrees, random)
        a, b = merged[a], merged[b]


def _merges(a: Ends, b: Ends, degrees: Ends, random: np.random.Generator) -> Ends:
    """Where each vertex goes. Some with few edges join their least connected neighbour, so that none grows huge."""
    moves = (degrees <= np.median(degrees[degrees > 0])) & (random.random(len(degrees)) < 0.6)
    movers, hosts = np.concatenate([a, b]), np.concatenate([b, a])
    allowed = np.flatnonzero(moves[movers] & ~moves[hosts])
    allowed = allowed[np.argsort(-degrees[hosts[allowed]], kind="stable")]
    merged = np.arange(len(degrees))
    merged[movers[allowed]] = hosts[allowed]
    return merged


def _edges(scopes: Sequence[Sequence[int]]) -> tuple[Ends, Ends]:
    by_length = defaultdict(list, {2: [[0, 0]]})
    for scope in scopes:
        by_length[len(scope)].append(list(scope))
    pairs = [np.array(alike, np.int64).T[np.array(np.triu_indices(n, 1))] for n, alike in by_length.items() if n > 1]
    a, b = np.concatenate([each.reshape(2, -1) for each in pairs], axis=1)
    return a, b


def _distinct(a: Ends, b: Ends, count: int) -> tuple[Ends, Ends]:
    codes = np.sort((np.minimum(a, b) * count + np.maximum(a, b))[a != b])
    return np.divmod(codes[np.diff(codes, prepend=-1) > 0], count)
