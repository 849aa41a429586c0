"""The chances of a blow, found by running the real rule on the exact driver."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import Any, Generic, NamedTuple, Self, TypeVar

from msgspec import Struct, structs

from lastroll.engine.drivers.exact import chances, outcome_chances
from lastroll.engine.play import Play
from lastroll.engine.state import NOBODY
from lastroll.games.running_man.events import ContestantMade
from lastroll.games.running_man.pack import LARGEST_NUMBER, Run, Trigger
from lastroll.games.running_man.rolls import TWO_D6, Blow, Check, StuntCheck
from lastroll.games.running_man.rulebook import ShowRules
from lastroll.games.running_man.rules import effects, fighting, house, signatures
from lastroll.games.running_man.rules.encounters import cache_roll
from lastroll.games.running_man.state import Fighter, Show, Stalker
from lastroll.games.running_man.stats import Build

Chance = TypeVar("Chance", Fraction, float)
Body = tuple[int, int, bool]  # Toughness, Nimbleness, and whether exhausted
Sequels = tuple[tuple[Blow, ...], tuple[Blow, ...]]  # of an attack that misses, and one that hits

MOST_TOTALS = 24  # of damage dice that are followed through the rule itself


class Forecast(Struct, Generic[Chance], frozen=True):
    """The chance of each HP loss, least first, after Toughness and not capped at HP."""

    losses: dict[int, Chance]
    hurts: float
    average: float

    @classmethod
    def of(cls, losses: Mapping[int, Chance]) -> Self:
        in_order = dict(sorted(losses.items()))
        average = sum(lost * float(chance) for lost, chance in in_order.items())
        return cls(in_order, 1 - float(losses.get(0, 0)), average)

    def at_least(self, hp: int) -> float:
        return sum(float(chance) for lost, chance in self.losses.items() if lost >= hp)


class Risk(NamedTuple):
    """The HP that somebody can expect to lose, and their chance of dying."""

    lost: float
    death: float


def forecast(show: Show, attacker: Fighter, weapon: str, target: Fighter) -> Forecast[Fraction]:
    return forecast_blow(show, fighting.blow_from(show, attacker, weapon, target), target)


def forecast_blow(show: Show, blow: Blow, target: Fighter) -> Forecast[Fraction]:
    return _forecast(show.rules, structs.replace(blow, by=NOBODY), *_body(target))


def _body(fighter: Fighter) -> Body:
    return fighter.toughness, fighter.nimbleness, fighter.exhausted


@lru_cache(maxsize=4096)
def _forecast(
    rules: ShowRules, blow: Blow, toughness: int, nimbleness: int, exhausted: bool
) -> Forecast[Fraction]:
    # A stand-in who cannot die takes the blow alone, so one answer serves every like target.
    show = Show(rules=rules)
    ContestantMade(0, "", "", Build(0, toughness, nimbleness, 0, LARGEST_NUMBER**2, 0)).apply(show)
    show.contestants[0].exhausted = exhausted

    def take_it(show: Show, play: Play) -> int:
        return fighting.strike(show, play, blow, show.contestants[0], [show.contestants[0]])[0]

    is_wide = blow.dice and len(blow.dice.ways) > MOST_TOTALS
    return Forecast.of(_summed(show, blow) if is_wide else chances(show, take_it))


def _summed(show: Show, blow: Blow) -> dict[int, Fraction]:
    """The same chances, for dice too large to run the rule for each total while tables wait."""
    assert blow.dice
    victim, ways_to = show.contestants[0], Counter[int]()
    penalty = fighting.dodge_penalty(show, blow, victim, victim.id)
    dodge = Check(TWO_D6, NOBODY, "", NOBODY, victim.nimbleness, penalty)
    for passed, chance in outcome_chances(dodge).items():
        helps, in_36 = blow.dodge if passed else "nothing", int(chance * 36)
        for total, ways in blow.dice.ways.items():
            lost = blow.hp_lost(total, helps == "halves", victim.toughness)
            ways_to[0 if helps == "negates" else lost] += ways * in_36
    out_of = ways_to.total()
    return {lost: Fraction(ways, out_of) for lost, ways in ways_to.items()}


@lru_cache(maxsize=256)
def pass_chance(target: int, penalty: int = 0) -> float:
    """The chance of passing a check."""
    return float(outcome_chances(Check(TWO_D6, NOBODY, "", NOBODY, target, penalty)).get(True, 0))


def check_chance(show: Show, stat: int, exhausted: bool) -> float:
    return pass_chance(stat, fighting.check_penalty(show, exhausted))


def run_chance(show: Show, me: Fighter, run: Run) -> float:
    return check_chance(show, me.nimbleness + run.bonus, fighting.exhausted_after(me, run.wind))


def dodge_chance(show: Show, victim: Fighter, blow: Blow, aimed_at: int) -> float:
    return pass_chance(victim.nimbleness, fighting.dodge_penalty(show, blow, victim, aimed_at))


def _once_dodged(rules: ShowRules, blow: Blow, dodged: bool, toughness: int) -> dict[int, Fraction]:
    # A stand-in with this much Nimbleness, or this little, has the one result.
    nimbleness = LARGEST_NUMBER if dodged else -LARGEST_NUMBER
    return _forecast(rules, blow.bare(), toughness, nimbleness, False).losses


@lru_cache(maxsize=4096)
def harm(rules: ShowRules, blow: Blow, toughness: int, fatal: int) -> tuple[Risk, Risk]:
    """What a blow does if its dodge is failed, and if it is passed."""
    hit, missed = (_once_dodged(rules, blow, dodged, toughness) for dodged in (False, True))
    return _capped(hit, fatal), _capped(missed, fatal)


def _capped(losses: dict[int, Fraction], fatal: int) -> Risk:
    """Overkill counts for nothing, or Luck would be offered to those who die either way."""
    out_of = lcm(*(chance.denominator for chance in losses.values()))  # Adding fractions is slow.
    ways = [(min(fatal, lost), out_of // p.denominator * p.numerator) for lost, p in losses.items()]
    dying = sum(count for lost, count in ways if lost == fatal)
    return Risk(sum(lost * count for lost, count in ways) / out_of, dying / out_of)


def risk(show: Show, victim: Fighter, blow: Blow, dodges: float) -> Risk:
    """What a blow does to a victim with this chance of dodging.

    Bots ask this of many builds, so the two results of the dodge are each worked out only once.
    """
    hit, missed = harm(show.rules, blow.bare(), victim.toughness, fighting.fatal_loss(show, victim))
    if not dodges:
        return hit
    return Risk(
        hit.lost + (missed.lost - hit.lost) * dodges,
        hit.death + (missed.death - hit.death) * dodges,
    )


def power_blows(show: Show, stalker: Stalker, *triggers: Trigger) -> tuple[Blow, ...]:
    """The damage that these of a Stalker's triggers set off."""
    powers = show.rules.powers_on(stalker.gimmick, *triggers)
    return tuple(effects.blow_of(show, power) for power in powers if power.hurts)


