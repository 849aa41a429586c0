"""What live tables cost: CPU, waits and memory, ours and the peer's."""

import asyncio
import sys
from collections.abc import Callable, Iterator
from functools import partial
from math import inf
from statistics import median

from bench import hosts
from bench.hosts import Host
from bench.load import Run, flat_out, for_each, one_a_second, play, seated, spread_out
from bench.parties import AtThePeer, InBrowsers, OverHttp, OverJson, Party
from bench.printing import heading, row

GAMES = ("running-man", "blaze-of-glory")
TABLES = 200
CROWD = 1000
WARM_UP = 4  # whole games, unmeasured, for compilers and caches
SPREAD = 30  # answers: the most that a table has had when the pace is set
PACED_SECONDS = 12
HALF_WAY = 40  # answers

Maker = Callable[[int], Party]  # from a port
PATHS = {
    "browsers": InBrowsers,
    "JSON socket": OverJson,
    "HTTP answers": OverHttp,
    "browsers, rolls held": partial(InBrowsers, beat=0.02),
}


async def _warm(host: Host, party: Maker) -> None:
    parties = await seated(party(host.port) for _ in range(WARM_UP))
    await flat_out(host, parties)
    await for_each(parties, Party.leave)


def _waits(run: Run) -> list[str]:
    return [f"{run.micros_an_answer:.0f}", f"{run.millis(0.5):.1f}", f"{run.millis(0.99):.1f}"]


async def tables() -> None:
    heading(
        f"{TABLES} tables of four, playing whole games",
        *("Server", "Answers", "Moves an answer", "µs, flat out", "Of the peer's with files"),
        *("Of the peer's in memory", "µs, paced", "Median ms", "p99 ms"),
    )

    async def measure(serving: hosts.Serving, party: Maker) -> tuple[Run, Run, float]:
        with serving as host:
            await _warm(host, party)
            parties = await seated(party(host.port) for _ in range(TABLES))
            before = sum(party.version for party in parties)
            opening = await spread_out(host, parties, SPREAD)
            paced = await one_a_second(host, parties, PACED_SECONDS)
            rest = await flat_out(host, parties)
            moves = sum(party.version for party in parties) - before
            await for_each(parties, Party.leave)
        return opening.then(rest), paced, moves / sum(party.answers for party in parties)

    def report(name: str, fast: Run, paced: Run, moves: float) -> None:
        cost = fast.micros_an_answer
        ratios = (f"{cost / peer.micros_an_answer:.2f}" for peer, *_ in peers)
        row(name, f"{len(fast.waits):,}", f"{moves:.2f}", f"{cost:.0f}", *ratios, *_waits(paced))

    peers = [await measure(hosts.peer(files), AtThePeer) for files in (True, False)]
    for store, runs in zip(("file store", "in memory"), peers, strict=True):
        report(f"boardgame.io, {store}", *runs)
    for path, kind in PATHS.items():
        for game in GAMES:
            report(f"{game}, {path}", *await measure(hosts.ours(), partial(kind, game=game)))


def _servers() -> Iterator[tuple[str, hosts.Serving, Maker]]:
    yield "boardgame.io, in memory", hosts.peer(files=False), AtThePeer
    for game in GAMES:
        yield f"{game}, browsers", hosts.ours(), partial(InBrowsers, game=game)


async def crowd() -> None:
    heading(
        f"{CROWD:,} tables of four in one process, at one answer a second each",
        *("Server", "Answers a second", "µs", "Median ms", "p99 ms", "KiB a table, with sockets"),
    )
    for name, serving, party in _servers():
        with serving as host:
            await _warm(host, party)
            before = host.memory()["resident"]
            parties = await seated(party(host.port) for _ in range(CROWD))
            await spread_out(host, parties, SPREAD)
            run = await one_a_second(host, parties, PACED_SECONDS)
            grown = (host.memory()["resident"] - before) / CROWD
            await for_each(parties, Party.leave)
        row(name, f"{len(run.waits) / run.seconds:.0f}", *_waits(run), f"{grown / 1024:.0f}")


async def memory() -> None:
    heading(
        f"KiB a table, sockets apart: {CROWD:,} more tables, each {HALF_WAY} answers in",
        *("Server", "Resident", "Live heap"),
    )

    async def play_and_hang_up(party: Party) -> None:
        await party.sit_down()
        await play(party, HALF_WAY)
        await party.leave()

    for name, serving, party in _servers():
        with serving as host:
            # The first tables also pay for heaps and caches that then stop growing.
            await for_each((party(host.port) for _ in range(CROWD // 2)), play_and_hang_up)
            before = host.memory()
            await for_each((party(host.port) for _ in range(CROWD)), play_and_hang_up)
            grown = [(now - before[what]) / CROWD for what, now in host.memory().items()]
        row(name, *[*(f"{each / 1024:.0f}" for each in grown), ""][:2])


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
    with hosts.ours(hosts.WITH_MARATHON) as host:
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
