"""The workings of the two rules that sum over a table: the λ message to a parent, and π(x)."""

from collections.abc import Callable, Sequence

from ..inference.arithmetic import log_sum
from ..model.network import Array
from .equations import needs_normalising
from .latex import marked
from .pearl_writer import Writer
from .sheet import Equation, Working
from .table_sum import TableSum
from .terms import Term, apply, from_log, vector


def lambda_message(writer: Writer, step: int, pis: Sequence[int]) -> Working:
    """λ_X(u) = Σ_others Π π(others) Σ_x P(x | parents) λ(x)"""
    notation, working, trace = writer.notation, writer.working, writer.notation.trace
    x = trace.ends(step)[0]
    parents = notation.network.parents[x]
    others = [i for i, u in enumerate(parents) if u != writer.x]
    cited = {i: working.cite(notation.message(each)) for i, each in zip(others, pis, strict=True)}
    lambda_ = working.cite(notation.lambda_(x))
    table = TableSum(working, notation.network, x, cited)
    writer.use_matrices_if(table.fits_a_matrix)
    by_hand = trace.log_message(step)
    logs = by_hand - (log_sum(trace.log_lambda(x)) - log_sum(working.inputs[lambda_].logs))
    scaled = notation.style.figures == "normalised" and needs_normalising(logs)
    write = _lambda_by_matrices if writer.matrices else _lambda_by_sums
    equations = write(writer, table, x, logs, scaled)
    writer.show_table(x, equations)
    return writer.finish(equations, logs, notation.shown(by_hand))


def _lambda_by_sums(writer: Writer, table: TableSum, x: int, logs: Array, scaled: bool) -> list[Equation]:
    notation, lambda_ = writer.notation, len(table.cited)
    inner = rf"\sum_{{{notation.lower(x)}}} {notation.conditional(x)}\, {writer.cited(lambda_, x)}"
    writer.rule(_over_other_parents(writer, table, x) + inner, alpha=scaled)
    return _weighted_rows(writer, table, x, lambda row: table.explained(row, lambda_), logs, scaled)


def _lambda_by_matrices(writer: Writer, table: TableSum, x: int, logs: Array, scaled: bool) -> list[Equation]:
    """λ_C(A&B) = λ(C) P(C | A&B), and then the other parents are summed out."""
    notation, lambda_, rows = writer.notation, len(table.cited), range(len(table.table))
    right = rf"{writer.cited(lambda_, x)}\, {notation.link_matrix(x)}"
    term = apply("dot", [writer.working.vector(lambda_), table.link_matrix()])
    if not table.cited:
        writer.rule(right, alpha=scaled)
        return [writer.as_vector(term, logs, scaled, rows)]
    parents, joint = notation.network.parents[x], table.explained_logs(lambda_)
    head = rf"\lambda_{{{notation.upper(x)}}}"
    left = marked("lambda", None, f"{head}({notation.joint(parents)})")
    writer.working.rules.append(f"{left} = {right}")
    writer.matrices = False
    entry = marked("lambda", None, head + "(" + r"\&".join(map(notation.lower, parents)) + ")")
    writer.rule(_over_other_parents(writer, table, x) + entry, alpha=scaled)
    sums = _weighted_rows(writer, table, x, lambda row: from_log(joint[row]), logs, scaled)
    return [Equation(left, term, vector(joint), rows=rows), *sums]


def _over_other_parents(writer: Writer, table: TableSum, x: int) -> str:
    others = {index: writer.notation.network.parents[x][i] for i, index in table.cited.items()}
    pis = r"\, ".join(writer.cited(index, u) for index, u in others.items())
    return rf"\sum_{{{', '.join(map(writer.notation.lower, others.values()))}}} {pis} " if others else ""


def _weighted_rows(
    writer: Writer, table: TableSum, x: int, inner: Callable[[int], Term], logs: Array, scaled: bool
) -> list[Equation]:
    parent, inner_logs = writer.notation.network.parents[x].index(writer.x), table.explained_logs(len(table.cited))

    def term(state: int) -> tuple[Term, Sequence[int]]:
        rows = table.rows(parent, state)
        return table.weighted(rows, inner, inner_logs), rows

    return writer.by_entry(term, logs, scaled)


def pi(writer: Writer) -> Working:
    """π(x) = Σ_u P(x | u) Π π_X(u)"""
    notation, working, x = writer.notation, writer.working, writer.x
    trace, parents, logs = notation.trace, notation.network.parents[x], notation.trace.log_pi(x)
    cited = {i: working.cite(notation.message(step)) for i, step in enumerate(trace.heard_by(x, trace.arcs.into[x]))}
    table = TableSum(working, notation.network, x, cited)
    writer.use_matrices_if(table.fits_a_matrix)
    pis = [writer.cited(index, parents[i]) for i, index in cited.items()]
    if writer.matrices:
        equations = _pi_by_matrices(writer, table, pis, logs)
    else:
        over = rf"\sum_{{{', '.join(map(notation.lower, parents))}}} " if parents else ""
        writer.rule(over + r"\, \allowbreak ".join([notation.conditional(x), *pis]), alpha=False)
        rows = table.rows()
        equations = writer.by_entry(lambda state: (table.predicted(rows, state), rows), logs, False)
    writer.show_table(x, equations)
    return writer.finish(equations, logs, logs)


def _pi_by_matrices(writer: Writer, table: TableSum, pis: Sequence[str], logs: Array) -> list[Equation]:
    """π(C) = P(C | A&B) π_C(A&B), where π_C(A&B) pairs up the parents' messages."""
    notation, working, x, rows = writer.notation, writer.working, writer.x, range(len(table.table))
    if not pis:
        writer.rule(f"P({notation.upper(x)})", alpha=False)
        return [writer.as_vector(vector(logs), logs, False, rows)]
    equations, symbol, column = [], pis[0], working.vector(0, "column")
    if len(pis) > 1:
        symbol = marked("pi", None, rf"\pi_{{{notation.upper(x)}}}({notation.joint(notation.network.parents[x])})")
        working.rules.append(f"{symbol} = " + r" \otimes ".join(pis))
        equations.append(Equation(symbol, apply("outer", map(working.vector, range(len(pis)))), vector(table.weights)))
        column = vector(table.weights, "column")
    writer.rule(rf"{notation.link_matrix(x)}\, {symbol}", alpha=False)
    return [*equations, writer.as_vector(apply("dot", [table.link_matrix(), column]), logs, False, rows)]
