"""What live tables cost: CPU, waits and memory, ours and the peer's."""

import asyncio
import sys
from collections.abc import Callable, Iterator
from functools import partial
from math import inf
from statistics import median

from bench import servers
from bench.clients import AsOnTheHomePage, AtThePeer, Client, InBrowsers, OverHttp, OverJson
from bench.load import (
    Run,
    as_people_play,
    flat_out,
    for_each,
    one_a_second,
    play,
    seated,
    spread_out,
)
from bench.printing import heading, row
from bench.servers import Server

GAMES = ("running-man", "blaze-of-glory")
TABLES = 200
CROWD = 1000
WARM_UP = 4  # whole games, unmeasured, for compilers and caches
SPREAD = 30  # answers: the most that a table has had when the pace is set
PACED_SECONDS = 12
SETTLING_SECONDS, LIVE_SECONDS = 20, 60
HALF_WAY = 40  # answers

Maker = Callable[[int], Client]  # from a port
PATHS = {
    "browsers": InBrowsers,
    "JSON socket": OverJson,
    "HTTP answers": OverHttp,
    "browsers, the home page's defaults": partial(AsOnTheHomePage, beat=0.02),
}


async def _warm(server: Server, client: Maker) -> None:
    clients = await seated(client(server.port) for _ in range(WARM_UP))
    await flat_out(server, clients)
    await for_each(clients, Client.leave)


def _waits(run: Run) -> list[str]:
    return [f"{run.micros_an_answer:.0f}", f"{run.millis(0.5):.1f}", f"{run.millis(0.99):.1f}"]


async def tables() -> None:
    heading(
        f"{TABLES} tables of four, playing whole games",
        *("Server", "Answers", "Moves an answer", "µs, flat out", "Of the peer's with files"),
        *("Of the peer's in memory", "µs, paced", "Median ms", "p99 ms"),
    )

    async def measure(serving: servers.Serving, client: Maker) -> tuple[Run, Run, float]:
        with serving as server:
            await _warm(server, client)
            clients = await seated(client(server.port) for _ in range(TABLES))
            before = sum(client.version for client in clients)
            opening = await spread_out(server, clients, SPREAD)
            paced = await one_a_second(server, clients, PACED_SECONDS)
            rest = await flat_out(server, clients)
            moves = sum(client.version for client in clients) - before
            await for_each(clients, Client.leave)
        return opening.then(rest), paced, moves / sum(client.answers for client in clients)

    def report(name: str, fast: Run, paced: Run, moves: float) -> None:
        cost = fast.micros_an_answer
        ratios = (f"{cost / peer.micros_an_answer:.2f}" for peer, *_ in peers)
        row(name, f"{len(fast.waits):,}", f"{moves:.2f}", f"{cost:.0f}", *ratios, *_waits(paced))

    peers = [await measure(servers.peer(files), AtThePeer) for files in (True, False)]
    for store, runs in zip(("file store", "in memory"), peers, strict=True):
        report(f"boardgame.io, {store}", *runs)
    for path, kind in PATHS.items():
        for game in GAMES:
            report(f"{game}, {path}", *await measure(servers.ours(), partial(kind, game=game)))


def _servers() -> Iterator[tuple[str, servers.Serving, Maker]]:
    yield "boardgame.io, in memory", servers.peer(files=False), AtThePeer
    for game in GAMES:
        yield f"{game}, browsers", servers.ours(), partial(InBrowsers, game=game)


async def crowd() -> None:
    heading(
        f"{CROWD:,} tables of four in one process, at one answer a second each",
        *("Server", "Answers a second", "µs", "Median ms", "p99 ms", "KiB a table, with sockets"),
    )
    for name, serving, client in _servers():
        with serving as server:
            await _warm(server, client)
            before = server.memory()["resident"]
            clients = await seated(client(server.port) for _ in range(CROWD))
            await spread_out(server, clients, SPREAD)
            run = await one_a_second(server, clients, PACED_SECONDS)
            grown = (server.memory()["resident"] - before) / CROWD
            await for_each(clients, Client.leave)
        row(name, f"{len(run.waits) / run.seconds:.0f}", *_waits(run), f"{grown / 1024:.0f}")


