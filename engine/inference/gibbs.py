"""Gibbs sampling: redraw each variable in turn from its distribution given all the others."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from ..model.errors import LimitExceeded
from ..model.evidence import Evidence
from ..model.limits import Budget
from ..model.network import Network
from ..model.wording import counted, listed
from .approximation import Approximation
from .gibbs_kernel import Chains, Layout, Redrawn
from .gibbs_starts import starts
from .gibbs_tables import TabulatedChains
from .gibbs_tally import ChainTally
from .gibbs_traps import Trap, find_trap
from .projections import Index
from .sampling import Doubt, check_time, checkpoints, generator, sample_count, sampled, too_few
from .sampling_trace import SHOWN_DRAWS, SHOWN_SAMPLES, Draw, SamplingTrace

FEWEST_CHAINS, MOST_CHAINS = 4, 256
MOST_CELLS = 4_000_000
"""No more chains are added once they hold this many numbers."""

MOST_TABULATED = 1_000_000
"""Conditionals are worked out beforehand if that takes at most this many numbers."""

SECONDS_PER_DRAW = 1e-8
MIXED = 1.05
"""The largest R̂ of chains that agree."""

SHORTEST_JUDGED = 20
"""Chains of fewer sweeps are too short to tell whether they agree."""


def gibbs(
    network: Network, evidence: Evidence, budget: Budget, *, samples: int | None = None, seed: int = 0
) -> Approximation:
    """BEL(x) ≈ the share of sweeps that end with x, over several chains.

    `samples` sweeps are counted in all. Before that each chain burns in for a quarter of its share.
    """
    rng, free = generator(seed), len(network) - len(evidence.observed)
    sweeps = sample_count(samples, 600_000, 2_000, 20_000, len(network))
    check_time(sweeps, "sweep", SECONDS_PER_DRAW * (free + 1), budget)
    chains = _started(network, evidence, sweeps, rng, budget)
    count = chains.states.shape[1]
    start, burn_in = chains.states[:, 0].tolist(), max(sweeps // count // 4, 10)
    draws: list[Draw] = []
    for sweep in range(1, burn_in + 1):
        budget.check()
        redrawn = chains.sweep(rng)
        if sweep == 1 or (sweep <= SHOWN_SAMPLES and sweep * free <= SHOWN_DRAWS):
            draws += islice(_first_chain(network, sweep, redrawn, chains.states), SHOWN_DRAWS)
    tally = ChainTally(network, count, checkpoints(network, sweeps))
    while not tally.done:
        budget.check()
        chains.sweep(rng)
        tally.add(chains.states)
    trace = SamplingTrace("gibbs", network, evidence, tally.estimates, draws, {}, start, count, burn_in)
    return _judged(trace, tally, find_trap(network, evidence, budget))


def _started(
    network: Network, evidence: Evidence, sweeps: int, rng: np.random.Generator, budget: Budget
) -> Chains | TabulatedChains:
    layout = network.compiled(Layout)
    groups = layout.free_groups(evidence)
    cells = sum(network.sizes) + len(network.factors) + sum(len(each.own) * each.factors.size for each in groups)
    states = starts(network, evidence, groups, _chain_count(cells, sweeps, budget), rng, budget)
    sizes = [1 if x in evidence.observed else size for x, size in enumerate(network.sizes)]
    if math.prod(sizes) <= min(sweeps, min(MOST_TABULATED, budget.limits.entries) // cells):
        return TabulatedChains(layout, groups, states, sizes)
    return Chains(layout, groups, states)


def _chain_count(cells: int, sweeps: int, budget: Budget) -> int:
    """A longer run has both more chains and longer ones. Each holds `cells` numbers."""
    if cells * FEWEST_CHAINS > budget.limits.entries:
        raise LimitExceeded(f"Gibbs sampling needs more than {budget.limits.entries:,} entries, which is the limit.")
    room = min(MOST_CELLS, budget.limits.entries) // cells
    return min(max(min(round(0.4 * math.sqrt(sweeps)), room, MOST_CHAINS), FEWEST_CHAINS), sweeps)


def _first_chain(network: Network, sweep: int, redrawn: Sequence[Redrawn], states: Index) -> Iterator[Draw]:
    for variables, weights, randoms in redrawn:
        for column, x in enumerate(variables.tolist()):
            own = weights[: network.sizes[x], column]
            yield Draw(sweep, x, own / own.sum(), float(randoms[column]), int(states[x, 0]))


def _judged(trace: SamplingTrace, tally: ChainTally, trap: Trap | None) -> Approximation:
    network, last = trace.network, trace.estimates[-1]
    r_hat, disputed = None, []
    if tally.lengths.min() >= SHORTEST_JUDGED:
        r_hats, owners = tally.r_hats(), np.arange(len(network)).repeat(network.sizes)
        r_hat, disputed = float(r_hats.max()), np.unique(owners[(r_hats > MIXED) | (tally.strays() > 0)]).tolist()
    if trap:
        doubt: Doubt | None = _trapped(network, trap.variables, trap.certain or bool({*disputed} & {*trap.variables}))
    elif disputed:
        doubt = _disagreeing(network, disputed, last.at)
    elif r_hat is None:
        warning = "The chains are too short to tell whether they mix, so the estimate cannot be trusted."
        doubt = Doubt(f"a rough estimate, from only {counted(last.at, 'sweep')}", warning, max(10 * last.at, 2000))
    else:
        doubt = too_few(last.effective, last.at, "Each sweep is much like the one before.")
    diagnostics = {"effective_sample_size": last.effective, "chains": trace.chains, "burn_in": trace.burn_in}
    return sampled(trace, {**diagnostics, "r_hat": r_hat}, doubt)


def _trapped(network: Network, variables: Sequence[int], certain: bool) -> Doubt:
    reason = "the chains cannot mix" if certain else "the chains probably cannot mix"
    instead = "likelihood weighting or an exact algorithm" if network.directed else "an exact algorithm"
    return Doubt(
        reason,
        f"{reason.capitalize()}: zeros in the tables tie {listed(network.titles(variables), most=5)} together, so that "
        f"changing one variable at a time {'cannot' if certain else 'may not'} reach every possible state. These "
        f"numbers then depend on where the chains started, and more sweeps will not help. Try {instead}.",
    )


def _disagreeing(network: Network, variables: Sequence[int], sweeps: int) -> Doubt:
    reason = f"the chains cannot mix in {counted(sweeps, 'sweep')}"
    return Doubt(
        reason,
        f"{reason.capitalize()}: they still disagree about {listed(network.titles(variables), most=5)}. Strong links "
        "make it rare for one variable to change alone, so these numbers depend on where the chains started.",
        10 * sweeps,
    )
