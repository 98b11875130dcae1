"""The spanning tree built arc by arc, for the player. A frame shows its `pair`, and a skipped one the `path` too."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import networkx as nx

from ..model.wording import counted, listed
from ..replay.frames import Frame, Script
from ..working.latex import figure
from .tree import TIE, Candidate, SpanningTree

MOST_SKIPS = 4
"""Of a longer run of skipped pairs, one frame stands for the weakest."""
CHOOSING = "Strongest pair first"


def tree_script(tree: SpanningTree, root: str | None = None) -> Script:
    frames: list[Frame] = []
    for taken, run in groupby(tree.candidates, lambda each: each.taken):
        pairs = list(run)
        frames += [_added(tree, each) for each in pairs] if taken else _skipped(tree, pairs)
    opening = (
        f"Go through the {counted(len(tree.candidates), 'pair')} from the most dependent down, "
        "and join each unless that would close a loop."
    )
    return Script(opening, [*frames, _directed(tree, root)])


def _frame(tree: SpanningTree, pair: Candidate, kind: str, caption: str, **show: object) -> Frame:
    a, b = tree.cases.names[pair.i], tree.cases.names[pair.j]
    return Frame(
        group=CHOOSING,
        kind=kind,
        label=f"{kind.capitalize()} {a} – {b}",
        caption=f"{kind.capitalize()} {a} – {b}, {figure(pair.bits)} bits: {caption}",
        subject=f"information:{pair.i}:{pair.j}",
        show={"pair": [a, b], **show},
    )


def _added(tree: SpanningTree, pair: Candidate) -> Frame:
    if round(pair.bits, TIE) == 0:
        return _frame(tree, pair, "join", "the data shows no dependency, and the arc only keeps the tree in one piece.")
    tied = (abs(tree.bits - pair.bits) < 10**-TIE).sum() > 2
    tie = " Another pair is just as strong, and the earlier columns go first." * bool(tied)
    return _frame(tree, pair, "join", f"the strongest pair left, and it closes no loop.{tie}")


def _skipped(tree: SpanningTree, run: Sequence[Candidate]) -> Iterator[Frame]:
    shown = run if len(run) <= MOST_SKIPS else run[: MOST_SKIPS - 1]
    for pair in shown:
        path = [tree.cases.names[x] for x in nx.shortest_path(tree.graph, pair.i, pair.j)]
        why = f"they are already joined through {listed(path[1:-1])}, so this arc would close a loop."
        yield _frame(tree, pair, "skip", why, path=path)
    if rest := run[len(shown) :]:
        most, least = figure(rest[0].bits), figure(rest[-1].bits)
        caption = f"Skip {len(rest):,} more pairs, from {most} down to {least} bits: each would close a loop too."
        yield Frame(group=CHOOSING, kind="skip", label=f"Skip {len(rest):,} more", caption=caption)


def _directed(tree: SpanningTree, root: str | None) -> Frame:
    root = tree.cases.names[0] if root is None else root
    caption = (
        f"Point every arc away from the root, {root}. Any root fits the data equally well, "
        "so the arrows say nothing about causes."
    )
    return Frame(group="Directions", kind="direct", label=f"Root {root}", caption=caption)
