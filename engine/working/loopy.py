"""The working of loopy belief propagation: any message of any iteration, and the beliefs at any moment."""

from collections.abc import Callable

import numpy as np

from ..inference.arithmetic import log_sum
from ..inference.loopy_kernel import FLOOR
from ..inference.loopy_trace import LoopyTrace
from .equations import WITH_NUMBERS, finding_working
from .field_factors import factor_working
from .latex import marked, text
from .loopy_field import SumProduct
from .loopy_pearl import LoopyPearl
from .sheet import Block, Equation, Style, Working
from .subjects import answer, find_number, find_step
from .terms import Number, Term, apply, from_log

Writer = LoopyPearl | SumProduct


def explain_loopy(trace: LoopyTrace, subject: str, style: Style) -> Working:
    """`at:3:belief:A` is A's belief after iteration 3, and `after:20:belief:A` is its belief once step 20 is sent."""
    last, each = trace.run.iterations, len(trace.graph)

    def writer(t: int, horizon: int) -> Writer:
        return (LoopyPearl if trace.network.directed else SumProduct)(trace, t, horizon, style)

    def of_step(which: str) -> Working:
        step = find_step(trace, which)
        return _step(writer(trace.locate(step)[0], trace.horizon(step)), step)

    def at(which: str) -> Working:
        number, _, inner = which.partition(":")
        t = find_number("iteration", number, range(last + 1))
        return _then(writer(t, t * each), inner, f"at:{t}:", f"after iteration {t:,}" if t else "at the start")

    def after(which: str) -> Working:
        number, _, inner = which.partition(":")
        step = find_step(trace, number)
        return _then(writer(trace.locate(step)[0], step), inner, f"after:{step}:", f"after step {step:,}")

    def uniform(which: str) -> Working:
        return _uniform(writer(0, 0), find_number("starting message", which, range(1, each + 1)) - each)

    return answer(
        subject,
        {
            "step": of_step,
            **_of_variables(writer(last, len(trace))),
            "at": at,
            "after": after,
            "start": uniform,
            "factor": lambda which: factor_working(trace.network, which, style.start),
        },
    )


def _of_variables(writer: Writer) -> dict[str, Callable[[str], Working]]:
    trace = writer.view.trace

    def by_name(topic: Callable[[int], Working]) -> Callable[[str], Working]:
        return lambda name: topic(trace.network.find(name))

    topics = {**writer.topics, "finding": lambda x: finding_working(trace, x, writer.style.start)}
    return {name: by_name(topic) for name, topic in topics.items()}


def _then(writer: Writer, subject: str, prefix: str, when: str) -> Working:
    working = answer(subject, _of_variables(writer))
    working.subject = prefix + working.subject
    working.title += f", {when}" * (working.kind != "finding")
    return working


def _step(writer: Writer, step: int) -> Working:
    view, working = writer.view, writer.step(step)
    working.title += f", in iteration {view.moment.t:,}"
    if (view.log_computed(step) == FLOOR).any():
        working.remarks.append("An entry has become so small that the run stops shrinking it, to keep it above 0.")
    if view.trace.run.given.damping:
        _damp(working, writer, step)
    return working


def _left(writer: Writer, step: int, state: int, mark: str = "") -> str:
    route = writer.view.trace.route(step)
    name = text(writer.view.network[route.scope[0]].states[state])
    return marked(route.kind, None, f"{writer.head(step)}{mark}({name})")


def _damp(working: Working, writer: Writer, step: int) -> None:
    """sent = (1 − d) new + d old, where the old message first drops any state that the new one rules out."""
    view, (t, k) = writer.view, writer.view.trace.locate(step)
    damping, new, sent = view.trace.run.given.damping, view.log_computed(step), view.log_sent(step)
    old = working.cite(writer.message(view.trace.step_of(t - 1, k)))
    logs, head = working.inputs[old].logs, writer.head(step)
    dropped = bool((logs[new == -np.inf] > -np.inf).any())

    def term(state: int) -> Term:
        if new[state] == -np.inf:
            return Number(0)
        kept: Term = working.number(old, state)
        if dropped:
            kept = apply("quotient", [kept, from_log(float(log_sum(logs[new > -np.inf])))])
        fresh = apply("product", [Number(1 - damping), from_log(new[state])])
        return apply("sum", [fresh, apply("product", [Number(damping), kept])])

    mark, earlier = r"^{\text{sent}}", working.mark(old, head + r"^{\text{old}}")
    working.rules.append(rf"{marked(working.kind, None, head + mark)} = (1 - \delta)\, {head} + \delta\, {earlier}")
    working.legend[r"\delta"] = "the damping"
    equations = [Equation(_left(writer, step, i, mark), term(i), from_log(sent[i]), entry=i) for i in working.page]
    working.blocks.append(Block("Damped", equations))
    working.remarks.append(f"Damping keeps {100 * damping:g}% of the old message, which calms a swing.")
    if dropped:
        working.remarks.append("A state that is now ruled out is dropped from the old message, and the rest rescaled.")


def _uniform(writer: Writer, step: int) -> Working:
    trace, route = writer.view.trace, writer.view.trace.route(step)
    logs = writer.view.log_sent(step)
    working = Working(
        subject=writer.view.subject(step),
        kind=route.kind,
        name="Starting message",
        title=f"Starting message from {trace.title(route.sender)} to {trace.title(route.receiver)}",
        meaning="Round a loop every node would wait for another to speak first. So each message starts uniform, "
        "which favours no state, and the iterations improve on it.",
        start=writer.style.start,
        entries=len(logs),
    )
    share = apply("quotient", [Number(1), Number(len(logs))])
    equations = [Equation(_left(writer, step, i), share, from_log(logs[i]), entry=i) for i in working.page]
    working.blocks.append(Block(WITH_NUMBERS, equations))
    return working
