"""Stunts, a house rule of ours: pick a prop or invent something, test a stat, and roll."""

from lastroll.engine.play import Play
from lastroll.games.running_man import events as ev
from lastroll.games.running_man.moves import can_set_up
from lastroll.games.running_man.pack import Prop, Stunt
from lastroll.games.running_man.questions import Invent, PickStat
from lastroll.games.running_man.rolls import TWO_D6, Blow, StuntCheck
from lastroll.games.running_man.rules import house
from lastroll.games.running_man.rules.fighting import (
    check_penalty,
    exhausted_after,
    spend_wind,
    strike,
)
from lastroll.games.running_man.rules.luck import roll_with_luck
from lastroll.games.running_man.state import Contestant, Show, Stalker
from lastroll.games.running_man.stats import Stat


def stunts_by_stat(show: Show) -> dict[Stat, Stunt]:
    return show.rules.house.stunts.stats if show.rules.house.stunts else {}


def prop_called(show: Show, name: str) -> Prop | None:
    return next((prop for prop in show.props if prop.name == name), None)


def take_stunt(show: Show, play: Play, me: Contestant, stalker: Stalker, prop_name: str) -> None:
    if prop := prop_called(show, prop_name):
        perform(show, play, me, stalker, prop.stat, prop)
        return
    talks = show.talk and me.id in show.seating.people
    words = play.ask(Invent(me.id, stalker.id)).words if talks else ""
    stat = play.ask(PickStat(me.id, stalker.id))
    if not show.time_up:
        perform(show, play, me, stalker, stat, None, words)


def difficulty(show: Show, me: Contestant, stat: Stat) -> tuple[int, int]:
    """A stunt's target and penalty. A stat that gets used up counts as it was built."""
    stunts = show.rules.house.stunts
    assert stunts
    score = getattr(me.build if stat in ("wind", "hp", "luck") else me, stat)
    exhausted = exhausted_after(me, stunts.stats[stat].wind)
    return min(stunts.best, score), check_penalty(show, exhausted)


def stunt_blow(stunt: Stunt, weak_spot: int, by: int) -> Blow:
    return Blow("stunt", stunt.dice, stunt.damage + weak_spot, "nothing", True, by)


def stunt_check(
    show: Show, me: Contestant, stalker: Stalker, stat: Stat, kind: str = ""
) -> StuntCheck:
    stunt, (target, penalty) = stunts_by_stat(show)[stat], difficulty(show, me, stat)
    return StuntCheck(
        *(TWO_D6, me.seat, "stunt", me.id, target, penalty),
        stalker=stalker.id,
        lands=stunt_blow(stunt, house.weak_spot(show, stalker, kind), me.id),
        backfire=Blow("stunt", None, stunt.backfire, "nothing", True),
    )


def can_stun(stalker: Stalker) -> bool:
    """No Stalker falls for that twice."""
    return not (stalker.wary or stalker.outrun)


def perform(
    show: Show,
    play: Play,
    me: Contestant,
    stalker: Stalker,
    stat: Stat,
    prop: Prop | None = None,
    words: str = "",
) -> None:
    """No Stalker dodges a stunt, and Toughness soaks none of it, on either side."""
    stunt, name, kind = stunts_by_stat(show)[stat], *((prop.name, prop.kind) if prop else ("", ""))
    roll = stunt_check(show, me, stalker, stat, kind)
    play.emit(ev.StuntTried(me.id, stalker.id, stat, name, words))
    spend_wind(play, me, stunt.wind)
    (worked,) = roll_with_luck(show, play, roll)
    weak_spot = worked and house.weak_spot(show, stalker, kind) > 0
    play.emit(ev.StuntEnded(worked, name, weak_spot))
    play.ask_any(())
    if not worked:
        if stunt.backfire:
            strike(show, play, roll.backfire, me, [me])
        return
    if ratings := show.rules.house.ratings:
        play.emit(ev.RatingsScored(me.id, ratings.set_up + (0 if prop else ratings.invention)))
    if roll.lands.dice or roll.lands.amount:
        strike(show, play, roll.lands, me, [stalker])
    if stalker.id not in show.stalkers:
        return
    if stunt.sets_up and can_set_up(show, stalker):
        play.emit(ev.SetUpsChanged(stalker.id, stalker.set_ups + 1, me.id))
    if stuns := stunt.stuns and can_stun(stalker):
        play.emit(ev.Stunned(stalker.id, True))
    if stuns or weak_spot:
        house.foil(play, stalker)
