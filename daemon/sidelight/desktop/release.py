"""Which Sidelight this is."""

import json

from sidelight.folders import PACKAGE, extension_source

# Not the installer's record, which in a checkout lags behind the code.
VERSION: str = json.loads((extension_source() / "manifest.json").read_bytes())["version"]


def build() -> int:
    """Tells apart two states of a checkout, which have the same version."""
    return max(file.stat().st_mtime_ns // 1_000_000 for file in PACKAGE.rglob("*.py"))


def series(release: str) -> list[int]:
    """An extension and a daemon understand each other when these agree."""
    return [int(part) for part in release.split(".")[:2] if part.isdecimal()]
