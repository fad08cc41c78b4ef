"""Short ways to fill a `History` and look into its files."""

import sqlite3
from contextlib import closing
from datetime import timedelta

from sidelight.search import checked
from sidelight.store.finding import Finder
from sidelight.store.pages import Page
from sidelight.store.preferences import PreferenceChanges
from sidelight.store.question import Question
from sidelight.store.saved import Choice


def page(query, *titles, number=1, private=False):
    results = [title if isinstance(title, dict) else {"title": title} for title in titles]
    return checked(
        {"query": query, "results": results, "engine": "e", "page": number, "private": private}, Page
    )


def keep(history, posted, language=None, **age):
    draft = history.draft(posted)
    draft.started -= timedelta(**age)
    draft.cache = f"cache of {posted.query}".encode()
    draft.language = language
    history.keep(draft)
    return draft


def stored(history):
    return [search.query for search in history.oldest_first()]


def finder(history, *asked, **filters):
    return Finder(lambda step: step(history), Question(*asked, **filters))


def find(history, *asked, **filters):
    return list(finder(history, *asked, **filters).searches())


def choice(search, result, **fields):
    """A click or a star on a result of a stored search."""
    result = result if isinstance(result, dict) else {"title": result}
    posted = {"engine": "e", "query": search.query, "private": False, "search": search.id, "result": result}
    return checked(posted | fields, Choice)


def keep_for(history, days):
    history.change_preferences(PreferenceChanges(days))


def on_disk(home):
    return b"".join(file.read_bytes() for file in home.path.rglob("*") if file.is_file())


def sql(home, statement, *parameters):
    with closing(sqlite3.connect(home.database, isolation_level=None)) as connection:
        return connection.execute(statement, parameters).fetchall()


def overwrite(file, at, data):
    with file.open("r+b") as opened:
        opened.seek(at)
        opened.write(data)


def flip_bit(file, text, bit=0):
    """In the first letter of the text, where the file has it."""
    overwrite(file, file.read_bytes().index(text), bytes([text[0] ^ 1 << bit]))
