"""The optimiser's path and the Metropolis chain, as frames for the player. A frame shows a fit, and has a working."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from ..model.network import Array
from ..replay.frames import Frame, Script
from ..working.equations import WITH_NUMBERS, worked
from ..working.sheet import Block, Equation, Row, Table, Working, numbers
from ..working.terms import Number, Term, apply, from_log
from .figures import described, place, short, short_sum
from .kernel import Hyper
from .mcmc import Draw, acceptance, integrated
from .training import MOST_STEPS, Bounds, Step

NAMES = "length scale", "signal variance", "noise variance"
SYMBOLS = r"\ell", r"\sigma_f^2", r"\sigma_n^2"
SINGLE_DRAWS = 12
BATCHES = 18
BURN_IN = 0.1

Played = tuple[Script, list[Working]]


def ascent(path: Sequence[Step], fits: Sequence[dict[str, Any]], bounds: Bounds) -> Played:
    frames = [
        Frame(
            group="ln p(y)",
            kind="finding",
            label=short(step.log_marginal_likelihood, 4),
            caption=f"{'It moves to' if number else 'It starts at'} {described(step.hyper)}, "
            f"where the log marginal likelihood is {short(step.log_marginal_likelihood, 5)}.",
            subject=f"step:{number}",
            show=fit,
        )
        for number, (step, fit) in enumerate(zip(path, fits, strict=True))
    ]
    frames[-1].note = _ending(path, bounds)
    opening = "The optimiser follows the slope of the log marginal likelihood to the nearest peak."
    return Script(opening, frames), [_step_working(path, number) for number in range(len(path))]


def _ending(path: Sequence[Step], bounds: Bounds) -> str:
    if len(path) > MOST_STEPS:
        return f"It was stopped after {MOST_STEPS} steps, short of a peak."
    logs = path[-1].hyper.logs
    if (stuck := np.isclose(logs, bounds.low.logs) | np.isclose(logs, bounds.high.logs)).any():
        return f"It stops with the {NAMES[stuck.argmax()]} at the edge of its range."
    return "It stops: the ground is level here, though it may be higher elsewhere."


def _step_working(path: Sequence[Step], number: int) -> Working:
    step, before = path[number], path[max(number - 1, 0)]
    cells = zip(before.hyper.values, step.hyper.values, strict=True)
    rows = [Row(index, [NAMES[index]], numbers(row)) for index, row in enumerate(cells)]
    slopes = [
        worked(rf"\partial / \partial \ln {symbol}", apply("sum", numbers(parts)), parts.sum())
        for symbol, parts in zip(SYMBOLS, step.slopes.T, strict=True)
    ]
    name = f"Step {number + 1}"
    return Working(
        subject=f"step:{number}",
        kind="finding",
        name=name,
        title=f"{name} of the optimiser",
        meaning="L-BFGS goes uphill in the logarithms of the hyper-parameters, and bends each step by how the slope "
        "has changed so far. At a peak the pulls of data fit and complexity cancel.",
        rules=[
            r"\frac{\partial \ln p}{\partial \theta} = "
            r"\underbrace{\tfrac12 \alpha^\top \frac{\partial A}{\partial \theta} \alpha}_{\text{data fit}}"
            r"\underbrace{{} - \tfrac12 \operatorname{tr} A^{-1} \frac{\partial A}{\partial \theta}}"
            r"_{\text{complexity}}"
        ],
        legend={r"\theta": "the logarithm of a hyper-parameter", r"\alpha": "A⁻¹y"},
        tables=[Table("The move", ["Hyper-parameter"], ["Before", "Now"], rows, len(rows))],
        blocks=[Block("The slopes here", slopes)],
    )


def burn_in(chain: Sequence[Draw]) -> int:
    return max(SINGLE_DRAWS, int(BURN_IN * len(chain)))


def wandering(chain: Sequence[Draw], at: Sequence[float]) -> Played:
    """The first draws one at a time, then the rest in batches, each showing the average of the draws kept so far."""
    burnt = burn_in(chain)
    frames = [_draw_frame(draw, number) for number, draw in enumerate(chain[:SINGLE_DRAWS], 1)]
    for start, stop in pairwise(np.unique(np.linspace(burnt, len(chain), BATCHES + 1).astype(int)).tolist()):
        kept = chain[burnt:stop]
        frames.append(
            Frame(
                group="Averaging",
                kind="pi",
                label=f"{start + 1:,}–{stop:,}",
                caption=f"The fit is an estimate: the average over {len(kept):,} draws, after a burn-in of {burnt:,}. "
                f"{np.mean([draw.accepted for draw in kept]):.0%} of their proposals were accepted.",
                subject="integrated",
                show={"drawn": stop} | integrated(kept).to_data(),
            )
        )
    opening = "The chain wanders over the hyper-parameters, staying longest where they explain the data best."
    workings = [_draw_working(draw, number) for number, draw in enumerate(chain[:SINGLE_DRAWS], 1)]
    return Script(opening, frames), [*workings, _integrated_working(chain[burnt:], at)]


def _draw_frame(draw: Draw, number: int) -> Frame:
    proposal, chance = Hyper.from_logs(draw.proposal.logs), acceptance(draw.current, draw.proposal)
    return Frame(
        group="Burn-in",
        kind="pi" if draw.accepted else "lambda",
        label=f"{number} {'moves' if draw.accepted else 'stays'}",
        caption=f"It proposes {described(proposal)}, to be accepted with probability {short(chance)}. "
        + ("It moves there." if draw.accepted else "It stays where it was."),
        subject=f"draw:{number}",
        show={"drawn": number, "proposal": vars(proposal)} | draw.prediction.to_data(),
    )


def _draw_working(draw: Draw, number: int) -> Working:
    outcome = "accepted" if draw.accepted else "rejected"
    working = Working(
        subject=f"draw:{number}",
        kind="pi" if draw.accepted else "lambda",
        name=f"Draw {number}",
        title=f"Draw {number} is {outcome}",
        meaning="A random step is proposed, at times with a leap between optima. "
        "It is taken if a uniform draw u is below the ratio r. "
        f"A step uphill is always taken. Here u = {short(draw.u)}.",
        rules=[r"r = \frac{p(y \mid X, \theta')\, p(\theta')}{p(y \mid X, \theta)\, p(\theta)}"],
        legend={r"\theta'": "the proposal", r"p(\theta)": "flat in the logarithms over the landscape, and 0 outside"},
    )
    if draw.proposal.height == -math.inf:
        equation = worked("r", Number(0), 0)
        working.remarks.append("The proposal is outside the range that the prior allows.")
    else:
        heights = draw.proposal.height, draw.current.height
        equation = Equation(
            "r", apply("exp", [apply("difference", numbers(heights))]), from_log(heights[0] - heights[1])
        )
    working.blocks.append(Block(WITH_NUMBERS, [equation]))
    return working


def _integrated_working(kept: Sequence[Draw], at: Sequence[float]) -> Working:
    """The mixture's moments at the last query point, which is `at`."""
    means, variances = np.array([[part[-1] for part in draw.prediction] for draw in kept]).T
    count, gaps = Number(len(kept)), (means - means.mean()) ** 2

    def average(values: Array) -> Term:
        return apply("quotient", [short_sum(lambda s: Number(float(values[s])), values), count])

    equations = [
        worked(r"\mu_*", average(means), means.mean()),
        worked(r"\text{within}", average(variances), variances.mean()),
        worked(r"\text{between}", average(gaps), gaps.mean()),
        worked(r"\sigma_*^2", apply("sum", numbers([variances.mean(), gaps.mean()])), variances.mean() + gaps.mean()),
    ]
    return Working(
        subject="integrated",
        kind="pi",
        name="Integrated prediction",
        title=f"Integrated prediction at x* = {place(at)}",
        meaning=f"An estimate from all {len(kept):,} kept draws, each of which makes its own prediction. "
        "Where they disagree, the disagreement adds to the variance.",
        rules=[
            r"\mu_* \approx \frac1S \sum_s \mu_s",
            r"\sigma_*^2 \approx \underbrace{\frac1S \sum_s \sigma_s^2}_{\text{within}}"
            r" + \underbrace{\frac1S \sum_s (\mu_s - \mu_*)^2}_{\text{between}}",
        ],
        blocks=[Block(WITH_NUMBERS, equations)],
        remarks=["The mixture is not normal, so two standard deviations are only a guide to its spread."],
    )
