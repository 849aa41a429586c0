"""Changing a table: an answer, an edit or a tool, and then all the play that follows from it."""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from math import floor
from typing import Any

import msgspec
from msgspec.structs import replace

from lastroll.engine.drivers.live import ALL_PASSED, Diverged, Position, answered, answers_question
from lastroll.engine.questions import Question, TypeFaces
from lastroll.engine.records import Input, Record
from lastroll.engine.state import Event, Seated, TalkSet
from lastroll.engine.talk import RoundEnded
from lastroll.tables.autoplay import Autoplay
from lastroll.tables.capacity import LONGEST_STEP
from lastroll.tables.history.journal import Entry, fingerprint, records_in, standing
from lastroll.tables.roster import Roster
from lastroll.tables.table import Table
from lastroll.tables.waiting import HOLD_SECONDS, OpenQuestion, Wait, idle_seconds, wait_for

log = logging.getLogger(__name__)

RULES_CHANGED = (
    "The rules have changed since this turn began. What had happened stands, and play goes on."
)
TURN_TOO_LONG = "This turn has had too many moves. What had happened stands, and play goes on."
MOST_WINDOWS = 500  # in one change, however much time it is given


@contextmanager
def changing(table: Table) -> Iterator["Change"]:
    """Make one change and store it. If anything in it fails, the table is as it was."""
    change = Change(table)
    yield change
    change.play_on()
    change.commit()