def blows_after(show: Show, stalker: Stalker) -> Sequels:
    """The damage that a Stalker's powers add to its attack."""
    missed, hit = (
        power_blows(show, stalker, *signatures.turn_triggers(lost, stalker.hp < stalker.full_hp))
        for lost in (0, 1)
    )
    return missed, hit


def risk_of_all(show: Show, victim: Fighter, blows: Sequence[Blow], lost: int = 0) -> Risk:
    """What some blows do, one after another, to a victim who has just lost this many HP."""
    fatal = fighting.fatal_loss(show, victim)
    if lost >= fatal:
        return Risk(fatal, 1)
    more, death = _risk_of_all(show.rules, tuple(blows), _body(victim), fatal - lost)
    return Risk(lost + more, death)


@lru_cache(maxsize=8192)
def _risk_of_all(rules: ShowRules, blows: tuple[Blow, ...], body: Body, fatal: int) -> Risk:
    totals = _added_up(rules, blows, body).items()
    expected = sum(min(fatal, total) * chance for total, chance in totals)
    death = sum(chance for total, chance in totals if total >= fatal)
    return Risk(round(expected, 9), round(death, 9))


@lru_cache(maxsize=256)
def _added_up(rules: ShowRules, blows: tuple[Blow, ...], body: Body) -> dict[int, float]:
    """The chance of each total of HP lost to some blows."""
    totals = {0: 1.0}
    for blow in blows:
        losses = [(n, float(chance)) for n, chance in _forecast(rules, blow, *body).losses.items()]
        before, totals = totals, defaultdict(float)
        for so_far, chance in before.items():
            for more, further in losses:
                totals[so_far + more] += chance * further
    return totals


def risk_with_powers(
    show: Show, stalker: Stalker, quarry: Fighter, blow: Blow, dodges: float
) -> tuple[Risk, float]:
    """What an attack does, with the powers that follow it; and its chance of being a hit."""
    after = blows_after(show, stalker)
    expected = death = hits = 0.0
    for dodged, share in ((True, dodges), (False, 1 - dodges)):
        for lost, chance in _once_dodged(show.rules, blow, dodged, quarry.toughness).items():
            found, weight = risk_of_all(show, quarry, after[lost > 0], lost), share * chance
            expected += weight * found.lost
            death += weight * found.death
            hits += weight * (lost > 0)
    return Risk(round(expected, 9), round(death, 9)), round(hits, 9)


def forecast_with_powers(
    show: Show, attacker: Fighter, weapon: str, target: Fighter
) -> Forecast[Fraction] | Forecast[float]:
    """An attack's forecast, with all of a Stalker's signature move and the powers that follow."""
    if not isinstance(attacker, Stalker):
        return forecast(show, attacker, weapon, target)
    move, after = house.wound_up(show, attacker), blows_after(show, attacker)
    blow = structs.replace(fighting.blow_from(show, attacker, weapon, target), by=NOBODY)
    blows = (blow,) * (move.attacks if move else 1)
    if not (blows[1:] or any(after)):
        return forecast_blow(show, blow, target)
    return _followed(show.rules, blows, after, _body(target), fighting.fatal_loss(show, target))


@lru_cache(maxsize=256)
def _followed(
    rules: ShowRules, first: tuple[Blow, ...], after: Sequels, body: Body, fatal: int
) -> Forecast[float]:
    losses: dict[int, float] = defaultdict(float)
    for lost, chance in _added_up(rules, first, body).items():
        blows = after[lost > 0] if lost < fatal else ()
        for more, further in _added_up(rules, blows, body).items():
            losses[lost + more] += chance * further
    return Forecast.of(losses)


def stunt_odds(show: Show, roll: StuntCheck) -> tuple[float, Forecast[Fraction]]:
    """The chance that a stunt works, and the HP that it then takes."""
    dealt = forecast_blow(show, roll.lands, show.fighter(roll.stalker))
    return pass_chance(roll.target, roll.penalty), dealt


def cache_chances(show: Show) -> dict[Any, Fraction]:
    """The chance of each row of the cache chart, by its id."""
    return outcome_chances(cache_roll(show, NOBODY))
