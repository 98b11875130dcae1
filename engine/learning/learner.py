"""From a file to a network in one call."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from ..model.limits import Budget
from ..model.network import Network
from ..model.wording import counted, listed, quoted
from ..working.sheet import Working
from .cases import Cases, InvalidData
from .columns import prepare
from .fitting import Fit, fit_tables
from .spreadsheet import read_cases
from .tree import SpanningTree, spanning_tree
from .working import row_working

UNLIMITED = "The command belieflab learn has no limit."


@dataclass(frozen=True)
class Learned:
    """`tree` is None if the structure was given. `notes` say all that a user should know before trusting it."""

    fit: Fit
    tree: SpanningTree | None
    notes: list[str]

    @property
    def network(self) -> Network:
        return self.fit.network

    def working(self, name: str, row: int = 0) -> Working:
        """The arithmetic behind one row of a variable's table."""
        return row_working(self.fit, self.network.find(name), row, f"table:{row}:{name}")


def load_cases(
    path: str | PathLike[str],
    *,
    header_line: int | None = None,
    leave_out: Collection[str] = (),
    keep: Collection[str] = (),
    bins: Mapping[str, int] | None = None,
) -> Cases:
    """A CSV file's cases, ready to learn from."""
    try:
        content = Path(path).read_bytes()
    except OSError as error:
        raise InvalidData(f"Cannot read {quoted(str(path))}: {error.strerror}.") from None
    return prepare(read_cases(content, header_line=header_line), leave_out=leave_out, keep=keep, bins=bins)[0]


def learn(
    data: Cases | str | PathLike[str],
    *,
    structure: Network | None = None,
    root: str | None = None,
    pseudo_count: float = 0,
    seed: int = 0,
    name: str = "Spanning tree",
    budget: Budget | None = None,
) -> Learned:
    """Tables for `structure`, or else for the spanning tree from `root`. `data` are cases, or a CSV file's path."""
    cases, tree = (data if isinstance(data, Cases) else load_cases(data)).required(), None
    if structure is None:
        tree = spanning_tree(cases, budget=budget)
        structure = tree.structure(root, name=name)
    fit = fit_tables(structure, cases, pseudo_count=pseudo_count, seed=seed, budget=budget)
    return Learned(fit, tree, [*cases.notes, *caveats(fit, cases)])


def caveats(fit: Fit, cases: Cases) -> list[str]:
    matched = set(cases.columns_of(fit.network).values())
    unused = [quoted(name) for j, name in enumerate(cases.names) if j not in matched]
    unseen = [quoted(name) for name, rows in fit.unseen.items() if rows]
    hidden, iterations = list(map(quoted, fit.hidden)), counted(fit.iterations, "iteration")
    late = fit.status == "out of time"
    notes = {
        f"The network has no variable for {listed(unused)}.": unused,
        f"The data has no values of {listed(hidden)}. Another seed may fit other tables, or swap the states.": hidden,
        f"Some parent states of {listed(unseen)} were never seen, and those rows are uniform.": unseen,
        f"EM was still improving when it was stopped, after {iterations}.": fit.status == "unconverged",
        f"EM was still improving at the time limit, after {iterations}. {UNLIMITED}": late and fit.iterations,
        f"There was no time for EM, so each table counts just the cases that have all its variables. {UNLIMITED}": (
            late and not fit.iterations
        ),
    }
    return [note for note, applies in notes.items() if applies]
