"""The home edition of The Running Man, in our own words, made from the pack in force.

Anything that differs from `as-written` is marked as a house rule.
"""

from collections.abc import Iterable, Iterator

from lastroll.engine.display.edition import Edition, Grid, Row, Rule, Section
from lastroll.engine.state import Pace
from lastroll.engine.text import listed
from lastroll.games.running_man.pack import ShowPack
from lastroll.games.running_man.rulebook import ShowRules
from lastroll.games.running_man.screens import sheets
from lastroll.games.running_man.screens.charts import (
    as_written,
    chart,
    dice_in,
    item_rule,
    stalker_rows,
)
from lastroll.games.running_man.screens.house_rules import house_rules
from lastroll.games.running_man.setting import a, capital
from lastroll.games.running_man.stats import STAT_NAMES, STATS
from lastroll.games.running_man.wording import SHORT_STATS, any_one, stat_line, with_count


def edition(rules: ShowRules, pace: Pace) -> Edition:
    pack, written = rules.pack, as_written().pack
    stalkers, words, setting = stalker_rows(rules), rules.words, rules.setting
    emblem, a_kind = setting.emblem, capital(words.stalker)
    sectors = [one for id, one in pack.sectors.items() if one != written.sectors.get(id)]
    house = tuple(house_rules(rules))
    return Edition(
        opening=words.premise,
        needs=f"A Host and some {setting.contestants}, {_dice(pack)}, pencils and a timer.",
        emblem=setting.either("camera", "run"),
        parade=tuple(
            written.stalkers if setting.on_tv else dict.fromkeys(map(setting.picture, stalkers))
        ),
        front=(
            Section(
                capital(setting.contestants),
                emblem("contestant"),
                tuple(_contestants(rules, written)),
            ),
            Section(f"The {words.show}", emblem("boom-tube"), _the_show(rules, written, pace)),
            Section("Fighting", "fists", _fighting(rules, written)),
            Section("Luck", "luck", _luck(rules)),
            *([Section(pack.name, "trophy", house, "House rules")] if house else []),
        ),
        back=(
            Section("Encounters", emblem("cave-in"), (chart(rules, "encounter_chart"),)),
            Section(
                capital(words.cache),
                emblem("cache"),
                (chart(rules, "cache_chart"), *_gear(rules, written)),
            ),
            Section(
                capital(setting.stalkers),
                emblem("stalker"),
                (
                    *_stalkers(rules, written),
                    Grid(
                        str(pack.stalker_chart.dice),
                        setting.either("Gimmick", "Kind"),
                        tuple(stalkers.values()),
                        (*SHORT_STATS, "Dmg"),
                        wide=True,
                    ),
                ),
            ),
        ),
        blank_sheet=sheets.blank_sheet(rules),
        cards_title=f"{a_kind} and {words.sector} cards" if sectors else f"{a_kind} cards",
        cards=(
            *(sheets.stalker_card(rules, id, row.roll, row.house) for id, row in stalkers.items()),
            *(sheets.sector_card(rules, one) for one in sectors),
        ),
        blank_card=sheets.blank_card(rules),
    )


def _dice(pack: ShowPack) -> str:
    others = [f"d{sides}" for sides in sorted({one.sides for one in dice_in(pack)} - {6})]
    return "two six-sided dice each" + (f", a {listed(others)} to share" if others else "")


