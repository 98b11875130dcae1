"""How a run on a join tree reads as a trace. Clique tables are not kept: they are rebuilt from the messages."""

from collections.abc import Sequence
from functools import cached_property

from ..model.evidence import Evidence
from ..model.network import Array, Factor, Network
from .arithmetic import log
from .factors import log_product
from .jointree_compiled import Rooted
from .jointree_kernel import Run
from .jointree_outline import Event, Outline
from .trace import Message, Node, Route, Trace


class JoinTreeTrace(Trace):
    def __init__(self, network: Network, evidence: Evidence, rooted: Rooted, run: Run) -> None:
        self.network, self.evidence, self.rooted, self.run = network, evidence, rooted, run
        self.tree = rooted.tree

    @cached_property
    def outline(self) -> Outline:
        return self.rooted.kept(Outline, self.network, self.tree)

    @property
    def nodes(self) -> Sequence[Node]:
        return self.outline.nodes

    def __len__(self) -> int:
        return 2 * (len(self.tree.scopes) - len(self.tree.roots))

    def title(self, node: str) -> str:
        return self.outline.labels[self.outline.index[node]]

    def route(self, step: int) -> Route:
        return self.outline.routes[step - 1]

    def message(self, step: int) -> Message:
        return self._messages[step - 1]

    def inputs(self, step: int) -> list[int]:
        """All that the sender has heard. A π cites its receiver's own λ too, which is part of the posterior."""
        outline, sent = self.outline, self.outline.sent[step - 1]
        steps = [outline.lambda_step[child] for child in outline.heard[sent.sender]]
        return [*steps, outline.pi_step[sent.sender]] if sent.is_pi and sent.sender in outline.pi_step else steps

    @property
    def events(self) -> Sequence[Event]:
        return [*self.outline.construction, *self.entered]

    @property
    def entered(self) -> list[Event]:
        """Each finding goes into the first clique that holds its variable."""
        ids, names, first = self.outline.ids, self.network.names, self.tree.first
        return [{"kind": "enter", "node": ids[first[x]], "variable": names[x]} for x in self.evidence.findings]

    @property
    def log_evidence(self) -> float:
        return self.run.log_total if self.evidence.findings or not self.network.directed else 0.0

    def findings_in(self, k: int) -> list[int]:
        return [x for x in self.tree.r[k] if x in self.evidence.findings]

    def log_message(self, step: int) -> Array:
        """The logarithms of a step's figures by hand."""
        sent = self.outline.sent[step - 1]
        return self.run.log_pi(sent.child) if sent.is_pi else self.run.log_lambda(sent.child)

    def log_potential(self, k: int) -> Array:
        """ln of clique k's initial potential."""
        return log_product(self.tree.sizes, self.tree.scopes[k], self._tables(k))

    def log_collected(self, k: int, heard: Sequence[int] | None = None) -> Array:
        """ln of clique k's table once it has its findings and the λ's of these children, by default all."""
        children = self.tree.children[k] if heard is None else heard
        findings = [Factor((x,), log(self.evidence.findings[x])) for x in self.findings_in(k)]
        lambdas = [Factor(self.tree.s[child], self.run.log_lambda(child)) for child in children]
        return log_product(self.tree.sizes, self.tree.scopes[k], [*self._tables(k), *findings, *lambdas])

    def _tables(self, k: int) -> list[Factor]:
        factors = [self.rooted.factors[x] for x in self.outline.tables[k]]
        return [Factor(scope, log(values)) for scope, values in factors]

    @cached_property
    def _messages(self) -> list[Message]:
        both = [(values, log_sums.tolist()) for values, log_sums in self.run.messages()]
        bounds = [0, *self.run.kernel.separators.segments.sizes.cumsum().tolist()]
        found = ((*both[sent.is_pi], sent.child) for sent in self.outline.sent)
        return [Message(values[bounds[k] : bounds[k + 1]], log_sums[k]) for values, log_sums, k in found]
