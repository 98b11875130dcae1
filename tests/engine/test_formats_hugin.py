import pyagrum
import pytest

from belieflab.engine.formats import hugin
from belieflab.engine.formats.native import from_data
from belieflab.engine.model.errors import InvalidNetwork, Refusal
from tests import networks, oracles
from tests.engine.drawn import awkward, changed, damaged_outcomes, meaning

NODES = r"""
node Soil { label = "Kind of\nsoil, 100% \"local\""; position = (10 200); states = ("clay " "sand" "löss"); }
discrete node Sown { states = ("1" "0"); % a "quote; and 0.5
  position = (90.5 -20); }
node Crop { label = "Crop"; states = ("poor" "good"); HR_Desc = "two
lines; {}"; }
potential (Soil |) { data = (0.2 0.3 0.5); }
potential (Sown) { data = ( 1.0E-1 .9 ); experience = (12); }
potential (Crop | Sown Soil) {
  data = (((0.1 0.9) % Sown=1 0.7
    (0.2 0.8) (0.3 0.7)) ((0.4 0.6) (0.5 0.5) (1 0)));
  experience = ((1 2 3) (4 5 6));
}
"""
FARM = 'net { name = "Farm"; node_size = (80 40); }' + NODES
MEANING = {
    "Soil": (("clay", "sand", "löss"), (), [[0.2, 0.3, 0.5]]),
    "Sown": (("1", "0"), (), [[0.1, 0.9]]),
    "Crop": (("poor", "good"), ("Sown", "Soil"), [[0.1, 0.9], [0.2, 0.8], [0.3, 0.7], [0.4, 0.6], [0.5, 0.5], [1, 0]]),
}


@pytest.mark.parametrize(
    "text", [FARM, "\ufeff" + FARM.replace("\n", "\r"), f"class Farm {{ inputs = (); {NODES} }} % class Farm"]
)
def test_reads_tables_labels_and_positions(text):
    read = hugin.read(text.encode())
    assert (read.name, read.notes, meaning(read)) == ("Farm", (), MEANING)
    assert [each.label for each in read.variables] == ['Kind of soil, 100% "local"', None, None]
    assert [each.position for each in read.variables] == [(10, -200), (90.5, 20), None]


@pytest.mark.parametrize(
    ("written", "states"),
    [
        ('("" ""); subtype = interval; state_values = (0 5 infinity)', ("0 to 5", "5 to infinity")),
        ('("" ""); subtype = number; state_values = (2 4)', ("2", "4")),
        ('("" ""); subtype = boolean', ("false", "true")),
        ('("" "b")', ("0", "b")),
        ('("a" "a")', ("a (1)", "a (2)")),
        ("(low <=5 )", ("low", "<=5")),
        ("([0;1.5[ [1.5;2] )", ("[0;1.5[", "[1.5;2]")),
    ],
)
def test_names_states(written, states):
    assert hugin.read(changed(FARM, '("poor" "good")', written))["Crop"].states == states


def test_reads_the_table_beside_an_expression():
    read = hugin.read(changed(FARM, "experience = (12)", 'model_data = (if (Soil == "clay", 1, 0))'))
    assert meaning(read) == MEANING
    assert "'Sown'" in read.notes[0]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("discrete node", "continuous node", "'Sown' is a continuous node"),
        ("discrete node", "discrete decision", "'Sown' is a decision node"),
        ("discrete node", "utility", "'Sown' is a utility node"),
        ("discrete node Sown", "instance Sown : Field (a = b; c = d)", "'Sown' is an instance"),
        ("node Sown", "node Sown : Soil", "'Sown' is a temporal node"),
        ("node Crop", "node The Crop", "Line 5: the name 'The Crop' has a space"),
        ("potential (Sown)", "potental (Sown)", "Line 8: 'potental' is not"),
        ("potential (Sown)", "potential (Sown Soil)", "Line 8: a potential must be for one"),
        ("potential (Sown)", "potential (Soil)", "'Soil' has two tables"),
        ("data = ( 1.0E-1 .9 );", "", "'Sown' has no table"),
        ("data = ( 1.0E-1 .9 );", "model_data = (Binomial (1, 0.9));", "'Sown' has an expression"),
        ("experience = (12)", "data = (0.5 0.5)", "Line 8: 'data' is given twice"),
        (" (1 0)", "", "'Crop' has a table of 10 numbers but needs 12"),
        (".9 )", "nan )", "Line 8: the table of 'Sown' holds 'nan'"),
        ('label = "Crop";', 'label = "Crop"', "Line 5"),
        ("net {", "class Other { } net {", "class 'Other' is not alone"),
        ("net {", "a {" * 5000 + "}" * 5000 + "net {", "Line 1: the file's blocks are nested too deeply"),
    ],
    ids=lambda text: text[:30],
)
def test_refuses(old, new, words):
    with pytest.raises(InvalidNetwork, match=words):
        hugin.read(changed(FARM, old, new))


def test_damage_never_crashes():
    assert damaged_outcomes(hugin.read, FARM) == {"read", "refused"}


def test_writes_awkward_names_and_says_what_changed():
    text, notes = hugin.write(awkward())
    read = hugin.read(text.encode())
    assert [each.title for each in read.variables] == ["体温", "node", "=1+1"]
    assert [each.states for each in read.variables] == [("<b>", "a'b", "c:\\"), ("1", "0"), ("50% ; }", "高")]
    assert [each.position for each in read.variables] == [(160, 265), (-30, 45), (200, 45)]
    assert read.variables[0].table.tolist() == awkward().variables[0].table.tolist()
    assert all(name in " ".join(notes) for name in ("体温", "'node'", "$x_1$", 'a"b', '"odd"'))


@pytest.mark.parametrize("seed", range(5))
def test_pyagrum_and_the_reader_agree_with_what_was_written(seed, tmp_path):
    data = networks.random_network(seed, states=(2, 3, 4))
    path = tmp_path / "random.net"
    path.write_text(hugin.write(from_data(data)).text)
    assert meaning(hugin.read(path.read_bytes())) == meaning(from_data(data))
    peer = pyagrum.LazyPropagation(pyagrum.loadBN(str(path)))
    for name, belief in oracles.beliefs(data, {}).items():
        assert peer.posterior(name).tolist() == pytest.approx(list(belief.values()), abs=1e-6)


def test_pyagrum_tells_apart_states_outside_ascii(tmp_path):
    text, notes = hugin.write(from_data(networks.network(networks.binary("Fever", [], 0.25, states="高低"))))
    path = tmp_path / "fever.net"
    path.write_bytes(text.encode())
    peer = pyagrum.loadBN(str(path))
    assert peer.cpt("Fever").tolist() == [0.25, 0.75]
    assert hugin.read(path.read_bytes())["Fever"].states == ("1 高", "2 低")
    assert "'Fever'" in notes[0]


def test_brackets_nest_once_per_parent():
    text = hugin.write(hugin.read(FARM.encode())).text
    assert "(((0.1 0.9) (0.2 0.8) (0.3 0.7)) ((0.4 0.6) (0.5 0.5) (1.0 0.0)));" in " ".join(text.split())


def test_refuses_to_write_a_field():
    field = {"variables": [{"name": "a", "states": ["x"]}], "factors": [{"scope": ["a"], "values": [1]}]}
    with pytest.raises(Refusal, match="Markov"):
        hugin.write(from_data(field))
