"""Many tables at once: seating them, playing at a set pace, and playing flat out."""

import asyncio
import gc
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from math import inf
from random import Random
from typing import NamedTuple

from bench.hosts import Host
from bench.parties import Party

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


async def for_each(parties: Iterable[Party], do: Callable[[Party], Awaitable[None]]) -> None:
    waiting = iter(parties)

    async def work() -> None:
        for party in waiting:
            await do(party)

    await asyncio.gather(*(work() for _ in range(AT_ONCE)))


async def seated(parties: Iterable[Party]) -> list[Party]:
    parties = list(parties)
    await for_each(parties, Party.sit_down)
    return parties


async def play(party: Party, until: float = inf) -> list[float]:
    """Answer as soon as possible, to the end of the game or `until` so many answers."""
    waits = []
    while not party.over and party.answers < until:
        waits.append(await party.answer())
    return waits


async def flat_out(host: Host, parties: Sequence[Party], until: float = inf) -> Run:
    return await _measured(host, (play(party, until) for party in parties))


async def spread_out(host: Host, parties: Sequence[Party], most: int) -> Run:
    """Take each table a different way into its game, as a club's would be."""
    return await _measured(host, (play(party, at % most) for at, party in enumerate(parties)))


async def one_a_second(host: Host, parties: Sequence[Party], seconds: int) -> Run:
    """A table that falls behind adds its lateness to its next wait, so no stall is hidden."""
    began, chance = time.perf_counter() + 0.1, Random(0)

    async def paced(party: Party) -> list[float]:
        waits, first = [], began + chance.random()
        for due in (first + second for second in range(seconds)):
            if party.over:
                break
            early = due - time.perf_counter()
            await asyncio.sleep(early)
            waits.append(await party.answer() + max(0, -early))
        return waits

    return await _measured(host, map(paced, parties))


async def _measured(host: Host, games: Iterable[Awaitable[list[float]]]) -> Run:
    gc.disable()  # The players' own pauses are not the server's.
    cpu, began = host.cpu(), time.perf_counter()
    waits = [wait for game in await asyncio.gather(*games) for wait in game]
    gc.enable()
    return Run(waits, host.cpu() - cpu, time.perf_counter() - began)
