"""Square Markov fields, which are examples with ids such as `grid:10:0.4:0.3`: size, coupling and field."""

import math
import re
from collections.abc import Sequence
from random import Random

from ..model.errors import Refusal
from ..model.fields import DeclaredFactor, build_field
from ..model.network import Network
from ..model.validation import Declaration
from ..model.wording import quoted

MOST_SIDE = 50
STRONGEST = 5
NUMBER = r"(-?\d{1,3}(?:\.\d{1,6})?)"

PICTURE = """
................
...####.........
...######.......
......###.......
......####......
.......###......
.......####.....
......#####.....
......######....
.....###.###....
....####.####...
....###...###...
...####...####..
..####.....####.
..###.......###.
................
"""


def grid_called(example_id: str) -> Network:
    """Each cell has a field of its own, drawn evenly between −field and field, and the same whatever the size."""
    found = re.fullmatch(rf"grid:(\d{{1,3}}):{NUMBER}:{NUMBER}", example_id, re.ASCII)
    side, coupling, field = map(float, found.groups()) if found else (0, 0, 0)
    if not (2 <= side <= MOST_SIDE and max(abs(coupling), abs(field)) <= STRONGEST):
        raise Refusal(
            f"A grid's id is grid:SIZE:COUPLING:FIELD, with a size from 2 to {MOST_SIDE} and the others "
            f"from -{STRONGEST} to {STRONGEST}, not {quoted(example_id)}."
        )
    rows = [Random(row) for row in range(int(side))]
    return ising([[field * row.uniform(-1, 1) for _ in rows] for row in rows], coupling, f"{side:g}×{side:g} grid")


def noisy_picture() -> Network:
    """A picture of a λ with one pixel in eight flipped. Each cell's own factor is the likelihood of what is seen."""
    flips, noise = Random(5), 1 / 8
    seen = [[(pixel == "#") != (flips.random() < noise) for pixel in row] for row in PICTURE.split()]
    strength = math.log((1 - noise) / noise) / 2
    return ising([[strength if pixel else -strength for pixel in row] for row in seen], 0.7, "Denoising a picture")


def ising(fields: Sequence[Sequence[float]], coupling: float, name: str) -> Network:
    """P(x) ∝ exp(Σ h_i x_i + J Σ x_i x_j), with on = 1 and off = −1. Cells are numbered by rows, from x1."""
    names = {(x, y): f"x{y * len(row) + x + 1}" for y, row in enumerate(fields) for x in range(len(row))}
    alike, unlike = _weights(coupling)
    factors: list[DeclaredFactor] = [([name], _weights(fields[y][x])) for (x, y), name in names.items()]
    factors += [
        ([name, names[beside]], [alike, unlike, unlike, alike])
        for (x, y), name in names.items()
        for beside in ((x + 1, y), (x, y + 1))
        if beside in names
    ]
    cells = [Declaration(name, ["on", "off"], [], [], None, (100.0 * x, 100.0 * y)) for (x, y), name in names.items()]
    return build_field(cells, factors, name=name)


def _weights(strength: float) -> list[float]:
    """e^s and e^−s, to as many figures as the working shows."""
    return [float(f"{math.exp(sign * strength):.4g}") for sign in (1, -1)]
