"""Where speech is made: one worker, a bounded queue that takes tables in turn, and a cache."""

import asyncio
import logging
import time
from collections import OrderedDict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from lastroll.engine.errors import TooMany, Unavailable
from lastroll.speech.process import Failed, Worker
from lastroll.speech.voices import model_path

log = logging.getLogger(__name__)

CACHE_BYTES = 32 * 1024 * 1024  # twelve minutes of speech
MOST_AHEAD = 48  # pieces that one table may have waiting to be made ahead
MOST_WAITING = 16  # requests from one table
MOST_TABLES = 64  # with anything waiting
WAIT_SECONDS = 30.0  # for one piece
IDLE_SECONDS = 900.0  # before the worker is let go
MOST_FAILURES, FAILURE_SECONDS = 3, 300.0  # So many in so long, and a voice is not tried.


class Piece(NamedTuple):
    """Words that are made in one go. With none, it stands for loading the voice."""

    voice: str
    words: str


@dataclass
class _Queue:
    """What one table wants: pieces that a screen is waiting for, and those that it soon will be."""

    waiting: list[tuple[Piece, asyncio.Future[bytes]]] = field(default_factory=list)
    ahead: deque[Piece] = field(default_factory=lambda: deque(maxlen=MOST_AHEAD))


class Studio:
    """All of one server's speech. It runs on one event loop, and never holds that up."""

    def __init__(self, folder: Path, worker: Worker | None = None) -> None:
        self.folder = folder
        self._worker = worker or Worker()
        self._queues: OrderedDict[str, _Queue] = OrderedDict()  # whoever was served last is last
        self._cache: OrderedDict[Piece, bytes] = OrderedDict()
        self._cached_bytes = 0
        self._failures: dict[str, deque[tuple[float, str]]] = {}
        self._in_hand: Piece | None = None  # while it is being made, and could be called off
        self._has_work = asyncio.Event()
        self._working: asyncio.Task[None] | None = None

    async def make(self, table: str, piece: Piece, urgent: bool = False) -> bytes:
        """A piece as a WAV file. One that is `urgent` interrupts any that nobody is waiting for."""
        if piece in self._cache:
            self._cache.move_to_end(piece)
            return self._cache[piece]
        queue = self._queue(table)
        if queue is None or len(queue.waiting) >= MOST_WAITING:
            raise TooMany("The voice has too much to say just now.")
        request = piece, asyncio.get_running_loop().create_future()
        queue.waiting.append(request)
        if urgent and self._in_hand and not self._waiting_for(self._in_hand):
            self._in_hand = None
            self._worker.call_off()
        try:
            made: bytes = await asyncio.wait_for(request[1], WAIT_SECONDS)
        except TimeoutError:
            raise Unavailable("The voice could not keep up.") from None
        finally:
            queue.waiting.remove(request)
        return made

    def make_ahead(self, table: str, pieces: Iterable[Piece], first: bool = False) -> None:
        """Queue pieces that will be wanted soon, after the table's others or else `first`.

        Beyond `MOST_AHEAD`, those at the other end of its queue are dropped.
        """
        wanted = [piece for piece in pieces if piece not in self._cache][:MOST_AHEAD]
        if wanted and (queue := self._queue(table)):
            if first:
                rest = [piece for piece in queue.ahead if piece not in wanted]
                queue.ahead = deque([*wanted, *rest][:MOST_AHEAD], MOST_AHEAD)
            else:
                queue.ahead += (piece for piece in wanted if piece not in list(queue.ahead))

    def drop_ahead(self, table: str) -> None:
        if table in self._queues:
            self._queues[table].ahead.clear()

    def trouble(self, voice: str) -> str:
        """Why a voice is not being tried for now, or "" if it is."""
        failures = self._failures.get(voice, deque())
        if len(failures) < MOST_FAILURES or failures[0][0] < time.monotonic() - FAILURE_SECONDS:
            return ""
        return f"The speech engine failed {MOST_FAILURES} times. Last time, it {failures[-1][1]}."

    def forgive(self, voice: str) -> None:
        """Forget a voice's failures, so that it is tried again."""
        self._failures.pop(voice, None)

    def close(self) -> None:
        if self._working:
            self._working.cancel()
        self._worker.stop()

    def _queue(self, table: str) -> _Queue | None:
        if table not in self._queues:
            if len(self._queues) >= MOST_TABLES:
                return None
            self._queues[table] = _Queue()
            self._queues.move_to_end(table, last=False)
        self._working = self._working or asyncio.create_task(self._work())
        self._has_work.set()
        return self._queues[table]

    def _next(self) -> Piece | None:
        """A piece that is awaited, or else one that will be, from the table whose turn it is."""
        for table, queue in self._queues.items():
            for piece, made in queue.waiting:
                if not made.done():
                    self._queues.move_to_end(table)
                    return piece
        for table, queue in list(self._queues.items()):
            while queue.ahead:
                if (piece := queue.ahead.popleft()) not in self._cache:
                    self._queues.move_to_end(table)
                    return piece
            del self._queues[table]
        return None

    async def _work(self) -> None:
        while True:
            while piece := self._next():
                self._in_hand = piece if piece.words else None
                try:
                    # One that was called off is made again if a screen gets near it.
                    if file := await self._record(piece):
                        self._deliver(piece, file)
                except Unavailable as refusal:
                    for made in self._waiting_for(piece):
                        made.set_exception(Unavailable(str(refusal)))
            self._in_hand = None
            self._has_work.clear()
            try:
                await asyncio.wait_for(self._has_work.wait(), IDLE_SECONDS)
            except TimeoutError:
                self._worker.stop()

    async def _record(self, piece: Piece) -> bytes:
        while not (trouble := self.trouble(piece.voice)):
            try:
                return await self._worker.say(model_path(self.folder, piece.voice), piece.words)
            except Failed as failure:
                log.warning("The speech engine, with the voice %s, %s.", piece.voice, failure)
                failures = self._failures.setdefault(piece.voice, deque(maxlen=MOST_FAILURES))
                failures.append((time.monotonic(), str(failure)))
        raise Unavailable(trouble)

    def _deliver(self, piece: Piece, file: bytes) -> None:
        self._cache[piece] = file
        self._cached_bytes += len(file)
        while self._cached_bytes > CACHE_BYTES:
            self._cached_bytes -= len(self._cache.popitem(last=False)[1])
        for made in self._waiting_for(piece):
            made.set_result(file)

    def _waiting_for(self, piece: Piece) -> list[asyncio.Future[bytes]]:
        requests = (each for queue in self._queues.values() for each in queue.waiting)
        return [made for wanted, made in requests if wanted == piece and not made.done()]
