"""`belieflab export`."""

from collections.abc import Sequence
from pathlib import Path

import click

from belieflab.engine import infer, load, to_latex

from .arguments import algorithm_options, read_question
from .output import document_option, is_latex, tell, write


@click.command()
@click.argument("source", metavar="NETWORK")
@document_option(required=True, help="FILE.html, or FILE.tex.")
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

    network = load(source)
    question = read_question(network, evidence, do, options, algorithm)
    if is_latex(out):
        write(out, to_latex(infer(network, **question)))
    else:
        named = [*filter(None, clickable)] if clickable else None
        write(out, demo(network, **question, clickable=named, embed=embed).html)
    tell(network.notes)
