"""Our files in a folder that may hold the user's too, as it can when SIDELIGHT_HOME names one of theirs."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from sidelight.errors import SidelightError
from sidelight.store.home import remove, write_private

LIST = ".sidelight-files"


class OwnFiles:
    """Keeps a list of what it wrote. `known` names the files that are ours even if that list is missing."""

    def __init__(self, folder: Path, known: Iterable[str] = ()) -> None:
        self._folder = folder
        self._list = folder / LIST
        self.names = set(self._list.read_text("utf-8").splitlines() if self._list.is_file() else known)

    def write(self, files: Mapping[str, bytes], mode: int = 0o600) -> None:
        """In the order given and file by file, since a browser may be running from the folder."""
        for name in sorted(files.keys() - self.names):
            path = self._folder / name
            if path.exists() and not self._holds(name, files[name]):
                raise SidelightError(
                    f"{path} is not Sidelight's, and is in the way. "
                    "Move it, or name another folder in SIDELIGHT_HOME."
                )
        self._folder.mkdir(parents=True, exist_ok=True)
        self._record(self.names | files.keys())  # First, so that a run cut short leaves nothing unlisted.
        for name, content in files.items():
            (self._folder / name).parent.mkdir(parents=True, exist_ok=True)
            write_private(self._folder / name, content, mode)
        self._remove(self.names - files.keys())
        self._record(files)

    def hold(self, files: Mapping[str, bytes]) -> bool:
        return all(self._holds(name, content) for name, content in files.items())

    def remove(self) -> None:
        if self.names:
            self._remove([*self.names, LIST])

    def _holds(self, name: str, content: bytes) -> bool:
        return (self._folder / name).is_file() and (self._folder / name).read_bytes() == content

    def _record(self, names: Iterable[str]) -> None:
        self.names = set(names)
        write_private(self._list, "\n".join(sorted(self.names)).encode())

    def _remove(self, names: Iterable[str]) -> None:
        for name in names:
            remove(self._folder / name)
            with suppress(OSError):  # It holds more, or Windows keeps it for a program that works in it.
                for parent in Path(name).parents:
                    (self._folder / parent).rmdir()
