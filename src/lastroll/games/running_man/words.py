"""Short descriptions that buttons, sheets, cards and the story all use."""

from lastroll.engine.text import listed
from lastroll.games.running_man.pack import Gimmick, Item
from lastroll.games.running_man.rulebook import ShowRules
from lastroll.games.running_man.stats import STAT_NAMES, STATS, Build

_SHORT = ("St", "To", "Nb", "Wi", "HP", "Lk")
_CHECKS = {"dodge": ("hit", "dodged"), "run": ("caught", "got clear")}


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def percent(chance: float) -> str:
    """Never rounded to a certainty that it is not."""
    return f"{chance:.0%}" if chance in (0, 1) else f"{min(0.99, max(0.01, chance)):.0%}"


def stat_line(build: Build) -> str:
    return " · ".join(f"{name} {n}" for name, n in zip(_SHORT, build.numbers(), strict=True))


def item_text(item: Item) -> str:
    """What an item does, such as `+2 damage, 2 Wind`."""
    if item.heals:
        return f"heals {item.heals}"
    base = item.dice or item.strength
    bonus = item.bonus + item.extra_strength
    damage = f"{base or ''}{signed(bonus) if bonus else ''}" or "Strength"
    parts = (
        f"{damage} damage",
        item.half_on_dodge and "half on a dodge",
        item.wind != 1 and f"{item.wind} Wind",
        item.note,
        item.bio_coded and "bio-coded",
    )
    return ", ".join(part for part in parts if part)


def gimmick_text(rules: ShowRules, gimmick: Gimmick) -> str:
    """A Stalker's weapon and traits."""
    parts = []
    if gimmick.weapon != "fists":
        weapon = rules.items[gimmick.weapon]
        parts.append(f"{weapon.name} ({item_text(weapon).removesuffix(', bio-coded')})")
    for trait in gimmick.traits:
        changes = [f"{signed(n)} {STAT_NAMES[s]}" for s in STATS if (n := getattr(trait, s))]
        parts.append(f"{trait.name} ({listed(changes + ['flight'] * trait.flies)})")
    return "; ".join(parts).replace(" ()", "")


def roll_name(why: str) -> str:
    """What a roll is for."""
    if why in STAT_NAMES:
        return f"{STAT_NAMES[why]} check"
    return {"cache": "supply cache", "run": "run for it"}.get(why, why)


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
        return f"the {found.name.lower()}"
    return "a bio-coded weapon" if cause == "bio-code" else "the Zone"
