"""The schemas of points, hyper-parameters and fits."""

from typing import Any

from pydantic import ConfigDict, Field

from belieflab.engine.continuous import Hyper
from belieflab.engine.continuous.mcmc import MOST_AVERAGED

from .common import Schema
from .questions import example
from .replay import ScriptData
from .working import WorkingAnswer


def gp_example(**fields: Any) -> ConfigDict:
    return example(x=[[-1], [0], [2]], y=[0.5, 1, -1], lengthscale=1, signal_variance=1, noise_variance=0.1, **fields)


class Points(Schema):
    x: list[list[float]]
    """A list of coordinates for each point."""
    y: list[float]


class HyperData(Schema):
    lengthscale: float
    """ℓ in the kernel σf² exp(−|x − x'|² / 2ℓ²)."""
    signal_variance: float
    """σf²."""
    noise_variance: float
    """σn², which may be 0."""

    @property
    def hyper(self) -> Hyper:
        return Hyper(self.lengthscale, self.signal_variance, self.noise_variance)


class Model(HyperData, Points):
    pass


class Drawn(Schema):
    query: list[list[float]] = Field(min_length=1, max_length=MOST_AVERAGED)
    """Where to predict. A working is about the last of these points."""


class PredictionData(Schema):
    mean: list[float]
    variance: list[float]
    """Of f, without the noise."""


class RegressionAnswer(PredictionData):
    log_marginal_likelihood: float
    """The sum of `data_fit`, `complexity` and `constant`."""
    data_fit: float
    complexity: float
    constant: float
    jitter: float
    """What was added to the diagonal. It is 0 unless the kernel matrix is singular to rounding without it."""
    samples: list[list[float]]


class FitData(PredictionData):
    hyper: HyperData
    log_marginal_likelihood: float


class LandscapeAnswer(Schema):
    lengthscales: list[float]
    noise_variances: list[float]
    heights: list[list[float]]
    """The log marginal likelihood: a row per noise variance and a column per length scale."""
    signal_variances: list[list[float]]
    """The best for each cell, which its height uses."""
    optima: list[FitData]
    """Where the optimiser ends from the grid's peaks, highest first."""


class PlayedData(Schema):
    run: ScriptData
    workings: dict[str, WorkingAnswer]
    """By the frames' subjects."""


class AscentAnswer(PlayedData):
    optimum: FitData


class ChainAnswer(PlayedData, PredictionData):
    """`mean` and `variance` are estimates, from the draws after the burn-in."""

    chain: list[HyperData]
    burn_in: int


class ColumnsAnswer(Schema):
    x: list[float]
    y: list[float]
    hyper: HyperData
    """Values to start from."""


class DatasetData(ColumnsAnswer):
    name: str
