"""The show as it is broadcast: the facts with their arithmetic, and the Host's voice over them."""

from collections.abc import Iterator
from typing import Any

from lastroll.engine.state import NOBODY, Event, TimeUp
from lastroll.engine.story import Card, Ending, Line, Narrator
from lastroll.engine.text import clock_face, counted, fill, listed
from lastroll.games.running_man import events as ev
from lastroll.games.running_man.dice_talk import OnTheTable
from lastroll.games.running_man.state import FIRST_STALKER, Call, Contestant, Show
from lastroll.games.running_man.stats import STAT_NAMES
from lastroll.games.running_man.words import cause_text, item_text, signed

PATTER_EVERY = 6  # turns
_DECK_OF = {"cave-in": "cave_in", "cache": "cache", "dispenser": "dispenser", "trap": "trap"}

Lines = Iterator[Line]


class Host(Narrator[Show]):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.dice: list[OnTheTable] = []
        self.final_minute = False

    def tell(self, event: Event[Any], show: Show) -> Lines:
        match event:
            case ev.Rolled() | ev.LuckSpent() | ev.Settled():
                return self._dice(event, show)
            case ev.TurnEnded():
                return self._patter(show)
            case ev.Encountered():
                return self._encounter(event, show)
            case ev.Hurt():
                return self._hurt(event, show)
            case ev.StalkerEntered() | ev.StalkerKilled() | ev.Died() | ev.Introduced():
                return self._headline(event, show)
        return self._running_order(event, show)

    def _say(
        self, show: Show, deck: str, own: tuple[str, tuple[str, ...]] = ("", ()), **values: object
    ) -> str:
        """An unheard line: from a Stalker's or an encounter's `own` deck, or else the Host's."""
        return fill(
            self.fresh(*own) or self.fresh(deck, show.rules.pack.lines.get(deck, ())), **values
        )

    def _voice(self, show: Show, deck: str, seat: int = NOBODY, **values: object) -> Lines:
        if said := self._say(show, deck, ("", ()), **values):
            yield Line(said, "voice", seat)

    def _dice(self, event: ev.Rolled | ev.LuckSpent | ev.Settled, show: Show) -> Lines:
        if isinstance(event, ev.Rolled):
            self.dice.append(roll := OnTheTable(event))
            yield roll.line(show, roll.so_far(show), final=False)
        elif isinstance(event, ev.Settled):
            for roll, outcome in zip(self.dice, event.outcomes, strict=False):
                yield roll.line(show, outcome, final=True)
            self.dice = []
        else:
            yield from self._luck(event, show)
            yield from (roll.line(show, roll.so_far(show), final=False) for roll in self.dice)

    def _luck(self, spent: ev.LuckSpent, show: Show) -> Lines:
        who, roll = show.fighter(spent.who), self.dice[spent.roll]
        was, meddled = roll.total, roll.rolled.who != who.id
        roll.move(spent.points, who.name)
        whose = f"{show.fighter(roll.rolled.who).name}’s" if meddled else "their"
        text = f"{who.name} spends {abs(spent.points)} Luck: {whose} {was} becomes {roll.total}."
        contestant = isinstance(who, Contestant)
        yield Line(
            text, "luck", who.seat, moment=contestant * min(6, abs(spent.points) + 2 * meddled)
        )
        if meddled and contestant:
            yield from self._voice(show, "luck", who.seat, name=who.name)

    def _encounter(self, event: ev.Encountered, show: Show) -> Lines:
        me, found = show.contestants[event.seat], show.rules.pack.encounters[event.encounter]
        deck, stalker = _DECK_OF.get(event.encounter, ""), ""
        if found.effect == "nothing":
            stalker = show.stalkers[me.hunter].name if me.hunter != NOBODY else ""
            deck = "standoff" if stalker else "scenery"
        own = (f"encounter/{event.encounter}", found.lines)
        if said := self._say(show, deck, own, name=me.name, stalker=stalker):
            yield Line(said, "voice", me.seat)

    def _patter(self, show: Show) -> Lines:
        left = show.length - show.airtime
        if 0 < left <= 60 and not self.final_minute:
            self.final_minute = True
            yield from self._voice(show, "final_minute")
        elif left > 60 and show.turns and show.turns % PATTER_EVERY == 0:
            worst = min(show.living(), key=lambda one: one.hp / one.full_hp)
            deck = (
                "hurt" if worst.hp <= worst.full_hp / 2 else ("early", "middle", "late")[int(3 * show.airtime / show.length)]
            )
            yield from self._voice(show, deck, name=worst.name, hp=worst.hp, time=clock_face(left))

    def _hurt(self, hurt: ev.Hurt, show: Show) -> Lines:
        who = show.fighter(hurt.who)
        working = f"{hurt.damage}" + f", halved {hurt.damage // 2}," * hurt.halved
        if hurt.toughness:
            working += f" − Toughness {hurt.toughness}"
        if not hurt.lost:
            yield Line(
                f"{who.name} is unhurt: {working.rstrip(',')} leaves nothing.", "plain", who.seat
            )
            return
        working = f": {working.rstrip(',')} = {hurt.lost}" if hurt.halved or hurt.toughness else ""
        text = f"{who.name} loses {hurt.lost} HP{working}. {hurt.hp} left."
        mine = isinstance(who, Contestant)
        yield Line(text, "bad" if mine else "good", who.seat, moment=4 * (mine and hurt.hp == 1))

    def _headline(
        self, event: ev.StalkerEntered | ev.StalkerKilled | ev.Died | ev.Introduced, show: Show
    ) -> Lines:
        """The moments that get a title card."""
        kinds = show.rules.pack.stalkers
        if isinstance(event, ev.Introduced):
            one = show.contestants[event.seat]
            said = self._say(
                show, "introduction", name=one.name, crimes=one.crimes or "nothing much"
            )
            said = said or f"{one.name}, convicted of {one.crimes or 'nothing much'}."
            yield Line(
                said,
                "voice",
                one.seat,
                card=Card("scene", one.name, said, "contestant", "Tonight’s contestant"),
            )
        elif isinstance(event, ev.StalkerEntered):
            kind, quarry = kinds[event.gimmick], show.contestants[event.quarry]
            if event.rigged:
                yield from self._voice(show, "rigged", quarry.seat, name=quarry.name)
            own = (f"entrance/{event.gimmick}", kind.entrances)
            said = self._say(show, "entrance", own, name=quarry.name, stalker=event.name)
            card = Card(
                "entrance",
                event.name,
                said or kind.tagline,
                event.gimmick,
                f"{kind.name} · hunting {quarry.name}",
            )
            yield Line(
                f"{event.name} ({kind.name}) comes for {quarry.name}.",
                "scene",
                quarry.seat,
                card=card,
                moment=2,
            )
            yield from _spoken(said)
        elif isinstance(event, ev.StalkerKilled):
            stalker = show.retired[event.stalker]
            by = show.contestants.get(event.by)
            own = (f"obituary/{stalker.gimmick}", kinds[stalker.gimmick].obituaries)
            said = (
                self._say(show, "obituary", own, name=by.name, stalker=stalker.name) if by else ""
            )
            text = f"{by.name if by else 'The Zone'} kills {stalker.name}."
            card = Card("triumph", stalker.name, said or text, stalker.gimmick, "Stalker down")
            yield Line(text, "good", event.by, card=card, moment=9)
            yield from _spoken(said)
        else:
            dead = show.contestants[event.seat]
            if event.by >= FIRST_STALKER:
                own = (f"kill/{event.cause}", kinds[event.cause].kills)
                said = self._say(show, "kill", own, name=dead.name, stalker=event.killer)
            else:
                said = self._say(show, "accident", name=dead.name)
            text = f"{dead.name} is {_fate(show, dead)}."
            card = Card("death", dead.name, said or text, "skull", _fate(show, dead))
            yield Line(text, "death", dead.seat, card=card, moment=8)
            yield from _spoken(said)

    def _running_order(self, event: Event[Any], show: Show) -> Lines:
        match event:
            case ev.ShowOpened():
                said = self._say(show, "opening")
                card = Card("scene", "The Running Man", said, "camera", "Live tonight")
                yield Line(said or "We are live.", "voice", card=card)
            case ev.BoomTubeFired():
                yield from self._voice(show, "boom_tube")
                yield Line(f"The boom-tube fires. {clock_face(show.length)} on the clock.", "scene")
            case ev.NobodyCame():
                me = show.contestants[event.seat]
                why = (
                    f"{me.name} is already hunted"
                    if me.hunter != NOBODY
                    else "no Stalkers are left"
                )
                yield Line(f"Nobody new comes: {why}.", "plain", me.seat)
                if me.hunter == NOBODY:
                    yield from self._voice(show, "no_show", me.seat, name=me.name)
            case TimeUp():
                yield Line("The buzzer!", "scene")
            case ev.ShowEnded():
                names = listed([show.contestants[seat].name for seat in event.winners])
                yield from self._voice(show, "win" if names else "lose", names=names)
                end = ending(show)
                yield Line(f"{end.title}. {end.text}", "scene")
            case _:
                if line := _fact(event, show) or _host_fact(event, show):
                    yield line


