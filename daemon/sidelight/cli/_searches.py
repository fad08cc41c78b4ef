"""The options of the commands that cluster a file's searches."""

from collections.abc import Callable
from typing import Any

import click
import msgspec
from msgspec import inspect

from sidelight.files import printable
from sidelight.files.fields import USUAL_NAMES
from sidelight.files.reading import Reading
from sidelight.search import Search, Settings, checked

Command = Callable[..., None]

_SETTINGS_HELP = {
    "method": "Sidelight's own, or one of those of Chen et al. for whole documents.",
    "granularity": "Below 0 for fewer, broader clusters; above for more.",
    "n": "How many concepts the Top-N search returns.",
    "delta": "The least weight of the words that a concept's results share.",
    "k": "How many clusters a method of Chen et al. makes.",
    "want": "List the results that fit these words. Quotes ask for exact words, and -word leaves out.",
    "like": "List the results that are like the one at this index, counted from 0. Give it again for more.",
}


path_option = click.option(
    "--path", help="The list or sheet to read, where a file has several. The refusal names them."
)


def search_options(command: Command) -> Command:
    """Adds `query`, `columns`, `path` and every field of `Settings`, with the bounds that it has there."""
    settings = inspect.type_info(Settings)
    assert isinstance(settings, inspect.StructType)
    for field in reversed(settings.fields):
        names = [f"-{field.name}"] if len(field.name) == 1 else []
        add = click.option(
            *names,
            f"--{field.name}",
            type=_type(field.type),
            multiple=isinstance(field.type, inspect.VarTupleType),
            help=_SETTINGS_HELP[field.name],
        )
        command = add(command)
    command = path_option(command)
    command = click.option(
        "--column",
        "columns",
        multiple=True,
        metavar="FIELD=NAME",
        callback=_columns,
        help="Read a field from this column, as in snippet=Question, or from none, as in rank=.",
    )(command)
    return click.option("-q", "--query", help="The query, in place of the file's.")(command)


def with_options(search: Search, query: str | None, settings: dict[str, Any]) -> Search:
    """Options win over what the file says."""
    given = {name: value for name, value in settings.items() if value not in (None, ())}
    head = {
        "id": search.id,
        "query": search.query if query is None else printable(query),
        "settings": msgspec.structs.asdict(search.settings) | given,
    }
    return msgspec.structs.replace(checked({**head, "results": []}, Search), results=search.results)


def tell_how_read(reading: Reading, query: str | None) -> None:
    note = reading.note
    if reading.inferred and query is None:
        first = printable(reading.searches[reading.inferred[0]].query)
        others = " and others" if reading.inferred[1:] else ""
        note += f" Query inferred: “{first}”{others}; --query changes it."
    click.echo(note, err=True)


def _type(shape: inspect.Type) -> Any:
    match shape:
        case inspect.UnionType():
            return _type(shape.types[0])
        case inspect.VarTupleType():
            return _type(shape.item_type)
        case inspect.StrType():
            return str
        case inspect.LiteralType():
            return click.Choice(shape.values, case_sensitive=False)
        case inspect.IntType():
            return click.IntRange(shape.ge, shape.le)
        case inspect.FloatType():
            return click.FloatRange(shape.gt, shape.le, min_open=True)
    raise TypeError(f"No option type for {shape}")


def _columns(context: click.Context, option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    parts = [pair.partition("=") for pair in pairs]
    if not all(field in USUAL_NAMES and sign for field, sign, _ in parts):
        raise click.BadParameter(f"write FIELD=NAME, where FIELD is one of {', '.join(USUAL_NAMES)}.")
    return {field: name for field, _, name in parts}
