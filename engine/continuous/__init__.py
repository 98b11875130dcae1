"""Continuous inference: Gaussian processes, distributed experts, Bayesian optimisation and rejection sampling."""

from .columns import read_columns
from .experts import Committee
from .gp import GaussianProcess, Prediction
from .kernel import Hyper
from .likelihood_map import landscape
from .mcmc import integrated, metropolis
from .training import train

__all__ = [
    "Committee",
    "GaussianProcess",
    "Hyper",
    "Prediction",
    "integrated",
    "landscape",
    "metropolis",
    "read_columns",
    "train",
]
