"""When each of Pearl's messages can be sent."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise, starmap

from ..model.network import Network

Turn = tuple[int, Sequence[int]]
"""A variable, and the arcs that it sends on."""


class Arcs:
    """A network's arcs by number. Arc a goes from `parent[a]` to `child[a]`; `into[x]` follows x's parents' order."""

    def __init__(self, network: Network) -> None:
        self.parent = [u for parents in network.parents for u in parents]
        self.child = [x for x, parents in enumerate(network.parents) for _ in parents]
        self.into = list(starmap(range, pairwise(accumulate(map(len, network.parents), initial=0))))
        self.out: list[list[int]] = [[] for _ in network.variables]
        for arc, u in enumerate(self.parent):
            self.out[u].append(arc)
        self.around = [[*into, *out] for into, out in zip(self.into, self.out, strict=True)]

    def __len__(self) -> int:
        return len(self.parent)


class Schedule:
    """A variable sends on an arc once it has heard from all the other arcs that it listens to.

    An observed variable does not listen to its children, and sends to them at once. A `silent` one has no evidence at
    or below it, so its λ messages would be all ones: it sends none, and its parents do not wait for them.
    """

    def __init__(self, arcs: Arcs, observed: Collection[int], silent: Collection[int] = ()) -> None:
        self.arcs, self.observed, self.silent = arcs, observed, silent
        self.listens: list[Sequence[int]] = list(arcs.around)
        self.answers: list[Sequence[int]] = list(arcs.around)
        for u in {arcs.parent[arc] for x in silent for arc in arcs.into[x]}:
            self.listens[u] = [arc for arc in arcs.around[u] if arcs.child[arc] == u or arcs.child[arc] not in silent]
        for x in silent:
            self.answers[x] = arcs.out[x]
        for x in observed:
            self.listens[x] = self.answers[x] = arcs.into[x]

    def rounds(self) -> Iterator[list[Turn]]:
        """Who sends on which arcs, round by round. Round an uncut loop the turns run out early."""
        arcs, observed = self.arcs, self.observed
        unheard = list(map(len, self.listens))
        awaited = list(map(sum, self.listens))  # the sum of the unheard arcs' numbers, so in the end the last one's
        unsent = list(map(list, self.answers))
        turns: list[Turn] = [(x, arcs.out[x]) for x in sorted(observed) if arcs.out[x]]
        ready: Iterable[int] = [x for x, count in enumerate(unheard) if count <= 1]
        while True:
            for x in ready:
                if unheard[x] and awaited[x] in unsent[x]:
                    unsent[x].remove(awaited[x])
                    turns.append((x, (awaited[x],)))
                elif unsent[x] and not unheard[x]:
                    turns.append((x, unsent[x]))
            if not turns:
                return
            yield turns
            heard = {}
            for sender, its_arcs in turns:
                for arc in its_arcs:
                    x = arcs.parent[arc] + arcs.child[arc] - sender
                    if x not in observed or x == arcs.child[arc]:
                        unheard[x] -= 1
                        awaited[x] -= arc
                        if unheard[x] <= 1:
                            heard[x] = True
            turns, ready = [], heard
