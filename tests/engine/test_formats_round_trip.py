"""What every format must do: give back what it was given, in a form that other programs read, and never crash."""

import gzip
from random import Random

import numpy as np
import pyagrum as gum
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from belieflab.engine import InvalidNetwork, Refusal, infer, load, save
from belieflab.engine.formats import FORMATS, native, read_network, write_network
from belieflab.engine.formats.names import identifier, unique
from tests import fields, networks

ENDINGS = [each.endings[0] for each in FORMATS.values() if each.write]
AWKWARD = [
    *["<b>", "$x_1$", 'a"b', "=1+1", "体温", "a b", "a_b", "a  b", " a", "a", "A", "é", "0", "1", "-1", "0.5", "1e3"],
    *["table", "default", "node", "data", "a;b", "a,b", "(a)", "{a}", "a|b", "// a", "/* a", "% a", "#", "&amp;"],
    *["]]>", "a\\", "\\u0041", "\\n", "a\nb", "a\rb", "\0", " ", "'", "😀"],
]
NAMES = st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=5)


def renamed(data, choose):
    """`choose(n)` gives n different names."""
    names = dict(zip((each["name"] for each in data["variables"]), choose(len(data["variables"])), strict=True))
    variables = [
        each
        | {"name": names[each["name"]], "states": choose(len(each["states"])), "position": [40 * x, 300 - 70 * x]}
        | {"parents": [names[parent] for parent in each["parents"]]}
        for x, each in enumerate(data["variables"])
    ]
    return load(networks.network(*variables, name=choose(1)[0]))


def through(network, ending):
    content, notes = write_network(network, ending)
    return read_network(content, ending), " ".join(notes)


def counterparts(network, copy, ending):
    """Some formats put parents first, so variables are matched by how far right they stand."""
    order = copy.variables if ending == ".uai" else sorted(copy.variables, key=lambda each: each.position[0])
    return dict(zip(network.names, order, strict=True))


@pytest.mark.parametrize("ending", ENDINGS)
@settings(max_examples=25, deadline=None, derandomize=True, phases=[Phase.generate])
@given(seed=st.integers(0, 1000), data=st.data())
def test_awkward_names_survive_or_are_reported(ending, seed, data):
    def choose(count):
        return data.draw(st.lists(NAMES, min_size=count, max_size=count, unique=True))

    network = renamed(networks.random_network(seed, 4), choose)
    copy, notes = through(network, ending)
    found = counterparts(network, copy, ending)
    for old in network.variables:
        new = found[old.name]
        assert new.table.tolist() == old.table.tolist()
        assert new.parents == tuple(found[parent].name for parent in old.parents)
        assert new.name == old.name or repr(old.name) in notes
        if ending != ".uai":
            assert all(a == b or repr(a) in notes for a, b in zip(old.states, new.states, strict=True))
        if ending in (".json", ".bif", ".xml"):
            assert new.title == old.name
        elif ending != ".uai" and old.name.isprintable() and old.name.strip():
            assert new.title.split() == old.name.split() or f"label {old.name!r}" in notes


@pytest.mark.parametrize("ending", [each for each in ENDINGS if each != ".uai"])
def test_plain_names_labels_and_positions_are_kept_without_a_note(ending):
    data = networks.sprinkler()
    for x, each in enumerate(data["variables"]):
        each |= {"label": f"<b>体温; {x}</b>", "position": [80 + 100 * x, 50 + 30 * x]}
    copy, notes = through(load(data), ending)
    assert (native.to_data(copy), notes) == (data, "")


@pytest.mark.parametrize("ending", [".bif", ".xml", ".net"])
@pytest.mark.parametrize("seed", range(12))
def test_pyagrum_reads_an_export_to_the_same_beliefs(tmp_path, ending, seed):
    rng = Random(seed)
    network = renamed(networks.random_network(seed, states=(2, 3, 4)), lambda count: rng.sample(AWKWARD, count))
    path = tmp_path / f"a{ending.replace('.xml', '.bifxml')}"
    save(network, path)
    engine = gum.LazyPropagation(gum.loadBN(str(path)))
    beliefs = infer(network).beliefs
    for name, saved in counterparts(network, load(path), ending).items():
        np.testing.assert_allclose(engine.posterior(saved.name).toarray(), list(beliefs[name].values()), atol=1e-6)


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_markov_field_is_kept_or_refused(ending):
    field = load(fields.random_field(1))
    if ending in (".json", ".uai"):
        copy, _ = through(field, ending)
        assert not copy.directed
        assert [(a, list(b)) for a, b in copy.factors] == [(a, list(b)) for a, b in field.factors]
    else:
        with pytest.raises(Refusal, match="Markov"):
            write_network(field, ending)


@pytest.mark.parametrize("ending", ENDINGS)
def test_marks_line_endings_letter_case_and_gzip_change_nothing(ending):
    content, _ = write_network(load("burglary"), ending)
    expected = native.to_data(read_network(content, ending))
    for variant in b"\xef\xbb\xbf" + content, content.replace(b"\n", b"\r\n"), content.replace(b"\n", b"\r"):
        assert native.to_data(read_network(variant, f"A{ending.upper()}")) == expected
        assert native.to_data(read_network(gzip.compress(variant), f"a{ending}.GZ")) == expected
    assert gzip.decompress(write_network(load("burglary"), f"a{ending}.gz")[0]) == content


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [(lambda a: a[:-4], "cut short"), (lambda a: a[:-8] + bytes(8), "damaged"), (lambda a: a + a, "more than one")],
)
def test_a_broken_gzip_file_is_refused(spoil, cause):
    with pytest.raises(InvalidNetwork, match=cause):
        read_network(spoil(write_network(load("burglary"), "a.bif.gz")[0]), "a.bif.gz")


def test_a_name_that_needs_no_change_is_not_displaced():
    assert unique(["a b", "a_b", "a+b", "a_b_2", "é", "体"], identifier) == ["a_b_3", "a_b", "a_b_4", "a_b_2", "e", "x"]
