"""`belieflab sheet`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from belieflab.engine import Budget


@click.command()
@click.argument("kinds", nargs=-1, metavar="KIND...")
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), help="FILE.html or FILE.tex. Otherwise LaTeX is printed."
)
@click.option("--variants", default=1, show_default=True, type=click.IntRange(1))
@click.option("--seed", default=1, show_default=True, type=click.IntRange(0, 10**12))
@click.option("--title", default="Problem sheet", show_default=True)
@click.option("--content", default="both", show_default=True, type=click.Choice(["both", "questions", "keys"]))
@click.option("--working", is_flag=True, help="Show the working in the keys.")
def sheet(kinds: Sequence[str], out: Path | None, **options: Any) -> None:
    """Write variants of a problem sheet, and their answer keys. With no KIND, list the kinds."""
    from belieflab.engine import practice

    from ..sheets import sheet_page

    if not kinds and not out:
        click.echo("\n".join(f"{kind:20}{each.title}" for kind, each in practice.GENERATORS.items()))
        return
    writers = {".tex": practice.sheet_latex, ".html": sheet_page}
    if not (write := writers.get(out.suffix.lower() if out else ".tex")):
        raise click.BadParameter("the name must end in .html or .tex.", param_hint="--out")
    content = write(practice.make_sheet(kinds, **options), Budget())
    try:
        with click.open_file(str(out or "-"), "wb") as file:
            file.write(content.encode())
    except OSError as error:
        raise click.FileError(str(out), error.strerror) from None
