import click

from sidelight.advice import advised


@click.command()
@click.option(
    "--purge",
    is_flag=True,
    help="Also delete the stored searches, the settings, the cache, and what scripts/start installed.",
)
def command(purge: bool) -> None:
    """Undo `sidelight setup`, and stop the daemon."""
    from sidelight.desktop.install import uninstall
    from sidelight.store.home import Home

    home = Home()
    uninstall(home, purge)
    click.echo("Unregistered from the browsers. Remove the extension on each browser's extensions page.")
    if home.database.exists():
        click.echo(f"Your searches are still in {home.path}. {advised('uninstall --purge')} deletes them.")
    if purge and home.program.exists():
        click.echo(f"A running program cannot delete itself here. To finish, delete {home.program}")
