from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sidelight.errors import SidelightError

if TYPE_CHECKING:
    from sidelight.store.home import Home

all_languages_option = click.option(
    "--all-languages",
    is_flag=True,
    help="Also fetch the model for other languages (124 MB), as on a system that is not in English.",
)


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
@all_languages_option
def command(profiles: tuple[Path, ...], model_folder: Path | None, all_languages: bool) -> None:
    """Register with the browsers, put the extension in place, fetch the sentence model, and compile."""
    from sidelight.store.home import Home

    home = Home()
    if obstacle := set_up(home, profiles, model_folder, all_languages):
        raise SidelightError(obstacle)
    click.echo("Ready.")
    say_what_to_load(home)


def set_up(
    home: "Home", profiles: Sequence[Path] = (), model_folder: Path | None = None, all_languages: bool = False
) -> str | None:
    """Returns what keeps the user's browser from Sidelight, if anything does."""
    from sidelight.desktop.install import connect_browsers, stop_older_daemon

    obstacle = connect_browsers(home, profiles, click.echo)
    if stop_older_daemon(home, new_model=prepare(model_folder, all_languages)):
        click.echo("Stopped a daemon that ran older code, or lacked the model.")
    return obstacle


def prepare(model_folder: Path | None = None, all_languages: bool = False) -> bool:
    """Does what no search should wait for. Returns whether a sentence model is new."""
    from sidelight.cli._progress import step
    from sidelight.desktop.sentence_model import fetch_models

    fetched = fetch_models(model_folder, all_languages, step, click.echo)
    with step("Building the word tables and compiling. The first time, this can take a minute or two."):
        from sidelight.model import ModelError, topics
        from sidelight.pipeline import warm_up

        warm_up()
        with suppress(ModelError):  # The first search that needs that model reports it.
            topics.cache_every_language()
    return fetched


def say_what_to_load(home: "Home") -> None:
    click.echo(f"In Chrome, Edge, Brave or Vivaldi, load the extension from {home.for_chromium}")
    click.echo(f"In Firefox, load {home.for_firefox}")
