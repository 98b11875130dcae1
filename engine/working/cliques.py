"""The working of a run on a join tree: its messages, its beliefs, and the probability of the evidence."""

from collections.abc import Sequence

import numpy as np

from ..inference.arithmetic import log_sum
from ..inference.factors import entry_at
from ..inference.jointree_trace import JoinTreeTrace
from ..inference.mpe import MaxProductTrace
from ..model.errors import Refusal
from ..model.network import Array
from ..model.wording import listed, quoted
from ..structure.triangulation import Scope
from . import clique_entries
from .clique_tables import CliqueTables
from .equations import WITH_NUMBERS, finding_working, open_belief, product_of
from .latex import marked
from .notation import at_entry, legend
from .sheet import PAGE, Block, Equation, Input, Style, Working
from .subjects import answer, find_number, find_step
from .terms import Term, apply, fold, from_log


def explain_cliques(trace: JoinTreeTrace, subject: str, style: Style) -> Working:
    """`table:K2:1` is clique K2 with its findings and one child's λ. `divided:K2` is after it sent its own."""
    tables, start = CliqueTables(trace), style.start

    def clique(node: str) -> int:
        if node not in trace.outline.index:
            raise Refusal(f"There is no clique {quoted(node)}: they run from K1 to {trace.outline.ids[-1]}.")
        return trace.outline.index[node]

    def gathered(which: str) -> Working:
        node, _, heard = which.partition(":")
        k = clique(node)
        count = find_number("count of λ messages", heard or "0", range(len(trace.outline.heard[k]) + 1))
        return clique_entries.gathered(tables, k, count, start)

    topics = {
        "step": lambda which: _message(tables, find_step(trace, which), style),
        "potential": lambda node: clique_entries.potential(tables, clique(node), start),
        "table": gathered,
        "divided": lambda node: clique_entries.divided(tables, clique(node), start),
        "clique": lambda node: clique_entries.final(tables, clique(node), start),
        "total": lambda node: _total(tables, clique(node)),
        "finding": lambda name: finding_working(trace, trace.network.find(name), start),
        "belief": lambda name: _belief(tables, trace.network.find(name), start),
        "evidence": lambda _: _evidence(tables),
    }
    if isinstance(trace, MaxProductTrace):
        topics |= {
            "assignment": lambda _: _assignment(trace),
            "sum": lambda inner: _of_sums(trace, inner, style, subject),
            **dict.fromkeys(("belief", "evidence"), lambda _: _of_sums(trace, subject, style, subject)),
        }
    return answer(subject, topics)


def _of_sums(trace: MaxProductTrace, inner: str, style: Style, subject: str) -> Working:
    """Beliefs come from the ordinary run, whose own subjects start with `sum:`."""
    working = explain_cliques(trace.sums, inner, style)
    working.rename(lambda each: f"sum:{each}")
    working.subject = subject
    return working


def _summing(
    tables: CliqueTables, working: Working, k: int, source: Input, head: str, scope: Scope, logs: Array
) -> list[int]:
    """Write `head`(scope) as clique k's table summed down to it, and return the rows that it reads."""
    index, rest = working.cite(source), tuple(x for x in tables.tree.scopes[k] if x not in scope)
    working.legend, working.entries = legend(tables.network, tables.tree.scopes[k]), len(logs)
    left = marked(working.kind, None, tables.written(head, scope))
    working.rules.append(f"{left} = {tables.over(rest)}{working.mark(index, source.symbol)}")
    equations = []
    for entry in working.page:
        term, rows = tables.summed(working, index, k, scope, entry)
        left = marked(working.kind, None, at_entry(head, tables.network, scope, entry))
        equations.append(Equation(left, term, from_log(logs[entry]), rows=rows, entry=entry))
    working.blocks.append(Block(WITH_NUMBERS, equations))
    return sorted({row for equation in equations for row in equation.rows})[: 2 * PAGE]


def _message(tables: CliqueTables, step: int, style: Style) -> Working:
    trace, sent = tables.trace, tables.outline.sent[step - 1]
    sender, receiver = (tables.outline.labels[k] for k in (sent.sender, sent.receiver))
    kind, name = ("pi", "π message") if sent.is_pi else ("lambda", "λ message")
    scope, logs = tables.tree.s[sent.child], trace.log_message(step)
    first_rows = range(tables.tree.entries[sent.receiver])[:PAGE]
    title, meaning = f"{name} from {sender} to {receiver}", _meaning(tables, step, sender, receiver)
    working = Working(subject=f"step:{step}", kind=kind, name=name, title=title, meaning=meaning, start=style.start)
    if sent.is_pi:
        ours = {"final": tables.final(sent.sender)}
        theirs = {"before": tables.divided(sent.receiver), "after": tables.final(sent.receiver)}
    else:
        heard = tables.outline.heard[sent.receiver].index(sent.sender)
        ours = {"before": tables.gathered(sent.sender), "after ÷ λ": tables.divided(sent.sender)}
        theirs = {"before": tables.gathered(sent.receiver, heard), "after": tables.gathered(sent.receiver, heard + 1)}
    rows = _summing(tables, working, sent.sender, next(iter(ours.values())), rf"\{kind}", scope, logs)
    working.tables += [
        tables.table(sent.sender, f"{sender}, which sends it", ours, rows),
        tables.table(sent.receiver, f"{receiver}, which is multiplied by it", theirs, first_rows),
    ]
    return working


