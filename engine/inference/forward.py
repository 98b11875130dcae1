"""Rejection sampling and likelihood weighting: draw parents first, then weigh each sample by the evidence."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from ..model.errors import Refusal
from ..model.evidence import Evidence
from ..model.limits import Budget
from ..model.network import Array, Network
from ..model.wording import counted
from .approximation import Approximation
from .forward_sampler import KEPT, Batch, Forward
from .forward_tally import Tally
from .forward_unseen import unseen_weight
from .sampling import check_time, checkpoints, generator, sample_count, sampled, too_few
from .sampling_trace import SHOWN_DRAWS, SHOWN_SAMPLES, Draw, SamplingTrace, Verdict

BATCH_STATES = 8_000_000
BATCH_SAMPLES = 16_384
SECONDS_PER_DRAW = 3e-9


class Judged(NamedTuple):
    """A batch with its final weights. `tests[x]` are the first random numbers that rejection put to x's finding."""

    batch: Batch
    tests: Mapping[int, Array]


def rejection(
    network: Network, evidence: Evidence, budget: Budget, *, samples: int | None = None, seed: int = 0
) -> Approximation:
    """BEL(x) ≈ the share of x among the samples that agree with the evidence.

    A sample passes each finding with probability finding(x) / max finding, which for an observation is 1 or 0.
    """
    forward, rng = Forward(network), generator(seed)

    def draw(count: int) -> Judged:
        batch, tests = forward.draw(count, rng, budget), {}
        for x in sorted(evidence.findings):
            random = np.zeros(count) if x in evidence.observed else rng.random(count)
            batch.log_weights[random >= pass_rates(evidence, x).take(batch.states[x])] = -np.inf
            tests[x] = random[:KEPT].copy()
        return Judged(batch, tests)

    trace = _run("rejection", forward, evidence, draw, samples, budget)
    drawn, accepted = trace.estimates[-1].at, round(trace.estimates[-1].total)
    doubt = too_few(accepted, drawn, f"Of {counted(drawn, 'sample')}, {accepted:,} agreed with the evidence.")
    return sampled(trace, {"accepted": accepted, "acceptance_rate": accepted / drawn}, doubt)


def likelihood(
    network: Network, evidence: Evidence, budget: Budget, *, samples: int | None = None, seed: int = 0
) -> Approximation:
    """BEL(x) ≈ Σ w 1[x] / Σ w, where observed variables are set and not drawn, and w = Π P(e | parents)."""
    forward, rng = Forward(network, evidence), generator(seed)
    trace = _run("likelihood", forward, evidence, lambda n: Judged(forward.draw(n, rng, budget), {}), samples, budget)
    last = trace.estimates[-1]
    cause = "A few samples carry nearly all the weight." if last.effective < last.at / 2 else "The run is short."
    doubt = too_few(last.effective, last.at, cause) or unseen_weight(forward, evidence, last.at)
    return sampled(trace, {"effective_sample_size": last.effective}, doubt)


def pass_rates(evidence: Evidence, x: int) -> Array:
    """The probability that rejection keeps a sample, by its state of x."""
    rates: Array = evidence.findings[x] / evidence.findings[x].max()
    return rates


def _run(
    algorithm: str, forward: Forward, evidence: Evidence, draw: Callable[[int], Judged], asked: object, budget: Budget
) -> SamplingTrace:
    network = forward.network
    samples = sample_count(asked, 1_500_000, 1_000, 100_000, len(network))
    check_time(samples, "sample", SECONDS_PER_DRAW * (len(network) - len(forward.observed) + 1), budget)
    size = max(min(min(BATCH_STATES, budget.limits.entries) // len(network), BATCH_SAMPLES), 1)
    tally = Tally(network, checkpoints(network, samples))
    for done in range(0, samples, size):
        judged = draw(min(size, samples - done))
        tally.add(judged.batch.states, judged.batch.log_weights)
        if not done:
            draws, verdicts = _first_samples(forward, evidence, judged)
    if not tally.estimates:
        raise _nothing_counts(algorithm, network, evidence, samples)
    return SamplingTrace(algorithm, network, evidence, tally.estimates, draws, verdicts)


def _nothing_counts(algorithm: str, network: Network, evidence: Evidence, samples: int) -> Refusal:
    problem, other = (
        ("No sample was accepted: none of the {:,} drawn agreed with the evidence", "likelihood weighting")
        if algorithm == "rejection"
        else ("No sample counts: each of the {:,} drawn has weight 0", "Gibbs sampling")
    )
    advice = f"Try more samples, {other} or an exact algorithm."
    message = f"{problem.format(samples)}, so the evidence is rare or impossible. {advice}"
    return Refusal(message, [network.names[x] for x in evidence.findings])


def _first_samples(forward: Forward, evidence: Evidence, judged: Judged) -> tuple[list[Draw], dict[int, Verdict]]:
    """The first few in detail. If those share one fate, the last gives way to an early sample with the other."""
    (states, log_weights, randoms), draws = judged.batch, []
    counts = log_weights[:KEPT] > -np.inf
    shown = list(range(len(counts))[: min(max(SHOWN_DRAWS // len(states), 2), SHOWN_SAMPLES)])
    if judged.tests and (other := int(np.argmax(counts != counts[0]))) > shown[-1]:
        shown[-1] = other
    verdicts = {i + 1: _verdict(forward.network, evidence, judged, i) for i in shown}
    for i in shown:
        drawn, failed = verdicts[i + 1].states, verdicts[i + 1].failed
        for place, x in enumerate(drawn):
            if place < SHOWN_DRAWS // len(shown) or x == failed:
                chances = forward.tables[x][forward.rows(x, states[:, i])]
                draws.append(Draw(i + 1, x, chances, float(randoms[x][i]) if x in randoms else None, drawn[x]))
    return draws, verdicts


def _verdict(network: Network, evidence: Evidence, judged: Judged, i: int) -> Verdict:
    """A rejected sample is told up to the first finding that it fails."""
    column, log_weight = judged.batch.states[:, i].tolist(), float(judged.batch.log_weights[i])
    states, tests = {}, {}
    for x in network.order:
        states[x] = column[x]
        if x in judged.tests:
            if x not in evidence.observed:
                tests[x] = float(judged.tests[x][i])
            if judged.tests[x][i] >= pass_rates(evidence, x)[column[x]]:
                return Verdict(states, log_weight, x, tests)
    return Verdict(states, log_weight, None, tests)
