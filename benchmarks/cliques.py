"""Exact inference beside pyAgrum: `python -m benchmarks.cliques [FILE.bif ...]`.

Each timed run goes from fresh evidence to every belief, and Belief Lab's keeps its trace.
"""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import geometric_mean

import click

from belieflab.engine import infer, load
from belieflab.engine.formats.native import to_data
from tests.networks import with_random_tables

from .peers import Data, compare, fresh_evidence
from .timing import milliseconds, report, seconds

TARGET = 2
SIZES = 10, 30, 100, 300, 500


def generated(size: int) -> Data:
    """Each variable has two to four states, and one to three parents among the twelve before it."""
    rng = Random(size)
    parents = [rng.sample(range(max(x - 12, 0), x), min(x, rng.randint(1, 3))) for x in range(size)]
    network: Data = with_random_tables(rng, parents, (2, 3, 4), 0)
    return network


def measure(name: str, data: Data, runs: int) -> tuple[float, dict[str, str]]:
    network = load(data)
    compiling = seconds(lambda: infer(network))
    found = compare(data, network, fresh_evidence(network, runs + 1), "auto")
    return found.ratio, {
        "Network": name,
        "Variables": f"{len(network):,}",
        "Compile and first answer": milliseconds(compiling),
        "Belief Lab": milliseconds(found.ours),
        "pyAgrum's fastest": milliseconds(found.peers[found.fastest]),
        "Which": found.fastest,
        "Ratio": f"{found.ratio:.1f}x",
    }


@click.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--runs", default=15, show_default=True, type=click.IntRange(1), help="Timed runs per network.")
def main(files: Sequence[Path], runs: int) -> None:
    """Race on these files, or else on generated networks, and fail if a ratio is under the target."""
    given: dict[str, Data] = {path.stem: to_data(load(path)) for path in files}
    networks = given or {f"generated {n}": generated(n) for n in SIZES}
    ratios, rows = zip(*(measure(name, data, runs) for name, data in networks.items()), strict=True)
    report(rows, runs)
    click.echo(f"\nGeometric mean: {geometric_mean(ratios):.1f}x")
    if min(ratios) < TARGET:
        raise click.ClickException(f"A ratio is under the target of {TARGET}x.")


if __name__ == "__main__":
    main()
