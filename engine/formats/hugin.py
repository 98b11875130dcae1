"""Hugin `.net`, as Hugin, SamIam, UnBBayes, GeNIe, bnlearn and pyAgrum write it.

Reads discrete chance nodes, at the top level or in a single `class`, with their labels and positions (the file's y
points up). States without names take them from `state_values`. `experience` and `fading` tables are not probabilities
and are passed over. Where a potential has an expression, the table saved beside it is read, with a note.

Refuses decision, utility, function, continuous and temporal nodes, instances of other classes, a potential over
several children, and a node with no `data`.

Writes Bayesian networks. Names become identifiers, with the original as the label. States and labels keep any text
but control characters and double quotes, and states are numbered if they differ only past their ASCII beginnings.
Positions are rounded, and nodes that have none are set out in rows.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..model.limits import DEFAULT_LIMITS, Limits
from ..model.network import Network, Variable
from ..model.validation import Declaration, check_variable_count, fault
from ..model.wording import counted, quoted
from .blocks import STRING, Block, Comments, items
from .names import Written, abridged, identifier, one_line, respelled, titled
from .nodes import drawn_network, intervals, noted, state_names, unsupported, whole_positions
from .tables import Tables, by_variable
from .text import Grammar, bracketed_counts, decode, spelled

COMMENTS = Comments(r"%[^\n]*+")
# A value holds `=` only in a comparison, and `;` only in an interval that pyAgrum left without quotes: [0;1.5[
GRAMMAR = Grammar(
    "Hugin NET",
    rf"""
    start: (field | block)*
    block: WORD+ (":" ORIGIN)? HEAD? "{{" (field | block)* "}}" ";"?
    field: WORD "=" VALUE ";"
    WORD: /[^\s(){{}}|=;:"%]++/
    ORIGIN: /[^\s(){{}}|=;:"%]++/
    HEAD: /\((?:[^(){{}}"%]++|{COMMENTS.pattern})*+\)/
    VALUE: /(?:[<>!=]=|[<>!]|[^<>!=;{{}}"%]++|{STRING}|{COMMENTS.pattern}|;(?=[-+.\w]++[\[\]]))++/
    %ignore /\s++|{COMMENTS.pattern}/
    """,
)
CHANCE_KINDS = {"node", "discrete node"}
KEYWORDS = {"class", "continuous", "data", "decision", "discrete", "experience", "function", "instance", "net", "node"}
KEYWORDS |= {"potential", "temporal", "utility"}


def read(content: bytes, limits: Limits = DEFAULT_LIMITS) -> Network:
    name, blocks = _contents(Block(GRAMMAR.parse(decode(content), limits), COMMENTS))
    nodes = [_chance_node(block) for block in blocks if block.words not in (["net"], ["potential"])]
    check_variable_count(len(nodes), limits)
    notes: list[str] = []
    tables = Tables({node.name: _states(node, notes) for node in nodes}, limits)
    potentials = by_variable(((_family(b)[0], b) for b in blocks if b.words == ["potential"]), tables.states)
    declared = [_declaration(node, potentials[node.name], tables) for node in nodes]
    modelled = [child for child, potential in potentials.items() if "model_data" in potential]
    notes += noted("Expressions were not evaluated, and the tables saved with them were read", modelled)
    return drawn_network(declared, name, notes, limits)


def _contents(file: Block) -> tuple[str, list[Block]]:
    """The network's name and its blocks."""
    blocks = file.blocks
    classes = [block for block in blocks if block.kind == "class"]
    if not classes:
        return next((block.text("name") for block in blocks if block.words == ["net"]), ""), blocks
    if len(blocks) > 1:
        raise classes[-1].fault(f"class {quoted(classes[-1].name)} is not alone in the file. Save a flat network.")
    return classes[0].name, classes[0].blocks


def _chance_node(block: Block) -> Block:
    if len(block.words) == 1 or not {"node", "decision", "utility", "function", "instance"} & set(block.words[:-1]):
        raise block.fault(f"{quoted(' '.join(block.words))} is not a node or a potential.")
    if block.words[0] == "node" and len(block.words) > 2:
        raise block.fault(f"the name {quoted(' '.join(block.words[1:]))} has a space, which the format does not allow.")
    if block.kind not in CHANCE_KINDS:
        raise unsupported(block.name, block.kind.removeprefix("discrete ").removesuffix(" node"))
    if block.origin:
        raise unsupported(block.name, "temporal")
    return block


def _states(node: Block, notes: list[str]) -> list[str]:
    values, subtype = node.items("state_values"), node.text("subtype")
    implied = {"boolean": ["false", "true"], "interval": intervals(values)}.get(subtype, values)
    return state_names(node.name, notes, node.items("states") or implied, implied)


def _family(potential: Block) -> tuple[str, list[str]]:
    children, _, parents = potential.head.partition("|")
    if len(names := items(children)) != 1:
        raise potential.fault(f"a potential must be for one variable, not {quoted(children.strip())}.")
    return names[0], items(parents)


def _declaration(node: Block, potential: Block, tables: Tables) -> Declaration:
    name = node.name
    if "data" not in potential:
        modelled = "model_data" in potential
        raise fault(name, "has an expression but no table. Save it with its table." if modelled else "has no table.")
    _, parents = _family(potential)
    table = tables.flat(name, parents, potential.numbers("data", name))
    _check_brackets(name, potential.value("data"), len(tables.states[name]))
    at = node.point("position")
    return Declaration(name, tables.states[name], parents, table, node.text("label"), at and (at[0], 0 - at[1]))


def _check_brackets(name: str, data: str, width: int) -> None:
    """Brackets are optional, but a pair holds whole rows."""
    for count in bracketed_counts(data):
        if count % width:
            raise fault(name, f"has {width:,} states, but its table brackets {counted(count, 'number')} as a row.")


def write(network: Network) -> Written:
    network.require_directed("A Hugin .net file")
    variables, notes = respelled(network, _identifier, _text)
    numbered = []
    for x, each in enumerate(variables):
        if _begin_alike(each.states):
            variables[x] = _numbered(each)
            what = f"States of {quoted(network.names[x])} were numbered for programs that read only ASCII"
            numbered += noted(what, network.variables[x].states)
    name, renamed = titled(network, _text)
    labels = [each.label for each in variables if each.label and _text(each.label) != each.label]
    changed = [f"The label {quoted(label)} is saved as {quoted(_text(label))}." for label in labels]
    blocks = [_block("net", "node_size = (100 40);", *[f"name = {_string(name)};"] * bool(name))]
    blocks += map(_node, variables, whole_positions(network))
    for each, parents in zip(variables, network.parents, strict=True):
        blocks.append(_potential(each, [network.sizes[u] for u in parents]))
    return Written("\n".join(blocks), [*renamed, *notes, *abridged(numbered + changed)])


def _identifier(name: str) -> str:
    word = identifier(name)
    return f"{word}_" if word in KEYWORDS else word


def _begin_alike(states: Sequence[str]) -> bool:
    """pyAgrum cuts a state's name at its first character outside ASCII, and fails if two are then the same."""
    return len({re.split(r"[^\x00-\x7f]", state, maxsplit=1)[0] for state in states}) < len(states)


def _numbered(variable: Variable) -> Variable:
    return replace(variable, states=tuple(f"{at} {state}" for at, state in enumerate(variable.states, 1)))


def _text(text: str) -> str:
    """Other readers end a string at any double quote, even after a backslash."""
    return one_line(text).replace('"', "'")


def _string(text: str) -> str:
    return '"' + _text(text).replace("\\", "\\\\") + '"'


def _block(heading: str, *fields: str) -> str:
    return "\n".join([heading, "{", *(f"    {field}" for field in fields), "}\n"])


def _node(variable: Variable, position: tuple[int, int]) -> str:
    return _block(
        f"node {variable.name}",
        f"label = {_string(variable.label or variable.name)};",
        f"position = ({position[0]} {-position[1]});",
        f"states = ({' '.join(map(_string, variable.states))});",
    )


def _potential(variable: Variable, parent_sizes: Sequence[int]) -> str:
    rows, span = [f"({spelled(row)})" for row in variable.table], 1
    for size in reversed(parent_sizes):
        span *= size
        for first in range(0, len(rows), span):
            rows[first] = f"({rows[first]}"
            rows[first + span - 1] += ")"
    given = f" | {' '.join(variable.parents)}" if variable.parents else ""
    return _block(f"potential ({variable.name}{given})", "data = " + "\n        ".join(rows) + ";")
