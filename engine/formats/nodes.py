"""What the files of graphical editors share: kinds of node, optional state names, titles and a drawing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import networkx as nx
import numpy as np

from ..model.errors import InvalidNetwork
from ..model.limits import Limits
from ..model.network import Array, Network
from ..model.validation import Declaration, build_network, fault
from ..model.wording import counted, listed, quoted
from .names import abridged
from .tables import Tables

ENTRIES_PER_NAME = 10
COLUMN, ROW = 160, 110


def unsupported(name: str, kind: str) -> InvalidNetwork:
    article = "an" if kind.startswith(tuple("aeio")) else "a"
    return fault(name, f"is {article} {kind[:40]} node. Only discrete chance nodes can be read.")


def state_names(name: str, notes: list[str], given: Sequence[str], *fallbacks: Sequence[str]) -> list[str]:
    """Names without padding. An empty one comes from a fallback of the same length, or else is its index."""
    sources = [given, *(each for each in fallbacks if len(each) == len(given))]
    states = [next(filter(None, map(str.strip, names)), str(at)) for at, names in enumerate(zip(*sources, strict=True))]
    uses = Counter(states)
    if len(uses) < len(states):
        notes.append(f"States of {quoted(name)} had the same name, and were numbered.")
    return [f"{state} ({at})" if uses[state] > 1 else state for at, state in enumerate(states, 1)]


def unnamed_states(name: str, count: str, tables: Tables) -> list[str]:
    """As many empty names as a file declares, within the limit on what it may imply."""
    if not (count.isascii() and count.isdigit() and len(count) < 19):
        raise fault(name, f"has {quoted(count)} as its number of states.")
    tables.reserve(name, ENTRIES_PER_NAME * int(count))
    return [""] * int(count)


def intervals(bounds: Sequence[str]) -> list[str]:
    return [low if low == high else f"{low} to {high}" for low, high in pairwise(bounds)]


def deterministic(name: str, parents: Sequence[str], results: Sequence[int], tables: Tables) -> Array:
    """The table whose every row is certain of one state, given by its index."""
    rows, width = tables.shape(name, parents)
    if len(results) != rows:
        raise fault(name, f"has a table of {counted(len(results), 'result')} but needs {rows:,}.")
    tables.reserve(name, rows * (width - 1))
    table = np.zeros((rows, width))
    table[np.arange(rows), results] = 1
    return table


def noted(what: str, names: Sequence[str]) -> list[str]:
    """One note about all these nodes, if there are any."""
    return [f"{what}: {listed([quoted(name) for name in names])}."] if names else []


def drawn_network(declared: Sequence[Declaration], name: str, notes: Sequence[str], limits: Limits) -> Network:
    """Titles go on one line. Those that repeat the name are dropped, as is a position that all nodes share."""
    piled = len(declared) > 1 and len({each.position for each in declared}) == 1
    tidied = [replace(each, label=_label(each), position=None if piled else each.position) for each in declared]
    return build_network(tidied, name=" ".join(name.split()), notes=abridged(notes), limits=limits)


def _label(variable: Declaration) -> str | None:
    label = " ".join((variable.label or "").split())
    return None if label in ("", variable.name) else label


def whole_positions(network: Network) -> list[tuple[int, int]]:
    """Whole-number positions. Editors pile up nodes that have none, so those get a row per generation, underneath."""
    given = {x: each.position for x, each in enumerate(network.variables) if each.position}
    places = {x: (round(across), round(down)) for x, (across, down) in given.items()}
    bottom = max((down for _, down in places.values()), default=0)
    for row, generation in enumerate(nx.topological_generations(network.graph), 1):
        for column, x in enumerate(sorted(x for x in generation if x not in given), 1):
            places[x] = column * COLUMN, bottom + row * ROW
    return [places[x] for x in range(len(network))]
