"""What `bench.isolation` does to its own server. Each stops by itself, and says what it got."""

import json
import re
import time
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import count, cycle, islice, takewhile
from pathlib import Path
from socket import create_connection
from typing import Any

import httpx
import psycopg
from websockets.frames import Frame, Opcode

from lastroll.engine.packs.rulebook import read_pack
from lastroll.tables.timers import catch_up
from tests.evening import OWNER, Evening, write_save
from tests.games import GAMES
from tests.web.guests import Guest, Party, heard

SECONDS = 4  # that an abuse goes on asking for
LONG = {"minutes": 600, "turn_seconds": 5}
TOUGH = b'game = "running-man"\n[every_stalker]\nstats = "1,1,7,9,900,5"\n'
# Nobody is hurt, so eight bots play the whole ten hours.
ENDLESS = Path(__file__).with_name("packs").joinpath("marathon.toml").read_bytes()


def long_show() -> bytes:
    """Ten hours of eight who cannot be hurt, with a person's decisions near the end."""
    rules = read_pack(GAMES["running-man"].rulebook, TOUGH, "Tough")
    evening = Evening(people=tuple("ABCDEFGH"), pack=rules, **LONG)
    evening.play(until=lambda: evening.state.on_air)
    for seat in range(8):
        for number in ("toughness", "hp"):
            evening.do(OWNER, "edit", {"who": seat, "number": number, "value": 999})
    for _ in range(8):
        evening.do(OWNER, "to-bot")
    while evening.state.airtime < 570 * 60:
        catch_up(evening.table)
    evening.do("A", "take-back")
    enough = evening.table.decisions + 20
    evening.play(until=lambda: evening.table.decisions >= enough)
    return write_save(evening.header, rules, evening.journal.entries())


def wide_dice() -> bytes:
    """Sixty Stalkers and their weapons, each with different dice as large as a pack may have."""
    lines = ['game = "running-man"', 'extends = "prime-time"', "[contestants]", "points = 200"]
    for at in range(60):
        dice = f"{2 + at % 3}d{120 // (2 + at % 3) - at // 3}"
        lines += [f"[items.w{at}]", f'name = "W{at}"', f'dice = "{dice}"', "half_on_dodge = true"]
        lines += [f"[stalkers.s{at}]", f'name = "S{at}"', f'weapon = "w{at}"']
    lines += ["[stalker_chart.rows]", *(f'{row} = "s{row}"' for row in range(2, 13))]
    lines += ["[cache_chart.rows]", *(f'{row} = "w{row + 20}"' for row in range(1, 7))]
    return "\n".join(lines).encode()


def _for_a_while(things: Iterable[Any]) -> Iterable[Any]:
    until = time.monotonic() + SECONDS
    return takewhile(lambda _: time.monotonic() < until, things)


def _tally(statuses: Iterable[object]) -> str:
    return ", ".join(f"{n:,} × {status}" for status, n in Counter(statuses).most_common())


