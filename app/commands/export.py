from collections.abc import Sequence
from pathlib import Path

import click

from belieflab.engine import infer, load, to_latex

from .arguments import algorithm_options, read_question


@click.command()
@click.argument("source", metavar="NETWORK")
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="FILE.html, or FILE.tex.")
@click.option("--clickable", multiple=True, metavar="NAME", help='All variables, unless some are named. "" is none.')
@click.option("--embed", default="", metavar="QUERY", help="As for /embed, such as 'theme=dark&step=0'.")
@algorithm_options
def export(
    source: str,
    out: Path,
    clickable: Sequence[str],
    embed: str,
    evidence: Sequence[str],
    do: Sequence[str],
    options: Sequence[str],
    algorithm: str,
) -> None:
    """Write NETWORK as a clickable page that needs no server, or the working of one run as LaTeX."""
    from ..demo import demo

    if out.suffix.lower() not in (".html", ".htm", ".tex"):
        raise click.BadParameter("the name must end in .html or .tex.", param_hint="--out")
    network = load(source)
    question = read_question(network, evidence, do, options, algorithm)
    if out.suffix.lower() == ".tex":
        content = to_latex(infer(network, **question))
    else:
        content = demo(
            network, **question, clickable=[*filter(None, clickable)] if clickable else None, embed=embed
        ).html
    try:
        size = out.write_bytes(content.encode())
    except OSError as error:
        raise click.FileError(str(out), error.strerror) from None
    click.echo(f"Wrote {out} ({size / 1000:,.0f} kB).")
