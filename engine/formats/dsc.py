"""Microsoft's `.dsc`, as MSBN, GeNIe and bnlearn write it, which is read but not written.

Reads discrete nodes with their display names and positions. Rows go by their zero-based state indices, and `default`
fills those that are left out. One exporter writes every index as 0: if there is then a row for each combination, they
are read in order, last parent fastest, with a note. `properties`, `service` and `partitions` blocks hold no
probabilities and are passed over.

Refuses nodes of any other type, a table given as a `function` (noisy-MAX), and a missing or repeated row.
"""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..model.errors import InvalidNetwork, LimitExceeded
from ..model.limits import DEFAULT_LIMITS, Limits
from ..model.network import Array, Network
from ..model.validation import Declaration, check_variable_count, fault
from ..model.wording import counted, quoted
from .blocks import SLASH_COMMENT, STRING, Block, Comments, items
from .nodes import drawn_network, noted, state_names, unnamed_states, unsupported
from .tables import Tables, by_variable
from .text import Grammar, at_line, decode, table_numbers

MOST_STATEMENTS = 500_000
COMMENTS = Comments(SLASH_COMMENT)
_PLAIN = rf'[^{{}}"\/]++|{STRING}|{SLASH_COMMENT}|\/(?!\*)'
_BRACES = rf"\{{(?:{_PLAIN})*+\}}"
GRAMMAR = Grammar(
    "DSC",
    rf"""
    start: header? (block | probability | _other)*
    header: _NETWORK TITLE? (";" | _BODY)?
    block: "node" WORD+ "{{" field* "}}" ";"?
    field: KEY (":" | "=" | "is") VALUE ";"
    probability: "probability" HEAD BODY ";"?
    _other: ("properties" | "service" | "partitions") _BODY
    _NETWORK: /(?!node\b)(?:[a-z]++\s++)?network\b/i
    TITLE: /{STRING}|(?!node\b|properties\b)[-.\w]++/
    WORD: /(?!\/)[^\s{{}};"]++/
    KEY: /\w++/
    HEAD: /\((?:[^(){{}}"\/]++|{SLASH_COMMENT}|\/(?!\*))*+\)/
    VALUE: /(?:[^;:{{}}"\/]++|{STRING}|{SLASH_COMMENT}|\/(?!\*)|{_BRACES})++/
    BODY: /{_BRACES}/
    _BODY: /\{{(?:{_PLAIN}|{_BRACES})*+\}}/
    %ignore /\s++|{SLASH_COMMENT}/
    """,
)
_TYPE = re.compile(r"discrete\s*+\[\s*+([^\]\s]*+)\s*+\]\s*+(?:=|choice\s++of)?\s*+(\{.*)?", re.DOTALL | re.IGNORECASE)
_WORD = re.compile(r"[^\s,()]++")
_ROW = re.compile(r"\s*+(?:(\([^()]*+\)|default)\s*+[:=]?)?(.*)", re.DOTALL)


class _Probability(NamedTuple):
    """Each row is its label, which may be empty, and its numbers."""

    name: str
    parents: list[str]
    rows: list[tuple[str, str]]
    line: int


def read(content: bytes, limits: Limits = DEFAULT_LIMITS) -> Network:
    if content.count(b";") > MOST_STATEMENTS:
        raise LimitExceeded(
            f"The file has more than {MOST_STATEMENTS:,} rows and other statements, which is the limit."
        )
    tree = GRAMMAR.parse(decode(content), limits)
    nodes = [(" ".join(block.words), block) for block in Block(tree, COMMENTS).blocks]
    check_variable_count(len(nodes), limits)
    notes: list[str] = []
    states: dict[str, list[str]] = {}
    tables = Tables(states, limits)
    states |= {name: _states(name, node, tables, notes) for name, node in nodes}
    probabilities = (_probability(*child.children) for child in tree.children if child.data == "probability")
    given = by_variable(((each.name, each) for each in probabilities), states)
    declared = [_declaration(node, given[name], tables) for name, node in nodes]
    unindexed = [name for name, each in given.items() if _is_unindexed(each)]
    notes += noted("Every row has the index 0, so rows were read in order, last parent fastest", unindexed)
    title = "".join(token for child in tree.children if child.data == "header" for token in child.children)
    return drawn_network(declared, "".join(items(title)), notes, limits)


