"""From a CSV file to its spanning tree with tables, beside pgmpy: `python -m benchmarks.learning`.

pgmpy comes with the `bench` extra. It is timed once, reading with pandas and finding the tree without its tables.
"""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import pandas as pd
from pgmpy.estimators import TreeSearch

from belieflab.engine import load
from belieflab.engine.learning import learn, sample_cases, write_cases
from tests.networks import random_polytree

from .timing import milliseconds, race, report, seconds

ROWS, COLUMNS = 100_000, 30
MOST_SECONDS = 2
MOST_GROWTH = 13
"""How many times as long ten times the rows may take."""

Tree = set[frozenset[str]]


def ours(path: Path) -> Tree:
    return _tree((parent, each.name) for each in learn(path).network.variables for parent in each.parents)


def pgmpy(path: Path) -> Tree:
    frame = pd.read_csv(path, dtype="category")
    return _tree(TreeSearch(frame, root_node=frame.columns[0]).estimate(show_progress=False).edges())


def _tree(arcs: Iterable[tuple[str, str]]) -> Tree:
    return set(map(frozenset, arcs))


@click.command()
@click.option("--runs", default=3, show_default=True, type=click.IntRange(1), help="Timed runs per file.")
def main(runs: int) -> None:
    """Print median times as a Markdown table, and fail if a target is missed or the trees differ."""
    network = load(random_polytree(0, COLUMNS, states=(2, 3, 4), zeros=0, apart=0, most_parents=1))
    with TemporaryDirectory() as folder:
        small, large = Path(folder, "small.csv"), Path(folder, "large.csv")
        for path, rows in (small, ROWS), (large, 10 * ROWS):
            path.write_bytes(write_cases(sample_cases(network, rows)))
        trees = [ours(small)]
        times = race({"ours": ours, "tenfold": lambda _: ours(large)}, [small] * runs)
        times["pgmpy"] = seconds(lambda: trees.append(pgmpy(small)))
    if trees[0] != trees[1]:
        raise click.ClickException("The trees differ.")
    growth = times["tenfold"] / times["ours"]
    row = {
        "File": f"{ROWS:,} rows of {COLUMNS} columns",
        "Belief Lab": milliseconds(times["ours"]),
        "pgmpy": milliseconds(times["pgmpy"]),
        "Ratio": f"{times['pgmpy'] / times['ours']:.1f}x",
        "Ten times the rows": milliseconds(times["tenfold"]),
        "Growth": f"{growth:.1f}x",
    }
    report([row], runs)
    if times["ours"] > MOST_SECONDS or growth > MOST_GROWTH:
        raise click.ClickException(f"The targets are {MOST_SECONDS} s, and growth of at most {MOST_GROWTH}x.")


if __name__ == "__main__":
    main()
