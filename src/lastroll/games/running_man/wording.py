"""Short descriptions that buttons, sheets, cards and the story all use."""

import re

from lastroll.engine.dice import Dice
from lastroll.engine.state import GM, NOBODY
from lastroll.engine.talk import open_round
from lastroll.engine.text import clock_face, fill, listed
from lastroll.games.running_man.pack import (
    Effects,
    Encounter,
    Harm,
    Item,
    Option,
    Outcome,
    Power,
    Signature,
    Stunt,
    Trait,
)
from lastroll.games.running_man.rulebook import ShowRules
from lastroll.games.running_man.setting import a, capital
from lastroll.games.running_man.state import Call, Contestant, Show
from lastroll.games.running_man.stats import STAT_NAMES, STATS, Build

SHORT_STATS = ("St", "To", "Nb", "Wi", "HP", "Lk")
_CHECKS = {
    "dodge": ("hit", "dodged"),
    "save": ("full damage", "half damage"),
    "run": ("caught", "got clear"),
    "stunt": ("it backfires", "it works"),
}
_WEAKNESSES = {
    "heavy": "heavy things",
    "sharp": "sharp things",
    "slick": "slippery things",
    "electric": "electricity",
    "height": "heights",
}
TRIGGERS = {
    "arrives": "on arrival",
    "wounded": "once wounded",
    "hits": "after a hit",
    "misses": "after a miss",
    "dies": "when it dies",
}


def topic_name(rules: ShowRules, topic: str) -> str:
    """What the clock is stopped for."""
    words = rules.words
    return {
        "boast": f"A word for {words.viewers}",
        "one_liner": "One-liner",
        **dict.fromkeys(("confession", "slogan", "taunt"), capital(words.interval)),
        **dict.fromkeys(("visitor", "gift"), f"{capital(words.viewers)} vote"),
    }.get(topic, "")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def dice_plus(dice: Dice | None, amount: int) -> str:
    return f"{dice}{signed(amount) if amount else ''}" if dice else str(amount)


def stat_line(build: Build) -> str:
    return " · ".join(f"{name} {n}" for name, n in zip(SHORT_STATS, build.numbers(), strict=True))


def the(thing: Item | Encounter) -> str:
    """Its name, as it stands inside a sentence."""
    name = re.sub("^(The|An?) ", "", thing.name)
    return f"the {name.lower() if name[1:].islower() else name}"


def any_one(item: Item) -> str:
    """Such as `a rock`."""
    return a(the(item).removeprefix("the "))


def with_count(name: str, count: int) -> str:
    return f"{name} × {count}" if count > 1 else name


def wielding(id: str, weapon: Item) -> str:
    return "bare-handed" if id == "fists" else f"with {the(weapon)}"


def item_text(rules: ShowRules, item: Item) -> str:
    """What an item does, such as `+2 damage, 2 Wind`."""
    if item.heals:
        return f"heals {item.heals}"
    base = item.dice or item.strength
    bonus = item.bonus + item.extra_strength
    damage = f"{base or ''}{signed(bonus) if bonus else ''}" or "Strength"
    parts = (
        f"{damage} damage",
        item.half_on_dodge and "half on a dodge",
        item.dodge and f"dodged at +{item.dodge}",
        item.wind != 1 and f"{'needs ' if item.needs_wind else ''}{item.wind} Wind",
        item.kind,
        item.note,
        item.bio_coded and rules.words.bio_coded,
    )
    return ", ".join(part for part in parts if part)


def weakness_text(kind: str) -> str:
    """To follow `weak to`."""
    return _WEAKNESSES.get(kind, kind)


def signature_text(move: Signature) -> str:
    """What a signature move does, such as `+2 damage, disarms`."""
    parts = (
        move.attacks > 1 and f"{move.attacks} attacks",
        move.everyone and "hits everybody",
        move.damage and f"{signed(move.damage)} damage",
        move.dodge and f"dodged at +{move.dodge}",
        *_stalkers_effects(move),
    )
    return ", ".join(part for part in parts if part) or "an ordinary attack"


def _stalkers_effects(effects: Effects) -> list[str]:
    parts = (
        effects.steals and f"steals {effects.steals} Luck",
        effects.winds and f"takes {effects.winds} Wind",
        effects.disarms and "disarms",
        effects.heals and f"heals it {effects.heals} HP",
        effects.drains and "heals it by the HP taken",
    )
    return [part for part in parts if part]


def _damage_text(harm: Harm) -> str:
    soaked = " past Toughness" if harm.past_toughness else ""
    return f"{dice_plus(harm.dice, harm.damage)} damage{soaked}"


def power_effects(power: Power) -> str:
    """What a power does, such as `2d6 damage to its killer`."""
    whom = " to everybody" if power.everyone else " to its killer" if power.when == "dies" else ""
    parts = [_damage_text(power) + whom] if power.hurts else []
    if power.everyone and not parts and (power.steals or power.winds or power.disarms):
        parts = ["reaches everybody"]
    return ", ".join([*parts, *_stalkers_effects(power)])


def power_text(power: Power) -> str:
    """Such as `Thirst: after a hit, heals it by the HP taken`."""
    when = "each turn while wounded" if power.when == "wounded" else TRIGGERS[power.when]
    return f"{power.name}: {when}, {power_effects(power)}"