class Change:
    """One journal entry in the making, with where it leaves the game. It only reads its table."""

    def __init__(self, table: Table) -> None:
        self.table = table
        # Rounded down, so that a timer of no length is due at once.
        self.entry = Entry(table.version + 1, floor(table.elapsed * 100) / 100)
        self.position = table.position
        self.open = table.open
        self.history: list[Entry] | None = None  # after an undo or a strike, as it now stands
        self.cut_short = 0  # after so many windows: play could have gone on, but has had its turn
        self.lapsed: int | None = None  # a seat that has run out of time
        self._until = time.thread_time() + table.slice
        self._seating, self._talk = table.state.seating, table.state.talk
        self._given: Input | None = None
        self._roll_for: int | None = None
        self._held_before: list[int] = []  # after an undo, the places of questions that were held
        self._still_held: list[int] = []  # seats that held a roll, which somebody else has moved

    @property
    def roster(self) -> Roster:
        """A copy of the roster, to be changed."""
        if self.entry.roster is None:
            copied = msgspec.json.encode(self.table.roster)
            self.entry.roster = msgspec.json.decode(copied, type=Roster)
        return self.entry.roster

    def note(self, text: str) -> None:
        """Add some table business to the log."""
        self.entry.note = f"{self.entry.note} {text}".strip()

    def edit(self, events: Sequence[Event[Any]]) -> None:
        """Make events happen that no rule has emitted."""
        self._take(*self.table.live.edit(self.position, events))

    def answer(self, asked: OpenQuestion, answer: Any) -> None:
        """Answer an open question, or with None pass on it."""
        if answer is not None:
            self._hear_audience()
            questions = [each.question for each in self.open]
            self._given = answered(questions, self.open.index(asked), answer)
            self.open = [each for each in self.open if each is not asked]
        elif isinstance(asked.question, TypeFaces):
            self._roll_for, self.open = asked.question.seat, []
        else:
            self._swap(asked, replace(asked, passed=True))
            self.entry.passed = asked.id

    def hold(self, asked: OpenQuestion) -> None:
        """Have play wait a while for a question that it would have gone past."""
        self._swap(asked, replace(asked, held_until=self.entry.at + HOLD_SECONDS))
        self.entry.held.append(asked.id)

    def _hear_audience(self) -> None:
        if self.table.ballot() and (votes := self.table.audience.verdict(self.table.state)):
            self.edit(votes)

    def close_window(self) -> None:
        self._hear_audience()
        self._given = ALL_PASSED

    def rewind(self, entries: list[Entry], to: int) -> None:
        """Undo the play in the entry of version `to`, and in all after it."""
        self.entry.rewind = to
        self.open = []
        before = [entry for entry in self._read_again(entries) if entry.version < to]
        held = {id for entry in before for id in entry.held}
        asked = next((entry.asked for entry in reversed(before) if entry.asked is not None), [])
        self._held_before = [at for at, id in enumerate(asked) if id in held]

    def strike(self, entries: list[Entry], words: str) -> None:
        """Make it as though these words had never been typed."""
        self.entry.struck = fingerprint(words)
        self._read_again(entries)

    def _read_again(self, entries: list[Entry]) -> list[Entry]:
        self.history = standing([*entries, self.entry])[:-1]
        self.position = self.table.live.restore(records_in(self.history))
        state = self.table.live.state_at(self.position)
        self._seating, self._talk = state.seating, state.talk
        return self.history

    def play_on(self) -> None:
        """Bring the game into line with the change, and play until the table has to wait."""
        table, was, now = self.table, self.table.roster, self.entry.at
        roster = self.entry.roster or was
        if (idle_seconds(roster), roster.gm.bot) != (idle_seconds(was), was.gm.bot):
            roster.timed_from = now  # Nobody is skipped for time that was theirs to take.
        if (self.entry.roster or self.entry.rewind) and roster.seating() != self._seating:
            self.edit([Seated(roster.seating())])
        if roster.settings.talk != self._talk:
            dropped = [RoundEnded()] if self.table.state.round and not self.entry.rewind else []
            self.edit([TalkSet(roster.settings.talk), *dropped])
        if len(self.position.script) > LONGEST_STEP:
            self._given = None
            self.note(TURN_TOO_LONG)
            self._take(*table.live.close(self.position))
        if not roster.started or roster.paused:
            return
        rolls = sum(self.position.throws.values())
        auto = Autoplay(table.game, roster, table.secret, rolls, now, self._roll_for)
        # Only an answer closes windows. Any other change leaves that to the timers.
        moving = self._given is not None or self._roll_for is not None
        for windows in range(1, MOST_WINDOWS + 1):
            state = self._advance(auto)
            if state.over or self._wait(roster, state).until > now or not moving:
                break
            if windows == MOST_WINDOWS or time.thread_time() > self._until:
                self.cut_short = windows
                break
            self._given, self._held_before = ALL_PASSED, []
        self.entry.asked = [each.id for each in self.open]

    def commit(self) -> None:
        """Store it, unless it leaves everything as it was."""
        table, entry = self.table, self.entry
        same = entry.roster in (None, table.roster) and self.open == table.open
        if same and table.version and not (entry.records or entry.note or self.history):
            return
        table.run = table.run + self.cut_short if self.cut_short else 0
        table.commit(entry, self.position, self.open, self.history)

    def _advance(self, auto: Autoplay) -> Any:
        """Play to the next questions that no bot answers, open them, and give the state there."""
        live = self.table.live
        try:
            position, records, state = live.advance(self.position, auto, self._given)
        except Diverged as diverged:
            if diverged.__cause__:
                log.warning(
                    "Table %s: an open step failed: %r", self.table.code, diverged.__cause__
                )
            self.note(RULES_CHANGED)
            self._take(*live.close(self.position))
            position, records, state = live.advance(self.position, auto)
        self._take(position, records)
        inputs = [record for record in records if isinstance(record, Input)]
        if all(answers_question(record) for record in inputs):  # The same rolls are on show.
            thinking = (each for each in self.open if each.id in self.table.wait.awaited)
            self._still_held = [each.question.seat for each in thinking if each.held_until]
        else:
            self._still_held = []
        if inputs:
            # A question that can be passed is now new, so a late bid never lands on a later roll.
            self.open = [each for each in self.open if not each.question.passable]
        questions = enumerate(position.questions or ())
        self.open = [self._opened(at, question, state) for at, question in questions]
        return state

    def _opened(self, index: int, question: Question[Any, Any], state: Any) -> OpenQuestion:
        """A question keeps its id for as long as it is the same question."""
        need = self.table.game.need(question, state)
        for old in self.open:
            if old.question == question:
                return replace(old, need=need)
        id = f"{self.entry.version}.{index}"
        follows = question.seat == self.lapsed and len(self.position.questions or ()) == 1
        return OpenQuestion(id, question, need, self.entry.at, follows_lapse=follows)

    def _wait(self, roster: Roster, state: Any) -> Wait:
        """What play waits for, once the holds that were asked for ahead of time are made."""
        table = self.table
        shown_at = self.entry.at if self.entry.records or self.entry.rewind else table.shown_at
        wait = partial(wait_for, table.game, roster, state, shown_at, table.seats_present())
        armed = [seat.number for seat in roster.seats if seat.armed]
        for at, each in enumerate(self.open):
            seat = each.question.seat
            wanted = seat in armed or seat in self._still_held or at in self._held_before
            if wanted and each.id in wait(self.open).optional:
                self.hold(each)
                self.roster.held_seat(seat).armed = False
        return wait(self.open)

    def _take(self, position: Position, records: list[Record]) -> None:
        if unlisted := set(map(type, records)) - self.table.game.records:
            # Once stored, it could not be read back, and the game would be lost.
            raise TypeError(f"{unlisted.pop().__name__} is not among its game's events")
        self.position = position
        self.entry.records += records

    def _swap(self, asked: OpenQuestion, changed: OpenQuestion) -> None:
        self.open = [changed if each is asked else each for each in self.open]
