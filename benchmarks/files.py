"""From a file to the first answer: `python -m benchmarks.files FOLDER`.

FOLDER holds the bnlearn repository's alarm, pathfinder, water and munin, each as `.bif`.
"""

from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import click
import httpx
import numpy as np
import pyagrum as gum

from belieflab.engine import infer, load

from .chromium import serving
from .timing import milliseconds, race, report, seconds

SERVED, SERVED_TARGET = "alarm", 0.1
RACED = "pathfinder", "water", "munin"
AGREEMENT = 1e-5  # pyAgrum reads BIF in single precision, and does not rescale rows


def ours(path: Path) -> list[Any]:
    return [list(belief.values()) for belief in infer(load(path)).beliefs.values()]


def theirs(path: Path, engine_type: Any) -> list[Any]:
    model = gum.loadBN(str(path))
    engine = engine_type(model)
    engine.makeInference()
    return [engine.posterior(x).toarray() for x in range(model.size())]


def raced(path: Path, runs: int) -> tuple[float, dict[str, str]]:
    """Every run reads the file and compiles the network anew."""
    peers = {
        "Lazy propagation": partial(theirs, engine_type=gum.LazyPropagation),
        "Shafer-Shenoy": partial(theirs, engine_type=gum.ShaferShenoyInference),
    }
    for peer in peers.values():
        np.testing.assert_allclose(np.concatenate(peer(path)), np.concatenate(ours(path)), rtol=0, atol=AGREEMENT)
    times = race({"ours": ours, **peers}, [path] * runs)
    fastest = min(peers, key=times.__getitem__)
    ratio = times[fastest] / times["ours"]
    return ratio, {
        "Network": path.stem,
        "Belief Lab": milliseconds(times["ours"]),
        "pyAgrum's fastest": milliseconds(times[fastest]),
        "Which": fastest,
        "Ratio": f"{ratio:.1f}x",
    }


def served(path: Path, runs: int) -> list[float]:
    """The time to upload the file and get every belief with the trace, on each run."""

    def first_answer() -> None:
        imported = client.post("import", params={"filename": path.name}, content=path.read_bytes())
        network = imported.raise_for_status().json()["network"]
        network["name"] = f"Run {len(laps)}"  # so that the server has nothing compiled for it
        client.post("infer", json={"network": network}).raise_for_status().json()

    laps: list[float] = []
    with serving() as origin, httpx.Client(base_url=f"{origin}/api/v1/", trust_env=False) as client:
        for _ in range(runs):
            laps.append(seconds(first_answer))
    return laps


@click.command()
@click.argument("folder", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--runs", default=5, show_default=True, type=click.IntRange(1), help="Timed runs per network.")
def main(folder: Path | None, runs: int) -> None:
    """Time the networks in FOLDER, and fail if a target is missed."""
    if folder is None:
        click.echo("Nothing was timed: give the folder that holds the bnlearn networks as .bif files.")
        return
    paths = {name: folder / f"{name}.bif" for name in (SERVED, *RACED)}
    if missing := [path.name for path in paths.values() if not path.is_file()]:
        raise click.ClickException(f"The folder lacks {', '.join(missing)}.")
    laps = served(paths[SERVED], runs)
    ratios, rows = zip(*(raced(paths[name], runs) for name in RACED), strict=True)
    report(rows, runs)
    click.echo(f"\n{SERVED} in a running server: {milliseconds(median(laps))} ({milliseconds(laps[0])} the first time)")
    if median(laps) > SERVED_TARGET:
        raise click.ClickException(f"{SERVED} took longer than the target of {milliseconds(SERVED_TARGET)}.")
    if min(ratios) < 1:
        raise click.ClickException("pyAgrum was faster on a network.")


if __name__ == "__main__":
    main()
