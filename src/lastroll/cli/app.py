"""The `lastroll` command, and the arguments that its subcommands share.

Subcommands import what they run inside their bodies, so that each starts quickly.
"""

from typing import Annotated

import typer

app = typer.Typer(
    help="Two deadly one-page roleplaying games, played from phones and a big screen.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

GameId = Annotated[str, typer.Argument(metavar="GAME", help="running-man or blaze-of-glory.")]
RulesName = Annotated[
    str, typer.Option("--rules", metavar="RULES", help="A built-in pack's name, or a pack file.")
]
