"""A region graph: basic clusters, all that they overlap in, and a link from each region to its direct sub-regions."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import networkx as nx

from ..model.errors import LimitExceeded
from ..model.limits import Budget
from .triangulation import Scope

SPARE_REGIONS, REGIONS_PER_CLUSTER = 2000, 8
"""A graph may have this many regions, and this many more for each cluster."""

NESTED_PER_REGION = 40
"""It may have this many pairs of a region and a sub-region for each region that it is allowed."""


class Link(NamedTuple):
    sender: int
    receiver: int


class Cover:
    """Some sets of variables. `holders[x]` has a bit for each that holds x, so that all are searched at once."""

    def __init__(self, scopes: Iterable[Scope] = ()) -> None:
        self.holders: dict[int, int] = defaultdict(int)
        self.scopes: list[Scope] = []
        for scope in scopes:
            self.add(scope)

    def add(self, scope: Scope) -> None:
        for x in scope:
            self.holders[x] |= 1 << len(self.scopes)
        self.scopes.append(scope)

    def holds(self, scope: Sequence[int]) -> bool:
        """Whether one of the sets has all of these variables."""
        common = -1
        for x in scope:
            common &= self.holders[x]
        return bool(common)

    def overlaps(self, scope: Scope) -> list[Scope]:
        """The distinct parts of a scope, short of all of it, that it shares with one of the sets."""
        parts: dict[Scope, int] = {(): -1}
        for x in scope:
            split = {}
            for part, sets in parts.items():
                if holding := sets & self.holders[x]:
                    split[(*part, x)] = holding
                if holding != sets:
                    split[part] = sets ^ holding
            parts = split
        return [part for part in parts if 0 < len(part) < len(scope)]


def maximal(scopes: Iterable[Sequence[int]]) -> Cover:
    """The scopes that lie within no other, each ascending."""
    cover = Cover()
    for scope in sorted({tuple(sorted(each)) for each in scopes}, key=lambda each: (-len(each), each)):
        if not cover.holds(scope):
            cover.add(scope)
    return cover


class RegionGraph:
    """Regions are numbered level by level from the basic clusters, and links by their receivers, lowest level first.

    `counts[r]` = 1 − Σ counts[a] over all regions a above r, so that every variable and factor is counted once.
    `below[r]` are all of r's sub-regions. `dropped` are the overlaps left out because their counting number is 0.
    """

    def __init__(self, clusters: Cover, budget: Budget) -> None:
        below = _intersections(clusters, budget)
        counts = _counting_numbers(below, budget)
        self.dropped = sorted(below.keys() - counts.keys())
        levels = dict.fromkeys(below, 0)
        for scope in counts:
            for part in below[scope]:
                levels[part] = max(levels[part], levels[scope] + 1)
        self.scopes = sorted(counts, key=lambda scope: (levels[scope], scope))
        self.counts, self.levels = ([each[scope] for scope in self.scopes] for each in (counts, levels))
        number = {scope: r for r, scope in enumerate(self.scopes)}
        self.below = [sorted(number[part] for part in below[scope] if part in number) for scope in self.scopes]
        self.parents: list[list[int]] = [[] for _ in self.scopes]
        self.children: list[list[int]] = []
        for r, parts in enumerate(self.below):
            budget.check()
            self.children.append(sorted(set(parts).difference(*(self.below[part] for part in parts))))
            for child in self.children[r]:
                self.parents[child].append(r)
        receivers = sorted(range(len(self)), key=lambda r: -self.levels[r])
        self.links = [Link(parent, r) for r in receivers for parent in self.parents[r]]
        self.link_number = {link: number for number, link in enumerate(self.links)}
        self.smallest = {x: r for r, scope in sorted(enumerate(self.scopes), key=lambda e: -len(e[1])) for x in scope}

    def __len__(self) -> int:
        return len(self.scopes)

    def entering(self, r: int) -> list[int]:
        """The links whose messages are in r's belief: those from outside, into r or into one of its sub-regions."""
        inside = {r, *self.below[r]}
        return [self.link_number[Link(p, j)] for j in sorted(inside) for p in self.parents[j] if p not in inside]

    def multipliers(self, link: int) -> list[int]:
        """The links that are in its sender's belief but not in its receiver's."""
        sender, receiver = self.links[link]
        inside = {receiver, *self.below[receiver]}
        return [k for k in self.entering(sender) if self.links[k].receiver not in inside]

    def divisors(self, link: int) -> list[int]:
        """The other links that are in its receiver's belief but not in its sender's, because they start within it."""
        sender, receiver = self.links[link]
        inside = set(self.below[receiver])
        between = (i for i in self.below[sender] if i != receiver and i not in inside)
        return [self.link_number[Link(i, j)] for i in between for j in self.children[i] if j in inside]

    def summed_out(self, link: int) -> Scope:
        sender, receiver = self.links[link]
        return tuple(x for x in self.scopes[sender] if x not in self.scopes[receiver])


def _intersections(clusters: Cover, budget: Budget) -> dict[Scope, set[Scope]]:
    """Every cluster and overlap of clusters, largest first, with all those that lie within it."""
    most = SPARE_REGIONS + REGIONS_PER_CLUSTER * len(clusters.scopes)
    found, seen, overlaps, nested = list(clusters.scopes), set(clusters.scopes), {}, 0
    for scope in found:
        budget.check()
        overlaps[scope] = clusters.overlaps(scope)
        found += [part for part in overlaps[scope] if part not in seen]
        seen.update(overlaps[scope])
        nested += len(overlaps[scope])
        if len(found) > most or nested > NESTED_PER_REGION * most:
            raise _too_tangled()
    below: dict[Scope, set[Scope]] = {}
    nested = 0
    for scope in sorted(found, key=len):
        budget.check()
        below[scope] = set(overlaps[scope]).union(*(below[part] for part in overlaps[scope]))
        nested += len(below[scope])
        if nested > NESTED_PER_REGION * most:
            raise _too_tangled()
    return dict(reversed(below.items()))


def _counting_numbers(below: Mapping[Scope, set[Scope]], budget: Budget) -> dict[Scope, int]:
    """Of the regions worth keeping, largest first. One that counts 0 stays only if nothing else joins those above."""
    counts: dict[Scope, int] = {}
    above: dict[Scope, list[Scope]] = defaultdict(list)
    for scope, parts in below.items():
        budget.check()
        count = 1 - sum(counts[each] for each in above[scope])
        if count or not nx.is_connected(nx.from_dict_of_lists({each: above[each] for each in above[scope]})):
            counts[scope] = count
            for part in parts:
                above[part].append(scope)
    return counts


def _too_tangled() -> LimitExceeded:
    return LimitExceeded(
        "The clusters overlap in so many ways that their region graph is too large to build. "
        "Choose clusters that overlap less, or use loopy belief propagation."
    )
