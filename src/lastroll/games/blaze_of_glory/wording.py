"""The words that forms, narration and the view have in common."""

import re
from functools import lru_cache

from lastroll.engine.text import counted, fill, in_quotes, percent
from lastroll.games.blaze_of_glory.events import Number
from lastroll.games.blaze_of_glory.odds import prospects
from lastroll.games.blaze_of_glory.pack import Mission, Tag
from lastroll.games.blaze_of_glory.rulebook import Outcome, Rules
from lastroll.games.blaze_of_glory.rules.beats import payoff
from lastroll.games.blaze_of_glory.rules.consequences import at_stake, is_fatal
from lastroll.games.blaze_of_glory.state import (
    NO_ONE,
    NOWHERE,
    STATS,
    Asking,
    Beat,
    Bond,
    Operation,
    Opportunity,
    Role,
    Sizes,
    Status,
)

STAT_NAMES = tuple(stat.title() for stat in STATS)
OUTCOME_NAMES: dict[Outcome, str] = {
    "blaze": "Blaze of Glory",
    "success_opportunity": "Success, with an opportunity",
    "success_cost": "Success, with a cost",
    "failure_opportunity": "Failure, with an opportunity",
    "failure_cost": "Failure, with a cost",
}
TAG_NAMES: dict[Tag, str] = {
    "creatures": "Creatures: something lives there",
    "terrain": "Terrain: the ground itself",
    "machines": "Machines: traps, gears, and things that still work",
    "stealth": "Stealth: you must not be noticed",
    "weird": "Weird: nobody can explain it",
    "people": "People: and not all on your side",
}
ROLE_NAMES: dict[Role, str] = {
    "route": "On the route",
    "objective": "The Objective",
    "extraction": "The Extraction",
}
STATUS_NAMES: dict[Status, str] = {
    "fit": "fit",
    "wounded": "wounded",
    "dead": "dead",
    "left_behind": "left behind",
    "agent": "now an agent",
}
OPPORTUNITIES: dict[Opportunity, tuple[str, str]] = {
    "shortcut": ("A shortcut", "The next agent makes extra progress, whatever their approach."),
    "equipment": ("Equipment", "One more item of Kit."),
    "weak_spot": ("A weak spot", "The Objective needs 1 less progress."),
    "information": ("Information", "Threat −1."),
    "ally": ("An ally", "A wounded squadmate is patched up."),
    "cover": ("Cover", "It can pay one cost in this place."),
}
NUMBER_NAMES: dict[Number, str] = {
    "threat": "Threat",
    "weak_spots": "Weak spots",
    "kit": "Items of Kit",
    "progress": "Progress",
    "needed": "Progress needed",
    "beats_left": "Beats left",
}
HALT_NAMES = {"halt": "A short halt", "wake": "A few words"}
UNNAMED = "an unnamed squadmate"

_OPENS_A_SENTENCE = re.compile(
    r"(^|(?<=[.!?] )|(?<=[.!?]” )|(?<=\{words\} )|(?<=\{danger\} ))\{(\w+)\}"
)


def say(line: str, state: Operation, **values: str) -> str:
    """A pack's line, filled in. A name like `the Brood Queen` is capitalised to open a sentence."""
    place, command = place_name(state, state.at), state.rules.pack.words.command
    values = {"place": place, "boss": mission(state).boss, "command": command, **values}
    line, openers = _with_openers(line)
    values |= {f"^{key}": opening(state, values[key]) for key in openers if key in values}
    return fill(line, **values)


@lru_cache(maxsize=4096)
def _with_openers(line: str) -> tuple[str, list[str]]:
    """The line with `^` before each placeholder that opens a sentence, and those placeholders."""
    openers = [found[2] for found in _OPENS_A_SENTENCE.finditer(line)]
    return _OPENS_A_SENTENCE.sub(r"\1{^\2}", line), openers


def opening(state: Operation, name: str) -> str:
    """A name as it opens a sentence. Only the pack's phrases gain a capital, never a typed name."""
    return name[0].upper() + name[1:] if name in _phrases(state.rules) else name


@lru_cache(maxsize=32)
def _phrases(rules: Rules) -> set[str]:
    words = rules.pack.words
    names = [UNNAMED, words.start, words.command, rules.pack.stand_in, *rules.pack.kit]
    names += [*(one.boss for one in rules.missions), *map(in_sentence, rules.place_names)]
    return {name for name in names if name.partition(" ")[0].islower()}


def sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def mission(state: Operation) -> Mission:
    return state.rules.missions[-1 if state.mission is None else state.mission]


def mission_title(state: Operation) -> str:
    return state.title or mission(state).title


def briefing(state: Operation) -> str:
    return state.briefing or mission(state).briefing


def place_name(state: Operation, place: int) -> str:
    """As it goes inside a sentence. A name that a player typed is left exactly as it is."""
    if place == NOWHERE:
        place = state.site("drop")
    name = state.rules.pack.words.start if place == NOWHERE else state.places[place].name
    return in_sentence(name) if name in state.rules.place_names else name


def in_sentence(name: str) -> str:
    return f"t{name[1:]}" if name.startswith("The ") else name


def role_name(state: Operation, role: Role) -> str:
    return opening(state, state.rules.pack.words.start) if role == "drop" else ROLE_NAMES[role]


