"""The duel written a second time, in icepool, from the rules page and not from our code."""

from functools import cache
from typing import NamedTuple

import icepool
from icepool import Die, d6


class Weapon(NamedTuple):
    damage: Die | int | None = None  # in place of Strength
    bonus: int = 0
    wind: int = 1
    halves: bool = False
    uses: int = -1  # for ever
    shocks: bool = False


WEAPONS = {
    "fists": Weapon(),
    "knife": Weapon(bonus=1),
    "rebar": Weapon(bonus=2, wind=2),
    "chain-saw": Weapon(3 @ d6, wind=3),
    "micro-bombs": Weapon(3 @ d6, uses=3),
    "grenades": Weapon(4 @ d6, halves=True, shocks=True),
}

# St, To, Nb, Wi, HP, and what each attacks with.
STALKERS = {
    "ice-man": ((7, 8, 6, 9, 10), Weapon(bonus=3)),
    "bat-man": ((7, 7, 8, 9, 10), Weapon(bonus=2)),
    "road-warrior": ((7, 8, 8, 9, 10), Weapon(bonus=1)),
    "burner": ((7, 7, 7, 9, 10), Weapon(10, halves=True)),
    "chainsaw-warrior": ((7, 7, 7, 9, 10), Weapon(3 @ d6)),
    "olympian": ((8, 8, 8, 10, 15), Weapon()),
    "strongman": ((9, 8, 7, 10, 10), Weapon()),
    "bomber": ((7, 7, 7, 9, 10), Weapon(4 @ d6, halves=True)),
    "slasher": ((8, 8, 7, 9, 15), Weapon()),
    "giant": ((8, 9, 5, 6, 17), Weapon()),
    "parkour": ((7, 6, 10, 10, 10), Weapon()),
}


def hp_lost(weapon, strength, toughness, nimbleness):
    def lost(dodge, damage):
        if dodge <= nimbleness:
            damage = damage // 2 if weapon.halves else 0
        return max(0, damage - toughness)

    damage = strength + weapon.bonus if weapon.damage is None else weapon.damage
    return icepool.map(lost, 2 @ d6, damage).simplify()


def duel(stalker, build, weapon, rounds=20):
    """The chances that the contestant wins, dies, and does neither."""
    strength, toughness, nimbleness, wind, hp, _ = map(int, build.split(","))
    (its_strength, its_toughness, its_nimbleness, its_wind, its_hp), its_weapon = STALKERS[stalker]
    held = WEAPONS[weapon]

    @cache
    def dealt(armed):
        return hp_lost(held if armed else Weapon(), strength, its_toughness, its_nimbleness)

    @cache
    def taken(exhausted):
        return hp_lost(its_weapon, its_strength, toughness, nimbleness - 2 * exhausted)

    won, dead = (1, 0, 0, 0, 0), (0, 1, 0, 0, 0)

    def one_round(hp, its_hp, wind, its_wind, uses):
        """A Wind of -1 is exhaustion."""
        if not (hp and its_hp):
            return hp, its_hp, wind, its_wind, uses
        wind = max(-1, wind - (held.wind if uses else 1))
        next_wind, next_uses = its_wind - 1 if its_wind else 1, uses - (uses > 0)

        def after(shock, hit, hurt):
            if shock >= hp:
                return dead
            if hit >= its_hp:
                return won
            if shock + hurt >= hp:
                return dead
            return hp - shock - hurt, its_hp - hit, wind, next_wind, next_uses

        shock, hurt = d6 if held.shocks else 0, taken(wind < 0) if its_wind else 0
        return icepool.map(after, shock, dealt(uses != 0), hurt)

    start = Die([(hp, its_hp, wind, its_wind, held.uses)])
    end = start.map(one_round, star=True, repeat=rounds)
    wins, dies = end.probability(won), end.probability(dead)
    return wins, dies, 1 - wins - dies
