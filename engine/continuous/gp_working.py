"""The arithmetic of a Gaussian process: its prediction at one point, its kernel matrix and its likelihood."""

import math
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ..model.network import Array
from ..working.equations import WITH_NUMBERS, worked
from ..working.sheet import Block, Input, Row, Table, Working, numbers
from ..working.terms import Number, Term, apply
from .figures import HALF, SHOWN, place, short, short_sum, squared
from .gp import GaussianProcess
from .kernel import Hyper, as_points, squared_distances

Subject = Literal["prediction", "kernel", "weights", "likelihood"]

KERNEL = r"k(x, x') = \sigma_f^2 \exp\left(-\frac{|x - x'|^2}{2\ell^2}\right)"
MATRIX = r"A = K + \sigma_n^2 I"


def explain(gp: GaussianProcess, subject: Subject, at: ArrayLike) -> Working:
    """`at` is the query point. With many points, those written out are the nearest to it."""
    query = as_points(np.atleast_2d(at), "query")
    distances = squared_distances(gp.x, query)[:, 0]
    nearest = np.argsort(distances, kind="stable").tolist()
    if subject == "prediction":
        working = _prediction(gp, query, nearest)
    elif subject == "kernel":
        working = _kernel(gp, query, distances, nearest)
    else:
        working = _weights(gp, nearest) if subject == "weights" else _likelihood(gp)
    if gp.jitter:
        working.remarks.append(f"A is singular to rounding, so {short(gp.jitter)} was added to its diagonal.")
    return working


def _prediction(gp: GaussianProcess, query: Array, nearest: list[int]) -> Working:
    k, (mean, variance) = gp.covariances(query)[:, 0], np.ravel(gp.predict(query))
    shares = gp.whiten(gp.whiten(k), transposed=True)
    working = Working(
        subject="prediction",
        kind="pi",
        name="Prediction",
        title=f"Prediction at x* = {place(query[0])}",
        meaning=f"f(x*) is normal with mean {short(mean)} and standard deviation {short(math.sqrt(variance))}. "
        + (
            "Each point pulls on the mean, and lowers the variance." if len(k) else "With no points, that is the prior."
        ),
        legend={"K": "the kernel between the points", "k_*": "the kernel between each point and x*"},
        remarks=["This is the variance of f itself. A new observation there would vary by σn² more."],
    )
    near = working.cite(Input.signed("kernel", "pi", "k_*", "from the kernel", k))
    alpha = _cite_weights(working, gp)
    k_star = working.mark(near, "k_*")
    working.rules = [
        rf"\mu_* = {k_star}^\top {working.mark(alpha, 'A^{-1} y')}, \quad {MATRIX}",
        rf"\sigma_*^2 = \sigma_f^2 - {k_star}^\top A^{{-1}} {k_star}",
    ]
    pull = short_sum(lambda i: _times(working.number(near, i), working.number(alpha, i)), k * gp.alpha, nearest)
    explained = short_sum(lambda i: _times(working.number(near, i), Number(float(shares[i]))), k * shares, nearest)
    left = apply("difference", [Number(gp.hyper.signal_variance), explained])
    working.blocks = [Block(WITH_NUMBERS, [worked(r"\mu_*", pull, mean), worked(r"\sigma_*^2", left, variance)])]
    columns = {"y": gp.y, "k*": k, "A⁻¹y": gp.alpha, "A⁻¹k*": shares}
    working.tables = [_table(gp, "The points", columns, nearest), _matrix(gp, nearest)] if len(k) else []
    return working


def _kernel(gp: GaussianProcess, query: Array, distances: Array, nearest: list[int]) -> Working:
    k, shown = gp.covariances(query)[:, 0], sorted(nearest[:SHOWN])
    to_query = [worked(f"k(x_{{{i + 1}}}, x_*)", _covariance(distances[i], gp.hyper), k[i]) for i in shown]
    a = gp.matrix()
    between = [
        worked(f"K_{{{i + 1},{j + 1}}}", _covariance(np.sum((gp.x[i] - gp.x[j]) ** 2), gp.hyper), a[i, j])
        for i in shown[:1]
        for j in shown[1:]
    ]
    itself = worked("k(x_*, x_*)", _covariance(0, gp.hyper), gp.hyper.signal_variance)
    return Working(
        subject="kernel",
        kind="pi",
        name="Kernel",
        title="Kernel matrix and k*",
        meaning="The prior covariance of f at two inputs: σf² where they coincide, and near 0 at a distance of 3ℓ.",
        rules=[KERNEL, MATRIX],
        tables=[_matrix(gp, nearest)] if shown else [],
        blocks=[Block("With x*", [*to_query, itself]), *([Block("A row of K", between)] if between else [])],
    )


