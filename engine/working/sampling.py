"""The working of a sampler's estimates: the weight in each state over the total, and its standard error."""

import math
from collections.abc import Callable
from dataclasses import replace

from ..inference.sampling_trace import Estimate, SamplingTrace
from ..model.wording import counted
from .equations import WITH_NUMBERS, finding_working, open_belief
from .latex import text
from .sampling_draws import draw_working
from .sampling_weights import weight_working
from .sheet import Block, Equation, Row, Style, Table, Working, numbers
from .subjects import answer, find_number
from .symbols import symbols
from .terms import Number, Term, apply, from_log


def explain_sampling(trace: SamplingTrace, subject: str, style: Style) -> Working:
    """`at:3:belief:Alarm` is the belief at checkpoint 3, counting from 0."""
    network, draws = trace.network, range(1, len(trace.draws) + 1)

    def of_variables(estimate: Estimate) -> dict[str, Callable[[str], Working]]:
        return {
            "belief": lambda name: _belief(trace, estimate, network.find(name), style.start),
            "finding": lambda name: finding_working(trace, network.find(name), style.start),
        }

    def at_checkpoint(which: str) -> Working:
        number, _, inner = which.partition(":")
        estimate = trace.estimates[find_number("checkpoint", number, range(len(trace.estimates)))]
        return replace(answer(inner, of_variables(estimate)), subject=subject)

    return answer(
        subject,
        {
            **of_variables(trace.estimates[-1]),
            "at": at_checkpoint,
            "draw": lambda which: draw_working(trace, find_number("draw", which, draws), style.start),
            "weight": lambda which: weight_working(trace, find_number("weight of sample", which, trace.verdicts)),
        },
    )


def _belief(trace: SamplingTrace, estimate: Estimate, x: int, start: int) -> Working:
    """BEL(x) ≈ N(x) / N, or W(x) / W for weights."""
    network, variable, state = trace.network, trace.network.variables[x], trace.network.compiled(symbols)[x].state
    letter, measure = ("W", "Weight") if trace.algorithm == "likelihood" else ("N", "Count")
    when = f", after {counted(estimate.at, trace.unit)}"
    working = open_belief(network, x, _meaning(trace, estimate, variable.title), start, when)
    working.rules = [rf"\mathrm{{BEL}}({state}) \approx {letter}({state}) \,/\, {letter}"]
    first = sum(network.sizes[:x])
    weights, beliefs, errors = estimate.weights[first:], trace.beliefs(estimate)[first:], trace.errors(estimate)[first:]
    shares, variances, rows = [], [], []
    for i in working.page:
        name, weight = text(variable.states[i]), _scaled(estimate, weights[i])
        share = apply("quotient", [weight, _scaled(estimate, estimate.total)])
        shares.append(Equation(rf"\mathrm{{BEL}}({name})", share, Number(float(beliefs[i])), entry=i))
        rows.append(Row(i, [variable.states[i]], [weight, *numbers([beliefs[i], errors[i]])]))
        if errors[i]:
            variance = _variance(estimate, first + i)
            variances.append(Equation(rf"\mathrm{{SE}}({name})^2", variance, Number(float(errors[i]) ** 2)))
    columns = [measure, "Estimate", "Standard error"]
    working.tables.append(Table(f"The {trace.unit}s so far", [variable.title], columns, rows, working.entries))
    working.blocks.append(Block(WITH_NUMBERS, shares))
    if variances:
        working.rules.append(rf"\mathrm{{SE}}^2 = (S + 2h^2) \,/\, ({letter}^2 + 8h^2)")
        working.blocks.append(Block("Standard error", variances))
        working.remarks += _error_remarks(trace)
    else:
        working.remarks.append("The finding leaves no doubt about these states, so they have no sampling error.")
    return working


def _scaled(estimate: Estimate, weight: float) -> Number:
    """A weight as it would be by hand. Counts stay whole."""
    if not estimate.log_unit:
        return Number(float(weight))
    return from_log(math.log(weight) + estimate.log_unit if weight else -math.inf)


def _variance(estimate: Estimate, place: int) -> Term:
    def squared(value: float, *times: Number) -> Term:
        return apply("product", [*times, Number(value), Number(value)])

    above = apply("sum", [Number(float(estimate.spread[place])), squared(estimate.lump, Number(2))])
    return apply("quotient", [above, apply("sum", [squared(estimate.total), squared(estimate.lump, Number(8))])])


def _meaning(trace: SamplingTrace, estimate: Estimate, title: str) -> str:
    drawn = counted(estimate.at, trace.unit)
    if trace.algorithm == "rejection":
        return (
            f"Of {drawn}, {estimate.total:,.0f} agreed with the evidence. The estimate is the share of those in which "
            f"{title} took each state."
        )
    if trace.algorithm == "likelihood":
        return (
            f"Each sample adds its weight to the state that {title} took in it, and the estimate is each state's share "
            f"of the total. With their uneven weights, {drawn} are worth about {estimate.effective:,.0f} plain ones."
        )
    return (
        f"After each sweep a chain counts the state that {title} is in, and the estimate is each state's share of "
        f"{drawn} by {counted(trace.chains, 'chain')}. Each chain's first {trace.burn_in:,} sweeps were not counted, "
        "to let it forget where it started."
    )


def _error_remarks(trace: SamplingTrace) -> list[str]:
    spread, lump = {
        "rejection": ("how far each accepted sample, as 1 or 0, lies from the estimate", "one sample"),
        "likelihood": (
            "how far each sample, as 1 or 0, lies from the estimate, times its weight",
            "the heaviest weight, which is the unit for this sum",
        ),
        "gibbs": ("how far each chain's count lies from its share", "how many sweeps are worth one independent sample"),
    }[trace.algorithm]
    return [
        f"S adds up the squares of {spread}. The terms in h allow for states that have not turned up yet; h is {lump}.",
        "If the run gives no warning, the exact value lies within two standard errors about 19 times in 20. Four times "
        f"as many {trace.unit}s halve the error.",
    ]
