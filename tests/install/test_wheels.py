"""`pip install` needs no compiler: the newest version that each system would choose has a wheel for it."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.shared import ROOT

pytestmark = pytest.mark.slow

# Each with its minor versions of Python 3.
SYSTEMS = {
    "x86_64-manylinux_2_28": range(11, 16),
    "aarch64-manylinux_2_28": range(11, 16),
    "x86_64-pc-windows-msvc": range(11, 16),
    "aarch64-apple-darwin": range(11, 16),
    "x86_64-apple-darwin": range(11, 14),
}


@pytest.mark.parametrize("system", SYSTEMS)
def test_asking_for_wheels_alone_changes_nothing(need, system):
    def chosen(minor, *options):
        command = [need("uv"), "pip", "compile", "--no-header", "--no-annotate", ROOT / "pyproject.toml"]
        command += [f"--python-platform={system}", f"--python-version=3.{minor}", *options]
        env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0", "UV_PYTHON_DOWNLOADS": "never"}
        return {f"3.{minor}: {line}" for line in subprocess.check_output(command, env=env, text=True).split()}

    with ThreadPoolExecutor(10) as pool:
        wheels = pool.map(lambda minor: chosen(minor, "--only-binary=:all:"), SYSTEMS[system])
        newest = pool.map(chosen, SYSTEMS[system])
        assert set().union(*wheels) == set().union(*newest)
