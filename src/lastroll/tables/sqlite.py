"""The default store: one SQLite file, with nothing to set up."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec

from lastroll.engine.errors import Unavailable
from lastroll.tables.journal import FORMAT, Listing, check_format
from lastroll.tables.store import Stored

# Every table waits while one does, so a locked database is given little time.
LOCKED_SECONDS = 0.25

SCHEMA = f"""
BEGIN;
CREATE TABLE packs (id TEXT PRIMARY KEY, body BLOB NOT NULL);
CREATE TABLE tables (
    code TEXT PRIMARY KEY, header BLOB NOT NULL, secret BLOB NOT NULL,
    pack TEXT NOT NULL, listing BLOB
);
CREATE TABLE entries (code TEXT, version INTEGER, body BLOB NOT NULL, PRIMARY KEY (code, version));
CREATE TABLE holders (digest TEXT, code TEXT, PRIMARY KEY (code, digest)) WITHOUT ROWID;
CREATE INDEX holders_by_digest ON holders (digest);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class SqliteStore:
    def __init__(self, path: Path) -> None:
        self.db = sqlite3.connect(path, timeout=LOCKED_SECONDS, check_same_thread=False)
        with self._transaction() as db:
            (found,) = db.execute("PRAGMA user_version").fetchone()
            check_format(found, str(path))
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = NORMAL")
            if not found:
                db.executescript(SCHEMA)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self.db:
                yield self.db
        except sqlite3.Error as problem:
            raise Unavailable(
                f"The game could not be stored ({problem}). Nothing is lost: try again."
            ) from None

    def create(self, code: str, table: Stored, pack: bytes, entries: Sequence[bytes]) -> bool:
        with self._transaction() as db:
            row = (code, table.header, table.secret, table.pack_id)
            if not db.execute(
                "INSERT OR IGNORE INTO tables VALUES (?, ?, ?, ?, NULL)", row
            ).rowcount:
                return False
            db.execute("INSERT OR IGNORE INTO packs VALUES (?, ?)", (table.pack_id, pack))
            rows = ((code, version, entry) for version, entry in enumerate(entries, 1))
            db.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows)
        return True

    def claim(self, code: str) -> Stored | None:
        with self._transaction() as db:
            row = db.execute(
                "SELECT header, secret, pack FROM tables WHERE code = ?", (code,)
            ).fetchone()
        return Stored(*row) if row else None

    def pack(self, pack_id: str) -> bytes:
        with self._transaction() as db:
            return bytes(
                db.execute("SELECT body FROM packs WHERE id = ?", (pack_id,)).fetchone()[0]
            )

    def entries(self, code: str) -> list[bytes]:
        with self._transaction() as db:
            rows = db.execute("SELECT body FROM entries WHERE code = ? ORDER BY version", (code,))
            return [body for (body,) in rows]

    def append(self, code: str, version: int, entry: bytes, listing: Listing | None) -> None:
        with self._transaction() as db:
            db.execute("INSERT INTO entries VALUES (?, ?, ?)", (code, version, entry))
            if listing:
                db.execute(
                    "UPDATE tables SET listing = ? WHERE code = ?",
                    (msgspec.json.encode(listing), code),
                )
                db.execute("DELETE FROM holders WHERE code = ?", (code,))
                db.executemany(
                    "INSERT INTO holders VALUES (?, ?)",
                    ((digest, code) for digest in listing.holders),
                )

    def held_by(self, digest: str) -> list[tuple[str, Listing]]:
        with self._transaction() as db:
            rows = db.execute(
                "SELECT code, listing FROM holders JOIN tables USING (code) WHERE digest = ?",
                (digest,),
            )
            return [(code, msgspec.json.decode(listing, type=Listing)) for code, listing in rows]

    def delete(self, code: str) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM entries WHERE code = ?", (code,))
            db.execute("DELETE FROM holders WHERE code = ?", (code,))
            db.execute("DELETE FROM tables WHERE code = ?", (code,))
            db.execute("DELETE FROM packs WHERE id NOT IN (SELECT pack FROM tables)")

    def close(self) -> None:
        self.db.close()
