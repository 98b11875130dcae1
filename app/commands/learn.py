"""`belieflab learn`."""

from collections.abc import Sequence
from pathlib import Path

import click

from belieflab.engine import learning, load, save
from belieflab.engine.formats import write_network

from .output import tell, wrote


@click.command()
@click.argument("data", metavar="DATA.csv")
@click.option("--out", metavar="FILE", help="Save in the format that its extension says. Otherwise JSON is printed.")
@click.option("--root", metavar="COLUMN", help="The tree's root. By default, the first column.")
@click.option("--structure", metavar="NETWORK", help="Learn tables for this file's or example's arcs, not for a tree.")
@click.option("--pseudo-count", default=0.0, type=click.FloatRange(0), help="Added to every count.")
@click.option("--leave-out", multiple=True, metavar="COLUMN")
@click.option("--keep", multiple=True, metavar="COLUMN", help="Use identifiers or continuous numbers as they are.")
@click.option("--bins", multiple=True, metavar="COLUMN=COUNT", help="Put numbers in this many bins.")
@click.option("--header-line", type=click.IntRange(0), help="The line that names the columns, or 0 if none does.")
@click.option("--seed", default=0, type=click.IntRange(0), help="For EM's start, if a variable has no column.")
def learn(
    data: str,
    out: str | None,
    root: str | None,
    structure: str | None,
    pseudo_count: float,
    leave_out: Sequence[str],
    keep: Sequence[str],
    bins: Sequence[str],
    header_line: int | None,
    seed: int,
) -> None:
    """Learn the spanning tree of the cases in DATA.csv, and its tables."""
    if root and structure:
        raise click.UsageError("Give --root or --structure, not both.")
    cases = learning.load_cases(
        data, header_line=header_line, leave_out=leave_out, keep=keep, bins=learning.read_bins(bins)
    )
    given = load(structure) if structure else None
    learned = learning.learn(
        cases, structure=given, root=root, pseudo_count=pseudo_count, seed=seed, name=Path(data).stem
    )
    tell([*learned.notes, *(save(learned.network, out) if out else [])])
    if out:
        click.echo("\n".join(_summary(learned)))
        wrote(out)
    else:
        click.echo(write_network(learned.network, ".json")[0], nl=False)


def _summary(learned: learning.Learned) -> list[str]:
    network, tree = learned.network, learned.tree
    return [
        f"{network.names[u]} -> {network.names[x]}" + (f"  {tree.bits[u, x]:.4g} bits" if tree else "")
        for x in network.order
        for u in network.parents[x]
    ] + [f"ln P(data) = {learned.fit.log_likelihood[-1]:.8g}"]
