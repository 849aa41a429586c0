"""Ratings and escalation: house rules of ours that touch other rules. Off as written."""

from lastroll.engine.play import Play
from lastroll.games.running_man.events import Rated
from lastroll.games.running_man.rolls import Blow, ShowRoll
from lastroll.games.running_man.stakes import involves
from lastroll.games.running_man.state import Contestant, Fighter, Show

NARROW_ESCAPE_HP = 2


def escalation(show: Show) -> int:
    """What Stalkers add to their damage in this third of the show."""
    return show.rigging.damage[show.third] if show.rigging else 0


def rate_luck(show: Show, play: Play, spender: int, roll: ShowRoll, points: int) -> None:
    ratings = show.rules.house.ratings
    if ratings and spender in show.contestants and not involves(roll, spender):
        play.emit(Rated(spender, ratings.luck_for_others * abs(points)))


def rate_hit(show: Show, play: Play, blow: Blow, target: Fighter, lost: int) -> None:
    ratings = show.rules.house.ratings
    if not (ratings and lost):
        return
    if isinstance(target, Contestant):
        if 0 < target.hp <= NARROW_ESCAPE_HP:
            play.emit(Rated(target.id, ratings.narrow_escape))
    elif blow.by in show.contestants:
        play.emit(Rated(blow.by, ratings.damage * lost))
