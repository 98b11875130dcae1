"""The arithmetic of a committee: each rule at one query point, and the sum that the experts are trained on."""

from collections.abc import Sequence

import numpy as np

from ..working.equations import WITH_NUMBERS, worked
from ..working.sheet import Block, Equation, Row, Table, Working, numbers
from ..working.terms import Number, Term, apply, summands
from .experts import MACHINES, Committee, Opinions, Rule
from .figures import HALF, place, short, short_sum
from .gp import GaussianProcess

NAMES: dict[Rule, str] = {
    "poe": "Product of experts",
    "gpoe": "Generalised product",
    "bcm": "Bayesian committee machine",
    "rbcm": "Robust committee machine",
}
MEANINGS: dict[Rule, str] = {
    "poe": "Precisions add. Every expert brings the prior with it, so far from the data the prior is counted M times "
    "and the variance falls to σf²/M: overconfident.",
    "gpoe": "Each expert counts for 1/M, so far from the data the prior is counted once. Near the data it is too "
    "cautious, since an expert that knows something is outvoted by those that do not.",
    "bcm": "The product, with the M − 1 spare copies of the prior divided out. Its variance returns to the prior's, "
    "but its mean can overshoot at the edge of the data.",
    "rbcm": "A committee machine that weighs each expert by how much it has learnt at this point. "
    "One that only repeats the prior has no say.",
}
WEIGHTS = {"gpoe": r"\beta_k = 1/M", "rbcm": r"\beta_k = \tfrac12 \ln (\sigma_f^2 / \sigma_k^2)"}


def rule_working(committee: Committee, rule: Rule, at: Sequence[float]) -> Working:
    opinions = committee.ask([at])
    means, variances, beta = opinions.means[:, 0], opinions.variances[:, 0], opinions.weights(rule)[:, 0]
    mean, variance = np.ravel(opinions.combine(rule))
    surest = np.argsort(variances, kind="stable").tolist()

    def share(k: int, *factors: float) -> Term:
        above = numbers([beta[k], *factors] if rule in WEIGHTS else factors or [1])
        return apply("quotient", [apply("product", above), Number(float(variances[k]))])

    precision = short_sum(share, beta / variances, surest)
    if rule in MACHINES:
        spare = apply("quotient", [apply("difference", numbers([1, beta.sum()])), Number(opinions.prior)])
        precision = apply("sum", [*summands(precision), spare])
    pull = short_sum(lambda k: share(k, means[k]), beta * means / variances, surest)
    equations = [
        worked(r"\sigma_*^{-2}", precision, 1 / variance),
        worked(r"\sigma_*^2", apply("quotient", numbers([1, 1 / variance])), variance),
        worked(r"\mu_*", apply("product", [Number(float(variance)), pull]), mean),
    ]
    rows = [Row(k, [str(k + 1)], numbers(row)) for k, row in enumerate(zip(means, variances, beta, strict=True))]
    return Working(
        subject=rule,
        kind="committee",
        name=NAMES[rule],
        title=f"{NAMES[rule]} at x* = {place(at)}",
        meaning=MEANINGS[rule],
        rules=_formulas(rule),
        legend={r"\mu_k, \sigma_k^2": "expert k's prediction", r"\sigma_f^2": "the prior's variance"},
        blocks=[Block(WITH_NUMBERS, equations), *([Block("Weights", _entropies(opinions))] if rule == "rbcm" else [])],
        tables=[Table("What each expert predicts", ["Expert"], ["Mean", "Variance", "Weight β"], rows, len(rows))],
    )


def _formulas(rule: Rule) -> list[str]:
    beta, total = (r"\beta_k", r"\sum_k \beta_k") if rule in WEIGHTS else ("", "M")
    spare = rf" + \frac{{1 - {total}}}{{\sigma_f^2}}" if rule in MACHINES else ""
    return [
        rf"\sigma_*^{{-2}} = \sum_k \frac{{{beta or 1}}}{{\sigma_k^2}}{spare}",
        rf"\mu_* = \sigma_*^2 \sum_k \frac{{{beta} \mu_k}}{{\sigma_k^2}}",
        *([WEIGHTS[rule]] if rule in WEIGHTS else []),
    ]


def _entropies(opinions: Opinions) -> list[Equation]:
    ratios = (apply("quotient", numbers([opinions.prior, variance])) for variance in opinions.variances[:, 0])
    return [
        worked(rf"\beta_{{{k}}}", apply("product", [HALF, apply("ln", [ratio])]), beta)
        for k, (ratio, beta) in enumerate(zip(ratios, opinions.weights("rbcm")[:, 0], strict=True), 1)
    ]


def likelihood_working(committee: Committee, full: GaussianProcess) -> Working:
    heights = np.array([expert.log_marginal_likelihood for expert in committee.experts])
    rows = [
        Row(k, [str(k + 1), str(len(expert.y))], numbers([*expert.likelihood[:2], heights[k]]))
        for k, expert in enumerate(committee.experts)
    ]
    total = short_sum(lambda k: Number(float(heights[k])), heights)
    return Working(
        subject="likelihood",
        kind="finding",
        name="Sum of log marginal likelihoods",
        title="Sum of log marginal likelihoods",
        meaning="The experts share their hyper-parameters, and training maximises this sum. It treats their data as "
        f"independent, so it only approximates the full GP's {short(full.log_marginal_likelihood, 4)}.",
        rules=[r"\ln p(y \mid X) \approx \sum_k \ln p(y_k \mid X_k)"],
        tables=[Table("Each expert's term", ["Expert", "Points"], ["Data fit", "Complexity", "ln p"], rows, len(rows))],
        blocks=[Block(WITH_NUMBERS, [worked(r"\textstyle\sum_k", total, committee.log_marginal_likelihood)])],
    )
