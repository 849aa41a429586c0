"""All the crews of one server. Each is read when a table is opened, and written when one ends."""

import logging
import re
import secrets
from asyncio import to_thread
from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary, WeakSet

import msgspec
from msgspec.structs import replace

from lastroll.engine.errors import Forbidden, NotFound, Unavailable
from lastroll.engine.game import Game
from lastroll.tables import tokens
from lastroll.tables.create import Plan, new_header
from lastroll.tables.crews.crew import Crew, CrewListing, carrying_on
from lastroll.tables.crews.nights import Likeness, as_it_stands, crew_id
from lastroll.tables.history.journal import Header
from lastroll.tables.prompts.play_tools import Strike
from lastroll.tables.storage.store import Store, StoredCrew
from lastroll.tables.table import Table

log = logging.getLogger(__name__)

WRITE_TRIES = 5  # against other processes that write the same crew
# All that stays of a deleted crew is its id, so that its tables do not found it again.
DELETED = b""


class Crews:
    """The stored crews. To a token that has not played in one, it does not exist."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.likeness: Likeness = lambda _table, _character: ("", 0)
        self.behind: WeakSet[Table] = WeakSet()  # those that the store failed to add to a crew
        # What each table's crew has of it: its version if it is over, and its number of strikes.
        self._written: WeakKeyDictionary[Table, tuple[int, int]] = WeakKeyDictionary()

    async def held_by(self, token: str) -> list[tuple[str, CrewListing]]:
        """A token's crews, those that played last first."""
        rows = await to_thread(self.store.crews_held_by, tokens.digest(token))
        held = [(id, msgspec.json.decode(listing, type=CrewListing)) for id, listing in rows]
        return sorted((row for row in held if row[1].nights), key=lambda row: -row[1].played)

    async def find(self, id: str, token: str | None) -> Crew:
        crew = await to_thread(self._read, id) if re.fullmatch("[0-9a-f]{20}", id) else None
        if not (crew and token and tokens.digest(token) in crew.members):
            raise NotFound("You have played in no such crew. Only those who have can see it.")
        return crew

    async def owned(self, id: str, token: str | None) -> Crew:
        crew = await self.find(id, token)
        if tokens.digest(token or "") not in crew.owners:
            raise Forbidden("Only a crew’s owner can do that: whoever opened its first table.")
        return crew

    async def add(self, crew: Crew, token: str) -> str:
        """Store an imported crew under a new id, as this token's alone."""
        id, owner = secrets.token_hex(10), (tokens.digest(token),)
        await to_thread(self._change, id, lambda _: replace(crew, owners=owner, members=owner))
        return id

    async def rename(self, id: str, token: str | None, name: str) -> None:
        await self.owned(id, token)
        await to_thread(self._change, id, lambda crew: replace(crew, name=name))

    async def delete(self, id: str, token: str | None) -> None:
        await self.owned(id, token)
        await to_thread(self._change, id, lambda _: None)

    async def first_header(self, game: Game[Any], plan: Plan, token: str) -> Header:
        """The header of the table that a plan asks for."""
        crew = await self.owned(plan.crew, token) if plan.crew else None
        return carrying_on(new_header(game, plan.pace), game, plan.crew, crew)

    async def next_header(self, old: Table) -> Header:
        """The header of a rematch. Call it in the old table's turn."""
        await self._write(old)
        crew = await to_thread(self._read, id := crew_id(old))
        return carrying_on(new_header(old.game, old.header.pace), old.game, id, crew)

    async def follow(self, table: Table) -> None:
        """Bring a table's crew up to date with its ending, an undo of that, or a struck line.

        Call it in the table's turn. The game stands even if this fails.
        """
        self.behind.discard(table)
        try:
            await self._write(table)
        except Unavailable:
            self.behind.add(table)
        except Exception:
            log.exception("Table %s could not be added to its crew", table.code)

    async def _write(self, table: Table) -> None:
        def write() -> None:
            entries = table.journal.entries()
            self._change(
                crew_id(table), lambda crew: as_it_stands(crew, table, entries, self.likeness)
            )

        now = table.version if table.phase == "over" else 0, table.uses[Strike.kind]
        if self._written.get(table, (0, 0)) != now:
            await to_thread(write)
            self._written[table] = now

    def _read(self, id: str) -> Crew | None:
        stored = self.store.crew(id)
        return _decoded(stored) if stored and stored.body != DELETED else None

    def _change(self, id: str, changed: Callable[[Crew], Crew | None]) -> None:
        """Found a crew, change it, or with None delete it. A deleted one stays so."""
        for _ in range(WRITE_TRIES):
            stored = self.store.crew(id)
            if stored and stored.body == DELETED:
                return
            was = _decoded(stored) if stored else Crew()
            if (crew := changed(was)) == was:
                return
            revised = _encoded(stored.revision + 1 if stored else 1, crew)
            if self.store.keep_crew(id, revised, crew.members if crew else ()):
                return
        raise Unavailable("The crew is being changed elsewhere. Nothing is lost: try again.")


def _decoded(stored: StoredCrew) -> Crew:
    return msgspec.json.decode(stored.body, type=Crew)


def _encoded(revision: int, crew: Crew | None) -> StoredCrew:
    if crew is None:
        return StoredCrew(revision, DELETED, DELETED)
    played = max((night.played for night in crew.nights), default=0)
    listing = CrewListing(crew.title, len(crew.nights), played, crew.owners)
    return StoredCrew(revision, msgspec.json.encode(crew), msgspec.json.encode(listing))
