"""d-separation: whether the graph alone makes two variables independent, and the trails that decide it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import networkx as nx

from ..model.errors import Refusal
from ..model.network import Network
from ..model.wording import quoted
from .ancestry import ancestors

Rule = Literal["chain", "fork", "collider"]
BY_ARCS_IN: tuple[Rule, ...] = ("fork", "chain", "collider")

MOST_TRAILS = 20
EFFORT = 20_000
"""Steps spent listing trails, beyond one per variable. The verdict never depends on it."""


@dataclass(frozen=True)
class Junction:
    """What a variable does to a trail through it. `descendant` is the given variable that opens a collider above it."""

    variable: str
    rule: Rule
    open: bool
    descendant: str | None
    reason: str


@dataclass(frozen=True)
class Trail:
    variables: list[str]
    open: bool
    junctions: list[Junction]
    reason: str


@dataclass(frozen=True)
class Separation:
    """Open trails come first, shortest first. If the variables are not separated, at least one is listed."""

    separated: bool
    trails: list[Trail]
    complete: bool


def separation(network: Network, x: str, y: str, given: Iterable[str] = ()) -> Separation:
    """Is x independent of y given these, whatever the tables hold?"""
    network.require_directed("d-separation")
    start, end, known = network.find(x), network.find(y), dict.fromkeys(map(network.find, given))
    if start == end:
        raise Refusal(f"Choose two different variables, not {quoted(x)} twice.", [x])
    for name in {x, y}.intersection(network.names[z] for z in known):
        raise Refusal(f"{quoted(name)} cannot be both given and asked about.", [name])
    rules = _Rules(network, known)
    witness = rules.open_trail(start, end)
    paths, complete = _paths(network, start, end)
    trails = [rules.judge(path) for path in ([witness] if witness and witness not in paths else []) + paths]
    trails.sort(key=lambda trail: (not trail.open, len(trail.variables)))
    return Separation(witness is None, trails[:MOST_TRAILS], complete and len(trails) <= MOST_TRAILS)


class _Rules:
    def __init__(self, network: Network, given: Collection[int]) -> None:
        self.network, self.given = network, given
        self.given_below = ancestors(network, given)

    def passes(self, x: int, *, collider: bool) -> bool:
        """A chain or a fork is open unless given. A collider is shut unless it or a descendant is given."""
        return x in self.given_below if collider else x not in self.given

    def open_trail(self, start: int, end: int) -> list[int] | None:
        """A shortest open trail, in linear time: a variable is entered once at most from above, once from below."""
        came_from: dict[tuple[int, bool], tuple[int, bool] | None] = {(start, False): None}
        queue = [(start, False)]
        for x, from_above in queue:
            if x == end:
                return _retraced(came_from, (x, from_above))
            up = self.network.parents[x] if self.passes(x, collider=from_above) else ()
            down = self.network.children[x] if self.passes(x, collider=False) else ()
            for entry in [*((u, False) for u in up), *((y, True) for y in down)]:
                if entry not in came_from:
                    came_from[entry] = (x, from_above)
                    queue.append(entry)
        return None

    def judge(self, path: Sequence[int]) -> Trail:
        junctions = [self._junction(*triple) for triple in zip(path, path[1:], path[2:], strict=False)]
        shut = [each for each in junctions if not each.open]
        telling = shut[:1] or [each for each in junctions if each.rule == "collider"][:3] or junctions[:3]
        reason = " ".join(each.reason for each in telling) or "An arc joins them directly, and nothing can block it."
        return Trail([self.network.names[x] for x in path], not shut, junctions, reason)

    def _junction(self, before: int, x: int, after: int) -> Junction:
        network = self.network
        arrows_in = (before in network.parents[x]) + (after in network.parents[x])
        rule = BY_ARCS_IN[arrows_in]
        is_open, below = self.passes(x, collider=arrows_in == 2), self.given_below.get(x, x)
        if rule != "collider":
            why = "is not given, so it lets the trail through" if is_open else "is given, so it blocks the trail"
        elif not is_open:
            why = "neither it nor any descendant is given, so it blocks the trail"
        else:
            which = "" if below == x else f"its descendant {network.variables[below].title} "
            why = f"{which}is given, so it opens the trail"
        descendant = network.names[below] if rule == "collider" and below != x else None
        return Junction(
            network.names[x], rule, is_open, descendant, f"{network.variables[x].title} is a {rule} and {why}."
        )


def _retraced(came_from: dict[tuple[int, bool], tuple[int, bool] | None], entry: tuple[int, bool] | None) -> list[int]:
    path = []
    while entry:
        path.append(entry[0])
        entry = came_from[entry]
    return path[::-1]


def _paths(network: Network, start: int, end: int) -> tuple[list[list[int]], bool]:
    """Paths that ignore the arcs' directions, short ones soonest, and whether those are all there are."""
    graph = _between(network, start, end)
    if not nx.has_path(graph, start, end):
        return [], True
    distance = nx.single_source_shortest_path_length(graph, end)
    onward = {x: sorted(graph[x], key=distance.__getitem__) for x in graph}
    path: dict[int, Iterator[int]] = {start: iter(onward[start])}
    found, effort = list[list[int]](), EFFORT + len(network)
    while path and effort > 0 and len(found) < 10 * MOST_TRAILS:
        effort -= 1
        x = next(next(reversed(path.values())), None)
        if x is None:
            path.popitem()
        elif x == end:
            found.append([*path, end])
            effort -= len(path)
        elif x not in path:
            path[x] = iter(onward[x])
    return found, not path


def _between(network: Network, start: int, end: int) -> "nx.Graph[int]":
    """The part of the graph on some path from start to end: what an edge between them would put on a common cycle."""
    graph: nx.Graph[int] = nx.Graph(network.graph.edges)
    graph.add_edge(start, end)
    block = next(block for block in nx.biconnected_components(graph) if start in block and end in block)
    graph.remove_nodes_from([x for x in graph if x not in block])
    if start not in network.parents[end] and end not in network.parents[start]:
        graph.remove_edge(start, end)
    return graph
