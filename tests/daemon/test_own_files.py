"""SIDELIGHT_HOME may name a folder that holds the user's own things."""

import json
import shutil
import zipfile

import pytest

from sidelight.desktop.extension import copy_extension, extension_is_current, refresh_extension
from sidelight.desktop.install import connect_browsers, uninstall
from sidelight.desktop.own_files import LIST, OwnFiles
from sidelight.errors import SidelightError
from sidelight.folders import extension_source


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "user"))


def contents(home):
    return {
        str(file.relative_to(home.path)): file.read_bytes() for file in home.path.rglob("*") if file.is_file()
    }


def put(home, *names):
    for name in names:
        (home.path / name).parent.mkdir(parents=True, exist_ok=True)
        (home.path / name).write_text('["mine"]')
    return contents(home)


def test_the_user_s_files_outlast_set_up_and_uninstall(home):
    theirs = put(
        home,
        "extension-chromium/notes.txt",
        "extension-chromium/content/mine.js",
        "host/a.conf",
        "daemon.log.txt",
        "extension-firefox/a.zip",
    )
    connect_browsers(home, [], print)
    assert extension_is_current(home) and theirs.items() < contents(home).items()
    uninstall(home, purge=True)
    assert contents(home) == theirs


@pytest.mark.parametrize("name", ["extension-chromium/manifest.json", "host/profiles.json"])
def test_a_file_of_theirs_with_one_of_our_names_is_named_and_left(home, name):
    theirs = put(home, name)
    refresh_extension(home)
    with pytest.raises(SidelightError, match=f"{name} is not Sidelight's"):
        connect_browsers(home, [], print)
    uninstall(home, purge=True)
    assert contents(home) == theirs


def test_a_clone_of_the_source_is_not_taken_for_our_copy(home):
    shutil.copytree(extension_source(), home.for_chromium)
    source = contents(home)
    with pytest.raises(SidelightError):
        connect_browsers(home, [], print)
    uninstall(home, purge=True)
    assert contents(home) == source


def test_the_host_refreshes_both_copies_after_an_upgrade(home):
    connect_browsers(home, [], print)
    put(home, "extension-chromium/manifest.json", "extension-firefox/sidelight.zip")
    refresh_extension(home)
    assert extension_is_current(home)


def test_a_launcher_is_ours_even_without_the_list(home):
    put(home, "host/sidelight-host")
    connect_browsers(home, [], print)
    uninstall(home, purge=False)
    assert contents(home) == {}


def test_a_file_that_a_later_release_lacks_goes(tmp_path):
    OwnFiles(tmp_path).write({"kept": b"1", "old/dropped": b"1"})
    OwnFiles(tmp_path).write({"kept": b"2"})
    assert {path.name for path in tmp_path.iterdir()} == {"kept", LIST}


def test_each_browser_gets_a_manifest_with_nothing_to_warn_of(home):
    copy_extension(home)
    chromium = json.loads((home.for_chromium / "manifest.json").read_bytes())
    firefox = json.loads(zipfile.Path(home.for_firefox, "manifest.json").read_bytes())
    assert chromium["background"].keys() == {"service_worker", "type"} and "key" in chromium
    assert firefox["background"].keys() == {"scripts", "type"} and "key" not in firefox
