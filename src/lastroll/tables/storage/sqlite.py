"""The default store: one SQLite file, with nothing to set up, and one server at a time."""

import logging
import os
import sqlite3
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import islice
from pathlib import Path
from threading import Lock
from time import monotonic, sleep
from typing import Any

import msgspec
from filelock import FileLock, Timeout

from lastroll.engine.errors import Invalid, Unavailable
from lastroll.tables.history.journal import FORMAT, Listing, check_format
from lastroll.tables.storage.store import LISTINGS_A_PAGE, Append, Stored, StoredCrew, pieces

log = logging.getLogger(__name__)

APPLICATION = b"Roll"  # marks the file as ours, in SQLite's own header
LOCKED_SECONDS = 0.25  # Every write waits while one does, so a locked database gets little time.
GIVE_WAY_SECONDS = 0.002  # between the transactions of a long job, as a `Lock` keeps no queue
ROWS_TO_DELETE = 100  # in one transaction. Bots can fill each with 20 KB.
ROWS_AT_ONCE = 250  # A statement may have 999 values, before SQLite 3.32.

# A table without a listing is part-way in or out, and nobody can find it.
LISTED = "listing IS NOT NULL"

# What takes a file from each format to the next. A new file is in format 0.
FORMAT_1 = f"""
CREATE TABLE packs (id TEXT PRIMARY KEY, body BLOB NOT NULL);
CREATE TABLE tables (
    code TEXT PRIMARY KEY, header BLOB NOT NULL, secret BLOB NOT NULL,
    pack TEXT NOT NULL, listing BLOB
);
CREATE TABLE entries (code TEXT, version INTEGER, body BLOB NOT NULL, PRIMARY KEY (code, version));
CREATE TABLE holders (digest TEXT, code TEXT, PRIMARY KEY (code, digest)) WITHOUT ROWID;
CREATE INDEX holders_by_digest ON holders (digest);
PRAGMA application_id = {int.from_bytes(APPLICATION)};
"""
FORMAT_2 = """
CREATE TABLE crews (
    id TEXT PRIMARY KEY, revision INTEGER NOT NULL, body BLOB NOT NULL, listing BLOB NOT NULL
);
CREATE TABLE crew_holders (digest TEXT, crew TEXT, PRIMARY KEY (crew, digest)) WITHOUT ROWID;
CREATE INDEX crew_holders_by_digest ON crew_holders (digest);
CREATE INDEX tables_by_pack ON tables (pack);
"""
MIGRATIONS = (FORMAT_1, FORMAT_2)

_CAUSES = {
    sqlite3.SQLITE_FULL: "The server’s disk is full",
    sqlite3.SQLITE_IOERR: "The server’s disk is full or failing",
    sqlite3.SQLITE_BUSY: "Another program has locked the server’s database",
}


