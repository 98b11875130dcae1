"""The data that a request learns from."""

from base64 import b64decode
from typing import Annotated

from pydantic import Field, NonNegativeInt, SkipValidation

from belieflab.engine import Budget, Refusal
from belieflab.engine.learning import Cases, Column, prepare, read_cases, read_joint, sample_cases
from belieflab.engine.learning.joint import MOST_CHARACTERS

from ..networks import NetworkCache
from ..settings import Settings
from .common import Schema
from .questions import NetworkData

MOST_SAMPLED = 1_000_000

PseudoCount = Annotated[float, Field(ge=0, le=1e9, description="Added to every count.")]


class FileSource(Schema):
    content: str = Field(json_schema_extra={"contentEncoding": "base64"})
    """The bytes of a CSV file, which may be gzipped, in base64."""
    filename: str = "data.csv"
    header_line: NonNegativeInt | None = None
    """The line that names the columns, or 0 if none does. By default it is found."""


class SampleSource(Schema):
    network: SkipValidation[NetworkData | str]
    """A network, or the id of an example."""
    count: Annotated[int, Field(ge=1, le=MOST_SAMPLED)] = 1000
    seed: NonNegativeInt = 0
    missing: Annotated[float, Field(ge=0, le=0.9)] = 0
    """The chance that each value is then erased."""

    def cases(self, networks: NetworkCache, budget: Budget) -> Cases:
        with networks.use(self.network) as network:
            return sample_cases(network, self.count, seed=self.seed, missing=self.missing, budget=budget)


class DataSource(Schema):
    """Exactly one of `file`, `table` and `sample`, and what to do with its columns."""

    file: FileSource | None = None
    table: Annotated[str, Field(max_length=MOST_CHARACTERS)] | None = None
    """A joint table: a line per joint state that ends in its probability, or a grid with labels such as `c1d2`."""
    sample: SampleSource | None = None
    leave_out: list[str] = []
    keep: list[str] = []
    """Columns to use as they are. Otherwise identifiers are left out, and continuous numbers get three bins."""
    bins: dict[str, int] = {}
    """By column of numbers: how many bins, of about equal counts."""


def read_data(data: DataSource, settings: Settings, networks: NetworkCache, budget: Budget) -> Cases:
    """The cases to learn from."""
    return read_columns(data, settings, networks, budget)[0].required()


def read_columns(
    data: DataSource, settings: Settings, networks: NetworkCache, budget: Budget
) -> tuple[Cases, list[Column]]:
    """The cases, and every column that was read, used or not."""
    match data.file, data.table, data.sample:
        case FileSource() as file, None, None:
            read = read_cases(
                _bytes(file), header_line=file.header_line, most_bytes=settings.max_request_bytes, budget=budget
            )
        case None, str() as table, None:
            read = read_joint(table, budget=budget)
        case None, None, SampleSource() as sample:
            read = sample.cases(networks, budget)
        case _:
            raise Refusal("The data needs exactly one of 'file', 'table' and 'sample'.")
    return prepare(
        read, leave_out=data.leave_out, keep=data.keep, bins=data.bins, declared=not data.file, budget=budget
    )


def _bytes(file: FileSource) -> bytes:
    try:
        return b64decode(file.content, validate=True)
    except ValueError:
        raise Refusal("The file's content is not base64.") from None