def _contestants(rules: ShowRules, written: ShowPack) -> Iterator[Rule | Grid]:
    build = rules.pack.contestants
    past = rules.setting.either("confess your crimes", f"say what you were {rules.words.convicted}")
    yield Rule(
        rules.setting.either("Sign the waiver.", "Who are you?"),
        f"Pick a name, {past}, and share {build.points} points among six stats.",
        house=build.points != written.contestants.points,
    )
    yield Grid(
        "",
        "",
        tuple(
            Row(short, "Hit Points" if stat == "hp" else STAT_NAMES[stat], sheets.USES[stat])
            for short, stat in zip(SHORT_STATS, STATS, strict=True)
        ),
    )
    spending = f"Spend every point, with at least {build.least} in each stat."
    if (build.least, build.most) == (written.contestants.least, written.contestants.most):
        yield Rule("", "", f"{spending} There is no top limit.")
    else:
        caps = listed([f"{most} {STAT_NAMES[stat]}" for stat, most in build.most.items()])
        yield Rule(
            "Limits.", spending + (f" Take no more than {caps}." if caps else ""), house=True
        )
    (first, ready), *rest = ((rules.pack.builds[id].name, one) for id, one in rules.builds.items())
    others = "; ".join(f"{name} {one}" for name, one in rest)
    yield Rule(
        "In a hurry?",
        f"Be our {first}: {stat_line(ready)}." + (f" Or {others}." if others else ""),
        house=rules.pack.builds != written.builds,
    )
    yield Rule(
        "Checks.",
        "Roll 2d6. You pass if the total is no higher than the stat.",
        "No total passes or fails by itself.",
    )


def _the_show(rules: ShowRules, written: ShowPack, pace: Pace) -> tuple[Rule, ...]:
    pack, words, either = rules.pack, rules.words, rules.setting.either
    begins = either(
        "reads out each contestant’s crimes, fires everyone down the boom-tube,",
        f"introduces each {words.contestant},",
    )
    length = f"{pace.minutes:g} minute" + ("s" if pace.minutes != 1 else "")
    return (
        Rule(
            either("On air.", "The start."),
            f"The Host {begins} and starts a timer for {length}. Take turns round the table.",
            house=pace.minutes != Pace().minutes,
        ),
        Rule(
            "Your turn.",
            f"Roll {pack.encounter_chart.dice} on the encounter chart, and deal with what the "
            "Host describes.",
            "Fighting or resting, you still roll. One action of yours follows, and then one of "
            f"your {words.stalker}’s, however new it is.",
            pack.encounter_chart.dice is not written.encounter_chart.dice,
        ),
        Rule(
            "Actions.",
            "Attack, or rest.",
            f"Or use, pick up or hand over an item, or grab {any_one(rules.items['rock'])}. "
            "Dropping is free. You need no map: nobody splits up, so every "
            f"{words.stalker} is everyone’s target.",
        ),
        Rule(
            f"{capital(words.buzzer)}.",
            f"Everyone still alive wins {either('their freedom', words.prize)}, and this sheet. "
            "They host next time.",
            f"Dice already thrown still count. No survivors is a win for {words.network}.",
        ),
    )


def _fighting(rules: ShowRules, written: ShowPack) -> tuple[Rule, ...]:
    pack, on, usual = rules.pack, rules.switches, written.switches
    return (
        Rule(
            "Attacks.",
            "Name your target. The blow lands unless they dodge by passing a Nimbleness check.",
        ),
        Rule(
            "Damage.",
            "Add your weapon’s bonus to your Strength, and subtract their Toughness. What is left "
            "comes off their HP.",
            "A weapon with its own dice or Strength ignores yours. Halve before Toughness, "
            "rounding down.",
        ),
        _switch(
            "Hazards.",
            "Toughness soaks hazards as well as attacks."
            if on.toughness_stops_hazards
            else "Toughness is no help against hazards, only against attacks.",
            on.toughness_stops_hazards != usual.toughness_stops_hazards,
        ),
        _switch(
            "Death.",
            "You die at 0 HP." if on.dead_at_zero else "At 0 HP you live; one point more kills.",
            on.dead_at_zero != usual.dead_at_zero,
        ),
        Rule(
            "Wind.",
            "Each attack costs 1 Wind, and each turn of rest restores 1. Fight on with none left "
            f"and you are exhausted: add {pack.fighting.exhaustion} to your rolls. Neither Wind "
            "nor HP can climb past where it began.",
            "The penalty falls on checks only, until you rest. A weapon’s Wind is its whole cost; "
            f"{rules.setting.stalkers} always pay 1.",
            pack.fighting.exhaustion != written.fighting.exhaustion,
        ),
    )


