"""What a table does by itself as time passes. The server owns every clock."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from math import inf

from lastroll.engine.errors import Stuck, Unavailable
from lastroll.engine.questions import Need
from lastroll.engine.state import GM, TimeUp
from lastroll.engine.talk import TalkQuestion
from lastroll.tables.change import Change, changing
from lastroll.tables.names import seat_name
from lastroll.tables.prompts.prompt import AsidePrompt, QuestionPrompt
from lastroll.tables.table import Table
from lastroll.tables.waiting import OpenQuestion

Chore = Callable[[Change], None]

FULL = "This table can hold no more, so the software is bringing its game to an end."


def next_due(table: Table) -> float:
    """Seconds until the table has something to do, which may be never."""
    return min((when for when, _ in _chores(table)), default=inf) - table.elapsed


def catch_up(table: Table) -> None:
    """Do all that is due. What the store refuses stays due, as does the rest of a long run.

    On a server it stops at a change that has yet to be stored, and is called again after that.
    """
    if table.outbox:
        return
    until = time.thread_time() + table.slice
    while next_due(table) <= 0:
        if time.thread_time() > until:
            table.run += 1
            return
        chore = next(chore for when, chore in _chores(table) if when <= table.elapsed)
        try:
            with changing(table) as change:
                chore(change)
        except Unavailable:
            return
        if table.outbox:
            return
        if table.version < change.entry.version:
            raise Stuck(f"{table.game.title} is waiting for something that changes nothing")
        if change.cut_short:
            return
    table.run = 0


def _chores(table: Table) -> Iterator[tuple[float, Chore]]:
    roster, state = table.roster, table.state
    if roster.paused or state.over:
        return
    for seat in roster.seats:
        for aside in table.views.asides(seat.number) if seat.bot else ():
            if aside.need(state) is Need.REQUIRED:
                yield 0, partial(_make_character, AsidePrompt(table, aside))
    if not roster.started:
        return
    if not state.time_up and table.fullness >= 1:
        yield 0, _bring_to_an_end
    if not state.time_up and (deadline := table.game.deadline(state)) is not None:
        yield deadline, lambda change: change.edit([TimeUp()])
    for each in table.awaited:
        if (when := table.wait.awaited[each.id]) is not None:
            yield when, partial(_lapse, table, each)
    yield table.wait.until, Change.close_window


def _bring_to_an_end(change: Change) -> None:
    change.edit([TimeUp()])
    change.note(FULL)


def _make_character(prompt: AsidePrompt, change: Change) -> None:
    prompt.take(prompt.suggestion, change)


def _lapse(table: Table, asked: OpenQuestion, change: Change) -> None:
    QuestionPrompt(table, asked).lapse(change)
    # Somebody who lets a vote or a chance to spend Luck go by may well be at the table.
    if asked.follows_lapse or not (asked.question.passable or asked.question.patience < 1):
        change.lapsed = asked.question.seat
    if asked.need >= Need.LIFE and not (
        table.state.time_up or isinstance(asked.question, TalkQuestion)
    ):
        how = "what they had filled in was used" if asked.draft else "the software chose"
        seat = asked.question.seat
        name = f"The {table.game.gm_title}" if seat == GM else seat_name(table, seat)
        change.note(f"{name} ran out of time, so {how}.")
