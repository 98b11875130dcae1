"""Exercises on acquisition functions: read off sampled functions, and in closed form."""

from random import Random

import numpy as np

from ..continuous import acquisition
from ..continuous.gp import GaussianProcess
from ..continuous.kernel import Hyper
from ..model.network import Array
from .exercise import Curve, Exercise, Generator, Known, Mistake, Part, Plot, Solution, Table
from .forms import Choice, Numbers
from .numbers import tex, written

TOPIC = "Bayesian optimisation"
NAMES = "ABC"
SCORES = Numbers(list(NAMES))
GRID = np.arange(61) / 10
FUNCTIONS = 5


def _maximising(answer: Array) -> Mistake:
    return Mistake("maximising", "The aim is the minimum, so better means lower, not higher.", answer)


def _choice_part(scores: str, name: str, *, lowest: bool = False) -> Part:
    def ranked(known: Known) -> Array:
        return np.asarray(known[scores] * (-1 if lowest else 1))

    rule = f"The next evaluation goes where the {name} is {'lowest' if lowest else 'highest'}."
    return Part(
        id=f"{scores}:choice",
        prompt="Which candidate does that choose to evaluate next?",
        form=Choice(list(NAMES)),
        answer=lambda known: NAMES[ranked(known).argmax()],
        mistakes=[Mistake("worst candidate", rule, lambda known: NAMES[ranked(known).argmin()])],
        hints=["Compare the three numbers of your last answer. Which end is the promising one?"],
        solution=Solution(rule),
    )


def _counted_part(name: str, prompt: str, values: Array, target: float, mistakes: list[Mistake]) -> Part:
    shares = acquisition.sampled_improvement(values, target)
    counts = ", ".join(f"{round(share * FUNCTIONS)} at {each}" for share, each in zip(shares, NAMES, strict=True))
    return Part(
        id=name,
        prompt=prompt,
        form=SCORES,
        answer=shares,
        mistakes=[_maximising(1 - shares), *mistakes],
        hints=[f"At each candidate, count the functions below ${tex(target)}$, and divide by how many there are."],
        solution=Solution(f"Of the {FUNCTIONS} functions, those below ${tex(target)}$ number {counts}."),
        marks=2,
    )


def _improvement(random: Random) -> Exercise | None:
    """One candidate is just downhill of the best point, and the others are far from the data."""
    best, margin = random.choice([-0.4, -0.5, -0.6]), random.choice([0.3, 0.4, 0.5])
    side = random.choice([-1, 1])
    known, at = 30 - side * np.array([24, 16]), np.sort(30 - side * np.array([14, -6, -24]))
    y = [random.choice([0.2, 0.4]), best]
    functions = GaussianProcess(GRID[known], y, Hyper(1, 1, 0)).sample(GRID, FUNCTIONS, random.getrandbits(32))
    values = functions[:, at].round(2) + 0.0
    shares, bolder = (acquisition.sampled_improvement(values, target) for target in (best, best - margin))
    on_line = min(np.abs(values - best).min(), np.abs(values - best + margin).min()) < 0.015
    if (
        on_line
        or any((each == each.max()).sum() > 1 for each in (shares, bolder))
        or shares.argmax() == bolder.argmax()
    ):
        return None
    ignored = Mistake("margin left out", "An improvement now has to beat the best by the margin.", shares)
    raised = acquisition.sampled_improvement(values, best + margin)
    added = Mistake("margin added", "The margin makes improving harder, so it lowers the target.", raised)
    prompt = f"Estimate it again, counting only an improvement of more than the margin {margin}."
    curves = [Curve(f"function {i + 1}", GRID.tolist(), each.round(3).tolist()) for i, each in enumerate(functions)]
    columns = [f"{name}, $x = {x:g}$" for name, x in zip(NAMES, GRID[at], strict=True)]
    return Exercise(
        statement=f"A function is being minimised, and the best value so far is ${best}$. The plot shows {FUNCTIONS} "
        "functions sampled from the posterior, and the table has their values at three candidates.",
        plot=Plot(
            "x",
            "f(x)",
            [
                *curves,
                Curve("best so far", [0, 6], [best] * 2, "dashed"),
                Curve("data", GRID[known].tolist(), y, "points"),
            ],
        ),
        tables=[
            Table(
                "The samples",
                ["Function", *columns],
                [[str(i + 1), *map(written, row)] for i, row in enumerate(values)],
            )
        ],
        parts=[
            _counted_part("pi", "Estimate the probability of improvement at each candidate.", values, best, []),
            _choice_part("pi", "probability of improvement"),
            _counted_part("margin", prompt, values, best - margin, [ignored, added]),
            _choice_part("margin", "probability of improvement"),
        ],
    )


