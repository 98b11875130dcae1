"""Generalised BP's equations with the numbers in: a message, a region's belief and a variable's."""

from collections.abc import Callable

import numpy as np

from ..inference.arithmetic import log_sum
from ..inference.factors import entries_with, states_at
from ..inference.gbp_trace import RegionTrace
from ..model.network import Array
from ..structure.triangulation import Scope
from .equations import WITH_NUMBERS, needs_normalising, normalising, open_belief
from .gbp_equations import state_belief
from .gbp_pieces import Pieces, Product, divided
from .latex import marked, render
from .notation import at_entry, legend
from .sheet import Block, Equation, Working
from .symbols import symbols
from .terms import Number, Term, apply, fold, from_log

Left = Callable[[int], str]

RULED_OUT = "A last factor of 0 marks a joint state that a zero elsewhere within the region has already ruled out."


class _Table:
    """A product over a region's variables, times 0 wherever the region's `belief` is 0 for another reason."""

    def __init__(self, product: Product, scope: Scope, belief: Array) -> None:
        self.product, self.scope, self.sizes = product, scope, product.sizes
        self.logs = product.logs(scope)
        self.ruled_out = (belief == -np.inf) & (self.logs > -np.inf)
        self.logs[self.ruled_out] = -np.inf
        product.working.remarks += [RULED_OUT] * bool(self.ruled_out.any())

    def term(self, row: int) -> Term:
        term = self.product.term(states_at(self.sizes, self.scope, row))
        return apply("product", [term, Number(0)]) if self.ruled_out[row] else term

    def summed_term(self, states: dict[int, int]) -> Term:
        return fold("sum", entries_with(self.sizes, self.scope, states), self.term, self.logs)

    def summed(self, onto: Scope) -> Array:
        scope = [x for x in self.scope if self.sizes[x] > 1]
        axes = tuple(axis for axis, x in enumerate(scope) if x not in onto)
        return np.ravel(log_sum(self.logs.reshape([self.sizes[x] for x in scope]), axis=axes))


def region_working(pieces: Pieces, r: int, start: int) -> Working:
    trace, scope, belief = pieces.trace, pieces.graph.scopes[r], pieces.belief(r).source
    working = Working(
        subject=belief.subject,
        kind="belief",
        name="Belief",
        title=f"Belief of region {trace.label(r)}{_when(pieces)}",
        meaning=f"An estimate of the joint distribution of {trace.named(scope)}: all that lies within the region, "
        "times the messages that bring in the rest of the network.",
        legend=legend(trace.network, scope),
        start=start,
        entries=len(belief.logs),
    )
    table = _Table(state_belief(working, pieces, r), scope, belief.logs)
    _work_out(working, _left(pieces, "belief", belief.symbol, scope), table.term, table.logs, belief.logs)
    return working


def belief_working(pieces: Pieces, x: int, start: int) -> Working:
    """BEL(x) = Σ b_R over the other variables of the smallest region that holds x."""
    network, r = pieces.network, pieces.graph.smallest[x]
    variable, region, head = network.variables[x], pieces.belief(r), r"\mathrm{BEL}"
    meaning = (
        f"This is read from {pieces.trace.label(r)}, the smallest region that holds {variable.title}. "
        "Once the messages have settled, every region that holds it gives the same estimate."
    )
    working = open_belief(network, x, meaning, start, _when(pieces))
    working.subject, working.legend = pieces.prefix + working.subject, legend(network, region.scope)
    table = _Table(Product(working, network.sizes, [region]), region.scope, region.source.logs)
    over, logs = pieces.over(tuple(y for y in region.scope if y != x)), table.summed((x,))
    working.rules.append(f"{head}({network.compiled(symbols)[x].state}) = {over}{table.product.tex}")
    _work_out(working, _left(pieces, "belief", head, (x,)), lambda state: table.summed_term({x: state}), logs, logs)
    return working


