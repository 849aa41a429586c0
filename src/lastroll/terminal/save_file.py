"""A journal kept in a file, which is a whole save after every move."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from secrets import token_hex

from lastroll.engine.data_folder import data_folder
from lastroll.engine.errors import Invalid, Unavailable
from lastroll.engine.installed import installed_games
from lastroll.engine.text import tidy
from lastroll.tables.capacity import LARGEST_SAVE
from lastroll.tables.history.journal import Entry, Listing
from lastroll.tables.saves.save_file import Save, entry_line, read_save


def default_path(game_id: str) -> Path:
    name = f"{game_id}-{time.strftime('%Y%m%d-%H%M')}-{token_hex(2)}.jsonl"
    return data_folder() / "saves" / name


def load(path: Path) -> tuple[Save, bytes]:
    """A save, and as much of its file as is sound."""
    name = tidy(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_SAVE + 1)
    except OSError as problem:
        raise Invalid(f"{name} cannot be read: {problem.strerror}.") from None
    save = read_save(data, installed_games(), name)
    if save.torn:
        data = b"".join(data.rstrip().splitlines(keepends=True)[:-1])
    return save, data


class SaveFile:
    """A table's `Journal`, as a file.

    It carries on from `so_far`: a new game's first line, or the undamaged part of a save. If
    `ours`, the file holds that already; if not, the file must be empty.
    Nothing is written before the first entry, so a game that never opens changes no file.
    """

    def __init__(self, path: Path, so_far: bytes, entries: list[Entry], ours: bool) -> None:
        self.path = path
        self.name = tidy(str(path))
        self._entries = list(entries)
        self._sound = len(so_far) if ours else 0  # bytes of the file that are to be kept
        # What must be written before the next entry.
        self._owed = (b"" if ours else so_far) + (b"" if so_far.endswith(b"\n") else b"\n")
        self._size = self._size_now()
        if self._size and not ours:
            raise Invalid(
                f"{self.name} already exists, and is left as it is. "
                "Carry on from it with --resume, or --save to another file."
            )

    def append(self, entry: Entry, listing: Listing | None) -> None:
        self._write(entry_line(entry))
        self._entries.append(entry)

    def entries(self) -> list[Entry]:
        return list(self._entries)

    def flush(self) -> None:
        """Write the game so far, without waiting for an entry."""
        self._write(b"")

    def _write(self, line: bytes) -> None:
        if self._size_now() != self._size:
            raise Unavailable(
                f"Something else has changed {self.name}, perhaps another lastroll play, "
                "so this one has stopped."
            )
        try:
            with suppress(FileExistsError):  # opening names the cause better
                self.path.parent.mkdir(parents=True)
            if self._size > self._sound:
                os.truncate(self.path, self._sound)
            with self.path.open("ab") as file:
                file.write(self._owed + line)
                file.flush()
                if self.path.is_file():  # and not such as /dev/null
                    _sync(file.fileno())
            if not self._sound:
                _sync_folders(self.path)
        except OSError as problem:
            with suppress(OSError):
                os.truncate(self.path, self._sound)
            raise Unavailable(f"{self.name} cannot be written: {problem.strerror}.") from None
        finally:
            self._size = self._size_now()
        self._sound, self._owed = self._size, b""

    def _size_now(self) -> int:
        with suppress(OSError):
            return self.path.stat().st_size if self.path.is_file() else 0
        return 0


def _sync(descriptor: int) -> None:
    """Wait until the disk has it."""
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There, that gets it only as far as the drive's cache.
        import fcntl

        with suppress(OSError):  # Network shares do not offer this.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _sync_folders(path: Path) -> None:
    """Sync the folders above a new file, which hold its name. On Windows this does nothing."""
    for folder in path.resolve().parents:
        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                _sync(descriptor)
            finally:
                os.close(descriptor)
