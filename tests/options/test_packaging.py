import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.browser import EXTENSION, PATIENCE_SECONDS, background, chromium
from support.shared import ROOT


def package(folder):
    command = [sys.executable, ROOT / "scripts/package-extension", folder]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.fixture(scope="module")
def archives(tmp_path_factory):
    paths = package(tmp_path_factory.mktemp("archives")).stdout.splitlines()
    return dict(zip(["chromium", "firefox", "source"], map(Path, paths), strict=True))


@pytest.mark.parametrize(
    ("browser", "starts_by", "own_key", "foreign_key"),
    [
        ("chromium", "service_worker", "minimum_chrome_version", "browser_specific_settings"),
        ("firefox", "scripts", "browser_specific_settings", "minimum_chrome_version"),
    ],
)
def test_archive_holds_the_extension_for_its_browser(archives, browser, starts_by, own_key, foreign_key):
    with zipfile.ZipFile(archives[browser]) as archive:
        manifest = json.loads(archive.read("manifest.json"))
        names = set(archive.namelist())
    assert archives[browser].name == f"sidelight-{manifest['version']}-{browser}.zip"
    assert manifest["background"].keys() == {starts_by, "type"}
    assert manifest.keys() & {"key", own_key, foreign_key} == {own_key}
    assert names == {path.relative_to(EXTENSION).as_posix() for path in EXTENSION.rglob("[!.]*.*")} | {
        "LICENSE"
    }
    assert {*manifest["icons"].values(), *manifest["action"]["default_icon"].values()} <= names


def test_the_source_archive_builds_the_same_bytes(archives, tmp_path):
    with zipfile.ZipFile(archives["source"]) as archive:
        archive.extractall(tmp_path)
    env = os.environ | {"PYTHONPATH": "daemon"}
    subprocess.run([sys.executable, "scripts/package-extension"], cwd=tmp_path, env=env, check=True)
    for path in archives.values():
        assert (tmp_path / "dist" / path.name).read_bytes() == path.read_bytes()


def test_chromium_runs_its_archive(archives, tmp_path):
    with zipfile.ZipFile(archives["chromium"]) as archive:
        archive.extractall(tmp_path / "extension")
    with chromium(tmp_path / "profile", extension=tmp_path / "extension") as context:
        page = context.new_page()
        page.goto(background(context).url.replace("background/index.js", "options/index.html"))
        expect(page.locator(".callout")).to_contain_text("sidelight setup", timeout=PATIENCE_SECONDS * 1000)


def test_folder_that_cannot_be_made_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    done = package(tmp_path / "file")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
