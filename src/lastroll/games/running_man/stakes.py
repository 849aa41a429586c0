"""What a point of Luck would buy. It decides who is asked, prices their button, and guides bots."""

from functools import lru_cache

from msgspec import Struct, structs

from lastroll.engine.dice import Dice
from lastroll.engine.questions import Need
from lastroll.engine.state import NOBODY
from lastroll.engine.text import listed
from lastroll.games.running_man.moves import open_options, weapons_of
from lastroll.games.running_man.odds import (
    blows_after,
    check_chance,
    dodge_chance,
    pass_chance,
    power_blows,
    risk,
    risk_of_all,
    risk_with_powers,
)
from lastroll.games.running_man.pack import Effects, Outcome
from lastroll.games.running_man.questions import SpendLuck
from lastroll.games.running_man.rolls import (
    Blow,
    ChartRoll,
    Check,
    ChoiceCheck,
    Damage,
    ShowRoll,
    StuntCheck,
)
from lastroll.games.running_man.rules import effects
from lastroll.games.running_man.rules.encounters import choice_check, hazard
from lastroll.games.running_man.state import FIRST_STALKER, Contestant, Fighter, Show, Stalker

# Results that are not damage, priced in HP.
A_STALKER = 8.0
A_DELAY = 0.5
A_FIND = 1.0
A_CHECK = 1.0
A_LIFE = 20.0
A_KILL = 5.0
A_POINT_OF_LUCK = 1.5
A_POINT_OF_WIND = 0.3
A_WEAPON = 2.0

MOST_WEIGHED = 32  # totals of one roll


class Stakes(Struct, frozen=True, gc=False):
    """What one total means to one fighter."""

    harm: float = 0  # HP that they can expect to lose; a gain is negative
    death: float = 0  # the chance that they die of it
    dealt: float = 0  # HP that the other side can expect to lose
    kills: float = 0
    stalker: bool = False  # whether one would come
    other: float = 0  # what else they can expect to lose, such as Luck, priced in HP
    sets_off: str = ""  # the powers that may follow

    @property
    def worth(self) -> float:
        return self.dealt / 2 + A_KILL * self.kills - self.harm - A_LIFE * self.death - self.other


class Offer(Struct, frozen=True, gc=False):
    """A bid, with what the roll means without it and with it."""

    roll: int
    points: int
    before: Stakes
    after: Stakes

    @property
    def gain(self) -> float:
        return self.after.worth - self.before.worth


def _blow_on(
    show: Show, me: Fighter, victim: Fighter, blow: Blow, dodges: float, rolled: int | None = None
) -> Stakes:
    """What a blow on `victim` means to `me`. `rolled` is the damage dice, once they are known."""
    if rolled is not None:
        blow = structs.replace(blow, dice=None, amount=blow.amount + rolled)
    if show.rules.powers and (found := _with_powers(show, me, victim, blow, dodges)):
        return found
    return _sided(me, victim, *risk(show, victim, blow, dodges))


def danger(show: Show, victim: Fighter, blow: Blow, exhausted: bool) -> float:
    """What a blow that is aimed at a fighter will cost them, in HP, if exhausted or if not."""
    dodges = check_chance(show, victim.nimbleness - blow.dodge_penalty, exhausted)
    lost, death = risk(show, victim, blow, dodges)
    return lost + A_LIFE * death


def _sided(me: Fighter, victim: Fighter, lost: float, death: float) -> Stakes:
    if victim is me:
        return Stakes(lost, death)
    return Stakes() if type(victim) is type(me) else Stakes(0, 0, lost, death)


def _with_powers(
    show: Show, me: Fighter, victim: Fighter, blow: Blow, dodges: float
) -> Stakes | None:
    """The same, if the blow can set off a Stalker's powers: by killing it, or as its attack."""
    rules = show.rules
    if isinstance(victim, Stalker):
        if not (isinstance(me, Contestant) and (powers := rules.powers_on(victim.gimmick, "dies"))):
            return None
        dealt, kills = risk(show, victim, blow, dodges)
        lost, death = risk_of_all(show, me, power_blows(show, victim, "dies"))
        other = kills * sum(_robbery(show, me, power) for power in powers)
        names = listed([power.name for power in powers]) if kills else ""
        return Stakes(kills * lost, kills * death, dealt, kills, other=other, sets_off=names)
    stalker = show.stalkers.get(blow.by)
    if not (stalker and blow.cause == stalker.weapon and victim.id == stalker.quarry):
        return None
    powers = rules.powers_on(stalker.gimmick, "hits", "misses")
    if not (powers or any(blows_after(show, stalker))):
        return None
    (lost, death), hits = risk_with_powers(show, stalker, victim, blow, dodges)
    other, following = 0.0, []
    for power in powers:
        if chance := hits if power.when == "hits" else 1 - hits:
            regained = chance * power.heals + (lost if power.drains else 0)
            other += chance * _robbery(show, show.contestants[victim.id], power)
            other += min(regained, stalker.full_hp - stalker.hp) / 2
            following.append(power.name)
    other = other if victim is me else -other if me is stalker else 0
    return structs.replace(_sided(me, victim, lost, death), other=other, sets_off=listed(following))


