"""What the user lets Sidelight keep. In a file of its own, so that it outlives a damaged database."""

from typing import Annotated

import msgspec
from msgspec import UNSET, UnsetType

from sidelight.advice import advised
from sidelight.errors import SidelightError
from sidelight.store.home import Home, write_private

Days = Annotated[int, msgspec.Meta(ge=0, le=36_500)]


class Preferences(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    retention_days: Days
    remember_opened: bool = True


DEFAULT = Preferences(retention_days=30)


class PreferenceChanges(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What is left out stays as it is."""

    retention_days: Days | UnsetType = UNSET
    remember_opened: bool | UnsetType = UNSET

    def __post_init__(self) -> None:
        if not msgspec.to_builtins(self):
            raise ValueError("Give `retention_days`, `remember_opened` or both")


def read_preferences(home: Home) -> Preferences:
    try:
        return msgspec.json.decode(home.preferences.read_bytes(), type=Preferences)
    except (FileNotFoundError, NotADirectoryError):
        return DEFAULT
    except (OSError, msgspec.DecodeError, UnicodeError) as error:
        # No default is safe: it could keep searches too long, or delete them too early.
        raise SidelightError(
            f"{home.preferences} cannot be read ({error}). Run {advised('retention DAYS')} to write it anew."
        ) from None


def change_preferences(home: Home, changes: PreferenceChanges) -> Preferences:
    """A new retention period also replaces a file that cannot be read."""
    try:
        current = read_preferences(home)
    except SidelightError:
        if changes.retention_days is UNSET:
            raise
        current = DEFAULT
    changed = msgspec.structs.replace(current, **msgspec.to_builtins(changes))
    try:
        home.secure()
        write_private(home.preferences, msgspec.json.encode(changed))
    except OSError as error:
        raise SidelightError(f"{home.preferences} cannot be written: {error.strerror}.") from None
    return changed
