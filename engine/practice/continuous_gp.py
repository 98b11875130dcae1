"""Exercises on a Gaussian process with two points, whose matrix can be inverted by hand."""

from dataclasses import replace
from functools import partial
from random import Random

import numpy as np

from ..continuous.gp import GaussianProcess
from ..continuous.gp_working import Subject, explain
from ..continuous.kernel import Hyper
from ..model.network import Array
from .exercise import Exercise, Generator, Known, Mistake, Part, Solution, Table
from .forms import Numbers
from .numbers import tex, written

TOPIC = "Gaussian processes"
INVERSE = r"A matrix with $a$ on its diagonal and $b$ off it has an inverse with $a$ and $-b$, over $a^2 - b^2$."


def two_points(random: Random) -> GaussianProcess:
    first, y = random.randrange(3), random.sample([-3, -2, -1, 1, 2, 3], 2)
    hyper = Hyper(random.choice([1.5, 2, 3]), random.choice([2, 3, 4]), random.choice([0.5, 1, 2]))
    return GaussianProcess([first, first + random.choice([2, 3])], y, hyper)


def about(gp: GaussianProcess, question: str, parts: list[Part]) -> Exercise:
    length, signal, noise = map(written, gp.hyper.values)
    rows = [[str(i + 1), written(gp.x[i, 0]), written(gp.y[i])] for i in range(2)]
    statement = (
        r"A Gaussian process has zero mean and the kernel $k(x, x') = \sigma_f^2 \exp(-(x - x')^2 / 2\ell^2)$, with "
        rf"$\ell = {length}$ and $\sigma_f^2 = {signal}$. Two points are observed with noise of variance "
        rf"$\sigma_n^2 = {noise}$. {question}"
    )
    return Exercise(statement=statement, parts=parts, tables=[Table("The data", ["Point", "$x$", "$y$"], rows)])


def worked_to(gp: GaussianProcess, subject: Subject, at: float, equations: int) -> Solution:
    """The lab's own working, cut short before it gives away a later part."""
    working = explain(gp, subject, at)
    first = replace(working.blocks[0], equations=working.blocks[0].equations[:equations])
    return Solution(workings=[replace(working, meaning="", blocks=[first])])


def _kernel_mistakes(gp: GaussianProcess, gaps: Array, before: list[float]) -> list[Mistake]:
    length, signal, _ = gp.hyper.values

    def with_scale(scale: float) -> list[float]:
        return [*before, *signal * np.exp(-(gaps**2) / scale)]

    return [
        Mistake("2 left out of the kernel", r"The exponent is over $2\ell^2$, not $\ell^2$.", with_scale(length**2)),
        Mistake("length scale not squared", r"The exponent is over $2\ell^2$, not $2\ell$.", with_scale(2 * length)),
    ]


def matrix_part(gp: GaussianProcess) -> Part:
    diagonal, noise = gp.k[0, 0] + gp.hyper.noise_variance, gp.hyper.noise_variance
    shared = "The noise is independent at each point, so it goes on the diagonal alone."
    return Part(
        id="matrix",
        prompt=r"Find $A = K + \sigma_n^2 I$, the covariance of the two observations.",
        form=Numbers(["$A_{11} = A_{22}$", "$A_{12} = A_{21}$"]),
        answer=np.array([diagonal, gp.k[0, 1]]),
        mistakes=[
            Mistake("noise left out", r"This is $K$. Add $\sigma_n^2$ to its diagonal.", gp.k[0]),
            Mistake("noise off the diagonal", shared, gp.k[0] + noise),
            *_kernel_mistakes(gp, gp.x[1] - gp.x[0], [diagonal]),
        ],
        hints=[r"$K_{ij} = k(x_i, x_j)$, which is $\sigma_f^2$ where $i = j$."],
        solution=Solution(
            rf"$A_{{11}} = \sigma_f^2 + \sigma_n^2 = {tex(diagonal)}$, and $A_{{12}} = k(x_1, x_2) = "
            rf"{gp.k[0, 0]:g} \exp(-{gp.distances[0]:g} / (2 \cdot {gp.hyper.lengthscale:g}^2)) = "
            rf"{tex(gp.k[0, 1])}$."
        ),
    )


