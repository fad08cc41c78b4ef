"""The main job, on installations made from nothing."""

import json
import shutil
import subprocess
import sys

import pytest

from support.daemon import NativePort, Sidelight
from support.engine import JAGUAR

pytestmark = pytest.mark.slow


def does_the_main_job(sidelight):
    """Returns what `doctor` says."""
    (manifest,) = sidelight.home.glob(".mozilla/*/*.json")
    with NativePort([json.loads(manifest.read_text())["path"]], {"HOME": str(sidelight.home)}) as port:
        assert port.connect()["port"] == sidelight.address["port"]
    answer = sidelight.post_page("jaguar", JAGUAR)
    assert answer["saved"] and len(answer["clusters"]) > 2
    assert "Jaguar" in sidelight.run("cluster", "-", input=sidelight.run("history").stdout).stdout
    return sidelight.run("doctor").stdout


def without_a_screen(sidelight, tmp_path):
    sidelight.env |= {"DISPLAY": "", "WAYLAND_DISPLAY": "", "XDG_CACHE_HOME": str(tmp_path / "cache")}


@pytest.mark.parametrize("version", ["3.11", "3.15"])
def test_start_after_a_failed_try_and_then_without_the_clone(clone, tmp_path, need, version):
    python = sys.executable if sys.version.startswith(version) else need(f"python{version}")
    with Sidelight(tmp_path) as sidelight:
        without_a_screen(sidelight, tmp_path)
        sidelight.data = sidelight.home / ".local/share/sidelight"
        del sidelight.env["SIDELIGHT_HOME"]
        sidelight.env["PATH"] = str(tmp_path / "nothing")  # No compiler, and no other Python.

        def start(**variables):
            command = [python, clone / "scripts/start"]
            return subprocess.run(command, env=sidelight.env | variables, capture_output=True, text=True)

        assert "installation failed" in start(PIP_NO_INDEX="1").stderr
        assert list(sidelight.data.iterdir()) == []
        assert "#code=" in (first := start()).stdout, first.stderr
        assert start(PIP_NO_INDEX="1").returncode == 0
        (clone / "extension/added.txt").write_text("by an upgrade")
        assert "upgrade failed" in start(PIP_NO_INDEX="1").stderr
        assert start().returncode == 0 and (sidelight.data / "extension-chromium/added.txt").exists()
        subprocess.run([clone / ".venv/bin/sidelight", "stop"], env=sidelight.env, check=True)

        shutil.rmtree(clone)
        link = sidelight.home / ".local/bin/sidelight"
        strings = (sidelight.data / "extension-chromium/_locales/en/messages.json").read_text()
        assert "`~/.local/bin/sidelight setup`" in strings and "~/.local/bin/sidelight" in first.stdout
        subprocess.run("~/.local/bin/sidelight setup", shell=True, env=sidelight.env, check=True)
        sidelight.python = [sidelight.data / "sidelight-venv/bin/python"]
        doctor = does_the_main_job(sidelight)
        assert ("needs onnxruntime" in doctor) == ("Without PyStemmer" in doctor) == (version == "3.15")
        sidelight.run("uninstall", "--purge")
        assert not sidelight.data.exists() and not link.is_symlink()


def test_the_oldest_libraries_that_are_allowed(clone, tmp_path, need):
    uv, python = need("uv"), tmp_path / "oldest/bin/python"
    subprocess.run([uv, "venv", "--python", sys.executable, tmp_path / "oldest"], check=True)
    install = [uv, "pip", "install", "--python", python, "--resolution=lowest-direct", "--only-binary=:all:"]
    subprocess.run([*install, "--requirements", clone / "pyproject.toml"], check=True)
    subprocess.run([uv, "pip", "install", "--python", python, "--no-deps", clone], check=True)
    with Sidelight(tmp_path, [python]) as sidelight:
        without_a_screen(sidelight, tmp_path)
        sidelight.run("setup")
        assert "is used" in does_the_main_job(sidelight)
