"""A loopy run as it stood at one moment, for a working to read."""

from collections.abc import Iterable

from ..inference.loopy_trace import LoopyTrace
from ..model.network import Array


class View:
    """The messages once step `horizon` had been sent. That is within iteration `t`, or just before it.

    The uniform messages that a run starts with have the steps up to 0, and the subjects `start:1` and so on.
    """

    def __init__(self, trace: LoopyTrace, t: int, horizon: int) -> None:
        self.trace, self.horizon, self.moment = trace, horizon, trace.run.moment(t)
        self.network, self.evidence, self.graph = trace.network, trace.evidence, trace.graph

    @property
    def prefix(self) -> str:
        """What the subjects of variables start with at this moment."""
        whole, part = divmod(self.horizon, len(self.graph)) if len(self.graph) else (self.moment.t, 0)
        return f"after:{self.horizon}:" if part else f"at:{whole}:"

    def subject(self, step: int) -> str:
        return f"step:{step}" if step > 0 else f"start:{step + len(self.graph)}"

    def age(self, step: int) -> str:
        return f"in iteration {self.trace.locate(step)[0]:,}" if step > 0 else "uniform at the start"

    def latest(self, messages: Iterable[int]) -> list[int]:
        return self.trace.latest(messages, self.horizon)

    def inputs(self, step: int) -> list[int]:
        """Those that the rule reads, uniform ones included."""
        return self.trace.latest(self.trace.needs(self.trace.locate(step)[1]), self.trace.horizon(step))

    def log_sent(self, step: int) -> Array:
        t, k = self.trace.locate(step)
        return (self.moment.sweep.sent if t == self.moment.t else self.moment.old).logs[self.graph.span(k)]

    def log_computed(self, step: int) -> Array:
        """A message of this iteration, before damping."""
        return self.moment.sweep.computed.logs[self.graph.span(self.trace.locate(step)[1])]
