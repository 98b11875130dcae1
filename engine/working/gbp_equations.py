"""The equations of a region graph in symbols: each region's belief, and the update rule that follows for each link."""

from ..inference.gbp_trace import RegionTrace
from .gbp_pieces import Pieces, Product, divided
from .latex import marked
from .notation import legend
from .sheet import Working

LAST_FIGURES = "The figures listed with the terms are those of the last iteration."


def equation_working(trace: RegionTrace, r: int) -> Working:
    """b_R ∝ Π factors within R × Π messages from outside R into R or a region below it."""
    pieces, label = Pieces(trace, trace.iterations, symbolic=True), trace.label(r)
    working = Working(
        subject=trace.equation_subject(r),
        kind="belief",
        name="Belief equation",
        title=f"Belief equation of {label}",
        meaning=f"The belief of {label} multiplies all that lies within it by every message that crosses into it, "
        "whether that goes to the region itself or to one of its sub-regions. Messages that start within it are left "
        "out, since its own factors already say what they would.",
        legend=legend(trace.network, trace.graph.scopes[r]),
        remarks=[LAST_FIGURES],
    )
    state_belief(working, pieces, r)
    return working


def state_belief(working: Working, pieces: Pieces, r: int) -> Product:
    """Add a region's equation to the rules, and give its right side."""
    product = Product(working, pieces.network.sizes, pieces.of_belief(r))
    working.rules.append(rf"{marked('belief', None, pieces.belief_symbol(r))} \propto {product.tex}")
    return product


def rule_working(trace: RegionTrace, link: int) -> Working:
    """b_R = Σ_{P∖R} b_P, then both sides written out, and then what is left after cancelling."""
    pieces, graph = Pieces(trace, trace.iterations, symbolic=True), trace.graph
    sender, receiver = graph.links[link]
    name, summed = trace.message_name(link), graph.summed_out(link)
    working = Working(
        subject=trace.rule_subject(link),
        kind="m",
        name="Update rule",
        title=f"Update rule for {name}",
        meaning=f"Summing {trace.named(summed)} out of the belief of {trace.label(sender)} must give the belief of "
        f"{trace.label(receiver)}. Write both out, cancel the terms that they share, and solve for {name}.",
        legend=legend(trace.network, graph.scopes[sender]),
        remarks=["Every message starts uniform.", LAST_FIGURES],
    )
    sides = (
        [pieces.belief(receiver)],
        [pieces.belief(sender)],
        pieces.of_belief(receiver),
        pieces.of_belief(sender),
        [pieces.message(link)],
        pieces.of_rule(link),
        map(pieces.message, graph.divisors(link)),
    )
    child, parent, left, right, message, above, below = (Product(working, trace.network.sizes, each) for each in sides)
    over = pieces.over(summed)
    working.rules += [
        f"{child.tex} = {over}{parent.tex}",
        rf"{left.tex} \propto {over}{right.tex}",
        rf"{message.tex} \propto {divided(over + above.tex, below)}",
    ]
    if below.pieces:
        working.remarks.insert(0, f"A message that starts within {trace.label(sender)} does not cancel, so it divides.")
    return working
