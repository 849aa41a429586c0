"""Agents' sheets, for printing and for the terminal."""

from msgspec import structs

from lastroll.engine.display.edition import Entry, Sheet, Stat
from lastroll.games.blaze_of_glory.state import Operation
from lastroll.games.blaze_of_glory.view import AgentView, OperationView, view
from lastroll.games.blaze_of_glory.wording import STAT_NAMES

STEPS = "d10 › d8 › d6 › d4"


def sheets(state: Operation) -> list[Sheet]:
    seen = view(state, gm=False)
    return [structs.replace(_filled(seen, agent), seat=agent.seat) for agent in seen.agents]


def _filled(view: OperationView, agent: AgentView) -> Sheet:
    felt = {
        bond.loves: f"{mate.name}: “{bond.why}”" if bond.why else mate.name
        for mate in view.squad
        for bond in mate.bonds
        if bond.by == agent.name
    }
    said = [blaze.words for blaze in view.fallen if blaze.seat == agent.seat and not agent.alive]
    last_words = said[-1] if said else ""
    return _sheet(
        "Agent" if agent.life == 1 else f"Agent · life {agent.life}",
        agent.name,
        "dog-tag" if agent.alive else "blaze",
        tuple(f"d{die.sides}" for die in agent.dice),
        (agent.gimmick, felt.get(True, ""), felt.get(False, ""), last_words),
    )


def _sheet(
    kicker: str, name: str, emblem: str, dice: tuple[str, ...], words: tuple[str, ...] = ("",) * 4
) -> Sheet:
    labels = ("Gimmick", "Favourite squadmate, and why", "Least favourite, and why", "Last words")
    return Sheet(
        kicker,
        name,
        (emblem,),
        tuple(Stat(stat, die, STEPS) for stat, die in zip(STAT_NAMES, dice, strict=True)),
        entries=tuple(map(Entry, labels, words)),
    )


BLANK_SHEET = _sheet("Agent", "", "dog-tag", ("", "", ""))
