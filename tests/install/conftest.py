"""Installations that need a package index or take minutes. `scripts/test -m slow` runs them."""

import shutil
import subprocess

import pytest

from support.browser import missing, on_path
from support.shared import ROOT


@pytest.fixture(scope="session")
def need():
    """A program's path, or else the test is skipped."""
    return lambda name: on_path(name) or missing(name, "see docs/install.md")


@pytest.fixture
def clone(tmp_path):
    """The source as a user downloads it."""
    folder = tmp_path / "Downloads/sidelight"
    names = subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True).splitlines()
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    return folder
