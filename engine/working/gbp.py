"""The working of generalised BP: what can be asked for."""

from collections.abc import Callable

from ..inference.gbp_trace import RegionTrace
from ..model.errors import Refusal
from ..model.wording import quoted
from ..structure.regions import Link
from .equations import finding_working
from .field_factors import factor_working
from .gbp_equations import equation_working, rule_working
from .gbp_numbers import belief_working, region_working, step_working
from .gbp_pieces import Pieces
from .sheet import Style, Working
from .subjects import answer, find_number, find_step


def explain_gbp(trace: RegionTrace, subject: str, style: Style) -> Working:
    """`region:R5` and `belief:x5` are those at the end, and `at:3:region:R5` is that after iteration 3."""
    network, start = trace.network, style.start

    def beliefs(t: int) -> dict[str, Callable[[str], Working]]:
        return {
            "region": lambda which: region_working(Pieces(trace, t), _find_region(trace, which), start),
            "belief": lambda name: belief_working(Pieces(trace, t), network.find(name), start),
        }

    def given() -> dict[str, Callable[[str], Working]]:
        return {
            "finding": lambda name: finding_working(trace, network.find(name), start),
            "factor": lambda which: factor_working(network, which, start),
        }

    def earlier(which: str) -> Working:
        number, _, inner = which.partition(":")
        return answer(inner, beliefs(find_number("iteration", number, range(trace.iterations + 1))) | given())

    return answer(
        subject,
        {
            "equation": lambda which: equation_working(trace, _find_region(trace, which)),
            "rule": lambda which: rule_working(trace, _find_link(trace, which)),
            "step": lambda which: step_working(trace, find_step(trace, which), start),
            **beliefs(trace.iterations),
            **given(),
            "at": earlier,
        },
    )


def _find_region(trace: RegionTrace, which: str) -> int:
    if which not in trace.index:
        raise Refusal(f"There is no region {quoted(which)}: regions run from R1 to R{len(trace.graph)}.")
    return trace.index[which]


def _find_link(trace: RegionTrace, which: str) -> int:
    sender, _, receiver = which.partition(":")
    link = Link(_find_region(trace, sender), _find_region(trace, receiver))
    if link not in trace.graph.link_number:
        raise Refusal(f"There is no link from {sender} to {receiver}: a link goes to a direct sub-region.")
    return trace.graph.link_number[link]
