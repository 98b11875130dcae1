"""Gaussian process regression with zero mean and Gaussian noise. Throughout, A = K + σn² I = L Lᵀ and α = A⁻¹ y."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..inference.sampling import generator
from ..model.errors import Refusal
from ..model.limits import Budget
from ..model.network import Array
from .kernel import MOST_QUERIES, Hyper, as_data, as_points, kernel, pair_distances, squared_distances, symmetric

EPSILON = float(np.finfo(float).eps)
JITTERS = (0.0, 1e-10, 1e-8)
"""Shares of σf² added to the diagonal, each only if A is singular to rounding with the one before."""
SINGULAR = 1e-12
"""An eigenvalue of A below this share of σf² has fewer than four sound figures."""

MOST_SAMPLED = 1_000
BATCH = 1_000


class Prediction(NamedTuple):
    """Of f, without the noise."""

    mean: Array
    variance: Array

    def to_data(self) -> dict[str, list[float]]:
        return {"mean": self.mean.tolist(), "variance": self.variance.tolist()}


class Likelihood(NamedTuple):
    """The parts of ln p(y | X): −½ yᵀα, −½ ln |A| and −n/2 ln 2π."""

    data_fit: float
    complexity: float
    constant: float


class GaussianProcess:
    """The posterior given y = f(x) + noise. With no points it is the prior.

    >>> GaussianProcess([0], [2], Hyper(1, 3, 1)).predict([0])
    Prediction(mean=array([1.5]), variance=array([0.75]))

    Whoever fits the same points many times can pass their `pair_distances`.
    """

    def __init__(self, x: ArrayLike, y: ArrayLike, hyper: Hyper, *, distances: Array | None = None) -> None:
        self.x, self.y = as_data(x, y)
        self.hyper = hyper
        self._distances = distances
        self._pairs = kernel(self.distances, hyper, overwrite=distances is None)
        self.lower, self.jitter = self._factorise()
        self.alpha = self.whiten(self.whiten(self.y), transposed=True)
        self._check_fit()

    @property
    def distances(self) -> Array:
        return pair_distances(self.x) if self._distances is None else self._distances

    @property
    def k(self) -> Array:
        return symmetric(self._pairs, len(self.y), self.hyper.signal_variance)

    def matrix(self, jitter: float = 0) -> Array:
        """A."""
        return symmetric(self._pairs, len(self.y), self.hyper.signal_variance + self.hyper.noise_variance + jitter)

    def whiten(self, b: Array, *, transposed: bool = False, overwrite: bool = False) -> Array:
        """L⁻¹ b, or L⁻ᵀ b."""
        from scipy.linalg.lapack import dtrtrs

        return (
            np.asarray(dtrtrs(self.lower, b, lower=True, trans=transposed, overwrite_b=overwrite)[0]) if b.size else b
        )

    def covariances(self, query: Array) -> Array:
        """k*, a column per query point, stored by columns as LAPACK wants."""
        return kernel(squared_distances(query, self.x), self.hyper, overwrite=True).T

    def predict(self, query: ArrayLike, *, budget: Budget | None = None) -> Prediction:
        """mean = k*ᵀ α and variance = σf² − k*ᵀ A⁻¹ k*."""
        points = as_points(query, "query", MOST_QUERIES)
        mean, explained = np.empty((2, len(points)))
        for start in range(0, len(points), BATCH):
            if budget:
                budget.check()
            batch = slice(start, start + BATCH)
            k = self.covariances(points[batch])
            mean[batch] = np.einsum("i,ij->j", self.alpha, k)
            v = self.whiten(k, overwrite=True)
            explained[batch] = np.einsum("ij,ij->j", v, v)
        return Prediction(mean, np.maximum(self.hyper.signal_variance - explained, 0))

    def sample(self, query: ArrayLike, count: int, seed: int = 0) -> Array:
        """A row per function: mean + Σ^½ z.

        The symmetric root is continuous in Σ, so with one seed the functions move smoothly as the data does.
        """
        points = as_points(query, "query", MOST_SAMPLED)
        k = self.covariances(points)
        v = self.whiten(k)
        values, vectors = np.linalg.eigh(kernel(squared_distances(points, points), self.hyper) - v.T @ v)
        z = generator(seed).standard_normal((count, len(points)))
        return np.asarray(self.alpha @ k + (z @ vectors * np.sqrt(np.maximum(values, 0))) @ vectors.T)

    @property
    def likelihood(self) -> Likelihood:
        return Likelihood(
            data_fit=-0.5 * float(self.y @ self.alpha),
            complexity=-float(np.log(self.lower.diagonal()).sum()),
            constant=-0.5 * len(self.y) * math.log(2 * math.pi),
        )

    @property
    def log_marginal_likelihood(self) -> float:
        return sum(self.likelihood)

    def slopes(self) -> Array:
        """Of the data fit, ½ αᵀ (∂A/∂θ) α, and of the complexity, −½ tr(A⁻¹ ∂A/∂θ), for θ = ln ℓ, ln σf², ln σn².

        ∂A/∂θ is K |x − x'|²/ℓ², then A − σn² I, then σn² I.
        """
        from scipy.linalg.lapack import dpotri

        if not len(self.y):
            return np.zeros((2, 3))
        half = dpotri(self.lower, lower=True)[0].T  # one triangle of A⁻¹, which is enough where ∂A/∂θ has no diagonal
        stretch = symmetric(self._pairs * self.distances, len(self.y))
        # einsum, since a matrix product would wake NumPy's BLAS threads, which then fight SciPy's for the cores.
        fit = np.einsum("ij,j->i", stretch, self.alpha) @ self.alpha
        length = np.array([fit, -2 * np.einsum("ij,ij->", half, stretch)]) / self.hyper.lengthscale**2
        noise = self.hyper.noise_variance * np.array([self.alpha @ self.alpha, -half.trace()])
        whole = np.array([self.y @ self.alpha, -len(self.y)])
        return np.array([length, whole - noise, noise]).T / 2

    def gradient(self) -> Array:
        """Of the log marginal likelihood, in the logarithms of the hyper-parameters."""
        return np.asarray(self.slopes().sum(0))

    def _factorise(self) -> tuple[Array, float]:
        """L, and the jitter that it took. The least eigenvalue of A is at least the noise, and about 1 / ‖A⁻¹‖."""
        from scipy.linalg.lapack import dpocon, dpotrf

        _, signal, noise = self.hyper.values
        for share in JITTERS:
            lower, failed = dpotrf(self.matrix(share * signal).T, lower=True, overwrite_a=True)
            safe = not len(lower) or noise / signal + share >= SINGULAR
            if not failed and (safe or dpocon(lower, signal, uplo="L")[0] >= SINGULAR):
                return lower, share * signal
        raise Refusal("The kernel matrix cannot be factorised: raise the noise variance.")

    def _check_fit(self) -> None:
        """Refuse a mean that owes more to the jitter or to rounding than to the data."""
        sizes = np.abs(self.alpha)
        error = self.jitter * sizes.max(initial=0) + EPSILON * self.hyper.signal_variance * sizes.sum()
        if error <= 1e-3 * np.abs(self.y).max(initial=0):
            return
        noise = f"a noise variance of {self.hyper.noise_variance:g}"
        if len(clashes := np.argwhere((squared_distances(self.x, self.x) == 0) & (self.y != self.y[:, None]))):
            first, second = clashes[0] + 1
            raise Refusal(
                f"Points {first} and {second} are duplicates in x with different y, which {noise} cannot explain: "
                "raise the noise variance or remove one."
            )
        raise Refusal(
            f"The kernel matrix is singular to rounding at a length scale of {self.hyper.lengthscale:g} and {noise}: "
            "raise the noise variance or shorten the length scale."
        )
