"""What a pack does to survival, beside the pack that it extends."""

from typing import Any

from lastroll.engine.game import Game
from lastroll.engine.packs import Rulebook
from lastroll.lab.figures import Figures, simulate
from lastroll.lab.trials import Trial
from lastroll.lab.wording import amount, measure_name

MEASURES = ("survival", "won", "squad_home", "blazes")
# A pack whose games are long gets fewer of them, so that no check takes minutes.
STEPS = 40_000
FEWEST_GAMES, MOST_GAMES = 10, 1000


def _figures(trial: Trial) -> Figures:
    steps = max(1, simulate(trial, FEWEST_GAMES).tally.steps)
    games = max(FEWEST_GAMES, min(MOST_GAMES, STEPS * FEWEST_GAMES // steps))
    return simulate(trial, games, jobs=None)


def _cell(figures: Figures, name: str) -> str:
    mean, low, high = (amount(name, value) for value in figures[name])
    return f"{mean} ({low} to {high})"


def show_comparison(game: Game[Any], yours: Rulebook, base: Rulebook) -> None:
    """For the smallest party, a middling one and the largest."""
    runs = {
        players: [_figures(Trial.of(game.id, rules=one, players=players)) for one in (base, yours)]
        for players in (1, game.most_players // 2, game.most_players)
    }
    before, after = runs[game.most_players // 2]
    for name in (name for name in MEASURES if name in after.names()):
        print(f"{measure_name(name)}\n  {'Players':9}{base.pack.name:28}Your pack")
        for players, (theirs, mine) in runs.items():
            print(f"  {players:<9}{_cell(theirs, name):28}{_cell(mine, name)}")
    games = sorted(figures.tally.games for pair in runs.values() for figures in pair)
    span = f"{games[0]:,}" + f" to {games[-1]:,}" * (games[-1] > games[0])
    print(f"\nMeans of {span} simulated games each, with 95% intervals.")
    print(f"The middle row is {after.trial}.")
    if after.trial.build:
        print(f"Builds: {before.trial.build} in {base.pack.name}, {after.trial.build} in yours.")
