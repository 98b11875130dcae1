"""The Bayesian Interchange Format, as JavaBayes, bnlearn, pgmpy and aGrUM write it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from ..model.limits import DEFAULT_LIMITS, Limits
from ..model.network import Array, Network, Variable
from ..model.validation import Declaration, build_network, check_names, fault
from ..model.wording import counted, quoted
from . import xmlbif
from .names import Written, identifier, one_line, respelled, titled
from .properties import label_and_position, properties_of
from .tables import Tables, by_variable
from .text import Grammar, at_line, count_numbers, decode, spelled, table_numbers

# Some files leave out a property's semicolon, so a property also ends before a line that opens another statement.
GRAMMAR = Grammar(
    "BIF",
    r"""
    start: network? (variable | probability)*
    network: "network" NAME* "{" PROPERTY* "}"
    variable: "variable" NAME "{" PROPERTY* "type" KIND [SIZE] [STATES] ";"? PROPERTY* "}"
    probability: "probability" FAMILY "{" (PROPERTY | ROWS | TABLE | DEFAULT)* "}"

    NAME: /"[^"\n]*+"|[^\s{}",;|]++/
    KIND: /\w++/
    SIZE: /\[\s*+[0-9]{1,9}\s*+\]/
    STATES: /\{(?:"[^"\n]*+"|[^{}";]++)*+\}/
    FAMILY: /\((?:"[^"\n]*+"|[^{}";]++)*+/
    ROWS: /(?:\((?:"[^"\n]*+"|[^{}";]++)*+;\s*+)++/
    TABLE: /table\b[^;{}()]*+;/
    DEFAULT: /default\b[^;{}()]*+;/
    PROPERTY: /property\b(?:"[^"\n]*+"|\{[^{}\n]*+\}
        |(?!\([^();\n]*+\)[ \t]*+[\d.][\d.,eE+\- \t]*+;)[^;{}\n]
        |\n\s*+(?!\(|(?:table|default|type|property)\b))*+;?/x
    %ignore /\s++/
    """,
    keyword="variable",
)
KEYWORDS = {"network", "variable", "probability", "property", "type", "discrete", "default", "table"}
_STRING_OR_COMMENT = re.compile(r'"[^"\n]*+"|/(?<!:/)/[^\n]*+|/\*.*?(?:\*/|\Z)', re.DOTALL)
_NAME = re.compile(r'"[^"]*+"|[^\s,"]++')
_ROW = re.compile(r'\(((?:"[^"]*+"|[^";]++)*+);')
_FAMILY = re.compile(r'\(\s*+("[^"]*+"|[^\s,"|]++)\s*+(?:\||(?!(?:"[^"]*+"|[^"|])*+\|))(.*)', re.DOTALL)


def read(content: bytes, limits: Limits = DEFAULT_LIMITS) -> Network:
    if re.match(rb"(?:\xef\xbb\xbf)?\s*+<", content):  # Weka gives XMLBIF this extension
        return xmlbif.read(content, limits)
    blocks: dict[str, list[Any]] = {"network": [], "variable": [], "probability": []}
    for block in GRAMMAR.parse(_STRING_OR_COMMENT.sub(_uncommented, decode(content)), limits).children:
        blocks[block.data].append(block.children)
    variables = [_variable(*block) for block in blocks["variable"]]
    check_names(variables, limits)
    tables = Tables({each.name: each.states for each in variables}, limits)
    given = by_variable([_probability(*block) for block in blocks["probability"]], tables.states)
    declared = []
    for each in variables:
        parents, statements = given[each.name]
        declared.append(replace(each, parents=parents, table=_table(each.name, parents, statements, tables)))
    name = " ".join(token.strip('"') for block in blocks["network"] for token in block if token.type == "NAME")
    return build_network(declared, name=name, limits=limits)


def write(network: Network) -> Written:
    """Names are unquoted and rows are labelled, which is the form that most programs read."""
    network.require_directed("A BIF file")
    variables, notes = respelled(network, _word, _state)
    title, renamed = titled(network, lambda name: one_line(name).replace('"', "'").replace("\\", "/"))
    states = {each.name: each.states for each in variables}
    lines = [f'network "{title}" {{', "}"]
    lines += [line for each in variables for line in _variable_lines(each)]
    lines += [line for each in variables for line in _probability_lines(each, states)]
    return Written("\n".join(lines) + "\n", renamed + notes)


def _uncommented(match: re.Match[str]) -> str:
    found = match[0]
    if found.startswith("/*") and not found[2:].endswith("*/"):
        raise at_line(match.string.count("\n", 0, match.start()) + 1, "a comment opens with /* and never closes.")
    return found if found.startswith('"') else " " + "\n" * found.count("\n")


def _names(text: str, expected: int | None = None) -> list[str]:
    """Commas between names are optional, so an unquoted name holds a space only where the count shows it."""
    if '"' in text:
        return [each.strip('"') for each in _NAME.findall(text)]
    names = text.replace(",", " ").split()
    if expected in (None, len(names)) or text.count(",") + 1 != expected:
        return names
    return [each.strip() for each in text.split(",")]


def _property(token: str) -> str:
    text = token.removeprefix("property").removesuffix(";").strip()
    return text.strip('"').strip() if text.startswith('"') else text


def _variable(title: Any, *parts: Any) -> Declaration:
    name, found = title.strip('"'), {part.type: part for part in parts if part}
    if found["KIND"] != "discrete":
        raise fault(name, f"is of type {quoted(str(found['KIND']))}, and only discrete variables are supported.")
    size = int(found["SIZE"][1:-1].strip()) if "SIZE" in found else None
    states = _names(found.get("STATES", "")[1:-1], size)
    if size not in (None, len(states)):
        raise fault(name, f"declares {counted(size or 0, 'state')} but lists {len(states):,}.")
    if not name or not all(states):
        raise at_line(title.line, "a variable or one of its states has an empty name.")
    properties = [_property(part) for part in parts if part and part.type == "PROPERTY"]
    return Declaration(name, states, (), (), *label_and_position(properties))


def _probability(family: Any, *statements: Any) -> tuple[str, tuple[list[str], Sequence[Any]]]:
    inside = family.rstrip()
    match = _FAMILY.fullmatch(inside[:-1]) if inside.endswith(")") else None
    if match is None:
        raise at_line(family.line, f"expected (variable | parents), not {quoted(inside)}.")
    return match[1].strip('"'), (_names(match[2]), statements)


def _table(name: str, parents: Sequence[str], statements: Sequence[Any], tables: Tables) -> Array:
    found: dict[str, list[Any]] = {"PROPERTY": [], "ROWS": [], "TABLE": [], "DEFAULT": []}
    for each in statements:
        found[each.type].append(each)
    for each in map(_property, found["PROPERTY"]):
        if re.match(r"function\b", each):
            raise fault(name, f"is a noisy-MAX or other function ({quoted(each)}), which is not supported in BIF.")
    if len(found["TABLE"]) + len(found["DEFAULT"]) > 1 or (found["TABLE"] and found["ROWS"]):
        raise fault(name, "must have either one table, or labelled rows with at most one default.")

    if found["TABLE"]:
        return tables.flat(name, parents, table_numbers(found["TABLE"][0][len("table") : -1], name), child_slowest=True)
    default = table_numbers(found["DEFAULT"][0][len("default") : -1], name) if found["DEFAULT"] else None
    labels, bodies = _rows(name, "".join(found["ROWS"]), len(parents), len(tables.states[name]))
    return tables.labelled(name, parents, labels, table_numbers(" ".join(bodies), name), default)


def _rows(name: str, text: str, parents: int, width: int) -> tuple[list[list[str]], list[str]]:
    """The labels of each row, and the text of its numbers."""
    labels, bodies = [], []
    for row in _ROW.findall(text):
        label, closed, body = row.rpartition(")")
        if not closed or "(" in body or count_numbers(body) != width:
            raise fault(name, f"needs labels and then {counted(width, 'number')} in the row {quoted(f'({row}')}.")
        labels.append(_names(label, parents))
        bodies.append(body)
    return labels, bodies


def _word(name: str) -> str:
    word = name if re.fullmatch(r"[A-Za-z_][\w.-]*+", name, re.ASCII) else identifier(name)
    return f"{word}_" if word in KEYWORDS else word


def _state(name: str) -> str:
    return name if re.fullmatch("[0-9]+", name) else _word(name)


def _variable_lines(variable: Variable) -> Iterator[str]:
    yield f"variable {variable.name} {{"
    yield f"  type discrete [ {len(variable.states)} ] {{ {', '.join(variable.states)} }};"
    yield from (f"  property {each};" for each in properties_of(variable))
    yield "}"


def _probability_lines(variable: Variable, states: Mapping[str, Sequence[str]]) -> Iterator[str]:
    given = f" | {', '.join(variable.parents)}" if variable.parents else ""
    yield f"probability ( {variable.name}{given} ) {{"
    for label, row in zip(product(*(states[parent] for parent in variable.parents)), variable.table, strict=True):
        start = f"({', '.join(label)})" if label else "table"
        yield f"  {start} {spelled(row, ', ')};"
    yield "}"
