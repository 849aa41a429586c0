"""The story of a mission. Each module registers the lines for its own events."""

from lastroll.games.blaze_of_glory.narration import scenes, set_up, table
from lastroll.games.blaze_of_glory.narration.dispatches import Dispatches

__all__ = ["Dispatches", "scenes", "set_up", "table"]
