"""The show, from the introductions to the buzzer. Start reading here.

The rest of the rules are in `encounters`, `actions`, `fighting`, `luck` and `stalkers`. `calls` is
what a person hosting may add, and `house`, `stunts`, `signatures`, `effects`, `viewers` and
`broadcast` are ours.
"""

from lastroll.engine.play import Play
from lastroll.engine.state import GM, NOBODY
from lastroll.games.running_man import events as ev
from lastroll.games.running_man.questions import Cue, Go
from lastroll.games.running_man.rules import broadcast, signatures, stalkers, viewers
from lastroll.games.running_man.rules.actions import (
    contestant_acts,
    hold_bio_coded,
    stalker_takes_turn,
)
from lastroll.games.running_man.rules.calls import take_call
from lastroll.games.running_man.rules.encounters import roll_encounter
from lastroll.games.running_man.rules.fighting import into_turn
from lastroll.games.running_man.state import Contestant, Show


def step(show: Show, play: Play) -> None:
    if show.off_air and not show.time_up:
        broadcast.carry_on(show, play)
    elif not show.on_air:
        open_the_show(show, play)
    elif show.time_up or show.airtime >= show.length:
        play.emit(ev.ShowEnded(tuple(one.id for one in show.living()), show.length))
    elif show.cast != show.seating.seats and show.cast != _ready(show):
        change_cast(show, play)
    elif not (up := show.contestants.get(show.turn)) or not (up.alive or show.living()):
        play.emit(ev.ShowEnded((), min(show.airtime + into_turn(show, play), show.length)))
    elif dead := _hunted_though_dead(show):
        stalkers.move_on(play, dead, show.after(dead.id))
    elif show.due:
        signatures.use_due_powers(show, play)
    elif not up.alive:
        pass_turn(show, play, show.airtime, show.turn_began)
    elif show.calls:
        take_call(show, play, show.calls[0])
    elif due := broadcast.due(show):
        broadcast.begin(show, play, due)
    elif not viewers.step(show, play):
        take_turn(show, play, up)


def _hunted_though_dead(show: Show) -> Contestant | None:
    """Somebody whose Stalker never moved on, as an upgrade cut their death short."""
    for stalker in show.stalkers.values():
        if not (quarry := show.contestants[stalker.quarry]).alive:
            return quarry
    return None


def open_the_show(show: Show, play: Play) -> None:
    if not show.breaks:
        introduce(show, play)
        if not show.seating.human_gm and broadcast.may_ask(show, "boast"):
            broadcast.begin(show, play, "boast")
            return
    if show.seating.human_gm:
        play.ask(Cue(GM))
    play.emit(ev.BoomTubeFired(play.clock()))


def introduce(show: Show, play: Play) -> None:
    cast = _ready(show)
    play.emit(ev.CastSet(cast, cast[0]))
    stalkers.fill_pool(show, play, show.rules.pack.every_stalker.per_player * len(cast))
    play.emit(ev.ShowOpened())
    stalkers.linger(play)
    for seat in cast:
        play.emit(ev.Introduced(seat))
        if show.seating.human_gm:
            play.ask(Cue(GM, seat))
        else:
            stalkers.linger(play)


def take_turn(show: Show, play: Play, me: Contestant) -> None:
    """Roll for an encounter, take one action, and then your Stalker takes one.

    A blow that has begun by the buzzer still lands, and nothing new begins.
    """
    if _waits_for_a_tap(show):
        play.ask(Go(me.id))
    if not (show.rules.bio_coded.isdisjoint(me.items) or show.time_up):
        hold_bio_coded(show, play, me)
    if me.alive and not show.time_up:
        roll_encounter(show, play, me)
        signatures.use_due_powers(show, play)
    if me.alive and not show.time_up:
        contestant_acts(show, play, me)
        signatures.use_due_powers(show, play)
    if me.hunter != NOBODY and not show.time_up:
        stalker_takes_turn(show, play, show.stalkers[me.hunter])
    if show.wagers:
        viewers.settle_bets(show, play)

    now = play.clock()
    spent: float = show.pace.turn_seconds
    if show.pace.clock == "live":
        # Bots answer at once, and more turns mean more danger, so theirs cost the full time.
        spent = max(now - show.turn_began, spent if me.id in show.seating.bots else 0)
    pass_turn(show, play, show.airtime + spent, now)


def _waits_for_a_tap(show: Show) -> bool:
    """A brisk show rolls by itself, once everybody in company has found their button.

    On the live clock, or under a person hosting, the tap is what sets the pace.
    """
    if not show.rules.house.brisk or show.pace.clock == "live" or show.seating.human_gm:
        return True
    return show.turns < len(show.cast) and len(show.seating.people) > 1


def pass_turn(show: Show, play: Play, airtime: float, now: float) -> None:
    """To the next living contestant. With none left, the network wins at once."""
    if (seat := show.next_up()) == NOBODY:
        play.emit(ev.ShowEnded((), min(airtime, show.length)))
        return
    play.emit(ev.TurnEnded(seat, airtime, now))
    if show.rigging and airtime < show.length and not show.time_up:
        ripe = stalkers.ripe(show)
        if ripe and not (ripe[1:] and viewers.vote(show)):
            stalkers.send_stalker(show, play, ripe[0], rigged=True)


def change_cast(show: Show, play: Play) -> None:
    """Latecomers are fired in, with Stalkers of their own, and anyone who has left is cut."""
    before, cast = show.cast, _ready(show)
    waiting = [one.id for one in show.after(show.turn)]
    turn = next((seat for seat in (show.turn, *waiting, *cast) if seat in cast), NOBODY)
    for seat in before:
        if seat not in cast:
            staying = [one for one in show.after(seat) if one.id in cast]
            stalkers.move_on(play, show.contestants[seat], staying)
    play.emit(ev.CastSet(cast, turn))
    stalkers.hand_out_stalkers(show, play)
    for seat in cast:
        if seat not in before:
            stalkers.fill_pool(
                show, play, len(show.pool) + show.rules.pack.every_stalker.per_player
            )
            play.emit(ev.Introduced(seat))
            stalkers.linger(play)


def deadline(show: Show) -> float | None:
    if show.on_air and not show.off_air and show.pace.clock == "live":
        return show.turn_began + show.length - show.airtime
    return None


def _ready(show: Show) -> tuple[int, ...]:
    return tuple(seat for seat in show.seating.seats if seat in show.contestants)
