"""What the XML formats share. A DTD is allowed, but no entity is expanded and no other file is read."""

import re
from xml.etree.ElementTree import Element, ParseError, indent, tostring
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from ..model.errors import InvalidNetwork, LimitExceeded
from .text import at_line

MOST_TAGS = 2_000_000
MOST_DEPTH = 100
MOST_INHERITED = 500
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
"""The characters that XML has no way to write."""


def parse(content: bytes) -> Element:
    """The root, with comments dropped and every tag stripped of its namespace."""
    if not content.strip():
        raise InvalidNetwork("The file is empty.")
    if content.count(b"<") > MOST_TAGS:
        raise LimitExceeded(f"The file has more than {MOST_TAGS:,} XML tags, which is the limit.")
    parser = _bounded_parser()
    try:
        parser.feed(content)
        root: Element = parser.close()
    except LimitExceeded:
        raise
    except ParseError as error:
        raise at_line(error.position[0], f"this is not well-formed XML: {ErrorString(error.code)}.") from None
    except DefusedXmlException:
        raise InvalidNetwork("The file declares an XML entity, and entities are never expanded.") from None
    except (LookupError, ValueError):
        raise at_line(1, "the encoding that the file declares cannot be read. Save it as UTF-8.") from None
    _strip_namespaces(root)
    return root


def _strip_namespaces(root: Element) -> None:
    level = [root]
    for _ in range(MOST_DEPTH):
        for element in level:
            element.tag = element.tag.rpartition("}")[2]
        level = [child for element in level for child in element]
    if level:
        raise LimitExceeded(f"The file's XML tags are nested more than {MOST_DEPTH} deep, which is the limit.")


def _bounded_parser() -> DefusedXMLParser:
    """A namespace or an attribute's default is copied into each element, so a small file could fill the memory."""
    declared = 0

    def check(size: int) -> None:
        if size > MOST_INHERITED:
            raise LimitExceeded("The file declares too long a namespace, or too many or too long XML attributes.")

    def attribute(_element: str, _name: str, _kind: str, default: str | None, _required: bool) -> None:
        nonlocal declared
        declared += 1 if default is None else 50 + len(default)
        check(declared)

    parser = DefusedXMLParser()
    parser.parser.AttlistDeclHandler = attribute
    parser.parser.StartNamespaceDeclHandler = lambda _prefix, uri: check(len(uri or ""))
    return parser


def text_of(element: Element | None) -> str:
    """The text in an element without the white space around it, or nothing if there is no element."""
    if element is not None and len(element):
        raise InvalidNetwork(f"<{element.tag[:40]}> must hold only text, but holds <{element[0].tag[:40]}>.")
    return "" if element is None else (element.text or "").strip()


def document(root: Element) -> str:
    """An indented file, to be saved as UTF-8. A character that XML cannot hold becomes U+FFFD."""
    indent(root)
    return NOT_XML.sub("\ufffd", f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n')
