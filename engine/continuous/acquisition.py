"""Acquisition functions for minimising: how promising a point is, given that f there is N(μ, σ²). Larger is better.

An improvement is a value of f below the `target`, which is the best so far less a margin.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from ..model.network import Array

LEAST_DEVIATION = 1e-12
"""Stands for σ = 0, which gives each formula its limit."""


def standardised(mean: ArrayLike, deviation: ArrayLike, target: float) -> Array:
    """z = (target − μ) / σ"""
    return np.asarray((target - np.asarray(mean)) / np.maximum(deviation, LEAST_DEVIATION))


def density(z: Array) -> Array:
    """φ(z)"""
    return np.asarray(np.exp(-(z**2) / 2) / math.sqrt(math.tau))


def sampled_improvement(functions: Array, target: float) -> Array:
    """The share of sampled functions, a row each, that lie below the target."""
    return np.asarray((functions < target).mean(axis=0))


def probability_of_improvement(mean: ArrayLike, deviation: ArrayLike, target: float) -> Array:
    """PI = Φ(z)"""
    from scipy.special import ndtr

    return np.asarray(ndtr(standardised(mean, deviation, target)))


def expected_improvement(mean: ArrayLike, deviation: ArrayLike, target: float) -> Array:
    """EI = E max(target − f, 0) = (target − μ) Φ(z) + σ φ(z)"""
    gain = (target - np.asarray(mean)) * probability_of_improvement(mean, deviation, target)
    return np.asarray(np.maximum(gain + np.asarray(deviation) * density(standardised(mean, deviation, target)), 0))


def confidence_bound(mean: ArrayLike, deviation: ArrayLike, kappa: float) -> Array:
    """κσ − μ: the lower bound μ − κσ, turned over so that its lowest point is the maximum."""
    return np.asarray(kappa * np.asarray(deviation) - np.asarray(mean))
