"""The arithmetic of rejection sampling: k, the rate that it predicts, one draw, a tally, and where tails cross."""

import math

import numpy as np

from ..model.wording import counted
from ..working.equations import WITH_NUMBERS, worked
from ..working.latex import figure
from ..working.sheet import Block, Equation, Input, Working
from ..working.terms import Number, apply, from_log
from .figures import short, squared
from .rejection import CONFIDENCE, Draw, Envelope, Tally

LEGEND = {"s": "the proposal's width over the target's", "D": "the number of dimensions"}
RATIO = r"\frac{p(x)}{q(x)} = s^D \exp\left(-\frac{r^2}{2}\left(1 - \frac{1}{s^2}\right)\right)"
DISTANCE = {"r": "the distance of x from the centre"}


def spoken(log: float) -> str:
    """exp(log) in running text, with a large number in full while that can be read."""
    return f"{math.exp(log):,.0f}" if math.log(1000) <= log < math.log(1e9) else figure(from_log(log))


def k_working(envelope: Envelope) -> Working:
    k = apply("power", [Number(envelope.width), Number(envelope.dimensions)])
    return Working(
        subject="k",
        kind="lambda",
        name="Scale",
        title=f"Scale k = {spoken(envelope.log_k)}",
        meaning="The least number that lifts the proposal q over the target p everywhere. The gap is hardest to close "
        "at the centre, where the wider q is lower by a factor of s in every dimension.",
        rules=[RATIO, r"k = \max_x \frac{p(x)}{q(x)} = \frac{p(0)}{q(0)} = s^D"],
        legend=LEGEND | DISTANCE,
        blocks=[Block(WITH_NUMBERS, [Equation("k", k, from_log(envelope.log_k))])],
    )


def rate_working(envelope: Envelope) -> Working:
    working = Working(
        subject="rate",
        kind="pi",
        name="Predicted rate",
        title=f"Predicted rate {spoken(-envelope.log_k)}",
        meaning="The draws fall evenly over the area under kq, which is k. Those under p, whose area is 1, are "
        f"accepted. So one sample costs {spoken(envelope.log_k)} draws on average.",
    )
    k = working.cite(Input("k", "lambda", "k", "from the width and the dimension", np.array([envelope.log_k])))
    symbol = working.mark(k, "k")
    working.rules = [rf"P(\text{{accept}}) = \int \frac{{p(x)}}{{{symbol}\,q(x)}}\, q(x)\,dx = \frac{{1}}{{{symbol}}}"]
    rate = apply("quotient", [Number(1), working.number(k, 0)])
    working.blocks = [Block(WITH_NUMBERS, [Equation(r"P(\text{accept})", rate, from_log(-envelope.log_k))])]
    return working


def verdict(envelope: Envelope, draw: Draw) -> str:
    place = f"x = {short(draw.side * draw.r)}" if envelope.dimensions == 1 else f"distance {draw.r:.4g}"
    chance = spoken(float(envelope.log_acceptance(np.array(draw.r))))
    outcome = "not above that, so it is accepted" if draw.accepted else "above that, so it is rejected"
    return f"At {place}, p / kq is {chance}. The random number u = {figure(draw.u)} is {outcome}."


def draw_working(envelope: Envelope, draw: Draw) -> Working:
    half_square = apply("quotient", [squared(Number(draw.r)), Number(2)])
    gap = apply("difference", [Number(1), apply("quotient", [Number(1), squared(Number(envelope.width))])])
    chance = apply("exp", [apply("negative", [apply("product", [half_square, gap])])])
    value = from_log(float(envelope.log_acceptance(np.array(draw.r))))
    shortcut = (
        f"Only the distance matters, so it is drawn directly: r² / s² is chi-squared with {envelope.dimensions:,} "
        "degrees of freedom. That is the same as drawing every coordinate, and much quicker."
    )
    return Working(
        subject=f"draw:{draw.number}",
        kind="pi" if draw.accepted else "lambda",
        name=f"Draw {draw.number:,}",
        title=f"Draw {draw.number:,} is {'accepted' if draw.accepted else 'rejected'}",
        meaning=verdict(envelope, draw),
        rules=[r"\text{accept if } u \le \frac{p}{kq} = \exp\left(-\frac{r^2}{2}\left(1 - \frac{1}{s^2}\right)\right)"],
        legend={"u": "uniform between 0 and 1", "s": LEGEND["s"]} | DISTANCE,
        blocks=[Block(WITH_NUMBERS, [Equation("p / kq", chance, value), worked("u", Number(draw.u), draw.u)])],
        remarks=[shortcut] * (envelope.dimensions > 1),
    )


