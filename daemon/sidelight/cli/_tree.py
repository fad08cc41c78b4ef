"""An answer as a tree. Result text goes in as printable `Text`, so it is neither markup nor an escape."""

from collections.abc import Iterable, Iterator
from io import StringIO

from rich.console import Console
from rich.text import Text
from rich.tree import Tree

from sidelight.answer import Answer
from sidelight.files import outline, printable

_NEVER_CUT = 100_000


def write_trees(answers: Iterable[Answer], shown: int | None, terminal: bool) -> Iterator[str]:
    """On a terminal with colour, and lines cut to its width. `shown` limits the results under each label."""
    console = Console() if terminal else Console(file=StringIO(), width=_NEVER_CUT, color_system=None)
    for number, answer in enumerate(answers):
        with console.capture() as captured:
            console.print(_tree(answer, shown))
        yield ("\n" if number else "") + captured.get()


def _tree(answer: Answer, shown: int | None) -> Tree:
    tree = Tree(_line((outline.heading(answer), "bold"), (outline.summary(answer), "dim")), guide_style="dim")
    for section in outline.sections(answer):
        _add(tree, section, shown)
    if answer.names:
        tree.add(Text.assemble(("Names", "bold cyan"), "  ", printable(outline.names(answer))))
    return tree


def _add(parent: Tree, section: outline.Section, shown: int | None) -> None:
    branch = parent.add(_line((section.label, "bold cyan"), (f"({section.size})", "dim")))
    shows_all = section.is_finds or shown is None
    entries = section.entries if shows_all else section.entries[: max(shown or 0, section.least_shown)]
    for entry in entries:
        story = branch.add(_result_line(entry))
        if entry.note:
            story.add(_line((entry.note, "italic")))
        for repeat in entry.repeats if shown is None else ():
            story.add(_result_line(repeat))
    if 0 < len(entries) < len(section.entries):
        branch.add(_line((f"… {len(section.entries) - len(entries)} more", "dim")))
    for part in section.parts:
        _add(branch, part, shown)


def _result_line(entry: outline.Entry) -> Text:
    result, similar = entry.result, f"+{len(entry.repeats)} similar" if entry.repeats else ""
    return _line(
        (f"#{result.rank}", "dim"), (entry.title, ""), (result.site or "", "green"), (similar, "italic")
    )


def _line(*parts: tuple[str, str]) -> Text:
    texts = [Text(printable(text), style) for text, style in parts if text]
    return Text("  ", no_wrap=True, overflow="ellipsis").join(texts)
