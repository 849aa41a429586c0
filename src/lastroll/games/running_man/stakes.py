"""What a point of Luck would buy. It decides who is asked, prices their button, and guides bots."""

from functools import lru_cache

from msgspec import Struct

from lastroll.engine.questions import Need
from lastroll.engine.state import NOBODY
from lastroll.games.running_man.rolls import (
    TWO_D6,
    Blow,
    ChartRoll,
    Check,
    Damage,
    Healing,
    ShowRoll,
)
from lastroll.games.running_man.state import FIRST_STALKER, Contestant, Fighter, Show

# Results that are not damage, priced in HP.
A_STALKER = 5.0
A_FIND = 1.0
A_CHECK = 1.0
A_LIFE = 20.0
A_KILL = 5.0


class Stakes(Struct, frozen=True, gc=False):
    """What one total means to one fighter."""

    harm: float = 0  # HP that they can expect to lose; a gain is negative
    death: float = 0  # the chance that they die of it
    dealt: float = 0  # HP that the other side can expect to lose
    kills: float = 0
    blow: bool = False  # whether `harm` is real damage, or the price of something else

    @property
    def worth(self) -> float:
        return self.dealt / 2 + A_KILL * self.kills - self.harm - A_LIFE * self.death


class Offer(Struct, frozen=True, gc=False):
    """A bid, with what the roll means without it and with it."""

    roll: int
    points: int
    before: Stakes
    after: Stakes

    @property
    def gain(self) -> float:
        return self.after.worth - self.before.worth


def check_penalty(show: Show, fighter: Fighter) -> int:
    return show.rules.pack.fighting.exhaustion if fighter.exhausted else 0


@lru_cache(maxsize=256)
def pass_chance(target: int, penalty: int = 0) -> float:
    check = Check(TWO_D6, NOBODY, "", NOBODY, target, penalty)
    return sum(ways for total, ways in TWO_D6.ways.items() if check.outcome(total)) / 36


@lru_cache(maxsize=8192)
def _risk(
    blow: Blow, rolled: int | None, halved: bool, toughness: int, fatal: int
) -> tuple[float, float]:
    """The HP that a blow can be expected to take, and its chance of taking `fatal` or more."""
    ways = blow.dice.ways if blow.dice and rolled is None else {rolled or 0: 1}
    losses = [(blow.hp_lost(total, halved, toughness), n) for total, n in ways.items()]
    out_of = sum(ways.values())
    return (
        sum(lost * n for lost, n in losses) / out_of,
        sum(n for lost, n in losses if lost >= fatal) / out_of,
    )


def _blow_on(
    show: Show, me: Fighter, victim: Fighter, blow: Blow, rolled: int | None, dodged: bool | None
) -> Stakes:
    """What a blow on `victim` means to `me`. Whatever is None has yet to be rolled."""
    if dodged is None:
        dodges = pass_chance(victim.nimbleness, check_penalty(show, victim) + blow.dodge_penalty)
    else:
        dodges = dodged
    fatal = victim.hp + (not show.rules.switches.dead_at_zero)
    lost, death = _risk(blow, rolled, False, victim.toughness, fatal)
    lost, death = lost * (1 - dodges), death * (1 - dodges)
    if blow.dodge == "halves":
        half_lost, half_death = _risk(blow, rolled, True, victim.toughness, fatal)
        lost, death = lost + half_lost * dodges, death + half_death * dodges
    return Stakes(lost, death, blow=True) if victim is me else Stakes(0, 0, lost, death)


def hazard(show: Show, id: str) -> Blow:
    found = show.rules.pack.encounters[id]
    return Blow(
        id, found.dice, found.amount, "halves", not show.rules.switches.toughness_stops_hazards
    )


def _encounter_stakes(show: Show, me: Contestant, id: str) -> Stakes:
    found = show.rules.pack.encounters.get(id)
    if found is None or found.effect == "cache":
        return Stakes(-A_FIND)
    if found.effect == "stalker" and me.hunter == NOBODY:
        return Stakes(A_STALKER)
    if found.effect == "damage":
        return _blow_on(show, me, me, hazard(show, id), None, None)
    if found.effect == "heal":
        usual = found.amount + ((found.dice.low + found.dice.high) / 2 if found.dice else 0)
        return Stakes(-min(usual, me.full_hp - me.hp))
    return Stakes()


