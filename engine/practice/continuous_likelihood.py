"""An exercise on the log marginal likelihood of two points."""

import math
from functools import partial
from random import Random

import numpy as np

from ..model.network import Array
from .continuous_gp import TOPIC, about, matrix_part, two_points, weights_part, worked_to
from .exercise import Exercise, Generator, Known, Mistake, Part, Solution
from .forms import Choice, Numbers


def _likelihood(random: Random) -> Exercise | None:
    gp = two_points(random)
    if np.abs(gp.alpha).min() < 0.1:
        return None

    def fit(known: Known) -> Array:
        return np.array([-gp.y @ known["weights"] / 2])

    def complexity(a: float, b: float) -> Array:
        return np.array([-np.log(np.abs(a**2 - b**2)) / 2])

    half = r"The factor $\tfrac12$ is missing."
    diagonal = "The determinant is $A_{11} A_{22} - A_{12}^2$, not the product of the diagonal."
    constant = r"Add the constant $-\tfrac{n}{2} \ln 2\pi$."
    parts = [
        Part(
            id="fit",
            prompt=r"Find the data-fit term of the log marginal likelihood, with its sign.",
            form=Numbers(["data fit"]),
            answer=fit,
            mistakes=[Mistake("half left out", half, lambda known: 2 * fit(known))],
            hints=[r"It is $-\tfrac12 y^\top A^{-1} y = -\tfrac12 y^\top \alpha$."],
            solution=partial(worked_to, gp, "likelihood", 0, 1),
        ),
        Part(
            id="complexity",
            prompt="Find the complexity term, with its sign. Use natural logarithms.",
            form=Numbers(["complexity"]),
            answer=lambda known: complexity(*known["matrix"]),
            mistakes=[
                Mistake("half left out", half, lambda known: 2 * complexity(*known["matrix"])),
                Mistake("points treated as independent", diagonal, lambda known: complexity(known["matrix"][0], 0)),
            ],
            hints=[r"It is $-\tfrac12 \ln |A|$."],
            solution=partial(worked_to, gp, "likelihood", 0, 2),
        ),
        Part(
            id="total",
            prompt="Find the log marginal likelihood.",
            form=Numbers([r"$\ln p(y \mid X)$"]),
            answer=lambda known: known["fit"] + known["complexity"] - math.log(math.tau),
            mistakes=[Mistake("constant left out", constant, lambda known: known["fit"] + known["complexity"])],
            hints=[r"Add the two terms and $-\tfrac{n}{2} \ln 2\pi$, with $n = 2$."],
            solution=partial(worked_to, gp, "likelihood", 0, 4),
        ),
        _change_part(random.choice(["longer", "shorter"])),
    ]
    return about(gp, "Find how well it explains them.", [matrix_part(gp), weights_part(gp), *parts])


def _change_part(change: str) -> Part:
    return Part(
        id="change",
        prompt=f"The length scale is made {change}. What does the complexity term do?",
        form=Choice(["It rises", "It falls", "It stays the same"]),
        answer="It rises" if change == "longer" else "It falls",
        mistakes=[
            Mistake("complexity held fixed", "It does not depend on $y$, but $A$ does change.", "It stays the same")
        ],
        hints=["What happens to $A_{12}$, and so to the determinant?"],
        solution=Solution(
            r"A longer length scale raises $A_{12}$, which lowers $|A|$, so $-\tfrac12 \ln |A|$ rises: a "
            "smoother model is charged less. A shorter one does the opposite."
        ),
    )


LIKELIHOOD = Generator(
    kind="gp-likelihood",
    title="The marginal likelihood",
    topic=TOPIC,
    summary="Data fit against complexity, from two points.",
    draw=_likelihood,
)
