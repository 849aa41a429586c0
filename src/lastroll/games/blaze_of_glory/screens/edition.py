"""The home edition of In a Blaze of Glory, in our own words, made from the pack in force.

A rule that differs from `as-written` is marked as a house rule, and so is a place, an item of Kit
or a mission that is in none of our settings.
"""

from collections.abc import Iterable
from functools import cache

from lastroll.engine.display.edition import Edition, Entry, Grid, Row, Rule, Section, Sheet
from lastroll.engine.packs.charts import rows_of
from lastroll.engine.packs.rulebook import DEFAULT_RULES, base_names, read_built_in
from lastroll.engine.state import Pace
from lastroll.engine.text import counted, listed, percent
from lastroll.games.blaze_of_glory.odds import outcome_odds
from lastroll.games.blaze_of_glory.pack import AutoGM, Mission
from lastroll.games.blaze_of_glory.rulebook import COSTS, OUTCOMES, SIZES, Outcome, Rules
from lastroll.games.blaze_of_glory.screens.sheets import BLANK_SHEET, STEPS
from lastroll.games.blaze_of_glory.wording import OPPORTUNITIES, OUTCOME_NAMES

USUAL_PLACES = 10
PLACE_DICE = (8, 10, 12, 20)
_SITES = ("Objective", "Extraction")


@cache
def _written(name: str = DEFAULT_RULES) -> Rules:
    return read_built_in(Rules, name)


@cache
def _ours() -> set[object]:
    """The places, missions and Kit of every built-in setting."""
    settings = map(_written, base_names(Rules))
    return {thing for one in settings for thing in (*one.places, *one.missions, *one.pack.kit)}


def edition(rules: Rules, _pace: Pace) -> Edition:
    kit, places = _kit(rules), _places(rules)
    return Edition(
        opening=(
            "You are the best there is, and it will not be enough. Your squad has been handed a "
            "mission that nobody expects it to survive. Every setback makes you better at the job "
            "and likelier to die doing it. When you go, go magnificently."
        ),
        needs="A GM and some players, a d4, d6, d8 and d10, pencils, and paper for the map.",
        emblem="blaze",
        parade=("squad", "dog-tag", "objective", "d10", "d8", "d6", "d4", "extraction", "skull"),
        front=(
            Section("Before you go", "dog-tag", _set_up(rules)),
            Section("In the field", "d10", _ROLLING),
            Section("The table", "d4", (_table(rules),)),
            Section("What follows", "threat", _consequences(rules)),
            Section("Dying well", "blaze", _DYING),
        ),
        back=(
            Section("The automatic GM", "bot", _automatic_gm(rules), "Our addition"),
            Section("Lucky breaks", "weak-spot", _LUCKY_BREAKS, "Our addition"),
            *([Section("Kit", "kit", kit, _whose(kit))] if kit else []),
            Section("Places to dread", "terrain", (places,), _whose(places.rows)),
        ),
        to_draw="Sketch the map here, and mark where each of you fell",
        blank_sheet=BLANK_SHEET,
        cards_title="Mission cards",
        cards=tuple(map(_mission_card, rules.pack.missions.values() or rules.missions[:1])),
        blank_card=Sheet(
            "Mission", "", ("objective",), entries=tuple(map(Entry, ("Orders", *_SITES)))
        ),
    )


def _set_up(rules: Rules) -> tuple[Rule, ...]:
    setting = (
        "The war on the bugs is the usual setting, but any"
        if rules.pack.scenery == "bugs"
        else "Any setting"
    )
    return (
        Rule(
            "Agents.",
            "Name yours. Give Strength, Speed and Smarts a die each: one d6, one d8 and one d10. "
            "Add a gimmick that is yours alone.",
        ),
        Rule(
            "The squad.",
            "Say which squadmate your agent likes best and which least, with a name and a reason "
            "for each. Leave two others nameless for now.",
            "Your favourite may be the one whom somebody else cannot stand.",
        ),
        Rule(
            "The mission.",
            f"The GM hands out orders, the worse the better. {setting} will do where experts face "
            "hopeless odds.",
        ),
        Rule(
            "The map.",
            "Each player adds a place on the route, and the danger that it is known for. Sketch "
            "them into a map, while the GM works out what is really waiting there.",
        ),
    )


