"""The pieces that generalised BP's equations multiply: factors, findings and messages, as symbols and as numbers."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..inference.arithmetic import log_sum
from ..inference.factors import entry_at, log_product
from ..inference.gbp_trace import RegionTrace
from ..model.network import Array, Factor
from ..structure.triangulation import Scope
from .equations import finding_input
from .field_factors import factor_input
from .notation import MOST_NAMED, lower
from .sheet import Input, Working
from .symbols import factor_symbol, subscript
from .terms import Term, fold, written_out


class Piece(NamedTuple):
    """An input whose figures are over `scope`."""

    source: Input
    scope: Scope


class Pieces:
    """Those of a run after iteration t. If `symbolic`, they lead to equations and rules instead of numbers."""

    def __init__(self, trace: RegionTrace, t: int, *, symbolic: bool = False) -> None:
        self.trace, self.t, self.symbolic = trace, t, symbolic
        self.network, self.graph = trace.network, trace.graph
        self.prefix = "" if t == trace.iterations else f"at:{t}:"

    def of_belief(self, r: int) -> list[Piece]:
        return [*self.local(r), *map(self.message, self.graph.entering(r))]

    def of_rule(self, link: int) -> list[Piece]:
        """What the sender's belief has, and the receiver's has not."""
        sender, receiver = self.graph.links[link]
        kept = set(self.graph.scopes[receiver])
        local = [piece for piece in self.local(sender) if not kept.issuperset(piece.scope)]
        return [*local, *map(self.message, self.graph.multipliers(link))]

    def local(self, r: int) -> list[Piece]:
        found = [x for x in self.graph.scopes[r] if x in self.trace.evidence.findings]
        return [*map(self.factor, self.trace.layout.factors[r]), *map(self.finding, found)]

    def factor(self, a: int) -> Piece:
        source, scope = factor_input(self.network, a + 1), self.network.factors[a].scope
        symbol = source.symbol if self.network.directed else factor_symbol(self.network, scope)
        return Piece(replace(source, symbol=symbol), scope)

    def finding(self, x: int) -> Piece:
        return Piece(finding_input(self.trace, x, rf"\mathrm{{finding}}_{{{subscript(self.network, [x])}}}"), (x,))

    def message(self, link: int) -> Piece:
        trace, (sender, receiver) = self.trace, self.graph.links[link]
        subject = f"step:{trace.step_of(link, self.t)}" if self.t and not self.symbolic else trace.rule_subject(link)
        source = f"from {trace.label(sender)} " + (f"in iteration {self.t:,}" if self.t else "at the start: uniform")
        logs, names = trace.log_message(link, self.t), trace.nodes[receiver].scope
        message = Input(subject, "m", self.message_symbol(link), source, logs, names, trace.ends(link))
        return Piece(message, self.graph.scopes[receiver])

    def undamped(self, link: int) -> Piece:
        """What the link's rule asked for."""
        message, scope = self.message(link)
        symbol, source = self.asked_symbol(link), message.source + ", before damping" * bool(self.trace.rules.damping)
        return Piece(replace(message, symbol=symbol, source=source, logs=self.trace.log_asked(link, self.t)), scope)

    def belief(self, r: int) -> Piece:
        trace, node = self.trace, self.trace.nodes[r]
        subject = trace.equation_subject(r) if self.symbolic else f"{self.prefix}region:{node.id}"
        logs, source = trace.log_belief(r, self.t), f"the belief of {trace.label(r)}"
        belief = Input(subject, "belief", self.belief_symbol(r), source, logs - log_sum(logs), node.scope)
        return Piece(belief, self.graph.scopes[r])

    def belief_symbol(self, r: int) -> str:
        return f"b_{{{subscript(self.network, self.graph.scopes[r])}}}"

    def message_symbol(self, link: int, letter: str = "m") -> str:
        summed, kept = self.graph.summed_out(link), self.graph.scopes[self.graph.links[link].receiver]
        return rf"{letter}_{{{subscript(self.network, summed)} \to {subscript(self.network, kept)}}}"

    def asked_symbol(self, link: int) -> str:
        return self.message_symbol(link, r"\hat m" if self.trace.rules.damping else "m")

    def over(self, scope: Scope) -> str:
        """Σ over these variables."""
        states = lower(self.network, scope[:MOST_NAMED]) + [r"\dots"] * (len(scope) > MOST_NAMED)
        return rf"\sum_{{{', '.join(states)}}} " if scope else ""


class Product:
    """Pieces multiplied. The working cites each that is written out, once."""

    def __init__(self, working: Working, sizes: Sequence[int], pieces: Iterable[Piece]) -> None:
        self.working, self.sizes, self.pieces = working, sizes, list(pieces)
        self.cited = [self._cite(self.pieces[i].source) for i in written_out(range(len(self.pieces)))]

    def _cite(self, source: Input) -> int:
        subjects = [each.subject for each in self.working.inputs]
        return subjects.index(source.subject) if source.subject in subjects else self.working.cite(source)

    @property
    def tex(self) -> str:
        marks = [self.working.mark(index, self.working.inputs[index].symbol) for index in self.cited]
        rest = len(self.pieces) - len(marks)
        return r"\,\allowbreak ".join(marks + [rf"\cdots\text{{({rest:,} more)}}"] * bool(rest)) or "1"

    def logs(self, scope: Scope) -> Array:
        return log_product(self.sizes, scope, (Factor(piece.scope, piece.source.logs) for piece in self.pieces))

    def term(self, states: dict[int, int]) -> Term:
        """With the variables in these states."""
        entries = [entry_at(self.sizes, piece.scope, states) for piece in self.pieces]
        logs = np.array([piece.source.logs[entry] for piece, entry in zip(self.pieces, entries, strict=True)])
        return fold("product", range(len(logs)), lambda i: self.working.number(self.cited[i], entries[i]), logs)


def divided(above: str, below: Product) -> str:
    if not below.pieces:
        return above
    return rf"{above} \,\big/\,\allowbreak " + (below.tex if len(below.pieces) == 1 else f"({below.tex})")
