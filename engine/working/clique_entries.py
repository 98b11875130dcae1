"""The working of every entry of a clique's table, at each stage."""

from collections.abc import Callable

import numpy as np

from ..model.network import Factor
from ..model.wording import listed
from .clique_tables import CliqueTables
from .equations import WITH_NUMBERS, product_of
from .notation import at_entry, legend, probability
from .sheet import Block, Equation, Input, Working
from .symbols import factor_symbol
from .terms import Number, Term, apply, fold, from_log

MOST_FACTORS = 6
"""A rule names this many factors, and leaves the rest to dots."""


def potential(tables: CliqueTables, k: int, start: int) -> Working:
    """ψ = Π P(x | parents), over the tables assigned to the clique."""
    held, network, result = tables.outline.tables[k], tables.network, tables.potential(k)
    whose = f": those of {listed(network.titles(held))}" if network.directed else ""
    meaning = f"The product of the tables assigned to this clique{whose}."
    working = _start(
        tables,
        k,
        result,
        "Initial potential",
        meaning if held else "No table was assigned to this clique, so every entry starts at 1.",
        start,
    )
    factors = [tables.trace.rooted.factors[x] for x in held]
    working.rules.append(f"{result.symbol} = " + (_product([_conditional(tables, each) for each in factors]) or "1"))

    def term(entry: int) -> Term:
        values = np.array([each.values[tables.within(k, entry, each.scope)] for each in factors])
        return product_of(values)

    return _finish(tables, k, working, result, r"\psi", term)


def gathered(tables: CliqueTables, k: int, heard: int, start: int) -> Working:
    """ψ × findings × the λ's heard so far."""
    children, findings, result = tables.outline.heard[k][:heard], tables.trace.findings_in(k), tables.gathered(k, heard)
    if not children and not findings:
        return potential(tables, k, start)
    meaning = "Each finding, and each λ message from a child, multiplies the entries that agree with it."
    working = _start(tables, k, result, "Table on the way up", meaning, start)
    cited = [
        (working.cite(tables.potential(k)), tables.tree.scopes[k]),
        *((working.cite(tables.finding(x)), (x,)) for x in findings),
        *((working.cite(tables.message(tables.outline.lambda_step[j])), tables.tree.s[j]) for j in children),
    ]
    working.rules.append(rf"{result.symbol} \leftarrow " + _product([_symbol(working, index) for index, _ in cited]))

    def term(entry: int) -> Term:
        entries = [tables.within(k, entry, scope) for _, scope in cited]
        logs = np.array([source.logs[at] for source, at in zip(working.inputs, entries, strict=True)])
        return fold("product", range(len(logs)), lambda index: working.number(index, entries[index]), logs)

    return _finish(tables, k, working, result, r"\psi", term)


def divided(tables: CliqueTables, k: int, start: int) -> Working:
    """ψ / λ(S), where 0/0 = 0. A root has no S, so it is divided by its own total."""
    result, s, is_root = tables.divided(k), tables.tree.s[k], tables.tree.parent[k] is None
    if is_root:
        meaning = "The root has now heard all the evidence, so rescaling its table is all that is left to do."
        source, logs = f"the {tables.operator} of its entries", tables.trace.run.log_lambda(k)
        divisor = Input(f"total:{tables.outline.ids[k]}", "finding", "Z", source, logs)
    else:
        meaning = (
            "What the clique sent up is divided out of its table, so that nothing is counted twice. 0/0 counts as 0."
        )
        divisor = tables.message(tables.outline.lambda_step[k])
    working = _start(tables, k, result, "Table after its λ", meaning, start)
    above, below = working.cite(tables.gathered(k)), working.cite(divisor)
    working.rules.append(rf"{result.symbol} \leftarrow {_symbol(working, above)} \,/\, {_symbol(working, below)}")

    def term(entry: int) -> Term:
        by = working.number(below, tables.within(k, entry, s))
        return apply("quotient", [working.number(above, entry), by]) if by.value else Number(0)

    return _finish(tables, k, working, result, r"\psi", term)


def final(tables: CliqueTables, k: int, start: int) -> Working:
    """ψ × π(S)."""
    result = tables.final(k)
    meaning = "The probability of each joint state of its variables, given all the evidence."
    if tables.operator == "max":
        meaning = (
            "For each joint state of its variables: how probable the best explanation with it is, "
            "as a share of the best of all."
        )
    working = _start(tables, k, result, "Final table", meaning, start)
    cited = [(working.cite(tables.divided(k)), tables.tree.scopes[k])]
    if k in tables.outline.pi_step:
        cited.append((working.cite(tables.message(tables.outline.pi_step[k])), tables.tree.s[k]))
    working.rules.append(f"{result.symbol} = " + _product([_symbol(working, index) for index, _ in cited]))

    def term(entry: int) -> Term:
        return apply("product", [working.number(index, tables.within(k, entry, scope)) for index, scope in cited])

    return _finish(tables, k, working, result, tables.final_letter, term)


def _start(tables: CliqueTables, k: int, result: Input, name: str, meaning: str, start: int) -> Working:
    return Working(
        subject=result.subject,
        kind="table",
        name=name,
        title=f"{name}: {tables.outline.labels[k]}",
        meaning=meaning,
        legend=legend(tables.network, tables.tree.scopes[k]),
        start=start,
        entries=tables.tree.entries[k],
    )


def _finish(
    tables: CliqueTables, k: int, working: Working, result: Input, head: str, term: Callable[[int], Term]
) -> Working:
    scope = tables.tree.scopes[k]
    equations = [
        Equation(at_entry(head, tables.network, scope, i), term(i), from_log(result.logs[i]), entry=i)
        for i in working.page
    ]
    working.blocks.append(Block(WITH_NUMBERS, equations))
    return working


def _symbol(working: Working, index: int) -> str:
    return working.mark(index, working.inputs[index].symbol)


def _product(factors: list[str]) -> str:
    return r"\, \allowbreak ".join(factors[:MOST_FACTORS] + [r"\cdots"] * (len(factors) > MOST_FACTORS))


def _conditional(tables: CliqueTables, factor: Factor) -> str:
    if not tables.network.directed:
        return factor_symbol(tables.network, factor.scope)
    given = [tables.names(factor.scope[:-1])] if len(factor.scope) > 1 else []
    return probability([tables.names(factor.scope[-1:])], given)
