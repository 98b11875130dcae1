"""What to draw of rejection sampling: the target under its envelope, and the rate against the dimension."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..model.limits import Budget
from ..model.network import Array
from .rejection import Draw, Envelope, Tally, rejection_sample

POINTS = 240
SPREAD = 4.0
"""How many standard deviations of each density a picture takes in."""
SWEEP = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
SWEEP_DRAWS = 30_000
LN_10 = math.log(10)


def picture(envelope: Envelope, log_k: float, draws: Sequence[Draw] = ()) -> dict[str, Any]:
    """p, k q and the draws at height u k q, as log₁₀ of a share of the highest point.

    In one dimension they lie along x. In more they lie along the distance r, and each density is multiplied by
    r^(D − 1), the room that there is at that distance. So the areas are 1 and k in any dimension.
    """
    width, dimensions, on_line = envelope.width, envelope.dimensions, envelope.dimensions == 1

    def height(x: Array, sigma: float) -> Array:
        room = 0 if on_line else (dimensions - 1) * np.log(x)
        return room - dimensions * math.log(sigma) - (x / sigma) ** 2 / 2

    crossings = [] if envelope.valid else [envelope.crossing(log_k)]
    x = _places(envelope, [draw.r for draw in draws] + [1.15 * r for r in crossings])
    target, scaled = height(x, 1), log_k + height(x, width)
    top = max(target.max(), scaled.max())

    def mark(r: float, side: int, u: float = 1) -> dict[str, float]:
        return {
            "x": side * r if on_line else r,
            "height": float(log_k + height(np.array(r), width) - top) / LN_10 + math.log10(u),
        }

    return {
        "x": x.tolist(),
        "target": ((target - top) / LN_10).tolist(),
        "envelope": ((scaled - top) / LN_10).tolist(),
        "crossings": [mark(r, side) for r in crossings for side in ((-1, 1) if on_line else (1,))],
        "draws": [
            mark(draw.r, draw.side, draw.u)
            | {"number": draw.number, "accepted": draw.accepted, "ceiling": mark(draw.r, draw.side)["height"]}
            for draw in draws
        ],
    }


def _places(envelope: Envelope, distances: list[float]) -> Array:
    """Points close enough for both densities, however unlike their widths, that reach these distances too."""
    middle = math.sqrt(envelope.dimensions - 1)
    near, far = max(middle - SPREAD, 0), middle + SPREAD
    ranges = [(near, far), (near * envelope.width, far * envelope.width)]
    ends = [*ranges[0], *ranges[1], *distances]
    r = np.unique([np.linspace(*each, POINTS // 3) for each in (*ranges, (min(ends), max(ends)))])
    return np.union1d(-r, r) if envelope.dimensions == 1 else r[r > 0]


def tally_data(tally: Tally, dimensions: int) -> dict[str, Any]:
    return tally._asdict() | {"dimensions": dimensions, "rate": tally.rate, "interval": tally.interval}


def collapse(envelope: Envelope, seed: int, budget: Budget) -> dict[str, Any]:
    """log₁₀ of the predicted rate as the dimension grows, and a short run at each of a few dimensions."""
    width, dimensions = envelope.width, np.geomspace(1, max(SWEEP[-1], envelope.dimensions), POINTS // 2)
    seeds = np.random.SeedSequence(seed).generate_state(len(SWEEP)).tolist()
    runs = [
        rejection_sample(width=width, dimensions=d, draws=SWEEP_DRAWS, seed=own, budget=budget)
        for d, own in zip(SWEEP, seeds, strict=True)
    ]
    return {
        "dimensions": dimensions.tolist(),
        "predicted": (-dimensions * math.log10(width)).tolist(),
        "measured": [tally_data(run.tally, run.envelope.dimensions) for run in runs],
    }
