"""Start the server, or say in one line why it cannot start."""

import socket

import click
import uvicorn
from pydantic import ValidationError

from .settings import Settings


def run(host: str, port: int, workers: int) -> None:
    try:
        settings = Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        raise click.ClickException(f"BELIEFLAB_{str(problem['loc'][0]).upper()}: {problem['msg']}.") from None
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        raise click.ClickException(f"Cannot listen on {host} port {port}: {error.strerror}.") from None
    address = f"[{host}]" if ":" in host else host
    click.echo(f"Belief Lab is at http://{address}:{port}{settings.root_path.rstrip('/')}/ (Ctrl+C stops it)")
    uvicorn.run(
        "belieflab.app.server:create_app", factory=True, host=host, port=port, workers=workers, log_level="warning"
    )
