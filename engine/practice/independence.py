"""Independence statements to judge on a directed graph of ten variables."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from random import Random

import networkx as nx

from ..model.network import Network
from ..structure.loops import describe_trail
from ..structure.separation import Junction, Separation, separation
from .drawing import draw_graph
from .exercise import Exercise, Generator, Mistake, Part, Replay, Solution
from .forms import Choice
from .mistakes import COLLIDER_AS_CHAIN

Statement = tuple[str, str, Sequence[str]]

WRONG_RULES: list[tuple[str, Callable[[Junction, bool], bool], str]] = [
    (
        "descendant overlooked",
        lambda junction, _: junction.open and not junction.descendant,
        "A collider is opened by a given descendant too, not only when it is given itself.",
    ),
    (
        COLLIDER_AS_CHAIN,
        lambda _, is_given: not is_given,
        "Where two arcs meet head to head, the rule is the other way round: "
        "the trail is blocked until that variable, or a descendant, is given.",
    ),
    (
        "given variable overlooked",
        lambda junction, _: junction.open or junction.rule != "collider",
        "A given variable blocks a trail that passes through it as a chain or a fork.",
    ),
]
"""Each says whether a student who holds it lets a trail through a junction."""


def _statements(random: Random, network: Network) -> Iterator[Statement]:
    """Two about colliders, one across a middle variable, and two at random."""
    names, graph = network.names, network.graph
    colliders = [x for x in graph if len(network.parents[x]) > 1]
    for opened in random.random() < 0.3, True:
        x = random.choice(colliders)
        u, v = random.sample(network.parents[x], 2)
        u = random.choice([u, *(each for each in nx.all_neighbors(graph, u) if each not in (x, v))])
        below = [each for each in (x, *network.children[x]) if each != u]
        yield names[u], names[v], [names[random.choice(below)]] * opened
    undirected = graph.to_undirected(as_view=True)
    x, y = random.choice([pair for pair in combinations(sorted(graph), 2) if not undirected.has_edge(*pair)])
    between = nx.shortest_path(undirected, x, y)[1:-1]
    yield names[x], names[y], [names[random.choice(between)]]
    for count in random.randrange(2), 2:
        first, second, *given = random.sample(names, 2 + count)
        yield first, second, sorted(given)


def _mistake(found: Separation, given: Sequence[str]) -> list[Mistake]:
    wrong = str(not found.separated)
    for name, passes, diagnosis in WRONG_RULES:
        is_open = (all(passes(each, each.variable in given) for each in trail.junctions) for trail in found.trails)
        if any(is_open) == found.separated:
            return [Mistake(name, diagnosis, wrong)]
    if not found.separated and not found.trails[-1].open:
        return [Mistake("trail overlooked", "One trail is blocked, but every trail must be. Look for another.", wrong)]
    return []


def _part(network: Network, number: int, x: str, y: str, given: Sequence[str]) -> Part:
    found = separation(network, x, y, given)
    told = [
        f"{describe_trail(network, list(map(network.find, trail.variables)))} is "
        f"{'open' if trail.open else 'blocked'}. {trail.reason}"
        for trail in (found.trails if found.separated else found.trails[:1])
    ]
    verdict = "Every trail is blocked." if found.separated else "One open trail is enough to make it false."
    condition = rf" \mid {', '.join(given)}" if given else ""
    return Part(
        id=f"statement-{number}",
        prompt=rf"${x} \perp {y}{condition}$",
        form=Choice(),
        answer=str(found.separated),
        mistakes=_mistake(found, given),
        hints=[
            f"List the trails from {x} to {y}, with the arrows ignored. The statement is true if all are blocked.",
            "A chain or a fork blocks when it is given. A collider blocks unless it or a descendant is given.",
        ],
        solution=Solution("\n\n".join([verdict, *told]), replay=Replay(network, ask=(x, y, given))),
    )


def _draw(random: Random) -> Exercise | None:
    network = draw_graph(random, (3, 4, 3), random.choice([1, 2]))
    statements = [(min(x, y), max(x, y), tuple(given)) for x, y, given in _statements(random, network)]
    adjacent = any(x in network[y].parents for x, y, _ in statements)
    if adjacent or len(set(statements)) < len(statements):
        return None
    random.shuffle(statements)
    parts = [_part(network, number, *each) for number, each in enumerate(statements, 1)]
    statement = (
        r"Say whether the graph implies each statement. $X \perp Y \mid Z$ means that X and Y are independent given Z."
    )
    return Exercise(statement=statement, network=network, parts=parts)


INDEPENDENCE = Generator(
    kind="independence",
    title="Independence statements",
    topic="Graphs",
    summary="Judge five statements by d-separation.",
    draw=_draw,
)
