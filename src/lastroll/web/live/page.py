"""A browser's socket: it is sent only the regions and story lines that it has not got."""

import time
from math import inf
from typing import Any

import msgspec
from msgspec import Struct
from starlette.websockets import WebSocket

from lastroll.engine.errors import Unknown
from lastroll.tables import tokens
from lastroll.tables.answering import keep_draft
from lastroll.tables.roster import WATCHER, Member
from lastroll.tables.table import Table
from lastroll.web.answers import read_json
from lastroll.web.context import Context
from lastroll.web.limits import LONGEST_DRAFT
from lastroll.web.live.private_regions import PrivateRegions
from lastroll.web.live.shared_regions import shared_regions_of
from lastroll.web.live.sockets import PING_SECONDS, SEAT_GONE, Socket
from lastroll.web.live.sound import Saying, Screen, Sound

QUIET_SECONDS = 4  # and then it gets a ping of ours, as a page cannot see the WebSocket's own
DRAFT, SOUND, SAYING = "draft ", "sound ", "saying "


class Draft(Struct):
    """What somebody has filled in of a form, and not yet sent."""

    prompt: str
    fields: dict[str, Any]


def link_stamp(here: Context, table: Table) -> str:
    """It changes with the link that guests are given, so that a page knows to fetch that again."""
    if not here.is_public:
        return ""
    return tokens.digest(f"{here.tunnel and here.tunnel.url} {table.roster.invitation}")[:8]


class Page:
    """What one browser has been sent of a table."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.private = PrivateRegions()
        self.shared = shared_regions_of(table)
        self._had = -1  # the number of the last shared update that it was sent

    def update(self, member: Member) -> dict[str, Any]:
        """What brings it up to date."""
        table, shared = self.table, self.shared.latest(self.table)
        update: dict[str, Any] = {
            "version": table.version,
            "phase": shared.air.phase,
            "elapsed": round(table.elapsed, 2),
            "running": table.running,
            "seats": member.seats,
            "decisions": table.decisions,
        }
        if table.roster.rematch:
            update["rematch"] = table.roster.rematch
        if not table.roster.has_let_in(member):
            if self._had >= 0:  # Only a friend's request for a seat has kept it a member.
                raise Unknown(SEAT_GONE)
            return update | {"regions": self.private.changes(table, member, shared)}
        update |= self.shared.since(self._had, table)
        update["regions"] |= self.private.changes(table, member, shared)
        self._had = shared.number
        if shared.air.behind and self.may_skip(member):
            update["skippable"] = True
        return update

    def may_skip(self, member: Member) -> bool:
        """A lone player may, and a person as GM, and anybody whose move the story is leading to."""
        roster = self.table.roster
        is_alone = bool(member.seats) and roster.people == 1
        wants = is_alone or roster.is_gm(member) or self.private.kept_waiting
        return wants and not roster.paused


class PageSocket(Socket):
    """The socket of a table's page."""

    has_forms = True

    def __init__(self, websocket: WebSocket, table: Table, token: str | None) -> None:
        super().__init__(websocket, table, token)
        self.page = Page(table)
        self.last_heard = self.last_sent = time.monotonic()
        self.stranded = False
        self.link = ""
        self.ping = False  # one is to go with the next message
        self.pinged = inf  # when the first went that is still unanswered
        self.sound, self.speech = Sound(self.page.shared), self.here.speech

    async def _run(self) -> Exception | None:
        self.table.running_order.screens += 1
        try:
            with self.page.shared.next_moment.waking(super().update):
                return await super()._run()
        finally:
            self.table.running_order.screens -= 1
            self._switch_sound("off")

    def update(self) -> None:
        self.page.private.look_again()
        super().update()

    def message(self) -> bytes:
        update = self.page.update(self.member)
        self.page.shared.expect_next_moment(self.table)
        if self.sound.screen != "off" and self.table.roster.has_let_in(self.member):
            update["sound"] = self.sound.cue(self.table, self.member, self.speech)
        if self.unchanged:
            update["unchanged"], self.unchanged = self.unchanged, ""
        if self.link != (link := link_stamp(self.here, self.table)):
            update["link"] = self.link = link
        self.last_sent = time.monotonic()
        if self.ping:
            update["ping"], self.ping = True, False
            self.pinged = min(self.pinged, self.last_sent)
        return msgspec.json.encode(update)

    async def hear(self, data: bytes | str) -> None:
        self.last_heard, self.pinged = time.monotonic(), inf
        if data == "ping":
            await self.websocket.send_text("pong")
        elif data in ("menu open", "menu closed"):  # Its many forms are drawn only while on show.
            self.page.private.menu_open = data == "menu open"
            self.update()
        elif data == "skip":
            self._skip()
        elif isinstance(data, str) and data.startswith(SOUND):
            self._switch_sound(read_json(data.removeprefix(SOUND), Screen))
        elif isinstance(data, str) and data.startswith(SAYING):
            self._keep_pace(read_json(data.removeprefix(SAYING), Saying))
        elif isinstance(data, str) and data.startswith(DRAFT):
            if len(data) > LONGEST_DRAFT:  # No form holds so much, and it would be kept in memory.
                return
            draft = read_json(data.removeprefix(DRAFT), Draft)
            # In its turn, or a change that was being stored would drop it.
            await self.here.registry.change(
                self.table, lambda: keep_draft(self.table, self.member, draft.prompt, draft.fields)
            )
        elif data != "pong":
            await super().hear(data)

    def _skip(self) -> None:
        table = self.table
        if self.page.may_skip(self.member):
            order = table.running_order
            (order.end if table.phase == "over" else order.skip)(table.show_time)
            self._retime()

    def _switch_sound(self, screen: Screen) -> None:
        if self.sound.switch(screen, self.number == WATCHER.number):
            self.here.connections.tell(self.table)  # Another may now be the speaker.
            self._listen()

    def _listen(self) -> None:
        if self.sound.screen != "off" and self._was_let_in:
            self.speech.listen(self.table)

    def _keep_pace(self, saying: Saying) -> None:
        table = self.table
        if not (table.is_paced and self._was_let_in and self.sound.speaks(table, self.member)):
            return
        if table.running_order.hear(saying.moment, saying.seconds, table.show_time):
            self._retime()

    def _retime(self) -> None:
        self.table.take_stock()
        self.table.on_change(())

    def heartbeat(self) -> None:
        super().heartbeat()
        self._listen()
        now = time.monotonic()
        if self.stranded != self.table.is_stranded():  # That comes about with no change to tell of.
            self.stranded = not self.stranded
            self.update()
        if self.link != link_stamp(self.here, self.table):
            self.update()
        if now - self.pinged > PING_SECONDS:
            self.hang_up()
        elif now - self.last_heard > QUIET_SECONDS:
            self.ping = True
            if now - self.last_sent > QUIET_SECONDS:
                self.update()  # At a busy table, it goes along with the next change.
