"""A join tree: the cliques of a triangulated graph, in running-intersection order from a root."""

import math
from collections.abc import Iterable, Sequence

from .triangulation import Scope, Triangulation

FEW_CLIQUES = 10
"""A tree this small starts from the first variable, as it would by hand."""


class JoinTree:
    """Cliques are numbered breadth first. `s[k]` is clique k's overlap with earlier cliques, and `r[k]` the rest.

    Each piece of a disconnected graph has a root, whose `parent` is None and whose `s` is empty.
    `first[x]` is the clique with x in its R, and `found[k]` is clique k's number in the triangulation.
    With no `root` variable, a larger tree is rooted in its middle, which shortens the way up from a finding.
    """

    def __init__(self, sizes: Sequence[int], triangulation: Triangulation, root: int | None = None) -> None:
        self.sizes, self.triangulation = sizes, triangulation
        cliques = triangulation.cliques
        widest = {x: j for j in sorted(range(len(cliques)), key=lambda j: len(cliques[j])) for x in cliques[j]}
        self.found, self.parent = _order_from(triangulation, [widest[x] for x in (root or 0, *range(len(sizes)))])
        if root is None and len(cliques) > FEW_CLIQUES:
            self.found, self.parent = _order_from(triangulation, [self.found[k] for k in _middles(self.parent)])
        self.scopes = [triangulation.cliques[j] for j in self.found]
        self.roots = [k for k, parent in enumerate(self.parent) if parent is None]
        self.children: list[list[int]] = [[] for _ in self.scopes]
        self.depth = [0] * len(self.scopes)
        for k, parent in enumerate(self.parent):
            if parent is not None:
                self.children[parent].append(k)
                self.depth[k] = self.depth[parent] + 1
        self.holders: list[list[int]] = [[] for _ in sizes]
        for k, scope in enumerate(self.scopes):
            for x in scope:
                self.holders[x].append(k)
        self.first = [holders[0] for holders in self.holders]
        self.r = [tuple(x for x in scope if self.first[x] == k) for k, scope in enumerate(self.scopes)]
        self.s = [tuple(x for x in scope if self.first[x] < k) for k, scope in enumerate(self.scopes)]
        self.entries = list(map(self.size, self.scopes))

    def __len__(self) -> int:
        return len(self.scopes)

    def size(self, scope: Iterable[int]) -> int:
        return math.prod(self.sizes[x] for x in scope)

    def home(self, scope: Scope) -> int:
        """The first clique that holds all of a factor's variables."""
        return max((self.first[x] for x in scope), default=0)

    def smallest(self, scope: Scope) -> int:
        """The clique with the fewest entries that holds these variables."""
        candidates = min((self.holders[x] for x in scope), key=len)
        return min((k for k in candidates if set(scope) <= set(self.scopes[k])), key=self.entries.__getitem__)


def _order_from(triangulation: Triangulation, starts: Iterable[int]) -> tuple[list[int], list[int | None]]:
    """The cliques breadth first, each piece from the first of these that it holds, and the place of each's parent."""
    cliques = triangulation.cliques
    linked: list[list[int]] = [[] for _ in cliques]
    for i, j in triangulation.links:
        linked[i].append(j)
        linked[j].append(i)
    parents: dict[int, int | None] = {}
    for start in starts:
        queue: list[tuple[int, int | None]] = [] if start in parents else [(start, None)]
        for j, parent in queue:
            queue += [(i, len(parents)) for i in sorted(linked[j], key=cliques.__getitem__) if i not in parents]
            parents[j] = parent
    return list(parents), list(parents.values())


def _middles(parents: Sequence[int | None]) -> list[int]:
    """In each piece, the deepest clique that has more than half of the piece at or below it."""
    below = [1] * len(parents)
    for k, parent in reversed(list(enumerate(parents))):
        if parent is not None:
            below[parent] += below[k]
    middles, piece = [], 0
    for k, parent in enumerate(parents):
        if parent is None:
            middles.append(k)
            piece = below[k]
        elif 2 * below[k] > piece:
            middles[-1] = k
    return middles
