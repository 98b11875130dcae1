"""The working of any figure of a simplification, by subject.

kl                    KL(original ‖ simplified)
dependency:N:NAME     the mutual information on the arc from a variable's Nth parent, counting from 0
cost:N:NAME           the divergence that averaging that arc away would make
table:ROW:NAME        a row of a table that a change made
error:NAME            the error in a belief
before:…, after:…     any subject of inference, in the original or the simplified network
prior:…               the same in the simplified network, with no evidence
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ..inference import infer
from ..learning import Cases
from ..model.errors import Refusal
from ..model.evidence import Findings
from ..model.limits import Budget
from ..model.network import Network
from ..model.wording import quoted
from ..working import explain
from ..working.sheet import Style, Working
from ..working.subjects import answer
from .beliefs import belief_errors, error_working
from .changes import Change
from .divergence import divergence
from .divergence_working import divergence_working
from .dropping import drop_arc
from .pairing import check_pair
from .ranking import dependency_working


def explain_simplifying(
    original: Network,
    simplified: Network,
    subject: str,
    *,
    evidence: Findings | None = None,
    cases: Cases | None = None,
    change: Callable[[], Change] | None = None,
    start: int = 0,
    budget: Budget | None = None,
) -> Working:
    """`change` makes the next change to `simplified`. It is called only for a table's working."""
    check_pair(original, simplified)

    def inferred(prefix: str, network: Network, findings: Findings | None, which: str) -> Working:
        working = explain(infer(network, findings, budget=budget), which, Style(start=start))
        working.rename(lambda inner: f"{prefix}:{inner}")
        return working

    def dependency(which: str) -> Working:
        return dependency_working(simplified, *_arc(simplified, which), cases, start=start, budget=budget)

    def cost(which: str) -> Working:
        parent, child = _arc(simplified, which)
        dropped = drop_arc(simplified, parent, child, budget=budget).network
        working = divergence_working(divergence(simplified, dropped, budget=budget), start)
        title = f"KL divergence if {simplified[parent].title} → {simplified[child].title} is dropped"
        meaning = "P is the network as it stands, and Q is the same with this arc averaged away."
        return replace(working, subject=subject, title=title, meaning=meaning)

    def table(which: str) -> Working:
        if change is None:
            raise Refusal("The working of a new table needs the change that made it.")
        row, name = _numbered(which)
        return change().working(name, row, start)

    def error(name: str) -> Working:
        return error_working(original, belief_errors(original, simplified, evidence, budget=budget), name, start)

    topics: dict[str, Callable[[str], Working]] = {
        "kl": lambda _: divergence_working(divergence(original, simplified, budget=budget), start),
        "dependency": dependency,
        "cost": cost,
        "table": table,
        "error": error,
        "before": partial(inferred, "before", original, evidence),
        "after": partial(inferred, "after", simplified, evidence),
        "prior": partial(inferred, "prior", simplified, None),
    }
    return answer(subject, topics)


def _arc(network: Network, which: str) -> tuple[str, str]:
    number, child = _numbered(which)
    if number >= len(network[child].parents):
        raise Refusal(f"{quoted(child)} has no parent number {number}, counting from 0.", [child])
    return network[child].parents[number], child


def _numbered(which: str) -> tuple[int, str]:
    number, _, name = which.partition(":")
    if not (number.isdecimal() and len(number) < 10):
        raise Refusal(f"The subject needs a number and a variable, as in '0:D', not {quoted(which)}.")
    return int(number), name
