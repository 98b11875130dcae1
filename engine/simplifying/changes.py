"""One step towards a singly connected network, and where its new tables come from."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args

import numpy as np

from ..learning.cases import Cases, InvalidData, check_cells, joint_cases, sample_cases
from ..learning.fitting import Fit
from ..learning.working import row_working
from ..model.errors import Refusal
from ..model.limits import Budget
from ..model.network import Network, Variable
from ..model.validation import check_table_size
from ..model.wording import counted, listed, quoted
from ..working.sheet import Working
from .marginals import marginals, size

Source = Literal["average", "data", "original"]

MOST_CASES = 4096
"""EM takes every joint state as a case while there are no more than this, and else this many sampled cases."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Change:
    """`network` is the result, in which the variables `changed` have new tables, and `method` says how they were got.

    `unseen[name]` are the rows of a table that no case bears on. A hidden node has a fit for each of its `restarts`,
    of which `best` is kept. With complete cases, no model can have a log-likelihood above `ceiling`.
    """

    network: Network
    changed: Sequence[str]
    summary: str
    source: Source
    method: str
    explain: Callable[[str, int, int], Working]
    unseen: Mapping[str, Sequence[int]]
    restarts: Sequence[Fit] = ()
    best: int | None = None
    ceiling: float | None = None

    def working(self, name: str, row: int = 0, start: int = 0) -> Working:
        """The arithmetic behind one row of a new table."""
        if name not in self.changed or not 0 <= row < len(self.network[name].table):
            raise Refusal(f"This change made no row {row} in a table of {quoted(name)}.")
        return self.explain(name, row, start)


def from_counts(fit: Fit, name: str, row: int, start: int) -> Working:
    return row_working(fit, fit.network.index[name], row, f"table:{row}:{name}", start)


@dataclass(frozen=True, eq=False)
class Target:
    """The cases that new tables are fitted to, and what to call them."""

    cases: Cases
    words: str


def uncovered(network: Network, names: Iterable[str], cases: Cases) -> list[str]:
    """Those of these variables that the data has no column for."""
    columns = cases.columns_of(network)
    return [network[name].title for name in names if network.index[name] not in columns]


def choose(
    source: Source | None, otherwise: Source, network: Network, names: Sequence[str], cases: Cases | None
) -> tuple[Source, str]:
    """Left to choose, data is used if it covers these variables. The sentence says so if it does not."""
    if source not in (None, *get_args(Source)):
        raise Refusal(f"New tables come from the 'average', 'data' or the 'original', not {quoted(source)}.")
    if source == "data" and cases is None:
        raise Refusal("There is no data to take the new tables from.")
    if cases is None or source not in (None, "data"):
        return source or otherwise, ""
    if not (missing := uncovered(network, names, cases)):
        return "data", ""
    problem = f"The data has no column for {listed(missing, word='or')}, so it cannot give the new tables."
    if source == "data":
        raise InvalidData(problem, missing)
    return otherwise, f"{problem} "


def from_data(network: Network, names: Sequence[str], cases: Cases, budget: Budget) -> Target:
    check_cells(len(cases), len(network), budget)
    words = "the joint table" if cases.joint else f"the data's {counted(round(cases.weights.sum()), 'case')}"
    return Target(cases.aligned(network).select(names), words)


def from_network(
    original: Network | None, network: Network, names: Sequence[str], budget: Budget, *, may_sample: bool = False
) -> Target:
    """The original's distribution, unless these variables include a hidden node."""
    words = "the original network's distribution"
    if original and not original.index.keys() >= set(names):
        original, words = None, "the distribution before this change, as the original has no hidden node"
    source = original or network
    scope = [source.index[name] for name in names]
    if may_sample and size(source, scope) > MOST_CASES:
        cases = sample_cases(source, MOST_CASES, budget=budget)
        return Target(cases.select(names), f"{MOST_CASES:,} cases sampled from {words}")
    (table,) = marginals(source, [scope], budget)
    return Target(joint_cases(names, [source[name].states for name in names], table), words)


def neighbourhood(network: Network, changed: Sequence[str], budget: Budget) -> Network:
    """Just the changed variables and their parents. Those are all joined, so that nothing is assumed about them."""
    given = list(dict.fromkeys(u for name in changed for u in network[name].parents if u not in changed))
    above: list[Variable] = []
    for place, name in enumerate(given):
        width = len(network[name].states)
        rows = check_table_size(name, width, [each.states for each in above], budget.limits)
        above.append(replace(network[name], parents=tuple(given[:place]), table=np.full((rows, width), 1 / width)))
    return Network([*above, *(network[name] for name in changed)])


def with_variables(network: Network, variables: Iterable[Variable]) -> Network:
    new = {each.name: each for each in variables}
    return Network([new.get(each.name, each) for each in network.variables], name=network.name)