_ROLLING = (
    Rule("Easy things", "just work. You are professionals."),
    Rule(
        "Dangerous things",
        "need a roll. Say how you go about it, roll the die of the stat that fits, and read the "
        "table. Low is good, and a d10's 0 is ten.",
        "There are no turns, modifiers or second tries. Only players roll.",
    ),
    Rule(
        "Gimmicks",
        "can spare you a roll, or let you try what nobody else could.",
        "The GM decides.",
    ),
)
_DYING = (
    Rule(
        "A Blaze of Glory",
        "kills your agent, who achieves far more than they set out to. Nothing else can kill one.",
        "You cannot refuse it, and you tell it yourself.",
    ),
    Rule(
        "Next in line.",
        "Carry on as one of the squad, and hand out a fresh d6, d8 and d10.",
        "Take a new gimmick. Old friendships and grudges follow you. When the squad runs out, "
        "play a straggler.",
    ),
    Rule("The end.", "", "The GM calls it, once the mission is won or lost."),
)
_AFTERWARDS = {"blaze": "You die.", **dict.fromkeys(COSTS, "Step a die down.")}
_LUCKY_BREAKS = (Grid("", "", tuple(Row("", *words) for words in OPPORTUNITIES.values())),)


def _table(rules: Rules) -> Grid:
    return Grid(
        "Roll",
        "Result",
        tuple(
            Row(
                _faces(rules, outcome),
                OUTCOME_NAMES[outcome],
                _AFTERWARDS.get(outcome, ""),
                tuple(_share(rules, sides, outcome) for sides in SIZES),
                house=_faces(rules, outcome) != _faces(_written(), outcome),
            )
            for outcome in OUTCOMES
            if _faces(rules, outcome)
        ),
        tuple(f"d{sides}" for sides in SIZES),
        wide=True,
    )


def _faces(rules: Rules, outcome: Outcome) -> str:
    rows = rows_of(rules.pack.chart.by_total())
    return ", ".join(row.replace("-", "–") for row, result in rows if result == outcome)


def _share(rules: Rules, sides: int, outcome: Outcome) -> str:
    chance = outcome_odds(rules, sides)[outcome]
    return percent(float(chance)) if chance else "–"


def _consequences(rules: Rules) -> tuple[Rule, ...]:
    stepping = f"On top of any cost, one of your dice shrinks for good: {STEPS}."
    return (
        Rule(
            "A cost",
            "is whatever the GM thinks will hurt: lost gear or ground, something new in the way, "
            "a threat that grows, a wound, a dead squadmate.",
        ),
        Rule(
            "An opportunity",
            "is a lucky break: a quicker way, handy gear, the enemy's soft spot, a friend, a "
            "secret learned.",
            "It changes the story, and never a roll.",
        ),
        Rule("Stepping down.", f"{stepping} It must be the die that you rolled.", house=True)
        if rules.pack.switches.step_down_rolled
        else Rule("Stepping down.", stepping, "You choose which, of any above a d4."),
    )


def _automatic_gm(rules: Rules) -> tuple[Rule, ...]:
    ours, usual = _procedure(rules.auto), _procedure(_written().auto)
    return (
        Rule("", "The software runs a mission like this, and so can a table with no GM."),
        *(Rule(lead, text, house=text != usual[lead]) for lead, text in ours.items()),
    )


