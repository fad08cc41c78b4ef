import click

from sidelight.cli.setup import all_languages_option, say_what_to_load, set_up
from sidelight.errors import SidelightError


@click.command()
@all_languages_option
def command(all_languages: bool) -> None:
    """Set up, run the daemon, and open the workbench."""
    from sidelight.desktop.client import workbench_url
    from sidelight.desktop.control import ensure_daemon
    from sidelight.desktop.workbench import open_workbench
    from sidelight.store.home import Home

    home = Home()
    obstacle = set_up(home, all_languages=all_languages)
    address = ensure_daemon(home)
    if not obstacle and not home.extension_seen.exists():
        click.echo("One step is left, which the workbench shows.")
        say_what_to_load(home)
    click.echo(f"The workbench is at this address, for one visit: {workbench_url(address)}")
    open_workbench(address)
    if obstacle:
        raise SidelightError(obstacle)
