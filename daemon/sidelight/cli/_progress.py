"""Shows that a long step is moving."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn


@contextmanager
def step(text: str) -> Iterator[Callable[[int, int], None]]:
    """Says `text`. A terminal also gets a bar, which fills if the step tells its done and total."""
    click.echo(text)
    bar = Progress(BarColumn(), TaskProgressColumn(), TimeElapsedColumn(), transient=True)
    bar.disable = not bar.console.is_terminal
    with bar:
        task = bar.add_task(text, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
