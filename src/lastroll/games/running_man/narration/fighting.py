"""Telling fights, in plain words and with their arithmetic."""

from lastroll.engine.display.story import Line, Shot
from lastroll.engine.state import NOBODY
from lastroll.engine.text import counted, listed
from lastroll.games.running_man import events as ev
from lastroll.games.running_man.narration import headlines
from lastroll.games.running_man.narration.host import Host, Lines
from lastroll.games.running_man.rules.fighting import check_penalty
from lastroll.games.running_man.rules.house import escalation, weak_spot
from lastroll.games.running_man.state import Contestant, Show, Stalker
from lastroll.games.running_man.wording import signed, wielding


def tell(host: Host, event: ev.Fighting | ev.HouseRule, show: Show) -> Lines:
    match event:
        case ev.WindSpent():
            if event.exhausted and event.who not in host.exhausted:
                host.exhausted.add(event.who)
                who, penalty = show.fighter(event.who), check_penalty(show, exhausted=True)
                text = f"{who.name} is exhausted: +{penalty} on checks until they rest."
                yield Line(
                    text, seat=who.seat, shot=Shot((who.id,), words=f"{who.name} is exhausted.")
                )
        case ev.Rested():
            host.exhausted.discard(event.who)
            who = show.fighter(event.who)
            host.hazard = ""
            rests, wind = f"{who.name} rests", f"Wind {who.wind} of {who.full_wind}"
            yield Line(f"{rests}. {wind}.", seat=who.seat, shot=Shot((who.id,), words=rests))
        case ev.Attacked():
            host.striker, host.hazard = event.who, ""
            yield _attack(event, show)
        case ev.Hurt():
            yield _hurt(host, event, show)
        case ev.Healed():
            who = show.fighter(event.who)
            text = f"{who.name} regains {event.gained} HP, to {who.hp}."
            shot = Shot((who.id,), f"+{event.gained} HP", cause=host.hazard or "Patched up")
            yield Line(text, "good", who.seat, shot=shot)
        case ev.Died():
            yield from headlines.death(host, show, event)
        case ev.LastWordsSaid():
            yield from headlines.last_words(show, event)
        case ev.SetUpsChanged(by=by) if by != NOBODY and show.rules.house.stunts:
            text = f"{show.fighter(event.stalker).name} is set up for the next attack."
            yield Line(text, "good", by, shot=Shot((event.stalker, by), words="Set up!"))
        case ev.SetUpsChanged(by=by) if by != NOBODY:
            target = show.fighter(event.stalker).name + (" again" if event.set_ups > 1 else "")
            text = f"{show.fighter(by).name} sets up {target}."
            yield Line(text, "good", by, shot=Shot((event.stalker, by)))
        case ev.Outrun() if not event.outrun:
            name = show.fighter(event.stalker).name
            yield Line(f"{name} loses an attack catching up.", shot=Shot((event.stalker,)))
        case ev.SetUpsChanged() | ev.Outrun() | ev.RatingsScored():
            pass


def _attack(attacked: ev.Attacked, show: Show) -> Line:
    who, targets = show.fighter(attacked.who), [show.fighter(id) for id in attacked.targets]
    item = show.rules.items[attacked.weapon]
    weapon = wielding(attacked.weapon, item)
    text = f"{who.name} attacks {listed([one.name for one in targets])} {weapon}"
    shot = Shot((who.id, *attacked.targets), words=text)
    set_up, aimed_at = show.rules.house.set_up, targets[0]
    if isinstance(who, Stalker) and (extra := escalation(show, who)):
        text += f", at {signed(extra)} damage"
    elif set_up and isinstance(aimed_at, Stalker) and (stacked := aimed_at.set_ups):
        text += f", at {signed(set_up.damage * stacked)} damage from {counted(stacked, 'set-up')}"
    if isinstance(aimed_at, Stalker) and weak_spot(show, aimed_at, item.kind):
        text += ": its weakness"
    return Line(f"{text}.", seat=who.seat, shot=shot)


def _hurt(host: Host, hurt: ev.Hurt, show: Show) -> Line:
    who = show.fighter(hurt.who)
    pictured: tuple[int, ...] = (who.id,)
    cause = words = host.hazard
    if host.striker not in (NOBODY, who.id):
        striker = show.fighter(host.striker).name
        pictured += (host.striker,)
        cause, words = f"{striker} strikes", f"{striker} hits {who.name}"
    working = f"{hurt.damage}" + (f", halved {hurt.damage // 2}" if hurt.halved else "")
    if hurt.toughness:
        working += ("," if hurt.halved else "") + f" − Toughness {hurt.toughness}"
    if not hurt.lost:
        shot = Shot(pictured, "Unhurt", working, words, cause)
        return Line(
            f"{who.name} is unhurt: {working} leaves nothing.", "plain", who.seat, shot=shot
        )
    working += f" = {hurt.lost}" if hurt.toughness else ""
    text = f"{who.name} loses {hurt.lost} HP" + (
        f": {working}" if working != str(hurt.lost) else ""
    )
    mine = isinstance(who, Contestant)
    moment = 4 if mine and hurt.hp_left == 1 else 0
    text += f". Down to {hurt.hp_left}."
    shot = Shot(pictured, f"−{hurt.lost} HP", "" if working.isdigit() else working, words, cause)
    return Line(text, "bad" if mine else "good", who.seat, moment=moment, shot=shot)
