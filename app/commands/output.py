"""What the commands tell a user, and the files that they write."""

import math
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import click


def tell(notes: Iterable[str]) -> None:
    for note in notes:
        click.echo(f"Note: {note}", err=True)


def _page_or_latex(_: click.Context, __: click.Parameter, out: Path | None) -> Path | None:
    if out and out.suffix.lower() not in (".html", ".htm", ".tex"):
        raise click.BadParameter("the name must end in .html or .tex.")
    return out


document_option = partial(
    click.option, "--out", type=click.Path(dir_okay=False, path_type=Path), callback=_page_or_latex
)


def is_latex(out: Path) -> bool:
    return out.suffix.lower() == ".tex"


def write(out: Path, text: str) -> None:
    try:
        out.write_bytes(text.encode())
    except OSError as error:
        raise click.FileError(str(out), error.strerror) from None
    wrote(out)


def wrote(out: str | Path) -> None:
    click.echo(f"Wrote {out} ({math.ceil(Path(out).stat().st_size / 1000):,} kB).")
