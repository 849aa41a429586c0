"""Telling what the Zone does between fights: encounters, items, and the Host's patter."""

from lastroll.engine.display.story import Line, Shot
from lastroll.engine.state import NOBODY
from lastroll.engine.text import clock_face
from lastroll.games.running_man import events as ev
from lastroll.games.running_man.narration.host import Host, Lines, spoken
from lastroll.games.running_man.state import Show
from lastroll.games.running_man.wording import any_one, crimes_of, item_text, the

PATTER_EVERY = 6  # turns
QUIET_LINE_EVERY = 5  # turns, for a quiet turn's line in the middle of a fight with stunts
_DECK_OF = {"cave-in": "cave_in", "cache": "cache", "dispenser": "dispenser", "trap": "trap"}


def tell(host: Host, event: ev.InTheZone | ev.WithItems, show: Show) -> Lines:
    match event:
        case ev.TurnEnded():
            host.called, host.striker, host.hazard = False, NOBODY, ""
            yield from _patter(host, show)
        case ev.Encountered():
            yield from _encounter(host, event, show)
        case ev.NobodyCame():
            me = show.contestants[event.seat]
            if me.hunter != NOBODY:
                yield Line(f"Nobody new comes: {me.name} is already hunted.", seat=me.seat)
            else:
                yield Line(
                    f"Nobody comes: no {show.rules.setting.stalkers} are left.", seat=me.seat
                )
                yield from host.say(show, "no_show", me.seat, name=me.name)
        case ev.CacheLeft():
            cache = show.rules.setting.either("cache shut", f"{show.rules.words.cache} alone")
            yield Line(f"{show.fighter(event.seat).name} leaves the {cache}.", seat=event.seat)
        case _:
            yield from _with_items(event, show)


def _with_items(event: ev.WithItems, show: Show) -> Lines:
    name, item = show.fighter(event.seat).name, show.rules.items[event.item]
    match event:
        case ev.ItemTaken(item="rock"):
            shot = Shot(sums=item_text(show.rules, item), words=f"{name} grabs {any_one(item)}")
            yield Line(f"{shot.words} ({shot.sums}).", seat=event.seat, shot=shot)
        case ev.ItemTaken():
            count = f"{event.count} of them; " if event.count > 1 else ""
            shot = Shot(
                sums=f"{count}{item_text(show.rules, item)}", words=f"{name} takes {the(item)}"
            )
            yield Line(f"{shot.words} ({shot.sums}).", "good", event.seat, shot=shot)
        case ev.ItemDropped():
            yield Line(f"{name} drops {the(item)}.", seat=event.seat)
        case ev.ItemGiven():
            text = f"{name} hands {the(item)} to {show.fighter(event.to).name}."
            yield Line(text, "good", event.to, moment=2, shot=Shot((event.seat, event.to)))
        case ev.ItemUsedUp():
            if item.heals:
                yield Line(f"{name} uses {the(item)}.", seat=event.seat)


def _encounter(host: Host, event: ev.Encountered, show: Show) -> Lines:
    me, found = show.contestants[event.seat], show.rules.pack.encounters[event.encounter]
    host.hazard = found.name
    deck, stalker = _DECK_OF.get(event.encounter, ""), ""
    if found.effect == "nothing":
        if show.stalkers and show.rules.house.stunts and show.turns % QUIET_LINE_EVERY:
            return iter(())  # The fight has lines of its own.
        stalker = show.stalkers[me.hunter].name if me.hunter != NOBODY else ""
        deck = "standoff" if stalker else "scenery"
    own = (f"encounter/{event.encounter}", found.lines)
    if deck == "scenery" and show.sector and not found.lines:
        own = (f"sector/{show.sectors[-1]}", show.sector.sights)
    return spoken(host.words(show, deck, own, name=me.name, stalker=stalker), me.seat)


def _patter(host: Host, show: Show) -> Lines:
    left = show.length - show.airtime
    if 0 < left <= 60 and not host.final_minute:
        host.final_minute = True
        yield from host.say(show, "final_minute")
    elif left > 60 and show.turns and show.turns % PATTER_EVERY == 0:
        worst = min(show.living(), key=lambda one: one.hp / one.full_hp)
        third = ("early", "middle", "late")[int(3 * max(0, show.airtime) / show.length)]
        deck = "hurt" if worst.hp <= worst.full_hp / 2 else third
        yield from host.say(show, deck, name=worst.name, hp=worst.hp, time=clock_face(left))
    elif show.talk and show.turns % PATTER_EVERY == PATTER_EVERY // 2:
        yield from _callback(host, show)


def _callback(host: Host, show: Show) -> Lines:
    """Round the cast in turn: each one's crime, and the next time round, something they said."""
    laps, at = divmod(show.turns // PATTER_EVERY, len(show.cast))
    one = show.contestants[show.cast[at]]
    if laps % 2 and (lines := [*host.recall(show, "recall_words", one.seat)]):
        yield from lines
    elif one.crimes and (not laps or host.has_time_for(show, "recall_words")):
        yield from host.say(show, "recall_crime", one.seat, name=one.name, crimes=crimes_of(one))
