"""Says why a command is slow when it has to do the work of `sidelight setup` first."""

import sys

import click

NOTICE = "Getting ready. This happens once, and can take a minute or two."


def tell_of_first_run() -> None:
    """On a terminal only, and only once that work really begins."""
    if not sys.stderr.isatty():
        return
    from numba.core import event

    from sidelight.text.tables import BUILDING

    class Teller(event.Listener):
        shown = False

        def on_start(self, event: object) -> None:
            if not self.shown:
                click.echo(NOTICE, err=True)
            self.shown = True

        def on_end(self, event: object) -> None:
            pass

    teller = Teller()
    for kind in ("numba:compile", BUILDING):
        event.register(kind, teller)  # type: ignore[no-untyped-call]
