"""Every reader either reads a damaged text or refuses it in one short sentence. What it reads is sound."""

import gzip
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
import orjson
import pytest

from belieflab.app.lessons import COURSE, Lesson
from belieflab.engine import Limits, Refusal, load
from belieflab.engine.continuous.columns import read_columns
from belieflab.engine.formats import WRITERS, read_network, write_network
from belieflab.engine.formats.typed import read_number
from belieflab.engine.learning import prepare, read_cases, read_joint
from tests import fields
from tests.engine import test_formats_bif as bif
from tests.engine import test_formats_dsc as dsc
from tests.engine import test_formats_genie as genie
from tests.engine import test_formats_hugin as hugin
from tests.engine import test_formats_netica as netica
from tests.engine import test_formats_xmlbif as xmlbif
from tests.fuzzing import EFFORT, damaged


def network(ending, content):
    """It can also be saved in any format that has its kind."""
    read = read_network(content, ending)
    assert all(np.isfinite(values).all() and values.min() >= 0 for _, values in read.factors)
    assert not read.directed or all(np.allclose(each.table.sum(axis=1), 1) for each in read.variables)
    other = Random(content).choice(list(WRITERS) if read.directed else [".json", ".uai"])
    try:
        assert read_network(write_network(read, other)[0], other).sizes == read.sizes
    except Refusal as error:
        pytest.fail(f"Saved as {other}: {error}")


def cases(read):
    assert np.isfinite(read.weights).all()
    assert (read.codes < [len(states) for states in read.states]).all()
    prepare(read)


def finite(read):
    def check(content):
        assert np.isfinite(read(content.decode(errors="replace"))).all()

    return check


def lesson(content):
    with TemporaryDirectory() as folder:
        Path(folder, "a.md").write_bytes(content)
        orjson.dumps(Lesson(Path(folder, "a.md"), Limits(seconds=2)).to_data())


def saved(ending):
    return [write_network(load("sprinkler"), ending)[0]]


FIELD = [write_network(load(fields.grid(2, 2)), ending)[0] for ending in (".json", ".uai")]
NETWORKS = {
    ".json": [*saved(".json"), FIELD[0]],
    ".json.gz": saved(".json.gz"),
    ".uai": [*saved(".uai"), FIELD[1]],
    ".bif": [*saved(".bif"), bif.FILE],
    ".xml": [*saved(".xml"), xmlbif.FILE],
    ".net": [*saved(".net"), hugin.FARM],
    ".xdsl": [*saved(".xdsl"), genie.GARDEN],
    ".dne": [netica.PORT],
    ".dsc": [dsc.LOAN],
}
TABLE = 'Survey\nid;"Rain, today";Wet;mm\n' + "".join(f"{n};{'yn'[n % 2]};{'ab?'[n % 3]};{n},5\r\n" for n in range(14))
READERS = {ending: (partial(network, ending), good) for ending, good in NETWORKS.items()} | {
    "cases": (
        lambda content: cases(read_cases(content)),
        [TABLE, "a,b\nx,y\nx,z\n", TABLE.encode("utf-16"), gzip.compress(TABLE.encode(), mtime=0)],
    ),
    "joint table": (
        lambda content: cases(read_joint(content.decode(errors="replace"))),
        [
            "C D P\nc1 d1 1/4\nc2 d1 75%",
            "   c1d1 c2d1\ne1 .1 .2\ne2 .3 .4",
            "| A | n |\n|---|---|\n| a | 3 |\n| b | 5 |",
        ],
    ),
    "points": (finite(read_columns), ["x,y\n1,2.5\n-3e2,4\n", "1,5\t1.200,5\n2\t3", '# a\n"1" 2\n3 4']),
    "lesson": (lesson, [path.read_bytes() for path in sorted(COURSE.glob("*.md"))[: 1 if EFFORT == 1 else None]]),
    "number": (finite(read_number), ["0,25", "1 / 4", "25 %", "2.5 × 10^(-1)", "¼"]),
}


@pytest.mark.parametrize("name", READERS)
def test_a_damaged_text_is_read_or_refused(name):
    (read, good), rng, outcomes = READERS[name], Random(name), set()
    good = [each.encode() if isinstance(each, str) else each for each in good]
    for content in [
        *good,
        *(damaged(rng, rng.choice(good)) for _ in range((20 if name == "lesson" else 100) * EFFORT)),
    ]:
        try:
            outcomes.add(read(content))
        except Refusal as error:
            outcomes.add(str(error))
        except BaseException as error:
            error.add_note(ascii(content))
            raise
    assert None in outcomes
    assert 0 < max(len(each.encode()) for each in outcomes if each) < 1000
