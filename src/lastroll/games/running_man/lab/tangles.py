"""Exact duels in which what one fighter does turns on how the dice fell for the other.

A signature move or a power does that, and so does a rest that heals. Both fighters' HP are then
followed together. Each part of a round is run on the exact driver with HP left out, so that one
run serves every pair of HP.
"""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from math import lcm

from lastroll.engine.drivers.exact import MOST_BITS, MOST_WORK, TOO_MANY, chances
from lastroll.engine.errors import TooLarge
from lastroll.engine.play import Play
from lastroll.engine.questions import Bot
from lastroll.engine.state import GM, Snapshots
from lastroll.games.running_man.events import StalkerKilled
from lastroll.games.running_man.rules import house
from lastroll.games.running_man.rules.actions import (
    contestant_acts,
    hold_bio_coded,
    stalker_takes_turn,
)
from lastroll.games.running_man.rules.fighting import fatal_loss
from lastroll.games.running_man.rules.signatures import use_due_powers
from lastroll.games.running_man.state import FIRST_STALKER, Show

UNKILLABLE = 10**9
MOST_RUNS = 30_000  # of the rules: a second or two

Part = Callable[[Show, Play], None]
# All of a show but its HP; and the contestant's and the Stalker's, or the change in them.
Position = tuple[bytes, int, int]


def is_tangled(show: Show, weapon: str) -> bool:
    rules, stalker = show.rules, show.stalkers[FIRST_STALKER]
    recovers = rules.items[weapon].needs_wind and rules.house.rest and rules.house.rest.hp
    return bool(stalker.gimmick in rules.powers or house.signature(show, stalker) or recovers)


def _arrival(show: Show, play: Play) -> None:
    house.wind_up(show, play, show.stalkers[FIRST_STALKER], "arrives")
    use_due_powers(show, play)


def _grip(show: Show, play: Play) -> None:
    hold_bio_coded(show, play, show.contestants[0])


def _action(show: Show, play: Play) -> None:
    contestant_acts(show, play, show.contestants[0])


def _reply(show: Show, play: Play) -> None:
    stalker_takes_turn(show, play, show.stalkers[FIRST_STALKER])


def _death(show: Show, play: Play) -> None:
    play.emit(StalkerKilled(FIRST_STALKER, 0))
    use_due_powers(show, play)


def tangled_duel(
    show: Show, bot: Bot[Show], players: int, rounds: int
) -> tuple[Fraction, Fraction, Fraction]:
    """The chances that the contestant wins, dies, or neither. To die with the Stalker is to die."""
    fight = _Fight(show, bot)
    fight.advance(_arrival)
    for round in range(rounds):
        if not fight.ways:
            break
        fight.advance(_grip)
        fight.advance(_action)
        # Turns count only toward a Stalker's rising damage, so those between rises are alike.
        turns, rigging = round * players, show.rigging
        fight.advance(_reply, turns - turns % rigging.rises_every if rigging else 0)
    fight.ways = fight.felled
    fight.advance(_death)
    wins, dies = (Fraction(ways, fight.out_of) for ways in (sum(fight.ways.values()), fight.dies))
    return wins, dies, 1 - wins - dies


class _Fight:
    """The ways to reach each position, over one denominator. HP are those that it takes to kill."""

    def __init__(self, show: Show, bot: Bot[Show]) -> None:
        self.snapshots, self.bots = Snapshots(show), {0: bot, GM: bot}
        me, stalker = show.contestants[0], show.stalkers[FIRST_STALKER]
        self.full = fatal_loss(show, me), fatal_loss(show, stalker)
        self.ways: dict[Position, int] = {(self._without_hp(show), *self.full): 1}
        self.felled: dict[Position, int] = {}  # the Stalker has fallen, and may yet explode
        self.dies, self.out_of = 0, 1
        self.known: dict[tuple[Part, bytes, bool, int], dict[Position, Fraction]] = {}
        self.runs = self.work = 0

    def advance(self, part: Part, turns: int = 0) -> None:
        my_full, its_full = self.full
        scenes = {(scene, its < its_full) for scene, _, its in self.ways}
        odds = {key: self._odds(part, *key, turns) for key in scenes}
        common = lcm(*(chance.denominator for each in odds.values() for chance in each.values()))
        weights = {
            key: [(*change, int(chance * common)) for change, chance in each.items()]
            for key, each in odds.items()
        }
        self.dies, self.out_of = self.dies * common, self.out_of * common
        felled = defaultdict(int, {at: ways * common for at, ways in self.felled.items()})
        reached: dict[Position, int] = defaultdict(int)
        for (scene, mine, its), ways in self.ways.items():
            changes = weights[scene, its < its_full]
            self.work += len(changes)
            if self.work > MOST_WORK or self.out_of.bit_length() > MOST_BITS:
                raise TooLarge(TOO_MANY)
            for after, my_change, its_change, weight in changes:
                left = min(my_full, mine + my_change)
                if left <= 0:
                    self.dies += ways * weight
                elif its + its_change <= 0:
                    felled[after, left, 1] += ways * weight
                else:
                    reached[after, left, min(its_full, its + its_change)] += ways * weight
        self.ways, self.felled = reached, felled

    def _odds(
        self, part: Part, scene: bytes, wounded: bool, turns: int
    ) -> dict[Position, Fraction]:
        key = part, scene, wounded and part is _reply, turns
        if key not in self.known:
            show = self.snapshots.thaw(scene)
            show.turns = turns
            if wounded:
                show.stalkers[FIRST_STALKER].full_hp = 2 * UNKILLABLE
            self.known[key] = chances(show, lambda *run: self._run(part, *run), self.bots)
        return self.known[key]

    def _run(self, part: Part, show: Show, play: Play) -> Position:
        self.runs += 1
        if self.runs > MOST_RUNS:
            raise TooLarge(TOO_MANY)
        part(show, play)
        changes = (show.fighter(id).hp - UNKILLABLE for id in (0, FIRST_STALKER))
        my_change, its_change = changes
        return self._without_hp(show), my_change, its_change

    def _without_hp(self, show: Show) -> bytes:
        """With all else that does not bear on the fight made alike, so that positions merge."""
        me, stalker = show.contestants[0], show.fighter(FIRST_STALKER)
        me.hp, me.full_hp = UNKILLABLE, 2 * UNKILLABLE
        stalker.hp = stalker.full_hp = UNKILLABLE
        me.ratings = show.turns = show.bled_on = 0
        return self.snapshots.freeze(show)
