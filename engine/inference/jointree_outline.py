"""All of a join tree's trace that is the same for any evidence: its cliques, its routes and how it was built."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

from ..model.network import Network
from ..structure.jointree import JoinTree
from .trace import Node, Route

Event = dict[str, Any]


class Sent(NamedTuple):
    """A message between cliques. `child` is whichever of the two is further from the root."""

    round: int
    is_pi: bool
    child: int
    sender: int
    receiver: int


class Outline:
    """`lambda_step[k]` is the step that clique k sends up, and `pi_step[k]` the one that comes down to it.

    `heard[k]` are k's children in the order that their λ's arrive, and `tables[k]` the factors that it holds.
    """

    def __init__(self, network: Network, tree: JoinTree) -> None:
        self.network, self.tree = network, tree
        self.ids = [f"K{k + 1}" for k in range(len(tree))]
        self.index = {node: k for k, node in enumerate(self.ids)}
        short = all(len(variable.title) == 1 for variable in network.variables)
        self.labels = ["".join(network.titles(scope)) for scope in tree.scopes] if short else self.ids
        self.tables: list[list[int]] = [[] for _ in tree.scopes]
        for number, factor in enumerate(network.factors):
            self.tables[tree.home(factor.scope)].append(number)
        self.sent = _schedule(tree)
        self.lambda_step = {each.child: step for step, each in enumerate(self.sent, 1) if not each.is_pi}
        self.pi_step = {each.child: step for step, each in enumerate(self.sent, 1) if each.is_pi}
        self.heard = [sorted(children, key=self.lambda_step.__getitem__) for children in tree.children]

    def names(self, variables: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.network.names[x] for x in variables)

    @cached_property
    def nodes(self) -> list[Node]:
        return [
            Node(node, self.names(self.tree.scopes[k]), self._place(k) | self._tables(k) | {"label": self.labels[k]})
            for k, node in enumerate(self.ids)
        ]

    @cached_property
    def routes(self) -> list[Route]:
        return [
            Route("pi" if is_pi else "lambda", self.ids[sender], self.ids[receiver], self.names(self.tree.s[k]), number)
            for number, is_pi, k, sender, receiver in self.sent
        ]

    @cached_property
    def construction(self) -> list[Event]:
        names, triangulation, cliques = self.network.names, self.tree.triangulation, range(len(self.tree))
        fills = [{"edges": [[names[a], names[b]]], "eliminated": names[x]} for a, b, x in triangulation.fills]
        return [
            *self._marriages(),
            *([{"kind": "undirect"}] if self.network.directed else []),
            *({"kind": "fill"} | fill for fill in fills),
            *(self._found(k) for k in sorted(cliques, key=self.tree.found.__getitem__)),
            *({"kind": "order", "node": self.ids[k]} | self._place(k) for k in cliques),
            *({"kind": "assign", "node": self.ids[k]} | self._tables(k) for k in cliques),
            *({"kind": "potential", "node": node} for node in self.ids),
        ]

    def _marriages(self) -> Iterator[Event]:
        network = self.network
        joined = {frozenset((u, x)) for x, parents in enumerate(network.parents) for u in parents}
        for x, parents in enumerate(network.parents):
            if pairs := [pair for pair in combinations(parents, 2) if frozenset(pair) not in joined]:
                joined.update(map(frozenset, pairs))
                yield {"kind": "marry", "child": network.names[x], "edges": [list(self.names(pair)) for pair in pairs]}

    def _found(self, k: int) -> Event:
        eliminated = self.network.names[self.tree.triangulation.found_by[self.tree.found[k]]]
        scope = list(self.names(self.tree.scopes[k]))
        return {"kind": "clique", "node": self.ids[k], "variables": scope, "eliminated": eliminated}

    def _place(self, k: int) -> Event:
        r, s, parent = self.names(self.tree.r[k]), self.names(self.tree.s[k]), self.tree.parent[k]
        return {"r": list(r), "s": list(s), "parent": None if parent is None else self.ids[parent]}

    def _tables(self, k: int) -> Event:
        """A table is named after its variable, and a Markov field's factor after all of its own."""
        if self.network.directed:
            return {"tables": list(self.names(self.tables[k]))}
        return {"tables": ["–".join(self.names(self.network.factors[number].scope)) for number in self.tables[k]]}


def _schedule(tree: JoinTree) -> list[Sent]:
    """A clique sends λ once it has heard from its children, and π once it has heard from its parent too."""
    edges = [(k, parent) for k, parent in enumerate(tree.parent) if parent is not None]
    ready, sent = [1] * len(tree), []
    for k, parent in reversed(edges):
        sent.append(Sent(ready[k], False, k, k, parent))
        ready[parent] = max(ready[parent], ready[k] + 1)
    for k, parent in edges:
        sent.append(Sent(ready[parent], True, k, parent, k))
        ready[k] = ready[parent] + 1
    return sorted(sent)
