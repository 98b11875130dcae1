"""How much two variables depend on each other.

I(X; Y) = Σ_x,y P(x, y) log₂ [P(x, y) / (P(x) P(y))]
"""

from collections.abc import Iterator, Sequence

import numpy as np

from ..model.limits import Budget
from ..model.network import Array
from ..working.equations import worked
from ..working.latex import figure, text
from ..working.sheet import PAGE, Block, Equation, Row, Table, Working, numbers
from ..working.terms import Number, apply, long_sum
from .cases import Cases

ROUNDING = 1e-14
RULE = r"I(X; Y) = \sum_{x,y} P(x, y) \log_2 \frac{P(x, y)}{P(x)\,P(y)}"


def mutual_information(table: Array) -> float:
    """In bits, from the counts or probabilities of two variables, one on each axis. With no counts it is 0."""
    return max(0.0, float(_shares(table).sum())) if table.any() else 0.0


def _shares(table: Array) -> Array:
    """Each entry's term of the sum, with 0 log 0 = 0."""
    joint = table / table.sum()
    x, y = np.nonzero(joint)
    shares = np.zeros(joint.shape)
    logs = np.log2(joint[x, y] / joint.sum(axis=1)[x]) - np.log2(joint.sum(axis=0)[y])
    shares[x, y] = joint[x, y] * np.where(abs(logs) > ROUNDING, logs, 0)
    return shares


def pair_counts(cases: Cases, budget: Budget) -> Iterator[tuple[int, int, Array]]:
    """For each pair of columns i < j, their two-way table, from the rows that have both."""
    sizes = [len(states) + 1 for states in cases.states]
    slots = np.asfortranarray(cases.codes + 1)  # a missing value is counted in slot 0, which is then cut off
    weights = None if (cases.weights == 1).all() else cases.weights
    for i, size in enumerate(sizes):
        budget.report(1 - (1 - i / len(sizes)) ** 2, f"Comparing {cases.names[i]} with the other columns")
        for j in range(i + 1, len(sizes)):
            counts = np.bincount(slots[:, i] * sizes[j] + slots[:, j], weights, size * sizes[j])
            yield i, j, counts.reshape(size, -1)[1:, 1:].astype(float)


def information_working(
    table: Array,
    names: Sequence[str],
    states: Sequence[Sequence[str]],
    *,
    subject: str,
    joint: bool = False,
    start: int = 0,
) -> Working:
    """`table` has an axis for each of two variables. It holds counts, or probabilities if it is `joint`."""
    bits, (first, second) = mutual_information(table), names
    working = Working(
        subject=subject,
        kind="information",
        name="Mutual information",
        title=f"Mutual information of {first} and {second}",
        meaning=f"Knowing {first} tells you {figure(bits)} bits about {second}, on average, "
        "and as much the other way round. It is 0 only if they are independent.",
        rules=[RULE],
        legend={"X": first, "Y": second},
        start=start,
        entries=table.size,
    )
    working.tables.append(_two_way(table, names, states, joint))
    left = f"I({text(first)}; {text(second)})"
    if not table.any():
        working.blocks.append(Block("In bits", [worked(left, Number(0.0), 0)]))
        working.remarks.append("No case has a value for both, so the data shows no dependency.")
        return working
    pair = _Pair(table, names, states, joint)
    cells = [divmod(entry, table.shape[1]) for entry in working.page]
    marginals = [pair.marginal(axis, i) for axis in (0, 1) for i in sorted({cell[axis] for cell in cells})]
    working.blocks += [
        Block("Each variable alone", marginals),
        Block("A term for each joint state", [pair.term(*cell) for cell in cells]),
        Block("Their sum, in bits", [worked(left, long_sum(pair.shares.ravel()), bits)]),
    ]
    if not joint:
        working.remarks.append(f"P(x, y) is a count divided by the {table.sum():,.10g} cases that have both values.")
    if not pair.shares.all():
        working.remarks.append("A term is 0 where P(x, y) = P(x) P(y), and also where P(x, y) = 0.")
    return working


class _Pair:
    def __init__(self, table: Array, names: Sequence[str], states: Sequence[Sequence[str]], joint: bool) -> None:
        self.table, self.total, self.shares = table, float(table.sum()), _shares(table)
        self.as_given = joint and abs(self.total - 1) < 1e-12
        self.alone = table.sum(axis=1) / self.total, table.sum(axis=0) / self.total
        self.symbols = [[text(f"{name} = {state}") for state in each] for name, each in zip(names, states, strict=True)]
        self.states = states

    def marginal(self, axis: int, i: int) -> Equation:
        added = long_sum(self.table[:, i] if axis else self.table[i])
        term = added if self.as_given else apply("quotient", [added, Number(self.total)])
        return worked(f"P({self.symbols[axis][i]})", term, self.alone[axis][i])

    def term(self, x: int, y: int) -> Equation:
        left, both = f"t({text(self.states[0][x])}, {text(self.states[1][y])})", self.table[x, y] / self.total
        if not self.shares[x, y]:
            return worked(left, Number(0.0), 0)
        p, px, py = numbers([both, self.alone[0][x], self.alone[1][y]])
        ratio = apply("quotient", [p, apply("product", [px, py])])
        return worked(left, apply("product", [p, apply("log2", [ratio])]), self.shares[x, y])


def _two_way(table: Array, names: Sequence[str], states: Sequence[Sequence[str]], joint: bool) -> Table:
    rows = [Row(x, [state], numbers(table[x, :PAGE])) for x, state in enumerate(states[0][:PAGE])]
    title = f"P({names[0]}, {names[1]})" if joint else f"Cases by {names[0]} and {names[1]}"
    return Table(title, names[:1], [f"{names[1]} = {state}" for state in states[1][:PAGE]], rows, len(table))
