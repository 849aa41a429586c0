"""The store for several processes. Whichever last claimed a table is the one that may write to it.

Each call is one statement, so a process that freezes can hold no lock against the others.
"""

import re
import secrets
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
import psycopg
from psycopg.conninfo import conninfo_to_dict

from lastroll.engine.errors import Invalid, Unavailable
from lastroll.tables.history.journal import Listing, check_format
from lastroll.tables.storage.postgres_pool import LOCKED, Pool, cause, connect
from lastroll.tables.storage.store import LISTINGS_A_PAGE, Append, Stored, StoredCrew, pieces

# What takes a database from each format to the next. One without our schema is in format 0.
FORMAT_1 = """
CREATE SCHEMA lastroll;
CREATE TABLE lastroll.format AS SELECT 1 AS version;
CREATE TABLE lastroll.packs (id text PRIMARY KEY, body bytea NOT NULL);
CREATE TABLE lastroll.tables (
    code text PRIMARY KEY, header bytea NOT NULL, secret bytea NOT NULL,
    pack text NOT NULL REFERENCES lastroll.packs, listing bytea NOT NULL, holders text[] NOT NULL,
    process text NOT NULL, version integer NOT NULL
);
CREATE INDEX ON lastroll.tables USING gin (holders);
CREATE TABLE lastroll.entries (
    code text REFERENCES lastroll.tables ON DELETE CASCADE, version integer, body bytea NOT NULL,
    PRIMARY KEY (code, version)
);
"""
FORMAT_2 = """
CREATE TABLE lastroll.crews (
    id text PRIMARY KEY, revision integer NOT NULL, body bytea NOT NULL, listing bytea NOT NULL,
    holders text[] NOT NULL
);
CREATE INDEX ON lastroll.crews USING gin (holders);
CREATE INDEX ON lastroll.tables (pack);
UPDATE lastroll.format SET version = 2;
"""
MIGRATIONS = (FORMAT_1, FORMAT_2)

# The fence. Its version also catches a write that was stored just as the connection dropped.
# A row that another program has locked is passed over, so that the other tables need not wait.
_FENCE = """
given AS (
    SELECT * FROM unnest(
        %(codes)s::text[], %(versions)s::integer[], %(bodies)s::bytea[], %(listings)s::bytea[],
        %(digests)s::text[]
    ) AS given (code, version, body, listing, digests)
), ours AS (
    SELECT code FROM lastroll.tables JOIN given USING (code)
    WHERE process = %(me)s AND tables.version = given.version - 1
), free AS (
    SELECT given.* FROM lastroll.tables JOIN given USING (code)
    WHERE process = %(me)s AND tables.version = given.version - 1
    FOR NO KEY UPDATE OF tables SKIP LOCKED
)"""

_WRITE = """
moved_on AS (
    UPDATE lastroll.tables SET version = free.version,
        listing = coalesce(free.listing, tables.listing),
        holders = coalesce(string_to_array(digests, ','), holders)
    FROM free WHERE tables.code = free.code AND {only_if}
    RETURNING free.code, free.version, free.body
), appended AS (
    INSERT INTO lastroll.entries SELECT * FROM moved_on
)
SELECT ARRAY(SELECT code FROM ours), ARRAY(SELECT code FROM free), {only_if}
"""

APPEND = f"WITH {_FENCE}, {_WRITE.format(only_if='true')}"

CREATE = f"""
WITH {_FENCE}, added AS (
    INSERT INTO lastroll.tables
    SELECT %(code)s, %(header)s, %(secret)s, %(pack_id)s, %(listing)s, %(holders)s, %(me)s,
        %(count)s
    WHERE (SELECT count(*) FROM free) = (SELECT count(*) FROM given)
    ON CONFLICT DO NOTHING RETURNING code
), packed AS (
    INSERT INTO lastroll.packs SELECT %(pack_id)s, %(pack)s FROM added ON CONFLICT DO NOTHING
), journal AS (
    INSERT INTO lastroll.entries SELECT code, version, body
    FROM added, unnest({{entries}}) WITH ORDINALITY AS first (body, version)
), {_WRITE.format(only_if="EXISTS (SELECT FROM added)")}
"""

_DELETE = """
WITH gone AS (
    DELETE FROM lastroll.tables WHERE code = %(code)s AND {only_if} RETURNING pack
), unused AS (
    DELETE FROM lastroll.packs WHERE id IN (SELECT pack FROM gone)
    AND NOT EXISTS (SELECT FROM lastroll.tables WHERE pack = id AND code <> %(code)s)
)
SELECT pack FROM gone
"""
DELETE = _DELETE.format(only_if="process = %(me)s")
EXPIRE = _DELETE.format(only_if="listing = %(listing)s")

ADD_CREW = """
INSERT INTO lastroll.crews VALUES (%(id)s, 1, %(body)s, %(listing)s, %(holders)s)
ON CONFLICT DO NOTHING RETURNING id
"""

REPLACE_CREW = """
UPDATE lastroll.crews
SET revision = %(revision)s, body = %(body)s, listing = %(listing)s, holders = %(holders)s
WHERE id = %(id)s AND revision = %(revision)s - 1 RETURNING id
"""

MOVED = "This table has just moved to another server. Nothing is lost: look at it again."


