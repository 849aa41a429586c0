"""How a veteran picks an action: each is priced in HP saved, and the best price wins."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from math import ceil, inf

from msgspec import structs

from lastroll.engine.state import NOBODY
from lastroll.games.running_man import odds, stakes
from lastroll.games.running_man.bots import showmanship
from lastroll.games.running_man.moves import GRAB_ROCK, REST, RUN, Move, can_run, can_wield, reaches
from lastroll.games.running_man.rolls import Blow
from lastroll.games.running_man.rulebook import ShowRules
from lastroll.games.running_man.rules import house, stunts
from lastroll.games.running_man.rules.fighting import (
    blow_from,
    check_penalty,
    exhausted_after,
    fatal_loss,
)
from lastroll.games.running_man.state import Contestant, Show, Stalker

# Found by simulation, on both built-in packs.
HORIZON = 20  # turns for which a kill is counted as keeping a Stalker off
WIND = 0.2  # HP, for a point of it
EXHAUSTION = 0.3  # HP, beside what it does to the next dodge
GLORY = 0.1  # HP, so that with nothing to lose a veteran fights
ROCK = 0.05  # HP, for each turn that its holder has left
WEAPON_WIND = 0.4  # actions, for each point that a weapon costs past the first
APPETITE = 0.2  # a kill is worth less than it looks, since another Stalker may follow

Priced = Iterator[tuple[float, Move]]


def best_move(show: Show, me: Contestant) -> Move:
    return max(options(show, me), key=lambda option: option[0])[1]


def options(show: Show, me: Contestant) -> Priced:
    priced = _options(show, me)
    if not show.rules.powers:
        return priced
    return ((worth - _recoil(show, me, move), move) for worth, move in priced)


def _recoil(show: Show, me: Contestant, move: Move) -> float:
    """What the chance of dying with a Stalker costs. Lesser harm has to be borne some time."""
    stalker = show.stalkers.get(move.target)
    if not (stalker and (blows := odds.power_blows(show, stalker, "dies"))):
        return 0
    fatal, kills = fatal_loss(show, stalker), 0.0
    if move.do == "attack":
        kills = odds.forecast(show, me, move.item, stalker).at_least(fatal)
    elif move.do == "stunt":
        roll = stunts.stunt_check(show, me, stalker, *showmanship.stat_and_kind(show, me, move))
        works, dealt = odds.stunt_odds(show, roll)
        kills = works * dealt.at_least(fatal)
    return kills * odds.risk_of_all(show, me, blows).death * stakes.A_LIFE


def _options(show: Show, me: Contestant) -> Priced:
    if not show.rules.house.stunts:
        return _without_stunts(show, me)
    sizing = showmanship.Sizing(show, me)
    return chain(sizing.options(), _cures(show, me, sizing.danger()))


def _without_stunts(show: Show, me: Contestant) -> Priced:
    fresh = tired = 0.0
    if me.hunter != NOBODY and not (hunter := show.stalkers[me.hunter]).outrun:
        blow = blow_from(show, hunter, hunter.weapon, me)
        fresh, tired = stakes.danger(show, me, blow, False), stakes.danger(show, me, blow, True)

    # Wind that there is no time to spend, or that one rest would bring back, costs nothing.
    plenty = me.wind >= min(me.full_wind, 2 * show.turns_left / len(show.cast))
    a_wind = 0 if plenty else WIND

    def effort(wind: int) -> float:
        """What spending this much Wind costs, with the dodge that follows it."""
        exhaustion = tired - fresh + EXHAUSTION if exhausted_after(me, wind) else 0
        return a_wind * min(wind, me.wind) + exhaustion

    yield a_wind, REST
    for worth, move in _errands(show, me, fresh):
        yield worth - effort(0), move
    for stalker in show.stalkers.values():
        for worth, wind, move in _fight(show, me, stalker):
            yield worth - effort(wind), move
    if (run := show.rules.house.run) and fresh and can_run(show, me):
        danger = tired if exhausted_after(me, run.wind) else fresh
        yield odds.run_chance(show, me, run) * danger - effort(run.wind), RUN


def worth_tiring(show: Show, stalker: Stalker) -> bool:
    """With no Wind, a Stalker attacks only for a chance to kill, or with nothing to fear."""
    if stalker.wind:
        return True
    quarry = show.contestants[stalker.quarry]
    lost, death = odds.risk(show, quarry, blow_from(show, stalker, stalker.weapon, quarry), 0)
    if death > 0 or show.rules.house.stunts:  # Anybody can hurt it with a stunt.
        return death > 0
    return lost > 0 and all(_plan(show, one, stalker)[0] == inf for one in show.living())


def _errands(show: Show, me: Contestant, danger: float) -> Priced:
    """Finding a weapon, and using or handing over a cure."""
    items = show.rules.items
    if not any(items[id].bonus or id == "rock" for id in me.items):
        nothing_to_fight = 0 if show.stalkers else EXHAUSTION
        yield ROCK * show.turns_left / len(show.cast) + nothing_to_fight, GRAB_ROCK
    yield from _cures(show, me, danger)


def _cures(show: Show, me: Contestant, danger: float) -> Priced:
    items = show.rules.items
    for id in me.items:
        if heals := items[id].heals:
            usual = stakes.usual_total(heals)
            for one in show.living():
                missing = one.full_hp - one.hp
                # A cure keeps, so it waits until little of it would be wasted.
                if missing >= min(usual, one.full_hp) / 2:
                    if one is me:
                        yield min(usual, missing) + danger, Move("use", id)
                    elif id not in one.items:
                        yield min(usual, missing) / 2, Move("give", id, one.id)


def _fight(show: Show, me: Contestant, stalker: Stalker) -> Iterator[tuple[float, int, Move]]:
    """The next step toward a kill, worth its share of the harm that the kill would prevent."""
    actions, weapon, ready = _plan(show, me, stalker)
    turns = min(show.turns_left, HORIZON)
    if actions == inf:
        return
    quarry = show.contestants[stalker.quarry]
    blow = blow_from(show, stalker, stalker.weapon, quarry)
    rise = house.escalation(show, stalker, int(turns)) - house.escalation(show, stalker)
    menace = stakes.danger(show, quarry, structs.replace(blow, amount=blow.amount + rise), False)
    prevented = menace * max(1, turns / len(show.living())) if actions <= show.turns_left else 0
    worth = (APPETITE * prevented + GLORY) / actions
    if ready:
        yield worth, show.rules.items[weapon].wind, Move("attack", weapon, stalker.id)
    elif set_up := show.rules.house.set_up:
        yield worth, set_up.wind, Move("set-up", "", stalker.id)


def _plan(show: Show, me: Contestant, stalker: Stalker) -> tuple[float, str, bool]:
    """About how many actions a kill would take, with which weapon, and whether to strike now."""
    best = inf, "", False
    for id in dict.fromkeys((*me.items, "fists")):
        if can_wield(show, me, id) and reaches(show, id, stalker):
            actions, ready = _actions_to_kill(
                show.rules,
                blow_from(show, me, id, stalker).bare(),
                show.rules.items[id].wind,
                stalker.set_ups,
                stalker.toughness,
                stalker.nimbleness - check_penalty(show, stalker.exhausted),
                max(1, stalker.hp),
            )
            if actions < best[0]:
                best = actions, id, ready
    return best


@lru_cache(maxsize=16384)
def _actions_to_kill(
    rules: ShowRules, blow: Blow, wind: int, set_ups: int, toughness: int, dodge: int, hp: int
) -> tuple[float, bool]:
    """By the best number of set-ups before each attack, and whether that many are in place."""
    best, set_up = (inf, False), rules.house.set_up
    for wanted in range(set_up.stacks + 1 if set_up else 1):
        more = wanted - set_ups
        amount = blow.amount + (set_up.damage * more if set_up else 0)
        lands = 1 - odds.pass_chance(dodge, set_up.dodge * wanted if set_up else 0)
        (lost, _), _ = odds.harm(rules, structs.replace(blow, amount=amount), toughness, hp)
        if lost and lands:
            each = wanted + 1 + WEAPON_WIND * max(0, wind - 1)
            best = min(best, (ceil(hp / lost) / lands * each - min(wanted, set_ups), more <= 0))
    return best