def _scores_part(name: str, prompt: str, rule: str, sums: list[str], scores: Array, mistakes: list[Mistake]) -> Part:
    lines = [f"At {each}: ${sum_} = {tex(score)}$." for each, sum_, score in zip(NAMES, sums, scores, strict=True)]
    solution = Solution("\n\n".join([rule, *lines]))
    return Part(
        id=name, prompt=prompt, form=SCORES, answer=scores, mistakes=mistakes, hints=[rule], solution=solution, marks=2
    )


def _acquisition(random: Random) -> Exercise | None:
    best, kappa = random.choice([0, 1, 2]), random.choice([2, 3])
    sigma = np.array(random.sample([0.2, 0.4, 0.5, 2, 3], 3))
    z = np.array(random.sample([-1, -0.5, 0, 0.5, 1], 3))
    mu = (best - z * sigma).round(2)
    pi, ei = acquisition.probability_of_improvement(mu, sigma, best), acquisition.expected_improvement(mu, sigma, best)
    bound, gain = -acquisition.confidence_bound(mu, sigma, kappa).round(9) + 0.0, best - mu
    if pi.argmax() == ei.argmax() or min(np.diff(np.sort(each)).min() for each in (ei, bound)) < 0.02:
        return None
    rows = [
        (f"({best} {'+' if m < 0 else '-'} {abs(m):g})", f"{m:g}", f"{s:g}", f"{each:g}")
        for m, s, each in zip(mu, sigma, z, strict=True)
    ]
    variance = r"Use the standard deviation $\sigma$, not the variance."
    parts = [
        _scores_part(
            "pi",
            "Find the probability of improvement at each candidate.",
            r"It is $\Phi(z)$, where $z = (f_\text{best} - \mu) / \sigma$.",
            [rf"\Phi({gap} / {s}) = \Phi({each})" for gap, _, s, each in rows],
            pi,
            [_maximising(1 - pi)],
        ),
        _choice_part("pi", "probability of improvement"),
        _scores_part(
            "ei",
            "Find the expected improvement at each candidate.",
            r"It is $(f_\text{best} - \mu)\,\Phi(z) + \sigma\,\phi(z)$.",
            [rf"{gap}\,\Phi({each}) + {s}\,\phi({each})" for gap, _, s, each in rows],
            ei,
            [
                _maximising(ei - gain),
                Mistake("uncertainty left out", r"Add $\sigma\,\phi(z)$, which rewards uncertainty.", gain * pi),
            ],
        ),
        _choice_part("ei", "expected improvement"),
        _scores_part(
            "bound",
            rf"Find the lower confidence bound at each candidate, with $\kappa = {kappa}$.",
            r"It is $\mu - \kappa\sigma$.",
            [rf"{m} - {kappa} \cdot {s}" for _, m, s, _ in rows],
            bound,
            [_maximising(mu + kappa * sigma), Mistake("variance for deviation", variance, mu - kappa * sigma**2)],
        ),
        _choice_part("bound", "bound", lowest=True),
    ]
    posterior = [[name, m, s] for name, (_, m, s, _) in zip(NAMES, rows, strict=True)]
    return Exercise(
        statement=rf"A function is being minimised, and the best value so far is $f_\text{{best}} = {best}$. "
        "The table has the posterior mean and standard deviation at three candidates.",
        tables=[Table("The posterior", ["Candidate", r"$\mu$", r"$\sigma$"], posterior), _normal_table()],
        parts=parts,
    )


def _normal_table() -> Table:
    z = np.linspace(-1, 1, 5)
    rows = {r"$\Phi(z)$": acquisition.probability_of_improvement(-z, 1, 0), r"$\phi(z)$": acquisition.density(z)}
    return Table(
        "The standard normal", ["$z$", *map(written, z)], [[name, *map(written, row)] for name, row in rows.items()]
    )


IMPROVEMENT = Generator(
    kind="improvement",
    title="Improvement from sampled functions",
    topic=TOPIC,
    summary="Read the probability of improvement off five samples, with and without a margin.",
    draw=_improvement,
)
ACQUISITION = Generator(
    kind="acquisition",
    title="Three acquisition functions",
    topic=TOPIC,
    summary="Probability of improvement, expected improvement and a confidence bound, and what each chooses.",
    draw=_acquisition,
)
