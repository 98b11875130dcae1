"""The log marginal likelihood over length scale and noise, and its peaks."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..model.limits import Budget
from ..model.network import Array
from .gp import GaussianProcess
from .kernel import MOST_EXPLORED, Hyper, as_data, kernel, squared_distances
from .training import Bounds, Step, train

CELLS = 48
RATIO_STEP = 0.05
MOST_CLIMBS = 6
DISTINCT = 0.01
"""Two log likelihoods closer than this are level."""
MOST_OPTIMA = 3
NEGLIGIBLE = 1e-20
"""Smaller correlations change no sum, and their products become subnormal, which is slow."""


class Landscape(NamedTuple):
    """`heights` and the best `signal_variances` have a row per noise variance and a column per length scale."""

    lengthscales: Array
    noise_variances: Array
    signal_variances: Array
    heights: Array
    optima: list[Step]

    def hyper(self, row: int, column: int) -> Hyper:
        values = self.lengthscales[column], self.signal_variances[row, column], self.noise_variances[row]
        return Hyper(*map(float, values))


def landscape(x: ArrayLike, y: ArrayLike, *, budget: Budget | None = None) -> Landscape:
    """ln p(y | X) on a grid, each cell with the signal variance that suits it best. Optima come highest first."""
    (x, y), budget = as_data(x, y, MOST_EXPLORED), budget or Budget()
    bounds, distances = Bounds.around(x, y), squared_distances(x, x)
    lengthscales, _, noises = np.geomspace(bounds.low.values, bounds.high.values, CELLS).T
    signals, heights = np.empty((2, CELLS, CELLS))
    for column, lengthscale in enumerate(lengthscales):
        budget.report(column / CELLS, "Mapping the likelihood")
        signals[:, column], heights[:, column] = _column(kernel(distances, Hyper(lengthscale, 1, 0)), y, noises, bounds)
    grid = Landscape(lengthscales, noises, signals, heights, [])
    return grid._replace(optima=_optima(x, y, grid, budget))


def _column(correlations: Array, y: Array, noises: Array, bounds: Bounds) -> tuple[Array, Array]:
    """The best signal variance and its height at every noise, from one factorisation C = L Lᵀ.

    L is as narrow as rounding allows, and a smooth kernel needs few columns. With Lᵀ L = Q diag(λ) Qᵀ, z = Qᵀ Lᵀ y
    and r = σf² / σn², −2 ln p = (yᵀ y − Σ r z² / (rλ + 1)) / σn² + Σ ln(rλ + 1) + n ln 2πσn².
    """
    from scipy.linalg.lapack import dpstrf

    (low, high), noise = bounds, noises[:, None]
    packed, pivots, rank, _ = dpstrf(np.where(correlations > NEGLIGIBLE, correlations, 0), lower=True)
    factor = np.tril(packed[:, :rank])
    values, vectors = np.linalg.eigh(factor.T @ factor)
    z = y[pivots - 1] @ factor @ vectors
    least, most = low.signal_variance / high.noise_variance, high.signal_variance / low.noise_variance
    ratios = np.exp(np.arange(math.log(least), math.log(most), RATIO_STEP))
    scales = np.outer(ratios, np.maximum(values, 0)) + 1
    misfit, complexity = y @ y - ratios * (z**2 / scales).sum(1), np.log(scales).sum(1)
    heights = -0.5 * (misfit / noise + complexity + len(y) * np.log(2 * np.pi * noise))
    heights[(ratios * noise < low.signal_variance) | (ratios * noise > high.signal_variance)] = -np.inf
    return ratios[heights.argmax(1)] * noises, heights.max(1)


def _optima(x: Array, y: Array, grid: Landscape, budget: Budget) -> list[Step]:
    """Where the optimiser ends from the grid's highest peaks, leaving out repeats and flat ground."""
    around = np.lib.stride_tricks.sliding_window_view(np.pad(grid.heights, 2, "edge"), (5, 5)).max((2, 3))
    peaks = np.argwhere(grid.heights == around)
    starts = sorted(peaks, key=lambda cell: -grid.heights[tuple(cell)])[:MOST_CLIMBS]
    ends = [train(x, y, grid.hyper(*cell), budget=budget)[-1] for cell in starts]
    best, *others = sorted(ends, key=lambda end: -end.log_marginal_likelihood)
    optima = [best]
    for end in others:
        if not any(_same(end, found) for found in optima) and _stands_out(x, y, end):
            optima.append(end)
    return optima[:MOST_OPTIMA]


def _same(a: Step, b: Step) -> bool:
    level = abs(a.log_marginal_likelihood - b.log_marginal_likelihood) < DISTINCT
    return level and math.isclose(a.hyper.lengthscale, b.hyper.lengthscale, rel_tol=0.2)


def _stands_out(x: Array, y: Array, end: Step) -> bool:
    """Whether the likelihood falls towards both shorter and longer length scales."""
    length, signal, noise = end.hyper.values
    beside = (GaussianProcess(x, y, Hyper(length * factor, signal, noise)) for factor in (2 / 3, 3 / 2))
    return all(gp.log_marginal_likelihood < end.log_marginal_likelihood - DISTINCT for gp in beside)
