"""Many tables at once: seating them, playing at a set pace, and playing flat out."""

import asyncio
import gc
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from math import inf
from random import Random
from typing import NamedTuple

from bench.clients import Client
from bench.servers import Server

AT_ONCE = 25  # tables being seated


class Run(NamedTuple):
    waits: list[float]  # seconds from each answer to the last of its four screens
    cpu: float  # the server's seconds
    seconds: float

    def then(self, more: "Run") -> "Run":
        return Run(self.waits + more.waits, self.cpu + more.cpu, self.seconds + more.seconds)

    @property
    def micros_an_answer(self) -> float:
        return self.cpu / len(self.waits) * 1e6

    def millis(self, share: float) -> float:
        return sorted(self.waits)[int(share * len(self.waits))] * 1e3


async def for_each(clients: Iterable[Client], do: Callable[[Client], Awaitable[None]]) -> None:
    waiting = iter(clients)

    async def work() -> None:
        for client in waiting:
            await do(client)

    await asyncio.gather(*(work() for _ in range(AT_ONCE)))


async def seated(clients: Iterable[Client]) -> list[Client]:
    clients = list(clients)
    await for_each(clients, Client.sit_down)
    return clients


async def play(client: Client, until: float = inf) -> list[float]:
    """Answer as soon as possible, to the end of the game or `until` so many answers."""
    waits = []
    while not client.over and client.answers < until:
        waits.append(await client.answer())
    return waits


async def flat_out(server: Server, clients: Sequence[Client], until: float = inf) -> Run:
    return await _measured(server, (play(client, until) for client in clients))


async def spread_out(server: Server, clients: Sequence[Client], most: int) -> Run:
    """Take each table a different way into its game, as a club's would be."""
    return await _measured(server, (play(client, at % most) for at, client in enumerate(clients)))


async def one_a_second(server: Server, clients: Sequence[Client], seconds: int) -> Run:
    """A table that falls behind adds its lateness to its next wait, so no stall is hidden."""
    began, chance = time.perf_counter() + 0.1, Random(0)

    async def paced(client: Client) -> list[float]:
        waits, first = [], began + chance.random()
        for due in (first + second for second in range(seconds)):
            if client.over:
                break
            early = due - time.perf_counter()
            await asyncio.sleep(early)
            waits.append(await client.answer() + max(0, -early))
        return waits

    return await _measured(server, map(paced, clients))


async def as_people_play(server: Server, clients: Sequence[Client], seconds: int) -> Run:
    """Each table hears its story out, and then answers in about a second."""
    chance = Random(0)

    async def watched(client: Client) -> list[float]:
        waits = []
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not client.over:
                    await asyncio.sleep(chance.uniform(0, 2))
                    await client.until_asked()
                    if not client.over:
                        waits.append(await client.answer(listen=False))
                        await client.until_asked()
        return waits

    return await _measured(server, map(watched, clients))


async def _measured(server: Server, games: Iterable[Awaitable[list[float]]]) -> Run:
    gc.disable()  # The players' own pauses are not the server's.
    cpu, began = server.cpu(), time.perf_counter()
    waits = [wait for game in await asyncio.gather(*games) for wait in game]
    gc.enable()
    return Run(waits, server.cpu() - cpu, time.perf_counter() - began)
