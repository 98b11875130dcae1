"""Time things fairly on a busy machine: in turns, and by the median."""

import gc
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from importlib.metadata import version
from platform import python_version
from statistics import median
from time import perf_counter
from typing import TypeVar

Case = TypeVar("Case")


def seconds(work: Callable[[], object]) -> float:
    """How long it takes, with the garbage of earlier work cleared first."""
    gc.collect()
    return _lap(work)


def race(runners: Mapping[str, Callable[[Case], object]], cases: Iterable[Case]) -> dict[str, float]:
    """Each runner's median time in seconds. All of them answer one case before any gets the next.

    Garbage is cleared only once: a full collection empties the processor's caches, which swamps a short lap.
    """
    gc.collect()
    laps = [{name: _lap(partial(run, case)) for name, run in runners.items()} for case in cases]
    return {name: median(lap[name] for lap in laps) for name in runners}


def _lap(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def milliseconds(time: float) -> str:
    return f"{time * 1e3:,.{2 if time < 0.01 else 1}f} ms"


def report(rows: Sequence[Mapping[str, str]], runs: int) -> None:
    """Print what was run, and the rows as a Markdown table."""
    print(
        f"Python {python_version()}, NumPy {version('numpy')}, pyAgrum {version('pyagrum')}; medians of {runs} runs\n"
    )
    print_table(rows)


def print_table(rows: Sequence[Mapping[str, str]]) -> None:
    for line in [list(rows[0]), ["---"] * len(rows[0]), *(list(row.values()) for row in rows)]:
        print(f"| {' | '.join(line)} |")
