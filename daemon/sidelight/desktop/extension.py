"""The builds of the extension that browsers load, and the ids that they give it."""

import base64
import hashlib
import io
import json
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from sidelight.advice import with_full_commands
from sidelight.desktop.joining import as_classic_script, joined
from sidelight.desktop.own_files import OwnFiles
from sidelight.folders import extension_source
from sidelight.store.home import Home

MANIFEST = "manifest.json"
# The Chrome Web Store and Edge Add-ons each give the extension an id of their own. See docs/stores.md.
STORE_IDS: list[str] = []
# One manifest serves both kinds of browser, but each warns of the other's keys.
FOREIGN_TO_CHROMIUM = frozenset({"browser_specific_settings", "scripts"})
FOREIGN_TO_FIREFOX = frozenset({"key", "minimum_chrome_version", "service_worker", "use_dynamic_url"})


def chromium_ids() -> list[str]:
    """A folder loaded by hand has the first half of its key's SHA-256, written with the digits a to p."""
    digest = hashlib.sha256(base64.b64decode(_manifest()["key"])).hexdigest()
    return ["".join(chr(ord("a") + int(digit, 16)) for digit in digest[:32]), *STORE_IDS]


def firefox_id() -> str:
    return str(_manifest()["browser_specific_settings"]["gecko"]["id"])


def extension_files() -> dict[str, bytes]:
    """The manifest comes last, so that a copy with the new one is whole."""
    source = extension_source()
    files = {name: (source / name).read_bytes() for name in sorted(_names(source), key=MANIFEST.__eq__)}

    def read(path: str) -> str:
        return (source / path).read_text(encoding="utf-8")

    # These two load with every search. The content script then starts with the page, and fetches nothing.
    files["content/load.js"] = as_classic_script(joined("content/index.js", read)).encode()
    files["sidebar/index.js"] = joined("sidebar/index.js", read).encode()
    return files | {MANIFEST: _joined_manifest()}


def without_keys(files: dict[str, bytes], keys: frozenset[str]) -> dict[str, bytes]:
    manifest = json.loads(
        files[MANIFEST], object_pairs_hook=lambda pairs: {key: item for key, item in pairs if key not in keys}
    )
    return files | {MANIFEST: json.dumps(manifest, indent=2).encode()}


def zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            # A bare ZipInfo has a fixed date, so the same source gives the same bytes.
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def copy_extension(home: Home) -> None:
    for copy, files in _copies(home):
        copy.write(files)


def refresh_extension(home: Home) -> None:
    """After an upgrade by pip alone. The extension reloads itself when it finds a new manifest on disk."""
    copy = OwnFiles(home.for_chromium)
    if copy.names and not copy.hold(without_keys({MANIFEST: _joined_manifest()}, FOREIGN_TO_CHROMIUM)):
        copy_extension(home)


def extension_is_current(home: Home) -> bool:
    return all(copy.hold(files) for copy, files in _copies(home))


def remove_extension(home: Home) -> None:
    for copy, _ in _copies(home):
        copy.remove()


def _copies(home: Home) -> Iterator[tuple[OwnFiles, dict[str, bytes]]]:
    """Chromium's comes last, since its manifest is what tells that a refresh was completed."""
    files = extension_files()
    files |= {name: with_full_commands(data) for name, data in files.items() if name.startswith("_locales/")}
    # A sandboxed Firefox may read only the one file that is chosen in its dialog.
    archive = zipped(without_keys(files, FOREIGN_TO_FIREFOX))
    yield OwnFiles(home.for_firefox.parent), {home.for_firefox.name: archive}
    yield OwnFiles(home.for_chromium), without_keys(files, FOREIGN_TO_CHROMIUM)


def _joined_manifest() -> bytes:
    """Exposes only the sidebar, at a random address, so that no site can detect the extension by fetching it.

    A script at such an address cannot import modules, so only the joined build can use one.
    """
    manifest = _manifest()
    (exposed,) = manifest["web_accessible_resources"]
    exposed |= {"resources": ["sidebar/index.html"], "use_dynamic_url": True}
    return json.dumps(manifest, indent=2).encode()


def _manifest() -> Any:
    return json.loads((extension_source() / MANIFEST).read_bytes())


def _names(folder: Path) -> list[str]:
    return [file.relative_to(folder).as_posix() for file in folder.rglob("[!.]*") if file.is_file()]
