"""An exercise on rejection sampling of a Gaussian in many dimensions."""

import math
from random import Random

import numpy as np

from ..continuous.rejection import Draw, Envelope
from ..continuous.rejection_working import draw_working, k_working, rate_working
from .exercise import Exercise, Generator, Known, Mistake, Part, Solution
from .forms import Choice, Numbers

TOPIC = "Rejection sampling"
CASES = {
    1.01: [200, 500, 800, 1000],
    1.02: [100, 200, 500],
    1.05: [50, 100, 200],
    1.1: [20, 50, 100],
    1.2: [10, 20, 50],
}


def _cost_parts(envelope: Envelope, wanted: int) -> list[Part]:
    width, k = envelope.width, math.exp(envelope.log_k)
    scale = Part(
        id="k",
        prompt=r"Find the smallest $k$ for which $k\,q(x) \ge p(x)$ everywhere.",
        form=Numbers(["$k$"]),
        answer=np.array([k]),
        mistakes=[
            Mistake("one dimension", "That is for one dimension. Every dimension brings the same factor.", [width]),
            Mistake(
                "variance for width", r"A Gaussian's peak goes as $1/\sigma$ a dimension, not $1/\sigma^2$.", [k**2]
            ),
            Mistake("ratio upside down", "$k$ is the largest $p/q$, and it cannot be below 1.", [1 / k]),
        ],
        hints=["$p/q$ is largest at the centre.", r"The density at the centre is $(2\pi\sigma^2)^{-D/2}$."],
        solution=Solution(workings=[k_working(envelope)]),
        marks=2,
    )
    rejected = "That is the share of draws that are rejected."
    rate = Part(
        id="rate",
        prompt="Find the probability that a draw is accepted.",
        form=Numbers(["acceptance rate"]),
        answer=lambda known: 1 / known["k"],
        mistakes=[Mistake("rejection rate", rejected, lambda known: 1 - 1 / known["k"])],
        hints=[r"Compare the area under $p$ with the area under $k\,q$."],
        solution=Solution(workings=[rate_working(envelope)]),
    )
    multiplied = "That is how many of so many draws are accepted. Divide by the rate."
    draws = Part(
        id="draws",
        prompt=f"How many draws does it take, on average, to get {wanted} samples?",
        form=Numbers(["draws"]),
        answer=lambda known: wanted / known["rate"],
        mistakes=[Mistake("multiplied by the rate", multiplied, lambda known: wanted * known["rate"])],
        hints=["One sample takes $k$ draws on average."],
        solution=Solution(rf"Each sample takes $k$ draws on average, and ${wanted}\,k$ is {wanted * k:,.0f}."),
    )
    return [scale, rate, draws]


def _draw_parts(random: Random) -> list[Part] | None:
    envelope = Envelope(random.choice([1.5, 2, 3]), 1)
    x, u = random.choice([0.5, 1, 1.5, 2]), random.randrange(5, 100, 5) / 100
    chance = np.exp(envelope.log_acceptance(np.array([x])))
    if abs(u - chance[0]) < 0.05:
        return None
    solution = Solution(workings=[draw_working(envelope, Draw(1, x, u, bool(u <= chance[0]), 1))])

    def verdict(known: Known, *, upright: bool = True) -> str:
        return "Accepted" if (u <= known["chance"][0]) == upright else "Rejected"

    backwards = r"The test is the other way round: accept when $u$ is at most $p / kq$."
    return [
        Part(
            id="chance",
            prompt=f"Now take one dimension, with $p = N(0, 1)$, $q = N(0, {envelope.width:g}^2)$ and the "
            f"smallest valid $k$. A draw lands at $x = {x:g}$. Find the probability that it is accepted.",
            form=Numbers(["$p(x) / kq(x)$"]),
            answer=chance,
            mistakes=[
                Mistake("k left out", "That is $p/q$. Divide by $k$ too.", chance * envelope.width),
                Mistake(
                    "rate for every draw",
                    "$1/k$ is the average over all draws. This one has its own.",
                    [1 / envelope.width],
                ),
            ],
            hints=["With the smallest $k$ the constants in front of the two exponentials cancel."],
            solution=solution,
        ),
        Part(
            id="verdict",
            prompt=f"Its uniform random number is $u = {u:g}$. What happens to it?",
            form=Choice(["Accepted", "Rejected"]),
            answer=verdict,
            mistakes=[Mistake("test reversed", backwards, lambda known: verdict(known, upright=False))],
            hints=[r"The draw is a point at height $u\,k\,q(x)$. Is that under $p(x)$?"],
            solution=solution,
        ),
    ]


def _draw(random: Random) -> Exercise | None:
    width = random.choice(list(CASES))
    envelope, single = Envelope(width, random.choice(CASES[width])), _draw_parts(random)
    if not single:
        return None
    return Exercise(
        statement=rf"The target $p = N(0, \sigma^2 I)$ in $D = {envelope.dimensions}$ dimensions is sampled by "
        "rejection. The proposal $q$ is a Gaussian with the same centre, "
        f"and a standard deviation ${width}$ times as large.",
        parts=[*_cost_parts(envelope, random.choice([20, 50, 100, 500])), *single],
    )


REJECTION = Generator(
    kind="rejection",
    title="Rejection sampling",
    topic=TOPIC,
    summary="Find k, the acceptance rate, and the fate of one draw.",
    draw=_draw,
)
