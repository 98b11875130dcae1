"""A run of loopy belief propagation as a trace: its steps, iteration after iteration."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from ..model.evidence import Evidence
from ..model.network import Array
from .loopy_run import Run
from .trace import Message, Node, Route, Trace, variable_nodes


class LoopyTrace(Trace):
    """Every message is normalised as it is sent, so its `log_scale` is 0: round a loop its scale would mean nothing.

    The uniform messages of iteration 0 are not in the trace, but have the step numbers up to 0.
    """

    def __init__(self, run: Run, evidence: Evidence, *, parallel: bool) -> None:
        self.run, self.graph, self.parallel = run, run.graph, parallel
        self.network, self.evidence = run.graph.network, evidence
        self._places = lru_cache(4)(lambda t: {k: place for place, k in enumerate(run.orders[t])})

    @cached_property
    def nodes(self) -> Sequence[Node]:
        names, stem = self.network.names, "factor "
        while any(name.startswith(stem) for name in names):
            stem = f"_{stem}"
        nodes = variable_nodes(self.network)
        for table in self.graph.factor_nodes:
            scope, number = self.graph.tables[table].scope, self.graph.factors_in[table][0] + 1
            extra = {"factor": True, "label": f"ψ({', '.join(self.network.titles(scope))})"}
            nodes.append(Node(f"{stem}{number}", tuple(names[x] for x in scope), extra))
        return nodes

    def title(self, node: str) -> str:
        return self._factor_labels.get(node) or self.network[node].title

    def __len__(self) -> int:
        return self.run.iterations * len(self.graph)

    def steps_of(self, t: int) -> range:
        return range((t - 1) * len(self.graph) + 1, t * len(self.graph) + 1)

    def locate(self, step: int) -> tuple[int, int]:
        """A step's iteration, and the number of its message."""
        earlier, place = divmod(step - 1, len(self.graph))
        return earlier + 1, self.run.orders[earlier + 1][place]

    def step_of(self, t: int, k: int) -> int:
        return (t - 1) * len(self.graph) + self._places(t)[k] + 1

    def route(self, step: int) -> Route:
        (t, k), graph, nodes = self.locate(step), self.graph, self.nodes
        kind = ("pi", "lambda")[k % 2] if self.network.directed else "m"
        return Route(kind, nodes[graph.sender[k]].id, nodes[graph.receiver[k]].id, nodes[graph.about[k]].scope, t)

    def message(self, step: int) -> Message:
        t, k = self.locate(step)
        return Message(self.run.moment(t).sweep.sent.values[self.graph.span(k)], 0.0)

    def log_message(self, step: int) -> Array:
        t, k = self.locate(step)
        return self.run.moment(t).sweep.sent.logs[self.graph.span(k)]

    def inputs(self, step: int) -> list[int]:
        """With damping, the last is the message that this one replaces."""
        t, k = self.locate(step)
        replaced = [self.step_of(t - 1, k)] if self.run.given.damping else []
        return [each for each in self.latest(self.needs(k), self.horizon(step)) + replaced if each > 0]

    def needs(self, k: int) -> list[int]:
        """The messages that go into message k. An observed variable ignores those about itself."""
        graph, sender = self.graph, self.graph.sender[k]
        heard = [each for each in graph.into(sender) if each != k ^ 1]
        if sender not in self.evidence.observed:
            return heard
        return [] if graph.about[k] == sender else [each for each in heard if graph.about[each] != sender]

    def horizon(self, step: int) -> int:
        """The last step that had been sent when this one was computed."""
        return step - 1 - (step - 1) % len(self.graph) if self.parallel else step - 1

    def latest(self, messages: Iterable[int], horizon: int) -> list[int]:
        """The last step that sent each of these messages, up to the horizon."""
        t = -(-horizon // max(len(self.graph), 1))
        return [step if (step := self.step_of(t, k)) <= horizon else self.step_of(t - 1, k) for k in messages]

    @cached_property
    def _factor_labels(self) -> dict[str, str]:
        return {node.id: node.extra["label"] for node in self.nodes if node.extra}
