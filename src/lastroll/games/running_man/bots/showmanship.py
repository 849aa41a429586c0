"""How a veteran prices its actions where there are stunts, in HP saved."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct, structs

from lastroll.engine.state import NOBODY
from lastroll.games.running_man import odds, stakes
from lastroll.games.running_man.moves import (
    GRAB_ROCK,
    REST,
    RUN,
    Move,
    can_run,
    can_set_up,
    can_wield,
    reaches,
    weapons_of,
)
from lastroll.games.running_man.pack import Stunt
from lastroll.games.running_man.rolls import Blow
from lastroll.games.running_man.rulebook import ShowRules
from lastroll.games.running_man.rules import house, stunts
from lastroll.games.running_man.rules.fighting import (
    blow_from,
    exhausted_after,
    fatal_loss,
    hp_regained,
    wind_regained,
)
from lastroll.games.running_man.state import Contestant, Show, Stalker
from lastroll.games.running_man.stats import Stat

# Found by simulation.
ROUNDS = 3.0  # of a Stalker's attacks, that killing it is counted as saving
GLORY = 2.6  # HP, for any kill, so that with nothing to lose a veteran fights
FOLLOW_UP = 0.6  # the chance that a set-up is put to use
WIND = 0.3  # HP, for a point of it
EXHAUSTION = 0.6  # HP, beside what it does to the next dodge
PROP = 0.01  # HP: all else being equal, a prop makes better television
FRAILTY = 2.0  # what an HP of one's own is worth, to somebody down to half
SCRATCH = 0.2  # and to somebody who is not, since rests bring it back
REARM = 1.5  # HP, for a real weapon, to somebody with none


class _Attempt(Struct, frozen=True, gc=False):
    """A stunt as one contestant would try it now, on any Stalker."""

    stunt: Stunt
    works: float  # its chance
    cost: float


class _Target(Struct, frozen=True):
    """A Stalker, with what killing it, stopping its next attack and setting it up are worth."""

    stalker: Stalker
    kill: float
    threat: float
    set_up: float


class Sizing:
    """One contestant's view of the fight, as their action comes up."""

    def __init__(self, show: Show, me: Contestant) -> None:
        self.show, self.me = show, me
        turns_each = show.turns_left / len(show.living())
        self.rounds = min(ROUNDS, turns_each)
        self.weapons = list(dict.fromkeys(weapons_of(show, me)))
        self.an_hp = FRAILTY if me.hp <= me.full_hp / 2 else SCRATCH
        # Wind that there is no time to spend costs nothing.
        self.a_wind = WIND if me.wind < 2 * turns_each else 0
        self.props = show.props
        self._threats: dict[tuple[int, bool], float] = {}

    def options(self) -> Iterator[tuple[float, Move]]:
        show, me = self.show, self.me
        yield self.a_wind * wind_regained(show, me) + self.an_hp * hp_regained(show, me), REST
        if not self.weapons:
            yield WIND, GRAB_ROCK
            yield from (
                (REARM, Move("pick-up", id)) for id in show.floor if id not in show.rules.bio_coded
            )
        if (run := show.rules.house.run) and can_run(show, me) and self.danger():
            danger = self.danger(exhausted_after(me, run.wind))
            yield odds.run_chance(show, me, run) * danger - self._effort(run.wind), RUN
        if not show.stalkers:
            return
        weapons = [id for id in self.weapons or ["fists"] if can_wield(show, me, id)]
        attempts = self._attempts() if me.wind else {}
        for stalker in show.stalkers.values() if weapons or attempts else ():
            yield from self._against(self._target(stalker), weapons, attempts)

    def best_stat(self, stalker: Stalker) -> Stat:
        target, attempts = self._target(stalker), self._attempts()
        worth = self._stunts(target, attempts)
        return max(worth, key=worth.__getitem__)

    def danger(self, exhausted: bool = False) -> float:
        """What the next attack of the contestant's own Stalker will cost them."""
        hunter = self.show.stalkers.get(self.me.hunter)
        if not hunter or hunter.stunned or hunter.outrun:
            return 0
        return self._threat(hunter, exhausted)

    def _attempts(self) -> dict[Stat, _Attempt]:
        show, me, attempts = self.show, self.me, {}
        fatal = fatal_loss(show, me)
        for stat, stunt in stunts.stunts_by_stat(show).items():
            works = odds.pass_chance(*stunts.difficulty(show, me, stat))
            loss = stakes.A_LIFE if stunt.backfire >= fatal else stunt.backfire * self.an_hp
            cost = (1 - works) * loss + self._effort(stunt.wind)
            attempts[stat] = _Attempt(stunt, works, cost)
        return attempts

    def _target(self, stalker: Stalker) -> _Target:
        show = self.show
        threat = self._threat(stalker, show.contestants[stalker.quarry].exhausted)
        kill, gain = GLORY + threat * self.rounds, 0.0
        in_reach = [id for id in self.weapons or ["fists"] if reaches(show, id, stalker)]
        if (set_up := show.rules.house.set_up) and can_set_up(show, stalker) and in_reach:
            now = blow_from(show, self.me, in_reach[-1], stalker)
            then = structs.replace(
                now,
                amount=now.amount + set_up.damage,
                dodge_penalty=now.dodge_penalty + set_up.dodge,
            )
            gain = self._progress(stalker, then) - self._progress(stalker, now)
        return _Target(stalker, kill, threat, kill * gain * FOLLOW_UP)

    def _against(
        self, target: _Target, weapons: list[str], attempts: dict[Stat, _Attempt]
    ) -> Iterator[tuple[float, Move]]:
        show, stalker = self.show, target.stalker
        for id in weapons:
            if reaches(show, id, stalker):
                worth = target.kill * self._progress(stalker, blow_from(show, self.me, id, stalker))
                effort = self._effort(show.rules.items[id].wind)
                yield worth - effort, Move("attack", id, stalker.id)
        if not attempts:
            return
        own, weakness = self._stunts(target, attempts), house.weakness(show, stalker)
        for prop in self.props:
            worth = own[prop.stat]
            if prop.kind == weakness:
                worth = self._stunts(target, {prop.stat: attempts[prop.stat]}, weakness)[prop.stat]
            yield worth + PROP, Move("stunt", prop.name, stalker.id)
        yield max(own.values()), Move("stunt", "", stalker.id)

    def _stunts(
        self, target: _Target, attempts: dict[Stat, _Attempt], weakness: str = ""
    ) -> dict[Stat, float]:
        """What each attempt is worth, with a prop of the kind that is its `weakness` or without."""
        show, stalker, worth = self.show, target.stalker, {}
        extra, fatal = house.weak_spot(show, stalker, weakness), fatal_loss(show, stalker) or 1
        progress = _progress_of_stunts(show.rules, extra, stalker.toughness, fatal)
        for stat, attempt in attempts.items():
            gain = target.kill * progress[stat]
            if attempt.stunt.stuns and stunts.can_stun(stalker):
                gain += target.threat
            elif weakness and stalker.signature == "warned":
                gain += target.threat / 2
            if attempt.stunt.sets_up:
                gain += target.set_up
            worth[stat] = attempt.works * min(gain, target.kill + target.threat) - attempt.cost
        return worth

    def _progress(self, stalker: Stalker, blow: Blow) -> float:
        """The share of a kill that a blow can be expected to be."""
        show, fatal = self.show, fatal_loss(self.show, stalker) or 1
        dodges = 0.0
        if blow.dodge != "nothing":
            dodges = odds.dodge_chance(show, stalker, blow, stalker.id)
        if blow.dice or blow.dodge == "halves":
            return odds.risk(show, stalker, blow, dodges).lost / fatal
        return (1 - dodges) * min(1, blow.hp_lost(0, False, stalker.toughness) / fatal)

    def _threat(self, stalker: Stalker, exhausted: bool) -> float:
        """What a Stalker's next attack will cost its quarry, who is exhausted or not."""
        if (key := (stalker.id, exhausted)) not in self._threats:
            show, quarry = self.show, self.show.contestants[stalker.quarry]
            blow = blow_from(show, stalker, stalker.weapon, quarry)
            move = house.wound_up(show, stalker)
            attacks = move.attacks + move.everyone if move else 1
            self._threats[key] = stakes.danger(show, quarry, blow, exhausted) * attacks
        return self._threats[key]

    def _effort(self, wind: int) -> float:
        """What spending this much Wind costs, with the dodge that follows it."""
        if not exhausted_after(self.me, wind):
            return self.a_wind * wind
        return self.a_wind * wind + (self.danger(exhausted=True) - self.danger() + EXHAUSTION)


def stat_and_kind(show: Show, me: Contestant, stunt: Move) -> tuple[Stat, str]:
    """Those of a stunt's prop. An invention has no kind, and tests what a veteran would pick."""
    if prop := stunts.prop_called(show, stunt.item):
        return prop.stat, prop.kind
    return Sizing(show, me).best_stat(show.stalkers[stunt.target]), ""


@lru_cache(maxsize=1024)
def _progress_of_stunts(
    rules: ShowRules, weak_spot: int, toughness: int, fatal: int
) -> dict[Stat, float]:
    """The share of a kill that each stat's stunt is, if it works."""
    assert rules.house.stunts
    shares = {}
    for stat, stunt in rules.house.stunts.stats.items():
        landed, _ = odds.harm(rules, stunts.stunt_blow(stunt, weak_spot, NOBODY), toughness, fatal)
        shares[stat] = landed.lost / fatal
    return shares
