"""What live tables cost: CPU, waits and memory, ours and the peer's."""

import asyncio
import sys
from collections.abc import Callable
from functools import partial
from math import inf
from statistics import median

from bench import hosts
from bench.hosts import Host
from bench.load import Run, flat_out, for_each, one_a_second, seated
from bench.parties import AtThePeer, InBrowsers, OverHttp, OverJson, Party
from bench.printing import heading, row

GAMES = ("running-man", "blaze-of-glory")
TABLES = 200
CROWD = 1000
FEWER = 500
SAMPLE = 100  # tables, to weigh sockets
WARM_UP = 4  # whole games, unmeasured, for compilers and caches
API_ANSWERS = 24  # a table, to keep the whole run short

Maker = Callable[[int], Party]  # from a port


async def _warm(host: Host, party: Maker) -> None:
    parties = await seated(party(host.port) for _ in range(WARM_UP))
    await flat_out(host, parties)
    await for_each(parties, Party.leave)


def _waits(run: Run) -> list[str]:
    return [f"{run.micros_an_answer:.0f}", f"{run.millis(0.5):.1f}", f"{run.millis(0.99):.1f}"]


async def tables() -> None:
    heading(
        f"{TABLES} tables of four: at one answer a second each, then flat out",
        *("Server", "µs, paced", "Median ms", "p99 ms", "Answers", "µs, flat out"),
        *("Of the peer's with files", "Of the peer's in memory"),
    )

    async def play(host: Host, party: Maker, seconds: int, until: float) -> tuple[list[str], float]:
        await _warm(host, party)
        parties = await seated(party(host.port) for _ in range(TABLES))
        paced = await one_a_second(host, parties, seconds)
        rest = await flat_out(host, parties, until)
        await for_each(parties, Party.leave)
        cost = rest.micros_an_answer
        return [*_waits(paced), f"{len(rest.waits):,}", f"{cost:.0f}"], cost

    peers = []
    for name, files in (("boardgame.io, file store", True), ("boardgame.io, in memory", False)):
        with hosts.peer(files) as host:
            cells, cost = await play(host, AtThePeer, 6, inf)
        peers.append(cost)
        row(name, *cells, "", "")
    for path, kind, seconds, until in (
        ("browsers", InBrowsers, 6, inf),
        ("JSON socket", OverJson, 4, API_ANSWERS),
        ("HTTP answers", OverHttp, 4, API_ANSWERS),
    ):
        for game in GAMES:
            with hosts.ours() as host:
                cells, cost = await play(host, partial(kind, game=game), seconds, until)
            row(f"{game}, {path}", *cells, *(f"{cost / peer:.2f}" for peer in peers))


async def crowd() -> None:
    heading(
        f"{CROWD:,} tables of four in one process, at one answer a second each",
        *("Server", f"p99 ms, {FEWER} answering", "Answers a second", "µs", "Median ms", "p99 ms"),
        *("KiB a table, in all", "Its four sockets", "The table alone"),
    )
    await _crowd("boardgame.io, in memory", partial(hosts.peer, files=False), AtThePeer)
    for game in GAMES:
        await _crowd(f"{game}, browsers", hosts.ours, partial(InBrowsers, game=game))


async def _crowd(name: str, serve: Callable[[], hosts.Serving], party: Maker) -> None:
    # What more sockets add to tables that are about as far into their games as the crowd will be.
    with serve() as host:
        parties = await seated(party(host.port) for _ in range(SAMPLE))
        await flat_out(host, parties, until=8)
        await for_each(parties, Party.connect)
        before = host.memory()
        for _ in range(2):
            await for_each(parties, Party.connect)
        sockets = {what: (now - before[what]) / (2 * SAMPLE) for what, now in host.memory().items()}
        await for_each(parties, Party.leave)
    with serve() as host:
        await _warm(host, party)
        before = host.memory()
        parties = await seated(party(host.port) for _ in range(CROWD))
        fewer = await one_a_second(host, parties[:FEWER], 4)
        run = await one_a_second(host, parties, 6)
        whole = {what: (now - before[what]) / CROWD for what, now in host.memory().items()}
        await for_each(parties, Party.leave)
    cells = [name, f"{fewer.millis(0.99):.1f}", f"{len(run.waits) / run.seconds:.0f}", *_waits(run)]
    for what, size in whole.items():
        sizes = size, sockets[what], size - sockets[what]
        row(f"{cells[0]}{what}", *cells[1:], *(f"{each / 1024:.0f}" for each in sizes))
        cells = [name, "", "", "", "", ""]


async def leaving() -> None:
    heading(
        "Tables in memory, when they rest after 2 s", "State", "Connected", "3 s after hanging up"
    )
    with hosts.ours(command=(sys.executable, "-m", "bench.counting")) as host:
        for state, until in (("Finished", inf), ("Idle in mid-game", 10)):
            parties = await seated(InBrowsers(host.port, g, idle_seconds=0) for g in GAMES * 5)
            await flat_out(host, parties, until)
            connected = host.http.get("/tables").json()
            await for_each(parties, Party.leave)
            await asyncio.sleep(3)
            row(state, connected, host.http.get("/tables").json())


async def length() -> None:
    heading(
        "A 220-minute show, in browsers: the median of three",
        *("Answers", "µs each, first 100", "µs each, last 100", "Ratio"),
    )
    with hosts.ours() as host:
        marathon = partial(InBrowsers, game="running-man", rules="marathon")
        await _warm(host, marathon)
        found = []
        for party in await seated(marathon(host.port, minutes=220) for _ in range(3)):
            cpu = [host.cpu()]
            while not party.over:
                await party.answer()
                cpu.append(host.cpu())
            await party.leave()
            found.append((party.answers, (cpu[100] - cpu[0]) * 1e4, (cpu[-1] - cpu[-101]) * 1e4))
    answers, first, last = map(median, zip(*found, strict=True))
    row(answers, f"{first:.0f}", f"{last:.0f}", f"{last / first:.2f}")