def _robbery(show: Show, one: Contestant, taken: Effects) -> float:
    weapon = A_WEAPON if taken.disarms and weapons_of(show, one) else 0
    luck, wind = min(taken.steals, one.luck), min(taken.winds, one.wind)
    return A_POINT_OF_LUCK * luck + A_POINT_OF_WIND * wind + weapon


def _a_stalker(show: Show, quarry: Contestant) -> float:
    """What it costs to draw one. On a rigged show, one that is put off comes soon anyway."""
    if quarry.hunter != NOBODY or not (show.rigging or show.stalkers_left):
        return 0
    return A_DELAY if show.rigging else A_STALKER


def outcome_stakes(show: Show, me: Contestant, outcome: Outcome) -> Stakes:
    """What one end to a choice means to whoever made it."""
    lost, death = risk_of_all(show, me, [effects.blow_of(show, outcome)] if outcome.hurts else [])
    healed = min(outcome.heals, me.full_hp - me.hp + lost) * (1 - death)
    drawn = _a_stalker(show, me) if outcome.summons else 0
    found = A_WEAPON if outcome.gives and outcome.gives not in me.items else 0
    other = _robbery(show, me, outcome) + drawn - found
    return Stakes(lost - healed, death, stalker=drawn > 0, other=other)


def option_stakes(show: Show, me: Contestant, id: str, at: int) -> Stakes:
    """The same for an option, before any check that it calls for."""
    option, roll = show.rules.pack.encounters[id].options[at], choice_check(show, me, id, at)
    passes = pass_chance(roll.target, roll.penalty) if roll else 1
    good, bad = (outcome_stakes(show, me, option.outcome(passed)) for passed in (True, False))
    return Stakes(
        passes * good.harm + (1 - passes) * bad.harm,
        passes * good.death + (1 - passes) * bad.death,
        other=passes * good.other + (1 - passes) * bad.other,
    )


def best_option(show: Show, me: Contestant, id: str) -> int:
    return max(open_options(show, me, id), key=lambda at: option_stakes(show, me, id, at).worth)


def usual_total(dice: Dice | None) -> float:
    return (dice.low + dice.high) / 2 if dice else 0


def encounter_stakes(show: Show, me: Fighter, roller: Contestant, id: str) -> Stakes:
    """What a row of either chart means to a contestant, whoever rolled it."""
    found = show.rules.pack.encounters.get(id)
    if found is None or found.effect == "cache":
        return Stakes(-A_FIND)
    if found.effect == "stalker" and (cost := _a_stalker(show, roller)):
        return Stakes(cost, stalker=True)
    if found.effect == "choice" and me is roller:
        return option_stakes(show, roller, id, best_option(show, roller, id))
    if me is roller or found.everyone:
        if found.effect == "damage":
            blow = hazard(show, id)
            return _blow_on(show, me, me, blow, dodge_chance(show, me, blow, me.id))
        if found.effect == "heal":
            return Stakes(-min(found.amount + usual_total(found.dice), me.full_hp - me.hp))
    return Stakes()


def best_conceivable(me: Fighter) -> float:
    """No row of a chart is worth more than this: a full cure, with a weapon."""
    return max(0, me.full_hp - me.hp) + A_WEAPON


def affects(show: Show, me: Fighter, roll: ShowRoll, total: int) -> bool:
    """Whether a roll involves a fighter, or as it stands brings the roof down on them too."""
    if isinstance(roll, ChartRoll) and me.id != roll.who:
        found = show.rules.pack.encounters.get(roll.outcome(total))
        return bool(found and found.everyone and found.effect == "damage" and me.id < FIRST_STALKER)
    return roll.involves(me.id)


