"""Open sockets. Each has its own sender, so one that stops reading holds up nobody else."""

import asyncio
import logging
from collections import defaultdict
from contextlib import suppress
from typing import Any, Self

import msgspec
from msgspec import Struct
from starlette.requests import HTTPConnection
from starlette.websockets import WebSocket, WebSocketDisconnect

from lastroll.engine.errors import Invalid, Refused, TooMany, Unknown
from lastroll.tables import moves, tokens
from lastroll.tables.room import WATCHER, Key
from lastroll.tables.table import Table
from lastroll.tables.view import view
from lastroll.web.limits import MOST_SOCKETS_A_KEY, MOST_WATCHERS
from lastroll.web.refusals import message_of, status_of
from lastroll.web.site import count_new_table, site, table_of, token_of

log = logging.getLogger(__name__)

HELLO_SECONDS = 10  # to send the first message
PING_SECONDS = 10  # between a socket's own pings, and to answer one
STUCK_BEATS = 4  # that a send may wait on a reader, before we give them up
TRY_AGAIN = 1012  # a close code; 4000 plus an HTTP status means "do not"


class Hello(Struct):
    token: str | None = None


class Answer(Struct):
    prompt: str
    answer: Any

    def give(self, request: HTTPConnection, table: Table, key: Key) -> int:
        if self.prompt.startswith("rematch."):
            count_new_table(request)
        return moves.answer(table, key, self.prompt, self.answer)


def read_json(data: bytes | str, shape: Any) -> Any:
    try:
        return msgspec.json.decode(data, type=shape)
    except (ValueError, RecursionError) as problem:
        raise Invalid(f"That is not the JSON that is expected here: {problem}.") from None


class Socket:
    """A connection that is sent the table whenever it changes, and may answer its prompts."""

    def __init__(self, websocket: WebSocket, table: Table, token: str | None) -> None:
        self.websocket = websocket
        self.table = table
        key = table.key(token)
        self.number = key.number
        self._digest = None if key is WATCHER else tokens.digest(token or "")
        self.behind = asyncio.Event()
        self.close_code = 0
        self._stuck_for: int | None = None  # beats, while a send is under way

    @property
    def key(self) -> Key:
        """Looked up each time, as a seat can be taken away."""
        key = self.table.room.keys.get(self._digest) if self._digest else WATCHER
        if key is None:
            raise Unknown("You no longer have a place at this table.")
        return key

    def message(self) -> dict[str, Any] | None:
        """The ASGI message that brings this connection up to date."""
        raise NotImplementedError

    def heard(self, data: bytes | str) -> bool:
        """Note a message, and say whether it should be read as an answer."""
        return True

    def beat(self) -> None:
        """Called every few seconds."""

    def check_reading(self) -> None:
        if self._stuck_for is not None:
            self._stuck_for += 1
            if self._stuck_for >= STUCK_BEATS:
                self.hang_up(TRY_AGAIN)

    def hang_up(self, code: int) -> None:
        """It counts as gone at once, since a dead socket may take minutes to close."""
        self.close_code = code
        self.behind.set()
        site(self.websocket).audience.leave(self)

    @classmethod
    async def serve(cls, websocket: WebSocket) -> None:
        await websocket.accept()
        with suppress(WebSocketDisconnect):
            try:
                socket = await cls._greet(websocket)
            except WebSocketDisconnect:
                return
            except Exception as problem:
                await _turn_away(websocket, problem)
                return
            sender = asyncio.create_task(socket._send_changes())
            try:
                await socket._take_answers()
            finally:
                sender.cancel()
                site(websocket).audience.leave(socket)

    @classmethod
    async def _greet(cls, websocket: WebSocket) -> Self:
        try:
            first = await asyncio.wait_for(_receive(websocket), HELLO_SECONDS)
        except TimeoutError:
            raise Unknown('The first message is {"token": …}, and none came.') from None
        token = read_json(first, Hello).token or token_of(websocket)
        socket = cls(websocket, table_of(websocket, token), token)
        site(websocket).audience.join(socket)
        return socket

    async def _send_changes(self) -> None:
        # Changes that come while a send is stuck become one message, so nothing piles up.
        with suppress(WebSocketDisconnect, RuntimeError):
            while await self.behind.wait() and not self.close_code:
                self.behind.clear()
                try:
                    message = self.message()
                except Exception as problem:
                    await _turn_away(self.websocket, problem)
                    return
                if message:
                    self._stuck_for = 0
                    await self.websocket.send(message)
                    self._stuck_for = None
            await self.websocket.close(self.close_code)

    async def _take_answers(self) -> None:
        while data := await _receive(self.websocket):
            if self.close_code or not self.heard(data):
                continue
            sent = None
            try:
                sent = read_json(data, Answer)
                sent.give(self.websocket, self.table, self.key)
            except Exception as problem:
                with suppress(RuntimeError):  # The sender may have closed the socket.
                    await self.websocket.send_json(
                        _error(problem) | {"prompt": sent and sent.prompt}
                    )
                await asyncio.sleep(0)  # A burst of bad messages must take turns with other tables.


class JsonSocket(Socket):
    def message(self) -> dict[str, Any]:
        return {"type": "websocket.send", "text": view(self.table, self.key).decode()}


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


async def _turn_away(websocket: WebSocket, problem: Exception) -> None:
    await websocket.send_json(_error(problem))
    await websocket.close(4000 + status_of(problem))


class Audience:
    """The open sockets of every table."""

    BEAT_SECONDS = 5
    TABLES_AT_ONCE = 10  # so that no answer waits behind a thousand tables' pings

    def __init__(self) -> None:
        self._sockets: dict[Table, list[Socket]] = defaultdict(list)

    def join(self, socket: Socket) -> None:
        table = socket.table
        most = MOST_WATCHERS if socket.number == WATCHER.number else MOST_SOCKETS_A_KEY
        if table.present[socket.number] >= most:
            raise TooMany(f"This table already has {most} such screens open. Close one.")
        self._sockets[table].append(socket)
        socket.behind.set()
        self._count(socket, +1)

    def leave(self, socket: Socket) -> None:
        if socket in (sockets := self._sockets.get(socket.table, [])):
            sockets.remove(socket)
            if not sockets:
                del self._sockets[socket.table]
            self._count(socket, -1)

    def _count(self, socket: Socket, change: int) -> None:
        table = socket.table
        table.present[socket.number] += change
        if socket.number != WATCHER.number and table.present[socket.number] == (change > 0):
            table.memo = {}  # Somebody has come or gone, which every screen shows.
            self.tell(table)

    def tell(self, table: Table) -> None:
        for socket in self._sockets.get(table, ()):
            socket.behind.set()

    def dismiss(self, table: Table) -> None:
        for socket in self._sockets.pop(table, ()):
            socket.hang_up(TRY_AGAIN)

    async def keep_time(self) -> None:
        while True:
            await asyncio.sleep(self.BEAT_SECONDS)
            for done, sockets in enumerate(list(self._sockets.values()), 1):
                for socket in list(sockets):
                    socket.check_reading()
                    socket.beat()
                if done % self.TABLES_AT_ONCE == 0:
                    await asyncio.sleep(0.01)
