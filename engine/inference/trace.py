"""The trace: who exchanges messages, and the ordered log of what they sent. Every algorithm writes one."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, overload

from ..model.evidence import Evidence
from ..model.network import Array, Network


@dataclass(frozen=True)
class Node:
    """Whatever exchanges messages: a variable, a clique or a region. `extra` holds what its kind adds."""

    id: str
    scope: tuple[str, ...]
    extra: Mapping[str, Any] = field(default_factory=dict)


def variable_nodes(network: Network) -> list[Node]:
    return [Node(name, (name,)) for name in network.names]


class Route(NamedTuple):
    """A message without its numbers. `sender` and `receiver` are node ids."""

    kind: str
    sender: str
    receiver: str
    scope: tuple[str, ...]
    round: int


class Message(NamedTuple):
    """`values` sum to 1; times exp(`log_scale`) they are the figures one gets by hand."""

    values: Array
    log_scale: float


@dataclass(frozen=True)
class Step:
    id: int
    kind: str
    sender: str
    receiver: str
    scope: tuple[str, ...]
    round: int
    values: tuple[float, ...]
    log_scale: float
    inputs: tuple[int, ...]


class Trace(ABC):
    """A run's own arrays, read step by step on demand. Steps are numbered from 1, in the order computed."""

    network: Network
    evidence: Evidence

    @property
    @abstractmethod
    def nodes(self) -> Sequence[Node]: ...

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def route(self, step: int) -> Route: ...

    @abstractmethod
    def message(self, step: int) -> Message: ...

    @abstractmethod
    def inputs(self, step: int) -> list[int]:
        """The earlier steps that this one was computed from."""

    @property
    def events(self) -> Sequence[Mapping[str, Any]]:
        """What is played but is not a message. Each has a `kind`."""
        return ()

    @property
    def extra(self) -> Mapping[str, Any]:
        """What this algorithm adds to the trace's JSON."""
        return {}

    def title(self, node: str) -> str:
        """What people call a node."""
        return self.network[node].title

    @property
    def ids(self) -> range:
        return range(1, len(self) + 1)

    @property
    def steps(self) -> Sequence[Step]:
        return _Steps(self)

    def step(self, step: int) -> Step:
        values, log_scale = self.message(step)
        return Step(step, *self.route(step), tuple(values.tolist()), log_scale, tuple(self.inputs(step)))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self):,} steps>"


@dataclass(frozen=True, repr=False)
class _Steps(Sequence[Step]):
    trace: Trace

    def __len__(self) -> int:
        return len(self.trace)

    def __repr__(self) -> str:
        return f"<{len(self):,} steps>"

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | list[Step]:
        if isinstance(index, slice):
            return [self.trace.step(step) for step in self.trace.ids[index]]
        return self.trace.step(self.trace.ids[index])