class SqliteStore:
    """A `Store` in one SQLite file. Writes take turns, and reads wait for none of them."""

    is_shared = False

    def __init__(self, path: Path, address: str) -> None:
        """`address` is where this server can be found, which a second one is told."""
        self._path = path.resolve()
        self._writing = Lock()
        self._impatient_until = 0.0
        try:
            with ExitStack() as opened:
                self._open(self._path, address, opened)
                self._opened = opened.pop_all()
        except OSError as problem:
            raise Invalid(f"Games cannot be kept in {path}: {problem.strerror}.") from None
        except sqlite3.Error as problem:
            raise Invalid(f"Games cannot be kept in {path}: {problem}.") from None

    def _open(self, path: Path, address: str, opened: ExitStack) -> None:
        _check_header(path)
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        opened.enter_context(_sole_use(path, address))
        path.touch(0o600)
        path.chmod(0o600)  # It holds the dice seeds and the GMs' notes.
        self.db = sqlite3.connect(
            path, timeout=LOCKED_SECONDS, isolation_level=None, check_same_thread=False
        )
        opened.callback(self.db.close)
        self.db.execute("PRAGMA synchronous = FULL")  # A commit waits for the disk.
        self.db.execute("PRAGMA fullfsync = ON")  # On macOS, a plain fsync does not.
        (found,) = self.db.execute("PRAGMA user_version").fetchone()
        check_format(found, str(path))
        if found < FORMAT:
            steps = "".join(MIGRATIONS[found:])
            self.db.executescript(f"BEGIN; {steps} PRAGMA user_version = {FORMAT}; COMMIT;")
        self.db.execute("PRAGMA journal_mode = WAL")
        for (code,) in self.db.execute(f"SELECT code FROM tables WHERE NOT {LISTED}").fetchall():
            self._clear_away(code)

    @contextmanager
    def _transaction(self, several: bool = True) -> Iterator[sqlite3.Connection]:
        with self._writing:
            try:
                if self._impatient_until and monotonic() > self._impatient_until:
                    self._impatient_until = 0
                    self.db.execute(f"PRAGMA busy_timeout = {LOCKED_SECONDS * 1000:.0f}")
                with self.db:
                    if several:  # One statement is a transaction by itself.
                        self.db.execute("BEGIN IMMEDIATE")
                    yield self.db
            except sqlite3.Error as problem:
                if not self._impatient_until:  # For a while, refuse at once and say no more.
                    self._impatient_until = monotonic() + 10 * LOCKED_SECONDS
                    self.db.execute("PRAGMA busy_timeout = 0")
                    log.error("%s (%s).", _cause(problem), problem)
                raise _refusal(problem) from problem

    def _read(self, statement: str, *values: object) -> list[Any]:
        """On a connection of its own, which sees only what the disk has."""
        try:
            with closing(sqlite3.connect(self._path, timeout=LOCKED_SECONDS)) as db:
                return db.execute(statement, values).fetchall()
        except sqlite3.Error as problem:
            log.error("%s (%s).", _cause(problem), problem)
            raise _refusal(problem) from None

    def create(
        self,
        code: str,
        table: Stored,
        pack: bytes,
        entries: Sequence[bytes],
        listing: Listing,
        along: Append | None = None,
    ) -> bool:
        """A long journal takes several transactions, and the listing comes in the last."""
        todo, version = deque(pieces(entries)), 1
        try:
            while todo:
                piece = todo.popleft()
                with self._transaction() as db:
                    if version == 1 and not _reserve(db, code, table, pack):
                        return False
                    _insert(db, "entries", ((code, *each) for each in enumerate(piece, version)))
                    if not todo:
                        _relist(db, code, listing)
                        _append(db, [along] if along else [])
                version += len(piece)
                if todo:
                    sleep(GIVE_WAY_SECONDS)
        except Unavailable:
            if version > 1:
                self._clear_away(code)
            raise
        return True

    def claim(self, code: str) -> Stored | None:
        return self.peek(code)  # No other server has the file.

    def peek(self, code: str) -> Stored | None:
        rows = self._read(
            f"SELECT header, secret, pack FROM tables WHERE code = ? AND {LISTED}", code
        )
        return Stored(*rows[0]) if rows else None

    def lost(self, versions: Mapping[str, int]) -> list[str]:
        return []  # No other server has the file.

    def pack(self, pack_id: str) -> bytes:
        [(body,)] = self._read("SELECT body FROM packs WHERE id = ?", pack_id)
        return bytes(body)

    def entries(self, code: str) -> list[bytes]:
        rows = self._read(
            f"SELECT body FROM tables JOIN entries USING (code) WHERE code = ? AND {LISTED} "
            "ORDER BY version",
            code,
        )
        return [body for (body,) in rows]

    def append(self, appends: Sequence[Append]) -> Sequence[Unavailable | None]:
        several = len(appends) > ROWS_AT_ONCE or any(each.listing for each in appends)
        try:
            with self._transaction(several) as db:
                _append(db, appends)
        except Unavailable as refusal:
            if len(appends) > 1 and isinstance(refusal.__cause__, sqlite3.IntegrityError):
                return [self.append([each])[0] for each in appends]  # One table is to blame.
            return [Unavailable(*refusal.args) for _ in appends]
        return [None] * len(appends)

    def held_by(self, digest: str) -> list[tuple[str, Listing]]:
        rows = self._read(
            "SELECT code, listing FROM holders JOIN tables USING (code) WHERE digest = ?", digest
        )
        return [(code, msgspec.json.decode(listing, type=Listing)) for code, listing in rows]

    def delete(self, code: str) -> None:
        with self._transaction() as db:
            _unlist(db, code)
        self._clear_away(code)

    def _clear_away(self, code: str) -> None:
        """Remove a table that has no listing. Whatever is refused goes at the next start."""
        with suppress(Unavailable):
            while True:
                with self._transaction() as db:
                    if _remove_some(db, code):
                        return
                sleep(GIVE_WAY_SECONDS)

    def listings(self, after: str) -> list[tuple[str, bytes]]:
        statement = (
            f"SELECT code, listing FROM tables WHERE code > ? AND {LISTED} ORDER BY code LIMIT ?"
        )
        return self._read(statement, after, LISTINGS_A_PAGE)

    def expire(self, code: str, listing: bytes) -> None:
        with self._transaction() as db:
            statement = "SELECT 1 FROM tables WHERE code = ? AND listing = ?"
            if not db.execute(statement, (code, listing)).fetchall():
                return
            _unlist(db, code)
        self._clear_away(code)

    def crew(self, crew_id: str) -> StoredCrew | None:
        rows = self._read("SELECT revision, body, listing FROM crews WHERE id = ?", crew_id)
        return StoredCrew(*rows[0]) if rows else None

    def keep_crew(self, crew_id: str, crew: StoredCrew, holders: Sequence[str]) -> bool:
        with self._transaction() as db:
            found = db.execute("SELECT revision FROM crews WHERE id = ?", (crew_id,)).fetchone()
            if crew.revision != (found[0] if found else 0) + 1:
                return False
            row = (crew_id, crew.revision, crew.body, crew.listing)
            db.execute("INSERT OR REPLACE INTO crews VALUES (?, ?, ?, ?)", row)
            db.execute("DELETE FROM crew_holders WHERE crew = ?", (crew_id,))
            _insert(db, "crew_holders", ((digest, crew_id) for digest in set(holders)))
        return True

    def crews_held_by(self, digest: str) -> list[tuple[str, bytes]]:
        return self._read(
            "SELECT id, listing FROM crew_holders JOIN crews ON crew = id WHERE digest = ?", digest
        )

    def close(self) -> None:
        with self._writing:
            self._opened.close()