def outcome(envelope: Envelope, tally: Tally) -> str:
    low, high = (figure(end, 3) for end in tally.interval)
    draws, predicted = counted(tally.draws, "draw"), spoken(-envelope.log_k)
    if not tally.accepted:
        return f"Nothing was accepted in {draws}. That shows only that the rate is below {high}; 1/k is {predicted}."
    rate = f"{figure(tally.rate)} ({CONFIDENCE:.0%} interval {low} to {high})"
    return f"{tally.accepted:,} of {draws} accepted: a rate of {rate}, and 1/k is {predicted}."


def tally_working(envelope: Envelope, tally: Tally) -> Working:
    working = Working(
        subject=f"tally:{tally.draws}",
        kind="pi",
        name="Measured rate",
        title=f"Measured rate after {counted(tally.draws, 'draw')}",
        meaning=outcome(envelope, tally),
        rules=[r"\text{rate} = \frac{\text{accepted}}{N} \qquad \text{expected} = N \cdot \frac{1}{k}"],
        legend={"N": "the number of draws"},
        remarks=[f"The interval is Clopper and Pearson's. At least {CONFIDENCE:.0%} of runs have 1/k inside theirs."],
    )
    predicted = working.cite(Input("rate", "pi", "1/k", "the predicted rate", np.array([-envelope.log_k])))
    rate = apply("quotient", [Number(tally.accepted), Number(tally.draws)])
    expected = apply("product", [Number(tally.draws), working.number(predicted, 0)])
    equations = [
        worked(r"\text{rate}", rate, tally.rate),
        Equation(r"\text{expected}", expected, from_log(math.log(tally.draws) - envelope.log_k)),
    ]
    working.blocks = [Block(WITH_NUMBERS, equations)]
    return working


def crossing_working(envelope: Envelope, k: float) -> Working:
    from scipy.special import chdtrc

    r = envelope.crossing(math.log(k))
    widths = apply("product", [Number(envelope.dimensions), apply("ln", [Number(envelope.width)])])
    lift = apply("product", [Number(2), apply("difference", [apply("ln", [Number(k)]), widths])])
    gap = apply("difference", [apply("quotient", [Number(1), squared(Number(envelope.width))]), Number(1)])
    beyond = float(chdtrc(envelope.dimensions, r**2))
    share = figure(beyond, 3) if beyond else "less than 1e-300, but more than 0"
    return Working(
        subject="crossing",
        kind="lambda",
        name="No valid k",
        title="No valid k: the tails cross",
        meaning=f"A narrower proposal falls off faster than the target, so p / q grows without bound. With k = "
        f"{spoken(math.log(k))}, p is above kq at every distance past {r:.4g}. A larger k only moves that point out.",
        rules=[RATIO, r"p = kq \text{ at } r = \sqrt{\frac{2\,(\ln k - D \ln s)}{1/s^2 - 1}}"],
        legend=LEGEND | DISTANCE,
        blocks=[Block(WITH_NUMBERS, [worked("r", apply("sqrt", [apply("quotient", [lift, gap])]), r)])],
        remarks=[
            f"The target's probability out there is {share}. Even accepting every draw that lands there would give "
            "too few, so the samples would not come from p."
        ],
    )
