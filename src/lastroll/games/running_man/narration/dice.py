"""Telling rolls, and the Luck that moves them."""

from lastroll.engine.display.story import Line, Shot
from lastroll.engine.state import NOBODY
from lastroll.games.running_man import events as ev
from lastroll.games.running_man.narration.host import Host, Lines
from lastroll.games.running_man.narration.open_roll import OpenRoll
from lastroll.games.running_man.state import Contestant, Show


def tell(host: Host, event: ev.Rolling, show: Show) -> Lines:
    match event:
        case ev.Rolled():
            roll = OpenRoll(event, _against(host, event), _title(host, event, show))
            host.dice.append(roll)
            yield roll.line(show, roll.so_far(show), final=False)
        case ev.LuckSpent():
            yield from _luck(host, event, show)
        case ev.Settled():
            rolls, host.dice = host.dice[-len(event.outcomes) :], []
            for roll, outcome in zip(rolls, event.outcomes, strict=False):
                yield roll.line(show, outcome, final=True)


def _against(host: Host, rolled: ev.Rolled) -> int:
    if rolled.why == "stunt" and host.stunt:
        return host.stunt.stalker
    return NOBODY if rolled.why in ("encounter", "cache") else host.striker


def _title(host: Host, rolled: ev.Rolled, show: Show) -> str:
    """A heading for the dice, where the roller and the reason would not say what is going on."""
    name = show.fighter(rolled.who).name
    if rolled.why in ("dodge", "save"):
        return f"{name} tries to dodge"
    if rolled.why in ("damage", "healing") and host.hazard:
        return host.hazard
    return f"What will {name} run into?" if rolled.why == "encounter" else ""


def _luck(host: Host, spent: ev.LuckSpent, show: Show) -> Lines:
    who, roll = show.fighter(spent.who), host.dice[spent.roll]
    was, meddled = roll.shown, roll.rolled.who != who.id
    roll.move(spent.points, who.name)
    whose = f"{show.fighter(roll.rolled.who).name}’s" if meddled else "their"
    text = f"{who.name} spends {abs(spent.points)} Luck: {whose} {was} becomes {roll.shown}."
    contestant = isinstance(who, Contestant)
    daring = abs(spent.points) + (2 if meddled else 0)
    # A point or two on one's own roll is routine, and no highlight even of a quiet show.
    moment = min(6, daring) if contestant and daring > 2 else 0
    shot = Shot((roll.rolled.who, who.id), words=f"{who.name} spends {abs(spent.points)} Luck")
    yield Line(text, "luck", who.seat, moment=moment, shot=shot)
    if meddled and contestant:
        yield from host.say(show, "luck", who.seat, name=who.name)
    yield from (one.line(show, one.so_far(show), final=False) for one in host.dice)
