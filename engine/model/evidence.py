"""What is known about some of the variables."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from .entries import as_floats, is_number
from .errors import InvalidEvidence
from .network import Array, Network, T, Variable
from .wording import counted, listed, quoted

Findings = Mapping[str, str | Sequence[float]]
"""Evidence as users write it: by variable, an observed state or a likelihood per state."""

FORCED, ASSUMED = "do({})", "the assumed {}"


@dataclass(frozen=True)
class Evidence:
    """`findings[x]` is finding(x): a likelihood, or the indicator of the state in `observed[x]`.

    `wording[x]` frames a state that was not simply seen, but FORCED or ASSUMED.
    """

    findings: Mapping[int, Array]
    observed: Mapping[int, int]
    wording: Mapping[int, str] = field(default_factory=dict)

    def only(self, variables: Iterable[int]) -> "Evidence":
        return self._moved({x: x for x in variables})

    def renumbered(self, variables: Sequence[int]) -> "Evidence":
        """For the network that holds only these variables, in this order."""
        numbers = {x: number for number, x in enumerate(variables)}
        return self._moved({x: numbers[x] for x in self.findings})

    def holding(self, network: Network, states: Mapping[int, int], wording: str) -> "Evidence":
        """With these variables observed too, or instead of their likelihoods."""
        findings = {x: indicator(network.sizes[x], state) for x, state in states.items()}
        worded = {x: wording for x in states if x not in self.observed}
        return Evidence({**self.findings, **findings}, {**self.observed, **states}, {**self.wording, **worded})

    def status(self, x: int) -> str:
        """How an observed variable came to be known, in a word or two."""
        return {None: "observed", FORCED: "set by intervention", ASSUMED: "held fixed"}[self.wording.get(x)]

    def describe(self, network: Network, x: int) -> str:
        variable = network.variables[x]
        if x in self.observed:
            return self.wording.get(x, "{}").format(f"{variable.title} = {variable.states[self.observed[x]]}")
        return f"the likelihood on {variable.title}"

    def _moved(self, to: Mapping[int, int]) -> "Evidence":
        def moved(mapping: Mapping[int, T]) -> dict[int, T]:
            return {new: mapping[old] for old, new in to.items() if old in mapping}

        return Evidence(moved(self.findings), moved(self.observed), moved(self.wording))


def read_evidence(network: Network, given: Findings) -> Evidence:
    findings, observed = {}, {}
    for name, finding in given.items():
        x = network.find(name, InvalidEvidence)
        if isinstance(finding, str):
            observed[x] = find_state(network.variables[x], finding)
            findings[x] = indicator(network.sizes[x], observed[x])
        else:
            findings[x] = _likelihood(network.variables[x], finding)
    return Evidence(findings, observed)


def indicator(size: int, state: int) -> Array:
    vector = np.zeros(size)
    vector[state] = 1
    return vector


def find_state(variable: Variable, state: str) -> int:
    if state not in variable.states:
        choices = listed([quoted(each) for each in variable.states], word="or")
        problem = f"Variable {quoted(variable.name)} has no state {quoted(state)}. Choose {choices}."
        raise InvalidEvidence(problem, [variable.name])
    return variable.states.index(state)


def _likelihood(variable: Variable, finding: object) -> Array:
    def refuse(problem: str) -> InvalidEvidence:
        return InvalidEvidence(f"The evidence on {quoted(variable.name)} {problem}.", [variable.name])

    if isinstance(finding, np.ndarray):
        finding = finding.tolist()
    if isinstance(finding, list | tuple) and len(finding) != len(variable.states):
        raise refuse(f"has {counted(len(finding), 'number')} but needs {len(variable.states)}, one per state")
    if not isinstance(finding, list | tuple) or not all(map(is_number, finding)):
        raise refuse(f"must be the name of a state or a list of numbers, not {quoted(finding)}")
    likelihood = as_floats(finding)
    if not np.isfinite(likelihood).all() or (likelihood < 0).any():
        raise refuse("is a likelihood, so its numbers must be finite and not negative")
    if not likelihood.any():
        raise refuse("is a likelihood of all zeros, which rules out every state")
    return likelihood