def _solve(known: Known, vector: Array) -> Array:
    """A⁻¹ v, with the student's own A."""
    a, b = known["matrix"]
    return np.asarray((a * vector - b * vector[::-1]) / (a**2 - b**2))


def weights_part(gp: GaussianProcess) -> Part:
    a, b = gp.k[0, 0] + gp.hyper.noise_variance, gp.k[0, 1]
    y = [f"({each:g})" if each < 0 else f"{each:g}" for each in gp.y]
    sums = " and ".join(
        rf"$\alpha_{i + 1} = ({tex(a)} \cdot {y[i]} - {tex(b)} \cdot {y[1 - i]}) / {tex(a**2 - b**2)} = {tex(alpha)}$"
        for i, alpha in enumerate(gp.alpha)
    )
    return Part(
        id="weights",
        prompt=r"Find the weights $\alpha = A^{-1} y$.",
        form=Numbers([r"$\alpha_1$", r"$\alpha_2$"]),
        answer=lambda known: _solve(known, gp.y),
        mistakes=[
            Mistake(
                "points treated as independent",
                "You divided by the diagonal alone. Invert all of $A$.",
                lambda known: gp.y / known["matrix"][0],
            ),
            Mistake(
                "sign lost in the inverse",
                "The entries off the diagonal change sign in the inverse.",
                lambda known: _solve({"matrix": known["matrix"] * np.array([1, -1])}, gp.y),
            ),
        ],
        hints=[INVERSE],
        solution=Solution(f"The determinant is ${tex(a)}^2 - {tex(b)}^2 = {tex(a**2 - b**2)}$, so {sums}."),
        marks=2,
    )


def _prediction(random: Random) -> Exercise | None:
    gp = two_points(random)
    at, (_, signal, noise) = gp.x[0, 0] + random.choice([-1, 0.5, 1, 4]), gp.hyper.values
    if abs(gp.predict([at]).mean[0]) < 0.2 or np.abs(gp.alpha).min() < 0.1:
        return None

    def explained(known: Known) -> Array:
        return np.array([known["kernel"] @ _solve(known, known["kernel"])])

    kernel = Part(
        id="kernel",
        prompt=r"Find $k_*$, the covariance of $f(x_*)$ with each point.",
        form=Numbers(["$k(x_1, x_*)$", "$k(x_2, x_*)$"]),
        answer=gp.covariances(np.array([[at]]))[:, 0],
        mistakes=_kernel_mistakes(gp, gp.x[:, 0] - at, []),
        hints=["Put each point's distance from $x_*$ into the kernel. No noise is added."],
        solution=partial(worked_to, gp, "kernel", at, 2),
    )
    raw = r"The kernel weighs $\alpha = A^{-1} y$, not $y$ itself."
    mean = Part(
        id="mean",
        prompt="Find the predictive mean of $f(x_*)$.",
        form=Numbers([r"$\mu_*$"]),
        answer=lambda known: np.array([known["kernel"] @ known["weights"]]),
        mistakes=[Mistake("inverse left out", raw, lambda known: [known["kernel"] @ gp.y])],
        hints=[r"$\mu_* = k_*^\top \alpha$."],
        solution=partial(worked_to, gp, "prediction", at, 1),
    )
    noisy = r"That is the variance of a new observation. Leave out $\sigma_n^2$ for $f$ itself."
    variance = Part(
        id="variance",
        prompt="Find the predictive variance of $f(x_*)$.",
        form=Numbers([r"$\sigma_*^2$"]),
        answer=lambda known: signal - explained(known),
        mistakes=[
            Mistake("noise added", noisy, lambda known: signal + noise - explained(known)),
            Mistake("prior left out", r"That is what the data explain. Take it from $\sigma_f^2$.", explained),
        ],
        hints=[r"$\sigma_*^2 = \sigma_f^2 - k_*^\top A^{-1} k_*$.", INVERSE],
        solution=partial(worked_to, gp, "prediction", at, 2),
        marks=2,
    )
    return about(gp, f"Predict $f$ at $x_* = {at:g}$.", [matrix_part(gp), weights_part(gp), kernel, mean, variance])


PREDICTION = Generator(
    kind="gp-prediction",
    title="A Gaussian process's prediction",
    topic=TOPIC,
    summary="The kernel matrix, the mean and the variance, from two points.",
    draw=_prediction,
)
