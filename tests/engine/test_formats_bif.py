"""Reading BIF."""

import pytest

from belieflab.engine import InvalidNetwork, LimitExceeded, Limits
from belieflab.engine.formats import bif, xmlbif

ROWS = "(lo, x) 0.1, 0.9; (lo, y) 0.2, 0.8; (lo, z) 0.3, 0.7; (hi, x) 0.4, 0.6; (hi, y) 0.6, 0.4; (hi, z) 0.6, 0.4;"
FILE = f"""network Plant {{ }}
variable A {{ type discrete [ 2 ] {{ lo, hi }}; }}
variable B {{ type discrete [ 3 ] {{ x, y, z }}; }}
variable C {{ type discrete [ 2 ] {{ 1, 0 }}; }}
probability ( A ) {{ table 0.25, 0.75; }}
probability ( B ) {{ table 0.5, 0.25, 0.25; }}
probability ( C | A, B ) {{ {ROWS} }}
"""
TABLE = [[0.1, 0.9], [0.2, 0.8], [0.3, 0.7], [0.4, 0.6], [0.6, 0.4], [0.6, 0.4]]


def read(old="", new=""):
    assert old in FILE
    return bif.read(FILE.replace(old, new).encode())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("network Plant { }", ""),
        (",", " "),
        (" 2 ", "\x1c2\xa0"),
        ("C | A, B", '"C" "A" "B"'),
        ("C | A, B", "C|A,B"),
        (ROWS, "table .1 .2 .3 .4 .6 .6 .9 .8 .7 .6 4e-1 4E-1;"),
        (ROWS, ";".join(ROWS.split(";")[-2::-1]) + ";"),
        (ROWS, "(hi x) .4 .6; default .6 .4; (lo z) .3 .7; (lo y) .2 .8; (lo x) .1 .9;"),
        ("0.2, 0.8;", '0.2, /* 0.5; "\n */ 0.8; // (lo, z) 1, 0;\n'),
        ("(lo, x)", "default 0.5 0.5; property no semicolon\n (lo, x)"),
        ("Plant { }", 'Plant { property a = "b; }"; property over\n two lines; property url http://a.b;\n}'),
    ],
)
def test_every_spelling_gives_the_same_table(old, new):
    variable = read(old, new)["C"]
    assert (variable.states, variable.parents, variable.table.tolist()) == (("1", "0"), ("A", "B"), TABLE)


@pytest.mark.parametrize("state", ["<5", ">=7.5", "a/b", "very low", "(0_1]", "table", "体温", '"a, b; (c) // d"'])
def test_a_state_keeps_its_name(state):
    network = read("lo", state)
    assert network["A"].states == (state.strip('"'), "hi")
    assert network["C"].table.tolist() == TABLE


@pytest.mark.parametrize(
    "properties",
    ['property "position = (3, -4.5)" ; property "label = Air";', 'property label "Air"; property position=(3,-4.5);'],
)
def test_properties_give_the_label_and_the_position(properties):
    variable = read("lo, hi };", "lo, hi }; " + properties)["A"]
    assert (variable.label, variable.position) == ("Air", (3, -4.5))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("(hi, x) 0.4, 0.6;", "", "'C' has no row for A = hi, B = x"),
        ("(hi, x)", "(lo, z)", "'C' has two rows for A = lo, B = z"),
        ("(hi, x)", "(x, hi)", "'x', which is not a state of 'A'"),
        ("(hi, x)", "(hi)", "'C' has 2 parents"),
        ("0.9; (lo, y) 0.2,", "0.9, 0.2; (lo, y)", "'C' needs labels and then 2 numbers"),
        (ROWS, "table 0.5 0.5;", "'C' has a table of 2 numbers but needs 12"),
        (ROWS, "default 1;", "'C' has a default row of 1 number"),
        (ROWS, "", "'C' has no table"),
        (ROWS, "property function max; " + ROWS, "'C' is a noisy-MAX"),
        ("0.75;", "0.75; table 1 0;", "'A' must have either one table"),
        ("0.25, 0.75", "-1 -1", "'A'.* negative"),
        ("0.25, 0.75", "0.2_5 0.75", "'A' holds '0.2_5'"),
        ("( B )", "( A )", "'A' has two tables"),
        ("( B )", "( D )", "'D' has a table but is not declared"),
        ("C | A, B", "C | A, D", "unknown parent 'D'"),
        ("C | A, B", "C, A | B", "Line 7"),
        ("[ 3 ]", "[ 999999999 ]", "'B' declares 999,999,999 states"),
        ("discrete [ 3 ] { x, y, z }", "continuous", "'B' is of type 'continuous'"),
        ("variable B", "/*\n\n*/ varaible B", "Line 5: .*'varaible B"),
        ("variable B", "/* variable B", "Line 3: a comment"),
        ("0.4; }\n", "0.4;\n", "Line 7: the file ends too soon"),
        ("variable B", 'variable ""', "Line 3: .*empty name"),
    ],
)
def test_a_fault_is_refused_with_its_place(old, new, cause):
    with pytest.raises(InvalidNetwork, match=cause):
        read(old, new)


def test_text_that_is_not_utf8_is_refused_with_its_line():
    with pytest.raises(InvalidNetwork, match=r"Line 2: .*UTF-8"):
        bif.read(FILE.replace("hi", "é").encode("latin-1"))


def test_default_rows_are_bounded_over_the_whole_file():
    variables = "".join(f"variable V{x} {{ type discrete [2] {{a, b}}; }}" for x in range(8))
    parents = [" ".join(f"V{u}" for u in range(min(x, 5))) for x in range(8)]
    content = variables + "".join(f"probability (V{x} {parents[x]}) {{ default 1 0; }}" for x in range(8))
    assert bif.read(content.encode())["V7"].table.shape == (32, 2)
    with pytest.raises(LimitExceeded, match="'V7'"):
        bif.read(content.encode(), Limits(entries=200))


def test_parsing_stops_at_the_time_limit():
    with pytest.raises(LimitExceeded, match="time limit"):
        bif.read(FILE.encode(), Limits(seconds=-1))


def test_xml_under_this_extension_is_read_as_xmlbif():
    assert bif.read(xmlbif.write(read()).text.encode())["C"].table.tolist() == TABLE
