"""The arithmetic behind what was learned, by subject. Its numbers are indices, from 0.

information:I:J          the mutual information of two columns
link:PARENT:CHILD:ROW    a row of the link matrix of one arc taken alone
table:VARIABLE:ROW       a row of a learned table
"""

from collections.abc import Callable

from ..model.errors import Refusal
from ..model.network import joint_states
from ..model.wording import quoted
from ..working.equations import WITH_NUMBERS, worked
from ..working.latex import text
from ..working.sheet import Block, Equation, Row, Table, Working, numbers
from ..working.terms import Number, Term, apply
from .cases import Cases
from .fitting import Fit
from .information import information_working, long_sum
from .tree import link_matrix


def explain_learning(cases: Cases, subject: str, fit: Callable[[], Fit], *, start: int = 0) -> Working:
    """`fit` is called only for a table's working. `start` is the first entry to work out."""
    kind, *words = subject.split(":")
    indices = [int(word) if word.isdecimal() and len(word) < 10 else -1 for word in words]
    columns = range(len(cases.names))
    match kind, *indices:
        case "information", int(i), int(j) if i != j and i in columns and j in columns:
            names, states = [cases.names[i], cases.names[j]], [cases.states[i], cases.states[j]]
            table = cases.counts(names)
            return information_working(table, names, states, subject=subject, joint=cases.joint, start=start)
        case "link", int(i), int(j), int(row) if i != j and i in columns and j in columns:
            return row_working(link_matrix(cases, cases.names[i], cases.names[j]), 1, row, subject, start)
        case "table", int(x), int(row):
            return row_working(fit(), x, row, subject, start)
    raise _unknown(subject)


def _unknown(subject: str) -> Refusal:
    return Refusal(f"This data has no working for {quoted(subject)}.")


def row_working(fit: Fit, x: int, row: int, subject: str, start: int = 0) -> Working:
    """One row of variable x's table, from its counts."""
    if x not in range(len(fit.network)) or row not in range(len(fit.network.variables[x].table)):
        raise _unknown(subject)
    variable = fit.network.variables[x]
    parents = [fit.network[name] for name in variable.parents]
    states = joint_states([each.states for each in parents], row)
    given = ", ".join(f"{each.title} = {state}" for each, state in zip(parents, states, strict=True))
    name, counts = f"P({variable.title}{f' | {given}' if given else ''})", fit.counts[variable.name][row]
    working = Working(
        subject=subject,
        kind="table",
        name=name,
        title=name,
        meaning=_meaning(fit, variable.title, given),
        rules=[_rule(fit, bool(parents))],
        legend={"x": f"a state of {variable.title}"} | ({"u": given} if given else {}),
        remarks=_remarks(fit, row in fit.unseen[variable.name]),
        start=start,
        entries=len(counts),
    )
    shown = [Row(i, [variable.states[i]], numbers([counts[i]])) for i in working.page]
    measure = "Probability" if fit.joint else "Cases" if fit.status == "counted" else "Expected cases"
    working.tables.append(
        Table(f"With {given}" if given else "In all", [variable.title], [measure], shown, len(counts))
    )
    total = worked(f"{_letter(fit)}(u)" if parents else r"\text{total}", long_sum(counts), counts.sum())
    condition = rf" \mid {text(', '.join(states))}" if parents else ""
    entries = [
        Equation(
            f"P({text(variable.states[i])}{condition})",
            _share(fit, counts[i], counts.sum(), len(counts)),
            value,
            entry=i,
        )
        for i, value in zip(working.page, numbers(variable.table[row, working.page]), strict=True)
    ]
    working.blocks.append(Block(WITH_NUMBERS, [total, *entries]))
    return working


def _letter(fit: Fit) -> str:
    return "P" if fit.joint else "N"


def _share(fit: Fit, count: float, total: float, size: int) -> Term:
    top, bottom, k, a = numbers([count, total, size, fit.pseudo_count])
    if fit.pseudo_count:
        return apply("quotient", [apply("sum", [top, a]), apply("sum", [bottom, apply("product", [k, a])])])
    return apply("quotient", [top, bottom] if total else [Number(1.0), k])


def _rule(fit: Fit, has_parents: bool) -> str:
    n = _letter(fit)
    left, top, bottom = (
        (r"P(x \mid u)", f"{n}(x, u)", f"{n}(u)") if has_parents else ("P(x)", f"{n}(x)", r"\text{total}")
    )
    return (
        rf"{left} = \frac{{{top} + a}}{{{bottom} + k\,a}}"
        if fit.pseudo_count
        else rf"{left} = \frac{{{top}}}{{{bottom}}}"
    )


def _meaning(fit: Fit, title: str, given: str) -> str:
    whole = "probability" if fit.joint else "cases"
    return f"The share of the {whole}{f' with {given}' if given else ''} that each state of {title} takes."


def _remarks(fit: Fit, unseen: bool) -> list[str]:
    remarks = {
        "The data never has these parent states, so it says nothing about this row.": unseen,
        f"The pseudo-count a = {fit.pseudo_count:g} is added to each of the k states.": fit.pseudo_count > 0,
        "These are the counts of EM's last iteration. A case with a missing value is shared among the states "
        "that it could have, by their probability given the rest of the case.": fit.status != "counted",
    }
    return [remark for remark, applies in remarks.items() if applies]
