"""Quick signs that a large graph has no small triangulation, which spare looking for one."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

Ends = NDArray[np.int64]

FEW_EDGES = 1000
"""With fewer, trying an order is as quick as the proof."""

MOST_RINGS = 50
"""A neighbourhood that grows for longer is a narrow strip."""


def edges_of(sizes: Sequence[int], scopes: Sequence[Sequence[int]]) -> tuple[Ends, Ends]:
    """Each pair of variables that have several states and share a scope, once."""
    by_length: dict[int, list[Sequence[int]]] = defaultdict(list, {2: []})
    for scope in scopes:
        by_length[len(scope)].append(scope)
    tables = [np.fromiter(chain.from_iterable(alike), np.int64).reshape(-1, n) for n, alike in by_length.items() if n]
    pairs = [table.T[np.array(np.triu_indices(table.shape[1], 1))].reshape(2, -1) for table in tables]
    ends = np.concatenate(pairs, axis=1)
    a, b = ends[:, (np.array(sizes) > 1)[ends].all(axis=0)]
    return _distinct(a, b, len(sizes))


def neighbourhood(a: Ends, b: Ends, count: int, most: int) -> tuple[list[int], list[tuple[int, int]]]:
    """The vertices nearest to a well-connected one, and the edges among them by their places in that list."""
    degrees = np.bincount(np.concatenate([a, b]), minlength=count)
    busiest = np.flatnonzero(degrees == degrees.max())
    place, part = np.full(count, -1), list[int]()
    newest = busiest[len(busiest) // 2 :][:1]
    for _ in range(MOST_RINGS):
        place[newest] = len(part) + np.arange(len(newest))
        part += newest.tolist()
        inside = place >= 0
        leaving = inside[a] != inside[b]
        newest = np.unique(np.where(inside[a[leaving]], b[leaving], a[leaving]))[: most - len(part)]
        if not len(newest):
            break
    within = (place[a] >= 0) & (place[b] >= 0)
    return part, list(zip(place[a[within]].tolist(), place[b[within]].tolist(), strict=True))


def surely_wider(a: Ends, b: Ends, count: int, width: int) -> bool:
    """Whether every triangulation must have a clique of more than `width` vertices.

    Without such a clique a graph has fewer than `width` edges per vertex, and contracting edges keeps that so.
    """
    random = np.random.default_rng(0)
    while len(a) >= FEW_EDGES:
        degrees = np.bincount(np.concatenate([a, b]), minlength=count)
        if len(a) >= width * np.count_nonzero(degrees):
            return True
        merged = _merges(a, b, degrees, random)
        a, b = _distinct(merged[a], merged[b], count)
    return False


def _merges(a: Ends, b: Ends, degrees: Ends, random: np.random.Generator) -> Ends:
    """Where each vertex goes. Some with few edges join their least connected neighbour, so that none grows huge."""
    moves = (degrees <= np.median(degrees[degrees > 0])) & (random.random(len(degrees)) < 0.6)
    movers, hosts = np.concatenate([a, b]), np.concatenate([b, a])
    allowed = np.flatnonzero(moves[movers] & ~moves[hosts])
    allowed = allowed[np.argsort(-degrees[hosts[allowed]], kind="stable")]
    merged = np.arange(len(degrees))
    merged[movers[allowed]] = hosts[allowed]
    return merged


def _distinct(a: Ends, b: Ends, count: int) -> tuple[Ends, Ends]:
    codes = np.sort((np.minimum(a, b) * count + np.maximum(a, b))[a != b])
    return np.divmod(codes[np.diff(codes, prepend=-1) > 0], count)
