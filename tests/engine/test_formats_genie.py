from itertools import product

import numpy as np
import pytest

from belieflab.engine.formats import genie
from belieflab.engine.formats.native import from_data
from belieflab.engine.formats.xml import parse
from belieflab.engine.model.errors import InvalidNetwork, LimitExceeded
from tests import networks
from tests.engine.drawn import awkward, changed, damaged_outcomes, meaning

GARDEN = """<?xml version="1.0" encoding="ISO-8859-1"?>
<smile version="1.0" id="G"><nodes>
<cpt id="Frost"><state id="yes"/><state id="no"/><probabilities>0.1 0.9</probabilities></cpt>
<cpt id="Pest"><state id="few"/><state id="none"/><state id="many"/><parents>Frost</parents>
  <probabilities>0.2 0.7 0.1 0.3 0.3 0.4</probabilities></cpt>
<deterministic id="Spray"><state id="on"/><state id="off"/><parents>Frost Pest</parents>
  <resultingstates>off off on on off on</resultingstates></deterministic>
<noisymax id="Loss"><state id="all"/><state id="some"/><state id="nil"/><parents>Pest Frost</parents>
  <strengths>2 0 1 0 1</strengths>
  <parameters>0.5 0.3 0.2 0.1 0.2 0.7 0 0 1 0.6 0.1 0.3 0 0 1 0.01 0.04 0.95</parameters></noisymax>
</nodes><extensions><genie name="My garden">
<node id="Frost"><name>Gelée</name><position>10 20 110 60</position></node>
<submodel id="S"><name>Inner</name><node id="Loss"><name>Crop loss</name><position>0 0 5 8</position></node></submodel>
</genie></extensions></smile>"""


def test_reads_tables_names_and_positions():
    read = genie.read(GARDEN.encode("latin-1"))
    assert read.name == "My garden"
    assert meaning(read)["Pest"] == (("few", "none", "many"), ("Frost",), [[0.2, 0.7, 0.1], [0.3, 0.3, 0.4]])
    assert read["Spray"].table[:, 0].tolist() == [0, 0, 1, 1, 0, 1]
    assert [each.label for each in read.variables] == ["Gelée", None, None, "Crop loss"]
    assert [each.position for each in read.variables] == [(60, 40), None, None, (2.5, 4)]
    assert read.notes == ("Written out as full tables: 'Spray' and 'Loss'.",)


def test_noisy_max_is_the_strongest_of_independent_effects():
    pest, frost = [[0.1, 0.2, 0.7], [0, 0, 1], [0.5, 0.3, 0.2]], [[0.6, 0.1, 0.3], [0, 0, 1]]
    expected = np.zeros((6, 3))
    for row, causes in enumerate(product(pest, frost, [[0.01, 0.04, 0.95]])):
        for effects in product(range(3), repeat=3):
            expected[row, min(effects)] += np.prod([cause[at] for cause, at in zip(causes, effects, strict=True)])
    assert genie.read(GARDEN.encode())["Loss"].table == pytest.approx(expected)


def test_states_without_ids_are_named_by_their_intervals():
    text = changed(GARDEN, '<state id="yes"/><state id="no"/>', "<state/><state/><intervals>-5 0 9</intervals>")
    assert genie.read(text)["Frost"].states == ("-5 to 0", "0 to 9")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("</nodes>", '<decision id="Act"/></nodes>', "'Act' is a decision node"),
        ("</nodes>", '<noisyadder id="Sum"/></nodes>', "'Sum' is a noisy-adder node"),
        ("</nodes>", '</nodes><dynamic><cpt id="Pest" order="1"/></dynamic>', "'Pest' is a dynamic node"),
        ('id="Pest"', 'id="Pest" dynamic="plate"', "'Pest' is a dynamic node"),
        ('<cpt id="Pest"', "<cpt", "Node number 2"),
        ("0.1 0.9", "", "'Frost' has no table"),
        (" 0.3 0.4", "", "'Pest' has a table of 4 numbers"),
        ("<parents>", "<parents/><parents>", "'Pest' has more than one <parents>"),
        ("off off on", "off on", "'Spray' has a table of 5 results"),
        ("off off on", "off of on", "'Spray' has the result 'of'"),
        ("2 0 1 0 1", "2 0 0 0 1", "'Loss' has <strengths>"),
        ("2 0 1 0 1", "2 0 1 0 1 0", "'Loss' has <strengths>"),
        (" 0.01 0.04 0.95", "", "'Loss' has 15 noisy-MAX parameters"),
        ("0.6 0.1 0.3", "0.8 -0.1 0.3", "'Loss' .* row 4"),
        ("0.6 0.1 0.3", "0.6 0.1 0.1", "'Loss' .* row 4"),
    ],
)
def test_refuses(old, new, words):
    with pytest.raises(InvalidNetwork, match=words):
        genie.read(changed(GARDEN, old, new))


def test_a_small_file_cannot_imply_a_huge_table():
    states, names = '<state id="a"/><state id="b"/>', [f"U{i}" for i in range(23)]
    roots = "".join(f'<cpt id="{name}">{states}<probabilities>1 0</probabilities></cpt>' for name in names)
    leaf = f"{states}<parents>{' '.join(names)}</parents><parameters>{'0 1 ' * 47}</parameters>"
    with pytest.raises(LimitExceeded, match="'X'"):
        genie.read(f'<smile><nodes>{roots}<noisymax id="X">{leaf}</noisymax></nodes></smile>'.encode())


def test_damage_never_crashes():
    assert damaged_outcomes(genie.read, GARDEN, 1000) == {"read", "refused"}


@pytest.mark.parametrize("seed", range(5))
def test_round_trip_puts_parents_first(seed):
    original = from_data(networks.random_network(seed))
    read = genie.read(genie.write(original).text.encode())
    assert meaning(read) == meaning(original)
    assert all(u < x for x, parents in enumerate(read.parents) for u in parents)


def test_writes_awkward_names_on_the_canvas():
    text, notes = genie.write(awkward())
    read = genie.read(text.encode())
    assert read.name == 'The "odd" one'
    drawn = [("node", (50, 45)), ("=1+1", (280, 45)), ("体温", (240, 265))]
    assert [(each.title, each.position) for each in read.variables] == drawn
    assert read.variables[2].table.tolist() == awkward()["体温"].table.tolist()
    ids = [each.get("id") for each in parse(text.encode()).iterfind(".//*[@id]")]
    assert all(each.isascii() and each.isidentifier() for each in ids)
    assert all(name in " ".join(notes) for name in ("体温", "$x_1$", "<b>", "高"))
