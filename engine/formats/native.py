"""Belief Lab's own JSON, format 1."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import chain, repeat
from typing import Any

import numpy as np

from ..model.entries import as_floats
from ..model.errors import InvalidNetwork
from ..model.fields import DeclaredFactor, build_field
from ..model.limits import DEFAULT_LIMITS, Limits
from ..model.network import Network, Variable
from ..model.validation import Declaration, build_network, check_variable_count, fault
from ..model.wording import quoted
from .names import Written

FORMAT = 1

Check = Callable[[Sequence[Any]], bool]
"""Whether all these values are of some kind. Asked of one field of every variable at once, it needs no Python loop."""


def read(content: bytes, limits: Limits = DEFAULT_LIMITS) -> Network:
    refuse_a_crowd(content, limits)
    try:
        data = json.loads(content)
    except json.JSONDecodeError as error:
        raise InvalidNetwork(_syntax_error(error)) from None
    except UnicodeDecodeError:
        raise InvalidNetwork("The file is not Unicode text. Save it as UTF-8.") from None
    except (RecursionError, ValueError):
        raise InvalidNetwork("The file's JSON is nested too deeply, or holds a number that is too long.") from None
    return from_data(data, limits)


def refuse_a_crowd(content: bytes, limits: Limits) -> None:
    """Far too many variables show in JSON's bytes, before it is parsed. A request may hold two networks and more."""
    if (count := len(re.findall(rb'"states"\s*:', content))) > 2 * limits.variables + 1000:
        check_variable_count(count, limits)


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
    if name and not _are_text([name]):
        raise InvalidNetwork(f'The network\'s "name" must be text, not {quoted(name)}.')
    check_variable_count(len(data["variables"]), limits)
    is_field = bool(data.get("factors")) or ("factors" in data and not any(map(_has_table, data["variables"])))
    declared = _declarations(data["variables"], is_field)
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
    scopes, values = _fields(entries, "scope", "values")
    for k in sorted(_failing(_lists_of(_are_text), scopes) + _failing(_are_lists, values)):
        raise InvalidNetwork(f'Factor {k + 1} needs a "scope" that is a list of names, and a list of "values".')
    return list(zip(scopes, values, strict=True))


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


def _declarations(entries: list[object], in_field: bool) -> list[Declaration]:
    names, states, parents, tables, labels, positions = _fields(
        entries, "name", "states", "parents", "table", "label", "position"
    )
    for x in _failing(_are_text, names):
        raise InvalidNetwork(f'Variable number {x + 1} must be an object with a "name" that is text.')
    if in_field:
        for name, *given in zip(names, parents, tables, strict=True):
            if any(given):
                raise fault(
                    name, 'has a "table" or "parents", but the network has "factors". Give one kind or the other.'
                )
        tables = [[]] * len(names)
    parents, labels = [each or [] for each in parents], [each or None for each in labels]
    for values, check, needed in (
        (states, _lists_of(_are_text), '"states" that are a list of names in quotes'),
        (parents, _lists_of(_are_text), '"parents" that are a list of names in quotes'),
        (tables, _lists_of(_are_lists), 'a "table" that is a list of rows, such as [[0.2, 0.8]]'),
        (labels, _optional(_are_text), 'a "label" that is text'),
        (positions, _optional(_are_points), 'a "position" of two finite numbers'),
    ):
        for x in _failing(check, values):
            raise fault(names[x], f"needs {needed}, not {quoted(values[x])}.")
    positions = [each and (float(each[0]), float(each[1])) for each in positions]
    return list(map(Declaration, names, states, parents, tables, labels, positions))


def _fields(entries: list[object], *keys: str) -> list[list[Any]]:
    """For each key, what every entry has there. What is not an object has nothing."""
    objects = [each if isinstance(each, (dict, Mapping)) else {} for each in entries]
    return [[each.get(key) for each in objects] for key in keys]


def _failing(check: Check, values: Sequence[Any]) -> list[int]:
    """The first that fails, if any does."""
    return [] if check(values) else [next(k for k, value in enumerate(values) if not check([value]))]


def _are(kind: type | tuple[type, ...], values: Sequence[Any]) -> bool:
    return all(map(isinstance, values, repeat(kind)))


_are_lists = partial(_are, list)


def _are_text(values: Sequence[Any]) -> bool:
    """Not empty, and free of the lone surrogates that JSON can spell but no encoding can write."""
    return _are(str, values) and all(values) and (text := "".join(values)).encode(errors="replace").decode() == text


def _are_points(values: Sequence[Any]) -> bool:
    pairs = _are((list, tuple), values) and set(map(len, values)) <= {2}
    return pairs and bool(np.isfinite(as_floats(list(chain.from_iterable(values)))).all())


def _lists_of(check: Check) -> Check:
    return lambda values: _are_lists(values) and check(list(chain.from_iterable(values)))


def _optional(check: Check) -> Check:
    return lambda values: check([each for each in values if each is not None])
