"""A discrete Bayesian network or Markov random field."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple, TypeVar

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from .errors import InvalidNetwork, Refusal
from .wording import quoted, suggestion

Array = NDArray[np.float64]
T = TypeVar("T")


class Factor(NamedTuple):
    """A table over some variables, by index. `values` are flat, last variable of `scope` fastest."""

    scope: tuple[int, ...]
    values: Array


@dataclass(frozen=True, eq=False)
class Variable:
    """`table[row, x]` is P(x | u), with a row per combination u of parent states, last parent fastest.

    In a Markov field it has no parents, and its table has no rows.
    """

    name: str
    states: tuple[str, ...]
    parents: tuple[str, ...]
    table: Array
    label: str | None = None
    position: tuple[float, float] | None = None

    @property
    def title(self) -> str:
        """What people call it, kept short since every caption repeats it."""
        title = self.label or self.name
        return title if len(title) <= 100 else f"{title[:99]}…"


class Network:
    """Variables in the order given, and the arcs between them by index. It never changes once built.

    Given `factors`, it is a Markov field, which is not `directed` and has no arcs.
    """

    def __init__(
        self,
        variables: Iterable[Variable],
        *,
        name: str = "",
        notes: Iterable[str] = (),
        factors: Sequence[Factor] | None = None,
    ) -> None:
        self.directed, self._factors = factors is None, factors
        self.name = name
        self.notes = tuple(notes)
        self.variables = tuple(variables)
        self.names = tuple(variable.name for variable in self.variables)
        self.sizes = tuple(len(variable.states) for variable in self.variables)
        self.index = {name: x for x, name in enumerate(self.names)}
        self.parents = tuple(tuple(map(self.index.__getitem__, variable.parents)) for variable in self.variables)
        self.children = _children(self.parents)
        self.order = self._parents_first()
        self._compiled: dict[tuple[Any, ...], Any] = {}

    def __repr__(self) -> str:
        return f"<Network {self.name!r} of {len(self)} variables>"

    def __len__(self) -> int:
        return len(self.variables)

    def __getitem__(self, name: str) -> Variable:
        return self.variables[self.find(name)]

    def find(self, name: str, error: type[Refusal] = Refusal) -> int:
        """The index of a variable that a user named."""
        if not isinstance(name, str) or name not in self.index:
            raise error(f"The network has no variable {quoted(name)}.{suggestion(name, self.names)}")
        return self.index[name]

    @cached_property
    def factors(self) -> Sequence[Factor]:
        """The tables whose product is proportional to the joint. In a Bayesian network, factor x is P(x | parents)."""
        if self._factors is not None:
            return self._factors
        return [Factor((*self.parents[x], x), each.table.ravel()) for x, each in enumerate(self.variables)]

    def require_directed(self, what: str) -> None:
        if not self.directed:
            raise Refusal(f"{what} needs a Bayesian network, and this is a Markov random field.")

    def titles(self, variables: Iterable[int]) -> list[str]:
        return [self.variables[x].title for x in variables]

    def compiled(self, build: Callable[..., T], *choices: Hashable) -> T:
        """`build(self, *choices)`, made once and kept for as long as the network."""
        key = (build, *choices)
        if key not in self._compiled:
            self._compiled[key] = build(self, *choices)
        kept: T = self._compiled[key]
        return kept

    @property
    def nbytes(self) -> int:
        """Roughly the memory held. Anything compiled that can outgrow the tables has an `nbytes` of its own."""
        return self._own_bytes + sum(getattr(each, "nbytes", 0) for each in list(self._compiled.values()))

    @cached_property
    def _own_bytes(self) -> int:
        words = [*self.names, *(each.label or "" for each in self.variables)]
        words += chain.from_iterable(each.states for each in self.variables)
        arrays = [factor.values for factor in self._factors or ()] + [each.table for each in self.variables]
        described = 1500 * len(self) + 300 * sum(map(len, self.parents)) + 60 * len(words) + 1000 * len(arrays)
        return described + sum(map(len, words)) + 2 * sum(each.nbytes for each in arrays)

    @cached_property
    def graph(self) -> "nx.DiGraph[int]":
        graph: nx.DiGraph[int] = nx.DiGraph()
        graph.add_nodes_from(range(len(self)))
        graph.add_edges_from((u, x) for x, parents in enumerate(self.parents) for u in parents)
        return graph

    def _parents_first(self) -> tuple[int, ...]:
        """Kahn's algorithm, which takes less time than building `graph` does."""
        unplaced = list(map(len, self.parents))
        order = [x for x, count in enumerate(unplaced) if not count]
        for u in order:
            for x in self.children[u]:
                unplaced[x] -= 1
                if not unplaced[x]:
                    order.append(x)
        if len(order) < len(self):
            knot = next(part for part in nx.strongly_connected_components(self.graph) if len(part) > 1)
            cycle = [self.names[arc[0]] for arc in nx.find_cycle(self.graph.subgraph(knot), min(knot))]
            path = " → ".join([*cycle[:20], *["…"] * (len(cycle) > 20), cycle[0]])
            raise InvalidNetwork(f"The arcs form a directed cycle: {path}. Remove one of them.", cycle)
        return tuple(order)


def joint_states(states: Sequence[Sequence[str]], row: int) -> list[str]:
    """Which state each variable takes in one row of a table over them, last variable fastest."""
    found = []
    for options in reversed(states):
        row, state = divmod(row, len(options))
        found.append(options[state])
    return found[::-1]


def _children(parents: Sequence[Sequence[int]]) -> tuple[tuple[int, ...], ...]:
    children: list[list[int]] = [[] for _ in parents]
    for x, its_parents in enumerate(parents):
        for u in its_parents:
            children[u].append(x)
    return tuple(map(tuple, children))