async def live() -> None:
    heading(
        f"{CROWD:,} tables of four in one process, on the home page's defaults and at their pace",
        *("Game", "Answers a second", "Of a core", "µs", "Median ms", "p99 ms"),
        "KiB a table, with sockets",
    )
    for game in GAMES:
        with servers.ours("--no-voice") as server:
            client = partial(AsOnTheHomePage, game=game)
            await _warm(server, client)
            before = server.memory()["resident"]
            clients = await seated(client(server.port) for _ in range(CROWD))
            await spread_out(server, clients, 2 * SPREAD)
            await for_each(clients, partial(_slow_down, server))
            await as_people_play(server, clients, SETTLING_SECONDS)
            run = await as_people_play(server, clients, LIVE_SECONDS)
            grown = (server.memory()["resident"] - before) / CROWD
            await for_each(clients, Client.leave)
        rate, share = len(run.waits) / run.seconds, run.cpu / run.seconds
        row(game, f"{rate:.0f}", f"{share:.0%}", *_waits(run), f"{grown / 1024:.0f}")


async def _slow_down(server: Server, client: Client) -> None:
    """From no pacing to the usual."""
    path, owner = f"/api/tables/{client.code}", client.tokens[0]
    view = server.http.get(path, headers={"authorization": f"Bearer {owner}"}).json()
    for tool in (each for each in view["options"] if each["kind"] == "settings"):
        await client.post(f"{path}/answers", {"prompt": tool["id"], "answer": {"beat": 2}}, owner)


async def memory() -> None:
    heading(
        f"KiB a table, sockets apart: {CROWD:,} more tables, each {HALF_WAY} answers in",
        *("Server", "Resident", "Live heap"),
    )

    async def play_and_hang_up(client: Client) -> None:
        await client.sit_down()
        await play(client, HALF_WAY)
        await client.leave()

    for name, serving, client in _servers():
        with serving as server:
            # The first tables also pay for heaps and caches that then stop growing.
            await for_each((client(server.port) for _ in range(CROWD // 2)), play_and_hang_up)
            before = server.memory()
            await for_each((client(server.port) for _ in range(CROWD)), play_and_hang_up)
            grown = [(now - before[what]) / CROWD for what, now in server.memory().items()]
        row(name, *[*(f"{each / 1024:.0f}" for each in grown), ""][:2])


async def leaving() -> None:
    heading(
        "Tables in memory, when they rest after 2 s", "State", "Connected", "3 s after hanging up"
    )
    with servers.ours(command=(sys.executable, "-m", "bench.counting")) as server:
        for state, until in (("Finished", inf), ("Idle in mid-game", 10)):
            clients = await seated(InBrowsers(server.port, g, idle_seconds=0) for g in GAMES * 5)
            await flat_out(server, clients, until)
            connected = server.http.get("/tables").json()
            await for_each(clients, Client.leave)
            await asyncio.sleep(3)
            row(state, connected, server.http.get("/tables").json())


async def length() -> None:
    heading(
        "A 220-minute show, in browsers: the median of three",
        *("Answers", "µs each, first 100", "µs each, last 100", "Ratio"),
    )
    with servers.ours(servers.WITH_MARATHON) as server:
        marathon = partial(InBrowsers, game="running-man", rules="marathon")
        await _warm(server, marathon)
        found = []
        for client in await seated(marathon(server.port, minutes=220) for _ in range(3)):
            cpu = [server.cpu()]
            while not client.over:
                await client.answer()
                cpu.append(server.cpu())
            await client.leave()
            found.append((client.answers, (cpu[100] - cpu[0]) * 1e4, (cpu[-1] - cpu[-101]) * 1e4))
    answers, first, last = map(median, zip(*found, strict=True))
    row(answers, f"{first:.0f}", f"{last:.0f}", f"{last / first:.2f}")
