"""What goes out between turns: new sectors, commercial breaks and one-liners.

All of it is ours. The software runs it by the clock, and a person hosting only if they cue it.
"""

from typing import Any

from lastroll.engine import talk
from lastroll.engine.play import Play, draw
from lastroll.engine.state import NOBODY, Round
from lastroll.games.running_man import events as ev
from lastroll.games.running_man.pack import Topic
from lastroll.games.running_man.rules import viewers
from lastroll.games.running_man.rules.fighting import into_turn
from lastroll.games.running_man.rules.stalkers import linger
from lastroll.games.running_man.state import Show

BREAKS: tuple[Topic, ...] = ("boast", "confession", "slogan", "taunt")  # one opens each quarter
RATINGS = ("Groan", "Ha!", "Legendary")


def due(show: Show) -> str:
    """What goes out before the next turn, if anything: a topic, or "sector"."""
    if show.cued:
        return show.cued
    if not _is_produced(show):
        return ""
    quarter = 0 if show.seating.human_gm else int(len(BREAKS) * show.airtime / show.length)
    if show.talk and not show.seating.human_gm:
        if may_ask(show, "one_liner"):
            return "one_liner"
        if _breaks_held(show) < quarter and may_ask(show, next_break(show)):
            return next_break(show)
    return "sector" if len(show.sectors) <= quarter and sectors_ahead(show) else ""


def next_break(show: Show) -> Topic:
    return BREAKS[1:][_breaks_held(show) % len(BREAKS[1:])]


def _breaks_held(show: Show) -> int:
    """Since the boom-tube, so the boasts are not among them."""
    return max(0, show.breaks - 1)


def may_ask(show: Show, topic: Topic) -> bool:
    return show.talk and bool(show.rules.pack.talk.get(topic)) and bool(_speakers(show, topic))


def _speakers(show: Show, topic: Topic) -> tuple[int, ...]:
    """The dead have their say too."""
    asked = (show.last_kill or ())[:1] if topic == "one_liner" else show.cast
    return tuple(seat for seat in asked if seat in show.seating.people)


def _is_produced(show: Show) -> bool:
    """With no talk and no house rules, the Zone is the author's: whatever the Host says it is."""
    return show.talk or bool(show.rules.house.rigging)


def sectors_ahead(show: Show) -> list[str]:
    if not _is_produced(show):
        return []
    return [id for id in show.rules.pack.sectors if id not in show.sectors]


def begin(show: Show, play: Play, what: Any) -> None:
    if what == "sector" and (ahead := sectors_ahead(show)):
        fresh = show.past.freshest(ahead, lambda id: show.rules.pack.sectors[id].name)
        play.emit(ev.SectorEntered(draw(play, fresh, "sector")))
        linger(play)
    elif what != "sector" and may_ask(show, what):
        _invite(show, play, what)
    else:  # It was cued, and since then talk has been turned off, or its speaker has left.
        play.emit(ev.Cued(""))


def _invite(show: Show, play: Play, topic: Topic) -> None:
    stock = show.rules.pack.talk[topic]
    fresh = [each for each in stock if each.ask not in show.invitations]
    invitation = draw(play, show.past.freshest(fresh or stock, lambda one: one.ask), "invitation")
    speakers, killed = _speakers(show, topic), show.last_kill
    play.emit(ev.ClockStopped(topic, show.airtime + (into_turn(show, play) if show.on_air else 0)))
    # A lone player has no room to rate them.
    options = RATINGS if topic == "one_liner" and show.seating.people[1:] else ()
    about = killed[1] if killed and topic == "one_liner" else NOBODY
    play.emit(talk.Invited(topic, invitation.ask, speakers, invitation.ideas, options, about))


def carry_on(show: Show, play: Play) -> None:
    """One step of the round of talk, and when that is over, back to the show."""
    if (round := show.round) is None:
        play.emit(ev.ClockStarted(show.off_air, play.clock()))
    elif (winner := talk.step(show, play)) is not None:
        if round.speakers:
            linger(play)
            _reward(show, play, round, winner)
        else:
            viewers.count(show, play, round, winner)


def _reward(show: Show, play: Play, round: Round, winner: int) -> None:
    if ratings := show.rules.house.ratings:
        seat, times = (round.speakers[0], winner) if round.options else (winner, 1)
        play.emit(ev.RatingsScored(seat, ratings.talk * times))
    # The dead have no use for a gift, so theirs is given out with the next sector.
    if show.rules.gifts and round.topic in BREAKS[1:] and show.contestants[winner].alive:
        viewers.give(show, play, show.contestants[winner], "prize")
