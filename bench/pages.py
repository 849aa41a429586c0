"""Everything but answers: starting, a phone's first load, and each page and command."""

import re
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urljoin

import httpx

from bench import servers
from bench.clients import Client, OverJson
from bench.load import flat_out, seated
from bench.playing import GAMES
from bench.printing import heading, row
from bench.servers import Server

MANY = 500  # tables in "My tables"
REPEATS = 3
LATER = ("/sound.js", "/reel.js", "/ballot.js", "/voice.js")  # fetched only where they run
_NEEDED = re.compile(
    r'(?:<link rel="stylesheet" href=|<script[^>]* src=|\bfrom |import\()"(.+?\.(?:css|js))"'
)


async def start() -> None:
    heading("Seconds from the command to its first reply", "Bytecode", "Seconds")

    def took(**env: str) -> float:
        with servers.ours(**env) as server:
            return server.took

    row("Compiled", f"{median(took() for _ in range(REPEATS)):.2f}")
    with TemporaryDirectory() as folder:
        # As after `uv tool install`, which compiles nothing. Python comes with its own compiled.
        took(PYTHONPYCACHEPREFIX=folder)
        for compiled in Path(folder).rglob("*.pyc"):
            if {"site-packages", "lastroll"} & set(compiled.parts):
                compiled.unlink()
        row("None for any package: the first run", f"{took(PYTHONPYCACHEPREFIX=folder):.2f}")


async def weight() -> None:
    heading(
        "A phone's first load, in gzipped KB: HTML, CSS and script",
        *("Game", "The join page", "Then the table", "Both"),
    )
    with servers.ours() as server:
        for game in GAMES:
            code = server.http.post("/api/tables", json={"game": game}).json()["code"]
            server.http.cookies.clear()
            cached: set[str] = set()
            joining = _fetch(server.http, f"/t/{code}", cached)
            server.http.post(f"/t/{code}/seats", data={"name": "Ada"})
            table = _fetch(server.http, f"/t/{code}", cached)
            row(game, *(f"{size / 1000:.1f}" for size in (joining, table, joining + table)))


def _fetch(http: httpx.Client, path: str, cached: set[str]) -> int:
    """The bytes of a page, and of the styles and scripts that it needs and has not got."""
    reply = http.get(path, headers={"accept-encoding": "gzip"}).raise_for_status()
    size = reply.num_bytes_downloaded
    for name in _NEEDED.findall(reply.text):
        needed = urljoin(path if path.startswith("/static/") else "/", name)
        if needed not in cached and not needed.endswith(LATER):
            cached.add(needed)
            size += _fetch(http, needed, cached)
    return size


def _millis(work: Callable[[], object], repeats: int = REPEATS) -> str:
    def once() -> float:
        began = time.perf_counter()
        work()
        return time.perf_counter() - began

    return f"{median(once() for _ in range(repeats)) * 1e3:,.0f}"


def _ask(server: Server, path: str, token: str = "", method: str = "GET", **body: object) -> bytes:
    headers = {"cookie": f"lastroll={token}"}
    return server.http.request(method, path, headers=headers, **body).raise_for_status().content


def _run(*arguments: object) -> None:
    command = [*servers.LASTROLL, *map(str, arguments)]
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)


async def pages() -> None:
    with TemporaryDirectory() as name:
        folder, store = Path(name), Path(name, "tables.sqlite")
        with servers.ours(servers.WITH_MARATHON, store=store) as server:
            show = partial(OverJson, server.port, "running-man", rules="marathon")
            games = await seated([show(), show(minutes=220)])
            await flat_out(server, games)
            saves = [folder / f"{game.code}.jsonl" for game in games]
            for game, save in zip(games, saves, strict=True):
                await game.leave()
                save.write_bytes(_ask(server, f"/api/tables/{game.code}/save", game.tokens[0]))
        with servers.ours(store=store) as server:
            _pages(server)
            _of_a_game(server, games, saves)
        _commands(folder, saves)


def _pages(server: Server) -> None:
    heading("Pages, in ms", "Page", "First visit since the start", "Afterwards")
    code = server.http.post("/api/tables", json={"game": GAMES[1], "bots": 4}).json()["code"]
    paper = [f"/paper/{game}/as-written/rules" for game in GAMES]
    at_table = [f"/t/{code}{page}" for page in ("", "/stage", "/qr.svg", "/sheets", "/cards")]
    for path in ("/", f"/new/{GAMES[0]}", *at_table, *paper, "/static/emblems.svg"):
        visit = partial(_ask, server, path)
        row(f"`{path.replace(code, 'CODE')}`", _millis(visit, 1), _millis(visit))
    for _ in range(MANY):
        server.http.post(f"/new/{GAMES[0]}", data={"gm": "auto"})
    visit = partial(_ask, server, "/", server.http.cookies["lastroll"])
    row(f"`/` with {MANY} in My tables", _millis(visit, 1), _millis(visit))


def _of_a_game(server: Server, games: list[Client], saves: list[Path]) -> None:
    heading("A finished game, in ms", "Errand", *(f"{game.answers:,} answers" for game in games))

    def each(name: str, path: str, repeats: int = REPEATS) -> None:
        visits = (partial(_ask, server, path.format(game.code), game.tokens[0]) for game in games)
        row(name, *(_millis(visit, repeats) for visit in visits))

    def undo(game: Client) -> None:
        path, headers = f"/api/tables/{game.code}", {"authorization": f"Bearer {game.tokens[0]}"}
        options = server.http.get(path, headers=headers).json()["options"]
        sent = {"prompt": next(o["id"] for o in options if o["kind"] == "undo"), "answer": True}
        server.http.post(f"{path}/answers", headers=headers, json=sent).raise_for_status()

    each("Opening it after a restart", "/api/tables/{}", 1)
    each("A player's page", "/t/{}")
    each("The recap", "/t/{}/recap")
    each("The recap as Markdown", "/t/{}/recap.md")
    each("Downloading the save", "/api/tables/{}/save")
    upload = partial(_ask, server, "/api/saves", method="POST")
    row("Uploading it", *(_millis(partial(upload, content=save.read_bytes())) for save in saves))
    row("Undo", *(_millis(partial(undo, game)) for game in games))


def _commands(folder: Path, saves: list[Path]) -> None:
    heading("Commands, run once each", "Command", "ms")
    pack, watch = folder / "mine.toml", ("--players", 0, "--bots", 4, "--seed", 1)
    for command in (
        ("--help",),
        ("pack", "new", GAMES[0], pack),
        ("pack", "check", pack),
        *(("play", game, *watch, "--save", folder / f"{game}.jsonl") for game in GAMES),
    ):
        words = " ".join(each.name if isinstance(each, Path) else str(each) for each in command)
        row(f"`lastroll {words.partition(' --seed')[0]}`", _millis(partial(_run, *command), 1))
    for size, save in zip(("usual", "long"), saves, strict=True):
        row(f"`lastroll replay`, the {size} game", _millis(partial(_run, "replay", save), 1))
