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


class Place(NamedTuple):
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

    def places(self) -> list[Place]:
        """All six browsers, installed or not, so that one installed later just works."""
        file = f"{HOST_NAME}.json"
        if self._platform == "win32":
            # There the registry serves every user-data folder.
            return [
                Place(
                    b.name,
                    self._home.host / f"{'firefox' if b is FIREFOX else 'chromium'}.json",
                    b is FIREFOX,
                    b.registry_key(),
                )
                for b in BROWSERS
            ]
        usual = [Place(b.name, b.folder(self._platform) / file, b is FIREFOX) for b in BROWSERS]
        return usual + [Place(profile, Path(profile, HOSTS_FOLDER, file)) for profile in self._profiles()]

    def register(self, profiles: Iterable[Path] = ()) -> dict[Place, str | None]:
        """Each place, with what went wrong there."""
        still_there = {profile for profile in self._profiles() if Path(profile).is_dir()}
        chosen = sorted(still_there | {str(profile.absolute()) for profile in profiles})
        files = {
            self.launcher.name: launcher_script(self._home, self._platform),
            PROFILES: json.dumps(chosen).encode(),
        }
        files |= {place.manifest.name: self._written(place) for place in self.places() if place.registry_key}
        self._own_files().write(files, mode=0o700)
        return {place: self._register_at(place) for place in self.places()}

    def is_registered(self, place: Place) -> bool:
        return self._found_at(place) == self._manifest(place)

    def unregister(self) -> None:
        """What points at another data folder is another installation's, and stays."""
        for place in self.places():
            if self._found_at(place).get("path") != str(self.launcher):
                continue
            if place.registry_key:
                registry.delete_key(place.registry_key)
            else:
                place.manifest.unlink()
                _remove_empty_folders(place.manifest)
        self._own_files().remove()

    def _own_files(self) -> OwnFiles:
        names = [self.launcher.name, PROFILES, *(p.manifest.name for p in self.places() if p.registry_key)]
        return OwnFiles(self._home.host, names if self.launcher.exists() else ())

    def _register_at(self, place: Place) -> str | None:
        try:
            if place.registry_key:
                registry.write_key(place.registry_key, str(place.manifest))
            else:
                place.manifest.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                write_private(place.manifest, self._written(place))
        except OSError as error:
            return f"{place.registry_key or place.manifest.parent}: {error.strerror}"
        return None

    def _written(self, place: Place) -> bytes:
        return json.dumps(self._manifest(place), indent=2).encode()

    def _manifest(self, place: Place) -> dict[str, Any]:
        allowed = (
            {"allowed_extensions": [firefox_id()]}
            if place.firefox
            else {"allowed_origins": [f"chrome-extension://{each}/" for each in chromium_ids()]}
        )
        description = "Starts Sidelight's daemon, and tells the extension its address"
        return {
            "name": HOST_NAME,
            "description": description,
            "path": str(self.launcher),
            "type": "stdio",
        } | allowed

    def _found_at(self, place: Place) -> dict[str, Any]:
        if place.registry_key and registry.read_key(place.registry_key) != str(place.manifest):
            return {}
        try:
            return dict(json.loads(place.manifest.read_bytes()))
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
