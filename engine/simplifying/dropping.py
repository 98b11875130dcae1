"""Cut a loop by dropping one of its arcs."""

from dataclasses import replace
from functools import partial

from ..learning.cases import Cases
from ..learning.fitting import fit_tables
from ..model.errors import Refusal
from ..model.limits import Budget
from ..model.network import Network
from ..model.wording import quoted
from .averaging import Average
from .changes import Change, Source, choose, from_counts, from_data, from_network, neighbourhood, with_variables
from .marginals import marginals
from .pairing import check_pair


def drop_arc(
    network: Network,
    parent: str,
    child: str,
    *,
    original: Network | None = None,
    cases: Cases | None = None,
    source: Source | None = None,
    pseudo_count: float = 0,
    budget: Budget | None = None,
) -> Change:
    """The child's new table is its old one's `average`, or is counted from `data`, or is read off the `original`.

    Give the `original` if `network` has been simplified already.
    """
    check_pair(original or network, network)
    budget, c, x = budget or Budget(), network.find(parent), network.find(child)
    if c not in network.parents[x]:
        raise Refusal(f"There is no arc from {quoted(parent)} to {quoted(child)}.", [parent, child])
    average = Average(network, c, x, *marginals(network, [[c]], budget))
    kept = tuple(network.names[u] for u in average.kept)
    cut, family = with_variables(network, [replace(network[child], parents=kept, table=average.table)]), [*kept, child]
    source, remark = choose(source, "average", network, family, cases)
    change = Change(
        network=cut,
        changed=[child],
        summary=f"Dropped {network[parent].title} → {network[child].title}",
        source=source,
        method=f"{remark}The old table was averaged over {network[parent].title}. {average.assumption}",
        explain=average.working,
        unseen={},
    )
    if source == "average":
        return change
    if source == "data" and cases is not None:
        target = from_data(network, family, cases, budget)
    else:
        target, pseudo_count = from_network(original, network, family, budget), 0
    fit = fit_tables(neighbourhood(cut, [child], budget), target.cases, pseudo_count=pseudo_count, budget=budget)
    by_em = {
        "counted": "",
        "converged": ", by EM for the missing values",
        "unconverged": ", by EM, which had not converged",
        "out of time": ", by as much of EM as the time limit allowed",
    }
    return replace(
        change,
        network=with_variables(cut, [fit.network[child]]),
        method=f"The new table comes from {target.words}{by_em[fit.status]}.",
        explain=partial(from_counts, fit),
        unseen={child: fit.unseen[child]},
    )