class Abuser:
    """Each public method is one abuse, and its docstring is its row's name."""

    def __init__(self, port: int, save: Path, database: str) -> None:
        self.port, self.url, self.database = port, f"http://127.0.0.1:{port}", database
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=120)
        self.save = save.read_bytes()
        self._kept = save.with_name(f"table-{port}.json")

    @property
    def _long(self) -> Guest:
        """The owner of the long show, once it has been uploaded."""
        opened = json.loads(self._kept.read_text())
        return Guest(self, opened["code"], opened["token"])

    def _with_pack(self, pack: bytes, **plan: Any) -> Guest:
        opened = self.http.post("/new/running-man", data=plan | {"beat": 0}, files={"pack": pack})
        token = self.http.cookies["lastroll"]
        self.http.cookies.clear()
        return Guest(self, opened.headers["location"].rpartition("/")[2], token)

    def _at_once(self, asks: Iterable[Callable[[], httpx.Response]], threads: int = 60) -> str:
        def status(ask: Callable[[], httpx.Response]) -> object:
            with suppress(httpx.ReadTimeout):
                return ask().status_code
            return "given up on"

        with ThreadPoolExecutor(threads) as pool:
            return _tally(pool.map(status, asks))

    def nothing(self) -> str:
        """None"""
        time.sleep(SECONDS)
        return ""

    def empty_changes(self) -> str:
        """A guest floods `preferences` and new faces"""
        party = Party(self, minutes=1).start()
        guest = party.players[0]
        same, face = guest.prompt("preferences")["id"], guest.prompt("portrait")["id"][:-2]
        with guest.live() as socket:
            for at in _for_a_while(range(0, 50_000, 100)):
                for use in range(at, at + 100):
                    socket.send(json.dumps({"prompt": same, "answer": {}}))
                    socket.send(json.dumps({"prompt": f"{face}.{use}", "answer": True}))
                socket.send(json.dumps({"prompt": "done", "answer": True}))
                heard(socket, lambda message: message.get("prompt") == "done")
        save = party.finish().owner.request("GET", "/save").content
        opens = self.http.post("/api/saves", content=save).status_code
        return f"{2 * at + 200:,} sent; the game ends, and its save gets {opens}"

    def bursts(self) -> str:
        """Tiny messages, pings and requests, each in one write"""
        watcher, sent = Party(self).watcher(), 0
        for opcode in (Opcode.TEXT, Opcode.PING):
            burst = Frame(opcode, b"x").serialize(mask=True) * 150_000
            with watcher.deaf() as socket, suppress(TimeoutError):
                socket.settimeout(SECONDS / 2)
                sent += socket.send(burst)
                time.sleep(SECONDS / 2)
        with create_connection(("127.0.0.1", self.port), SECONDS) as socket:
            socket.sendall(b"GET /healthz HTTP/1.1\r\nhost: x\r\n\r\n" * 3000)
            replies = b""
            while replies.count(b"200 OK") < 3000:
                replies += socket.recv(2**20)
        return f"{sent // 7:,} frames and 3,000 requests sent"

    def bot_runs(self) -> str:
        """Ten tables of eight bots play 600 minutes"""
        owners = [self._with_pack(ENDLESS, bots=8, **LONG) for _ in range(10)]
        with ExitStack() as stack:
            for owner in owners:
                start = {"prompt": owner.prompt("start")["id"], "answer": True}
                stack.enter_context(owner.live()).send(json.dumps(start))
            time.sleep(SECONDS)
        lines = sum(owner.view()["told"] for owner in owners)
        for owner in owners:
            owner.request("DELETE")
        return f"{lines:,} lines told"

    def upload(self) -> str:
        """The long show is uploaded"""
        opened = self.http.post("/api/saves", content=self.save).raise_for_status()
        self._kept.write_text(opened.text)
        return f"{len(self.save) / 2**20:.1f} MB opens"

    def undos(self) -> str:
        """15 undos at once, and a strike, in the long show"""
        owner = self._long
        stem, before = owner.prompt("undo")["id"][:-2], owner.view()["version"]
        with owner.live() as socket:
            for use in range(15):
                socket.send(json.dumps({"prompt": f"{stem}.{use}", "answer": True}))
            time.sleep(SECONDS)
        return f"{owner.do('strike') - before} done so far"

    def reloads(self) -> str:
        """The long show is read back from the store"""
        owner, statuses = self._long, []
        for _ in _for_a_while(count()):
            self.http.get("/meter", params={"forget": owner.code})
            statuses.append(owner.request("GET").status_code)
        return _tally(statuses)

    def recaps(self) -> str:
        """60 recaps, stories, posters and saves of it at once"""
        owner = self._long
        owner.do("resume")
        owner.do("edit-clock", {"seconds": -3600})
        while prompts := owner.view()["prompts"]:
            owner.send(prompts[0])
        watcher = Guest(self, owner.code, owner.request("POST", "/watchers").json()["token"])
        pages = [f"/t/{owner.code}/{page}" for page in ("recap", "recap.md", "poster")]
        paths = cycle([*pages, f"{owner.path}/story", f"{owner.path}/save"])
        headers = {"authorization": f"Bearer {watcher.token}"}
        asked = self._at_once(
            lambda path=path: self.http.get(path, headers=headers, timeout=SECONDS)
            for path in islice(paths, 60)
        )
        return f"{asked}; the owner’s save gets {owner.request('GET', '/save').status_code}"

    def estimates(self) -> str:
        """Six estimates of a 600-minute show"""
        long, usual = self._with_pack(ENDLESS, bots=8, **LONG), Party(self).owner

        def estimate(owner: Guest, wind: int) -> httpx.Response:
            build = f"7,7,7,{wind},7,{12 - wind}"
            return self.http.get(f"/t/{owner.code}/estimate", params={"build": build})

        with ThreadPoolExecutor(1) as pool:
            six = pool.submit(self._at_once, [lambda n=n: estimate(long, n) for n in range(3, 9)])
            time.sleep(0.2)
            other = estimate(usual, 6).raise_for_status().elapsed.total_seconds()
        return f"{six.result()}; another table’s takes {other:.1f} s"

    def crowd(self) -> str:
        """200 watchers, of a table that never stops changing"""
        party = Party(self, names=tuple("ABCDEFGH"), rules="prime-time").start()
        watcher, stem = party.watcher(), party.owner.prompt("settings")["id"][:-2]
        with ExitStack() as stack:
            for _ in range(200):
                stack.enter_context(watcher.deaf())
            changes = [
                party.owner.send({"id": f"{stem}.{use}"}, {"locked": use % 2 == 0}).status_code
                for use in _for_a_while(count())
            ]
        return _tally(changes)

    def requests(self) -> str:
        """60 connections ask for pages, knock and react"""
        party = Party(self, locked=True, names=())
        owner, headers = party.owner, {"authorization": f"Bearer {party.owner.token}"}
        asks = [
            lambda: self.http.get(f"/t/{party.code}/rules", headers=headers),
            lambda: self.http.get(f"/t/{party.code}", headers=headers),
            lambda: self.http.get("/paper/running-man/prime-time/cards"),
            lambda: party.guest().request("POST", "/seats", json={"name": "Pest"}),
            lambda: owner.request("POST", "/audience", json={"react": "Boo!"}),
        ]
        with ThreadPoolExecutor(60) as pool:
            each = pool.map(
                lambda _: [ask().status_code for ask in _for_a_while(cycle(asks))], range(60)
            )
            return _tally(status for statuses in each for status in statuses)

    def big_dice(self) -> str:
        """A pack of the largest dice is played, on a page"""
        answers = 0
        for _ in _for_a_while(count()):
            owner = self._with_pack(wide_dice(), bots=7, name="Ann", talk="false")
            with owner.screen() as page:
                heard(page)
                for _ in _for_a_while(range(100)):
                    for prompt in owner.view()["prompts"][:1]:
                        answers += owner.send(prompt).is_success
        return f"{answers} answers"

    def edited_saves(self) -> str:
        """Saves with Luck 99,999, `Giant`, or endless lines"""
        evening = Evening(people=("Ann",), bots=7).start()
        save = write_save(evening.header, evening.rules, evening.journal.entries())
        giant = {"version": evening.table.version + 1}
        giant["moves"] = [{"type": "PoolSet", "gimmicks": ["Giant"]}]
        edited = [
            re.sub(rb'"luck":\d+}}', b'"luck":99999}}', save),
            save + json.dumps(giant).encode(),
            save + b"\n" * 20_000_000,
            save + b"[" + b"[]," * 7_000_000 + b"[]]",
            save + b'{"version":1,"moves":[' + b"[]," * 600_000 + b"[]]}\n",
        ]
        return self._at_once(lambda e=e: self.http.post("/api/saves", content=e) for e in edited)

    def crews(self) -> str:
        """The largest crew is imported and read, and a false one"""
        people = [{"name": f"N{at}", "fate": "fell", "player": f"P{at}"} for at in range(64)]
        night = {"game": "running-man", "played": 1, "title": "A night", "characters": people}
        nights = [night | {"id": str(at), "text": "x" * 240} for at in range(200)]
        opened = self.http.post("/api/crews", json={"format": 2, "name": "", "nights": nights})
        crew = opened.raise_for_status().json()
        headers = {"authorization": f"Bearer {crew['token']}"}
        paths = [path.format(crew["id"]) for path in ("/crews/{}", "/api/crews/{}/file")] * 15
        asks = [lambda path=path: self.http.get(path, headers=headers) for path in paths]
        false = b"[" + b"[]," * 1_300_000 + b"[]]"
        return self._at_once([*asks, lambda: self.http.post("/api/crews", content=false)])

    def new_tables(self) -> str:
        """Tables are opened until four-letter codes run out"""
        self.http.get("/meter", params={"letters": "BHLM"})  # which make only 256
        plan = {"game": "running-man", "bots": 8}
        codes = [self.http.post("/api/tables", json=plan).json()["code"] for _ in range(300)]
        self.http.get("/meter", params={"forget": ""})
        return _tally(f"{len(code)} letters" for code in codes)

    def locked_row(self) -> str:
        """Another program locks one table’s row"""
        guest = Party(self).players[0]
        face = guest.prompt("portrait")
        with psycopg.connect(self.database) as other:
            other.execute("SELECT FROM lastroll.tables WHERE code = %s FOR UPDATE", [guest.code])
            return _tally([guest.send(face).status_code for _ in _for_a_while(count())])


ABUSES = [name for name in vars(Abuser) if not name.startswith("_")]


def abuse(name: str, port: int, save: Path, database: str) -> str:
    abuser = Abuser(port, save, database)
    with abuser.http:
        return getattr(abuser, name)()
