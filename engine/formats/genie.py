"""GeNIe and SMILE `.xdsl`.

Reads `cpt`, `deterministic` and `noisymax` nodes, the last two as full tables with a note. Display names and
positions come from the `genie` extension, submodels included; a position is the centre of the node's box.

Refuses decision, utility, equation, noisy-adder and any other kind of node, and dynamic networks.

Writes Bayesian networks as `cpt` nodes, parents first. Names and states become identifiers, and a variable's original
name is kept as its display name. Positions are rounded and moved onto GeNIe's canvas if they are off it, and nodes
that have none are set out in rows.
"""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement

import networkx as nx
import numpy as np

from ..model.errors import InvalidNetwork
from ..model.limits import DEFAULT_LIMITS, Limits
from ..model.network import Array, Network, Variable
from ..model.validation import ROUNDING, ROW_TOLERANCE, Declaration, check_variable_count, fault
from ..model.wording import counted, quoted
from .names import Written, identifier, respelled
from .nodes import deterministic, drawn_network, intervals, noted, state_names, unsupported, whole_positions
from .tables import Tables
from .text import check_count_first, point, spelled, table_numbers
from .xml import NOT_XML, document, parse, text_of

KIND_NAMES = {"mau": "multi-attribute utility", "noisyadder": "noisy-adder"}
HALF_WIDTH, HALF_HEIGHT = 50, 20


def read(content: bytes, limits: Limits = DEFAULT_LIMITS) -> Network:
    check_count_first(sum(content.count(f"<{tag} ".encode()) for tag in TABLE_READERS), limits)
    root = parse(content)
    nodes = _chance_nodes(root)
    check_variable_count(len(nodes), limits)
    notes: list[str] = []
    tables = Tables({_name(node): _states(node, notes) for node in nodes}, limits)
    drawings = {_name(each): each for genie in root.iterfind("extensions/genie") for each in genie.iter("node")}
    declared = [_declaration(node, drawings.get(_name(node), Element("node")), tables) for node in nodes]
    notes += noted("Written out as full tables", [_name(node) for node in nodes if node.tag != "cpt"])
    genie = root.find("extensions/genie[@name]")
    return drawn_network(declared, root.get("id", "") if genie is None else genie.attrib["name"], notes, limits)


def _chance_nodes(root: Element) -> list[Element]:
    if root.tag != "smile":
        raise InvalidNetwork(f"The file is not GeNIe XDSL: it starts with <{root.tag[:40]}>, not <smile>.")
    for node in root.iterfind("dynamic/*"):
        raise unsupported(_name(node), "dynamic")
    nodes = root.findall("nodes/*")
    for number, node in enumerate(nodes, 1):
        if not _name(node):
            raise InvalidNetwork(f"Node number {number}, a <{node.tag[:40]}>, has no id.")
        if node.tag not in TABLE_READERS:
            raise unsupported(_name(node), KIND_NAMES.get(node.tag, node.tag))
        if node.get("dynamic", "normal") != "normal":
            raise unsupported(_name(node), "dynamic")
    return nodes


def _name(node: Element) -> str:
    return node.get("id", "").strip()


def _part(node: Element, tag: str) -> str:
    if len(node.findall(tag)) > 1:
        raise fault(_name(node), f"has more than one <{tag}>.")
    return text_of(node.find(tag))


def _numbers(node: Element, tag: str) -> Array:
    if not (text := _part(node, tag)):
        raise fault(_name(node), f"has no table: its <{tag}> are missing.")
    return table_numbers(text, _name(node))


def _states(node: Element, notes: list[str]) -> list[str]:
    given = [_name(state) for state in node.iterfind("state")]
    values = intervals(_part(node, "intervals").split()), _part(node, "pointvalues").split()
    return state_names(_name(node), notes, given, *values)


def _declaration(node: Element, drawing: Element, tables: Tables) -> Declaration:
    name, parents = _name(node), _part(node, "parents").split()
    table = TABLE_READERS[node.tag](node, parents, tables)
    return Declaration(name, tables.states[name], parents, table, drawing.findtext("name"), _centre(drawing))


def _centre(drawing: Element) -> tuple[float, float] | None:
    box = drawing.findtext("position", "").split()
    if len(box) == 4 and (near := point(*box[:2])) and (far := point(*box[2:])):
        return near[0] / 2 + far[0] / 2, near[1] / 2 + far[1] / 2
    return None


def _listed_table(node: Element, parents: Sequence[str], tables: Tables) -> Array:
    return tables.flat(_name(node), parents, _numbers(node, "probabilities"))


