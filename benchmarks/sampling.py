"""The samplers beside pyAgrum's: `python -m benchmarks.sampling`.

pyAgrum samples for a while, and its error is measured against the exact answer. Belief Lab then gets more and more
samples, from 100, until its error is no larger. Its time is a whole `infer` call, trace and burn-in included.
"""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from statistics import fmean
from time import process_time
from typing import Any, NamedTuple

import click
import numpy as np
import pyagrum as gum

from belieflab.engine import Network, Refusal, infer, load

from .cliques import generated
from .peers import Observed, fresh_evidence, to_pyagrum
from .timing import milliseconds, print_table

TARGET = 10
SIZES = 30, 100, 300
PEERS = {"gibbs": gum.GibbsSampling, "rejection": gum.MonteCarloSampling, "likelihood": gum.WeightedSampling}
GROWTH = 1.25
GIBBS_PACE = 500_000
"""On n variables, pyAgrum's Gibbs sampler makes roughly this many iterations a second, divided by n^1.5."""

Sampler = Callable[[Observed], Sequence[Sequence[float]]]


class Score(NamedTuple):
    """Mean processor seconds per case, and the root mean square error over all cases and beliefs."""

    seconds: float
    error: float


def score(sampler: Sampler, cases: Sequence[Observed], exact: Sequence[Sequence[Sequence[float]]]) -> Score:
    start = process_time()
    answers = [sampler(evidence) for evidence in cases]
    seconds = (process_time() - start) / len(cases)
    gaps = [np.concatenate(found) - np.concatenate(true) for found, true in zip(answers, exact, strict=True)]
    return Score(seconds, math.sqrt(fmean(np.mean(gap**2) for gap in gaps)))


def ours(network: Network, algorithm: str, **options: int) -> Sampler:
    def run(evidence: Observed) -> list[list[float]]:
        beliefs = infer(network, evidence, algorithm=algorithm, options=options).beliefs
        return [list(belief.values()) for name, belief in beliefs.items() if name not in evidence]

    return run


def theirs(model: Any, algorithm: str, seconds: float) -> Sampler:
    """The clock stops it. Gibbs stops at a count instead, since the time might all go on its burn-in."""

    def run(evidence: Observed) -> list[Any]:
        engine = PEERS[algorithm](model)
        engine.setEvidence(dict(evidence))
        engine.setEpsilon(1e-300)
        engine.setMinEpsilonRate(1e-300)
        if algorithm == "gibbs":
            engine.setMaxIter(round(seconds * GIBBS_PACE / model.size() ** 1.5))
        else:
            engine.setMaxTime(seconds)
        engine.makeInference()
        free = [x for x in range(model.size()) if model.variable(x).name() not in evidence]
        return [engine.posterior(x).toarray() for x in free]

    return run


def measure(size: int, algorithm: str, runs: int, seconds: float) -> tuple[float, dict[str, str]]:
    data = generated(size)
    network = load(data)
    cases = fresh_evidence(network, runs)
    exact = list(map(ours(network, "jointree"), cases))
    peer = score(theirs(to_pyagrum(data), algorithm, seconds), cases, exact)
    samples, found = 80, Score(0, math.inf)
    while found.error > peer.error:
        samples = round(samples * GROWTH)
        with suppress(Refusal):  # too few for any to be accepted
            found = score(ours(network, algorithm, samples=samples), cases, exact)
    ratio = peer.seconds / found.seconds
    return ratio, {
        "Sampler": algorithm,
        "Variables": str(size),
        "pyAgrum": milliseconds(peer.seconds),
        "Its error": f"{peer.error:.4f}",
        "Belief Lab": milliseconds(found.seconds),
        "Our error": f"{found.error:.4f}",
        "Samples": f"{samples:,}",
        "Ratio": f"{ratio:.0f}x",
    }


@click.command()
@click.option("--runs", default=3, show_default=True, type=click.IntRange(1), help="Cases of evidence per network.")
@click.option("--seconds", default=1.5, show_default=True, type=click.FloatRange(0.1), help="pyAgrum's time per case.")
def main(runs: int, seconds: float) -> None:
    """Race each sampler on generated networks, and fail if a ratio is under the target."""
    gum.initRandom(1)
    ratios, rows = zip(*(measure(size, each, runs, seconds) for each in PEERS for size in SIZES), strict=True)
    click.echo(f"pyAgrum {gum.__version__}; processor time and root mean square error over {runs} cases\n")
    print_table(rows)
    if min(ratios) < TARGET:
        raise click.ClickException(f"A ratio is under the target of {TARGET}x.")


if __name__ == "__main__":
    main()
