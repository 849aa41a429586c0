"""Whether play waits, for whom and for how long. `wait_for` alone decides that.

Times are seconds of unpaused play.
"""

from collections.abc import Collection, Sequence
from math import inf
from typing import Any

from msgspec import Struct

from lastroll.engine.game import Game
from lastroll.engine.questions import Need, Question
from lastroll.engine.talk import TalkQuestion
from lastroll.tables.roster import Roster

HOLD_SECONDS = 10
IN_USE_SECONDS = 15  # that a timer leaves somebody, after they last touched their form
# The least that a question must matter to be waited for, under each preference.
_ASKED_FROM = {"always": Need.INVOLVED, "matters": Need.MATTERS, "life": Need.LIFE}


class OpenQuestion(Struct, frozen=True):
    """A question that the rules have asked, with its id and what its seat has done about it."""

    id: str
    question: Question[Any, Any]
    need: Need
    since: float
    held_until: float | None = None  # its seat has asked for the roll to be held
    passed: bool = False
    draft: dict[str, Any] = {}  # what its seat has filled in so far
    in_use_at: float = -inf  # when they last did
    follows_lapse: bool = False  # Its seat has just run out of time, and may well be away.


class Wait(Struct, frozen=True):
    """What play is waiting for. Questions are named by their ids."""

    awaited: dict[str, float | None] = {}  # each with when the software answers, if it ever does
    optional: list[str] = []  # a person may answer these, or hold them, but is not awaited
    until: float = inf  # when play goes on by itself


class Telling(Struct, frozen=True):
    """How far screens are behind the game."""

    caught_up_at: float = -inf  # when they show what is being asked
    ends: float | None = None  # when they will have shown everything, if they are setting the pace


UNPACED = Telling()


def wait_for(
    game: Game[Any],
    roster: Roster,
    state: Any,
    shown_at: float,
    present: Collection[int],
    questions: Sequence[OpenQuestion],
    telling: Telling = UNPACED,
) -> Wait:
    """Play waits for each person who needs or has asked to answer, or else just shows the roll.

    The questions came on show at `shown_at`. `present` has the seats with a screen open.
    """
    awaited: dict[str, float | None] = {}
    optional = []
    for asked in questions:
        seat = roster.seat(asked.question.seat)
        if asked.passed or seat is None or seat.bot:
            continue
        is_asked = asked.need >= _ASKED_FROM[seat.luck]
        if not is_asked and asked.held_until is None:
            optional.append(asked.id)
        elif state.time_up:  # Nothing waits now, but for a moment on somebody who is here.
            lingers = asked.question.passable and seat.number in present
            awaited[asked.id] = asked.since + HOLD_SECONDS if lingers else 0
        elif is_asked:
            awaited[asked.id] = _unless_in_use(asked, _idle_until(roster, asked, telling))
        else:
            held_until = asked.held_until if roster.people > 1 else None
            held_until = held_until and max(held_until, telling.caught_up_at + HOLD_SECONDS)
            awaited[asked.id] = _unless_in_use(asked, held_until)
    if awaited:
        return Wait(awaited, optional)
    seconds = _roll_seconds(game, roster, state)
    if seconds and telling.ends is not None:
        return Wait(awaited, optional, max(shown_at, telling.ends))
    return Wait(awaited, optional, shown_at + seconds)


def idle_seconds(roster: Roster) -> float:
    """The idle timeout in force, where 0 is none. A lone person is never hurried."""
    return roster.settings.idle_seconds if roster.people > 1 else 0


def _unless_in_use(asked: OpenQuestion, until: float | None) -> float | None:
    return None if until is None else max(until, asked.in_use_at + IN_USE_SECONDS)


def _idle_until(roster: Roster, asked: OpenQuestion, telling: Telling) -> float | None:
    # A person running the game decides when a turn has gone on too long. Luck and talk cannot wait.
    is_a_turn = asked.need is Need.REQUIRED and not isinstance(asked.question, TalkQuestion)
    if not idle_seconds(roster) or (is_a_turn and not roster.gm.bot):
        return None
    since = max(asked.since, roster.timed_from, telling.caught_up_at)
    if asked.need is Need.LIFE:
        return since + 2 * idle_seconds(roster)
    seconds = idle_seconds(roster) * asked.question.patience
    return since + (min(seconds, IN_USE_SECONDS) if asked.follows_lapse else seconds)


def _roll_seconds(game: Game[Any], roster: Roster, state: Any) -> float:
    """How long a roll stays on show.

    A lone player waits for nothing while they are in play. Once they are out, the bots must not
    finish the game before they can take up what it offers them.
    """
    if roster.people == 1 and roster.gm.bot:
        (alone,) = (seat.number for seat in roster.seats if not seat.bot)
        if not any(aside.need(state) is Need.MATTERS for aside in game.asides(state, alone)):
            return 0
    return roster.settings.roll_seconds
