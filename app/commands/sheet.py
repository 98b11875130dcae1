import click


@click.command()
def sheet() -> None:
    raise NotImplementedError
