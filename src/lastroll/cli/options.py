"""The arguments and flags that several commands share."""

import json
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

GAME_HELP = "A game's id, as `lastroll games` lists it."
GameId = Annotated[str, Argument(metavar="GAME", help=GAME_HELP)]
RulesName = Annotated[
    str, Option("--rules", metavar="RULES", help="A built-in pack's name, or a pack file.")
]
Players = Annotated[int | None, Option(metavar="N", help="How many are at the table. Default: 4.")]
BotName = Annotated[str, Option("--bot", metavar="NAME", help="The bot in every player's seat.")]
Minutes = Annotated[float | None, Option(metavar="N", help="The game's length. Default: 22.")]
TurnSeconds = Annotated[int | None, Option(metavar="N", help="What a turn costs. Default: 20.")]
Length = Annotated[
    str | None, Option(metavar="NAME", help="short, standard or long, if the game has lengths.")
]
Difficulty = Annotated[
    str | None, Option(metavar="NAME", help="heroic, standard or hellish, if the game has them.")
]
Seed = Annotated[int, Option(metavar="N", help="One seed gives one answer.")]
Jobs = Annotated[int | None, Option(metavar="N", help="Processes to use. Default: one a core.")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object.")]
VoicesFolder = Annotated[
    Path | None,
    Option(
        "--voices",
        envvar="LASTROLL_VOICES",
        help="The folder that voices are kept in. By default, one in your data folder.",
    ),
]


def print_json(answer: dict[str, Any]) -> None:
    print(json.dumps(answer, indent=2, default=str))
