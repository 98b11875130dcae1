"""The basic clusters of a region graph: the ones that a user gave, or a network's short loops."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from ..model.errors import LimitExceeded, Refusal
from ..model.limits import Budget
from ..model.network import Network
from ..model.wording import listed, quoted
from .regions import Cover, maximal
from .triangulation import Scope

LOOP_ENTRIES = 4096
"""A loop becomes a cluster only if its table is no larger."""

LOOP_NEIGHBOURS = 12
"""Loops are not sought through a variable with more neighbours."""

LOOPS_PER_EDGE = 2
"""As in a grid: where more meet, their messages overshoot. A factor on three or more variables counts as a loop."""


def default_clusters(network: Network, budget: Budget) -> Cover:
    """Loops of three or four variables, and the scope of each factor that none of them holds: a grid's squares."""
    factors = maximal(factor.scope for factor in network.factors)
    chosen: list[Sequence[int]] = []
    used = Counter(frozenset(pair) for scope in factors.scopes if len(scope) > 2 for pair in combinations(scope, 2))
    for loop in sorted(_short_loops(len(network), factors.scopes, budget), key=len):
        edges = [frozenset(pair) for pair in zip(loop, (*loop[1:], loop[0]), strict=True)]
        fits = math.prod(network.sizes[x] for x in loop) <= LOOP_ENTRIES
        if fits and not factors.holds(loop) and all(used[edge] < LOOPS_PER_EDGE for edge in edges):
            chosen.append(loop)
            used.update(edges)
    return _with_every_variable(network, [*chosen, *factors.scopes])


def read_clusters(network: Network, given: object, budget: Budget) -> tuple[Scope, ...]:
    """Lists of names as ascending scopes."""
    if not isinstance(given, list | tuple) or not all(isinstance(each, list | tuple) for each in given):
        raise Refusal(f"The option 'clusters' must be a list of lists of variables, not {quoted(given)}.")
    if len(given) > (most := 2 * budget.limits.variables):
        raise LimitExceeded(f"There are {len(given):,} clusters, and the limit is {most:,}.")
    return tuple(_read_cluster(network, number, names, budget) for number, names in enumerate(given, 1))


def covering(network: Network, clusters: Sequence[Scope]) -> Cover:
    """A user's clusters, which must hold every factor."""
    cover = _with_every_variable(network, clusters)
    given = {x for cluster in clusters for x in cluster}
    for number, (scope, _) in enumerate(network.factors):
        if not (given.issuperset(scope) and cover.holds(scope)):
            names = [network.names[x] for x in scope]
            parents = f" | {', '.join(names[:-1])}" if len(names) > 1 else ""
            factor = f"the factor P({names[-1]}{parents})" if network.directed else f"factor {number + 1}"
            raise Refusal(f"The clusters miss {factor}: one of them must hold {listed(names, most=30)}.", names)
    return cover


def _read_cluster(network: Network, number: int, names: Sequence[str], budget: Budget) -> Scope:
    if not names:
        raise Refusal(f"Cluster {number} is empty: a cluster needs at least one variable.")
    scope = tuple(sorted({network.find(name) for name in names}))
    if math.prod(network.sizes[x] for x in scope) > budget.limits.entries:
        members = [network.names[x] for x in scope]
        problem = f"needs more than {budget.limits.entries:,} entries, which is the limit"
        raise LimitExceeded(f"Cluster {number}, of {listed(members)}, {problem}.", members)
    return scope


def _with_every_variable(network: Network, scopes: Sequence[Sequence[int]]) -> Cover:
    return maximal([*scopes, *((x,) for x in range(len(network)))])


def _short_loops(count: int, scopes: Sequence[Scope], budget: Budget) -> Iterator[tuple[int, ...]]:
    """Each triangle and chordless square once, in order round it, where variables that share a factor are joined."""
    around: list[set[int]] = [set() for _ in range(count)]
    for scope in scopes:
        for x in scope:
            around[x].update(scope)
    quiet = {x for x in range(count) if len(around[x]) <= LOOP_NEIGHBOURS + 1}
    for a in sorted(quiet):
        budget.check()
        for b, c in combinations(sorted(x for x in around[a] & quiet if x > a), 2):
            if c in around[b]:
                yield a, b, c
            else:
                yield from ((a, b, d, c) for d in sorted((around[b] & around[c] & quiet) - around[a]) if d > a)
