"""Four connected players at one table, on each path into either server.

They share two cores with the server, so they read no more of a message than they need.
"""

import asyncio
import re
import time
from html import unescape
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.json import decode, encode
from websockets.asyncio.client import ClientConnection, connect

PLAYERS = ("Ada", "Ben", "Cy", "Dee")
PATIENCE = 60  # seconds, for an answer to reach every screen


class Seat:
    def __init__(self, number: int, token: str, socket: ClientConnection) -> None:
        self.number, self.token, self.socket = number, token, socket
        self.version = -1
        self.asked: Any = None  # whatever it has been sent that it can answer from


class Client:
    def __init__(self, port: int, game: str = "", **plan: Any) -> None:
        self.port, self.game, self.plan = port, game, plan
        self.code = ""
        self.tokens: list[str] = []
        self.seats: list[Seat] = []
        self.in_lobby, self.over = False, False
        self.answers = 0
        self._readers: list[asyncio.Task[None]] = []
        self._http: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._problem: Exception | None = None
        self._awaited = 0  # the version that every screen is to reach
        self._arrived: asyncio.Future[float] = asyncio.Future()

    @property
    def version(self) -> int:
        """The last that is on every screen."""
        return min(seat.version for seat in self.seats)

    async def book(self) -> None:
        """Open the table, and get `code` and `tokens`."""
        raise NotImplementedError

    async def dial(self, number: int) -> ClientConnection:
        """A socket for this seat, about to be sent the table."""
        raise NotImplementedError

    async def hear(self, seat: Seat, message: bytes) -> None:
        raise NotImplementedError

    async def send_answer(self, seat: Seat, asked: Any) -> None:
        raise NotImplementedError

    async def sit_down(self) -> None:
        await self.book()
        await self.connect()
        while self.in_lobby:
            await self.answer()
        self.answers = 0
        self._hang_up_http()

    async def connect(self) -> None:
        """Open a socket for each player."""
        self._expect(0)
        self.seats = [Seat(n, token, await self.dial(n)) for n, token in enumerate(self.tokens)]
        self._readers = [asyncio.create_task(self._read(seat)) for seat in self.seats]
        await asyncio.wait_for(self._arrived, PATIENCE)

    async def answer(self, listen: bool = True) -> float:
        """Give one answer, and say how many seconds it took to reach all four screens.

        With `listen`, that is said only once somebody is asked again.
        """
        seat = next(seat for seat in self.seats if seat.asked)
        self._expect(seat.version + 1)
        began = time.perf_counter()
        async with asyncio.timeout(PATIENCE):
            sending, seat.asked = seat.asked, None
            await self.send_answer(seat, sending)
            self.answers += 1
            wait = await self._arrived - began
            if listen:
                await self.until_asked()
        return wait

    async def until_asked(self) -> None:
        """Wait while the story is being told."""
        while not (self.over or any(seat.asked for seat in self.seats)):
            self._expect(self.version)
            await self._arrived

    async def leave(self) -> None:
        self._hang_up_http()
        for reader in self._readers:
            reader.cancel()
        for seat in self.seats:
            seat.socket.transport.close()
        self.seats, self._readers = [], []

    def _expect(self, version: int) -> None:
        if self._problem:
            raise self._problem
        self._awaited, self._arrived = version, asyncio.Future()

    async def _read(self, seat: Seat) -> None:
        try:
            while True:
                await self.hear(seat, await seat.socket.recv(decode=False))
                if not self._arrived.done() and self.version >= self._awaited:
                    self._arrived.set_result(time.perf_counter())
        except Exception as problem:
            self._problem = problem
            if not self._arrived.done():
                self._arrived.set_exception(problem)

    async def socket(self, path: str) -> ClientConnection:
        url = f"ws://127.0.0.1:{self.port}{path}"
        return await connect(url, proxy=None, ping_interval=None, open_timeout=PATIENCE)

    async def post(self, path: str, body: Any, token: str = "") -> Any:
        """By hand, because an HTTP library takes longer than the server does."""
        if self._http is None or self._http[0].at_eof():
            self._http = await asyncio.open_connection("127.0.0.1", self.port)
        (reader, writer), sent = self._http, encode(body)
        writer.write(
            f"POST {path} HTTP/1.1\r\nhost: 127.0.0.1\r\nauthorization: Bearer {token}\r\n"
            f"content-type: application/json\r\ncontent-length: {len(sent)}\r\n\r\n".encode()
            + sent
        )
        head = await reader.readuntil(b"\r\n\r\n")
        reply = await reader.readexactly(int(re.findall(rb"(?i)content-length: (\d+)", head)[0]))
        if not head.startswith(b"HTTP/1.1 2"):
            raise RuntimeError(f"{path} was refused: {reply!r}")
        return decode(reply)

    def _hang_up_http(self) -> None:
        if self._http:
            self._http[1].close()
            self._http = None


class _Prompt(Struct):
    id: str
    suggestion: Raw


class _View(Struct):
    version: int
    phase: str
    prompts: list[_Prompt]


