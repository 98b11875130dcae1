"""Belief Lab's own JSON, format 1."""

import json
import math
from collections.abc import Mapping
from itertools import repeat
from typing import Any

from ..model.errors import InvalidNetwork
from ..model.fields import DeclaredFactor, build_field
from ..model.limits import DEFAULT_LIMITS, Limits
from ..model.network import Network, Variable
from ..model.validation import Declaration, as_float, build_network, check_variable_count, fault, is_number
from ..model.wording import quoted
from .names import Written

FORMAT = 1


def read(content: bytes, limits: Limits = DEFAULT_LIMITS) -> Network:
    try:
        data = json.loads(content)
    except json.JSONDecodeError as error:
        raise InvalidNetwork(_syntax_error(error)) from None
    except UnicodeDecodeError:
        raise InvalidNetwork("The file is not Unicode text. Save it as UTF-8.") from None
    except (RecursionError, ValueError):
        raise InvalidNetwork("The file's JSON is nested too deeply, or holds a number that is too long.") from None
    return from_data(data, limits)


def write(network: Network) -> Written:
    """A line for each variable and each factor."""

    def spelled(value: object) -> str:
        if isinstance(value, list) and value:
            return "[\n    " + ",\n    ".join(map(spelled, value)) + "\n  ]"
        return json.dumps(value, ensure_ascii=False)

    fields = ",\n".join(f'  "{key}": {spelled(value)}' for key, value in to_data(network).items())
    return Written(f"{{\n{fields}\n}}\n")


def from_data(data: object, limits: Limits = DEFAULT_LIMITS) -> Network:
    """The network that parsed JSON describes."""
    if not isinstance(data, Mapping) or not isinstance(data.get("variables"), list):
        raise InvalidNetwork('A network must be a JSON object with a list of "variables".')
    if data.get("format", FORMAT) != FORMAT:
        raise InvalidNetwork(f'The network\'s "format" must be the number {FORMAT}, not {quoted(data["format"])}.')
    name = data.get("name") or ""
    if name and not _is_text(name):
        raise InvalidNetwork(f'The network\'s "name" must be text, not {quoted(name)}.')
    check_variable_count(len(data["variables"]), limits)
    is_field = bool(data.get("factors")) or ("factors" in data and not any(map(_has_table, data["variables"])))
    declared = [_declaration(entry, number, is_field) for number, entry in enumerate(data["variables"], 1)]
    if is_field:
        return build_field(declared, _factors(data["factors"]), name=name, limits=limits)
    return build_network(declared, name=name, limits=limits)


def to_data(network: Network) -> dict[str, Any]:
    data = {"format": FORMAT, "name": network.name, "variables": [_entry(each) for each in network.variables]}
    if network.directed:
        return data
    factors = [
        {"scope": [network.names[x] for x in scope], "values": values.tolist()} for scope, values in network.factors
    ]
    return data | {"factors": factors}


def _syntax_error(error: json.JSONDecodeError) -> str:
    if not error.doc.strip():
        return "The file is empty."
    found = error.doc[error.pos :][:20].partition("\n")[0].strip()
    place = f"line {error.lineno}, column {error.colno}" + (f", near {quoted(found)}" if found else "")
    return f"The file is not valid JSON at {place}: {error.msg.removesuffix(' at').removesuffix(' starting')}."


def _has_table(entry: object) -> bool:
    return isinstance(entry, Mapping) and bool(entry.get("table"))


def _factors(entries: object) -> list[DeclaredFactor]:
    if not isinstance(entries, list):
        raise InvalidNetwork(f'The network\'s "factors" must be a list, not {quoted(entries)}.')
    factors: list[DeclaredFactor] = []
    for number, entry in enumerate(entries, 1):
        scope, values = (entry.get("scope"), entry.get("values")) if isinstance(entry, Mapping) else (None, None)
        if not (isinstance(scope, list) and isinstance(values, list) and all(map(_is_text, scope))):
            raise InvalidNetwork(f'Factor {number} needs a "scope" that is a list of names, and a list of "values".')
        factors.append((scope, values))
    return factors


def _entry(variable: Variable) -> dict[str, Any]:
    entry = {
        "name": variable.name,
        "label": variable.label,
        "states": list(variable.states),
        "parents": list(variable.parents),
        "table": variable.table.tolist() or None,
        "position": variable.position and list(variable.position),
    }
    return {key: value for key, value in entry.items() if value is not None}


def _declaration(entry: object, number: int, in_field: bool) -> Declaration:
    if not isinstance(entry, Mapping) or not _is_text(entry.get("name")):
        raise InvalidNetwork(f'Variable number {number} must be an object with a "name" that is text.')
    name, table, label = entry["name"], entry.get("table"), entry.get("label") or None
    states, parents = entry.get("states"), entry.get("parents") or []
    if not isinstance(states, list) or not all(map(_is_text, states)):
        raise fault(name, f'needs "states" that are a list of names in quotes, not {quoted(states)}.')
    if not isinstance(parents, list) or not all(map(_is_text, parents)):
        raise fault(name, f'needs "parents" that are a list of names in quotes, not {quoted(parents)}.')
    if in_field and (table or parents):
        raise fault(name, 'has a "table" or "parents", but the network has "factors". Give one kind or the other.')
    table = [] if in_field else table
    if not isinstance(table, list) or not all(map(isinstance, table, repeat(list))):
        raise fault(name, f'needs a "table" that is a list of rows, such as [[0.2, 0.8]], not {quoted(table)}.')
    if label is not None and not _is_text(label):
        raise fault(name, f'needs a "label" that is text, not {quoted(label)}.')
    return Declaration(name, states, parents, table, label, _position(name, entry.get("position")))


def _position(name: str, position: object) -> tuple[float, float] | None:
    match position:
        case None:
            return None
        case [x, y] if all(is_number(each) and math.isfinite(as_float(each)) for each in (x, y)):
            return as_float(x), as_float(y)
    raise fault(name, f'needs a "position" of two finite numbers, not {quoted(position)}.')


def _is_text(value: object) -> bool:
    """Not empty, and free of the lone surrogates that JSON can spell but no encoding can write."""
    return (
        isinstance(value, str) and value != "" and (value.isascii() or value.encode(errors="replace").decode() == value)
    )
