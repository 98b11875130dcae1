"""The requests and answers of the routes that learn from data."""

from pydantic import NonNegativeInt, SkipValidation

from belieflab.engine.learning.columns import Kind
from belieflab.engine.learning.fitting import Status

from .common import Schema
from .data import DataSource, PseudoCount, SampleSource
from .questions import NetworkData, example
from .replay import ScriptData

EXAMPLE = {"sample": {"network": "sprinkler", "count": 500}}


class LearnOptions(Schema):
    filename: str = "data.csv"
    """It names the network."""
    root: str | None = None
    """By default, the first column."""
    pseudo_count: PseudoCount = 0
    header_line: NonNegativeInt | None = None
    """The line that names the columns, or 0 if none does. By default it is found."""
    leave_out: list[str] = []
    keep: list[str] = []
    """Columns to use as they are. Otherwise identifiers are left out, and continuous numbers get three bins."""
    bins: list[str] = []
    """Each as `COLUMN=COUNT`."""


class Dependency(Schema):
    between: tuple[str, str]
    bits: float
    """Their mutual information, from the raw counts of the rows that have both."""


class LearnAnswer(Schema):
    network: NetworkData
    dependencies: list[Dependency]
    notes: list[str]
    """What was skipped, left out, put in bins or never seen."""


class SampleRequest(SampleSource):
    model_config = example(**EXAMPLE["sample"])


class AboutData(Schema):
    model_config = example(data=EXAMPLE)

    data: DataSource


class ColumnData(Schema):
    name: str
    kind: Kind
    """What it holds. `numbers` are continuous, and `many` is more states than a variable may have."""
    numeric: bool
    """Whether it can be put in bins."""
    distinct: int
    """How many different values it has, before any binning."""
    used: bool
    bins: int | None
    states: list[str]
    """Only the first few, if it is not used."""
    counts: list[float]
    missing: float


class PreviewAnswer(Schema):
    rows: int
    total: float
    """The weight of all the rows."""
    joint: bool
    """Whether weights and counts are probabilities."""
    columns: list[ColumnData]
    first: list[list[str | None]]
    """The first rows of the columns that are used."""
    weights: list[float]
    """How much each of those rows counts."""
    notes: list[str]


class TreeRequest(AboutData):
    root: str | None = None
    """By default, the first column."""


class TreeAnswer(Schema):
    names: list[str]
    bits: list[list[float]]
    """The mutual information of each pair, with 0 on the diagonal."""
    arcs: list[tuple[str, str]]
    """Parent and child."""
    script: ScriptData
    states: list[list[str]]
    counts: dict[str, list[list[float]]]
    """The two-way table of each pair of columns I < J, by its subject `information:I:J`."""
    joint: bool
    """Whether the counts are probabilities."""


class TablesRequest(TreeRequest):
    structure: SkipValidation[NetworkData | str | None] = None
    """A network or an example's id, whose arcs are used in place of the spanning tree's."""
    pseudo_count: PseudoCount = 0
    seed: NonNegativeInt = 0
    """For EM's starting tables, if a variable has no column."""


class ParentData(Schema):
    title: str
    states: list[str]


class CountedTable(Schema):
    subject: str
    """With `:ROW` added, it names a row."""
    title: str
    states: list[str]
    parents: list[ParentData]
    table: list[list[float]]
    counts: list[list[float]]
    """Behind each entry, without the pseudo-count. After EM they are expected counts."""
    totals: list[float]
    """Each row's counts, added."""
    unseen: list[int]
    """The rows whose parent states never occur in the data."""


class LinksAnswer(Schema):
    tables: list[CountedTable]
    joint: bool
    """Whether the counts are probabilities."""


class TablesAnswer(Schema):
    network: NetworkData
    tables: list[CountedTable]
    """Parents first."""
    status: Status
    """All but `counted` are EM's."""
    joint: bool
    """Whether the counts are probabilities."""
    pseudo_count: float
    log_likelihood: list[float]
    """ln P(data) at the start and after each iteration. It is empty if time ran out in the first."""
    objective: list[float]
    """The same, plus the pseudo-count times the sum of ln of every entry. It never falls."""
    notes: list[str]
