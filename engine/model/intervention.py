"""do(X = x): set a variable from outside, so that its parents no longer have a say."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from .errors import InvalidEvidence
from .evidence import FORCED, Evidence, find_state, indicator
from .network import Network
from .wording import quoted


class _Latest:
    """The network as last cut, so that clicks under one intervention reuse what was compiled for it."""

    def __init__(self, _: Network) -> None:
        self.kept: dict[frozenset[tuple[int, int]], Network] = {}

    @property
    def nbytes(self) -> int:
        return sum(network.nbytes for network in self.kept.values())


def cut_network(network: Network, do: Mapping[str, str]) -> Network:
    """The network with the arcs into these variables cut, and each certain of its state."""
    if not do:
        return network
    network.require_directed("An intervention")
    states, latest = _states(network, do), network.compiled(_Latest)
    if (cut := latest.kept.get(frozenset(states.items()))) is None:
        variables = list(network.variables)
        for x, state in states.items():
            variables[x] = replace(variables[x], parents=(), table=indicator(network.sizes[x], state)[np.newaxis])
        cut = Network(variables, name=network.name, notes=network.notes)
        latest.kept = {frozenset(states.items()): cut}
    return cut


def intervene(network: Network, evidence: Evidence, do: Mapping[str, str]) -> tuple[Network, Evidence]:
    """The cut network, and the evidence with each set variable known, so that it cuts loops too."""
    states = _states(network, do)
    for x, state in states.items():
        if x in evidence.findings and not evidence.findings[x][state]:
            name = network.names[x]
            problem = (
                f"{quoted(name)} is set to {quoted(do[name])} by intervention, but the evidence on it rules that out."
            )
            raise InvalidEvidence(problem, [name])
    certain = {x: state for x, state in states.items() if x not in evidence.findings}
    return cut_network(network, do), evidence.holding(network, certain, FORCED)


def _states(network: Network, do: Mapping[str, str]) -> dict[int, int]:
    variables = {network.find(name, InvalidEvidence): state for name, state in do.items()}
    return {x: find_state(network.variables[x], state) for x, state in variables.items()}
