import sys

import click

from sidelight.cli.forget import and_stars


@click.command()
@click.argument("days", type=int, required=False)
@click.option("-y", "--yes", is_flag=True, help="Do not ask before forgetting everything.")
def command(days: int | None, yes: bool) -> None:
    """Show or set how many days searches are kept.

    Older searches are forgotten at once, and stars stay. With 0, nothing is kept, not even stars.
    """
    from sidelight.desktop import stored
    from sidelight.search import checked
    from sidelight.store.home import Home
    from sidelight.store.preferences import PreferenceChanges, read_preferences

    home = Home()
    stars = stored.count_stars(home) if days == 0 else 0
    if days == 0 and not yes and sys.stdin.isatty():
        click.confirm(
            f"Forget every stored search{and_stars(stars)}, and keep nothing from now on?", abort=True
        )
    if days is not None:
        stored.change_preferences(home, checked({"retention_days": days}, PreferenceChanges))
    if stars:
        click.echo(f"Forgot every search{and_stars(stars)}.")
    kept = read_preferences(home).retention_days
    click.echo(
        f"Searches are kept for {kept} {'day' if kept == 1 else 'days'}." if kept else "Nothing is kept."
    )