def _deterministic_table(node: Element, parents: Sequence[str], tables: Tables) -> Array:
    name = _name(node)
    index = {state: at for at, state in enumerate(tables.states[name])}
    try:
        results = [index[state] for state in _part(node, "resultingstates").split()]
    except KeyError as error:
        raise fault(name, f"has the result {quoted(error.args[0])}, which is not one of its states.") from None
    return deterministic(name, parents, results, tables)


def _noisy_max_table(node: Element, parents: Sequence[str], tables: Tables) -> Array:
    """P(index ≥ k | parents) is the product of the leak's and each parent's P(index ≥ k)."""
    rows, width = tables.shape(_name(node), parents)
    tables.reserve(_name(node), rows * width)
    sizes = [len(tables.states[parent]) for parent in parents]
    tails = np.cumsum(_parameters(node, sum(sizes) + 1, width)[:, ::-1], axis=1)[:, ::-1]
    *causes, product = np.split(tails, np.cumsum(sizes, dtype=int))
    causes = [cause[np.argsort(order)] for cause, order in zip(causes, _strengths(node, sizes), strict=True)]
    # A parent of one state adds no rows, so it goes first, while the product is small.
    for cause in sorted(causes, key=lambda cause: len(cause) > 1):
        product = (product[:, None] * cause).reshape(-1, width)
    return np.abs(np.diff(product, append=0))


def _parameters(node: Element, rows: int, width: int) -> Array:
    values = _numbers(node, "parameters")
    if len(values) != rows * width:
        raise fault(_name(node), f"has {counted(len(values), 'noisy-MAX parameter')} but needs {rows * width:,}.")
    values = values.reshape(rows, width)
    errors = np.abs(values.clip(0, 2).sum(axis=1) - 1)
    for row in np.flatnonzero((errors > ROW_TOLERANCE + ROUNDING) | (values.min(axis=1) < -ROUNDING))[:1]:
        raise fault(_name(node), f"has noisy-MAX parameters whose row {row + 1} is not probabilities that sum to 1.")
    return values


def _strengths(node: Element, sizes: Sequence[int]) -> list[Array]:
    """For each parent, the state that each of its rows of parameters describes."""
    if not _part(node, "strengths"):
        return [np.arange(size, dtype=float) for size in sizes]
    *orders, extra = np.split(_numbers(node, "strengths"), np.cumsum(sizes, dtype=int))
    if len(extra) or [sorted(order) for order in orders] != [list(range(size)) for size in sizes]:
        raise fault(_name(node), "has <strengths> that do not list each state of each parent once.")
    return orders


TABLE_READERS = {"cpt": _listed_table, "deterministic": _deterministic_table, "noisymax": _noisy_max_table}


def write(network: Network) -> Written:
    network.require_directed("A GeNIe .xdsl file")
    variables, notes = respelled(network, identifier, identifier)
    root = Element("smile", version="1.0", id=identifier(network.name or "Network"), numsamples="10000")
    nodes = SubElement(root, "nodes")
    genie = SubElement(SubElement(root, "extensions"), "genie", version="1.0", app="Belief Lab", name=network.name)
    boxes = _boxes(network)
    for x in nx.lexicographical_topological_sort(network.graph):
        nodes.append(_cpt(variables[x]))
        genie.append(_drawing(variables[x], boxes[x]))
    titles = [network.name, *(each.label or "" for each in variables)]
    notes += noted("Characters that XML cannot hold were replaced in", list(filter(NOT_XML.search, titles)))
    lone = [each.name for each in network.variables if len(each.states) == 1]
    return Written(document(root), notes + noted("GeNIe may refuse variables that have only one state", lone))


def _boxes(network: Network) -> list[tuple[int, int, int, int]]:
    """Left, top, right and bottom, none of them negative."""
    corners = [(x - HALF_WIDTH, y - HALF_HEIGHT) for x, y in whole_positions(network)]
    left, top = (min(0, *axis) for axis in zip(*corners, strict=True))
    return [(x - left, y - top, x - left + 2 * HALF_WIDTH, y - top + 2 * HALF_HEIGHT) for x, y in corners]


def _cpt(variable: Variable) -> Element:
    node = Element("cpt", id=variable.name)
    node.extend([Element("state", id=state) for state in variable.states])
    if variable.parents:
        SubElement(node, "parents").text = " ".join(variable.parents)
    SubElement(node, "probabilities").text = spelled(variable.table)
    return node


def _drawing(variable: Variable, box: Sequence[int]) -> Element:
    node = Element("node", id=variable.name)
    SubElement(node, "name").text = variable.label or variable.name
    SubElement(node, "interior", color="e5f6f7")
    SubElement(node, "outline", color="000080")
    SubElement(node, "font", color="000000", name="Arial", size="8")
    SubElement(node, "position").text = " ".join(map(str, box))
    return node
