"""A network's exact distribution over a few variables at a time, and the tables that it is compared with."""

import math
from collections.abc import Sequence

import numpy as np

from ..inference.jointree_compiled import Compiled
from ..model.errors import LimitExceeded
from ..model.limits import Budget
from ..model.network import Array, Factor, Network
from ..model.wording import listed
from ..structure.ancestry import ancestors


def size(network: Network, scope: Sequence[int]) -> int:
    return math.prod(network.sizes[x] for x in scope)


def marginals(network: Network, scopes: Sequence[Sequence[int]], budget: Budget) -> list[Array]:
    """P(scope) for each scope, flat with its last variable fastest, from one run of a join tree that holds them all."""
    if not scopes:
        return []
    wanted = [tuple(sorted(scope)) for scope in scopes]
    if sum(size(network, scope) for scope in wanted) > budget.limits.entries:
        widest = listed(network.titles(max(wanted, key=lambda scope: size(network, scope))))
        raise LimitExceeded(f"The joint table of {widest} would pass the limit of {budget.limits.entries:,} entries.")
    above = ancestors(network, (x for scope in wanted for x in scope))
    factors = [
        network.factors[x] if x in above else Factor((x,), np.ones(network.sizes[x])) for x in range(len(network))
    ]
    factors += [Factor(scope, np.ones(size(network, scope))) for scope in wanted]
    run = Compiled(network.sizes, factors, wanted).rooted(None, budget).sum_product({}, budget)
    tables = np.split(run.marginals(), np.cumsum([size(network, scope) for scope in wanted[:-1]], dtype=np.intp))
    return [_reordered(network, table, scope) for table, scope in zip(tables, scopes, strict=True)]


def by_parent(network: Network, table: Array, u: int, x: int) -> Array:
    """A table over x's family with four axes: the parents before u, u, the parents after u, and x."""
    before = size(network, network.parents[x][: network.parents[x].index(u)])
    return table.reshape(before, network.sizes[u], -1, network.sizes[x])


def _reordered(network: Network, ascending: Array, scope: Sequence[int]) -> Array:
    axes = [x for x in scope if network.sizes[x] > 1]
    held = sorted(axes)
    return ascending.reshape([network.sizes[x] for x in held]).transpose([held.index(x) for x in axes]).ravel()
