"""docs/command-line.md covers every command and option, and its examples do what it says."""

import re
import shlex
import subprocess
import sys

import click
import pytest

from sidelight.cli import main
from sidelight.files.fields import USUAL_NAMES
from support.daemon import PATIENCE, Sidelight
from support.shared import ROOT

PAGE = (ROOT / "docs/command-line.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^## (\S+)\n(.*?)(?=^## |\Z)", PAGE, re.MULTILINE | re.DOTALL))
COMMANDS = main.list_commands(click.Context(main))


def examples():
    """Each `$` line with its `>` lines, and the output below them."""
    for block in re.findall(r"^```console\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL):
        for command, output in re.findall(r"^\$ (.*\n(?:> .*\n)*)((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            yield command.replace("\n> ", "\n"), output


def test_there_is_a_section_for_each_command_and_no_other():
    assert sorted(SECTIONS) == COMMANDS
    assert all(f"](#{name})" in PAGE.split("\n## ")[0] for name in COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_and_choice_is_documented(name):
    options = [p for p in main.get_command(None, name).params if isinstance(p, click.Option)]
    flags = {flag for option in options for flag in option.opts + option.secondary_opts}
    assert flags <= set(re.findall(r"`(--?[a-z-]+)", SECTIONS[name]))
    choices = [choice for option in options for choice in getattr(option.type, "choices", [])]
    assert [choice for choice in choices if not re.search(f"[` ]{choice}`", PAGE)] == []


def test_the_table_of_fields_is_the_readers():
    rows = re.findall(r"^\| `(\w+)` \| (.*?) \|", PAGE.split("### Fields")[1].split("###")[0], re.MULTILINE)
    assert {field: tuple(names.split(", ")) for field, names in rows} == USUAL_NAMES


def test_the_examples_run_and_print_what_is_shown(tmp_path):
    define = f'sidelight() {{ {shlex.quote(sys.executable)} -m sidelight "$@"; }}\n'
    with Sidelight(tmp_path) as sidelight:
        sidelight.serve().post_page("puma", [{"title": "A mountain lion", "url": "https://cats.example/"}])
        sidelight.stop()
        for command, output in examples():
            done = subprocess.run(
                ["sh", "-c", define + command],
                cwd=tmp_path,
                env=sidelight.env,
                capture_output=True,
                encoding="utf-8",
                timeout=PATIENCE,
            )
            assert (done.returncode, done.stdout) == (0, output), command + done.stderr
    assert "[A mountain lion](https://cats.example/)" in (tmp_path / "history.md").read_text(encoding="utf-8")
