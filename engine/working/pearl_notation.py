"""How Pearl's quantities are written, and each as the input of another."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from ..inference.arithmetic import log, log_sum
from ..inference.schedule import Arcs
from ..inference.trace import Route
from ..model.evidence import Evidence
from ..model.network import Array, Network
from ..model.wording import listed
from .latex import text
from .notation import legend, lower, probability
from .sheet import Input, Style
from .symbols import symbols

MOST_SYMBOLS = 6
"""A rule names this many factors, and leaves the rest to dots."""


class Messages(Protocol):
    """What the arithmetic reads: a PearlTrace, which documents these, or one moment of a loopy run."""

    network: Network
    evidence: Evidence
    arcs: Arcs

    def route(self, step: int) -> Route: ...
    def inputs(self, step: int) -> list[int]: ...
    def ends(self, step: int) -> tuple[int, int, int]: ...
    def is_pi(self, step: int) -> bool: ...
    def heard_by(self, x: int, arcs: Iterable[int]) -> list[int]: ...
    def has_nothing_below(self, x: int) -> bool: ...
    def log_message(self, step: int) -> Array: ...
    def log_pi(self, x: int) -> Array: ...
    def log_lambda(self, x: int) -> Array: ...


class Notation:
    def __init__(self, trace: Messages, style: Style) -> None:
        self.trace, self.style, self.network = trace, style, trace.network
        self.symbols = trace.network.compiled(symbols)

    def upper(self, x: int) -> str:
        return self.symbols[x].variable

    def lower(self, x: int) -> str:
        return self.symbols[x].state

    def state(self, x: int, state: int) -> str:
        return text(self.network.variables[x].states[state])

    def head(self, step: int) -> str:
        """λ_C or π_C, after the child on the arc; or λ_CA and π_AC, after sender and receiver."""
        sender, receiver, arc = self.trace.ends(step)
        named = [sender, receiver] if self.style.subscripts == "both" else [self.trace.arcs.child[arc]]
        gap = "," if any(len(self.upper(x)) > 1 for x in named) else ""
        return rf"\{self.trace.route(step).kind}_{{{gap.join(map(self.upper, named))}}}"

    def about(self, step: int) -> int:
        """The variable whose states a message runs over: always the parent on its arc."""
        return self.trace.arcs.parent[self.trace.ends(step)[2]]

    def joint(self, variables: Iterable[int]) -> str:
        return r"\&".join(map(self.upper, variables))

    def conditional(self, x: int) -> str:
        """P(c | a, b)."""
        return probability([self.lower(x)], lower(self.network, self.network.parents[x]))

    def link_matrix(self, x: int) -> str:
        """P(C | A&B)."""
        return rf"P({self.upper(x)} \mid {self.joint(self.network.parents[x])})"

    def legend(self, variables: Sequence[int]) -> dict[str, str]:
        return legend(self.network, variables, MOST_SYMBOLS + 2)

    def shown(self, logs: Array) -> Array:
        """A λ's figures: as by hand, or normalised."""
        return logs - log_sum(logs) if self.style.figures == "normalised" else logs

    def message(self, step: int) -> Input:
        trace, sender = self.trace, self.trace.ends(step)[0]
        name, logs = self.network.variables[sender].title, trace.log_message(step)
        if sender in trace.evidence.observed:
            source = f"from {trace.evidence.describe(self.network, sender)}"
        elif trace.is_pi(step) and not trace.inputs(step) and sender not in trace.evidence.findings:
            source = f"from {name}'s prior"
        else:
            source = f"from {name}"
        symbol = f"{self.head(step)}({self.upper(self.about(step))})"
        return Input(
            f"step:{step}", trace.route(step).kind, symbol, source, logs if trace.is_pi(step) else self.shown(logs)
        )

    def pi(self, x: int) -> Input:
        parents = self.network.titles(self.network.parents[x])
        source = f"from {listed(parents, most=3)}" if parents else f"{self.network.variables[x].title}'s prior"
        return Input(f"pi:{self.network.names[x]}", "pi", rf"\pi({self.upper(x)})", source, self.trace.log_pi(x))

    def lambda_(self, x: int) -> Input:
        evidence = self.trace.evidence
        sources = [evidence.describe(self.network, x)] if x in evidence.findings else []
        if x not in evidence.observed:
            sources += self.network.titles(y for y in self.network.children[x] if not self.trace.has_nothing_below(y))
        source = f"from {listed(sources, most=3)}" if sources else "no evidence below"
        logs = self.shown(self.trace.log_lambda(x))
        return Input(f"lambda:{self.network.names[x]}", "lambda", rf"\lambda({self.upper(x)})", source, logs)

    def finding(self, x: int) -> Input:
        evidence = self.trace.evidence
        symbol, source = rf"\mathrm{{finding}}({self.upper(x)})", evidence.describe(self.network, x)
        return Input(f"finding:{self.network.names[x]}", "finding", symbol, source, log(evidence.findings[x]))
