"""Exact odds, simulation and build search, from the rules that run the table."""

from lastroll.lab.builds import BestBuild, best_build
from lastroll.lab.figures import Figures, simulate
from lastroll.lab.lives import BlazeOdds, blaze_odds
from lastroll.lab.odds import Duel, MatchUp
from lastroll.lab.tally import Estimate
from lastroll.lab.trials import Trial

__all__ = [
    "BestBuild",
    "BlazeOdds",
    "Duel",
    "Estimate",
    "Figures",
    "MatchUp",
    "Trial",
    "best_build",
    "blaze_odds",
    "simulate",
]
