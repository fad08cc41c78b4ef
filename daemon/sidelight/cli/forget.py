import click

from sidelight.advice import advised


@click.command()
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option("--all", "everything", is_flag=True, help="Forget every search.")
@click.option("-y", "--yes", is_flag=True, help="Do not ask before forgetting every search.")
def command(ids: tuple[str, ...], everything: bool, yes: bool) -> None:
    """Forget searches for good. `sidelight history` shows their ids."""
    from sidelight.desktop import stored
    from sidelight.files import printable
    from sidelight.store.home import Home

    ids = tuple(map(printable, ids))
    if bool(ids) == everything or not all(ids):
        raise click.UsageError(f"Give either ids from {advised('history')}, or --all.")
    if everything:
        if not yes:
            click.confirm("Forget every stored search?", abort=True)
        stored.forget_all(Home())
        click.echo("Forgot every search.")
    for search_id in dict.fromkeys(ids):
        stored.forget(Home(), search_id)
        click.echo(f"Forgot {search_id}.")
