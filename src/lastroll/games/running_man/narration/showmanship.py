"""Telling stunts, signature moves and sponsors' gifts."""

from lastroll.engine.display.story import Card, Line, Shot
from lastroll.engine.state import NOBODY
from lastroll.engine.text import in_quotes
from lastroll.games.running_man import events as ev
from lastroll.games.running_man.narration.host import Host, Lines, spoken
from lastroll.games.running_man.pack import Prop, lines_of
from lastroll.games.running_man.rules import house
from lastroll.games.running_man.setting import a, capital
from lastroll.games.running_man.state import Show
from lastroll.games.running_man.stats import STAT_NAMES
from lastroll.games.running_man.wording import item_text, signature_text, the


def tell(host: Host, event: ev.Showmanship, show: Show) -> Lines:
    match event:
        case ev.StuntTried():
            host.stunt = event
            name, stalker = show.fighter(event.seat).name, show.fighter(event.stalker).name
            what = f"a stunt with {event.prop}" if event.prop else "a stunt of their own"
            text = f"{name} tries {what}: {STAT_NAMES[event.stat]}, against {stalker}."
            shot = Shot((event.seat, event.stalker), words=f"{name} tries {what}")
            yield Line(text, seat=event.seat, shot=shot)
        case ev.StuntEnded():
            if host.stunt:
                yield from _stunt(host, show, host.stunt, event)
        case ev.Stunned():
            name, shot = show.fighter(event.stalker).name, Shot((event.stalker,))
            if event.stunned:
                yield Line(f"{name} is stunned.", "good", shot=shot)
            else:
                yield Line(f"{name} loses an attack, seeing stars.", shot=shot)
        case ev.SignatureStaged():
            yield from _signature(host, show, event)
        case ev.Winded():
            text = f"{show.fighter(event.seat).name} is winded. Wind {event.wind_left}."
            yield Line(text, "bad", event.seat)
        case ev.GiftGiven():
            yield from _gift(host, show, event)


def _prop(show: Show, name: str) -> Prop | None:
    props = show.sector.props if show.sector else ()
    return next((prop for prop in props if prop.name == name), None)


def _stunt(host: Host, show: Show, tried: ev.StuntTried, ended: ev.StuntEnded) -> Lines:
    name, stalker = show.fighter(tried.seat).name, show.fighter(tried.stalker).name
    result, prop = "works" if ended.worked else "fails", _prop(show, tried.prop)
    host.striker = tried.seat if ended.worked else NOBODY
    host.hazard = "" if ended.worked else "The stunt backfires"
    pictured = Shot((tried.seat, tried.stalker))
    if tried.words:
        words = in_quotes(tried.words)
        said = host.words(show, f"plan_{result}", name=name, stalker=stalker, words=words)
        said = said or f"{name}’s plan: {words} It {result}!"
    else:
        lines = (getattr(prop, result),) if prop else ()
        own = (f"prop/{len(show.sectors)}/{tried.prop.replace(' ', '-')}/{result}", lines)
        said = host.words(show, f"stunt_{result}", own, name=name, stalker=stalker)
    if said:
        moment = 7 if tried.words else 3 if ended.weak_spot else 0
        yield Line(said, "voice", tried.seat, moment=moment, shot=pictured)
    if ended.weak_spot:
        yield Line(f"That is {stalker}’s weakness.", "good", tried.seat, shot=pictured)
        yield from host.say(show, "weak_spot", tried.seat, name=name, stalker=stalker)


def _signature(host: Host, show: Show, staged: ev.SignatureStaged) -> Lines:
    stalker = show.stalkers.get(staged.stalker)
    if not (stalker and (move := house.signature(show, stalker))):
        return
    quarry = show.contestants[stalker.quarry]
    names = {"name": quarry.name, "stalker": stalker.name}
    if staged.stage == "foiled":
        text = f"{stalker.name}’s move, {move.name}, is foiled."
        yield Line(text, "good", quarry.seat, moment=3, shot=Shot((stalker.id,)))
        yield from spoken(host.words(show, "foiled", **names))
    elif staged.stage != "spent":
        warns = staged.stage == "warned"
        text = f"{stalker.name} winds up for" if warns else f"{stalker.name} unleashes"
        shot = Shot((quarry.id, stalker.id), move.name, signature_text(move), text)
        yield Line(f"{text} {move.name}: {shot.sums}.", "bad", quarry.seat, shot=shot)
        own = (f"{staged.stage}/{stalker.gimmick}", lines_of(move.warning if warns else move.line))
        yield from spoken(host.words(show, "signature", own, **names), quarry.seat)


def _gift(host: Host, show: Show, given: ev.GiftGiven) -> Lines:
    name, item = show.fighter(given.seat).name, show.rules.items[given.item]
    if given.why == "pity":
        yield from host.say(show, "pity", given.seat, name=name)
    said = host.words(show, "gift", (f"gift/{given.item}", lines_of(item.pitch)), name=name)
    sponsor, does = capital(a(show.rules.words.sponsor)), item_text(show.rules, item)
    emblem = show.rules.setting.emblem("cache")
    card = Card("triumph", item.name, said or does, emblem, f"{sponsor}’s gift for {name}")
    text = f"{sponsor} gives {name} {the(item)} ({does})."
    yield Line(text, "good", given.seat, card=card)
    yield from spoken(said, given.seat)