def _spoken(said: str) -> Lines:
    if said:
        yield Line(said, "voice")


def _fact(event: Event[Any], show: Show) -> Line | None:
    items, fighter = show.rules.items, show.fighter
    match event:
        case ev.Rested():
            who = fighter(event.who)
            return Line(f"{who.name} rests: Wind {event.wind}.", seat=who.seat)
        case ev.Attacked():
            who, targets = fighter(event.who), listed([fighter(id).name for id in event.targets])
            return Line(f"{who.name} attacks {targets}: {items[event.weapon].name}.", seat=who.seat)
        case ev.WindSpent(exhausted=True):
            who, penalty = fighter(event.who), show.rules.pack.fighting.exhaustion
            return Line(
                f"{who.name} is exhausted: +{penalty} on checks until they rest.", seat=who.seat
            )
        case ev.Healed():
            who = fighter(event.who)
            return Line(f"{who.name} regains {event.gained} HP, to {who.hp}.", "good", who.seat)
        case ev.CacheLeft():
            return Line(f"{fighter(event.seat).name} leaves the cache shut.", seat=event.seat)
        case ev.ItemTaken():
            item, count = items[event.item], f" × {event.count}" * (event.count > 1)
            text = f"{fighter(event.seat).name} picks up: {item.name}{count} ({item_text(item)})."
            return Line(text, "plain" if event.item == "rock" else "good", event.seat)
        case ev.ItemUsedUp() if items[event.item].heals:
            return Line(
                f"{fighter(event.seat).name} uses: {items[event.item].name}.", seat=event.seat
            )
        case ev.ItemDropped():
            return Line(
                f"{fighter(event.seat).name} drops: {items[event.item].name}.", seat=event.seat
            )
        case ev.ItemGiven():
            giver, taker = fighter(event.seat).name, fighter(event.to).name
            text = f"{giver} hands {taker}: {items[event.item].name}."
            return Line(text, "good", event.to, moment=2)
        case ev.StalkerMoved(quarry=quarry) if quarry != NOBODY:
            return Line(
                f"{fighter(event.stalker).name} turns on {fighter(quarry).name}.", "bad", quarry
            )
        case ev.StalkerMoved():
            return Line(f"{fighter(event.stalker).name} leaves the show.")
        case ev.StalkerHanded(seat=seat) if seat in show.contestants:
            text = f"{fighter(seat).name}’s player now drives {fighter(event.stalker).name}."
            return Line(text, "bad", seat)
        case ev.LastWordsSaid(words=words) if words:
            dead = fighter(event.seat).name
            card = Card("death", dead, f"“{words}”", "skull", "Last words")
            return Line(f"{dead}’s last words: “{words}”", "death", event.seat, card=card, moment=5)
        case ev.SetUpsChanged(by=by) if by != NOBODY:
            stacked = f", {event.set_ups} times over" * (event.set_ups > 1)
            text = (
                f"{fighter(by).name} sets up {fighter(event.stalker).name}{stacked} (house rule)."
            )
            return Line(text, "good", by)
        case ev.Outrun(outrun=False):
            return Line(f"{fighter(event.stalker).name} loses an attack catching up (house rule).")
    return None


