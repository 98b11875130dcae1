"""Exercises on generalised belief propagation over the 3×3 grid."""

from collections.abc import Iterable
from functools import cache
from random import Random

import numpy as np

from ..examples import example
from ..model.limits import Budget
from ..structure.regions import RegionGraph, maximal
from .drawing import TENTHS
from .exercise import Exercise, Generator, Mistake, Part, Replay, Solution, Table
from .forms import Numbers, Subset
from .mistakes import ECHOED, normalised, unnormalised
from .numbers import tex, written

GRID = "grid:3:0.5:1"
SQUARES = [(0, 1, 3, 4), (1, 2, 4, 5), (3, 4, 6, 7), (4, 5, 7, 8)]


@cache
def _graph() -> RegionGraph:
    return RegionGraph(maximal(SQUARES), Budget())


def _digits(scope: Iterable[int]) -> str:
    return "".join(str(x + 1) for x in scope)


@cache
def _message(link: int) -> str:
    graph = _graph()
    return rf"$m_{{{_digits(graph.summed_out(link))} \to {_digits(graph.scopes[graph.links[link].receiver])}}}$"


def _messages(links: Iterable[int]) -> list[str]:
    return list(map(_message, links))


def _form() -> Subset:
    return Subset(_messages(range(len(_graph().links))))


def _replay(subject: str | None = None) -> Replay:
    return Replay(example(GRID), algorithm="gbp", subject=subject)


def _counts_part(edge: int) -> Part:
    graph = _graph()
    asked = [graph.parents[edge][0], edge, len(graph) - 1]
    diagnosis = "Subtract the numbers of all the regions above, not only those directly above."
    return Part(
        id="counts",
        prompt="Give the counting numbers of these regions.",
        form=Numbers([_digits(graph.scopes[r]) for r in asked], tolerance=0),
        answer=[graph.counts[r] for r in asked],
        mistakes=[
            Mistake(
                "only parents counted", diagnosis, [1 - sum(graph.counts[p] for p in graph.parents[r]) for r in asked]
            )
        ],
        hints=["A region's counting number is 1 minus the sum of those of all the regions that contain it."],
        solution=Solution(
            "A square has 1. An edge lies in two squares: $1 - 2 = -1$. "
            "Region 5 lies in all four squares and all four edges: $1 - (4 - 4) = 1$.",
            replay=_replay(),
        ),
    )


def _belief_part(r: int) -> Part:
    graph, name = _graph(), _digits(_graph().scopes[r])
    inside = {r, *graph.below[r]}
    direct = [k for k, link in enumerate(graph.links) if link.receiver == r]
    every = [k for k, link in enumerate(graph.links) if link.receiver in inside]
    within = (
        f"You included a message that starts within {name}. Its own factors already say that, so it would count twice."
    )
    return Part(
        id=f"belief:{name}",
        prompt=f"Which messages appear in the belief $b_{{{name}}}$?",
        form=_form(),
        answer=_messages(graph.entering(r)),
        mistakes=[
            Mistake(
                "sub-regions forgotten",
                f"Messages from outside into the sub-regions of {name} count too.",
                _messages(direct),
            ),
            Mistake(
                ECHOED,
                within,
                _messages(every),
                lambda given, _: set(_messages(graph.entering(r))) < given <= set(_messages(every)),
            ),
        ],
        hints=[
            f"List {name} and all its sub-regions.",
            "Take each message that ends in one of those, and starts in none.",
        ],
        solution=Solution(replay=_replay(f"equation:R{r + 1}")),
    )


def _rule_part(edge: int) -> Part:
    graph = _graph()
    link = next(k for k, each in enumerate(graph.links) if each.sender == edge)
    diagnosis = "The messages that are in both beliefs cancel."
    return Part(
        id="rule",
        prompt=f"Marginalisation gives an update rule for {_message(link)}. Which messages are on its right side?",
        form=_form(),
        answer=_messages(graph.multipliers(link)),
        mistakes=[Mistake("nothing cancelled", diagnosis, _messages(graph.entering(edge)))],
        hints=[
            f"Write out both sides of $b_5 = \\sum b_{{{_digits(graph.scopes[edge])}}}$, and cancel what they share."
        ],
        solution=Solution(replay=_replay(f"rule:R{edge + 1}:R{len(graph)}")),
    )


def _numbers_part(random: Random) -> Part:
    names = [r"$\phi_5$", *_messages(_graph().entering(len(_graph()) - 1))]
    rows = np.array([random.sample(TENTHS[:4], 2) for _ in names], float)
    product = rows.prod(axis=0)
    sums = [
        rf"$b_5(\text{{{state}}}) \propto " + r" \cdot ".join(map(tex, column)) + f" = {tex(column.prod())}$"
        for state, column in zip(("on", "off"), rows.T, strict=True)
    ]
    return Part(
        id="numbers",
        prompt="Find the belief $b_5$ from these figures.",
        tables=[
            Table(
                "",
                ["", *names],
                [[state, *map(written, row)] for state, row in zip(("on", "off"), rows.T, strict=True)],
            )
        ],
        form=Numbers(["on", "off"]),
        answer=normalised(product),
        mistakes=[
            unnormalised(product),
            Mistake(
                "factor forgotten",
                r"You left out the region's own factor, $\phi_5$.",
                normalised(rows[1:].prod(axis=0)),
            ),
        ],
        hints=["Multiply the region's own factor by every message into it, and normalise."],
        solution=Solution(f"{sums[0]} and {sums[1]}. Divide each by their sum, ${tex(product.sum())}$."),
    )


def _draw(random: Random) -> Exercise:
    square, edge = random.randrange(4), random.randrange(4, 8)
    return Exercise(
        statement="Generalised BP runs on this Markov field, with its four squares as the basic clusters. "
        r"A message is named by what is summed out and what is left, so the one from 1245 to 25 is $m_{14 \to 25}$.",
        network=example(GRID),
        parts=[_counts_part(edge), _belief_part(edge), _belief_part(square), _rule_part(edge), _numbers_part(random)],
    )


REGIONS = Generator(
    kind="regions",
    title="Region beliefs",
    topic="Approximate inference",
    summary="Counting numbers, belief equations and an update rule.",
    draw=_draw,
)
