"""The arithmetic of one round of Bayesian optimisation: the best so far, a candidate's score, and the regret."""

import numpy as np

from ..working.equations import WITH_NUMBERS, worked
from ..working.sheet import Block, Equation, Input, Row, Table, Working, numbers
from ..working.terms import Number, Term, apply
from . import acquisition
from .figures import short
from .optimisation import ACQUISITIONS, Search

MEANINGS = {
    "pi": "The chance that f here is below the target, by however little. With no margin it favours a near-certain "
    "crumb beside the best point over any gamble.",
    "ei": "How far below the target f is expected to be here, counting no improvement as 0. A low mean raises the "
    "first term, and uncertainty the second.",
    "lcb": "An optimist's guess at f here is κ standard deviations below the mean. The lowest such bound wins, so the "
    "score is its negative. A larger κ explores more.",
}


def best_working(search: Search, number: int) -> Working:
    model, survey = search.rounds[number - 1][:2]
    x, margin = model.gp.x[:, 0], search.strategy.margin
    names = ["start"] * len(search.objective.start) + [str(earlier) for earlier in range(1, number)]
    rows = [Row(i, [name], numbers([x[i], model.gp.y[i], model.means[i]])) for i, name in enumerate(names)]
    lowest = Equation(r"f_\text{best}", Number(model.best), Number(model.best), rows=[int(model.means.argmin())])
    target = worked("t", apply("difference", numbers([model.best, margin])), survey.target)
    return Working(
        subject=f"best:{number}",
        kind="finding",
        name="Best so far",
        title=f"Best so far in round {number}",
        meaning="The lowest y is partly luck, so the best so far is the lowest posterior mean at an evaluated point. "
        "An improvement has to beat it by the margin.",
        rules=[r"f_\text{best} = \min_i \mu(x_i), \qquad t = f_\text{best} - \xi"],
        legend={"t": "the target", r"\xi": "the margin"},
        tables=[Table("The evaluations", ["Round"], ["x", "y", "μ"], rows, len(rows))],
        blocks=[Block(WITH_NUMBERS, [lowest, target])],
    )


def score_working(search: Search, number: int, at: int) -> Working:
    survey, strategy = search.rounds[number - 1].survey, search.strategy
    name, x = ACQUISITIONS[strategy.acquisition].capitalize(), search.objective.candidates[at]
    working = Working(
        subject=f"score:{number}:{at}",
        kind="lambda",
        name=name,
        title=f"{name} at x = {x:g}",
        meaning=MEANINGS[strategy.acquisition],
        remarks=[
            f"In round {number} no candidate scores higher than x = {search.objective.candidates[survey.peak]:g}."
        ],
    )
    for symbol, source, values in ((r"\mu", "mean", survey.mean), (r"\sigma", "standard deviation", survey.deviation)):
        working.cite(Input.signed(f"prediction:{number}:{at}", "pi", symbol, f"the posterior {source}", values[at]))
    if strategy.acquisition == "lcb":
        optimism = apply("product", [Number(strategy.kappa), working.number(1, 0)])
        equations = [worked("a(x)", apply("difference", [optimism, working.number(0, 0)]), survey.scores[at])]
        working.rules = [r"a(x) = \kappa\," + working.mark(1, r"\sigma") + " - " + working.mark(0, r"\mu")]
    else:
        working.cite(Input.signed(f"best:{number}", "finding", "t", "the best so far, less the margin", survey.target))
        equations = _improvement(working, search, number, at)
    working.blocks = [Block(WITH_NUMBERS, equations)]
    return working


def _improvement(working: Working, search: Search, number: int, at: int) -> list[Equation]:
    survey = search.rounds[number - 1].survey
    mu, sigma, t = (working.mark(index, source.symbol) for index, source in enumerate(working.inputs))
    gain = apply("difference", [working.number(2, 0), working.number(0, 0)])
    z = Number(float(acquisition.standardised(survey.mean[at], survey.deviation[at], survey.target)))
    equations = [worked("z", apply("quotient", [gain, working.number(1, 0)]), z.value)]
    standardised = rf"\quad z = \frac{{{t} - {mu}}}{{{sigma}}}"
    working.legend = {r"\Phi": "the standard normal distribution function"}
    if search.strategy.acquisition == "ei":
        working.rules = [rf"\mathrm{{EI}} = ({t} - {mu})\,\Phi(z) + {sigma}\,\phi(z), {standardised}"]
        working.legend[r"\phi"] = "its density"
        halves = [
            apply("product", [gain, apply("Phi", [z])]),
            apply("product", [working.number(1, 0), apply("phi", [z])]),
        ]
        return [*equations, worked(r"\mathrm{EI}", apply("sum", halves), survey.scores[at])]
    below = int(np.count_nonzero(survey.functions[:, at] < survey.target))
    working.rules = [
        rf"\mathrm{{PI}} \approx \frac{{\text{{sampled functions below }} {t}}}{{\text{{sampled functions}}}}",
        rf"\mathrm{{PI}} = \Phi(z), {standardised}",
    ]
    working.remarks.append("The search goes by the sampled share. The closed form only settles ties.")
    share = apply("quotient", [Number(below), Number(len(survey.functions))])
    sampled = worked(r"\text{sampled}", share, survey.scores[at])
    return [sampled, *equations, worked(r"\text{closed form}", apply("Phi", [z]), survey.exact[at])]


def evaluation_working(search: Search, number: int) -> Working:
    count = len(search.objective.start) + number
    x, y, values = search.x[count - 1], search.y[count - 1], search.objective.f(np.array(search.x[:count]))
    regret: Term = apply("difference", numbers([values.min(), search.minimum]))
    equations = [
        worked("y", apply("sum", numbers([values[-1], y - values[-1]])), y),
        worked(r"\text{regret}", regret, search.regret[number]),
    ]
    return Working(
        subject=f"evaluation:{number}",
        kind="finding",
        name="Evaluation",
        title=f"Evaluation {number}, and the regret",
        meaning=f"At x = {x:g} the hidden function gave {short(y)}, noise included. The regret is how far the best "
        "point tried so far is above the true minimum. The search sees only y, so it never knows its regret.",
        rules=[r"y = f(x) + \varepsilon, \qquad \text{regret} = \min_i f(x_i) - \min_x f(x)"],
        legend={r"\varepsilon": f"noise with standard deviation {short(search.noise)}"},
        blocks=[Block(WITH_NUMBERS, equations)],
    )