def _meaning(tables: CliqueTables, step: int, sender: str, receiver: str) -> str:
    sent, titles = tables.outline.sent[step - 1], tables.network.titles
    shared, rest = listed(titles(tables.tree.s[sent.child])), listed(titles(tables.tree.r[sent.child]))
    if sent.is_pi and tables.operator == "max":
        return f"For each state of {shared}: how good the best explanation with it is, as a share of the best of all."
    if sent.is_pi:
        return (
            f"The probability of {shared} given all the evidence, from {sender}'s final table. "
            f"It makes {receiver}'s table final too."
        )
    if tables.operator == "max":
        return f"For each state of {shared}: the best that can be done from {sender} down, choosing {rest} freely."
    return (
        f"All that {sender} and the cliques below it know about {shared}, which it shares with {receiver}: "
        f"its table with {rest} summed out."
    )


def _belief(tables: CliqueTables, x: int, start: int) -> Working:
    variable, k = tables.network.variables[x], tables.tree.smallest((x,))
    label, final = tables.outline.labels[k], tables.final(k)
    meaning = (
        f"Every clique that holds {variable.title} now agrees about it. The smallest is {label}, "
        "so sum its final table."
    )
    working = open_belief(tables.network, x, meaning, start)
    first = sum(tables.network.sizes[:x])
    logs = tables.trace.run.log_marginals()[first : first + len(variable.states)]
    rows = _summing(tables, working, k, final, r"\mathrm{BEL}", (x,), logs)
    working.tables.append(tables.table(k, label, {"final": final}, rows))
    return working


def _total(tables: CliqueTables, k: int) -> Working:
    """Z = Σ ψ, by which a root's table is rescaled."""
    meaning = f"The {tables.operator} of the clique's entries once it has heard every λ. A root is rescaled by it."
    title, source = f"Total of {tables.outline.labels[k]}", tables.gathered(k)
    working = Working(
        subject=f"total:{tables.outline.ids[k]}", kind="finding", name="Total", title=title, meaning=meaning
    )
    total = log_sum(source.logs) if tables.operator == "sum" else source.logs.max()
    term = tables.summed(working, working.cite(source), k, (), 0)[0]
    working.blocks.append(Block(WITH_NUMBERS, [Equation("Z", term, from_log(float(total)), entry=0)]))
    return working


def _evidence(tables: CliqueTables) -> Working:
    """P(evidence) = Σ ψ at the root, multiplied over the roots of a network in several pieces."""
    trace, left = tables.trace, r"P(\text{evidence})"
    working = Working(
        subject="evidence",
        kind="finding",
        name="Probability",
        title="Probability of the evidence",
        meaning=(
            "Once the root has heard every λ, each entry is the probability of its state together with the evidence."
        ),
        rules=[left + r" = \sum \psi_{\text{root}}"],
    )
    roots = tables.tree.roots
    if not trace.network.directed:
        left, working.name, working.title = "Z", "Partition function", "Partition function, with the evidence applied"
        working.meaning = (
            "The product of all the factors and findings, summed over every joint state. It is no probability."
        )
        working.rules = [r"Z = \sum \psi_{\text{root}}"]

    def total(place: int) -> Term:
        return tables.summed(working, working.cite(tables.gathered(roots[place])), roots[place], (), 0)[0]

    term = fold("product", range(len(roots)), total, np.array([trace.run.log_lambda(k)[0] for k in roots]))
    working.blocks.append(Block(WITH_NUMBERS, [Equation(left, term, from_log(trace.log_evidence), entry=0)]))
    working.remarks += ["The network is in several pieces, so their roots' sums multiply."] * (len(roots) > 1)
    return working


def _assignment(trace: MaxProductTrace) -> Working:
    """P(x*) = Π P(x* | parents*) Π finding(x*)"""
    sizes, states, left = trace.network.sizes, trace.states, r"P(x^*)"
    values: Sequence[float] = [
        *(factor.values[entry_at(sizes, factor.scope, states)] for factor in trace.rooted.factors),
        *(finding[states[x]] for x, finding in trace.evidence.findings.items() if x not in trace.evidence.observed),
    ]
    term = product_of(np.array(values))
    value, rule = trace.run.log_total, r" = \prod_i P(x_i^* \mid \mathrm{parents}_i^*)"
    if not trace.network.directed:
        term = apply("quotient", [term, from_log(trace.log_z)])
        value, rule = value - trace.log_z, r" = \prod_a \psi_a(x_a^*) \,/\, Z"
    return Working(
        subject="assignment",
        kind="finding",
        name="Probability",
        title="Probability of the best explanation",
        meaning="One entry from each table, in the network's order, and then one from each likelihood. "
        "In each piece of the network, their product is the largest entry of the root's table, "
        "where the max-product messages meet.",
        rules=[left + rule],
        blocks=[Block(WITH_NUMBERS, [Equation(left, term, from_log(value), entry=0)])],
    )