def involves(roll: ShowRoll, id: int) -> bool:
    """Whether a roll directly affects a fighter: it is theirs, on them, or against their attack."""
    if isinstance(roll, Damage):
        return id in roll.targets or id == roll.blow.by
    if isinstance(roll, Healing):
        return id in roll.targets
    return id == roll.who or (isinstance(roll, Check) and bool(roll.blow and roll.blow.by == id))


def stakes(show: Show, me: Fighter, roll: ShowRoll, total: int) -> Stakes:
    """What a total would mean to a fighter whom the roll involves."""
    if isinstance(roll, Check):
        passed = roll.outcome(total)
        if roll.blow is None:
            return Stakes(0 if passed else A_CHECK)
        return _blow_on(show, me, show.fighter(roll.who), roll.blow, roll.rolled, passed)
    if isinstance(roll, Damage):
        victim = me if me.id in roll.targets else show.fighter(roll.targets[0])
        return _blow_on(
            show, me, victim, roll.blow, total, None if roll.blow.dodge == "halves" else False
        )
    if isinstance(roll, ChartRoll):
        return _encounter_stakes(show, show.contestants[me.id], roll.outcome(total))
    return Stakes(-min(total, me.full_hp - me.hp))


def reach(roll: ShowRoll, total: int, luck: int) -> range:
    """The totals that this much Luck can turn a total into, that total among them."""
    if roll.bounded:
        return range(max(roll.dice.low, total - luck), min(roll.dice.high, total + luck) + 1)
    return range(total - luck, total + luck + 1)


@lru_cache(maxsize=4096)
def other_outcomes(roll: ShowRoll, total: int, luck: int) -> list[int]:
    """For each other outcome in reach, the nearest total that gives it, cheapest first."""
    nearest: dict[object, int] = {}
    for moved in sorted(reach(roll, total, luck), key=lambda moved: abs(moved - total)):
        nearest.setdefault(roll.outcome(moved), moved)
    return list(nearest.values())[1:]


def offers(
    show: Show, me: Fighter, rolls: tuple[ShowRoll, ...], totals: tuple[int, ...], most: int
) -> list[Offer]:
    """The bids of up to `most` that do `me` more good than any cheaper one."""
    found = []
    for at, (roll, total) in enumerate(zip(rolls, totals, strict=True)):
        if involves(roll, me.id):
            before = stakes(show, me, roll, total)
            best = before.worth
            for moved in other_outcomes(roll, total, most):
                after = stakes(show, me, roll, moved)
                if after.worth > best:
                    best = after.worth
                    found.append(Offer(at, moved - total, before, after))
    return found


def need(show: Show, me: Fighter, rolls: tuple[ShowRoll, ...], totals: tuple[int, ...]) -> Need:
    """How much it matters that this fighter is asked about their Luck."""
    if not any(
        involves(roll, me.id) and other_outcomes(roll, total, me.luck)
        for roll, total in zip(rolls, totals, strict=True)
    ):
        return Need.OPTION
    worthwhile = offers(show, me, rolls, totals, me.luck)
    return max((_urgency(me, rolls[o.roll], o) for o in worthwhile), default=Need.INVOLVED)


def _urgency(me: Fighter, roll: ShowRoll, offer: Offer) -> Need:
    before, after = offer.before, offer.after
    if after.death < before.death:
        mortal = me.id < FIRST_STALKER and not isinstance(roll, ChartRoll)
        return Need.LIFE if mortal else Need.MATTERS
    # Only trouble is worth a tap: fishing for a better quiet turn is left to "always ask".
    saves = before.harm >= 1 and before.harm - after.harm >= 1
    lands = isinstance(roll, Check) and after.dealt - before.dealt >= 1
    return Need.MATTERS if saves or lands or after.kills > before.kills else Need.INVOLVED
