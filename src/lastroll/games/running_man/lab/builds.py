"""The search for the build that survives most often.

Shows are noisy and there are up to half a million builds, so it is a race that builds can join.
Each heat goes to those that could yet prove best, among them the untried neighbours of the leaders.
The luckiest build wins any race, so the winner is then measured on dice that the search never saw.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from heapq import nlargest
from itertools import permutations, product
from math import ceil, sqrt
from random import Random
from time import perf_counter
from typing import Any

from lastroll.engine.errors import Invalid
from lastroll.games.running_man.lab.trial import ShowTrial
from lastroll.games.running_man.rulebook import ShowRules
from lastroll.games.running_man.stats import STATS, Build
from lastroll.trials.figures import Figures, Progress, check_games, tally_each
from lastroll.trials.tally import Tally, batches
from lastroll.trials.trial import Trial
from lastroll.trials.workers import PlayBatches, workers

LEAST_GAMES = 200

# The shares of the games that each stage plays.
SCATTERING, RACING, MEASURING = 0.07, 0.78, 0.15
SCATTERED = 100  # builds
# How many builds run in each heat. Nobody joins for the finals.
HEATS = (64, 56, 48, 42, 36, 31, 27, 23, 20, 17, 15, 13, 11, 10, 8, 7, 6)
FINALS = (6, 4, 4)
LEADERS = 8
HEARSAY = 20  # games of its own, that the record of a build's neighbours counts as
OPTIMISM = 1.2  # standard errors


def default_games(players: int) -> int:
    """About the same work at any party size."""
    return int(round(15_000 / sqrt(players), -2))


@dataclass(frozen=True)
class BestBuild:
    """The winner, its figures on fresh seeds, and how wide the search was."""

    build: Build
    figures: Figures
    builds_tried: int
    games_searched: int

    def as_json(self) -> dict[str, Any]:
        searched = {"builds_tried": self.builds_tried, "games_searched": self.games_searched}
        return {**self.figures.as_json(), **searched}


class _Builds:
    """The legal builds of one pack."""

    def __init__(self, rules: ShowRules) -> None:
        self.rules = rules
        self.limits = [rules.limits(stat) for stat in STATS]
        spare = rules.pack.contestants.points - sum(limit[0] for limit in self.limits)
        self.strides = sorted({1, max(1, spare // 10)})  # A long one crosses a wide field in time.
        self.neighbours = cache(lambda build: list(self._neighbours(build)))

    def any(self, random: Random) -> Build:
        """Often lopsided, as the strongest builds are."""
        taste = [random.expovariate(1) + 1e-9 for _ in STATS]
        return self.rules.point_by_point(
            lambda room: random.choices(room, [taste[at] for at in room])[0]
        )

    def _neighbours(self, build: Build) -> Iterator[Build]:
        """Each legal way to move one stride's points from one stat to another."""
        for points, (source, to) in product(self.strides, permutations(range(len(STATS)), 2)):
            line = list(build.numbers())
            line[source] -= points
            line[to] += points
            if line[source] in self.limits[source] and line[to] in self.limits[to]:
                yield Build(*line)


class _Search:
    """One search, with what it has seen of each build."""

    def __init__(self, trial: ShowTrial, seed: int, play: PlayBatches, progress: Progress) -> None:
        self.trial, self.seed, self.play_batches, self.progress = trial, seed, play, progress
        self.builds = _Builds(trial.rules)
        self.tallies: dict[Build, Tally] = defaultdict(Tally)

    def scatter(self, games: float) -> None:
        """Try the ready-made builds, and others from all over."""
        random = Random(self.seed)
        others = (self.builds.any(random) for _ in range(min(SCATTERED, ceil(games))))
        self._test([*self.trial.rules.builds.values(), *others], games, "scatter")

    def race(self, games: float) -> Build:
        each = games / (len(HEATS) + len(FINALS))
        for heat, size in enumerate(HEATS):
            leaders = self._best(LEADERS, [*self.tallies], -OPTIMISM)
            joining = [build for leader in leaders for build in self.builds.neighbours(leader)]
            field = self._best(min(size, ceil(each)), [*self.tallies, *joining], OPTIMISM)
            self._test(field, each, f"heat {heat}")
        for final, size in enumerate(FINALS):
            self._test(self._best(size, [*self.tallies], 0), each, f"final {final}")
        return self._best(1, [*self.tallies], -OPTIMISM / 2)[0]

    def play(self, builds: Sequence[Build], games: float, stage: str) -> dict[Build, Tally]:
        """Share about this many games among these builds."""
        each = max(1, round(games / len(builds)))
        trials = [replace(self.trial, build=build) for build in builds]
        work = [
            batch
            for at, trial in enumerate(trials)
            for batch in batches(trial, f"{self.seed}/{stage}/{at}", each)
        ]
        tallies = tally_each(self.play_batches, work, self.progress)
        return {trial.build: tallies[trial] for trial in trials}

    def _test(self, builds: Sequence[Build], games: float, stage: str) -> None:
        for build, tally in self.play(builds, games, stage).items():
            self.tallies[build].merge(tally)

    def _best(self, count: int, builds: Sequence[Build], optimism: float) -> list[Build]:
        """Those with the most survival to be expected, give or take so many standard errors."""
        seen = {build: (one.sums["survival"], one.games) for build, one in self.tallies.items()}
        ordinary = sum(lived for lived, _ in seen.values()) / sum(n for _, n in seen.values())

        def promise(build: Build) -> float:
            nearby = [seen[other] for other in self.builds.neighbours(build) if other in seen]
            lived, games = seen.get(build, (0, 0))
            mean = (lived + HEARSAY * _pooled(nearby, ordinary)) / (games + HEARSAY)
            return mean + optimism * sqrt(max(0, mean * (1 - mean)) / (games + HEARSAY))

        return nlargest(count, dict.fromkeys(builds), promise)


def _pooled(records: list[tuple[float, int]], ordinary: float) -> float:
    """The survival that some builds share, and one `ordinary` game. No one build outweighs all."""
    survived, played = ordinary, 1.0
    for lived, games in records:
        weight = HEARSAY / (games + HEARSAY)
        survived, played = survived + weight * lived, played + weight * games
    return survived / played


def best_build(
    trial: Trial,
    games: int | None = None,
    *,
    seed: int = 0,
    jobs: int | None = 1,
    progress: Progress = lambda _: None,
) -> BestBuild:
    """The best build found in about `games` shows, with every contestant using it."""
    if not isinstance(trial, ShowTrial):
        raise Invalid(f"{trial.game.title} has no builds to search.")
    games = default_games(trial.players) if games is None else games
    check_games(games, LEAST_GAMES)
    began = perf_counter()
    with workers(jobs, games) as play:
        search = _Search(trial, seed, play, progress)
        search.scatter(games * SCATTERING)
        winner = search.race(games * RACING)
        fresh = search.play([winner], games * MEASURING, "fresh")[winner]
    searched = search.tallies
    figures = Figures(replace(trial, build=winner), fresh, seed, perf_counter() - began)
    return BestBuild(winner, figures, len(searched), sum(t.games for t in searched.values()))
