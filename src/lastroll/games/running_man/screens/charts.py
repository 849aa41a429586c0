"""The charts of the home edition: encounters, gear and Stalkers, with what differs marked."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

from msgspec import Struct, structs

from lastroll.engine.dice import Dice
from lastroll.engine.display.edition import Grid, Row
from lastroll.engine.packs.charts import Chart, rows_of
from lastroll.engine.packs.rulebook import DEFAULT_RULES, read_built_in
from lastroll.engine.text import fill
from lastroll.games.running_man.pack import Encounter, Item
from lastroll.games.running_man.rulebook import ShowRules
from lastroll.games.running_man.screens import sheets
from lastroll.games.running_man.setting import capital
from lastroll.games.running_man.wording import (
    dice_plus,
    item_text,
    option_text,
    power_text,
    trait_text,
    with_count,
)

_EMBLEMS = {
    "nothing": "rest",
    "stalker": "stalker",
    "cache": "cache",
    "damage": "trap",
    "heal": "heart",
    "choice": "dice",
}


@cache
def as_written() -> ShowRules:
    return read_built_in(ShowRules, DEFAULT_RULES)


def dice_in(part: Any) -> Iterator[Dice]:
    """Every throw that some part of a pack calls for."""
    if isinstance(part, Dice):
        yield part
    elif isinstance(part, Struct):
        yield from dice_in(structs.astuple(part))
    elif isinstance(part, dict | tuple):
        for each in part.values() if isinstance(part, dict) else part:
            yield from dice_in(each)


def _rolls(chart: Chart) -> dict[str, str]:
    """The totals that give each result, such as `2, 12`, in the order that they first come."""
    rows = defaultdict(list)
    for row, id in rows_of(chart.by_total()):
        rows[id].append(row.replace("-", "–"))
    return {id: ", ".join(found) for id, found in rows.items()}


def chart(rules: ShowRules, key: str) -> Grid:
    ours: Chart = getattr(rules.pack, key)
    usual = _rolls(getattr(as_written().pack, key))
    rows = []
    for id, roll in _rolls(ours).items():
        name, text = _result(rules, id)
        house = roll != usual.get(id) or (name, text) != _result(as_written(), id)
        found = rules.pack.encounters.get(id)
        like = _EMBLEMS[found.effect] if found else "cache"
        emblems = (id, like) if rules.setting.on_tv else (rules.setting.emblem(like),)
        rows.append(Row(roll, name, text, emblems=emblems, house=house))
    return Grid(str(ours.dice), "Result", tuple(rows))


def _result(rules: ShowRules, id: str) -> tuple[str, str]:
    if item := rules.items.get(id):
        return with_count(item.name, item.count), item_rule(rules, item)
    return rules.pack.encounters[id].name, _encounter(rules, rules.pack.encounters[id])


def item_rule(rules: ShowRules, item: Item) -> str:
    """All that an item does. A button says less, as the software applies the rest itself."""
    weapon = not item.heals
    parts = (
        item_text(rules, item),
        not weapon and item.note,
        weapon and item.needs_wind and item.wind == 1 and "needs 1 Wind",
        weapon and item.ranged and "ranged",
        weapon and item.area and "the Host may add targets",
        weapon and item.blast and f"catches every {rules.words.stalker}",
        item.single_use and ("one use each" if item.count > 1 else "one use"),
    )
    return capital(", ".join(part for part in parts if part)) + "."


def _encounter(rules: ShowRules, found: Encounter) -> str:
    amount = dice_plus(found.dice, found.amount)
    who = f"Every {rules.words.contestant}" if found.everyone else "The roller"
    options = [f"“{one.label}” ({option_text(rules, one)})" for one in found.options]
    return {
        "nothing": "Nothing but scenery.",
        "stalker": "One comes for the roller, unless they have one already.",
        "cache": "The roller may open it, or think better of it.",
        "damage": f"{who} takes {amount} damage, or half on a Nimbleness check."
        + (" Toughness is no help." if found.past_toughness else ""),
        "heal": f"{who} regains {amount} HP.",
        "choice": f"{fill(found.text, name='friend')} Choose: {' or '.join(options)}.".lstrip(),
    }[found.effect]


def stalker_rows(rules: ShowRules) -> dict[str, Row]:
    """In the order of the chart, and then those that are on no row of it."""
    rows = {}
    for id in _rolls(rules.pack.stalker_chart) | rules.pack.stalkers:
        facts, written = _stalker_facts(rules, id), as_written()
        house = id not in written.pack.stalkers or facts != _stalker_facts(written, id)
        rows[id] = Row(*facts, (rules.setting.picture(id), "stalker"), house)
    return rows


def _stalker_facts(rules: ShowRules, id: str) -> tuple[str, str, str, tuple[str, ...]]:
    gimmick = rules.pack.stalkers[id]
    weapon = [sheets.weapon_text(rules, gimmick)] if gimmick.weapon != "fists" else []
    return (
        _rolls(rules.pack.stalker_chart).get(id, ""),
        gimmick.name,
        "; ".join([*weapon, *map(trait_text, gimmick.traits), *map(power_text, gimmick.powers)]),
        (*map(str, rules.stalker_stats[id].numbers()), sheets.damage_text(rules, id)),
    )
