"""Exact odds, simulation and build search, from the rules that run the table."""

from lastroll.lab.builds import BestBuild, best_build
from lastroll.lab.figures import Figures, simulate
from lastroll.lab.tally import Estimate
from lastroll.lab.trials import Trial

__all__ = ["BestBuild", "Estimate", "Figures", "Trial", "best_build", "simulate"]