def _procedure(auto: AutoGM) -> dict[str, str]:
    return {
        "Setting out.": (
            f"Add at least {auto.unnamed} nameless squadmates, to make {auto.squad} or more, "
            f"and {auto.squad_each} more for each agent after the first. "
            "Vote on a mission. You carry "
            f"{counted(auto.starting_kit, 'item')} of Kit, with room for {auto.most_kit}. Threat "
            f"starts at 0 and stops at {auto.most_threat}. You can learn "
            f"{counted(auto.most_weak_spots, 'weak spot')}."
        ),
        "The route.": (
            f"Cross {counted(auto.places, 'place')}, each with a squadmate on point. Each needs "
            f"{auto.place.progress} progress within {counted(auto.place.beats, 'beat')}. Leaving "
            "one adds 1 Threat. Fall short, and it adds 2, and whoever was on point dies."
        ),
        "The Objective": (
            f"needs {auto.objective.progress} progress, plus Threat, minus weak spots, within "
            f"{counted(auto.objective.beats, 'beat')}, or the mission is lost."
        ),
        "The Extraction": (
            f"needs {auto.extraction.progress} within {counted(auto.extraction.beats, 'beat')}. "
            "You lose a squadmate for every point you miss by."
        ),
        "A beat.": (
            "Agents take turns to face a situation, with an approach for each stat. Success is "
            f"worth 1 progress, or {auto.decisive_progress} for the one decisive approach, which "
            "chance picks. Tell your own plan. An item of Kit makes it decisive, if it is not on "
            "your smallest die, and so do cheers, once a scene. Once a life, your gimmick earns 1 "
            "with no roll."
        ),
        "Together.": (
            "Everybody rolls in a scene's last beat, and each agent after the first adds about "
            f"{round(auto.objective.per_ten_rolls / 10)} to what it needs. The others choose how a "
            f"cost is paid: the stake, cover, {auto.obstacle} more progress needed, or once a life "
            "a step down of their own smallest die."
            if auto.together
            else "Each beat is one agent's alone."
        ),
        "Stakes.": (
            "Each approach risks one of three things, which a cost takes: 1 Threat, an item of "
            "Kit, or a squadmate, who is wounded first and killed next. In the last two scenes "
            "they are killed outright. If the Threat or Kit would not be felt, a squadmate pays."
        ),
        "A Blaze": f"is worth {auto.blaze_progress} progress, and lowers Threat by 1.",
        "The verdict.": (
            "With half the squad home, a win is a Triumph and a loss a Retreat. With fewer, a win "
            "is Pyrrhic and a loss a Massacre."
        ),
        "An opportunity": "is a choice between two lucky breaks that would help.",
    }


def _kit(rules: Rules) -> tuple[Rule, ...]:
    own = [item for item in rules.pack.kit if item not in _ours()]
    ours = [item for item in rules.pack.kit if item in _ours()]
    return tuple(
        Rule("", f"You may be given {listed(items, 'or')}.", house=items is own)
        for items in (own, ours)
        if items
    )


def _places(rules: Rules) -> Grid:
    """To roll on when a player has no idea: all of the pack's own, and an even spread of ours."""
    places = (*rules.pack.places.values(), *rules.places[len(rules.pack.places) :])
    own = [place for place in places if place not in _ours()]
    ours = [place for place in places if place in _ours()]
    wanted = max(len(own), min(USUAL_PLACES, len(places)))
    sides = next((sides for sides in PLACE_DICE if sides >= wanted), 0)
    room = min(len(ours), max(0, sides - len(own)))
    shown = [*own, *(ours[n * len(ours) // room] for n in range(room))]
    rows = [
        Row(str(n) if sides else "", one.name, one.danger, emblems=(one.tag,), house=one in own)
        for n, one in enumerate(shown, 1)
    ]
    for faces, again in rows_of(dict.fromkeys(range(len(rows) + 1, sides + 1), "Roll again")):
        rows.append(Row(faces.replace("-", "–"), again))
    return Grid(f"d{sides}" if sides else "", "Place and danger", tuple(rows))


def _whose(parts: Iterable[Rule | Row]) -> str:
    return "From this pack" if all(part.house for part in parts) else "Our addition"


def _mission_card(mission: Mission) -> Sheet:
    sites = zip(_SITES, (mission.objective, mission.extraction), strict=True)
    entries = (Entry(label, f"{site.name}. {site.danger}") for label, site in sites)
    return Sheet(
        "Mission",
        mission.title,
        ("objective",),
        entries=(Entry("Orders", mission.briefing), *entries),
        house=mission not in _ours(),
    )