class OverJson(Client):
    """The JSON API's socket. The owner is one of the four, and everyone sends the suggestion."""

    route = "/api/tables/{}/live"

    async def book(self) -> None:
        plan = {"game": self.game, "gm": "auto", "name": PLAYERS[0], "idle_seconds": 600}
        table = await self.post("/api/tables", plan | self.plan)
        self.code, self.tokens = table["code"], [table["token"]]
        for name in PLAYERS[1:]:
            seat = await self.post(f"/api/tables/{self.code}/seats", {"name": name})
            self.tokens.append(seat["token"])

    async def dial(self, number: int) -> ClientConnection:
        socket = await self.socket(self.route.format(self.code))
        await socket.send(encode({"token": self.tokens[number]}), text=True)
        return socket

    async def hear(self, seat: Seat, message: bytes) -> None:
        view = self._note(seat, message, _View)
        seat.asked = view.prompts

    def _note(self, seat: Seat, message: bytes, shape: type) -> Any:
        try:
            view = decode(message, type=shape)
        except msgspec.ValidationError:
            raise RuntimeError(f"Table {self.code} said {message[:300]!r}") from None
        seat.version = view.version
        self.in_lobby, self.over = view.phase == "lobby", view.phase == "over"
        return view

    def reply(self, asked: Any) -> dict[str, Any]:
        return {"prompt": asked[0].id, "answer": asked[0].suggestion}

    async def send_answer(self, seat: Seat, asked: Any) -> None:
        await seat.socket.send(encode(self.reply(asked)), text=True)


class OverHttp(OverJson):
    """Answers are posted, and the four sockets only listen."""

    async def send_answer(self, seat: Seat, asked: Any) -> None:
        await self.post(f"/api/tables/{self.code}/answers", self.reply(asked), seat.token)


class _Update(Struct):
    version: int
    phase: str
    regions: dict[str, Raw]
    ping: bool = False


_TAG = re.compile(r"<(input|textarea|select|option|button)\b([^>]*)>([^<]*)")
_ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')


class InBrowsers(OverJson):
    """The page's own socket. Players tap the highlighted button of the form that they are sent."""

    route = "/t/{}/screen"

    async def hear(self, seat: Seat, message: bytes) -> None:
        if message.startswith(b'{"error"') and b'"status":409' in message:
            return  # Play moved on while the tap was on its way, as it does past a bet.
        update = self._note(seat, message, _Update)
        if "ask" in update.regions:
            html = decode(update.regions["ask"])
            seat.asked = html.partition("</form>")[0] if "data-prompt" in html else None
        if update.ping:
            await seat.socket.send("pong")

    def reply(self, asked: Any) -> dict[str, Any]:
        fields, buttons, select = {}, [], ""
        for tag, attributes, text in _TAG.findall(asked):
            has = {name: unescape(value) for name, value in _ATTRIBUTE.findall(attributes)}
            if tag == "button" and "type" not in has:
                buttons.append(has)
            elif tag == "select":
                select = has["name"]
            elif tag == "option" and (select not in fields or "selected" in has):
                fields[select] = decode(has["value"])
            elif has.get("type") == "checkbox" and "name" in has:
                fields[has["name"]] = "checked" in has
            elif "name" in has:
                value = has.get("value", unescape(text))
                fields[has["name"]] = decode(value) if has.get("type") == "number" else value
        tapped = max(buttons, key=lambda button: "primary" in button.get("class", ""))
        chosen = decode(tapped.get("value", "{}"))
        answer = fields | chosen if isinstance(chosen, dict) else chosen
        return {"prompt": re.findall('data-prompt="([^"]+)"', asked)[0], "answer": answer}


class _Turn(Struct, rename="camel"):
    current_player: str
    gameover: Any = None


class _PeerState(Struct):
    ctx: _Turn
    version: int = msgspec.field(name="_stateID")


class _Sync(Struct):
    state: _PeerState


class AtThePeer(Client):
    """What boardgame.io's own client says, over socket.io's WebSocket transport."""

    async def book(self) -> None:
        self.code = (await self.post("/games/brawl/create", {"numPlayers": 4}))["matchID"]
        for number, name in enumerate(PLAYERS):
            guest = {"playerID": str(number), "playerName": name}
            joined = await self.post(f"/games/brawl/{self.code}/join", guest)
            self.tokens.append(joined["playerCredentials"])

    async def dial(self, number: int) -> ClientConnection:
        socket = await self.socket("/socket.io/?EIO=4&transport=websocket")
        await socket.recv()
        await socket.send("40/brawl,")
        await socket.recv()
        await self._emit(socket, "sync", self.code, str(number), self.tokens[number], 4)
        return socket

    async def _emit(self, socket: ClientConnection, *event: Any) -> None:
        await socket.send(b"42/brawl," + encode(event), text=True)

    async def hear(self, seat: Seat, message: bytes) -> None:
        if message == b"2":
            await seat.socket.send("3")
            return
        name, _, body, *_ = decode(message.removeprefix(b"42/brawl,"), type=list[Raw])
        if (event := decode(name)) == "sync":
            state = decode(body, type=_Sync).state
        elif event == "update":
            state = decode(body, type=_PeerState)
        else:
            return
        seat.version, self.over = state.version, state.ctx.gameover is not None
        seat.asked = state.ctx.current_player == str(seat.number)

    async def send_answer(self, seat: Seat, asked: Any) -> None:
        player = str(seat.number)
        move = {"type": "swing", "args": [], "playerID": player, "credentials": seat.token}
        action = {"type": "MAKE_MOVE", "payload": move}
        await self._emit(seat.socket, "update", action, seat.version, self.code, player)


class AsOnTheHomePage(InBrowsers):
    """Under the rules that the home page recommends, with talk on."""

    async def book(self) -> None:
        self.plan["rules"] = "prime-time" if self.game == "running-man" else "as-written"
        self.plan["talk"] = True
        await super().book()
