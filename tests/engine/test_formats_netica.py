import pytest

from belieflab.engine.formats import netica
from belieflab.engine.model.errors import InvalidNetwork, LimitExceeded
from tests.engine.drawn import changed, damaged_outcomes, meaning

PORT = r"""// ~->[DNET-1]->~
bnet Port {
visual V1 { nodefont = font {shape= "Arial"; size= 9;}; NodeSet Node {Color = 0xc0c0c0;}; };
node Tide { kind = NATURE; discrete = TRUE; states = (low, mid, high); parents = ();
  probs = // 0.9 "low;
    (0.2, 0.3, 0.5);
  title = "State of the \
      \| \"tide\"\n// now"; belief = (1, 0, 0);
  visual V1 { center = (60, 40); link 1 { path = ((1, 2), (3, 4)); }; }; };
node Fog { states = (yes, no); parents = (Tide); /* 0.5; */ numcases = (4, 5, 6);
  probs = ((0.1, 0.9), (0.4, 0.6), (1, 0)); // high ;
  };
node Sail { chance = DETERMIN; states = (go, stay); parents = (Fog, Tide);
  functable = (stay, stay, #0, stay, go, go); };
node NOTE1 { kind = CONSTANT; discrete = FALSE; title = "A note"; };
};"""
MEANING = {
    "Tide": (("low", "mid", "high"), (), [[0.2, 0.3, 0.5]]),
    "Fog": (("yes", "no"), ("Tide",), [[0.1, 0.9], [0.4, 0.6], [1, 0]]),
    "Sail": (("go", "stay"), ("Fog", "Tide"), [[0, 1], [0, 1], [1, 0], [0, 1], [1, 0], [1, 0]]),
}


@pytest.mark.parametrize("text", [PORT, "\ufeff" + PORT.replace("\n", "\r")])
def test_reads_tables_titles_and_positions(text):
    read = netica.read(text.encode())
    assert (read.name, meaning(read)) == ("Port", MEANING)
    assert (read["Tide"].label, read["Tide"].position) == ('State of the "tide" // now', (60, 40))
    assert read.notes == ("Constants and text boxes were skipped: 'NOTE1'.",)


def test_completes_the_rows_of_an_early_file():
    early = PORT.replace("0.3, 0.5)", "0.3)")
    read = netica.read(changed(early, "(0.1, 0.9), (0.4, 0.6), (1, 0)", "(0.1), (0.4), (1)"))
    assert meaning(read) == MEANING
    assert "last probability" in read.notes[-1]
    with pytest.raises(InvalidNetwork, match="has a table of"):
        netica.read(changed(early, "(0.1, 0.9), (0.4, 0.6), (1, 0)", "0.1, 0.9, 0.4"))


@pytest.mark.parametrize(
    ("fields", "states"),
    [
        ('statetitles = ("Thick, grey ", "None");', ("Thick, grey", "None")),
        ("levels = (5, -1);", ("5", "-1")),
        ("numstates = 2;", ("0", "1")),
        ("discrete = FALSE; levels = (0, 2.5, INFINITY);", ("0 to 2.5", "2.5 to INFINITY")),
    ],
)
def test_names_states(fields, states):
    assert netica.read(changed(PORT, "states = (yes, no);", fields))["Fog"].states == states


@pytest.mark.parametrize(
    ("fields", "results"),
    [
        ("discrete = FALSE; levels = (0, 0, 1, 2);", [0, 2, 2]),
        ("discrete = FALSE; levels = (-INFINITY, 0.5, 2, 9);", [0, 1, 2]),
        ("discrete = FALSE; levels = (9, 2, 0.5, 0);", [2, 1, 0]),
        ("levels = (2, 0, 1);", [1, 2, 0]),
        ("numstates = 3;", [0, 1, 2]),
    ],
)
def test_a_function_table_of_values_goes_by_the_levels(fields, results):
    node = f"node Depth {{ {fields} parents = (Tide); functable = (0, 1, 2); }}; node NOTE1"
    assert netica.read(changed(PORT, "node NOTE1", node))["Depth"].table.argmax(axis=1).tolist() == results


@pytest.mark.parametrize(
    "field", ["evidence = yes;", 'equation = "p (Fog | Tide) = 0.5";', 'statetitles = ("A", "B");']
)
def test_says_what_it_did_not_keep(field):
    read = netica.read(changed(PORT, "numcases", f"{field} numcases"))
    assert meaning(read) == MEANING
    assert "'Fog'" in read.notes[-1]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("NATURE", "DECISION", "'Tide' is a decision node"),
        ("CONSTANT", "UTILITY", "'NOTE1' is a utility node"),
        ("TRUE", "FALSE", "'Tide' is a continuous node"),
        ("node Tide", "param Tide", "'Tide' is a disconnected node"),
        ("numcases = (4, 5, 6)", "delays = ((1))", "'Fog' is a dynamic node"),
        ("node Sail", "node Sail (Boat)", "Line 13: 'Sail' uses inheritance"),
        ("node Sail", "nod Sail", "Line 13: 'nod Sail'"),
        ("bnet Port", "bnet Other { }; bnet Port", "Line 2: .* one bnet"),
        ("functable", "equation", "'Sail' has an equation but no table"),
        ("probs = ((", "belief = ((", "'Fog' has no table"),
        ("0.3, 0.5)", "0.3)", "'Tide' has a table of 2 numbers"),
        ("(1, 0))", "(*, *))", r"Line 11: the table of 'Fog' holds '\*'"),
        ("#0", "#2", "'Sail' has the result '#2'"),
        ("numcases = (4, 5, 6)", "numstates = 3", "'Fog' has states, levels and numstates that disagree"),
        ("(yes, no);", "(yes, no)", "Line 10"),
    ],
)
def test_refuses(old, new, words):
    with pytest.raises(InvalidNetwork, match=words):
        netica.read(changed(PORT, old, new))


def test_a_declared_number_of_states_allocates_nothing():
    with pytest.raises(LimitExceeded, match="'Fog'"):
        netica.read(changed(PORT, "states = (yes, no)", f"numstates = {10**15}"))


def test_damage_never_crashes():
    assert damaged_outcomes(netica.read, PORT) == {"read", "refused"}
