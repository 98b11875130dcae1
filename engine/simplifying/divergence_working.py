"""The arithmetic behind KL(original ‖ simplified)."""

import math
from collections.abc import Iterable

import numpy as np

from ..inference.factors import entry_at, states_at
from ..inference.projections import Index
from ..model.network import Network
from ..model.wording import listed
from ..working.equations import WITH_NUMBERS, worked
from ..working.notation import legend, lower, probability, settings, spelled, states_of
from ..working.sheet import Block, Equation, Row, Table, Working, numbers
from ..working.terms import MOST_TERMS, Number, Term, apply, from_log, long_sum, written_out
from .divergence import BATCH, Divergence, Part

KL = r"\mathrm{KL}(P \,\|\, Q)"

MOST_SUMS = 4
"""How many entries of Q are worked out, in a part that sums over a hidden node."""


def divergence_working(found: Divergence, start: int = 0) -> Working:
    """An entry is one of its parts."""
    working = Working(
        subject="kl",
        kind="divergence",
        name="KL divergence",
        title="KL divergence from the original to the simplified network",
        meaning="The extra bits that it takes, on average, to describe a case from the original network P "
        "when it is believed to come from the simplified one, Q. It is 0 only if the two agree on every case.",
        rules=[rf"{KL} = \sum_x P(x) \log_2 \frac{{P(x)}}{{Q(x)}}"],
        start=start,
        entries=max(1, len(found.parts)),
    )
    if found.bits == math.inf:
        working.remarks.append(why_infinite(found))
    elif found.batches:
        _estimated(working, found)
    elif found.parts:
        _summed(working, found)
    else:
        working.remarks.append("The two networks have the same tables, so every logarithm is 0.")
    return working


def why_infinite(found: Divergence) -> str:
    network, case = found.original, "a case sampled from the original"
    for part in found.parts:
        if part.bits == math.inf:
            case = ", ".join([*settings(network, part.scope, int(part.terms.argmax())), "which the original allows"])
            break
    return f"It is infinite: the simplified network rules out {case}."


def _estimated(working: Working, found: Divergence) -> None:
    count = len(found.batches)
    mean = apply("quotient", [apply("sum", numbers(found.batches)), Number(count)])
    working.blocks.append(
        Block("An estimate: the mean of the batches", [worked(rf"\widehat{{{KL}}}", mean, found.bits)])
    )
    working.remarks.append(
        f"The hidden nodes tie too many variables together to sum over. Each of {count} batches is the mean logarithm "
        f"over {BATCH} cases sampled from the original. The standard error is {found.standard_error:.2g} bits."
    )


def _summed(working: Working, found: Divergence) -> None:
    working.remarks.append("Tables that the two networks share cancel, so only those that changed are summed over.")
    shown, several = [found.parts[entry] for entry in working.page], len(found.parts) > 1
    for entry, part in zip(working.page, shown, strict=True):
        left = rf"\mathrm{{KL}}_{{{entry + 1}}}" if several else KL
        names = [found.original.names[x] for x in part.scope]
        possible = np.flatnonzero(part.weights > 0)
        rows = list(written_out(possible))
        working.rules += _rules(left, found, part, names)
        working.legend |= legend(found.simplified, _scope(found, [*names, *part.hidden]), len(found.simplified))
        working.tables.append(_table(found.original, part, rows, len(possible)))
        if part.hidden:
            sums = [_hidden_sum(found, part, row) for row in rows[:MOST_SUMS]]
            working.blocks.append(Block("The first entries of Q, with the hidden states summed out", sums))
        total = _total(part, possible)
        title = f"The part of {_titles(found.original, part)}" if several else WITH_NUMBERS
        working.blocks.append(Block(title, [worked(left, total, part.bits)]))
    if several:
        bits = np.array([part.bits for part in found.parts])
        working.blocks.append(Block("Added up", [worked(KL, long_sum(bits), bits.sum())]))


def _scope(found: Divergence, names: Iterable[str]) -> tuple[int, ...]:
    """By the simplified network's indices, since only it has symbols for the hidden nodes."""
    return tuple(map(found.simplified.find, names))


def _rules(left: str, found: Divergence, part: Part, names: list[str]) -> list[str]:
    def letters(of: Iterable[str]) -> list[str]:
        return lower(found.simplified, _scope(found, of))

    def product(letter: str, network: Network, of: list[str]) -> str:
        return r"\,".join(probability(letters([name]), letters(network[name].parents), letter) for name in of)

    over, hidden = letters(names), ",".join(letters(part.hidden))
    before = product("P", found.original, part.variables)
    after = (rf"\sum_{{{hidden}}} " if hidden else "") + product("Q", found.simplified, part.hidden + part.variables)
    total = rf"{left} = \sum_{{{','.join(over)}}} {probability(over)} \log_2"
    return [rf"{total} \frac{{p}}{{q}}", f"p = {before}", f"q = {after}"]


def _total(part: Part, rows: Index) -> Term:
    def term(row: int) -> Term:
        ratio = apply("quotient", [from_log(part.log_before[row]), from_log(part.log_after[row])])
        return apply("product", [Number(float(part.weights[row])), apply("log2", [ratio])])

    return long_sum(part.terms[rows], lambda i: term(rows[i]))


def _table(network: Network, part: Part, rows: list[int], total: int) -> Table:
    cells = np.column_stack([part.weights[rows], np.exp(part.log_before[rows]), np.exp(part.log_after[rows])])
    shown = [
        Row(row, states_of(network, part.scope, row), numbers(each)) for row, each in zip(rows, cells, strict=True)
    ]
    title = f"The tables of {_titles(network, part)}, where the original allows"
    return Table(title, network.titles(part.scope), ["weight", "p", "q"], shown, total)


def _hidden_sum(found: Divergence, part: Part, row: int) -> Equation:
    network, names = found.simplified, [found.original.names[x] for x in part.scope]
    seen = states_at(network.sizes, _scope(found, names), row)
    hidden = _scope(found, part.hidden)
    factors = [network.factors[x] for x in _scope(found, part.hidden + part.variables)]

    def product(entry: int) -> Term:
        states = seen | states_at(network.sizes, hidden, entry)
        return apply("product", [Number(float(values[entry_at(network.sizes, of, states)])) for of, values in factors])

    total, count = math.exp(part.log_after[row]), math.prod(network.sizes[x] for x in hidden)
    states = dict(zip(names, spelled(found.original, part.scope, row), strict=True))
    left = probability([states.pop(name) for name in part.variables], list(states.values()), "Q")
    return worked(left, apply("sum", map(product, range(count))) if count <= MOST_TERMS else Number(total), total)


def _titles(network: Network, part: Part) -> str:
    return listed([network[name].title for name in part.variables])
