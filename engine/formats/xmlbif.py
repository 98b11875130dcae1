"""XMLBIF 0.3, as JavaBayes, AIspace, SamIam and Weka write it."""

from collections.abc import Iterable
from dataclasses import replace
from xml.etree.ElementTree import Element, SubElement

from ..model.errors import InvalidNetwork
from ..model.limits import DEFAULT_LIMITS, Limits
from ..model.network import Network
from ..model.validation import Declaration, build_network, check_names, fault
from ..model.wording import quoted
from .names import Written, abridged, one_line, respelled, titled
from .properties import label_and_position, properties_of
from .tables import Tables, by_variable
from .text import check_count_first, spelled, table_numbers
from .xml import document, parse, text_of

KNOWN = {
    "NETWORK": {"NAME", "PROPERTY", "VARIABLE", "DEFINITION"},
    "VARIABLE": {"NAME", "PROPERTY", "OUTCOME"},
    "DEFINITION": {"FOR", "GIVEN", "TABLE", "PROPERTY"},
}
OLD_VERSION = "The file is in XMLBIF 0.2 or earlier, and only 0.3 is supported. Save it again as XMLBIF 0.3 or BIF."


def read(content: bytes, limits: Limits = DEFAULT_LIMITS) -> Network:
    check_count_first(content.count(b"</VARIABLE>") + content.count(b"</variable>"), limits)
    network = _network(content)
    variables = [_variable(each, number) for number, each in enumerate(network.findall("VARIABLE"), 1)]
    check_names(variables, limits)
    tables = Tables({each.name: each.states for each in variables}, limits)
    definitions = [(text_of(each.find("FOR")), each) for each in network.findall("DEFINITION")]
    given = by_variable(definitions, tables.states)
    declared = [_defined(each, given[each.name], tables) for each in variables]
    unknown = {tag for each in (network, *network.findall("VARIABLE")) for tag in _unknown(each)}
    notes = abridged([f"Every <{tag[:40]}> was skipped, as it is not part of XMLBIF 0.3." for tag in sorted(unknown)])
    return build_network(declared, name=text_of(network.find("NAME")), limits=limits, notes=notes)


def write(network: Network) -> Written:
    network.require_directed("An XMLBIF file")
    variables, notes = respelled(network, _name, _name)
    title, renamed = titled(network, _name)
    root = Element("BIF", VERSION="0.3")
    body = _add(root, "NETWORK", NAME=[title])
    for each in variables:
        _add(body, "VARIABLE", NAME=[each.name], OUTCOME=each.states, PROPERTY=properties_of(each)).set(
            "TYPE", "nature"
        )
    for each in variables:
        _add(body, "DEFINITION", FOR=[each.name], GIVEN=each.parents, TABLE=[spelled(each.table)])
    return Written(document(root), renamed + notes)


def _network(content: bytes) -> Element:
    if content.removeprefix(b"\xef\xbb\xbf").startswith(b"<?XML"):
        raise InvalidNetwork(OLD_VERSION)
    root = parse(content)
    for element in root.iter():
        element.tag = element.tag.upper()
        element.attrib = {key.upper(): value for key, value in element.attrib.items()}
    if root.tag != "BIF":
        raise InvalidNetwork(f"The file is not XMLBIF: it opens with <{root.tag[:40]}>, not <BIF>.")
    if root.get("VERSION", "").startswith(("0.1", "0.2")) or root.find("NETWORK/PROBABILITY") is not None:
        raise InvalidNetwork(OLD_VERSION)
    if len(networks := root.findall("NETWORK")) != 1:
        raise InvalidNetwork(f"The file must hold one <NETWORK>, but holds {len(networks):,}.")
    return networks[0]


def _variable(element: Element, number: int) -> Declaration:
    names = _texts(element, "NAME")
    if len(names) != 1 or not names[0]:
        raise InvalidNetwork(f"Variable number {number} needs one <NAME>.")
    name, states = names[0], _texts(element, "OUTCOME")
    for kind in element.get("TYPE", "nature"), *_texts(element, "TYPE"):
        if kind.lower() not in ("nature", "chance", "discrete"):
            raise fault(name, f"is a {quoted(kind)} node, and only discrete chance nodes are supported.")
    if not all(states):
        raise fault(name, "has an empty <OUTCOME>.")
    return Declaration(name, states, (), (), *label_and_position(_texts(element, "PROPERTY")))


def _defined(variable: Declaration, definition: Element, tables: Tables) -> Declaration:
    name, parents, bodies = variable.name, _texts(definition, "GIVEN"), _texts(definition, "TABLE")
    for tag in _unknown(definition):
        raise fault(name, f"is defined with <{tag[:40]}>, which is not part of XMLBIF 0.3.")
    if len(bodies) != 1 or len(definition.findall("FOR")) != 1:
        raise fault(name, "needs one <FOR> and one <TABLE> in its <DEFINITION>.")
    return replace(variable, parents=parents, table=tables.flat(name, parents, table_numbers(bodies[0], name)))


def _texts(element: Element, tag: str) -> list[str]:
    return [text_of(each) for each in element.findall(tag)]


def _unknown(element: Element) -> list[str]:
    return [each.tag for each in element if each.tag not in KNOWN[element.tag]]


def _name(name: str) -> str:
    """Some readers close up a run of spaces."""
    return " ".join(one_line(name).split())


def _add(parent: Element, tag: str, **children: Iterable[str]) -> Element:
    element = SubElement(parent, tag)
    for child, texts in children.items():
        for text in texts:
            SubElement(element, child).text = text
    return element
