"""The labs' built-in points, each with the hyper-parameters that it opens with."""

from typing import NamedTuple

import numpy as np

from .kernel import Hyper


class Dataset(NamedTuple):
    name: str
    x: list[float]
    y: list[float]
    hyper: Hyper


def _wave(name: str, count: int, reach: float, hyper: Hyper) -> Dataset:
    """Two sine waves and noise, at unevenly spaced x."""
    random = np.random.default_rng(count)
    x = (np.arange(count) + random.uniform(0.1, 0.9, count)) * 2 * reach / count - reach
    y = np.sin(1.3 * x) + 0.5 * np.cos(2.4 * x) + random.normal(0, hyper.noise_variance**0.5, count)
    return Dataset(name, x.round(2).tolist(), y.round(2).tolist(), hyper)


def datasets() -> dict[str, Dataset]:
    return {
        "five": Dataset("Five points", [-3.5, -2, -1.2, 1, 2.5], [-0.8, 0.6, 1.1, -0.5, 0.4], Hyper(1, 1, 0.02)),
        "two-optima": Dataset(
            "Two optima",
            [-4.4, -4.2, -3.3, -2.6, -2.45, -1.3, -0.5, 0.4, 0.55, 1.7, 2.5, 2.7, 3.7, 4.3, 4.45],
            [-1.92, -1.87, -0.35, -1.06, -1.12, 0.03, -0.66, 0.4, 0.62, -0.03, 0.93, 1.15, 0.47, 0.96, 1.56],
            Hyper(1, 1, 0.1),
        ),
        "wave": _wave("A wave", 50, 4.5, Hyper(1, 1, 0.05)),
        "cluster": _wave("A cluster", 64, 3, Hyper(0.8, 1, 0.1)),
        "none": Dataset("No points", [], [], Hyper(1, 1, 0.02)),
    }
