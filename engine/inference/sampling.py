"""What the samplers share: their options, their estimates with standard errors, and their answer."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ..model.errors import LimitExceeded
from ..model.limits import Budget
from ..model.network import Network
from ..model.wording import counted
from .approximation import MOST_HISTORY, Approximation, Progress
from .options import whole_number
from .result import name_beliefs
from .sampling_trace import SamplingTrace

MOST_SAMPLES = 1_000_000_000
CHECKPOINTS = 25
FIRST_CHECKPOINT = 5

FEWEST_EFFECTIVE = 100
"""An estimate that is worth fewer independent samples than this gets a warning."""


class Doubt(NamedTuple):
    """Why an estimate should not be trusted: in a phrase, in full, and how many samples may cure it."""

    reason: str
    warning: str
    samples: float | None = None


def generator(seed: object) -> np.random.Generator:
    return np.random.default_rng(whole_number("seed", seed, 0, 2**64))


def sample_count(samples: object, draws: int, fewest: int, most: int, variables: int) -> int:
    """As asked, or else the round number of samples that takes about so many draws of a variable."""
    if samples is not None:
        return whole_number("samples", samples, 1, MOST_SAMPLES)
    return _rounded(min(max(draws / max(variables, 1), fewest), most))


def check_time(samples: int, unit: str, seconds_each: float, budget: Budget) -> None:
    """Refuse what could not finish even at `seconds_each`, which is faster than any machine goes."""
    if samples * seconds_each > budget.limits.seconds:
        raise LimitExceeded(
            f"{counted(samples, unit)} of this network cannot be drawn within the time limit of "
            f"{budget.limits.seconds:g} s. Ask for fewer 'samples'."
        )


def checkpoints(network: Network, samples: int) -> list[int]:
    """Counts in geometric steps, from a handful to all."""
    count = min(max(MOST_HISTORY // sum(network.sizes), 1), CHECKPOINTS)
    earlier = np.geomspace(samples, min(FIRST_CHECKPOINT, samples), count)[1:]
    return sorted({samples, *(min(_rounded(each), samples) for each in earlier)})


def too_few(effective: float, samples: int, cause: str) -> Doubt | None:
    if effective >= FEWEST_EFFECTIVE:
        return None
    worth = counted(max(math.floor(effective), 1), "independent sample")
    warning = f"{cause} The estimate is worth only about {worth}, so neither it nor its error bands can be trusted."
    return Doubt(f"a rough estimate, worth only {worth}", warning, samples * min(4 * FEWEST_EFFECTIVE / effective, 100))


def sampled(trace: SamplingTrace, diagnostics: Mapping[str, float | None], doubt: Doubt | None) -> Approximation:
    estimates, samples = trace.estimates, trace.estimates[-1].at
    more = min(_rounded(doubt.samples), MOST_SAMPLES) if doubt and doubt.samples else 0
    beliefs = [trace.beliefs(each) for each in estimates]
    return Approximation(
        algorithm=trace.algorithm,
        status="sampled",
        reason=doubt.reason if doubt else f"an estimate from {counted(samples, trace.unit)}",
        log_evidence=None,
        beliefs=name_beliefs(trace.network, beliefs[-1]),
        trace=trace,
        progress=Progress(
            unit=trace.unit,
            at=[each.at for each in estimates],
            beliefs=beliefs,
            errors=[trace.errors(each) for each in estimates],
        ),
        diagnostics={"samples": samples, **diagnostics},
        warning=doubt.warning if doubt else None,
        remedy={"samples": more} if more > samples else {},
    )


def _rounded(count: float) -> int:
    """To two significant figures."""
    return round(float(f"{count:.2g}"))