def _insert(db: sqlite3.Connection, name: str, rows: Iterable[tuple[object, ...]]) -> None:
    """Many rows a statement. `executemany` would queue for Python's lock again after each."""
    rows = iter(rows)
    while some := list(islice(rows, ROWS_AT_ONCE)):
        marks = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
        db.execute(f"INSERT INTO {name} VALUES {marks}", [value for row in some for value in row])


def _append(db: sqlite3.Connection, appends: Sequence[Append]) -> None:
    _insert(db, "entries", ((each.code, each.version, each.entry) for each in appends))
    for each in appends:
        if each.listing:
            _relist(db, each.code, each.listing)


def _relist(db: sqlite3.Connection, code: str, listing: Listing) -> None:
    db.execute("UPDATE tables SET listing = ? WHERE code = ?", (msgspec.json.encode(listing), code))
    db.execute("DELETE FROM holders WHERE code = ?", (code,))
    _insert(db, "holders", ((digest, code) for digest in listing.holders))


def _reserve(db: sqlite3.Connection, code: str, table: Stored, pack: bytes) -> bool:
    row = (code, table.header, table.secret, table.pack_id)
    if not db.execute("INSERT OR IGNORE INTO tables VALUES (?, ?, ?, ?, NULL)", row).rowcount:
        return False
    db.execute("INSERT OR IGNORE INTO packs VALUES (?, ?)", (table.pack_id, pack))
    return True


def _unlist(db: sqlite3.Connection, code: str) -> None:
    db.execute("UPDATE tables SET listing = NULL WHERE code = ?", (code,))
    db.execute("DELETE FROM holders WHERE code = ?", (code,))


def _remove_some(db: sqlite3.Connection, code: str) -> bool:
    """Remove a piece of a table's journal, and with the last the table. Say if that was all."""
    first = "SELECT rowid FROM entries WHERE code = ? LIMIT ?"
    removed = db.execute(f"DELETE FROM entries WHERE rowid IN ({first})", (code, ROWS_TO_DELETE))
    if removed.rowcount == ROWS_TO_DELETE:
        return False
    db.execute(
        "DELETE FROM packs WHERE id = (SELECT pack FROM tables WHERE code = :code) "
        "AND NOT EXISTS (SELECT 1 FROM tables WHERE pack = id AND code <> :code)",
        {"code": code},
    )
    db.execute("DELETE FROM tables WHERE code = ?", (code,))
    return True


def _cause(problem: sqlite3.Error) -> str:
    code = getattr(problem, "sqlite_errorcode", 0)  # Python's own complaints have none.
    return _CAUSES.get(code & 0xFF, "The server’s database has failed")


def _refusal(problem: sqlite3.Error) -> Unavailable:
    return Unavailable(f"{_cause(problem)}, so that was not done. Nothing is lost: try again.")


def _check_header(path: Path) -> None:
    """Read as plain bytes, because SQLite may write to a file just by opening it."""
    if not path.exists():
        return
    header = b"not a file"  # such as /dev/null, which must not be made private
    if path.is_file():
        with path.open("rb") as file:
            header = file.read(72)
    if header and header[68:] != APPLICATION:
        raise Invalid(f"{path} is not a Last Roll database. Choose another file with --store.")
    check_format(int.from_bytes(header[60:64]), str(path))


@contextmanager
def _sole_use(path: Path, address: str) -> Iterator[None]:
    """The system drops the lock however the server ends, so none is ever left behind."""
    lock, note = FileLock(f"{path}.lock", mode=0o600), Path(f"{path}.address")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        where = note.read_text("utf-8") if note.exists() else "an address still to come"
        raise Invalid(
            f"Last Roll is already serving {path} at {where}. "
            "Go there, or stop it, or give this one another file with --store."
        ) from None
    try:
        note.write_text(f"{address} (process {os.getpid()})", "utf-8")
        yield
    finally:
        note.unlink(missing_ok=True)
        lock.release()
