"""One open WebSocket. Each has its own sending task, so one that stops reading stalls no other."""

import asyncio
import logging
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, Self

from msgspec import Struct
from starlette.websockets import WebSocket, WebSocketDisconnect

from lastroll.engine.errors import Refused, Unknown
from lastroll.tables import tokens
from lastroll.tables.roster import WATCHER, Member
from lastroll.tables.table import Table
from lastroll.tables.view import Viewer
from lastroll.web.answers import Answer, read_json
from lastroll.web.context import address, context, table_of, token_of
from lastroll.web.errors import message_of, status_of

log = logging.getLogger(__name__)

HELLO_SECONDS = 10  # to send the first message
PING_SECONDS = 10  # between a socket's own pings, and to answer one
STUCK_HEARTBEATS = 4  # that a reader may leave its messages unread, before we give it up
CLOSE_SECONDS = 30  # for such a reader to reach our last message, before we stop trying
TRY_AGAIN = 1012  # a close code; 4000 plus an HTTP status means "do not"
SEAT_GONE = "Your seat has been removed, or has moved to another screen."
WITHDRAWN = "This table’s invitation has been withdrawn."
TURNED_AWAY = "You were not let in this time. You can ask again."


class Hello(Struct):
    """A socket's first message. A browser's token is in its cookie."""

    token: str | None = None


class Socket:
    """A connection that is sent the table whenever it changes, and may answer its prompts."""

    has_forms = False  # whether a person answers, who knows fields by their labels

    def __init__(self, websocket: WebSocket, table: Table, token: str | None) -> None:
        self.websocket = websocket
        self.here = context(websocket)
        self.table = table
        member = table.member(token)
        self.number = member.number
        self._digest = None if member is WATCHER else tokens.digest(token or "")
        self.unchanged = ""  # a prompt whose answer has just changed nothing, so it keeps its id
        self.who = address(websocket), tokens.digest(token or "")
        self._take_share = partial(self.here.shares.take, (table.code, bool(self._digest)))
        self._was_let_in = False
        self._invitation = table.roster.invitation
        self._behind = asyncio.Event()
        self._stuck_for: int | None = None  # heartbeats, while a message waits for its reader
        self._reading = asyncio.timeout(None)  # Hanging up makes it run out.
        self._problem: Exception | None = None  # why we hung up

    @property
    def member(self) -> Member:
        """Looked up each time, as a seat can be taken away."""
        if not self._digest and self._invitation != self.table.roster.invitation:
            raise Unknown(WITHDRAWN)
        member = self.table.roster.members.get(self._digest) if self._digest else WATCHER
        if member is None:
            raise Unknown(SEAT_GONE if self._was_let_in else TURNED_AWAY)
        self._was_let_in = self._was_let_in or self.table.roster.has_let_in(member)
        return member

    def message(self) -> bytes:
        """The JSON that brings this connection up to date."""
        raise NotImplementedError

    async def hear(self, data: bytes | str) -> None:
        """Take a message, which is an answer. Whatever is wrong with it is sent back."""
        sent = None
        try:
            sent = read_json(data, Answer)
            _, changed = await sent.give(
                self.websocket, self.table, lambda: self.member, self.has_forms
            )
            if not changed:
                self.unchanged = sent.prompt
                self.update()
        except Exception as problem:
            await self.websocket.send_json(_error(problem) | {"prompt": sent and sent.prompt})

    def heartbeat(self) -> None:
        if self._stuck_for is not None:
            self._stuck_for += 1
            if self._stuck_for >= STUCK_HEARTBEATS:
                self.hang_up()

    def update(self) -> None:
        self._behind.set()

    def hang_up(self, problem: Exception | None = None) -> None:
        """It counts as gone at once, since a dead socket may take minutes to close."""
        if self._reading.when() is None:
            self._problem = problem
            self._reading.reschedule(0)
        self.here.connections.leave(self)

    async def _send_updates(self) -> None:
        """Changes that come while a reader is stuck become one message, so nothing piles up."""
        try:
            while await self._behind.wait():
                await self._take_share()
                self._behind.clear()
                self._stuck_for = 0
                await self.websocket.send_text(self.message().decode())
                self._stuck_for = None
        except WebSocketDisconnect:
            self.hang_up()
        except Exception as problem:
            self.hang_up(problem)

    @classmethod
    async def serve(cls, websocket: WebSocket) -> None:
        """Run one connection, from its first message until either end closes it."""
        await websocket.accept()
        try:
            problem = await (await cls._greet(websocket))._run()
        except WebSocketDisconnect:
            return
        except Exception as refusal:
            problem = refusal
        with suppress(TimeoutError):
            await asyncio.wait_for(_close(websocket, problem), CLOSE_SECONDS)

    async def _run(self) -> Exception | None:
        """Send and listen until we hang up, and give the reason for that, if there is one."""
        connections = self.here.connections
        if self._digest:  # Each coming and going is shown on every screen.
            self.here.rates.sockets.spend((self.table.code, self.number))
        connections.join(self)
        sender = asyncio.create_task(self._send_updates())
        try:
            with suppress(TimeoutError):
                async with self._reading:
                    while True:
                        data = await _receive(self.websocket)
                        await self._take_share()
                        await self.hear(data)
                        await asyncio.sleep(0)  # A burst must take turns with other tables.
        finally:
            sender.cancel()
            connections.leave(self)
        return self._problem

    @classmethod
    async def _greet(cls, websocket: WebSocket) -> Self:
        try:
            first = await asyncio.wait_for(_receive(websocket), HELLO_SECONDS)
        except TimeoutError:
            raise Unknown('The first message is {"token": …}, and none came.') from None
        token = read_json(first, Hello).token or token_of(websocket)
        return cls(websocket, await table_of(websocket, token), token)


class JsonSocket(Socket):
    """The API's socket, which is sent its member's whole view."""

    @cached_property
    def _viewer(self) -> Viewer:
        return Viewer()

    def message(self) -> bytes:
        return self._viewer.view(self.table, self.member)


async def _receive(websocket: WebSocket) -> bytes | str:
    message = await websocket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    data: bytes | str = message.get("text") or message.get("bytes") or " "
    return data


def _error(problem: Exception) -> dict[str, Any]:
    if not isinstance(problem, Refused):
        log.error("A socket failed", exc_info=problem)
    return {"error": message_of(problem), "status": status_of(problem)}


async def _close(websocket: WebSocket, problem: Exception | None) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # They may have hung up first.
        if problem:
            await websocket.send_json(_error(problem))
        await websocket.close(4000 + status_of(problem) if problem else TRY_AGAIN)
