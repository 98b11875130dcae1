"""`belieflab sheet`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from belieflab.engine import Budget

from .output import document_option, is_latex, write


@click.command()
@click.argument("kinds", nargs=-1, metavar="KIND...")
@document_option(help="FILE.html or FILE.tex. Otherwise LaTeX is printed.")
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
    made = practice.make_sheet(kinds, **options)
    if out:
        write(out, (practice.sheet_latex if is_latex(out) else sheet_page)(made, Budget()))
    else:
        click.echo(practice.sheet_latex(made, Budget()).encode(), nl=False)
