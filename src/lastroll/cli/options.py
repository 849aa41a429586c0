"""What several commands take."""

import json
from typing import Annotated, Any

from typer import Argument, Option

GameId = Annotated[str, Argument(metavar="GAME", help="running-man or blaze-of-glory.")]
RulesName = Annotated[
    str, Option("--rules", metavar="RULES", help="A built-in pack's name, or a pack file.")
]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object.")]


def print_json(answer: dict[str, Any]) -> None:
    print(json.dumps(answer, indent=2, default=str))
