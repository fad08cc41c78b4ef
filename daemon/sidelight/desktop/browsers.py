"""Where each browser looks for a native messaging host."""

import os
from pathlib import Path
from typing import NamedTuple

HOST_NAME = "org.sidelight.host"
HOSTS_FOLDER = "NativeMessagingHosts"
# Snap Firefox is here because it can start a host through the desktop's portal.
FIREFOX_PROFILES = (".mozilla/firefox", ".config/mozilla/firefox", "snap/firefox")
SANDBOXES = {
    "snap/firefox": "Firefox (snap)",
    "snap/chromium": "Chromium (snap)",
    "snap/brave": "Brave (snap)",
    ".var/app/org.mozilla.firefox": "Firefox (Flatpak)",
    ".var/app/com.google.Chrome": "Chrome (Flatpak)",
    ".var/app/org.chromium.Chromium": "Chromium (Flatpak)",
    ".var/app/com.microsoft.Edge": "Edge (Flatpak)",
    ".var/app/com.brave.Browser": "Brave (Flatpak)",
    ".var/app/com.vivaldi.Vivaldi": "Vivaldi (Flatpak)",
}


class Browser(NamedTuple):
    name: str
    linux: str  # Under the user's configuration folder.
    macos: str  # Under ~/Library/Application Support.
    windows: str  # Under HKEY_CURRENT_USER\Software.

    def folder(self, platform: str) -> Path:
        if platform == "darwin":
            return Path.home() / "Library/Application Support" / self.macos / HOSTS_FOLDER
        if self is FIREFOX:
            return Path.home() / self.linux
        return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / self.linux / HOSTS_FOLDER

    def has_run(self) -> bool:
        """On Linux, by what it leaves in the home folder."""
        if self is FIREFOX:
            return any((Path.home() / profiles).is_dir() for profiles in FIREFOX_PROFILES)
        return os.path.lexists(self.folder("linux").with_name("Local State"))

    def registry_key(self) -> str:
        return rf"Software\{self.windows}\{HOSTS_FOLDER}\{HOST_NAME}"


# On Linux, Firefox looks under the home folder, wherever it keeps its profiles.
FIREFOX = Browser("Firefox", ".mozilla/native-messaging-hosts", "Mozilla", "Mozilla")
# On Windows, Brave and Vivaldi read Chrome's key.
BROWSERS = [
    Browser("Chrome", "google-chrome", "Google/Chrome", r"Google\Chrome"),
    Browser("Chromium", "chromium", "Chromium", "Chromium"),
    Browser("Edge", "microsoft-edge", "Microsoft Edge", r"Microsoft\Edge"),
    Browser("Brave", "BraveSoftware/Brave-Browser", "BraveSoftware/Brave-Browser", r"Google\Chrome"),
    Browser("Vivaldi", "vivaldi", "Vivaldi", r"Google\Chrome"),
    FIREFOX,
]


def sandbox_warning() -> str | None:
    names = ", ".join(name for folder, name in SANDBOXES.items() if (Path.home() / folder).is_dir())
    return f"{names} may be unable to leave the sandbox: use the maker's own package." if names else None
