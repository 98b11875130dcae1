"""Pearl's algorithm: each λ and π message sent once, exact when the evidence leaves no loop uncut."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from ..model.errors import Refusal, UncutLoop
from ..model.evidence import FORCED, Evidence
from ..model.limits import Budget
from ..model.network import Network
from ..model.wording import quoted
from ..structure.ancestry import ancestors
from ..structure.loops import clear_of_loops, describe_loop, find_loop, is_polytree
from .pearl_run import conclude, propagate
from .result import Result, Window, name_beliefs


@dataclass(frozen=True, kw_only=True)
class Partial(Result):
    """Beliefs for only those variables that an uncut `loop` cannot affect."""

    loop: Sequence[str]

    def to_data(self, window: Window | None = None) -> dict[str, Any]:
        return super().to_data(window) | {"loop": self.loop}


def pearl(network: Network, evidence: Evidence, budget: Budget, *, partial: bool = False) -> Result:
    """With `partial`, an uncut loop is refused only if it can affect every variable."""
    if not isinstance(partial, bool):
        raise Refusal(f"The option 'partial' must be true or false, not {quoted(partial)}.")
    if is_polytree(network):
        which = "the cut network" if FORCED in evidence.wording.values() else "this"
        return Result(reason=f"{which} is a polytree", **_answer(network, evidence, budget))
    if not (loop := find_loop(network, evidence.observed)):
        return Result(reason="the evidence cuts every loop", **_answer(network, evidence, budget))
    if partial:
        return _clear_of_loops(network, evidence, budget, loop)
    raise _uncut(network, loop)


def _answer(network: Network, evidence: Evidence, budget: Budget, silent: Collection[int] = ()) -> dict[str, Any]:
    trace = propagate(network, evidence, budget, silent)
    beliefs, log_evidence = conclude(trace.record)
    return {
        "algorithm": "pearl",
        "status": "exact",
        "log_evidence": log_evidence if evidence.findings else 0.0,
        "beliefs": name_beliefs(network, beliefs),
        "trace": trace,
    }


def _clear_of_loops(network: Network, evidence: Evidence, budget: Budget, loop: Sequence[int]) -> Partial:
    """Only a variable's ancestors and the evidence's bear on its belief. The rest sum to 1."""
    relevant = ancestors(network, evidence.findings)
    if fatal := find_loop(network, evidence.observed, relevant):
        raise _uncut(network, fatal)
    kept = clear_of_loops(network, evidence.observed, relevant)
    part = Network([network.variables[x] for x in kept], name=network.name, notes=network.notes)
    silent = {number for number, x in enumerate(kept) if x not in relevant}
    answer: dict[str, Any] = _answer(part, evidence.renumbered(kept), budget, silent) | {"status": "partial"}
    reason = f"exact for {len(part):,} of {len(network):,} variables"
    return Partial(reason=reason, loop=[network.names[x] for x in loop], **answer)


def _uncut(network: Network, loop: Sequence[int]) -> UncutLoop:
    return UncutLoop(
        f"Pearl's algorithm cannot run while the loop {describe_loop(network, loop)} is uncut. Observe a variable that "
        "one of the loop's arcs leaves, or use the join tree or cutset conditioning.",
        [network.names[x] for x in loop],
    )
