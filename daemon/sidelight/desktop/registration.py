"""Telling browsers about the host, and taking that back."""

import json
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from sidelight.desktop import registry
from sidelight.desktop.browsers import BROWSERS, FIREFOX, HOST_NAME, HOSTS_FOLDER
from sidelight.desktop.extension import chromium_ids, firefox_id
from sidelight.desktop.launcher import launcher_path, launcher_script
from sidelight.desktop.own_files import OwnFiles
from sidelight.store.home import Home, write_private

PROFILES = "profiles.json"


class ManifestLocation(NamedTuple):
    """Where one browser finds the host's manifest."""

    name: str
    manifest: Path
    firefox: bool = False
    registry_key: str | None = None

    def is_in_use(self) -> bool:
        """The browser has a folder here, or one that we may not look into. The registry does not tell."""
        try:
            return self.registry_key is not None or self.manifest.parent.parent.is_dir()
        except PermissionError:
            return True


class Registration:
    def __init__(self, home: Home, platform: str = sys.platform) -> None:
        self._home = home
        self._platform = platform
        self.launcher = launcher_path(home, platform)

    def locations(self) -> list[ManifestLocation]:
        """All six browsers, installed or not, so that one installed later just works."""
        file = f"{HOST_NAME}.json"
        if self._platform == "win32":
            # There the registry serves every user-data folder.
            return [
                ManifestLocation(
                    b.name,
                    self._home.host / f"{'firefox' if b is FIREFOX else 'chromium'}.json",
                    b is FIREFOX,
                    b.registry_key(),
                )
                for b in BROWSERS
            ]
        usual = [ManifestLocation(b.name, b.folder(self._platform) / file, b is FIREFOX) for b in BROWSERS]
        return usual + [
            ManifestLocation(profile, Path(profile, HOSTS_FOLDER, file)) for profile in self._profiles()
        ]

    def register(self, profiles: Iterable[Path] = ()) -> dict[ManifestLocation, str | None]:
        """Each location, with what went wrong there."""
        still_there = {profile for profile in self._profiles() if Path(profile).is_dir()}
        chosen = sorted(still_there | {str(profile.absolute()) for profile in profiles})
        files = {
            self.launcher.name: launcher_script(self._home, self._platform),
            PROFILES: json.dumps(chosen).encode(),
        }
        files |= {
            location.manifest.name: self._written(location)
            for location in self.locations()
            if location.registry_key
        }
        self._own_files().write(files, mode=0o700)
        return {location: self._register_at(location) for location in self.locations()}

    def is_registered(self, location: ManifestLocation) -> bool:
        return self._found_at(location) == self._manifest(location)

    def unregister(self) -> None:
        """What points at another data folder is another installation's, and stays."""
        for location in self.locations():
            if self._found_at(location).get("path") != str(self.launcher):
                continue
            if location.registry_key:
                registry.delete_key(location.registry_key)
            else:
                location.manifest.unlink()
                _remove_empty_folders(location.manifest)
        self._own_files().remove()

    def _own_files(self) -> OwnFiles:
        names = [
            self.launcher.name,
            PROFILES,
            *(each.manifest.name for each in self.locations() if each.registry_key),
        ]
        return OwnFiles(self._home.host, names if self.launcher.exists() else ())

    def _register_at(self, location: ManifestLocation) -> str | None:
        try:
            if location.registry_key:
                registry.write_key(location.registry_key, str(location.manifest))
            else:
                location.manifest.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                write_private(location.manifest, self._written(location))
        except OSError as error:
            return f"{location.registry_key or location.manifest.parent}: {error.strerror}"
        return None

    def _written(self, location: ManifestLocation) -> bytes:
        return json.dumps(self._manifest(location), indent=2).encode()

    def _manifest(self, location: ManifestLocation) -> dict[str, Any]:
        allowed = (
            {"allowed_extensions": [firefox_id()]}
            if location.firefox
            else {"allowed_origins": [f"chrome-extension://{each}/" for each in chromium_ids()]}
        )
        description = "Starts Sidelight's daemon, and tells the extension its address"
        return {
            "name": HOST_NAME,
            "description": description,
            "path": str(self.launcher),
            "type": "stdio",
        } | allowed

    def _found_at(self, location: ManifestLocation) -> dict[str, Any]:
        if location.registry_key and registry.read_key(location.registry_key) != str(location.manifest):
            return {}
        try:
            return dict(json.loads(location.manifest.read_bytes()))
        except (OSError, ValueError, TypeError):
            return {}

    def _profiles(self) -> list[str]:
        try:
            return msgspec.json.decode((self._home.host / PROFILES).read_bytes(), type=list[str])
        except (OSError, msgspec.DecodeError):
            return []


def _remove_empty_folders(manifest: Path) -> None:
    """Those that set-up made for a browser that was never installed."""
    with suppress(OSError):
        for folder in manifest.parents:
            if folder != manifest.parent and Path.home() not in folder.parents:
                return
            folder.rmdir()
