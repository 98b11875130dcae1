"""A sampler in the player: its first draws one at a time, then its estimates at full speed."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast

from ..inference.approximation import Approximation
from ..inference.sampling_trace import SamplingTrace
from ..model.wording import counted
from ..working.latex import figure
from ..working.sampling_draws import consulted, hopeless_words, is_hopeless
from ..working.sampling_weights import fate_at, parents_row, told
from ..working.terms import Number, from_log
from .frames import Frame, Script

MOST_SHOWN = 200
"""In a larger network a frame gives only the states of the variable in focus, and of those that it consults."""

OPENINGS = {
    "rejection": "Rejection sampling draws whole cases, parents first, and keeps those that agree with the evidence.",
    "likelihood": "Likelihood weighting draws whole cases with the evidence imposed, and weighs each by its fit.",
    "gibbs": "Gibbs sampling starts from a state that fits the evidence, and redraws one variable at a time.",
}


def sampling_run(result: Approximation) -> Script:
    trace = cast(SamplingTrace, result.trace)
    frames = [frame for sample, numbers in trace.samples() for frame in _sample(trace, sample, numbers)]
    for first in frames[:1]:
        first.act = {"title": "The first draws", "given": {}, "prefix": "", "beliefs": {}}
    frames += [
        _estimate(trace, place, float(errors.max())) for place, errors in enumerate(result.progress.errors or ())
    ]
    frames[-1].note = result.warning
    return Script(OPENINGS[trace.algorithm], frames)


def _sample(trace: SamplingTrace, sample: int, numbers: Sequence[int]) -> Iterator[Frame]:
    group = f"{trace.unit.title()} {sample}"
    for number in numbers:
        x, states = trace.draws[number - 1].variable, trace.states_after(number)
        label, caption = told(trace.network, states, [x]), _draw_caption(trace, number, states)
        show = _show(trace, states, x)
        yield Frame(group=group, kind="draw", label=label, caption=caption, subject=f"draw:{number}", show=show)
    if verdict := trace.verdicts.get(sample):
        label, caption = _verdict_words(trace, sample)
        if untold := len(verdict.states) - len(numbers):
            caption += f" That includes {counted(untold, 'more draw')} not played here."
        show = _show(trace, verdict.states, next(reversed(verdict.states)))
        kind = trace.outcome(sample)
        yield Frame(group=group, kind=kind, label=label, caption=caption, subject=f"weight:{sample}", show=show)


def _show(trace: SamplingTrace, states: Mapping[int, int], x: int) -> dict[str, Any]:
    names, others = trace.network.names, consulted(trace, x)
    shown = states if len(names) <= MOST_SHOWN else {y: states[y] for y in (x, *others)}
    return {"sample": trace.named(shown), "focus": names[x], "variables": [names[y] for y in others]}


def _draw_caption(trace: SamplingTrace, number: int, states: Mapping[int, int]) -> str:
    network, (_, x, chances, random, state) = trace.network, trace.draws[number - 1]
    variable, given = network.variables[x], told(network, states, consulted(trace, x))
    if random is None:
        entry = figure(Number(variable.table[parents_row(network, x, states), state]))
        chance = f"Given {given} that has" if given else "That has"
        setting = f"{variable.title} is set to {variable.states[state]}, as observed."
        return f"{setting} {chance} probability {entry}, which multiplies the weight."
    if is_hopeless(trace, x, states):
        return hopeless_words(variable.title)
    if trace.chains:
        source = f"Given its Markov blanket, {given}," if given else "With no other variable in its tables,"
    else:
        source = f"Given {given}," if given else "By its prior,"
    if x in trace.evidence.findings and trace.algorithm != "rejection":
        source += " and with its likelihood,"
    return (
        f"{source} {variable.title} is {variable.states[state]} with probability {figure(Number(chances[state]))}. "
        f"The random number {figure(Number(random), 3)} picks that state."
    )


def _verdict_words(trace: SamplingTrace, sample: int) -> tuple[str, str]:
    verdict = trace.verdicts[sample]
    if verdict.failed is not None:
        return "Rejected", f"{fate_at(trace, sample, verdict.failed)} So the sample is thrown away."
    weight = figure(from_log(verdict.log_weight))
    label = f"Weight {weight}" if trace.algorithm == "likelihood" else "Accepted"
    if not trace.evidence.findings:
        return label, "There is no evidence to satisfy, so every sample counts once."
    if trace.algorithm == "likelihood":
        return label, f"Given what was drawn, the findings have likelihood {weight}. The sample counts for that much."
    return label, "The sample passes every finding, so it is kept, and each of its states is counted once."


def _estimate(trace: SamplingTrace, place: int, error: float) -> Frame:
    estimate = trace.estimates[place]
    count = counted(estimate.at, trace.unit)
    worth = f"worth about {counted(round(estimate.effective), 'independent sample')}"
    detail = {
        "rejection": f"with {estimate.total:,.0f} accepted",
        "likelihood": worth,
        "gibbs": f"counted after a burn-in and shared among {counted(min(trace.chains, estimate.at), 'chain')}",
    }[trace.algorithm]
    return Frame(
        group="Full speed",
        kind="estimate",
        label=f"{estimate.at:,}",
        caption=f"After {count}, {detail}, the largest standard error is {figure(Number(error), 2)}.",
        act={"title": f"After {count}", "given": {}, "prefix": f"at:{place}:", "snapshot": place},
    )
