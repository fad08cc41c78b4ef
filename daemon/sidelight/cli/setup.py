from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sidelight.errors import SidelightError

if TYPE_CHECKING:
    from sidelight.store.home import Home


@click.command()
@click.option(
    "--profile",
    "profiles",
    multiple=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Also register in this Chromium user-data folder.",
)
@click.option(
    "--model",
    "model_folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Copy the sentence model from this folder, and download nothing.",
)
def command(profiles: tuple[Path, ...], model_folder: Path | None) -> None:
    """Register with the browsers, put the extension in place, fetch the sentence model, and compile."""
    from sidelight.store.home import Home

    home = Home()
    if obstacle := set_up(home, profiles, model_folder):
        raise SidelightError(obstacle)
    click.echo("Ready.")
    say_what_to_load(home)


def set_up(home: "Home", profiles: Sequence[Path] = (), model_folder: Path | None = None) -> str | None:
    """Returns what keeps the user's browser from Sidelight, if anything does."""
    from sidelight.desktop.install import connect_browsers, stop_older_daemon

    obstacle = connect_browsers(home, profiles, click.echo)
    if stop_older_daemon(home, new_model=prepare(model_folder)):
        click.echo("Stopped a daemon that ran older code, or lacked the model.")
    return obstacle


def prepare(model_folder: Path | None = None) -> bool:
    """Does what no search should wait for. Returns whether the sentence model is new."""
    from sidelight.cli._progress import step
    from sidelight.desktop.sentence_model import fetch_model

    fetched = fetch_model(model_folder, step, click.echo)
    with step("Building the word tables and compiling. The first time, this can take a minute or two."):
        from sidelight.pipeline import warm_up

        warm_up()
    return fetched


def say_what_to_load(home: "Home") -> None:
    click.echo(f"In Chrome, Edge, Brave or Vivaldi, load the extension from {home.for_chromium}")
    click.echo(f"In Firefox, load {home.for_firefox}")
