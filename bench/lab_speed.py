"""The lab's speed, each figure beside its peer's in one run.

uv run --group bench python -m bench.lab_speed [steps|cores|duels|search|growth|page ...]
"""

import json
import os
import platform
import random
import re
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pyspiel
from open_spiel.python.games import kuhn_poker

from lastroll.games.running_man import GAME, odds
from lastroll.lab import MatchUp, Trial, simulate
from tests.lab import icepool_duel
from tests.serving import Server

REPEATS = 7
PARTIES = {"running-man": (1, 2, 4, 6, 8), "blaze-of-glory": (1, 3, 6)}
BUILDS = ("7,7,7,6,7,6", "12,7,6,5,7,3", "1,12,12,1,13,1", "4,3,9,10,4,10")
# The command, made to report its own peak memory: `ru_maxrss` would count its parent's.
LASTROLL = """
import atexit, sys
atexit.register(lambda: sys.stderr.write(open("/proc/self/status").read()))
from lastroll.cli import main
main()
"""


def a_second(work: Callable[[], int]) -> float:
    """How many of whatever `work` counts get done in a second of CPU time."""
    began = time.process_time()
    return work() / (time.process_time() - began)


def kuhn_steps(games: int = 4000) -> int:
    """Random play at its quickest: every deal is even, so no step weighs its outcomes."""
    assert kuhn_poker  # importing it registers the game
    game, choose, steps = pyspiel.load_game("python_kuhn_poker"), random.Random(0).choice, 0
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(choose(state.chance_outcomes())[0])
            else:
                state.apply_action(choose(state.legal_actions()))
            steps += 1
    return steps


def trial(game: str, bot: str, players: int, **more: str) -> Trial:
    stalkers = {"stalker_bot": bot} if game == "running-man" else {}
    return Trial.of(game, bot=bot, players=players, **stalkers, **more)


def steps() -> None:
    print("game, players, variant | random: steps/s, python_kuhn_poker's, ratio | veteran: games/s")
    rows = [(game, players, {}) for game, clients in PARTIES.items() for players in clients]
    rows += [("running-man", 3, {"build": build}) for build in BUILDS[1:]]
    rows += [("running-man", players, {"rules": "prime-time"}) for players in (1, 4, 8)]
    for game, players, more in rows:
        quick, careful = (trial(game, bot, players, **more) for bot in ("random", "veteran"))
        # The two take turns, so that a busy moment slows both.
        pairs = [
            (a_second(partial(_steps, quick, seed)), a_second(kuhn_steps))
            for seed in range(REPEATS)
        ]
        ours, theirs = map(median, zip(*pairs, strict=True))
        games = a_second(lambda careful=careful: simulate(careful, 400).tally.games)
        print(
            f"{game:15} {players} {' '.join(more.values()):15} | "
            f"{ours:9,.0f} {theirs:9,.0f} {ours / theirs:5.2f}x | {games:6,.0f}"
        )


def _steps(trial: Trial, seed: int) -> int:
    return simulate(trial, 200, seed=seed).tally.steps


def command(*arguments: object) -> subprocess.Popen[bytes]:
    line = [sys.executable, "-c", LASTROLL, *map(str, arguments), "--json"]
    return subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def answer(running: subprocess.Popen[bytes]) -> dict:
    return json.loads(running.communicate()[0])


def cores() -> None:
    print("game | games/s with --jobs 2, with two processes of --jobs 1, ratio")
    for game, games in (("running-man", 2500), ("blaze-of-glory", 5000)):
        start = partial(command, "simulate", game, "--games")
        together, apart = [], []
        for _ in range(3):
            together.append(2 * games / answer(start(2 * games, "--jobs", 2))["seconds"])
            pair = [start(games, "--jobs", 1, "--seed", seed) for seed in (1, 2)]
            apart.append(2 * games / max(answer(one)["seconds"] for one in pair))
        ours, theirs = median(together), median(apart)
        print(f"{game:15} | {ours:6,.0f} {theirs:6,.0f} {ours / theirs:5.2f}")


