"""Tells the user of a command when searches were grouped without their sentence model."""

import click

from sidelight.answer import Answer

CAUSES = {
    "missing": "The sentence model is missing",
    "damaged": "The sentence model is damaged",
    "failed": "The sentence model failed",
    "language": "The sentence model for languages other than English is not installed",
}


def tell_of_model(answer: Answer) -> Answer:
    """Says each notice once, on standard error, when the command ends. Returns the answer unchanged."""
    if notice := answer.model_notice:
        context = click.get_current_context()
        shown = context.meta.setdefault(__name__, set())
        if notice not in shown:
            shown.add(notice)
            text = f"{CAUSES[notice.cause]}, so results were grouped by words alone. Run `{notice.command}`."
            context.call_on_close(lambda: click.echo(text, err=True))
    return answer