def step_working(trace: RegionTrace, step: int, start: int) -> Working:
    """The link's rule on the last iteration's messages, divided by this iteration's, and then damped."""
    (link, t), graph, sizes = trace.locate(step), trace.graph, trace.network.sizes
    before, now, (sender, receiver) = Pieces(trace, t - 1), Pieces(trace, t), graph.links[link]
    scope, summed, symbol = graph.scopes[receiver], graph.summed_out(link), now.asked_symbol(link)
    belief, asked = trace.log_belief(sender, t - 1), trace.log_asked(link, t)
    working = Working(
        subject=f"step:{step}",
        kind="m",
        name="Message",
        title=f"Message {trace.message_name(link)} in iteration {t:,}",
        meaning=f"What {trace.label(sender)} knows about {trace.named(scope)} that {trace.label(receiver)} does not "
        f"hear in any other way, with {trace.named(summed)} summed out.",
        legend=legend(trace.network, graph.scopes[sender]),
        start=start,
        entries=len(asked),
    )
    above = _Table(Product(working, sizes, before.of_rule(link)), graph.scopes[sender], belief)
    below = Product(working, sizes, map(now.undamped, graph.divisors(link)))
    working.rules.append(rf"{marked('m', None, symbol)} \propto {divided(now.over(summed) + above.product.tex, below)}")
    logs = above.summed(scope)
    logs = logs - np.where(logs > -np.inf, below.logs(scope), 0)

    def term(entry: int) -> Term:
        states = states_at(sizes, scope, entry)
        total = above.summed_term(states)
        return apply("quotient", [total, below.term(states)]) if below.pieces and logs[entry] > -np.inf else total

    _work_out(working, _left(now, "m", symbol, scope), term, logs, asked)
    sent = _left(now, "m", now.message_symbol(link), scope)
    damped = _damp(working, before, link, sent) if trace.rules.damping else asked
    _keep_above_zero(working, sent, damped, trace.log_message(link, t))
    return working


def _damp(working: Working, before: Pieces, link: int, left: Left) -> Array:
    """m ∝ old^δ × asked^(1 − δ)"""
    damping, asked = before.trace.rules.damping, before.trace.log_asked(link, before.t + 1)
    old, symbol = working.cite(before.message(link).source), before.message_symbol(link)
    kept, fresh = damping * working.inputs[old].logs, (1 - damping) * asked
    earlier, kinds = working.mark(old, symbol + r"^{\text{old}}"), [source.kind for source in working.inputs]
    working.rules.append(
        rf"{marked('m', None, symbol)} \propto ({earlier})^{{\delta}}\,({before.asked_symbol(link)})^{{1 - \delta}}"
    )
    working.legend[r"\delta"] = "the damping"
    working.remarks.append(f"Damping is a geometric mean, in which the old message has {100 * damping:g}% of the say.")

    def mixed(entry: int) -> Equation:
        was, new = render(working.number(old, entry), kinds), render(from_log(asked[entry]))
        powers = apply("product", [from_log(kept[entry]), from_log(fresh[entry])])
        written = rf"{{{was}}}^{{{damping:g}}} \cdot {{{new}}}^{{{1 - damping:g}}}"
        return Equation(written, powers, from_log(kept[entry] + fresh[entry]), entry=entry)

    damped: Array = kept + fresh - log_sum(kept + fresh)
    rescaled = normalising(working, left, kept + fresh, damped).equations
    working.blocks.append(Block("Damped", [*map(mixed, working.page), *rescaled]))
    return damped


def _keep_above_zero(working: Working, left: Left, damped: Array, sent: Array) -> None:
    if raised := [entry for entry in working.page if sent[entry] > damped[entry] + 1e-9]:
        terms = {entry: (from_log(damped[entry]), from_log(sent[entry])) for entry in raised}
        equations = [Equation(left(i), apply("max", pair), pair[1], entry=i) for i, pair in terms.items()]
        working.blocks.append(Block("Kept above 0", equations))
        working.remarks.append("An entry has become so small that the run stops shrinking it.")


def _work_out(working: Working, left: Left, term: Callable[[int], Term], logs: Array, values: Array) -> None:
    """Each entry's term comes to exp(`logs`), which normalised are exp(`values`)."""
    scaled = needs_normalising(logs)
    equations = [Equation(left(i), term(i), from_log(logs[i]), proportional=scaled, entry=i) for i in working.page]
    working.blocks.append(Block(WITH_NUMBERS, equations))
    if scaled:
        working.blocks.append(normalising(working, left, logs, values))


def _left(pieces: Pieces, kind: str, symbol: str, scope: Scope) -> Left:
    return lambda entry: marked(kind, None, at_entry(symbol, pieces.network, scope, entry))


def _when(pieces: Pieces) -> str:
    return f" after iteration {pieces.t:,}" if pieces.prefix else ""
