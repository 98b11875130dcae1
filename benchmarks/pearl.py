"""Pearl's algorithm beside pyAgrum on polytrees and chains: `python -m benchmarks.pearl`.

Each timed run goes from fresh evidence to every belief, and Belief Lab's keeps its trace.
"""

from collections.abc import Callable
from dataclasses import dataclass

import click

from belieflab.engine import infer, load
from belieflab.engine.inference.result import Window
from tests.networks import chain, random_polytree

from .peers import Comparison, Data, compare, fresh_evidence
from .timing import milliseconds, report, seconds

TARGET = 3
SIZES = 1_000, 10_000
SHAPES: dict[str, Callable[[int], Data]] = {
    "polytree": lambda size: random_polytree(0, size, states=(2, 3, 4), zeros=0, apart=0),
    "chain": chain,
}


@dataclass(frozen=True)
class Measurement:
    """Seconds: `cold` to check the network, compile it and answer once, and `listing` to write out every step."""

    size: int
    cold: float
    listing: float
    warm: Comparison

    def cells(self) -> dict[str, str]:
        return {
            "Nodes": f"{self.size:,}",
            "Load, compile and first answer": milliseconds(self.cold),
            "Listing every step": milliseconds(self.listing),
            "Belief Lab": milliseconds(self.warm.ours),
            "Per node": f"{self.warm.ours / self.size * 1e6:.1f} µs",
            **{name: milliseconds(time) for name, time in self.warm.peers.items()},
            "Ratio to the fastest": f"{self.warm.ratio:.1f}x",
        }


def measure(data: Data, runs: int) -> Measurement:
    cold, network = seconds(lambda: infer(load(data), algorithm="pearl")), load(data)
    cases = fresh_evidence(network, runs + 1)
    result = infer(network, cases[0], algorithm="pearl")
    listing = seconds(lambda: result.to_data(Window()))
    return Measurement(len(network), cold, listing, compare(data, network, cases, "pearl"))


@click.command()
@click.option("--runs", default=5, show_default=True, type=click.IntRange(1), help="Timed runs per network.")
def main(runs: int) -> None:
    """Print median times as a Markdown table, and fail if a ratio is under the target."""
    found = [(shape, measure(build(size), runs)) for shape, build in SHAPES.items() for size in SIZES]
    report([{"Network": shape} | each.cells() for shape, each in found], runs)
    if min(each.warm.ratio for _, each in found) < TARGET:
        raise click.ClickException(f"A ratio is under the target of {TARGET}x.")


if __name__ == "__main__":
    main()
