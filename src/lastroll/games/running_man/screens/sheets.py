"""Contestants' sheets and Stalkers' cards, for printing."""

from lastroll.engine.display.edition import Entry, Sheet, Stat, Track
from lastroll.engine.text import listed
from lastroll.games.running_man.events import ContestantMade, StalkerEntered
from lastroll.games.running_man.pack import Gimmick, Sector
from lastroll.games.running_man.rulebook import ShowRules
from lastroll.games.running_man.rules.fighting import blow_from
from lastroll.games.running_man.setting import a, capital
from lastroll.games.running_man.state import FIRST_STALKER, Show
from lastroll.games.running_man.stats import STAT_NAMES, STATS
from lastroll.games.running_man.view import ContestantView, view
from lastroll.games.running_man.wording import (
    SHORT_STATS,
    TRIGGERS,
    dice_plus,
    power_text,
    signature_text,
    trait_text,
    weakness_text,
    with_count,
)

USES = {
    "strength": "damage you deal",
    "toughness": "damage you ignore",
    "nimbleness": "your dodge",
    "wind": "attacks before a rest",
    "hp": "what keeps you alive",
    "luck": "points to move rolls",
}
BLANK_BOXES = 20


def blank_sheet(rules: ShowRules) -> Sheet:
    return Sheet(
        f"{capital(rules.words.contestant)} · {rules.pack.contestants.points} points",
        "",
        (rules.setting.emblem("contestant"),),
        tuple(Stat(STAT_NAMES[stat], "", USES[stat]) for stat in STATS),
        tuple(Track(label, BLANK_BOXES) for label in ("HP", "Wind", "Luck")),
        tuple(map(Entry, (capital(rules.words.convicted), "Carrying", "Hunted by", "Last words"))),
    )


def sheets(show: Show) -> list[Sheet]:
    return [_filled(show.rules, one) for one in view(show, gm=False).contestants]


def _filled(rules: ShowRules, one: ContestantView) -> Sheet:
    numbers = (one.strength, one.toughness, one.nimbleness, one.full_wind, one.full_hp, one.luck)
    held = [with_count(item.name, item.count) for item in one.items]
    hunter = f"{one.hunter.name} ({one.hunter.title})" if one.hunter else ""
    return Sheet(
        capital(rules.words.contestant),
        one.name,
        (rules.setting.emblem("contestant") if one.alive else "skull",),
        tuple(Stat(STAT_NAMES[s], str(n), USES[s]) for s, n in zip(STATS, numbers, strict=True)),
        (
            Track("HP", one.full_hp, one.full_hp - one.hp),
            Track("Wind", one.full_wind, one.full_wind - one.wind),
            Track("Luck", one.luck),
        ),
        (
            Entry(capital(rules.words.convicted), one.crimes),
            Entry("Carrying", listed(held)),
            Entry("Hunted by", hunter) if one.alive else Entry("Killed by", one.killed_by),
            Entry("Last words", one.last_words),
        ),
        seat=one.id,
    )


def damage_text(rules: ShowRules, id: str) -> str:
    """What a Stalker's attack deals before any house rule, as the rules work it out in a show."""
    weapon = rules.pack.stalkers[id].weapon
    show = Show(rules=rules)
    ContestantMade(0, "", "", rules.stalker_stats[id]).apply(show)
    show.pool.append(id)
    StalkerEntered(id, "", rules.stalker_stats[id], weapon, 0).apply(show)
    blow = blow_from(show, show.stalkers[FIRST_STALKER], weapon, show.contestants[0])
    return dice_plus(blow.dice, blow.amount)


def stalker_card(rules: ShowRules, id: str, roll: str, house: bool) -> Sheet:
    gimmick, build = rules.pack.stalkers[id], rules.stalker_stats[id]
    powers, ours = "; ".join(map(power_text, gimmick.powers)), "; ".join(puzzle(rules, gimmick))
    return Sheet(
        capital(rules.words.stalker) + (f" · roll {roll}" if roll else ""),
        gimmick.name,
        (rules.setting.picture(id), "stalker"),
        (
            *(
                Stat(name, str(n))
                for name, n in zip(SHORT_STATS[:3], build.numbers(), strict=False)
            ),
            Stat("Damage", damage_text(rules, id)),
        ),
        (Track("HP", build.hp), Track("Wind", build.wind), Track("Luck", build.luck)),
        (
            Entry("Weapon", weapon_text(rules, gimmick)),
            Entry("Traits", "; ".join(map(trait_text, gimmick.traits)) or "None"),
            *([Entry("Powers", powers)] if powers else []),
            *([Entry("House", ours)] if ours else []),
        ),
        gimmick.tagline,
        house,
    )


def puzzle(rules: ShowRules, gimmick: Gimmick) -> list[str]:
    """A Stalker's signature move and weakness, where the house rules use them."""
    parts = []
    if rules.house.signatures and (move := gimmick.signature):
        parts.append(f"{move.name}, {TRIGGERS[move.when]} ({signature_text(move)})")
    if rules.house.stunts and gimmick.weakness:
        parts.append(f"weak to {weakness_text(gimmick.weakness)}")
    return parts


def weapon_text(rules: ShowRules, gimmick: Gimmick) -> str:
    weapon = rules.items[gimmick.weapon]
    notes = (
        weapon.note,
        weapon.half_on_dodge and "half on a dodge",
        weapon.dodge and f"dodged at +{weapon.dodge}",
        weapon.ranged and "range" not in weapon.note and "ranged",
        weapon.area and "the Host may add targets",
        weapon.blast and "blast" not in weapon.note and "blast",
    )
    needs, anybody = "needs " if weapon.needs_wind else "", a(rules.words.contestant)
    unbound = f"not {rules.words.bio_coded}" if rules.bio_coded else ""
    once_dropped = (
        weapon.kind,
        (needs or weapon.wind != 1) and f"{needs}{weapon.wind} Wind for {anybody}",
        weapon.single_use and f"one use for {anybody}",
        gimmick.weapon not in (*rules.bio_coded, "fists") and unbound,
    )
    parts = (weapon.name, *notes, *(["never dropped"] if weapon.natural else once_dropped))
    return ", ".join(part for part in parts if part)


def sector_card(rules: ShowRules, sector: Sector) -> Sheet:
    props = (
        f"{one.stunt} ({STAT_NAMES[one.stat]}, {one.kind})" if rules.house.stunts else one.name
        for one in sector.props
    )
    entries = (Entry("Stunts" if rules.house.stunts else "Props", "; ".join(props)),)
    return Sheet(
        capital(rules.words.sector), sector.name, entries=entries, tagline=sector.look, house=True
    )


def blank_card(rules: ShowRules) -> Sheet:
    return Sheet(
        capital(rules.words.stalker),
        "",
        (rules.setting.emblem("stalker"),),
        tuple(map(Stat, (*SHORT_STATS[:3], "Damage"))),
        (Track("HP", 15), Track("Wind", 10), Track("Luck", 10)),
        (Entry("Weapon"), Entry("Traits")),
    )
