"""Every command that Sidelight advises runs as shown."""

import ast
import json
import os
import re
import subprocess
import sysconfig
from pathlib import Path, PureWindowsPath

import pytest

from sidelight import advice
from sidelight.desktop.extension import copy_extension
from sidelight.folders import PACKAGE

SCRIPTS = sysconfig.get_path("scripts")


def runs(command, **variables):
    done = subprocess.run(f"{command} --help", shell=True, env=os.environ | variables, capture_output=True)
    return done.returncode == 0


def test_no_message_spells_a_command_itself():
    """Docstrings may, as `--help` is read by someone who has just run the command."""
    for path in PACKAGE.rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts = [node.value for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
        spelled = [text for text in texts if isinstance(text, str) and "`sidelight " in text]
        assert not spelled, f"use sidelight.advice.advised in {path}"


def test_the_short_name_is_used_only_where_it_leads_here(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", SCRIPTS)
    assert advice.advised("setup") == "`sidelight setup`"
    (tmp_path / "sidelight").touch(0o755)  # Another installation.
    monkeypatch.setenv("PATH", str(tmp_path))
    assert advice.command_line("setup") != "sidelight setup" and runs(advice.command_line("setup"))


@pytest.mark.parametrize("folder", ["Application Support", "it's $HOME & żółć"])
@pytest.mark.parametrize("home_folder", [".", "elsewhere"])
def test_a_path_is_quoted_for_the_shell(tmp_path, monkeypatch, folder, home_folder):
    program = tmp_path / folder / "sidelight"
    program.parent.mkdir()
    program.symlink_to("/bin/true")
    monkeypatch.setenv("HOME", str(tmp_path / home_folder))
    assert runs(advice.quoted(program))


def test_a_windows_path_with_a_space_goes_through_cmd():
    assert (
        advice.quoted(PureWindowsPath(r"C:\A B\sidelight.exe"), "win32") == r'cmd /c "C:\A B\sidelight.exe"'
    )


def test_the_commands_in_the_extension_and_workbench_need_no_path(daemon, home, monkeypatch):
    monkeypatch.setenv("HOME", str(daemon.home))
    copy_extension(home)
    served = daemon.ask("GET", "/extension/_locales/en/messages.json")
    assert served == json.loads((home.for_chromium / "_locales/en/messages.json").read_bytes())
    commands = {text for entry in served.values() for text in re.findall("`(.*?)`", entry["message"])}
    ours = [command for command in commands if "sidelight " in command]
    assert len(ours) >= 3 and all(runs(command, PATH=str(Path("/nowhere"))) for command in ours)
