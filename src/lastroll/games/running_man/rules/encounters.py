"""The two charts: what the Zone throws at a contestant, and what a cache holds."""

from lastroll.engine.play import Play
from lastroll.engine.state import NOBODY
from lastroll.games.running_man import events as ev
from lastroll.games.running_man.questions import Choose, OpenCache
from lastroll.games.running_man.rolls import TWO_D6, Blow, ChartRoll, ChoiceCheck
from lastroll.games.running_man.rules import effects
from lastroll.games.running_man.rules.fighting import as_hazard, check_penalty, heal, shock, strike
from lastroll.games.running_man.rules.luck import roll_with_luck
from lastroll.games.running_man.rules.stalkers import linger, send_stalker
from lastroll.games.running_man.state import Contestant, Show


def roll_encounter(show: Show, play: Play, me: Contestant) -> None:
    rules = show.rules
    roll = ChartRoll(
        rules.pack.encounter_chart.dice, me.id, "encounter", me.id, rules.encounter_chart
    )
    (id,) = roll_with_luck(show, play, roll)
    nothing = rules.pack.encounters[id].effect == "nothing"
    play.emit(
        ev.Encountered(me.id, id, nothing and me.hunter == NOBODY, nothing and not show.stalkers)
    )
    if not nothing:
        _happen(show, play, me, id)


def _happen(show: Show, play: Play, me: Contestant, id: str) -> None:
    found = show.rules.pack.encounters[id]
    targets = show.living() if found.everyone else [me]
    match found.effect:
        case "stalker" if not show.time_up:
            send_stalker(show, play, me)
        case "damage":
            strike(show, play, hazard(show, id), me, targets)
        case "heal":
            heal(show, play, me, targets, found.dice, found.amount)
        case "cache":
            _offer_cache(show, play, me)
        case "choice" if not show.time_up:
            _offer_choice(show, play, me, id)


def hazard(show: Show, id: str) -> Blow:
    found = show.rules.pack.encounters[id]
    return as_hazard(show, Blow(id, found.dice, found.amount, "halves", found.past_toughness))


def cache_roll(show: Show, seat: int) -> ChartRoll:
    return ChartRoll(show.rules.pack.cache_chart.dice, seat, "cache", seat, show.rules.cache_chart)


def _offer_cache(show: Show, play: Play, me: Contestant) -> None:
    if not play.ask(OpenCache(me.id)) or show.time_up:
        play.emit(ev.CacheLeft(me.id))
        return
    (id,) = roll_with_luck(show, play, cache_roll(show, me.id))
    if id in show.rules.items:
        _take(show, play, me, id)
    else:
        _happen(show, play, me, id)


def _take(show: Show, play: Play, me: Contestant, id: str) -> None:
    play.emit(ev.ItemTaken(me.id, id, show.rules.items[id].count))
    if id in show.rules.bio_coded:
        shock(show, play, me)


def choice_check(show: Show, me: Contestant, id: str, at: int) -> ChoiceCheck | None:
    if not (stat := show.rules.pack.encounters[id].options[at].check):
        return None
    target, penalty = getattr(me, stat), check_penalty(show, me.exhausted)
    return ChoiceCheck(TWO_D6, me.seat, stat, me.id, target, penalty, encounter=id, option=at)


def _offer_choice(show: Show, play: Play, me: Contestant, id: str) -> None:
    play.emit(ev.ChoiceMet(me.id, id))
    at = play.ask(Choose(me.id, id))
    if show.time_up:
        return
    play.emit(ev.ChoiceMade(me.id, id, at))
    roll = choice_check(show, me, id, at)
    passed = roll_with_luck(show, play, roll)[0] if roll else True
    play.emit(ev.ChoiceEnded(me.id, id, at, passed))
    linger(play)

    outcome = show.rules.pack.encounters[id].options[at].outcome(passed)
    victims = effects.caught(show, outcome, me)
    effects.hurt(show, play, effects.blow_of(show, outcome, id), me, victims)
    if outcome.heals and (living := [one for one in victims if one.alive]):
        heal(show, play, me, living, None, outcome.heals)
    effects.rob(show, play, outcome, victims)
    if outcome.gives and me.alive:
        _take(show, play, me, outcome.gives)
    if outcome.summons and me.alive and not show.time_up:
        send_stalker(show, play, me)