def stakes(show: Show, me: Fighter, roll: ShowRoll, total: int) -> Stakes:
    """What a total would mean to a fighter whom the roll affects."""
    if isinstance(roll, ChartRoll):
        return encounter_stakes(show, me, show.contestants[roll.who], roll.outcome(total))
    if isinstance(roll, StuntCheck):
        if roll.outcome(total):
            return _blow_on(show, me, show.fighter(roll.stalker), roll.lands, 0)
        return _blow_on(show, me, me, roll.backfire, 0)
    if isinstance(roll, ChoiceCheck):
        option = show.rules.pack.encounters[roll.encounter].options[roll.option]
        return outcome_stakes(show, show.contestants[roll.who], option.outcome(roll.outcome(total)))
    if isinstance(roll, Check):
        passed = roll.outcome(total)
        if roll.blow is None:
            return Stakes(0 if passed else A_CHECK)
        return _blow_on(show, me, show.fighter(roll.who), roll.blow, passed, roll.rolled)
    if isinstance(roll, Damage):
        victim = me if me.id in roll.targets else show.fighter(roll.targets[0])
        dodges = 0.0  # A dodge that would avoid the blow has been failed already.
        if roll.blow.dodge == "halves":
            dodges = dodge_chance(show, victim, roll.blow, aimed_at=roll.targets[0])
        return _blow_on(show, me, victim, roll.blow, dodges, total)
    return Stakes(-min(total, me.full_hp - me.hp))


def other_outcomes(roll: ShowRoll, total: int, luck: int) -> list[int]:
    """For each other outcome in reach, the nearest total that gives it, cheapest first."""
    if isinstance(roll, Check):
        flipped = roll.target - roll.penalty + roll.outcome(total)
        return [flipped] if abs(flipped - total) <= luck else []
    return _nearest_totals(roll, total, luck)


@lru_cache(maxsize=4096)
def _nearest_totals(roll: ShowRoll, total: int, luck: int) -> list[int]:
    reach, nearest = roll.reach(total, luck), dict[object, int]()
    if len(reach) > MOST_WEIGHED and not isinstance(roll, ChartRoll):
        # Of a pack's huge dice, an even spread of totals is weighed, with both of its ends.
        step = len(reach) // MOST_WEIGHED + 1
        totals = {total, reach[-1], *reach[::step]}
        return sorted(totals, key=lambda moved: (abs(moved - total), moved))[1:]
    for moved in sorted(reach, key=lambda moved: abs(moved - total)):
        nearest.setdefault(roll.outcome(moved), moved)
    return list(nearest.values())[1:]


def offers(
    show: Show, me: Fighter, rolls: tuple[ShowRoll, ...], totals: tuple[int, ...], most: int
) -> list[Offer]:
    """The bids of up to `most` that leave `me` better off, or safer, than any cheaper one."""
    found = []
    for at, roll in enumerate(rolls):
        total = totals[at]
        if affects(show, me, roll, total) and (others := other_outcomes(roll, total, most)):
            before = stakes(show, me, roll, total)
            best, safest = before.worth, before.death
            for moved in others:
                after = stakes(show, me, roll, moved)
                if after.death < safest or (after.worth > best and after.death <= before.death):
                    best, safest = max(best, after.worth), min(safest, after.death)
                    found.append(Offer(at, moved - total, before, after))
    return found


def need(question: SpendLuck, show: Show) -> Need:
    """How much it matters that a fighter is asked about their Luck."""
    me, rolls, totals = show.fighter(question.spender), question.rolls, question.totals
    if not any(
        affects(show, me, roll, total) and other_outcomes(roll, total, me.luck)
        for roll, total in zip(rolls, totals, strict=True)
    ):
        return Need.OPTION
    worthwhile = offers(show, me, rolls, totals, me.luck)
    return max((urgency(me, rolls[o.roll], o) for o in worthwhile), default=Need.INVOLVED)


def urgency(me: Fighter, roll: ShowRoll, offer: Offer) -> Need:
    before, after = offer.before, offer.after
    if after.death < before.death:
        # Any chance of death counts: Luck kept for a later roll might not be enough.
        return Need.LIFE if me.id < FIRST_STALKER else Need.MATTERS
    # Only trouble is worth a tap: fishing for a better quiet turn is left to "always ask".
    saves = before.harm >= 1 and before.harm - after.harm >= 1
    lands = isinstance(roll, Check) and after.dealt - before.dealt >= 1
    keeps = isinstance(roll, Check) and before.other - after.other > abs(offer.points)
    return Need.MATTERS if saves or lands or keeps or after.kills > before.kills else Need.INVOLVED


def luckless(show: Show, seat: int) -> str:
    """Why a seat has no Luck to spend, its own or that of a Stalker that it drives."""
    fighters = [one for one in show.in_play() if one.seat == seat]
    if not fighters:
        return "Out of play"
    return "" if any(one.luck for one in fighters) else "No Luck"
