"""The effects that signature moves, powers and choices have in common."""

from collections.abc import Sequence

from lastroll.engine.play import Play
from lastroll.engine.state import NOBODY
from lastroll.games.running_man import events as ev
from lastroll.games.running_man.moves import weapons_of
from lastroll.games.running_man.pack import Effects, Harm
from lastroll.games.running_man.rolls import Blow
from lastroll.games.running_man.rules.fighting import as_hazard, heal, strike
from lastroll.games.running_man.state import Contestant, Fighter, Show, Stalker

A_POWER = "a power"  # the cause of its blow, which no id can be


def blow_of(show: Show, harm: Harm, cause: str = A_POWER, by: int = NOBODY) -> Blow:
    return as_hazard(show, Blow(cause, harm.dice, harm.damage, "halves", harm.past_toughness, by))


def caught(show: Show, effects: Effects, target: Contestant) -> list[Contestant]:
    return [one for one in show.living() if effects.everyone or one is target]


def hurt(show: Show, play: Play, blow: Blow, roller: Fighter, victims: Sequence[Contestant]) -> int:
    """Gives the HP that they lose between them."""
    if not (victims and (blow.dice or blow.amount)):
        return 0
    return sum(strike(show, play, blow, roller, victims))


def feed(show: Show, play: Play, effects: Effects, stalker: Stalker, taken: int) -> None:
    """A Stalker that is still in play regains HP. `taken` is what it has just cost others."""
    regained = effects.heals + (taken if effects.drains else 0)
    if regained and stalker.id in show.stalkers:
        heal(show, play, stalker, [stalker], None, regained)


def rob(
    show: Show, play: Play, effects: Effects, victims: Sequence[Contestant], thief: int = NOBODY
) -> None:
    """Take Luck, Wind and the newest weapon from those who are still alive."""
    for one in victims:
        if not one.alive:
            continue
        if points := min(effects.steals, one.luck):
            play.emit(ev.LuckLost(one.id, points, thief))
        if effects.winds and one.wind:
            play.emit(ev.Winded(one.id, max(0, one.wind - effects.winds)))
        if effects.disarms and (weapons := weapons_of(show, one)):
            play.emit(ev.ItemDropped(one.id, weapons[-1], to_floor=True))
