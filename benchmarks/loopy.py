"""Loopy belief propagation beside pyAgrum's: `python -m benchmarks.loopy`.

Each timed run goes from fresh evidence to every belief at the same tolerance, and Belief Lab's keeps its trace.
"""

from statistics import median

import click
import numpy as np
import pyagrum as gum

from belieflab.engine import Network, infer, load

from .cliques import generated
from .peers import OURS, Data, Observed, Runner, check_agreement, fresh_evidence, to_pyagrum
from .timing import milliseconds, race, report, seconds

TARGET = 5
SIZES = 30, 100, 300
TOLERANCE = 1e-6
TIGHT = 1e-12
GRID = "grid:50:0.3:0.5"


def belief_lab(network: Network, tolerance: float) -> Runner:
    def run(evidence: Observed) -> list[list[float]]:
        result = infer(network, evidence, algorithm="loopy", options={"tolerance": tolerance})
        if result.status != "converged":
            raise click.ClickException(f"{OURS} did not converge: {result.reason}.")
        return [list(belief.values()) for belief in result.beliefs.values()]

    return run


def pyagrum(data: Data, tolerance: float) -> Runner:
    """Only the tolerance stops it."""
    model = to_pyagrum(data)
    engine = gum.LoopyBeliefPropagation(model)
    engine.setEpsilon(tolerance)
    engine.setMinEpsilonRate(0)

    def run(evidence: Observed) -> list[list[float]]:
        engine.setEvidence(dict(evidence))
        engine.makeInference()
        return [engine.posterior(x).toarray() for x in range(model.size())]

    return run


def runners(data: Data, network: Network, tolerance: float) -> dict[str, Runner]:
    return {OURS: belief_lab(network, tolerance), "pyAgrum": pyagrum(data, tolerance)}


def measure(size: int, runs: int) -> tuple[float, dict[str, str]]:
    """The first case is not timed: it warms both up, and shows that they head for the same beliefs.

    The two measure a change differently, so the table also says how far from those beliefs each one stops.
    """
    data = generated(size)
    network = load(data)
    tight, timed = runners(data, network, TIGHT), runners(data, network, TOLERANCE)
    first, *cases = fresh_evidence(network, runs + 1)
    check_agreement(tight, first)
    settled = np.concatenate(tight[OURS](first))
    gaps = {name: np.abs(np.concatenate(run(first)) - settled).max() for name, run in timed.items()}
    times = race(timed, cases)
    ratio = times["pyAgrum"] / times[OURS]
    row = {name: f"{milliseconds(time)}, off by {gaps[name]:.0e}" for name, time in times.items()}
    return ratio, {"Variables": str(size), **row, "Ratio": f"{ratio:.1f}x"}


def grid_seconds(schedule: str) -> float:
    grid = load(GRID)
    return median(seconds(lambda: infer(grid, algorithm="loopy", options={"schedule": schedule})) for _ in range(3))


@click.command()
@click.option("--runs", default=15, show_default=True, type=click.IntRange(1), help="Timed runs per network.")
def main(runs: int) -> None:
    """Race on generated networks, and fail if a ratio is under the target."""
    ratios, rows = zip(*(measure(size, runs) for size in SIZES), strict=True)
    report(rows, runs)
    for schedule in ("parallel", "sequential"):
        click.echo(f"\n{GRID}, {schedule}: {milliseconds(grid_seconds(schedule))}")
    if min(ratios) < TARGET:
        raise click.ClickException(f"A ratio is under the target of {TARGET}x.")


if __name__ == "__main__":
    main()
