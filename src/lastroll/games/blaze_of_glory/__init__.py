"""Ciarán Searle's In a Blaze of Glory: shrinking dice, and a 1 that kills."""

from typing import get_args

from lastroll.engine.game import Game
from lastroll.games.blaze_of_glory import (
    asides,
    crew,
    events,
    forms,
    narration,
    results,
    rules,
    view,
)
from lastroll.games.blaze_of_glory.audit import MissionAudit
from lastroll.games.blaze_of_glory.bots import Largest, RandomBot, Smallest, Veteran
from lastroll.games.blaze_of_glory.rulebook import Rules
from lastroll.games.blaze_of_glory.screens import edition, sheets
from lastroll.games.blaze_of_glory.state import Operation
from lastroll.games.blaze_of_glory.veterans import Homecoming

GAME: Game[Operation] = Game(
    id="blaze-of-glory",
    title="In a Blaze of Glory",
    author="Ciarán Searle",
    pitch="An elite squad on a hellish mission. The better you get, the sooner you die.",
    in_brief=(
        "When it is dangerous, roll Strength, Speed or Smarts. Low is good.",
        "A cost shrinks one of your dice: surer to succeed, likelier to roll a 1.",
        "On a 1 you die, achieve the impossible, and take over a squadmate.",
    ),
    most_players=6,
    bot_names=("Anvil", "Biscuit", "Cinder", "Dusk", "Echo", "Flint"),
    takes="about half an hour",
    has_levels=True,
    rank=2,
    rulebook=Rules,
    state=Operation,
    audit=MissionAudit(),
    events=get_args(events.MissionEvent),
    step=rules.step,
    asides=asides.asides,
    bots={"veteran": Veteran, "largest": Largest, "smallest": Smallest, "random": RandomBot},
    form=forms.form,
    narrator=narration.Dispatches,
    view=view.view,
    ending=results.ending,
    measures=results.measures,
    chronicle=crew.chronicle,
    keepsake=Homecoming,
    edition=edition.edition,
    names=lambda state: {seat: agent.name for seat, agent in state.agents.items()},
    sheets=sheets.sheets,
    screens=f"{__name__}.screens.web:MissionScreens",
    panel=f"{__name__}.screens.terminal:panel",
    trial=f"{__name__}.lab.trial:MissionTrial",
    commands=f"{__name__}.lab.commands:add_commands",
)
