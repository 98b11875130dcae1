"""A join tree: the cliques of a triangulated graph, in running-intersection order from a root."""

import math
from collections.abc import Iterable, Sequence

from .triangulation import Scope, Triangulation


class JoinTree:
    """Cliques are numbered breadth first. `s[k]` is clique k's overlap with earlier cliques, and `r[k]` the rest.

    Each piece of a disconnected graph has a root, whose `parent` is None and whose `s` is empty.
    `first[x]` is the clique with x in its R, and `found[k]` is clique k's number in the triangulation.
    """

    def __init__(self, sizes: Sequence[int], triangulation: Triangulation, root: int) -> None:
        self.sizes, self.triangulation = sizes, triangulation
        self.found: list[int] = []
        self.parent: list[int | None] = []
        self._order_from([root, *range(len(sizes))])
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

    def _order_from(self, variables: Iterable[int]) -> None:
        """Each piece starts at the widest clique of the first of these variables that it holds."""
        cliques = self.triangulation.cliques
        widest = {x: j for j in sorted(range(len(cliques)), key=lambda j: len(cliques[j])) for x in cliques[j]}
        linked: list[list[int]] = [[] for _ in cliques]
        for i, j in self.triangulation.links:
            linked[i].append(j)
            linked[j].append(i)
        seen: set[int] = set()
        for x in variables:
            queue: list[tuple[int, int | None]] = [] if widest[x] in seen else [(widest[x], None)]
            for j, parent in queue:
                seen.add(j)
                queue += [(i, len(self.found)) for i in sorted(linked[j], key=cliques.__getitem__) if i not in seen]
                self.found.append(j)
                self.parent.append(parent)
