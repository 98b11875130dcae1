"""Exercises on the conditionals that Gibbs sampling draws from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from random import Random

import numpy as np

from ..inference import infer
from ..inference.factors import entries_with
from ..model.network import Array, Network
from ..model.wording import listed
from ..structure.ancestry import markov_blanket
from ..working import explain
from .drawing import draw_network, given, link_matrices, over
from .exercise import Exercise, Generator, Known, Mistake, Part, Replay, Solution
from .forms import Choice, Subset
from .mistakes import FORGOTTEN_PARENT, normalised, unnormalised

States = Mapping[str, str]


def _product(network: Network, x: str, states: States, tables: Sequence[str]) -> Array:
    """These variables' tables multiplied, for each state of x with the others as they are."""
    others = {network.find(name): network[name].states.index(state) for name, state in states.items() if name != x}
    factors = [network.factors[network.find(name)] for name in tables]
    return reduce(np.multiply, [values[entries_with(network.sizes, scope, others)] for scope, values in factors])


def _conditional_part(network: Network, x: str, prompt: str, states: Callable[[Known], States]) -> Part:
    children = network.titles(network.children[network.find(x)])

    def product(*tables: str) -> Callable[[Known], Array]:
        return lambda known: _product(network, x, states(known), tables)

    def drawn_from(*tables: str) -> Callable[[Known], Array]:
        return lambda known: normalised(product(*tables)(known))

    alone = f"This is {x}'s own table alone. Its children's states are evidence about it too."
    return Part(
        id=f"conditional:{x}",
        prompt=prompt,
        form=over(x),
        answer=drawn_from(x, *children),
        mistakes=[
            unnormalised(product(x, *children)),
            Mistake("forgotten child", alone, drawn_from(x)),
            Mistake(
                "own table forgotten",
                f"You used only the children. Multiply in {x}'s own table.",
                drawn_from(*children),
            ),
        ],
        hints=[
            f"Write the joint as a product of tables. Those that do not hold {x} cancel.",
            f"For each state of {x}, multiply the entries in the tables of {listed([x, *children])}. Then normalise.",
        ],
        solution=Solution(),
        marks=2,
    )


def _solved(part: Part, network: Network, x: str, states: States) -> Part:
    """With all the others held, the engine's first draw is from this conditional. Its random number is left out."""
    others = {name: state for name, state in states.items() if name != x}
    run = Replay(network, others, "gibbs", options={"samples": 2000}, frame="draw")

    def solution() -> Solution:
        drawn = explain(infer(network, others, algorithm="gibbs", options=run.options), "draw:1")
        return Solution("", [replace(drawn, title=f"Draw of {x}", blocks=drawn.blocks[:-1], remarks=[])], run)

    return replace(part, solution=solution)


def _blanket_part(network: Network, x: str) -> Part:
    blanket = markov_blanket(network, x)
    near = [*blanket.parents, *blanket.children]
    diagnosis = f"A child's other parents matter too, since they share its table with {x}."
    return Part(
        id="blanket",
        prompt=f"Which variables' states are needed to redraw {x}?",
        form=Subset([name for name in network.names if name != x]),
        answer=[*near, *blanket.co_parents],
        mistakes=[Mistake(FORGOTTEN_PARENT, diagnosis, near)],
        hints=[f"They are the variables that share a table with {x}: its Markov blanket."],
        solution=Solution("Its Markov blanket is its parents, its children, and its children's other parents."),
    )


def _draw(random: Random) -> Exercise | None:
    shape = {"A": ("", 0, 0), "B": ("A", 0, 1), "C": ("", 1.2, 1), "D": ("BC", 0.6, 2), "E": ("D", 1.8, 2)}
    network = draw_network(random, shape)
    start = {each.name: random.choice(each.states) for each in network.variables}
    after, number = random.choice("ACD"), random.randrange(5, 100, 10) / 100

    def picked(known: Known) -> str:
        return "b1" if number < known["conditional:B"][0] else "b2"

    first = _conditional_part(network, "B", "Find the distribution that B is redrawn from.", lambda _: start)
    prompt = f"{after} is redrawn next. Find the distribution that it is drawn from."
    second = _conditional_part(network, after, prompt, lambda known: start | {"B": known["pick"]})
    chances = first.answer({})
    now = start | {"B": picked({first.id: chances})}
    if now == start or abs(number - chances[0]) < 0.03:
        return None
    stale = Mistake(
        "old state used",
        "You used B's old state. Each draw sees the newest states.",
        second.answer({"pick": start["B"]}),
    )
    pick = Part(
        id="pick",
        prompt="A uniform random number picks $b_1$ if it is below the probability of $b_1$. "
        f"It is {number}. What is B now?",
        form=Choice(network["B"].states),
        answer=picked,
        hints=[f"Compare {number} with the first number of your last answer."],
        solution=Solution(f"The probability of $b_1$ is {chances[0]:.3f}, and the random number is {number}."),
    )
    second = replace(second, mistakes=[*second.mistakes, stale])
    return Exercise(
        statement=f"A Gibbs sampler on this network is in the state ${given(start)}$.",
        network=network,
        tables=link_matrices(network),
        parts=[
            _blanket_part(network, "B"),
            _solved(first, network, "B", start),
            pick,
            _solved(second, network, after, now),
        ],
    )


GIBBS = Generator(
    kind="gibbs",
    title="Gibbs conditionals",
    topic="Approximate inference",
    summary="Redraw two variables in turn, each given the rest.",
    draw=_draw,
)
