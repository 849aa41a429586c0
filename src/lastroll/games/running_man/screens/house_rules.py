"""The home edition's section on house rules: a paragraph for each that the pack has on."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import structs

from lastroll.engine.display.edition import Grid, Row, Rule
from lastroll.engine.text import counted, listed
from lastroll.games.running_man.pack import Item, Rigging, SetUp, Stunts
from lastroll.games.running_man.rulebook import ShowRules
from lastroll.games.running_man.rules.house import NARROW_ESCAPE_HP
from lastroll.games.running_man.screens import sheets
from lastroll.games.running_man.screens.charts import item_rule
from lastroll.games.running_man.setting import a, capital
from lastroll.games.running_man.stats import STAT_NAMES
from lastroll.games.running_man.wording import dice_plus, signed, stunt_effects, with_count


def house_rules(rules: ShowRules) -> Iterator[Rule | Grid]:
    pack, house, words = rules.pack, rules.house, rules.words
    stalker, a_stalker = words.stalker, capital(a(words.stalker))
    if house.stunts:
        yield from _stunts(stalker, house.stunts, house.set_up)
    elif set_up := house.set_up:
        yield Rule(
            "Set up.",
            f"An action, for {set_up.wind} Wind. Whoever strikes that {stalker} next deals "
            f"+{set_up.damage} damage, and it dodges at +{set_up.dodge}. {a_stalker} can carry "
            f"{counted(set_up.stacks, 'set-up')}.",
        )
    if house.run:
        yield Rule(
            "Run for it.",
            f"An action, for {house.run.wind} Wind. Pass a Nimbleness check"
            + (f", with {house.run.bonus} added to the stat," if house.run.bonus else "")
            + f" and your {stalker} wastes a turn catching up, unless it flies."
            + (" It works once on each." if house.run.once else ""),
        )
    if rest := house.rest:
        healing = f" and {rest.hp} HP" if rest.hp else ""
        whose = f"{capital(a(words.contestant))}’s"
        yield Rule("Breathers.", f"{whose} rest restores {rest.wind} Wind{healing}.")
    if house.signatures and any(one.signature for one in pack.stalkers.values()):
        yield Rule(
            "Signature moves.",
            f"{a_stalker} may have one, for one use. It warns of it as it arrives or ends a turn, "
            "and that is its next attack. A stun, a run or a stunt on its weakness foils it.",
        )
    puzzles = [
        f"{gimmick.name}: {'; '.join(parts)}."
        for gimmick in pack.stalkers.values()
        if (parts := sheets.puzzle(rules, gimmick))
    ]
    if puzzles:
        yield Rule(f"Know your {stalker}.", " ".join(puzzles))
    if house.gifts and (gifts := [item for item in pack.items.values() if item.gift]):
        yield Rule(
            rules.setting.either("Sponsors.", "Gifts."),
            f"Everyone starts with a gift. Three times {a(words.show)}, the room votes on who gets "
            f"another, with {house.gifts.heals} HP. {_gifts(rules, gifts)}",
        )
    if house.rigging:
        yield Rule(
            rules.setting.either("Rigging.", "No respite."),
            "A turn is quiet if its roller meets nothing and is not hunted. After enough in a row, "
            f"{a(stalker)} comes for the healthiest unhunted {words.contestant}; the Host never "
            f"runs out. {a_stalker}’s damage starts as shown, and grows while it keeps one quarry, "
            "counting everyone’s turns.",
        )
        yield Grid(
            "",
            "Party",
            tuple(
                Row("", party, "", (str(row.quiet_turns), signed(row.damage), str(row.rises_every)))
                for party, row in _by_party(house.rigging)
            ),
            ("Quiet turns", "Damage", "Turns per +1"),
        )
    if ratings := house.ratings:
        feat = "stunt that works" if house.stunts else "set-up" if house.set_up else ""
        yield Rule(
            f"{capital(words.ratings)}.",
            f"A second prize, open to the dead. Score {ratings.damage} for each HP that you deal, "
            + (f"{ratings.set_up} for a {feat}, " if feat else "")
            + (f"{ratings.invention} more if you invented it, " if house.stunts else "")
            + (f"{ratings.talk} for words that the room likes, " if ratings.talk else "")
            + f"{ratings.narrow_escape} for living through a hit with {NARROW_ESCAPE_HP} HP or "
            f"less, and {ratings.luck_for_others} for each Luck spent on others’ rolls.",
        )


def _stunts(stalker: str, stunts: Stunts, set_up: SetUp | None) -> Iterator[Rule]:
    yield Rule(
        "Stunts.",
        "An action, if you have any Wind. Say what you do with the scenery, and check a starting "
        f"stat, counting {stunts.best} at most. Nobody dodges, and Toughness soaks nothing. "
        f"A stun costs {a(stalker)} its attack, but works only once. "
        + (
            f"A set-up gives the next attack +{set_up.damage} damage, dodged at +{set_up.dodge}, "
            f"and it can carry {set_up.stacks}. "
            if set_up
            else ""
        )
        + f"A prop or a gift that it is weak to deals {stunts.weakness} more.",
    )
    each = (
        f"{STAT_NAMES[stat]}, for {stunt.wind} Wind: "
        + listed([f"deal {dice_plus(stunt.dice, stunt.damage)}", *stunt_effects(stunt)])
        + f", or lose {stunt.backfire} HP."
        for stat, stunt in stunts.stats.items()
    )
    yield Rule("Pick your stunt.", " ".join(each))


def _gifts(rules: ShowRules, gifts: list[Item]) -> str:
    """Those that play alike are listed together."""
    alike = defaultdict(list)
    for item in gifts:
        alike[item_rule(rules, structs.replace(item, kind=""))].append(
            with_count(item.name, item.count) + (f" ({item.kind})" if item.kind else "")
        )
    return " ".join(f"{', '.join(names)}: {text}" for text, names in alike.items())


def _by_party(rigging: tuple[Rigging, ...]) -> Iterator[tuple[str, Rigging]]:
    rows = sorted(rigging, key=lambda row: row.contestants)
    for row, following in zip(rows, [*rows[1:], None], strict=True):
        alone = following and following.contestants == row.contestants + 1
        yield str(row.contestants) + ("" if alone else "+"), row
