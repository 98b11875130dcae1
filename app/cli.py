"""The `belieflab` command. A user's mistake is one line on standard error."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
import orjson

from belieflab.engine import Budget, Limits, Refusal, Result, compare, infer, load, save
from belieflab.engine.inference.approximation import Approximation
from belieflab.engine.inference.mpe import Explanation
from belieflab.engine.inference.result import Window
from belieflab.engine.working.latex import figure
from belieflab.engine.working.terms import from_log

from .commands.arguments import algorithm_options, evidence_option, read_findings, read_question
from .commands.export import export
from .commands.learn import learn
from .commands.output import tell, wrote
from .commands.sheet import sheet


@click.group(invoke_without_command=True)
@click.version_option(package_name="belieflab")
@click.pass_context
def commands(context: click.Context) -> None:
    """Learn probabilistic inference by watching every message."""
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


for command in learn, export, sheet:
    commands.add_command(command)


@commands.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 serves other machines too.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option("--workers", type=click.IntRange(0), help="Processes to compute in. By default 2 to 4, by the cores.")
@click.option("--root-path", metavar="/PREFIX", help="The path that a proxy serves the app under.")
@click.option("--lessons", type=click.Path(exists=True, file_okay=False), help="A folder of your own lessons.")
def serve(host: str, port: int, workers: int | None, root_path: str | None, lessons: str | None) -> None:
    """Serve the pages and the REST API."""
    from .serving import run  # the web stack takes longer to import than most inference takes to run

    if root_path:
        os.environ["BELIEFLAB_ROOT_PATH"] = root_path
    if lessons:
        from .lessons import check

        check(Path(lessons))
        os.environ["BELIEFLAB_LESSONS"] = lessons
    run(host, port, workers)


@commands.command("infer")
@click.argument("source", metavar="NETWORK")
@algorithm_options
@click.option("--json", "as_json", is_flag=True, help="Print the REST API's answer, with the trace.")
def infer_command(
    source: str, evidence: Sequence[str], do: Sequence[str], options: Sequence[str], algorithm: str, as_json: bool
) -> None:
    """Print every belief in NETWORK, which is a file or an example's id."""
    network = load(source)
    result = infer(network, **read_question(network, evidence, do, options, algorithm))
    tell(network.notes)
    click.echo(orjson.dumps(result.to_data(Window())) if as_json else "\n".join(_report(result)))


@commands.command("compare")
@click.argument("source", metavar="NETWORK")
@evidence_option
def compare_command(source: str, evidence: Sequence[str]) -> None:
    """Run every algorithm that applies to NETWORK, and print its largest error, its messages and its time."""
    network = load(source)
    contenders = compare(network, read_findings(network, evidence), budget=Budget(Limits(seconds=60)))
    tell(network.notes)
    for each in contenders:
        error = "unknown" if each.error is None else f"{each.error:.2g}"
        figures = (
            f"error {error:8} {each.messages:>9,} messages {1000 * each.seconds:8.1f} ms"
            if each.seconds
            else each.reason
        )
        click.echo(f"{each.algorithm:11}{each.status:12}{figures}  {each.warning or ''}".rstrip())


@commands.command()
@click.argument("source", metavar="IN")
@click.argument("target", metavar="OUT")
def convert(source: str, target: str) -> None:
    """Save IN, which is a file or an example's id, in the format that OUT's extension says."""
    network = load(source)
    tell([*network.notes, *save(network, target)])
    wrote(target)


def _report(result: Result) -> Iterator[str]:
    yield f"{result.status.capitalize()} ({result.algorithm}): {result.reason}"
    if isinstance(result, Approximation):
        yield from [f"Warning: {result.warning}"] if result.warning else []
        yield ", ".join(f"{key} {value:.6g}" for key, value in result.diagnostics.items() if value is not None)
    if result.log_evidence is not None and result.trace.evidence.findings:
        yield f"{'P(evidence)' if result.trace.network.directed else 'Z'} = {figure(from_log(result.log_evidence), 6)}"
    if isinstance(result, Explanation):
        states = ", ".join(f"{name} = {state}" for name, state in result.assignment.items())
        yield f"Most probable explanation (probability {figure(from_log(result.log_probability), 6)}): {states}"
    width = max(map(len, result.beliefs))
    for name, belief in result.beliefs.items():
        yield f"{name:{width}}  " + "  ".join(f"{state} {value:<8.6g}" for state, value in belief.items()).rstrip()


def main() -> None:
    try:
        commands(standalone_mode=False)
    except click.Abort:
        sys.exit(130)
    except (Refusal, click.ClickException) as error:
        message = error.format_message() if isinstance(error, click.ClickException) else str(error)
        click.echo(f"Error: {' '.join(message.splitlines())}", err=True)
        sys.exit(2)
