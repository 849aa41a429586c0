"""The two games."""

from typing import Any

from lastroll.engine.errors import Invalid
from lastroll.engine.game import Game
from lastroll.engine.text import listed
from lastroll.games import blaze_of_glory, running_man

GAMES: dict[str, Game[Any]] = {game.id: game for game in (running_man.GAME, blaze_of_glory.GAME)}


def game_called(id: str) -> Game[Any]:
    if id not in GAMES:
        raise Invalid(f"There is no game called {id!r}. Choose {listed(list(GAMES), 'or')}.")
    return GAMES[id]
