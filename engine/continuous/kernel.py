"""The squared-exponential kernel, its hyper-parameters, and the points that it compares."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..model.errors import LimitExceeded, Refusal
from ..model.network import Array

MOST_POINTS = 3_000
MOST_EXPLORED = 500
"""The landscape and MCMC factorise the kernel matrix many times over."""
MOST_QUERIES = 10_000
MOST_DIMENSIONS = 100

LARGEST = 1e50
"""Within this size, no square or quotient in the formulas overflows."""


@dataclass(frozen=True)
class Hyper:
    """ℓ, σf² and σn²."""

    lengthscale: float
    signal_variance: float
    noise_variance: float

    def __post_init__(self) -> None:
        for name, value, least in (
            ("length scale", self.lengthscale, 1 / LARGEST),
            ("signal variance", self.signal_variance, 1 / LARGEST),
            ("noise variance", self.noise_variance, 0),
        ):
            if not least <= value <= LARGEST:
                raise Refusal(f"The {name} must be between {least:g} and {LARGEST:g}, not {value:g}.")

    @property
    def values(self) -> tuple[float, float, float]:
        return self.lengthscale, self.signal_variance, self.noise_variance

    @property
    def logs(self) -> Array:
        return np.log(self.values)

    @classmethod
    def from_logs(cls, logs: Array) -> "Hyper":
        return cls(*np.exp(logs).tolist())


def kernel(distances: Array, hyper: Hyper, *, overwrite: bool = False) -> Array:
    """k = σf² exp(−|x − x'|² / 2ℓ²), from squared distances."""
    k: Array = np.multiply(distances, -0.5 / hyper.lengthscale**2, out=distances if overwrite else None)
    np.exp(k, out=k)
    k *= hyper.signal_variance
    return k


def squared_distances(a: Array, b: Array) -> Array:
    """|a_i − b_j|², by subtracting first, which stays exact far from the origin."""
    from scipy.spatial.distance import cdist

    if not len(a) or not len(b):
        return np.zeros((len(a), len(b)))
    if a.shape[1] != b.shape[1]:
        raise Refusal(f"The points of query and of x differ in dimension: {a.shape[1]} and {b.shape[1]}.")
    return np.asarray(cdist(a, b, "sqeuclidean"))


def pair_distances(x: Array) -> Array:
    """|x_i − x_j|² for each i < j: half of the matrix, which halves the exponentials."""
    from scipy.spatial.distance import pdist

    return np.asarray(pdist(x, "sqeuclidean"))


def symmetric(pairs: Array, size: int, diagonal: float = 0) -> Array:
    """The matrix that has these entries for each i < j."""
    from scipy.spatial.distance import squareform

    matrix = np.asarray(squareform(pairs))[:size, :size]
    matrix.flat[:: size + 1] = diagonal
    return matrix


def as_points(given: ArrayLike, name: str, most: int = MOST_POINTS) -> Array:
    """A row per point. A flat list is points on a line."""
    try:
        points = np.asarray(given, float)
    except (TypeError, ValueError):
        raise Refusal(f"The points of {name} must be lists of numbers, all of one dimension.") from None
    if points.ndim == 1:
        points = points[:, None]
    if points.ndim != 2 or not 1 <= points.shape[1] <= MOST_DIMENSIONS:
        raise Refusal(f"Each point of {name} must be a list of 1 to {MOST_DIMENSIONS} numbers.")
    if len(points) > most:
        raise LimitExceeded(f"There are {len(points):,} points in {name}, and the limit is {most:,}.")
    if not (sound := np.abs(points) <= LARGEST).all():
        raise Refusal(f"Point {sound.all(1).argmin() + 1} of {name} must be finite, and no larger than {LARGEST:g}.")
    return points


def as_data(x: ArrayLike, y: ArrayLike, most: int = MOST_POINTS) -> tuple[Array, Array]:
    """Inputs with a row per point, and one output for each."""
    inputs, outputs = as_points(x, "x", most), as_points(y, "y")
    if outputs.shape != (len(inputs), 1):
        raise Refusal(f"y must have one number for each point of x: x has {len(inputs):,} and y has {outputs.size:,}.")
    return inputs, outputs[:, 0]
