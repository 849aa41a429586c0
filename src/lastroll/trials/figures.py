"""Simulating a trial, and the figures that come of it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil
from time import perf_counter
from typing import Any

from lastroll.engine.errors import Invalid
from lastroll.trials.tally import BATCH_GAMES, Batch, Estimate, Tally, batches
from lastroll.trials.trial import Trial
from lastroll.trials.workers import PlayBatches, workers

DEFAULT_GAMES = 2000
MOST_GAMES = 10_000_000

# Told how many more games have been played.
Progress = Callable[[int], object]


@dataclass(frozen=True)
class Figures:
    """Means a game. `figures["won"]` is one of them, with its 95% interval."""

    trial: Trial
    tally: Tally
    seed: int
    seconds: float

    def __getitem__(self, name: str) -> Estimate:
        if "." not in name and name not in self.tally.sums:
            raise KeyError(name)
        return self.tally.estimate(name)

    def names(self) -> list[str]:
        """The plain measures in the game's order, then those in groups, largest first."""
        sums = self.tally.sums
        return sorted(sums, key=lambda name: (1, -sums[name]) if "." in name else (0, 0))

    def as_json(self) -> dict[str, Any]:
        groups = self.trial.groups
        means: dict[str, Any] = {group: {} for group in groups}
        intervals: dict[str, Any] = {group: {} for group in groups}
        for name in self.names():
            mean, low, high = self[name]
            group, dot, member = name.partition(".")
            for found, value in ((means, mean), (intervals, [low, high])):
                if dot:
                    found.setdefault(group, {})[member] = value
                else:
                    found[name] = value
        return {
            **self.trial.assumptions(),
            "seed": self.seed,
            "games": self.tally.games,
            "steps": self.tally.steps,
            "seconds": self.seconds,
            **means,
            "ci95": intervals,
        }


def check_games(games: int, least: int = 1) -> None:
    if not least <= games <= MOST_GAMES:
        raise Invalid(f"Ask for {least:,} to {MOST_GAMES:,} games, not {games:,}.")


def tally_each(
    play: PlayBatches, work: Sequence[Batch], progress: Progress = lambda _: None
) -> dict[Trial, Tally]:
    """Play the batches of several trials together, and add up each trial's."""
    tallies: dict[Trial, Tally] = defaultdict(Tally)
    for batch, tally in zip(work, play(work), strict=True):
        tallies[batch.trial].merge(tally)
        progress(tally.games)
    return tallies


def simulate(
    trial: Trial,
    games: int = DEFAULT_GAMES,
    *,
    seed: int = 0,
    jobs: int | None = 1,
    progress: Progress = lambda _: None,
) -> Figures:
    """Play a trial many times. One seed gives one answer, whatever `jobs` is."""
    check_games(games)
    began, total = perf_counter(), Tally()
    with workers(jobs, ceil(games / BATCH_GAMES)) as play:
        for tally in play(batches(trial, seed, games)):
            total.merge(tally)
            progress(tally.games)
    return Figures(trial, total, seed, perf_counter() - began)