class PostgresStore:
    """A `Store` in PostgreSQL, directly or through PgBouncer."""

    is_shared = True

    def __init__(self, url: str) -> None:
        settings = _read_url(url)
        try:
            with connect(settings) as db, db.transaction():
                db.execute("SET LOCAL lock_timeout = 0")
                db.execute("SELECT pg_advisory_xact_lock(hashtext('lastroll'))")
                found = 0
                if db.execute("SELECT FROM pg_namespace WHERE nspname = 'lastroll'").rowcount:
                    [(found,)] = db.execute("SELECT version FROM lastroll.format")
                check_format(found, f"The PostgreSQL database {db.info.dbname}")
                for migration in MIGRATIONS[found:]:
                    db.execute(migration)
        except psycopg.Error as problem:
            raise Invalid(f"Games cannot be kept in PostgreSQL: {cause(problem)}") from None
        self._me = secrets.token_hex(8)
        self._pool = Pool(settings)

    def _run(self, statement: str, **values: object) -> list[Any]:
        return self._pool.run(statement, values | {"me": self._me})

    def create(
        self,
        code: str,
        table: Stored,
        pack: bytes,
        entries: Sequence[bytes],
        listing: Listing,
        along: Append | None = None,
    ) -> bool:
        # As one value, a long journal would keep Python's lock for as long as it took to quote.
        parts = {f"piece_{at}": list(piece) for at, piece in enumerate(pieces(entries))}
        [(ours, free, added)] = self._run(
            CREATE.format(entries=" || ".join(f"%({name})s::bytea[]" for name in parts)),
            code=code,
            pack=pack,
            count=len(entries),
            listing=msgspec.json.encode(listing),
            holders=list(listing.holders),
            **parts,
            **msgspec.structs.asdict(table),
            **_columns([along] if along else []),
        )
        if along and not free:
            raise Unavailable(LOCKED if ours else MOVED)
        return bool(added)

    def claim(self, code: str) -> Stored | None:
        rows = self._run(
            "UPDATE lastroll.tables SET process = %(me)s WHERE code = %(code)s "
            "RETURNING header, secret, pack",
            code=code,
        )
        return Stored(*rows[0]) if rows else None

    def peek(self, code: str) -> Stored | None:
        statement = "SELECT header, secret, pack FROM lastroll.tables WHERE code = %(code)s"
        rows = self._run(statement, code=code)
        return Stored(*rows[0]) if rows else None

    def lost(self, versions: Mapping[str, int]) -> list[str]:
        rows = self._run(
            "SELECT code, version FROM lastroll.tables "
            "WHERE code = ANY(%(codes)s) AND process = %(me)s",
            codes=list(versions),
        )
        return [code for code, _ in versions.items() - set(rows)]

    def pack(self, pack_id: str) -> bytes:
        [(body,)] = self._run("SELECT body FROM lastroll.packs WHERE id = %(id)s", id=pack_id)
        return bytes(body)

    def entries(self, code: str) -> list[bytes]:
        statement = "SELECT body FROM lastroll.entries WHERE code = %(code)s ORDER BY version"
        return [body for (body,) in self._run(statement, code=code)]

    def append(self, appends: Sequence[Append]) -> Sequence[Unavailable | None]:
        [(ours, free, _)] = self._run(APPEND, **_columns(appends))
        return [
            None if each.code in free else Unavailable(LOCKED if each.code in ours else MOVED)
            for each in appends
        ]

    def held_by(self, digest: str) -> list[tuple[str, Listing]]:
        statement = "SELECT code, listing FROM lastroll.tables WHERE holders @> %(digests)s"
        rows = self._run(statement, digests=[digest])
        return [(code, msgspec.json.decode(listing, type=Listing)) for code, listing in rows]

    def delete(self, code: str) -> None:
        if not self._run(DELETE, code=code):
            raise Unavailable(MOVED)

    def listings(self, after: str) -> list[tuple[str, bytes]]:
        statement = (
            "SELECT code, listing FROM lastroll.tables WHERE code > %(after)s "
            "ORDER BY code LIMIT %(most)s"
        )
        return self._run(statement, after=after, most=LISTINGS_A_PAGE)

    def expire(self, code: str, listing: bytes) -> None:
        self._run(EXPIRE, code=code, listing=listing)

    def crew(self, crew_id: str) -> StoredCrew | None:
        statement = "SELECT revision, body, listing FROM lastroll.crews WHERE id = %(id)s"
        rows = self._run(statement, id=crew_id)
        return StoredCrew(*rows[0]) if rows else None

    def keep_crew(self, crew_id: str, crew: StoredCrew, holders: Sequence[str]) -> bool:
        statement = ADD_CREW if crew.revision == 1 else REPLACE_CREW
        values = msgspec.structs.asdict(crew)
        return bool(self._run(statement, id=crew_id, holders=list(holders), **values))

    def crews_held_by(self, digest: str) -> list[tuple[str, bytes]]:
        statement = "SELECT id, listing FROM lastroll.crews WHERE holders @> %(digests)s"
        return self._run(statement, digests=[digest])

    def close(self) -> None:
        self._pool.close()


def _columns(appends: Sequence[Append]) -> dict[str, list[Any]]:
    return {
        "codes": [each.code for each in appends],
        "versions": [each.version for each in appends],
        "bodies": [each.entry for each in appends],
        "listings": [each.listing and msgspec.json.encode(each.listing) for each in appends],
        "digests": [each.listing and ",".join(each.listing.holders) for each in appends],
    }


def _read_url(url: str) -> dict[str, Any]:
    """Its complaints quote nothing: in a URL that is misread, any part may be the password."""
    unreadable = Invalid(
        "The --store URL cannot be read. Write postgresql://USER:PASSWORD@HOST/DATABASE, "
        "with any @ / ? or % in the password as %40 %2F %3F or %25."
    )
    if re.search(r"[@/?].*@", url.partition("://")[2]):
        raise unreadable
    try:
        return conninfo_to_dict(url)
    except (psycopg.Error, ValueError):
        raise unreadable from None
