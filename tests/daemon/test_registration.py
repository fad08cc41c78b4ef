"""Only Linux is run for real. For macOS and Windows, these check what is written, and where."""

import json
import sys
from types import SimpleNamespace

import pytest

from sidelight.desktop import extension
from sidelight.desktop.install import connect_browsers, guarded_folder
from sidelight.desktop.registration import Registration
from sidelight.store.home import Home

FILE = "org.sidelight.host.json"
FOLDERS = {
    "linux": [
        ".config/BraveSoftware/Brave-Browser/NativeMessagingHosts",
        ".config/chromium/NativeMessagingHosts",
        ".config/google-chrome/NativeMessagingHosts",
        ".config/microsoft-edge/NativeMessagingHosts",
        ".config/vivaldi/NativeMessagingHosts",
        ".mozilla/native-messaging-hosts",
    ],
    "darwin": [
        f"Library/Application Support/{browser}/NativeMessagingHosts"
        for browser in [
            "BraveSoftware/Brave-Browser",
            "Chromium",
            "Google/Chrome",
            "Microsoft Edge",
            "Mozilla",
            "Vivaldi",
        ]
    ],
}


@pytest.fixture
def user(tmp_path, monkeypatch, home):
    folder = tmp_path / "user"
    folder.mkdir()
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    home.secure()
    return folder


def allows_only_our_extension(manifest, firefox):
    if firefox:
        return (
            manifest["allowed_extensions"] == ["sidelight@sidelight.invalid"]
            and "allowed_origins" not in manifest
        )
    (origin,) = manifest["allowed_origins"]
    return len(origin.removeprefix("chrome-extension://")) == 33 and "allowed_extensions" not in manifest


@pytest.mark.parametrize("platform", FOLDERS)
def test_six_browsers_are_registered_and_unregistered(user, home, platform):
    theirs = user / FOLDERS[platform][0] / "another.host.json"
    theirs.parent.mkdir(parents=True)
    theirs.write_text("{}")
    registration = Registration(home, platform)
    assert set(registration.register().values()) == {None}
    assert sorted(str(file.parent.relative_to(user)) for file in user.rglob(FILE)) == FOLDERS[platform]
    for file in user.rglob(FILE):
        manifest = json.loads(file.read_text())
        assert (manifest["name"], manifest["type"]) == (file.stem, "stdio")
        assert manifest["path"] == str(registration.launcher)
        assert allows_only_our_extension(manifest, firefox="mozilla" in str(file).lower())
    registration.unregister()
    assert set(user.rglob("*")) == {theirs, *theirs.parents} - {user, *user.parents}
    assert list(home.path.iterdir()) == []


def test_windows_gets_registry_keys_and_a_batch_file(user, tmp_path, monkeypatch):
    keys = {}

    def query(root, key):
        if key not in keys:
            raise FileNotFoundError
        return keys[key]

    winreg = SimpleNamespace(
        HKEY_CURRENT_USER=1,
        REG_SZ=1,
        SetValue=lambda root, key, kind, value: keys.update({key: value}),
        QueryValue=query,
        DeleteKey=lambda root, key: keys.pop(key),
    )
    monkeypatch.setitem(sys.modules, "winreg", winreg)
    home = Home(tmp_path / "100% Zoë")
    home.secure()
    registration = Registration(home, "win32")
    registration.register()
    makers = ["Chromium", r"Google\Chrome", r"Microsoft\Edge", "Mozilla"]
    assert sorted(keys) == [rf"Software\{maker}\NativeMessagingHosts\org.sidelight.host" for maker in makers]
    for key, path in keys.items():
        manifest = json.loads((home.host / path).read_text())
        assert manifest["path"].endswith(".bat") and allows_only_our_extension(manifest, "Mozilla" in key)
    script = registration.launcher.read_bytes().decode()
    assert script.startswith("@echo off\r\n") and '100%% Zoë"' in script
    registration.unregister()
    assert keys == {} and list(user.iterdir()) == []


def test_one_browser_s_trouble_does_not_stop_the_others(user, home):
    (user / ".mozilla").write_text("A file is in the way")
    outcomes = Registration(home, "linux").register()
    assert [place.name for place, trouble in outcomes.items() if trouble] == ["Firefox"]


def test_another_installation_s_registration_stays(user, home, tmp_path):
    Registration(home, "linux").register()
    Registration(Home(tmp_path / "other"), "linux").unregister()
    assert len(list(user.rglob(FILE))) == 6


def test_the_host_admits_each_store_s_id(user, home, monkeypatch):
    monkeypatch.setattr(extension, "STORE_IDS", ["a" * 32, "b" * 32])
    Registration(home, "linux").register()
    origins = json.loads((user / FOLDERS["linux"][1] / FILE).read_text())["allowed_origins"]
    assert origins[1:] == [f"chrome-extension://{letter * 32}/" for letter in "ab"]


@pytest.mark.skipif(sys.platform != "linux", reason="lays out a Linux home folder")
@pytest.mark.parametrize(
    ("files", "obstacle"),
    [
        ([], None),
        ([".mozilla"], None),
        ([".mozilla", ".config"], "No browser can find"),
        ([".config/vivaldi/NativeMessagingHosts"], "Vivaldi cannot find"),
        ([".var/app/com.google.Chrome/config"], "Chrome (Flatpak) may be unable"),
        ([".var/app/com.google.Chrome/config", ".config/chromium/Local State"], None),
        (["snap/firefox/common"], None),
    ],
)
def test_set_up_is_ready_only_if_the_user_s_browser_can_find_it(user, home, files, obstacle):
    for name in files:
        (user / name).parent.mkdir(parents=True, exist_ok=True)
        (user / name).touch()
    found = connect_browsers(home, [], print)
    assert found.startswith(obstacle) if obstacle else found is None


def test_a_mac_s_guarded_folders_are_named(user, home):
    assert "in Documents" in guarded_folder(Home(user / "Documents/data"), "darwin")
    assert guarded_folder(home, "darwin") is guarded_folder(Home(user / "Documents/data"), "linux") is None
