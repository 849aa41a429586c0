"""A browser's socket: it is sent only the regions and story lines that it has not got."""

import time
from itertools import islice
from math import inf
from typing import Any

import msgspec
from starlette.websockets import WebSocket

from lastroll.engine.story import Line
from lastroll.tables.room import WATCHER, Key
from lastroll.tables.story import RECENT_LINES, Story
from lastroll.tables.table import Table
from lastroll.web.regions import Drawn, private_regions, shared_regions
from lastroll.web.rendering import macros
from lastroll.web.sockets import PING_SECONDS, TRY_AGAIN, Socket

READ_AT_A_GLANCE = 3  # lines
QUIET_SECONDS = 4  # and then a screen is pinged. One that does not answer is marked away.


def page_regions(table: Table, key: Key, own: Drawn, menu_open: bool = False) -> dict[str, str]:
    if not table.room.has_let_in(key):
        return {"ask": str(macros("regions.html").knocking(key.knocks))}
    if key is WATCHER:
        return shared_regions(table)
    return shared_regions(table) | own.update(private_regions(table, key, menu_open))


def feed(table: Table, count: int) -> tuple[str, list[str]]:
    """The last lines of the story, and the title cards among them."""
    told: tuple[str, list[str]] | None = table.memo.get(("feed", count))
    if told is None:
        lines, draw = _last(table, count), macros("regions.html")
        cards = [str(draw.card(line.card, line.seat)) for line in lines if line.card]
        told = table.memo["feed", count] = str(draw.lines(lines)), cards
    return told


def whole_feed(table: Table) -> str:
    return feed(table, RECENT_LINES)[0]


def _last(table: Table, count: int) -> list[Line]:
    recent = table.story.recent
    return list(islice(recent, max(0, len(recent) - count), None))


def _is_replayed(table: Table, count: int) -> bool:
    """Whether the bots have done so much at once that the page should take its time."""
    room = table.room
    if not count or not room.gm.bot:
        return False
    if room.people > 1:
        # A roll that Luck could move must be seen while it is open, so its page may not lag.
        may_lag = room.beat > 0 and not table.game.has_luck and table.running
        return may_lag and any(
            line.tone != "plain" and line.seat >= 0 and room.is_bot(line.seat)
            for line in _last(table, count + 1)  # What follows a bot's line waits for it too.
        )
    if count <= READ_AT_A_GLANCE:
        return False
    return table.state.over or any(each.awaited(room) for each in table.open)


def _steps(table: Table, count: int) -> list[tuple[str, ...]]:
    """Each line, with its dice and its title card."""
    draw = macros("regions.html")
    return [
        (
            str(draw.lines([line])).strip(),
            str(draw.dice([line])) if line.roll else "",
            str(draw.card(line.card, line.seat)) if line.card else "",
        )
        for line in _last(table, count)
    ]


class Screen(Socket):
    def __init__(self, websocket: WebSocket, table: Table, token: str | None) -> None:
        super().__init__(websocket, table, token)
        self.own = Drawn()
        self.has: dict[str, str] = {}
        self.story: Story | None = None  # An undo starts a new one.
        self.told = 0
        self.menu_open = False
        self.last_heard = self.last_sent = time.monotonic()
        self.ping = False  # one is to go with the next message
        self.pinged = inf  # when the first went that is still unanswered

    def message(self) -> dict[str, Any]:
        table, key, story = self.table, self.key, self.table.story
        regions = page_regions(table, key, self.own, self.menu_open)
        changed = {name: html for name, html in regions.items() if self.has.get(name) != html}
        self.has |= changed
        message: dict[str, Any] = {
            "version": table.version,
            "phase": table.phase,
            "elapsed": round(table.elapsed, 2),
            "running": table.running,
            "seats": key.seats,
            "regions": changed,
        }
        if table.room.has_let_in(key):
            if story is not self.story:
                message["story"] = whole_feed(table)
            elif _is_replayed(table, story.told - self.told):
                message["steps"] = _steps(table, story.told - self.told)
            elif story.told > self.told:
                message["lines"], message["cards"] = feed(table, story.told - self.told)
            self.story, self.told = story, story.told
            if table.room.rematch:
                message["rematch"] = table.room.rematch
        self.last_sent = time.monotonic()
        if self.ping:
            message["ping"], self.ping = True, False
            self.pinged = min(self.pinged, self.last_sent)
        return {"type": "websocket.send", "bytes": msgspec.json.encode(message)}

    def heard(self, data: bytes | str) -> bool:
        self.last_heard, self.pinged = time.monotonic(), inf
        if data in ("menu open", "menu closed"):  # Its many forms are drawn only while on show.
            self.menu_open = data == "menu open"
            self.behind.set()
            return False
        return data != "pong"

    def beat(self) -> None:
        now = time.monotonic()
        if now - self.pinged > PING_SECONDS:
            self.hang_up(TRY_AGAIN)
        elif now - self.last_heard > QUIET_SECONDS:
            self.ping = True
            if now - self.last_sent > QUIET_SECONDS:
                self.behind.set()  # At a busy table, it goes along with the next change.
