"""The Markdown export. Result text cannot become markup, HTML, or a link to anything but a web page."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from sidelight.answer import Answer
from sidelight.files import outline
from sidelight.files.plain import printable

_MARKUP = re.compile(r"[\\`*_\[\]#|~$!{}]")
# Not every dialect lets a backslash escape these.
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def write_markdown(answers: Iterable[Answer]) -> Iterator[str]:
    for number, answer in enumerate(answers):
        blocks = [f"# {markdown_text(outline.heading(answer))}", outline.summary(answer).capitalize() + "."]
        if settings := outline.settings_of(answer):
            blocks.append(f"Settings: {markdown_text(settings)}")
        if answer.names:
            blocks.append(f"Names: {markdown_text(outline.names(answer))}")
        for section in outline.sections(answer):
            blocks += _blocks(section, level=2)
        yield ("\n" if number else "") + "\n\n".join(blocks) + "\n"


def _blocks(section: outline.Section, level: int) -> Iterator[str]:
    yield f"{'#' * level} {markdown_text(section.label)} ({section.size})"
    if section.subtopics:
        yield f"Sub-topics: {markdown_text(section.subtopics)}"
    if section.entries:
        yield "\n".join(line for entry in section.entries for line in _story(entry))
    for part in section.parts:
        yield from _blocks(part, level + 1)


def _story(entry: outline.Entry) -> list[str]:
    return [_item(entry), *(f"  {_item(repeat)}" for repeat in entry.repeats)]


def _item(entry: outline.Entry) -> str:
    title = markdown_link(entry.title, entry.web_address)
    snippet = markdown_text(entry.result.summary) if entry.title != printable(entry.result.summary) else ""
    notes = "".join(f" ({markdown_text(note)})" for note in (entry.result.kind, entry.note) if note)
    return f"- **{entry.result.rank}** {title}{notes}" + (f" — {snippet}" if snippet else "")


def markdown_link(title: str, web_address: str | None) -> str:
    text = markdown_text(title)
    return f"[{text}]({quote(web_address, safe='%/:?#@!$&*+,;=')})" if web_address else text


def markdown_text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text)).translate(_ENTITIES)