def place_emblem(state: Operation, place: int) -> str:
    role = state.places[place].role
    return role if role in ("objective", "extraction") else state.places[place].tag


def mate_name(state: Operation, mate: int) -> str:
    return state.rules.pack.stand_in if mate == NO_ONE else state.squad[mate].name or UNNAMED


def spread(dice: Sizes) -> str:
    return ", ".join(f"{stat} d{sides}" for stat, sides in zip(STAT_NAMES, dice, strict=True))


@lru_cache(maxsize=256)
def die_odds(rules: Rules, sides: int) -> str:
    """A Blaze gets the job done, so it counts as a success."""
    success, cost, blaze = prospects(rules, sides)
    works = "Sure to succeed" if success + blaze > 0.999 else f"{percent(success + blaze)} success"
    return f"{works}, {percent(cost) if cost else 'no'} cost, {percent(blaze)} death."


def danger(state: Operation) -> str:
    """What this place is feared for, in its inventor's words, as the end of a sentence."""
    place = state.places[state.at]
    return in_quotes(place.danger or place.name)


def in_beat(state: Operation, beat: Beat, part: str, seat: int | None = None) -> str:
    """One part of a beat's situation, with its people in it. It is about the first to act."""
    line = getattr(state.rules.situations[beat.situation], part)
    agent = state.agents[beat.seat if seat is None else seat].name
    return say(line, state, mate=mate_name(state, beat.mate), agent=agent, danger=danger(state))


def while_true(state: Operation, beat: Beat, part: str, seat: int) -> str:
    """The same, or nothing if it names a squadmate who has been lost since the beat began."""
    line = getattr(state.rules.situations[beat.situation], part)
    gone = "{mate}" in line and beat.mate not in (NO_ONE, *state.living)
    return "" if gone else in_beat(state, beat, part, seat)


def stake_name(state: Operation, beat: Beat, stat: int, spending: bool = False) -> str:
    stake = at_stake(state, beat.stakes[stat], spending)
    if stake == "kit":
        return state.rules.pack.kit[state.kit[0]]
    if stake == "threat":
        return "Threat +1"
    if stake is None:
        return "nothing you have left"
    if beat.mate not in state.living:
        return "a squadmate"
    name = mate_name(state, beat.mate)
    return f"{name}'s life" if is_fatal(state, beat.mate) else f"a wound for {name}"


def approach_terms(
    state: Operation, beat: Beat, seat: int, stat: int, boosted: bool = False
) -> str:
    """An approach's payoff, odds and stake."""
    sides = state.agents[seat].dice[stat]
    _, cost, _ = prospects(state.rules, sides)
    return sentences(
        f"{payoff(state, beat, seat, stat, boosted)} progress.",
        die_odds(state.rules, sides),
        f"At stake: {stake_name(state, beat, stat, boosted)}." if cost else "",
    )


def standing(state: Operation) -> str:
    scene = state.scene
    if scene is None:
        return ""
    progress = f"Progress {min(scene.progress, scene.needed)} of {scene.needed}"
    if scene.progress >= scene.needed or scene.beats_left <= 0:
        return f"{progress}."
    if state.beat and state.beat.others:
        return f"{progress}, with {counted(len(state.to_act), 'agent')} to roll."
    return f"{progress}, with {counted(scene.beats_left, 'beat')} left."


def cover(state: Operation) -> str:
    return f"Cover can pay {counted(state.cover, 'cost')} here."


def feeling(bond: Bond, lost: str = "") -> str:
    """`Okafor's favourite: “Shares the good rations.”`

    Of somebody who is `lost`, it says who spoke, or the words would be taken for their last.
    """
    felt = f"{bond.by}'s {'favourite' if bond.loves else 'least favourite'}"
    if bond.why and lost:
        return f"{felt}. {bond.by} once said of {lost}: {in_quotes(bond.why)}"
    return f"{felt}: {in_quotes(bond.why)}" if bond.why else f"{felt}."


def feelings(state: Operation, mate: int) -> str:
    playing = [agent.mate for agent in state.agents.values() if agent.alive]
    lost = "" if mate in (*state.living, *playing) else mate_name(state, mate)
    return sentences(*(feeling(bond, lost) for bond in state.bonds if bond.mate == mate))


def talk(state: Operation, prompt: Asking) -> tuple[str, str]:
    """A question to answer aloud, and the listener's own words that lead up to it."""
    line = state.rules.questions[prompt.deck][prompt.line]
    agent = prompt.agent or (state.fallen[-1].name if state.fallen else "")
    name = (
        agent if prompt.mate == NO_ONE and prompt.deck == "wake" else mate_name(state, prompt.mate)
    )
    question = say(line, state, mate=name, agent=agent)
    if prompt.bond is None:
        return question, ""
    bond = state.bonds[prompt.bond]
    own = bond.seat in state.agents and bond.life == state.agents[bond.seat].life
    if bond.why:
        return question, f"{'You' if own else bond.by} once said of {name}: {in_quotes(bond.why)}"
    return question, "" if own else f"{name} was {feeling(bond)}"


def twist(state: Operation, seat: int, deck: str, line: int, mate: int) -> str:
    text = getattr(state.rules.pack.twists, deck)[line]
    return say(text, state, agent=state.agents[seat].name, mate=mate_name(state, mate))
