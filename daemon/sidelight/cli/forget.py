import click

from sidelight.advice import advised


@click.command()
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option("--all", "everything", is_flag=True, help="Forget every search, opened page and star.")
@click.option(
    "--opened", "kind", flag_value="opened", help="The ids are of pages: forget that they were opened."
)
@click.option("--starred", "kind", flag_value="starred", help="The ids are of pages: remove their stars.")
@click.option("-y", "--yes", is_flag=True, help="Do not ask before forgetting everything.")
def command(ids: tuple[str, ...], everything: bool, kind: str | None, yes: bool) -> None:
    """Forget searches for good, with what was opened and starred in them.

    `sidelight history` shows their ids.
    """
    from sidelight.desktop import stored
    from sidelight.files import printable
    from sidelight.store.home import Home

    home = Home()
    ids = tuple(map(printable, ids))
    if bool(ids) == everything or not all(ids):
        raise click.UsageError(f"Give either ids from {advised('history')}, or --all.")
    if everything and kind:
        raise click.UsageError(f"--{kind} takes ids. --all forgets everything.")
    if everything:
        stars = stored.count_stars(home)
        if not yes:
            click.confirm(f"Forget every stored search{and_stars(stars)}?", abort=True)
        stored.forget_all(home)
        click.echo(f"Forgot every search{and_stars(stars)}.")
    for chosen in dict.fromkeys(ids):
        if kind:
            stored.forget_page(home, chosen, is_star=kind == "starred")
            click.echo(f"Forgot that {chosen} was {kind}.")
        else:
            click.echo(f"Forgot {chosen}{and_stars(stored.forget(home, chosen))}.")


def and_stars(count: int) -> str:
    return f" and {count:,} starred {'page' if count == 1 else 'pages'}" if count else ""
