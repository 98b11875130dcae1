"""Continuous inference: Gaussian processes, distributed experts, Bayesian optimisation and rejection sampling."""

from .gp import GaussianProcess, Prediction
from .kernel import Hyper

__all__ = ["GaussianProcess", "Hyper", "Prediction"]
