"""What an algorithm answers, as an object and as JSON data."""

from dataclasses import dataclass
from itertools import repeat
from operator import attrgetter
from pkgutil import resolve_name
from typing import Any

from ..model.network import Array, Network
from .trace import Trace

Beliefs = dict[str, dict[str, float]]


@dataclass(frozen=True, kw_only=True)
class Window:
    """The part of a trace that goes into one answer: from step `start`, as much as both bounds allow."""

    start: int = 1
    steps: int = 200_000
    numbers: int = 2_000_000


@dataclass(frozen=True, kw_only=True)
class Result:
    """`status` says what the numbers are, and `reason` says why, as in 'this is a polytree'."""

    algorithm: str
    status: str
    reason: str
    log_evidence: float | None
    beliefs: Beliefs
    trace: Trace

    def to_data(self, window: Window | None = None) -> dict[str, Any]:
        """The answer of the REST API. Without a window it has no trace."""
        data = {
            "algorithm": self.algorithm,
            "status": self.status,
            "reason": self.reason,
            "log_evidence": self.log_evidence,
            "beliefs": self.beliefs,
            "notes": list(self.trace.network.notes),
        }
        return data | {"trace": _trace_data(self.trace, window)} if window else data

    def _repr_html_(self) -> str:
        """A notebook shows the player. That belongs to the app, which the engine loads only when a notebook asks."""
        return str(resolve_name("belieflab.app.notebook:display")(self))


def name_beliefs(network: Network, flat: Array) -> Beliefs:
    """Beliefs by variable and state, from all of them end to end in the network's order."""
    pairs = map(zip, map(attrgetter("states"), network.variables), repeat(iter(flat.tolist())))
    return dict(zip(network.names, map(dict, pairs), strict=True))


def node_data(trace: Trace) -> list[dict[str, Any]]:
    return [{"id": node.id, "scope": node.scope, **node.extra} for node in trace.nodes]


def route_data(trace: Trace, step: int) -> dict[str, Any]:
    kind, sender, receiver, scope, its_round = trace.route(step)
    return {"id": step, "kind": kind, "from": sender, "to": receiver, "scope": scope, "round": its_round}


def _trace_data(trace: Trace, window: Window) -> dict[str, Any]:
    """An answer always holds at least one step, so that asking for `next` again and again reaches the end."""
    steps: list[dict[str, Any]] = []
    numbers = 0
    for step in trace.ids[window.start - 1 :][: window.steps]:
        (values, log_scale), inputs = trace.message(step), trace.inputs(step)
        numbers += len(values) + len(inputs)
        if numbers > window.numbers and steps:
            break
        steps.append(route_data(trace, step) | {"values": values.tolist(), "log_scale": log_scale, "inputs": inputs})
    following = window.start + len(steps)
    return {
        "nodes": node_data(trace),
        "steps": steps,
        "events": list(trace.events),
        "total": len(trace),
        "truncated": following <= len(trace),
        "next": following if following <= len(trace) else None,
        **trace.extra,
    }
