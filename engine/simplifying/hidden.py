"""Cut loops with a hidden node, whose link matrices EM finds.

Only its own table and its children's change, so EM runs on them and their parents alone, however large the network.
"""

from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np

from ..learning.cases import MISSING, Cases
from ..learning.fitting import Fit, fit_tables
from ..model.errors import LimitExceeded, Refusal
from ..model.limits import Budget
from ..model.network import Network
from ..model.wording import counted, listed
from .changes import (
    MOST_CASES,
    Change,
    Source,
    choose,
    from_counts,
    from_data,
    from_network,
    neighbourhood,
    with_variables,
)
from .pairing import check_pair
from .places import free_name, with_hidden

MOST_STATES, MOST_RESTARTS = 64, 50


def add_hidden(
    network: Network,
    parents: Sequence[str],
    children: Sequence[str],
    *,
    states: int = 4,
    name: str | None = None,
    original: Network | None = None,
    cases: Cases | None = None,
    source: Source | None = None,
    pseudo_count: float = 0,
    restarts: int = 5,
    seed: int = 0,
    max_iterations: int = 200,
    budget: Budget | None = None,
) -> Change:
    """Put a node between `parents` and `children`, in place of the arcs among them, and fit it to `data` or else
    to the `original`. The restarts take seeds from `seed` on, and the one that ends highest is kept.
    """
    check_pair(original or network, network)
    _check_options(states, restarts, seed, source)
    budget, name = budget or Budget(), name or free_name(network)
    structure, changed = with_hidden(network, parents, children, states, name, budget), [name, *children]
    local = neighbourhood(structure, changed, budget)
    _check_size(local, changed)
    visible = [each for each in local.names if each != name]
    source, remark = choose(source, "original", network, visible, cases)
    if source == "data" and cases is not None:
        target = from_data(network, visible, cases, budget)
    else:
        target, pseudo_count = from_network(original, network, visible, budget, may_sample=True), 0
    rows = target.cases.merged()
    fit = partial(fit_tables, local, rows, pseudo_count=pseudo_count, max_iterations=max_iterations)
    fits = _while_in_time(
        fit(seed=seed + number, budget=_share(budget, number, restarts)) for number in range(restarts)
    )
    best = max(range(len(fits)), key=lambda number: fits[number].objective[-1])
    return Change(
        network=with_variables(structure, [fits[best].network[each] for each in changed]),
        changed=changed,
        summary=f"Added {_arcs(network, parents, name, children)}, with {counted(states, 'state')}",
        source=source,
        method=f"{remark}The link matrices were fitted by EM to {target.words}. {_outcome(fits, best, seed, restarts)}",
        explain=partial(from_counts, fits[best]),
        unseen={each: fits[best].unseen[each] for each in changed},
        restarts=fits,
        best=best,
        ceiling=_ceiling(rows),
    )


def _check_options(states: int, restarts: int, seed: int, source: Source | None) -> None:
    if not 1 <= states <= MOST_STATES:
        raise Refusal(f"A hidden node has from 1 to {MOST_STATES} states, not {states}.")
    if not 1 <= restarts <= MOST_RESTARTS or seed < 0:
        raise Refusal(f"EM takes from 1 to {MOST_RESTARTS} restarts, and a seed that is not negative.")
    if source == "average":
        raise Refusal("A hidden node has no old table to average. Fit it to data or to the original.")


def _check_size(local: Network, changed: Sequence[str]) -> None:
    given = [each for each in local.variables if each.name not in changed]
    if given and given[-1].table.size > MOST_CASES:
        raise LimitExceeded(
            f"The parents of the hidden node and of its children ({listed([each.title for each in given])}) "
            f"have {given[-1].table.size:,} joint states, and the limit is {MOST_CASES:,}."
        )


def _while_in_time(restarts: Iterable[Fit]) -> list[Fit]:
    fits = []
    for fit in restarts:
        fits += [fit] * (fit.iterations > 0)
        if fit.status == "out of time":
            break
    if not fits:
        raise LimitExceeded("EM could not finish one iteration within the time limit. Try fewer states or cases.")
    return fits


def _share(budget: Budget, number: int, restarts: int) -> Budget:
    """The budget of one restart, which reports its progress as a part of the whole."""

    def watcher(share: float, doing: str) -> None:
        budget.report((number + share) / restarts, f"Restart {number + 1} of {restarts}: {doing}")

    part = Budget(budget.limits, watcher)
    part.deadline = budget.deadline
    return part


def _ceiling(merged: Cases) -> float | None:
    """Σ N ln (N / ΣN): the log-likelihood of the cases' own frequencies."""
    counts = merged.weights[merged.weights > 0]
    return None if np.any(merged.codes == MISSING) else float(counts @ np.log(counts / counts.sum()))


def _arcs(network: Network, parents: Sequence[str], name: str, children: Sequence[str]) -> str:
    above, below = (", ".join(network[each].title for each in names) for names in (parents, children))
    return " → ".join(filter(None, [above, name, below]))


def _outcome(fits: Sequence[Fit], best: int, seed: int, restarts: int) -> str:
    late = len(fits) < restarts or fits[-1].status == "out of time"
    iterations = counted(fits[best].iterations, "iteration")
    ending = (
        f"converged in {iterations}" if fits[best].status == "converged" else f"was still rising after {iterations}"
    )
    outcome = f"Of {counted(len(fits), 'start')}, that from seed {seed + best} ended highest, and {ending}."
    return f"The time limit cut this short. {outcome}" if late else outcome