def _weights(gp: GaussianProcess, nearest: list[int]) -> Working:
    a = gp.matrix(gp.jitter)

    def row(i: int) -> Term:
        return short_sum(lambda j: _times(*numbers([a[i, j], gp.alpha[j]])), a[i] * gp.alpha, nearest)

    checks = [worked(f"y_{{{i + 1}}}", row(i), gp.y[i]) for i in sorted(nearest[:SHOWN])]
    return Working(
        subject="weights",
        kind="lambda",
        name="Weights",
        title="Weights A⁻¹y",
        meaning="They solve one linear system, by the Cholesky factor of A. That takes O(n³), once. "
        "After it a mean costs O(n) and a variance O(n²).",
        rules=[rf"A \alpha = y, \quad {MATRIX} = L L^\top"],
        tables=[_matrix(gp, nearest)] if checks else [],
        blocks=[Block("Each row of Aα gives y back", checks)] if checks else [],
    )


def _likelihood(gp: GaussianProcess) -> Working:
    parts, pivots = gp.likelihood, gp.lower.diagonal()
    working = Working(
        subject="likelihood",
        kind="finding",
        name="Log marginal likelihood",
        title="Log marginal likelihood",
        meaning="How probable these y are under the prior. The data fit rewards a model that can follow the points, "
        "and the complexity term charges it for all else that it could have followed.",
        legend={"L": "the Cholesky factor of A, so that ½ ln |A| is the sum of the logs of its diagonal"},
    )
    alpha = _cite_weights(working, gp)
    working.rules = [
        rf"\ln p(y \mid X) = \underbrace{{-\tfrac12 y^\top {working.mark(alpha, 'A^{-1} y')}}}_{{\text{{data fit}}}}"
        r"\underbrace{{}-\tfrac12 \ln |A|}_{\text{complexity}} - \tfrac{n}{2} \ln 2\pi"
    ]
    misfit = short_sum(lambda i: _times(Number(float(gp.y[i])), working.number(alpha, i)), gp.y * gp.alpha)
    volume = short_sum(lambda i: apply("ln", [Number(float(pivots[i]))]), np.log(pivots))
    constant = _times(Number(-len(gp.y) / 2), apply("ln", [Number(math.tau)]))
    equations = [
        worked(r"\text{data fit}", _times(Number(-HALF.value), misfit), parts.data_fit),
        worked(r"\text{complexity}", apply("negative", [volume]), parts.complexity),
        worked(r"\text{constant}", constant, parts.constant),
        worked(r"\ln p(y \mid X)", apply("sum", numbers(parts)), gp.log_marginal_likelihood),
    ]
    working.blocks = [Block(WITH_NUMBERS, equations)]
    return working


def _cite_weights(working: Working, gp: GaussianProcess) -> int:
    return working.cite(Input.signed("weights", "lambda", "A^{-1} y", "from the points", gp.alpha))


def _times(*factors: Term) -> Term:
    return apply("product", factors)


def _covariance(distance: float, hyper: Hyper) -> Term:
    gap = apply("negative", [squared(Number(math.sqrt(distance)))])
    exponent = apply("quotient", [gap, _times(Number(2), squared(Number(hyper.lengthscale)))])
    return _times(Number(hyper.signal_variance), apply("exp", [exponent]))


def _matrix(gp: GaussianProcess, nearest: list[int]) -> Table:
    a = gp.matrix(gp.jitter)
    return _table(gp, "Kernel matrix A = K + σn² I", {str(j + 1): a[j] for j in sorted(nearest[:SHOWN])}, nearest)


def _table(gp: GaussianProcess, title: str, columns: dict[str, Array], nearest: list[int]) -> Table:
    rows = [
        Row(i, [str(i + 1), place(gp.x[i])], numbers([column[i] for column in columns.values()]))
        for i in sorted(nearest[:SHOWN])
    ]
    return Table(title + (", nearest to x*" if len(gp.y) > SHOWN else ""), ["Point", "x"], [*columns], rows, len(gp.y))