def duels() -> None:
    GAME.rules()  # reading the pack is not part of a duel
    timed = []
    for stalker in icepool_duel.STALKERS:
        for weapon in icepool_duel.WEAPONS:
            for build in BUILDS:
                ours, ends = _cold(lambda *fight: MatchUp.of(*fight).duel(), stalker, build, weapon)
                theirs, expected = _cold(icepool_duel.duel, stalker, build, weapon)
                assert ends == expected
                timed.append((ours / theirs, ours, theirs, f"{build} with {weapon} on {stalker}"))
    timed.sort()
    print(f"{len(timed)} duels of 20 rounds | ms, icepool's ms, ratio")
    for label, at in (("best", 0), ("median", len(timed) // 2), ("worst", -1)):
        ratio, ours, theirs, name = timed[at]
        print(f"{label:6} {name:52} | {ours * 1e3:6.2f} {theirs * 1e3:8.2f} {ratio:6.3f}")


def _cold(duel: Callable[..., tuple], *fight: str) -> tuple[float, tuple]:
    """CPU seconds with no blow's odds remembered. A quick duel gets the best of several runs."""
    times: list[float] = []
    while sum(times) < 0.02 and len(times) < REPEATS:
        odds._forecast.cache_clear()
        began = time.process_time()
        ends = duel(*fight)
        times.append(time.process_time() - began)
    return min(times), ends


def search() -> None:
    print("rules, players | best-build on two cores: wall seconds, CPU seconds, build, survival")
    for rules, players in product(("as-written", "prime-time"), (1, 4, 8)):
        running = command("best-build", "--rules", rules, "--players", players, "--jobs", 2)
        best, wall, cpu, _ = _watched(running)
        print(
            f"{rules:10} {players} | {wall:5.1f} {cpu:5.1f} "
            f"{best['build']:18} {best['survival']:.3f}"
        )


def growth() -> None:
    print("games | CPU seconds, peak MiB")
    for games in (2000, 20_000):
        _, _, cpu, peak = _watched(command("simulate", "blaze-of-glory", "--games", games))
        print(f"{games:7,} | {cpu:5.2f} {peak:5.1f}")


def page() -> None:
    print("lab page | seconds to its first figures")
    with TemporaryDirectory() as folder, Server(Path(folder)) as server:

        def wait(path: str) -> float:
            began = time.perf_counter()
            server.http.get(path).raise_for_status()
            return time.perf_counter() - began

        def pings() -> str:
            waits = sorted(time.sleep(0.005) or wait("/healthz") for _ in range(500))
            return f"median {waits[250] * 1e3:.1f}, p99 {waits[495] * 1e3:.1f}"

        print(f"{'first use since the server started':40} | {wait('/lab'):.2f}")
        for query in ("players=1", "players=8", "build=12,7,6,5,7,3", "game=blaze-of-glory"):
            print(f"{query:40} | {wait(f'/lab?{query}'):.2f}")
        print(f"ms for /healthz with the lab idle: {pings()}")
        with ThreadPoolExecutor(1) as visitor:
            visits = visitor.map(wait, ["/lab?players=7"] * 8)
            print(f"ms for /healthz while a page is refined: {pings()}")
            list(visits)


def _watched(running: subprocess.Popen[bytes]) -> tuple[dict, float, float, float]:
    """A command's answer, wall and CPU seconds, and the peak MiB of its main process."""
    began = time.perf_counter()
    found = json.loads(running.stdout.read())
    peak = int(re.search(rb"VmHWM:\s*(\d+)", running.stderr.read())[1])
    _, running.returncode, used = os.wait4(running.pid, 0)
    return found, time.perf_counter() - began, used.ru_utime + used.ru_stime, peak / 1024


if __name__ == "__main__":
    parts = {part.__name__: part for part in (steps, cores, duels, search, growth, page)}
    print(f"Python {platform.python_version()} on {platform.machine()}")
    for name in sys.argv[1:] or parts:
        print()
        parts[name]()
