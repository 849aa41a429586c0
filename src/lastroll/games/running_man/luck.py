"""Luck: anyone in the Zone may move any roll, point for point, after seeing it."""

from typing import Any

from lastroll.engine.play import Play
from lastroll.games.running_man import house
from lastroll.games.running_man.events import LuckSpent, Rolled, Settled
from lastroll.games.running_man.questions import SpendLuck
from lastroll.games.running_man.rolls import Check, ShowRoll
from lastroll.games.running_man.state import Show


def roll_with_luck(show: Show, play: Play, *rolls: ShowRoll) -> tuple[Any, ...]:
    """Make rolls, and give their outcomes once nobody will spend more. They share one window."""
    totals = []
    for roll in rolls:
        throw = play.roll(roll)
        against = (roll.target, roll.penalty) if isinstance(roll, Check) else ()
        play.emit(Rolled(roll.who, roll.why, roll.dice.sides, throw.faces, throw.typed, *against))
        totals.append(throw.total)

    spent: dict[int, int] = {}
    while bidding := play.ask_any(
        [
            SpendLuck(one.seat, one.id, rolls, tuple(totals), spent.get(one.id, 0))
            for one in show.in_play()
            if one.luck
        ]
    ):
        question, bid = bidding
        totals[bid.roll] += bid.points
        spent[question.spender] = question.spent + abs(bid.points)
        play.emit(LuckSpent(question.spender, bid.roll, bid.points))
        house.rate_luck(show, play, question.spender, rolls[bid.roll], bid.points)

    outcomes: tuple[Any, ...] = tuple([r.outcome(t) for r, t in zip(rolls, totals, strict=True)])
    play.emit(Settled(outcomes))
    return outcomes
