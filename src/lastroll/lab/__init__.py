"""Exact odds, simulation and build search, from the rules that run the table.

This is the Python API: see docs/python-api.md.
"""

from lastroll.engine.errors import Refused
from lastroll.engine.questions import Bot
from lastroll.lab.builds import BestBuild, best_build
from lastroll.lab.figures import Figures, simulate
from lastroll.lab.lives import BlazeOdds, blaze_odds
from lastroll.lab.odds import Duel, MatchUp
from lastroll.lab.playing import Played, play
from lastroll.lab.tally import Estimate
from lastroll.lab.trials import Trial

__all__ = [
    "BestBuild",
    "BlazeOdds",
    "Bot",
    "Duel",
    "Estimate",
    "Figures",
    "MatchUp",
    "Played",
    "Refused",
    "Trial",
    "best_build",
    "blaze_odds",
    "play",
    "simulate",
]