def casting_text(rules: ShowRules, gimmick: str) -> str:
    """A Stalker's stats and powers, for a person hosting who has to pick one."""
    powers = map(power_text, rules.powers.get(gimmick, ()))
    return " · ".join([stat_line(rules.stalker_stats[gimmick]), *powers])


def result_text(rules: ShowRules, outcome: Outcome) -> str:
    """What comes of a choice, such as `take 1d6 damage and get the rope`."""
    parts = (
        outcome.hurts and f"take {_damage_text(outcome)}",
        outcome.heals and f"regain {outcome.heals} HP",
        outcome.steals and f"lose {outcome.steals} Luck",
        outcome.winds and f"lose {outcome.winds} Wind",
        outcome.disarms and "drop a weapon",
    )
    shared = listed([part for part in parts if part])
    item = rules.items.get(outcome.gives)
    whole = (
        shared and (f"all {shared}" if outcome.everyone else shared),
        item and f"get {the(item)}",
        outcome.summons and f"draw {a(rules.words.stalker)}",
    )
    return listed([part for part in whole if part]) or "come away as you were"


def option_text(rules: ShowRules, option: Option, chance: str = "") -> str:
    """With a check, such as `Strength: 58% to get the rope, or lose 2 Wind`."""
    if not option.check:
        return result_text(rules, option)
    passed, failed = (result_text(rules, option.outcome(passes)) for passes in (True, False))
    return f"{STAT_NAMES[option.check]}: {chance or 'pass'} to {passed}, or {failed}"


def stunt_effects(stunt: Stunt, stuns: bool = True, sets_up: bool = True) -> list[str]:
    """What a stunt does beside damage."""
    effects = (stunt.stuns and stuns and "stun it", stunt.sets_up and sets_up and "set it up")
    return [effect for effect in effects if effect]


def trait_text(trait: Trait) -> str:
    """Such as `Skates (−1 Nb)`."""
    numbers = zip(SHORT_STATS, (getattr(trait, stat) for stat in STATS), strict=True)
    changes = [f"{signed(n)}\N{NO-BREAK SPACE}{name}" for name, n in numbers if n]
    effects = ", ".join([*changes, "flight"] if trait.flies else changes)
    return f"{trait.name} ({effects})" if effects else trait.name


def roll_name(rules: ShowRules, why: str) -> str:
    """What a roll is for."""
    if why in STAT_NAMES:
        return f"{STAT_NAMES[why]} check"
    return {"cache": rules.words.cache, "run": "run for it", "save": "dodge for half"}.get(why, why)


def outcome_text(rules: ShowRules, why: str, outcome: object) -> str:
    if isinstance(outcome, bool):
        return _CHECKS.get(why, ("failed", "passed"))[outcome]
    if isinstance(outcome, str):
        item = rules.items.get(outcome) if why == "cache" else None
        return (item or rules.pack.encounters[outcome]).name
    return f"{outcome} {'HP' if why == 'healing' else 'damage'}"


def cause_text(rules: ShowRules, cause: str, killer: str) -> str:
    """How somebody died, to follow `killed by`."""
    if killer:
        return killer
    if found := rules.pack.encounters.get(cause):
        return the(found)
    if cause == "stunt":
        return "their own stunt"
    return f"{a(rules.words.bio_coded)} weapon" if cause == "bio-code" else rules.words.zone


def fate_text(show: Show, one: Contestant) -> str:
    killer = cause_text(show.rules, one.cause_of_death, one.killer)
    return f"killed by {killer} with {clock_face(show.length - one.died_at)} to go"


def best_at_betting(rules: ShowRules) -> str:
    return rules.setting.either("Best at the bookmaker’s", "Best at betting")


def call_text(show: Show, call: Call) -> str:
    """What a person hosting has called for, such as `2d6 damage to Eli`."""
    name = show.fighter(call.who).name
    return {
        "check": f"a check of {name}’s {STAT_NAMES[call.stat]}",
        "damage": f"{call.damage} damage to {name}",
        "send": f"{a(show.rules.words.stalker)} for {name}",
        "shake-off": f"an escape for {name}",
    }[call.do]


def none_to_drive(show: Show, backstage: int | None = None) -> str:
    """Why a dead player would have to wait for a Stalker, or "" if one is free."""
    if any(stalker.seat == GM for stalker in show.stalkers.values()):
        return ""
    now = "All in play have drivers" if show.stalkers else "None is in play"
    if not ((len(show.pool) if backstage is None else backstage) or show.rigging):
        return f"{now}, and none is left{show.rules.setting.either(' backstage', '')}."
    if show.seating.human_gm:
        return f"{now}, until one is rolled or the Host sends one."
    return f"{now}, until {'the next is sent in' if show.rigging else 'somebody rolls one'}."


def crimes_of(one: Contestant) -> str:
    """To follow `convicted of`."""
    return one.crimes.rstrip(".") or "nothing much"


def record_of(show: Show, one: Contestant) -> str:
    """Such as `convicted of jaywalking`."""
    return f"{show.rules.words.convicted} {crimes_of(one)}"


def invitation(show: Show, seat: int = NOBODY) -> str:
    """The question of the open round, as it is put to one seat or to the room."""
    round = open_round(show)
    asked = show.contestants.get(seat)  # A latecomer may vote before they have a contestant.
    crimes = crimes_of(asked) if asked else "something dreadful"
    stalker = show.fighter(round.about).name if round.about != NOBODY else ""
    return fill(round.question, crimes=crimes, stalker=stalker)
