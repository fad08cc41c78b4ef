"""Saved pages as Markdown, CSV, JSON Lines and browser bookmarks.

As in every export, an engine's opaque link is left out, since it may carry a login token.
"""

from collections.abc import Callable
from datetime import datetime
from html import escape
from typing import NamedTuple

import msgspec

from sidelight.files import json_line, printable
from sidelight.files.markdown import markdown_link, markdown_text
from sidelight.files.spreadsheet import csv_lines
from sidelight.store.finding import PageKind
from sidelight.store.saved import SavedPage

HEADINGS = {"starred": "Starred in Sidelight", "opened": "Opened from Sidelight's searches"}
COLUMNS = ["title", "url", "site", "snippet", "query", "engine", "starred", "opened"]


class PageFormat(NamedTuple):
    write: Callable[[list[SavedPage], PageKind], str]
    media_type: str
    encoding: str = "utf-8"


def title_of(page: SavedPage) -> str:
    return printable(page.title or page.snippet or page.site or "Untitled")


def time_of(page: SavedPage, kind: PageKind | None) -> datetime:
    """In local time: when it was starred in a list of stars, and else when it was last opened, if ever."""
    time = page.starred if kind == "starred" else page.opened or page.starred
    assert time is not None
    return time.astimezone()


def _web_address(url: str | None) -> str | None:
    address = printable(url or "")
    return address if address.lower().startswith(("http://", "https://")) else None


def _write_markdown(pages: list[SavedPage], kind: PageKind) -> str:
    lines = [f"# {HEADINGS[kind]}", ""]
    for page in pages:
        facts = [page.site, f"{time_of(page, kind):%Y-%m-%d}", page.query and f"search: {page.query}"]
        link = markdown_link(title_of(page), _web_address(page.url))
        lines.append(f"- {link} — {markdown_text(' · '.join(filter(None, facts)))}")
    return "\n".join(lines) + "\n"


def _write_csv(pages: list[SavedPage], kind: PageKind) -> str:
    def cell(value: object) -> object:
        return f"{value.astimezone():%Y-%m-%d %H:%M}" if isinstance(value, datetime) else value

    return csv_lines([COLUMNS, *([cell(getattr(page, name)) for name in COLUMNS] for page in pages)])


def _write_json_lines(pages: list[SavedPage], kind: PageKind) -> str:
    rows = [msgspec.structs.asdict(page) for page in pages]
    return "".join(json_line({name: row[name] for name in ["id", *COLUMNS]}) + "\n" for row in rows)


def _write_bookmarks(pages: list[SavedPage], kind: PageKind) -> str:
    """The Netscape bookmark format, which browsers import. A page with no URL leads to its site."""
    lines = [
        "<!DOCTYPE NETSCAPE-Bookmark-file-1>",
        '<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=UTF-8">',
        "<TITLE>Bookmarks</TITLE>",
        "<H1>Bookmarks</H1>",
        "<DL><p>",
        f"    <DT><H3>{escape(HEADINGS[kind])}</H3>",
        "    <DL><p>",
    ]
    for page in pages:
        if address := _web_address(page.url or (page.site and f"https://{page.site}/")):
            added = int(time_of(page, kind).timestamp())
            lines.append(
                f'        <DT><A HREF="{escape(address)}" ADD_DATE="{added}">{escape(title_of(page))}</A>'
            )
            if page.query:
                lines.append(f"        <DD>Search: {escape(printable(page.query))}")
    return "\n".join([*lines, "    </DL><p>", "</DL><p>", ""])


FORMATS = {
    "markdown": PageFormat(_write_markdown, "text/markdown"),
    "csv": PageFormat(_write_csv, "text/csv", "utf-8-sig"),  # Excel reads UTF-8 only after a byte-order mark.
    "bookmarks": PageFormat(_write_bookmarks, "text/html"),
    "jsonl": PageFormat(_write_json_lines, "application/jsonl"),
}
