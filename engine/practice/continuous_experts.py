"""An exercise on combining the predictions of distributed Gaussian processes."""

from random import Random

import numpy as np

from ..continuous.experts import Opinions, Rule
from ..model.network import Array
from .continuous_gp import TOPIC
from .exercise import Exercise, Generator, Mistake, Part, Solution, Table
from .forms import Numbers
from .numbers import tex, written

MOMENTS = Numbers(["mean", "variance"])
FAR = Numbers(["product", "generalised product", "committee machine"])


def _moments(opinions: Opinions, rule: Rule) -> Array:
    return np.ravel(opinions.combine(rule))


def _rule_part(opinions: Opinions, rule: Rule, name: str, formula: str, mistakes: list[Mistake]) -> Part:
    mean, variance = _moments(opinions, rule)
    columns = (each[:, 0] for each in (opinions.weights(rule), opinions.means, opinions.variances))
    experts = [(rf"{tex(beta)} \cdot " * (rule == "gpoe"), mu, v) for beta, mu, v in zip(*columns, strict=True)]
    precisions = " + ".join(f"{beta}1/{v:g}" for beta, _, v in experts)
    spare = f" - {len(experts) - 1}/{opinions.prior:g}" * (rule == "bcm")
    pulls = " + ".join(f"{beta}{mu:g}/{v:g}" for beta, mu, v in experts)
    return Part(
        id=rule,
        prompt=f"Find the prediction of the {name}.",
        form=MOMENTS,
        answer=np.array([mean, variance]),
        mistakes=[
            Mistake("precision for variance", "That is the precision. Invert it.", [mean, 1 / variance]),
            *mistakes,
        ],
        hints=[
            f"${formula}$.",
            r"The mean is $\sigma_*^2 \sum_k \beta_k \mu_k / \sigma_k^2$, with $\beta_k = 1$ unless given.",
        ],
        solution=Solution(
            rf"${formula} = {precisions}{spare} = {tex(1 / variance)}$, so the variance is ${tex(variance)}$."
            f"\n\nThe mean is ${tex(variance)} \\cdot ({pulls}) = {tex(mean)}$."
        ),
        marks=2,
    )


def _far_part(count: int, prior: float) -> Part:
    ignorant = Opinions(np.zeros((count, 1)), np.full((count, 1), prior), prior)
    rules: list[Rule] = ["poe", "gpoe", "bcm"]
    return Part(
        id="far",
        prompt=f"Now the data are split among {count} experts, and $x_*$ is so far from all of it that each "
        "predicts the prior. Find the variance under each rule.",
        form=FAR,
        answer=np.array([_moments(ignorant, rule)[1] for rule in rules]),
        mistakes=[
            Mistake("product keeps the prior", "The product counts the prior once for each expert.", [prior] * 3),
            Mistake(
                "variances added", "In a product the precisions add, not the variances.", [count * prior, prior, prior]
            ),
        ],
        hints=[r"Put $\sigma_k^2 = \sigma_f^2$ into each rule."],
        solution=Solution(
            f"The product adds {count} precisions of $1/{prior:g}$, so its variance is ${tex(prior / count)}$: it is "
            f"confident where nothing is known. The generalised product takes $1/{count}$ of each, and the committee "
            f"machine takes {count - 1} of them away again. Both give the prior's ${prior:g}$."
        ),
        marks=2,
    )


def _draw(random: Random) -> Exercise:
    count, prior = random.choice([2, 3]), random.choice([1.0, 2.0, 4.0])
    means = np.array(random.sample([0.5, 1, 1.5, 2, 3, 4], count))
    variances = prior * np.array(random.sample([0.1, 0.2, 0.25, 0.4, 0.5, 0.8], count))
    opinions = Opinions(means[:, None], variances[:, None], prior)
    product = _moments(opinions, "poe")
    plain = Mistake("means not weighted", "Weigh each mean by its expert's precision.", [means.mean(), product[1]])
    unweighted = Mistake("weights left out", r"That is the plain product. Scale each precision by $\beta_k$.", product)
    uncorrected = Mistake("prior not divided out", "That is the plain product. Take off the spare priors.", product)
    too_many = Mistake(
        "every prior divided out",
        "One copy of the prior must stay: take off $M - 1$, not $M$.",
        product / (1 - count * product[1] / prior),
    )
    precision = r"1/\sigma_*^2 = \sum_k 1/\sigma_k^2"
    generalised = r"generalised product, with $\beta_k = 1/M$"
    parts = [
        _rule_part(opinions, "poe", "product of experts", precision, [plain]),
        _rule_part(opinions, "gpoe", generalised, r"1/\sigma_*^2 = \sum_k \beta_k/\sigma_k^2", [unweighted]),
        _rule_part(
            opinions, "bcm", "Bayesian committee machine", rf"{precision} - (M - 1)/\sigma_f^2", [uncorrected, too_many]
        ),
        _far_part(random.choice([4, 5, 8, 10, 20]), prior),
    ]
    rows = [[str(k + 1), written(means[k]), written(variances[k])] for k in range(count)]
    return Exercise(
        statement=f"$M = {count}$ experts each model part of the data, with a shared prior of mean 0 and variance "
        rf"$\sigma_f^2 = {prior:g}$. The table has their predictions of $f(x_*)$.",
        tables=[Table("The experts", ["Expert", r"$\mu_k$", r"$\sigma_k^2$"], rows)],
        parts=parts,
    )


EXPERTS = Generator(
    kind="experts",
    title="Combining experts",
    topic=TOPIC,
    summary="The product, the generalised product and the committee machine, near the data and far from it.",
    draw=_draw,
)
