"""The Windows build under Wine, which shows nothing about rights, the Microsoft Store or a browser."""

import json
import os
import subprocess
import sys

import pytest

from sidelight.desktop.release import VERSION
from support.daemon import NativePort, Sidelight
from support.engine import JAGUAR

pytestmark = pytest.mark.slow

KEY = r"HKCU\Software\Google\Chrome\NativeMessagingHosts\org.sidelight.host"
WRITE_WHILE_OPEN = """
import pathlib, threading
from sidelight.store.home import write_private
path = pathlib.Path("daemon.json")
write_private(path, b"old")
threading.Timer(0.3, path.open().close).start()
write_private(path, b"new")
print(path.read_text())
"""


@pytest.fixture
def windows(clone, tmp_path, need):
    python, drive = tmp_path / "python", tmp_path / "wine/drive_c"
    # Later Pythons call what Wine 8 lacks.
    create = [need("micromamba"), "create", "-qy", "-p", python, "--platform=win-64", "-c", "conda-forge"]
    subprocess.run([*create, "python=3.11"], env=os.environ | {"CONDA_OVERRIDE_WIN": "10"}, check=True)
    install = [need("uv"), "pip", "install", "--python", sys.executable, "--python-version=3.11"]
    install += ["--python-platform=x86_64-pc-windows-msvc", "--target", python / "Lib/site-packages"]
    subprocess.run([*install, clone], check=True)

    sidelight = Sidelight(tmp_path, [need("wine"), python / "python.exe"])
    sidelight.data = drive / "100% mine & co"  # Wine's cmd ignores `chcp`, so only ASCII can be tried.
    sidelight.env = {
        "PATH": os.environ["PATH"],
        "HOME": str(sidelight.home),
        "LANG": "C.UTF-8",
        "PYTHONUTF8": "1",
        "SIDELIGHT_HOME": rf"C:\{sidelight.data.name}",
        "SIDELIGHT_MODEL": "none",  # tokenizers wants a library that Wine lacks.
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe=",
        "WINEPATH": "Z:" + str(python / "Library/bin").replace("/", "\\"),
        "WINEPREFIX": str(drive.parent),
    }
    # Wine's own services would keep the first command's pipes open.
    quiet = {"env": sidelight.env, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    drive.parent.mkdir()
    subprocess.run([need("wineserver"), "--persistent"], check=True, **quiet)
    try:
        subprocess.run(["wine", "wineboot"], check=True, **quiet)
        yield sidelight
    finally:
        subprocess.run(["wineserver", "--kill"], **quiet)  # Only that of this WINEPREFIX.


def test_from_set_up_to_uninstall_with_the_browser_s_host_running(windows, tmp_path, monkeypatch):
    def run(*command):
        options = {"env": windows.env, "cwd": tmp_path, "capture_output": True, "errors": "replace"}
        return subprocess.run(command, input="", **options).stdout

    assert "Ready" in windows.run("setup", input="").stdout
    assert r"host\chromium.json" in run("wine", "reg", "query", KEY)
    launcher = json.loads((windows.data / "host/chromium.json").read_text())["path"]
    assert launcher == rf"C:\{windows.data.name}\host\sidelight-host.bat"
    assert run(*windows.python, "-c", WRITE_WHILE_OPEN).strip() == "new"

    monkeypatch.chdir(windows.data / "host")  # As Chromium starts it.
    with NativePort(["wine", "cmd", "/d", "/c", "sidelight-host.bat", "2>nul"], windows.env) as port:
        monkeypatch.undo()
        assert port.connect()["version"] == VERSION
        answer = windows.post_page("jaguar", JAGUAR)
        assert answer["saved"] and len(answer["clusters"]) > 2
        assert "FAULT" not in windows.run("doctor", input="").stdout
        assert windows.files_holding("Panthera")
        windows.run("forget", answer["search"], input="")
        assert not windows.files_holding("Panthera")
        windows.run("uninstall", "--purge", input="")
        assert not windows.data.exists() and "chromium.json" not in run("wine", "reg", "query", KEY)
