"""All the tables of one server: opening them, finding them, and keeping their clocks running."""

import asyncio
import logging
import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from hashlib import sha256
from math import inf
from typing import Any

import msgspec

from lastroll.engine.errors import NotFound, Unavailable
from lastroll.engine.game import Game
from lastroll.engine.packs import Rulebook, from_data, to_data
from lastroll.engine.story import Line
from lastroll.tables import opening, tokens
from lastroll.tables.journal import Entry, Header, Listing, entry_decoder
from lastroll.tables.play_tools import ANYONE_RESUMES_AFTER, anyone_may_resume
from lastroll.tables.save import Save
from lastroll.tables.store import Store, Stored
from lastroll.tables.table import Table
from lastroll.tables.timers import catch_up, next_due

log = logging.getLogger(__name__)

REST_AFTER = 120  # seconds with no socket, timer or change, before a table leaves memory
RETRY_AFTER = 1  # seconds, when the store has refused something that was due
CODE_TRIES = 50


class _StoredJournal:
    def __init__(self, store: Store, code: str, game: Game[Any]) -> None:
        self.store, self.code, self.game = store, code, game

    def append(self, entry: Entry, listing: Listing | None) -> None:
        self.store.append(self.code, entry.version, msgspec.json.encode(entry), listing)

    def entries(self) -> list[Entry]:
        return list(map(entry_decoder(self.game).decode, self.store.entries(self.code)))


@lru_cache(maxsize=32)
def _packed(rules: Rulebook) -> tuple[str, bytes]:
    pack = msgspec.json.encode(to_data(rules))
    return sha256(pack).hexdigest(), pack


class Hall:
    """Runs on one event loop. `on_change` and `on_close` tell whoever shows the tables."""

    def __init__(self, store: Store, games: Mapping[str, Game[Any]]) -> None:
        self.store = store
        self.games = games
        self.tables: dict[str, Table] = {}
        self.on_change: Callable[[Table], None] = lambda _table: None
        self.on_close: Callable[[Table], None] = lambda _table: None
        self._alarms: dict[str, asyncio.TimerHandle] = {}
        self._resting: dict[str, int] = {}  # unpaused tables that we put away, with their versions
        self._rules = lru_cache(maxsize=32)(self._read_rules)

    def open(self, rules: Rulebook, plan: opening.Plan, token: str) -> Table:
        game = self.games[plan.game]
        room = opening.first_room(game, plan, token)
        table = self._create(game, rules, opening.new_header(game, plan.pace))
        opening.furnish(table, room)
        return table

    def resume(self, save: Save, token: str) -> Table:
        table = self._create(save.game, save.rules, save.header, save.entries)
        opening.take_over(table, token, save.warning)
        return table

    def find(self, code: str) -> Table:
        """A table by its room code, however it was typed. One from before a restart is paused."""
        code = code.strip().upper()
        if table := self.tables.get(code):
            return table
        stored = self.store.claim(code) if re.fullmatch("[A-Z]{4}", code) else None
        if stored is None:
            raise NotFound("There is no table with that code. Check the four letters.")
        header = msgspec.json.decode(stored.header, type=Header)
        game = self.games[header.game]
        journal = _StoredJournal(self.store, code, game)
        table = Table(code, game, self._rules(game, stored.pack_id), header, stored.secret, journal)
        entries = journal.entries()
        table.restore(entries, pause=self._resting.pop(code, None) != len(entries))
        return self._host(table)

    def held_by(self, token: str) -> list[tuple[str, Listing]]:
        return sorted(self.store.held_by(tokens.digest(token)), key=lambda row: -row[1].created)

    def delete(self, table: Table) -> None:
        self.store.delete(table.code)
        self.put_away(table)

    def put_away(self, table: Table) -> None:
        """Drop a table from memory. It comes back from the store when it is next asked for."""
        if self.tables.get(table.code) is table:
            del self.tables[table.code]
            self._alarms.pop(table.code).cancel()
            self.on_close(table)

    def close(self) -> None:
        for table in list(self.tables.values()):
            self.put_away(table)
        self.store.close()

    def _read_rules(self, game: Game[Any], pack_id: str) -> Rulebook:
        return from_data(
            game.rulebook, msgspec.json.decode(self.store.pack(pack_id)), "The stored pack"
        )

    def _create(
        self, game: Game[Any], rules: Rulebook, header: Header, entries: Sequence[Entry] = ()
    ) -> Table:
        pack_id, pack = _packed(rules)
        stored = Stored(msgspec.json.encode(header), opening.new_secret(), pack_id)
        bodies = [msgspec.json.encode(entry) for entry in entries]
        for _ in range(CODE_TRIES):
            if self.store.create(code := tokens.new_code(), stored, pack, bodies):
                journal = _StoredJournal(self.store, code, game)
                table = Table(code, game, rules, header, stored.secret, journal)
                table.restore(list(entries), pause=True)
                return self._host(table)
        raise Unavailable("This server has run out of room codes. Delete some old tables.")

    def _rematch(self, old: Table) -> str:
        table = self._create(old.game, old.rules, opening.new_header(old.game, old.header.pace))
        opening.furnish(table, opening.same_seats(old.room))
        return table.code

    def _host(self, table: Table) -> Table:
        self.tables[table.code] = table
        table.on_change = partial(self._changed, table)
        table.rematch = partial(self._rematch, table)
        self._set_alarm(table)
        return table

    def _changed(self, table: Table, _lines: Sequence[Line]) -> None:
        self._set_alarm(table)
        self.on_change(table)

    def _set_alarm(self, table: Table, at_least: float = 0) -> None:
        if alarm := self._alarms.get(table.code):
            alarm.cancel()
        delay = min(next_due(table), REST_AFTER)
        if table.room.paused and not anyone_may_resume(table):
            delay = table.paused_since + ANYONE_RESUMES_AFTER - table.now()
        # Loops keep time to the millisecond, and may wake just early.
        delay = max(delay, at_least) + 0.002
        alarm = asyncio.get_running_loop().call_later(delay, self._wake, table, delay >= REST_AFTER)
        self._alarms[table.code] = alarm

    def _wake(self, table: Table, rested: bool) -> None:
        try:
            catch_up(table)
        except Exception:  # One broken table must not take the others, or spin.
            log.exception("Table %s could not go on, and is paused", table.code)
            table.halt()
            self._set_alarm(table, REST_AFTER)
            self.on_change(table)
            return
        if self.tables.get(table.code) is not table:
            return
        due = next_due(table)
        if rested and due == inf and not table.present.total():
            if table.running:
                self._resting[table.code] = table.version
            self.put_away(table)
            return
        self._set_alarm(table, RETRY_AFTER if due <= 0 else 0)
        if table.room.paused:  # Any seat may now resume.
            table.memo = {}
            self.on_change(table)
