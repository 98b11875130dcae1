"""Continuous inference: Gaussian processes, distributed experts, Bayesian optimisation and rejection sampling."""

from .columns import read_columns
from .experts import Committee
from .gp import GaussianProcess, Prediction
from .kernel import Hyper
from .likelihood_map import landscape
from .mcmc import integrated, metropolis
from .objectives import Objective
from .optimisation import Strategy, optimise
from .rejection import Envelope, rejection_sample
from .training import train

__all__ = [
    "Committee",
    "Envelope",
    "GaussianProcess",
    "Hyper",
    "Objective",
    "Prediction",
    "Strategy",
    "integrated",
    "landscape",
    "metropolis",
    "optimise",
    "read_columns",
    "rejection_sample",
    "train",
]
