"""Starts for Gibbs chains: possible given the evidence, and as far apart as can be found.

Chains can only disagree about a trap if some start inside it and some outside.
"""

from itertools import islice

import numpy as np

from ..model.errors import LimitExceeded, Refusal
from ..model.evidence import Evidence
from ..model.limits import Budget
from ..model.network import Factor, Network
from .arithmetic import log
from .factors import states_at
from .forward_sampler import Forward
from .gibbs_kernel import Chains, Group, Layout
from .mpe import mpe
from .projections import Index, Mask

HELD_SWEEPS = 3
MENDING_SWEEPS = 20
CANDIDATES = 16
"""Forward samples drawn for each one that becomes a start."""


def starts(
    network: Network, evidence: Evidence, groups: list[Group], count: int, rng: np.random.Generator, budget: Budget
) -> Index:
    """Scatter the chains, let each settle round what it holds, and replace those that are still impossible."""
    layout, states = network.compiled(Layout), _scattered(network, evidence, count, rng, budget)
    held = _hold(network, evidence, states, rng)
    chains = Chains(layout, groups, states, lenient=True)
    for sweep in range(HELD_SWEEPS + MENDING_SWEEPS):
        budget.check()
        chains.sweep(rng, held if sweep < HELD_SWEEPS else None)
        possible = layout.logs.take(chains.entries).min(axis=0) > -np.inf
        if sweep + 1 >= HELD_SWEEPS and possible.all():
            break
    found = states[:, possible] if possible.any() else _most_probable(network, evidence, budget)
    return np.ascontiguousarray(found[:, np.arange(count) % found.shape[1]])


def _scattered(network: Network, evidence: Evidence, count: int, rng: np.random.Generator, budget: Budget) -> Index:
    """Uniform states, but some chains are orderly: a weighty forward sample, or in a field one state throughout."""
    sizes, orderly = np.array(network.sizes)[:, None], (count + 1) // 2
    states = rng.integers(sizes, size=(len(network), count))
    if network.directed:
        batch = Forward(network, evidence).draw(CANDIDATES * orderly, rng, budget)
        luck = batch.log_weights + rng.gumbel(size=len(batch.log_weights))
        states[:, ::2] = batch.states[:, np.argsort(-luck)[:orderly]]
    else:
        states[:, 2::4] = np.arange(states[:, 2::4].shape[1]) % sizes
    for x, finding in evidence.findings.items():
        ruled_out = finding[states[x]] == 0
        states[x, ruled_out] = rng.choice(np.flatnonzero(finding), ruled_out.sum())
    return states


def _hold(network: Network, evidence: Evidence, states: Index, rng: np.random.Generator) -> Mask:
    """Put chains where chance seldom would: at the peak of a wide table, or with a hub in each of its states.

    The first quarter of the chains stay as they are.
    """
    count, touching = states.shape[1], network.compiled(Layout).touching
    wide = sorted((each for each in network.factors if len(each.scope) > 2), key=_sharpness, reverse=True)
    pins = [_peak(network, evidence, factor) for factor in wide[: count // 4]]
    free = [x for x in rng.permutation(len(network)).tolist() if x not in evidence.observed]
    singles = ({x: state} for x in sorted(free, key=lambda x: -len(touching[x])) for state in range(network.sizes[x]))
    held = np.zeros(states.shape, bool)
    for chain, pin in zip(range(count - 1, count // 4, -1), [*pins, *islice(singles, count)], strict=False):
        for x, state in pin.items():
            if x not in evidence.findings or evidence.findings[x][state]:
                states[x, chain], held[x, chain] = state, True
    return held


def _sharpness(factor: Factor) -> float:
    """How far a table's largest entry stands above its smallest, and among how many."""
    return len(factor.values) * float(1 - factor.values.min() / factor.values.max())


def _peak(network: Network, evidence: Evidence, factor: Factor) -> dict[int, int]:
    """The states in a factor's largest entry, once the findings multiply it."""
    logs, before = log(factor.values), 1
    for x in factor.scope:
        if x in evidence.findings:
            logs = logs.reshape(before, network.sizes[x], -1) + log(evidence.findings[x])[:, None]
        before *= network.sizes[x]
    return states_at(network.sizes, factor.scope, int(logs.argmax()))


def _most_probable(network: Network, evidence: Evidence, budget: Budget) -> Index:
    """The last resort, which also finds out whether the evidence is impossible."""
    try:
        assignment = mpe(network, evidence, budget).assignment
    except LimitExceeded:
        budget.check()
        raise Refusal(
            "Gibbs sampling found no state to start from that agrees with the evidence and with the zeros in the "
            "tables, so the evidence is rare or impossible. Try another seed, fewer findings or loopy belief "
            "propagation."
        ) from None
    return np.array([[variable.states.index(assignment[variable.name])] for variable in network.variables])