def _switch(lead: str, text: str, flipped: bool) -> Rule:
    """A ruling of ours, until a pack turns it into a house rule."""
    return Rule(lead, text, house=True) if flipped else Rule(lead, "", text)


def _luck(rules: ShowRules) -> tuple[Rule, ...]:
    return (
        Rule(
            rules.setting.either("Rig it back.", "Tip the scales."),
            "After any roll, whoever made it, spend Luck to move the total by 1 a point. "
            f"{capital(rules.setting.stalkers)} have Luck too. Once spent, it is gone.",
            "Either direction is allowed, and so is outbidding. Only a check can be pushed past "
            "what its dice could show.",
        ),
        Rule(
            "For example.",
            f"You swing at {a(rules.words.stalker)} with Nimbleness 8, who rolls 7 and would "
            "dodge. For 2 Luck that 7 is a 9, and you connect.",
        ),
    )


def _gear(rules: ShowRules, written: ShowPack) -> Iterator[Rule]:
    pack = rules.pack

    def described(ids: Iterable[str]) -> str:
        items = (pack.items[id] for id in ids)
        return " ".join(
            f"{with_count(item.name, item.count)}: {item_rule(rules, item)}" for item in items
        )

    yield _switch(
        "Always to hand.",
        described(("fists", "rock")),
        any(pack.items[id] != written.items[id] for id in ("fists", "rock")),
    )
    yield Rule("Shared dice.", "", "When something hurts or heals everyone, roll its dice once.")
    if options := [one for found in pack.encounters.values() for one in found.options]:
        yield Rule(
            "Choices.",
            "The roller picks one whose price in Luck and Wind they can pay, and makes any check "
            "that it names. Its damage is a hazard’s, halved by a Nimbleness check.",
            house=True,
        )
    given = (one.outcome(passed).gives for one in options for passed in (True, False))
    if prizes := [id for id in dict.fromkeys(given) if id and id not in rules.cache_chart]:
        yield Rule("Won by a choice.", described(prizes), house=True)


def _stalkers(rules: ShowRules, written: ShowPack) -> Iterator[Rule]:
    pack, setting = rules.pack, rules.setting
    stalker, contestant = rules.words.stalker, rules.words.contestant
    everyone = pack.switches.grenades_catch_everyone
    each, shock = pack.every_stalker.per_player, pack.fighting.bio_code_shock
    yield Rule(
        setting.either("Casting.", "Who comes."),
        f"Before the {rules.words.show} the Host picks or rolls {setting.count_stalkers(each)} "
        f"for each {contestant}. The numbers below include their traits and weapon.",
        "They wait unseen, then hunt whoever rolled them. One whose quarry dies takes the next "
        f"unhunted {contestant}, or leaves. Range and flight are for the Host to judge.",
        each != written.every_stalker.per_player,
    )
    if rules.bio_coded:
        yield Rule(
            setting.either("Bio-coding.", f"{capital(rules.words.bio_coded)} weapons."),
            f"{capital(a(stalker))}’s weapon shocks any {contestant} who holds it, for {shock} a "
            "round.",
            "It shocks when taken and as each later turn begins, whatever your Toughness.",
            shock is not written.fighting.bio_code_shock,
        )
    if any(item.blast for item in rules.items.values()):
        yield _switch(
            "Blasts.",
            f"{capital(a(stalker))}’s blast catches "
            + (f"every {contestant}, and each dodges alone." if everyone else "only its quarry.")
            + f" {capital(a(contestant))}’s catches every {stalker}.",
            everyone != written.switches.grenades_catch_everyone,
        )
    if rules.powers:
        yield Rule(
            "Powers.",
            f"A power works every time, with no warning, on its {stalker}’s quarry or killer. A "
            "hit is an attack that takes HP. Its damage is a hazard’s, halved by a Nimbleness "
            "check.",
            house=True,
        )
