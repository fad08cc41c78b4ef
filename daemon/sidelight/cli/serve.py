import os
import sys
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from sidelight.server.address import Address


@click.command()
@click.option(
    "--idle",
    type=click.FloatRange(min=0, min_open=True),
    default=1800,
    show_default=True,
    metavar="SECONDS",
    help="Leave after this long without a request.",
)
@click.option(
    "--announce",
    is_flag=True,
    help="Print the address as JSON, or null if a daemon runs already, then nothing more.",
)
def command(idle: float, announce: bool) -> None:
    """Run the daemon in the foreground."""
    from sidelight.desktop.address_file import AlreadyRunningError
    from sidelight.desktop.daemon import run_daemon
    from sidelight.store.home import Home

    try:
        run_daemon(Home(), idle, _tell_program if announce else _tell_person)
    except AlreadyRunningError:
        if not announce:
            raise
        _tell_program(None)


def _tell_person(address: "Address") -> None:
    click.echo(f"Sidelight is listening at {address.url()}. Ctrl+C stops it.", err=True)


def _tell_program(address: "Address | None") -> None:
    import msgspec

    click.echo(msgspec.json.encode(address))
    # The program that reads the pipe ends long before the daemon does.
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(nowhere, stream.fileno())
    os.close(nowhere)
