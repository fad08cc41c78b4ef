"""How long searches are kept. In a file of its own, so that "keep nothing" outlives a damaged database."""

from typing import Annotated

import msgspec

from sidelight.advice import advised
from sidelight.errors import SidelightError
from sidelight.store.home import Home, write_private


class Preferences(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    retention_days: Annotated[int, msgspec.Meta(ge=0, le=36_500)]


DEFAULT = Preferences(retention_days=30)


def read_preferences(home: Home) -> Preferences:
    try:
        return msgspec.json.decode(home.preferences.read_bytes(), type=Preferences)
    except (FileNotFoundError, NotADirectoryError):
        return DEFAULT
    except (OSError, msgspec.DecodeError, UnicodeError) as error:
        # Any guess could keep what should go, or drop what should stay.
        raise SidelightError(
            f"{home.preferences} cannot be read ({error}). Run {advised('retention DAYS')} to write it anew."
        ) from None


def write_preferences(home: Home, preferences: Preferences) -> None:
    try:
        home.secure()
        write_private(home.preferences, msgspec.json.encode(preferences))
    except OSError as error:
        raise SidelightError(f"{home.preferences} cannot be written: {error.strerror}.") from None
