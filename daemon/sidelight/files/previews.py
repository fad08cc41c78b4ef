"""An answer at a glance, for a Python prompt and for a notebook."""

from html import escape

from sidelight.answer import Answer
from sidelight.files import outline
from sidelight.files.plain import printable

_MOST_SECTIONS = 20
_TITLES_IN_TEXT, _TITLES_IN_HTML = 2, 10
_LONGEST_LINE = 100


def as_text(answer: Answer) -> str:
    lines = [f"{outline.heading(answer)}: {outline.summary(answer)}"]
    sections, left_out = _first_sections(answer)
    for section in sections:
        lines.append(f"{section.label} ({section.size})")
        shown = section.entries if section.is_finds else section.entries[:_TITLES_IN_TEXT]
        lines += (f"    #{entry.result.rank} {entry.title}" for entry in shown)
    if left_out:
        lines.append(f"… and {left_out} more")
    return "\n".join(map(_clipped, lines))


def as_html(answer: Answer) -> str:
    """It has no script and no style, so it takes the notebook's theme."""
    parts = [f"<p><strong>{_escaped(outline.heading(answer))}</strong>: {outline.summary(answer)}</p>"]
    sections, left_out = _first_sections(answer)
    for section in sections:
        items = [_html_item(entry) for entry in section.entries[:_TITLES_IN_HTML]]
        if len(section.entries) > len(items):
            items.append(f"<li>… and {len(section.entries) - len(items)} more</li>")
        heading = f"<summary><strong>{_escaped(section.label)}</strong> ({section.size})</summary>"
        parts.append(f"<details>{heading}<ul>{''.join(items)}</ul></details>")
    if left_out:
        parts.append(f"<p>… and {left_out} more</p>")
    # These classes keep MathJax from reading two prices in dollars as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _first_sections(answer: Answer) -> tuple[list[outline.Section], int]:
    """And how many more there are. A section that only holds others is replaced by them."""
    sections = []
    for section in outline.sections(answer):
        sections += [section] if section.entries else section.parts
    return sections[:_MOST_SECTIONS], len(sections[_MOST_SECTIONS:])


def _html_item(entry: outline.Entry) -> str:
    title = _escaped(entry.title)
    if entry.web_address:
        title = f'<a href="{escape(entry.web_address)}" target="_blank" rel="noreferrer">{title}</a>'
    note = f" <em>{_escaped(entry.note)}</em>" if entry.note else ""
    return f"<li>#{entry.result.rank} {title}{note}</li>"


def _escaped(text: str) -> str:
    return escape(_clipped(text))


def _clipped(line: str) -> str:
    indent = line[: len(line) - len(line.lstrip(" "))]
    line = indent + printable(line)
    return line if len(line) <= _LONGEST_LINE else line[: _LONGEST_LINE - 1] + "…"
