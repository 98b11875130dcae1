"""Netica `.dne` (DNET-1), which is read but not written.

Reads nature nodes with `probs` or a `functable`, with their titles and positions. States come from `states`,
`statetitles`, `levels` or `numstates`. A continuous node that `levels` cut into intervals is read as those intervals.
Early files, in which every row leaves out its last state, are completed. Notes list the constants that were skipped,
and the findings, state titles and equations that were not kept.

Refuses decision, utility, disconnected and time-delayed nodes, continuous nodes without `levels`, a node with no table
(an equation is not evaluated) or with undefined entries, inheritance from `define`, and several networks in one file.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence

import numpy as np

from ..model.errors import InvalidNetwork
from ..model.limits import DEFAULT_LIMITS, Limits
from ..model.network import Array, Network
from ..model.validation import Declaration, check_variable_count, fault
from ..model.wording import counted, quoted
from .blocks import SLASH_COMMENT, STRING, Block, Comments
from .nodes import deterministic, drawn_network, intervals, noted, state_names, unnamed_states, unsupported
from .tables import Tables
from .text import NUMBER, Grammar, bracketed_counts, decode

COMMENTS = Comments(SLASH_COMMENT)
GRAMMAR = Grammar(
    "Netica DNET",
    rf"""
    start: block*
    block: WORD+ HEAD? _body
    record: WORD "=" VALUE? _body
    field: WORD "=" VALUE? ";"
    _body: "{{" (field | record | block)* "}}" ";"?
    WORD: /[^\s(){{}}=;"\/]++/
    HEAD: /\([^(){{}};"\/]*+\)/
    VALUE: /(?:[^=;{{}}"\/]++|{STRING}|{SLASH_COMMENT}|\/(?!\*))++/
    %ignore /\s++|{SLASH_COMMENT}/
    """,
)
NOT_KEPT = {
    "equation": "Equations were not evaluated, and the tables saved with them were read",
    "evidence": "Findings saved in the file were not entered",
    "likelihood": "Likelihood findings saved in the file were not entered",
}


def read(content: bytes, limits: Limits = DEFAULT_LIMITS) -> Network:
    net = _only_network(Block(GRAMMAR.parse(decode(content), limits), COMMENTS))
    nodes, constants = _nodes(net)
    check_variable_count(len(nodes), limits)
    notes = noted("Constants and text boxes were skipped", constants) + _changes(nodes)
    states: dict[str, list[str]] = {}
    tables = Tables(states, limits)
    states |= {node.name: _states(node, tables, notes) for node in nodes}
    early = _is_early(nodes, tables)
    notes += ["The file leaves out the last probability of every row, so each row was completed to 1."] * early
    declared = [_declaration(node, tables, early) for node in nodes]
    return drawn_network(declared, net.text("title") or net.name, notes, limits)


def _only_network(file: Block) -> Block:
    blocks = file.blocks
    if not blocks:
        raise InvalidNetwork("The file holds no bnet.")
    for block in blocks:
        _refuse_inheritance(block)
        if block.kind != "bnet" or block is not blocks[0]:
            raise block.fault(f"the file must hold one bnet and nothing else, but has {quoted(' '.join(block.words))}.")
    return blocks[0]


def _refuse_inheritance(block: Block) -> None:
    if block.words[0] == "define" or block.head.strip():
        raise block.fault(f"{quoted(block.name)} uses inheritance, which cannot be read. Save it again from Netica.")


def _nodes(net: Block) -> tuple[list[Block], list[str]]:
    """The nature nodes, and the names of the constants."""
    nodes, constants = [], []
    for block in net.blocks:
        _refuse_inheritance(block)
        if block.kind == "param":
            raise unsupported(block.name, "disconnected")
        if block.kind != "node" or len(block.words) == 1:
            if any(field in block for field in ("kind", "parents", "probs", "states")):
                raise block.fault(f"{quoted(' '.join(block.words))} is not the word node and a name.")
        elif block.text("kind").upper() == "CONSTANT":
            constants.append(block.name)
        else:
            nodes.append(_nature_node(block))
    return nodes, constants


def _nature_node(node: Block) -> Block:
    if (kind := node.text("kind").lower()) not in ("", "nature"):
        raise unsupported(node.name, kind)
    if set(node.items("delays")) - {"0"}:
        raise unsupported(node.name, "dynamic")
    if _is_continuous(node) and not node.items("levels"):
        raise unsupported(node.name, "continuous")
    return node


def _is_continuous(node: Block) -> bool:
    return node.text("discrete").upper() == "FALSE"


def _changes(nodes: Sequence[Block]) -> list[str]:
    notes = noted("Continuous nodes were read as their intervals", [n.name for n in nodes if _is_continuous(n)])
    titled = [node.name for node in nodes if "states" in node and "statetitles" in node]
    notes += noted("States go by their names, and their titles were not kept", titled)
    for field, what in NOT_KEPT.items():
        notes += noted(what, [node.name for node in nodes if node.text(field)])
    return notes


def _states(node: Block, tables: Tables, notes: list[str]) -> list[str]:
    levels = intervals(node.items("levels")) if _is_continuous(node) else node.items("levels")
    names = node.items("states")
    counts = {len(each) for each in (names, levels) if each}
    declared = unnamed_states(node.name, node.text("numstates"), tables) if "numstates" in node else []
    if len(counts | {len(declared)} - {0}) > 1:
        raise fault(node.name, "has states, levels and numstates that disagree on its number of states.")
    titles = node.items("statetitles")
    given = names or [""] * len(levels or declared or titles)
    return state_names(node.name, notes, given, titles, levels)


def _is_early(nodes: Sequence[Block], tables: Tables) -> bool:
    """Whether every row of every table stands in its own brackets, one number short. Anything less is damage."""
    listed = [node for node in nodes if "probs" in node]
    for node in listed:
        rows, width = tables.shape(node.name, node.items("parents"))
        counts = bracketed_counts(node.value("probs"))
        if len(counts) != rows or set(counts) - {width - 1}:
            return False
    return bool(listed)


def _declaration(node: Block, tables: Tables, early: bool) -> Declaration:
    parents = node.items("parents")
    centres = (block.point("center") for block in node.blocks if block.kind == "visual")
    table, position = _table(node, parents, tables, early), next(filter(None, centres), None)
    return Declaration(node.name, tables.states[node.name], parents, table, node.text("title"), position)


def _table(node: Block, parents: Sequence[str], tables: Tables, early: bool) -> Array:
    name = node.name
    rows, width = tables.shape(name, parents)
    if "probs" in node:
        values = node.numbers("probs", name)
        if not early:
            return tables.flat(name, parents, values)
        if len(values) != rows * (width - 1):
            raise fault(name, f"has a table of {counted(len(values), 'number')} but needs {rows * width:,}.")
        values = values.reshape(rows, width - 1)
        return np.column_stack([values, (1 - values.clip(0, 1).sum(axis=1)).clip(0)])
    if "functable" in node:
        return deterministic(name, parents, _results(node, tables.states[name]), tables)
    raise fault(name, "has an equation but no table. Use Equation to Table." if "equation" in node else "has no table.")


def _results(node: Block, states: Sequence[str]) -> list[int]:
    """A function table gives each result as a state's name, as `#` and its index, or as a value."""
    words, state_at = node.items("functable"), _value_finder(node, len(states))
    index = {state: at for at, state in enumerate(states) if "levels" not in node or _real(state) is None}
    index |= {f"#{at}": at for at in range(len(states))}
    for word in dict.fromkeys(words):
        if word not in index:
            if (value := _real(word)) is None or (state := state_at(value)) is None:
                raise fault(node.name, f"has the result {quoted(word)}, which is not one of its states.")
            index[word] = state
    return [index[word] for word in words]


def _real(word: str) -> float | None:
    return float(word) if re.fullmatch(f"{NUMBER}|[-+]?INFINITY", word) else None


def _value_finder(node: Block, width: int) -> Callable[[float], int | None]:
    """Which state a value falls in. Without levels, a state's value is its index."""
    words = node.items("levels") or [str(at) for at in range(width)]
    levels = [level for level in map(_real, words) if level is not None]
    ascending = sorted(levels)
    if len(levels) < len(words) or (_is_continuous(node) and ascending not in (levels, levels[::-1])):
        raise fault(node.name, "has levels that are not numbers in order.")
    if not _is_continuous(node):
        return {level: at for at, level in enumerate(levels)}.get if len(set(levels)) == len(levels) else lambda _: None
    last, falling = len(levels) - 2, ascending != levels

    def interval(value: float) -> int | None:
        """An interval holds its lower bound, unless an interval of no width holds that."""
        if not ascending[0] <= value <= ascending[-1]:
            return None
        at = min(bisect_left(ascending, value), bisect_right(ascending, value) - 1, last)
        return last - at if falling else at

    return interval
