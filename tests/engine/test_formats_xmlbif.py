"""Reading XMLBIF."""

import pytest

from belieflab.engine import InvalidNetwork, LimitExceeded
from belieflab.engine.formats import xmlbif

FILE = """<BIF VERSION="0.3"><NETWORK><NAME>Plant</NAME>
<VARIABLE TYPE="nature"><NAME>A</NAME><OUTCOME>lo</OUTCOME><OUTCOME>hi</OUTCOME></VARIABLE>
<VARIABLE><NAME>B</NAME><OUTCOME>x</OUTCOME><OUTCOME>é</OUTCOME></VARIABLE>
<VARIABLE><NAME>C</NAME><OUTCOME>1</OUTCOME><OUTCOME>0</OUTCOME><PROPERTY>position = (7e3,-2)</PROPERTY></VARIABLE>
<DEFINITION><FOR>C</FOR><GIVEN>B</GIVEN><GIVEN>A</GIVEN><TABLE>.1 .9 .2 .8 .3 .7 .4 .6</TABLE></DEFINITION>
<DEFINITION><FOR>A</FOR><TABLE>0.25 0.75</TABLE></DEFINITION>
<DEFINITION><FOR>B</FOR><TABLE>0.5 0.5</TABLE></DEFINITION>
</NETWORK></BIF>"""


def read(old, new, encoding="utf-8"):
    assert old in FILE
    return xmlbif.read(FILE.replace(old, new).encode(encoding))


@pytest.mark.parametrize(
    ("old", "new", "encoding"),
    [
        ("<BIF", '<BIF xmlns="urn:example"', "utf-8"),
        ("<BIF", "<!DOCTYPE BIF [<!ELEMENT BIF (NETWORK)*>]><BIF", "utf-8-sig"),
        ("<BIF", '<?xml version="1.0" encoding="ISO-8859-1"?><BIF', "latin-1"),
        (">B<", ">\n\tB <", "utf-16"),
        (".8 .3", ".8 <!-- 0.5 0.5 --> .3", "utf-8"),
        ("GIVEN", "given", "utf-8"),
    ],
)
def test_every_spelling_gives_the_same_network(old, new, encoding):
    network = read(old, new, encoding)
    assert (network.name, network.notes, network["B"].states) == ("Plant", (), ("x", "é"))
    assert (network["C"].parents, network["C"].position) == (("B", "A"), (7000, -2))
    assert network["C"].table.tolist() == [[0.1, 0.9], [0.2, 0.8], [0.3, 0.7], [0.4, 0.6]]


def test_a_skipped_element_is_noted():
    (note,) = read("<NAME>A</NAME>", "<NAME>A</NAME><OBS>lo</OBS>").notes
    assert "<OBS>" in note


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("nature", "decision", "'A' is a 'decision' node"),
        ("nature", "utility", "'A' is a 'utility' node"),
        (" .4 .6", "", "'C' has a table of 6 numbers but needs 8"),
        (".4 .6", ".4 NaN", "'C' holds 'NaN'"),
        (".4 .6", ".4 .6<B/> .5 .5", "must hold only text"),
        ("<TABLE>0.5 0.5</TABLE>", "", "'B' needs one <FOR> and one <TABLE>"),
        ("<FOR>B</FOR>", "<FOR>B</FOR><ENTRY/>", "'B' is defined with <ENTRY>"),
        ("<DEFINITION><FOR>B</FOR><TABLE>0.5 0.5</TABLE></DEFINITION>", "", "'B' has no table"),
        ("<NAME>B</NAME>", "", "Variable number 2"),
        (">x<", "><", "'B' has an empty <OUTCOME>"),
        ("<NAME>B</NAME>", "<NAME>B", "Line 3"),
        ("0.3", "0.2", "XMLBIF 0.2"),
        ("DEFINITION", "PROBABILITY", "XMLBIF 0.2"),
        ("<BIF", '<?XML VERSION="1.0"?><BIF', "XMLBIF 0.2"),
        ("</BIF>", "<NETWORK/></BIF>", "holds 2"),
        ("BIF", "html", "opens with <HTML>"),
        ("<BIF", '<?xml version="1.0" encoding="none"?><BIF', "encoding"),
        ("<BIF", '<!DOCTYPE BIF [<!ENTITY a "b">]><BIF', "entities are never expanded"),
    ],
)
def test_a_fault_is_refused_with_its_place(old, new, cause):
    with pytest.raises(InvalidNetwork, match=cause):
        read(old, new)


@pytest.mark.parametrize(
    "opening",
    [f'<BIF xmlns="{"a" * 1000}"', f'<!DOCTYPE BIF [<!ATTLIST NAME a CDATA "{"a" * 1000}">]><BIF', "<a/>" * 2_000_000],
    ids=["namespace", "default", "tags"],
)
def test_a_file_that_would_swell_in_memory_is_refused(opening):
    with pytest.raises(LimitExceeded):
        read("<BIF", opening)


def test_no_other_file_is_read(tmp_path):
    (tmp_path / "names.dtd").write_text('<!ENTITY name "Private">')
    content = f'<!DOCTYPE BIF SYSTEM "{(tmp_path / "names.dtd").as_uri()}">{FILE}'
    assert xmlbif.read(content.encode()).name == "Plant"
    with pytest.raises(InvalidNetwork, match="Line 1"):
        xmlbif.read(content.replace("Plant", "&name;").encode())
