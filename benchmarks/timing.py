"""Time things fairly on a busy machine: in turns, and by the median."""

import gc
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from statistics import median
from time import perf_counter
from typing import TypeVar

Case = TypeVar("Case")


def seconds(work: Callable[[], object]) -> float:
    """How long it takes, with the garbage of earlier work cleared first."""
    gc.collect()
    start = perf_counter()
    work()
    return perf_counter() - start


def race(runners: Mapping[str, Callable[[Case], object]], cases: Iterable[Case]) -> dict[str, float]:
    """Each runner's median time in seconds. All of them answer one case before any gets the next."""
    laps = [{name: seconds(partial(run, case)) for name, run in runners.items()} for case in cases]
    return {name: median(lap[name] for lap in laps) for name in runners}
