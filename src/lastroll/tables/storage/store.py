"""What tables and crews need of a database. It deals in bytes, and knows nothing of games."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Protocol

from msgspec import Struct

from lastroll.engine.errors import Unavailable
from lastroll.tables.history.journal import Listing

LISTINGS_A_PAGE = 500
PIECE_BYTES, PIECE_ROWS = 256 * 1024, 2000  # as much of a journal as other tables may wait for


class Stored(Struct, frozen=True):
    """The parts of a table that never change."""

    header: bytes
    secret: bytes
    pack_id: str  # a digest: tables that share a pack store it once


class Append(Struct, frozen=True):
    """A table's next entry, with its new listing if that has changed."""

    code: str
    version: int
    entry: bytes
    listing: Listing | None = None


class StoredCrew(Struct, frozen=True):
    """A crew, which any process may write, whole, if it has read the revision before."""

    revision: int  # from 1
    body: bytes
    listing: bytes  # the little of it that lists show


def pieces(entries: Sequence[bytes]) -> Iterator[Sequence[bytes]]:
    """A journal in one piece or more, where an ordinary game's is one."""
    start = size = 0
    for at, entry in enumerate(entries):
        if size > PIECE_BYTES or at - start >= PIECE_ROWS:
            yield entries[start:at]
            start, size = at, 0
        size += len(entry)
    yield entries[start:]


class Store(Protocol):
    """Each call happens whole or not at all, and raises `Unavailable` if it cannot.

    A write returns once the disk has it. Any thread may call, but never the event loop's.
    """

    is_shared: bool  # other processes may claim our tables

    def create(
        self,
        code: str,
        table: Stored,
        pack: bytes,
        entries: Sequence[bytes],
        listing: Listing,
        along: Append | None = None,
    ) -> bool:
        """Add a table with its first entries, and claim it. False if the code is in use.

        `along` is an entry of another table, which is stored if this table is, and only then.
        """

    def claim(self, code: str) -> Stored | None:
        """Become the one process that may write to a table. None if there is no such table."""

    def peek(self, code: str) -> Stored | None:
        """What `claim` gives, leaving the table with whichever process has it."""

    def lost(self, versions: Mapping[str, int]) -> list[str]:
        """Which of these tables have been claimed by another process, or are past that version."""

    def pack(self, pack_id: str) -> bytes: ...

    def entries(self, code: str) -> list[bytes]: ...

    def append(self, appends: Sequence[Append]) -> Sequence[Unavailable | None]:
        """Store several tables' entries with one sync. Give why each was refused, if it was."""

    def held_by(self, digest: str) -> list[tuple[str, Listing]]:
        """The tables where a token has a place."""

    def delete(self, code: str) -> None: ...

    def listings(self, after: str) -> list[tuple[str, bytes]]:
        """A page of all codes, in order, with their listings."""

    def expire(self, code: str, listing: bytes) -> None:
        """Delete a table, whichever process has it, if this is still its listing."""

    def crew(self, crew_id: str) -> StoredCrew | None: ...

    def keep_crew(self, crew_id: str, crew: StoredCrew, holders: Sequence[str]) -> bool:
        """Add a crew or replace it. False, with nothing done, unless its revision is the next."""

    def crews_held_by(self, digest: str) -> list[tuple[str, bytes]]:
        """The id and listing of each crew where a token has a place."""

    def close(self) -> None: ...