def _states(name: str, node: Block, tables: Tables, notes: list[str]) -> list[str]:
    kind = node.value("type")
    if not (found := _TYPE.fullmatch(kind)):
        if kind.isalpha() and kind.lower() != "discrete":
            raise unsupported(name, kind.lower())
        raise fault(name, f'needs a type such as discrete [2] = {{"yes", "no"}}, not {quoted(kind)}.')
    given = items(found[2]) if found[2] else unnamed_states(name, found[1], tables)
    if found[1] != str(len(given)):
        raise fault(name, f"lists {counted(len(given), 'state')} but declares {quoted(found[1])}.")
    return state_names(name, notes, given)


def _probability(head: Any, body: str) -> _Probability:
    child, _, rest = COMMENTS.removed(head[1:-1]).partition("|")
    name, *parents = (" ".join(each.split()) for each in (child, *rest.split(",")))
    statements = COMMENTS.removed(body[1:-1])
    if re.search(r"\bfunction\b", statements):
        raise fault(name, "is given as a function, such as noisy-MAX, and not as a table. Save it with a full table.")
    rows = [(row[1] or "", row[2]) for each in statements.split(";") if each.strip() and (row := _ROW.match(each))]
    return _Probability(name, list(filter(None, parents)), rows, head.line)


def _is_unindexed(given: _Probability) -> bool:
    zeros = ["0"] * len(given.parents)
    return len(given.rows) > 1 and bool(zeros) and all(_WORD.findall(label) == zeros for label, _ in given.rows)


def _declaration(node: Block, given: _Probability, tables: Tables) -> Declaration:
    states, table = tables.states[given.name], _table(given, tables)
    return Declaration(given.name, states, given.parents, table, node.text("name"), node.point("position"))


def _table(given: _Probability, tables: Tables) -> Array:
    name, parents = given.name, given.parents
    _, width = tables.shape(name, parents)
    for label, row in given.rows:
        if (count := len(_WORD.findall(row))) != width:
            raise _fault(given, f"has a row {label[:40]} of {counted(count, 'number')} but needs {width:,}.")
    if _is_unindexed(given):
        return tables.flat(name, parents, _numbers(given, [row for _, row in given.rows]))
    defaults = [row for label, row in given.rows if label == "default"]
    listed = [(label, row) for label, row in given.rows if label != "default"]
    labels = [_labelled_states(given, label, tables) for label, _ in listed]
    values = _numbers(given, [row for _, row in listed])
    return tables.labelled(name, parents, labels, values, _numbers(given, defaults) if defaults else None)


def _labelled_states(given: _Probability, label: str, tables: Tables) -> list[str]:
    indices, states = _WORD.findall(label), []
    if len(indices) != len(given.parents):
        raise _fault(given, f"needs one index per parent on each row, not {quoted(label)}.")
    for index, parent in zip(indices, given.parents, strict=True):
        options = tables.states[parent]
        if not (index.isdecimal() and len(index) < 10 and int(index) < len(options)):
            raise _fault(given, f"has the index {quoted(index)} for {quoted(parent)}, not 0 to {len(options) - 1}.")
        states.append(options[int(index)])
    return states


def _numbers(given: _Probability, rows: Sequence[str]) -> Array:
    return table_numbers(" ".join(rows), given.name, given.line)


def _fault(given: _Probability, problem: str) -> InvalidNetwork:
    return at_line(given.line, f"the table of {quoted(given.name)} {' '.join(problem.split())}", [given.name])
