"""The working of cutset conditioning: each run's own, each run's weight, and the mixture."""

import numpy as np

from ..inference.arithmetic import log, log_sum
from ..inference.cutset import CutsetTrace
from ..model.errors import Refusal
from ..model.wording import listed
from .equations import WITH_NUMBERS, finding_working, open_belief, product_of_inputs
from .latex import text
from .pearl import explain_pearl
from .sheet import Block, Equation, Input, Style, Working
from .subjects import answer, find_number, find_step
from .symbols import symbols
from .terms import Term, apply, fold, from_log, written_out


def explain_cutset(trace: CutsetTrace, subject: str, style: Style) -> Working:
    """Runs are numbered from 1, and `run:2:pi:D` is the subject `pi:D` within the second."""

    def of_step(which: str) -> Working:
        case, within = trace.locate(find_step(trace, which))
        return _within_run(trace, case, f"step:{within}", style)

    def of_run(which: str) -> Working:
        number, _, inner = which.partition(":")
        return _within_run(trace, _find_case(trace, number), inner, style)

    return answer(
        subject,
        {
            "step": of_step,
            "run": of_run,
            "weight": lambda which: _weight(trace, _find_case(trace, which)),
            "belief": lambda name: _mixture(trace, trace.network.find(name), style),
            "finding": lambda name: finding_working(trace, trace.network.find(name), style.start),
            "evidence": lambda _: _evidence(trace),
        },
    )


def _find_case(trace: CutsetTrace, which: str) -> int:
    return find_number("run", which, range(1, len(trace.cases) + 1)) - 1


def _within_run(trace: CutsetTrace, case: int, subject: str, style: Style) -> Working:
    if trace.log_weights[case] == -np.inf:
        raise Refusal(f"Run {case + 1} was skipped, because {trace.describe(case)} has probability 0.")

    def outside(inner: str) -> str:
        topic, _, which = inner.partition(":")
        return f"step:{trace.offset(case) + int(which)}" if topic == "step" else f"run:{case + 1}:{inner}"

    working = explain_pearl(trace.run(case), subject, style)
    working.rename(outside)
    working.title += f", if {trace.describe(case)}" if trace.members else ""
    return working


def _case(case: int) -> str:
    return f"c_{{{case + 1}}}"


def _weight(trace: CutsetTrace, case: int) -> Working:
    """w_c = P(c, e) / P(e)"""
    assumed, log_weight = trace.describe(case) or "nothing", float(trace.log_weights[case])
    working = Working(
        subject=f"weight:{case + 1}",
        kind="finding",
        name="Weight",
        title=f"Weight of run {case + 1}",
        meaning=f"How probable this run's assumption ({assumed}) is, given the evidence. Pearl's algorithm gives the "
        "probability of the assumption and the evidence together, and the weight is its share of the total.",
        rules=[r"w = P(c \mid e) = P(c, e) \,/\, P(e)"],
    )
    joint: Term = from_log(log_weight)
    if log_weight == -np.inf:
        working.meaning = f"{assumed} has probability 0 with this evidence, so the run weighs nothing and is skipped."
    else:
        likelihoods = trace.log_likelihoods(case)
        logs = np.array([log_weight - sum(likelihoods.values())])
        working.cite(Input(f"run:{case + 1}:evidence", "finding", "P(c, e)", f"from run {case + 1}", logs))
        joint = apply("product", [product_of_inputs(working, 0), *map(from_log, likelihoods.values())])
        working.remarks += ["The likelihoods on the cutset's variables multiply it."] * bool(likelihoods)
    total = working.cite(Input("evidence", "finding", "P(e)", "from all the runs", np.array([trace.log_evidence])))
    term = apply("quotient", [joint, working.number(total, 0)])
    working.blocks.append(
        Block(WITH_NUMBERS, [Equation("w", term, from_log(log_weight - trace.log_evidence), entry=0)])
    )
    return working


def _evidence(trace: CutsetTrace) -> Working:
    """P(e) = Σ_c P(c, e)"""
    working = Working(
        subject="evidence",
        kind="finding",
        name="Probability",
        title="Probability of the evidence",
        meaning="Exactly one of the runs' assumptions is true, so their probabilities with the evidence add up to it.",
        rules=[r"P(e) = \sum_c P(c, e)"],
    )

    def term(case: int) -> Term:
        symbol, logs = f"P({_case(case)}, e)", trace.log_weights[case : case + 1]
        return working.number(
            working.cite(Input(f"weight:{case + 1}", "finding", symbol, trace.describe(case), logs)), 0
        )

    total = fold("sum", trace.possible, term, trace.log_weights)
    working.blocks.append(Block(WITH_NUMBERS, [Equation("P(e)", total, from_log(trace.log_evidence), entry=0)]))
    return working


def _mixture(trace: CutsetTrace, x: int, style: Style) -> Working:
    """BEL(x) = Σ_c w_c P(x | c, e)"""
    network, variable, symbol = trace.network, trace.network.variables[x], trace.network.compiled(symbols)[x]
    meaning = (
        f"Each run gave a belief in {variable.title} with {listed(network.titles(trace.members)) or 'nothing'} "
        "held fixed. The answer is their average, each weighted by how probable its assumption is."
    )
    working = open_belief(network, x, meaning, style.start)
    working.rules = [rf"\mathrm{{BEL}}({symbol.state}) = \sum_c w_c\, \mathrm{{BEL}}_c({symbol.state})"]
    first, weights = sum(network.sizes[:x]), trace.log_weights - trace.log_evidence
    beliefs = log(trace.conditionals[:, first : first + working.entries])
    cited = {}
    for case in written_out(trace.possible):
        run, assumed = case + 1, f"if {trace.describe(case) or 'nothing is assumed'}"
        weight = Input(f"weight:{run}", "finding", f"w_{{{run}}}", trace.describe(case), weights[case:run])
        belief = Input(f"run:{run}:{working.subject}", "belief", rf"\mathrm{{BEL}}_{{{run}}}", assumed, beliefs[case])
        cited[case] = working.cite(weight), working.cite(belief)

    def equation(state: int) -> Equation:
        def term(case: int) -> Term:
            return apply("product", [working.number(cited[case][0], 0), working.number(cited[case][1], state)])

        logs = weights + beliefs[:, state]
        left = rf"\mathrm{{BEL}}({text(variable.states[state])})"
        return Equation(left, fold("sum", trace.possible, term, logs), from_log(float(log_sum(logs))), entry=state)

    working.blocks.append(Block(WITH_NUMBERS, [equation(state) for state in working.page]))
    return working
