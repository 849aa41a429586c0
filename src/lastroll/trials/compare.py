"""How a pack plays beside the pack that it extends."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from lastroll.engine.game import Game
from lastroll.engine.packs.rulebook import Rulebook
from lastroll.trials.figures import tally_each
from lastroll.trials.tally import BATCH_GAMES, Tally, batches
from lastroll.trials.trial import Trial
from lastroll.trials.workers import PlayBatches, workers

# A pack whose games are long gets fewer of them, so that no check takes minutes.
STEPS = 40_000
FEWEST_GAMES, MOST_GAMES = 10, 1000


class Comparison(NamedTuple):
    """Each row is one party under the base pack, then under the pack that extends it."""

    rows: list[tuple[Trial, Trial]]
    tallies: dict[Trial, Tally]


def compare(game: Game[Any], base: Rulebook, yours: Rulebook) -> Comparison:
    """For the smallest party, a middling one and the largest."""
    rows = [
        (Trial.of(game.id, rules=base, players=n), Trial.of(game.id, rules=yours, players=n))
        for n in (1, game.most_players // 2, game.most_players)
    ]
    # The largest party is the slowest, and would otherwise keep one worker busy alone at the end.
    trials = [trial for row in reversed(rows) for trial in row]
    with workers(None, MOST_GAMES // BATCH_GAMES) as play:
        samples = _tallies(play, dict.fromkeys(trials, FEWEST_GAMES))
        games = {trial: _affordable(sample) for trial, sample in samples.items()}
        return Comparison(rows, _tallies(play, games))


def _affordable(sample: Tally) -> int:
    games = STEPS * sample.games // max(1, sample.steps)
    return max(FEWEST_GAMES, min(MOST_GAMES, games))


def _tallies(play: PlayBatches, games: Mapping[Trial, int]) -> dict[Trial, Tally]:
    work = [batch for trial, count in games.items() for batch in batches(trial, 0, count)]
    return tally_each(play, work)
