"""Loop cutsets: variables that cut every loop once they are observed."""

import heapq
import math
from collections.abc import Collection, Iterable, Iterator, Sequence

from ..model.errors import UncutLoop
from ..model.limits import Budget
from ..model.network import Network
from ..model.wording import listed
from .loops import describe_loop, find_loop

WORTH_TRIMMING = 64
"""A cutset this large is far past conditioning on, even with a few variables fewer."""


def find_cutset(network: Network, observed: Collection[int], budget: Budget) -> list[int]:
    """A small cutset for the loops that the observations leave: chosen greedily, then with needless members dropped."""
    cutset = list(_Tangle(network, observed).untie(budget))
    for x in cutset[::-1] if len(cutset) <= WORTH_TRIMMING else []:
        budget.check()
        if not find_loop(network, {*observed, *cutset} - {x}):
            cutset.remove(x)
    return sorted(cutset)


def check_cutset(network: Network, cutset: Sequence[int], observed: Collection[int]) -> None:
    """Refuse a cutset that leaves a loop, and say why it does."""
    loop = find_loop(network, {*observed, *cutset})
    if not loop:
        return
    on_it, described = network.titles(x for x in cutset if x in loop), describe_loop(network, loop)
    if on_it:
        why = f"both arcs of the loop {described} point into {listed(on_it)}, so holding it fixed leaves the loop uncut"
    else:
        why = f"it holds no variable of the loop {described}"
    cutters = listed(network.titles(x for x in loop if cuts(network, x, loop)), word="or")
    members = f"The set of {listed(network.titles(cutset))}" if cutset else "The empty set"
    members = network.variables[cutset[0]].title if len(cutset) == 1 else members
    raise UncutLoop(f"{members} is not a loop cutset: {why}. {cutters} would cut it.", [network.names[x] for x in loop])


def cuts(network: Network, x: int, loop: Sequence[int]) -> bool:
    """Whether one of the loop's arcs leaves x."""
    place = loop.index(x)
    return any(x in network.parents[neighbour] for neighbour in (loop[place - 1], loop[(place + 1) % len(loop)]))


class _Tangle:
    """The arcs that may still lie on an uncut loop."""

    def __init__(self, network: Network, observed: Collection[int]) -> None:
        self.sizes = network.sizes
        self.parents = [{u for u in parents if u not in observed} for parents in network.parents]
        self.children = [set() if x in observed else set(children) for x, children in enumerate(network.children)]
        self._trim(range(len(network)))

    def untie(self, budget: Budget) -> Iterator[int]:
        """Cut, again and again, the variable that costs least for the arcs that it frees."""
        queue = sorted((self._cost(x), x) for x, children in enumerate(self.children) if children)
        while queue:
            budget.check()
            cost, x = heapq.heappop(queue)
            if self.children[x] and cost < self._cost(x):
                heapq.heappush(queue, (self._cost(x), x))
            elif self.children[x]:
                yield x
                self._trim([x, *self._drop(x, self.children, self.parents)])

    def _cost(self, x: int) -> float:
        """ln(states) for each further way through x. Its parents count once, as loops that only meet there stay."""
        return math.log(self.sizes[x]) / (len(self.children[x]) + bool(self.parents[x]) - 0.9)

    def _trim(self, variables: Iterable[int]) -> None:
        """A variable with one arc is on no loop."""
        queue = list(variables)
        for x in queue:
            if len(self.parents[x]) + len(self.children[x]) == 1:
                queue += self._drop(x, self.parents, self.children) | self._drop(x, self.children, self.parents)

    @staticmethod
    def _drop(x: int, ours: list[set[int]], theirs: Sequence[set[int]]) -> set[int]:
        neighbours, ours[x] = ours[x], set()
        for neighbour in neighbours:
            theirs[neighbour].remove(x)
        return neighbours