def _host_fact(event: Event[Any], show: Show) -> Line | None:
    match event:
        case ev.CallTaken(call=call) if call.do != "send":
            return Line(
                _called(call, show.fighter(call.who).name), "scene", show.fighter(call.who).seat
            )
        case ev.ReachSet():
            reach = "out of" if event.out_of_reach else "back in"
            return Line(f"{show.fighter(event.stalker).name} is {reach} reach.")
        case ev.NumberEdited():
            number = (
                "full " * event.number.startswith("full")
                + STAT_NAMES[event.number.removeprefix("full_")]
            )
            name = show.fighter(event.who).name
            return Line(f"Edited: {name}’s {number}, from {event.was} to {event.now}.", "table")
        case ev.ClockEdited():
            return Line(f"Edited: the clock, by {signed(int(event.added))} seconds.", "table")
    return None


def _called(call: Call, name: str) -> str:
    if call.do == "shake-off":
        return f"{name} shakes off their Stalker."
    what = f"a {STAT_NAMES[call.stat]} check" if call.do == "check" else f"{call.damage} damage"
    return f"The Host calls {what} on {name}" + (f": “{call.why}”" if call.why else ".")


def _fate(show: Show, one: Contestant) -> str:
    killer = cause_text(show.rules, one.cause_of_death, one.killer)
    return f"killed by {killer} with {clock_face(show.length - one.died_at)} to go"


def ending(show: Show) -> Ending:
    winners, cast = show.living(), [show.contestants[seat] for seat in show.cast]
    fates = []
    for one in cast:
        fate = f"walks free with {one.hp} HP" if one.alive else f"was {_fate(show, one)}"
        kills = f", having killed {counted(one.kills, 'Stalker')}" if one.kills else ""
        words = f" Last words: “{one.last_words}”" if one.last_words else ""
        fates.append(f"{one.name} {fate}{kills}.{words}")
    if top := max((one.ratings for one in cast), default=0):
        stars = listed([one.name for one in cast if one.ratings == top])
        fates.append(f"Top of the Ratings (house rule), with {top}: {stars}.")
    if not winners:
        return Ending("The network wins", "Nobody made it to the buzzer.", (), tuple(fates))
    win = "wins" if len(winners) == 1 else "win"
    text = f"{listed([one.name for one in winners])} {win} their freedom, and the home edition."
    return Ending("Free at last", text, tuple(one.id for one in winners), tuple(fates))
