"""One live table. Every change is worked out on copies, then stored, then adopted, then told."""

import logging
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from math import floor, inf
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from lastroll.engine import talk
from lastroll.engine.dice import Roll
from lastroll.engine.display.edition import Sheet
from lastroll.engine.display.story import Ending, Line
from lastroll.engine.drivers.live import Diverged, Live, Position, Questions
from lastroll.engine.errors import TooLarge, Unknown
from lastroll.engine.game import Game
from lastroll.engine.packs.rulebook import Rulebook
from lastroll.engine.past import Past
from lastroll.engine.questions import Aside, Need
from lastroll.engine.records import Input
from lastroll.engine.state import GM, Pace
from lastroll.tables import capacity, tokens
from lastroll.tables.audience import Audience
from lastroll.tables.history.journal import Entry, Header, Journal, Listing, records_in, standing
from lastroll.tables.history.story import Story
from lastroll.tables.roster import WATCHER, Member, Roster
from lastroll.tables.running_order import RunningOrder, Slot
from lastroll.tables.waiting import HOLD_SECONDS, UNPACED, OpenQuestion, Telling, Wait, wait_for

log = logging.getLogger(__name__)

STRANDED_SECONDS = 30


@lru_cache(maxsize=64)
def _live(game: Game[Any], rules: Rulebook, pace: Pace, past: Past) -> Live[Any]:
    return Live(game.state(rules=rules, pace=pace, past=past), game.step)


class _NoAnswers:
    """An `Answerer` that has none, to learn which questions a stored position was waiting on."""

    def throw(self, roll: Roll, name: str) -> None:
        return None

    def answer(self, questions: Questions, state: Any) -> None:
        return None

    def clock(self) -> float:
        return 0.0


class Views:
    """What may be seen of one state of a game. Each part is worked out once, if it is wanted."""

    def __init__(self, game: Game[Any], state: Any) -> None:
        self._game, self._state = game, state
        self._asides: dict[int, Sequence[Aside[Any, Any]]] = {}

    def asides(self, seat: int) -> Sequence[Aside[Any, Any]]:
        if seat not in self._asides:
            self._asides[seat] = self._game.asides(self._state, seat)
        return self._asides[seat]

    @cached_property
    def public(self) -> Any:
        return self._game.view(self._state, False)

    @cached_property
    def for_gm(self) -> Any:
        return self._game.view(self._state, True)

    @cached_property
    def sheets(self) -> Sequence[Sheet]:
        return self._game.sheets(self._state)

    @cached_property
    def names(self) -> Mapping[int, str]:
        return self._game.names(self._state)

    def seen_by(self, seats: Sequence[int]) -> Any:
        return self.for_gm if GM in seats else self.public

    @cached_property
    def ending(self) -> Ending | None:
        return self._game.ending(self._state) if self._state.over else None


class Unstored(NamedTuple):
    """A change that has been worked out, and what makes it the table's once it is stored."""

    entry: Entry
    listing: Listing | None
    take_up: Callable[[], None]


class Table:
    """One game and the people at it, held in memory as its journal has left them.

    It changes only through `change.changing`. `secret` seeds the dice, and never leaves the
    server. `now` is any steady clock.
    """

    def __init__(
        self,
        code: str,
        game: Game[Any],
        rules: Rulebook,
        header: Header,
        secret: bytes,
        journal: Journal,
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self.code = code
        self.game = game
        self.rules = rules
        self.header = header
        self.secret = secret
        self.journal = journal
        self.now = now
        self.live = _live(game, rules, header.pace, game.past(header.past))

        # On a server a change waits here while it is stored, and no other may be made.
        self.outbox: list[Unstored] | None = None
        self.version = 0
        self.roster = Roster()
        self.position = self.live.start
        self.story = Story(game, rules, header)
        self.views = Views(game, self.state)
        self.open: list[OpenQuestion] = []
        self.wait = Wait()
        self.phase, self.running = "lobby", False
        self.shown_at = 0.0  # when the game last moved, in seconds of play
        self.uses: Counter[str] = Counter()  # of each tool and aside, to number their ids
        self.decisions = 0  # that undo could take back
        self.paused_since = self.changed_at = now()
        self._elapsed = 0.0  # as at the last change
        self._ended_at = now()
        self.size = 0  # of its journal, in bytes
        self._ending = 0  # those of them that it has stored since it was full
        self.slice = inf  # seconds of CPU that bots may play for in one change
        self.run = 0  # windows that they have played at a stretch, while they have more to play

        self.running_order = RunningOrder()
        self.audience = Audience()
        self.present: Counter[int] = Counter()  # open sockets, by member's number
        self._run_at = now()  # when somebody who runs the table was last heard from
        self.detach()

    def detach(self) -> None:
        """Clear what the registry sets, which refers back to the table and keeps it in memory."""
        self.on_change: Callable[[Sequence[Line]], None] = lambda _lines: None
        self.rematch: Callable[[], str] | None = None

    def restore(self, entries: list[Entry], pause: bool) -> None:
        """Take up a stored game. Nothing is written, so a full disk cannot keep it shut."""
        for entry in entries:
            self._adopt(entry)
            self._elapsed = entry.at
        kept = standing(entries)
        self.story, self.decisions = self._retold(kept)
        self.position = self.live.restore(records_in(kept))
        self.changed_at = self.now()
        if playing := self.roster.started and not self.state.over:
            with suppress(Diverged):  # The step is closed, and the table told, when play resumes.
                self._find_questions(kept)
        self.take_stock()
        if playing and (pause or self.position.questions is None):
            self.halt()

    def _find_questions(self, kept: list[Entry]) -> None:
        """Open the questions that were last asked. Any later records are edits, made in a pause."""
        ends = (at for at, entry in enumerate(kept, 1) if entry.asked is not None or entry.rewind)
        if not (end := max(ends, default=0)):
            return
        edited, ids = bool(records_in(kept[end:])), kept[end - 1].asked or []
        then = self.live.restore(records_in(kept[:end])) if edited else self.position
        then, records, state = self.live.advance(then, _NoAnswers())
        if records or then.questions is None or len(ids) != len(then.questions):
            return
        since = {id: entry.at for entry in reversed(kept) for id in entry.asked or ()}
        held = {id: entry.at + HOLD_SECONDS for entry in kept for id in entry.held}
        passed = {entry.passed for entry in kept}
        self.open = [
            OpenQuestion(id, one, self.game.need(one, state), since[id], held.get(id), id in passed)
            for id, one in zip(ids, then.questions, strict=True)
        ]
        if not edited:
            self.position = then

    def halt(self) -> None:
        """Pause without writing. Resuming is what gets stored."""
        self._elapsed, self.paused_since = self.elapsed, self.now()
        if self.phase == "playing":
            self.roster = replace(self.roster, paused=self.roster.paused or "restart")
        self.take_stock()

    def take_stock(self) -> None:
        """Work out, once a change, what every screen and timer is about to ask."""
        roster, self.views = self.roster, Views(self.game, self.state)
        if self.phase != "over":
            self._ended_at = self.now()
        self.phase = "over" if self.state.over else "playing" if roster.started else "lobby"
        self.running = self.phase == "playing" and not roster.paused
        self.wait = Wait()
        if self.running:
            here, telling = self.seats_present(), self.telling()
            self.wait = wait_for(
                self.game, roster, self.state, self.shown_at, here, self.open, telling
            )

    @property
    def is_paced(self) -> bool:
        """Whether screens take their time over the story, and play waits for them."""
        return bool(self.running_order.screens and self.roster.settings.roll_seconds)

    @property
    def show_time(self) -> float:
        """Seconds of unpaused play, running on after the end, which has yet to be told."""
        return self.elapsed + (self.now() - self._ended_at if self.phase == "over" else 0)

    def on_screen(self) -> Slot | None:
        seconds = 0 if self.state.over else self.roster.settings.roll_seconds
        self.running_order.catch_up(self.story, self.shown_at, seconds)
        return self.running_order.on(self.show_time)

    def telling(self) -> Telling:
        if not self.is_paced:
            return UNPACED
        self.on_screen()
        return Telling(self.running_order.caught_up_at, self.running_order.ends)

    @property
    def awaited(self) -> list[OpenQuestion]:
        """The open questions that play is waiting for."""
        return [each for each in self.open if each.id in self.wait.awaited]

    @property
    def state(self) -> Any:
        return self.story.state

    @property
    def fullness(self) -> float:
        """At 1, its game is brought to an end."""
        state = len(self.position.boundary)
        return capacity.fullness(self.size, self.version, state, self.story.length)

    @property
    def elapsed(self) -> float:
        """Seconds of unpaused play. Every timer counts in these, so a pause freezes them all."""
        return self._elapsed + (self.now() - self.changed_at if self.running else 0)

    @property
    def invitation(self) -> str:
        """What a link carries, on a server where the code alone lets nobody in."""
        return self.roster.invitation or tokens.first_invitation(self.secret)

    @property
    def watching_key(self) -> bytes:
        """It signs watchers' tokens, which therefore end when the invitation is withdrawn."""
        return self.secret + self.roster.invitation.encode()

    def member(self, token: str | None) -> Member:
        if token and (member := self.roster.members.get(tokens.digest(token))):
            return member
        if token and tokens.is_watcher(self.watching_key, token):
            return WATCHER
        raise Unknown("This table does not know you. Join it first.")

    def seats_present(self) -> list[int]:
        """The seats whose holders have a screen open."""
        members = self.roster.members.values()
        return [seat for member in members if self.present[member.number] for seat in member.seats]

    def heard_from(self, number: int) -> None:
        if number in self._runners():
            self._run_at = self.now()

    def is_stranded(self) -> bool:
        """Whether all who run the table have been gone for so long that others may step in."""
        if self.now() < self._run_at + STRANDED_SECONDS:
            return False
        return not any(self.present[number] for number in self._runners())

    def _runners(self) -> list[int]:
        return [one.number for one in self.roster.members.values() if self.roster.runs_table(one)]

    def ballot(self) -> dict[int, str]:
        """What the audience may vote for just now, with each choice's label."""
        round = self.state.round
        is_open = round and self.running and self.roster.settings.audience
        return talk.ballot(round, self.views.names) if is_open else {}

    def unready(self) -> list[int]:
        """The seats that have yet to make a character."""
        return [
            seat.number
            for seat in self.roster.seats
            for aside in self.views.asides(seat.number)
            if aside.need(self.state) is Need.REQUIRED
        ]

    def commit(
        self,
        entry: Entry,
        position: Position,
        open: list[OpenQuestion],
        history: list[Entry] | None,
    ) -> None:
        """Store an entry, take up where it leaves the game, and tell the screens.

        After an undo or a strike, `history` has the earlier entries as they now stand.
        """
        if self._ending > capacity.LARGEST_ENDING:
            raise TooLarge("This table can hold no more. Open a new one.")
        roster = entry.roster or self.roster
        over = roster.started and not roster.paused and position.questions is None
        phase = "over" if over else "playing" if roster.started else "lobby"
        relisted = entry.roster or phase != self.phase
        listing = self._listing(roster, phase, position) if relisted else None
        retold = None if history is None else self._retold(history)
        take_up = partial(self._take_up, entry, position, open, retold)
        self._store(Unstored(entry, listing, take_up))

    def _store(self, change: Unstored) -> None:
        if self.outbox is None:
            self.journal.append(change.entry, change.listing)
            change.take_up()
        elif self.outbox:
            raise RuntimeError("A second change was made before the first was stored.")
        else:
            self.outbox.append(change)

    def _take_up(
        self,
        entry: Entry,
        position: Position,
        open: list[OpenQuestion],
        retold: tuple[Story, int] | None,
    ) -> None:
        roster, was_full, size_before = entry.roster or self.roster, self.fullness >= 1, self.size
        if self.is_paced:
            self.on_screen()  # It must have all that came before this.
        was_paused, asked_at = self.roster.paused, self._asked_at(entry)
        self._elapsed, self.changed_at = self.elapsed, self.now()
        if roster.paused != was_paused:
            self.paused_since = self.changed_at
        self._adopt(entry)
        if was_full:
            self._ending += self.size - size_before
        self.position, self.open = position, open
        if retold:
            self.story, self.decisions = retold
        self.decisions += bool(entry.decided_by)
        untold = self.story.untold
        # An undo, a strike and the X-card each drop whatever was still to be shown.
        follows = self.is_paced and not retold and roster.paused != "x-card"
        lines = self.story.add(entry, self.live.snapshots.freeze if follows else None)
        if follows:
            if was_paused and not roster.paused:
                self.running_order.start_again(entry.at)
            self.running_order.follow(self.story, entry.at, roster.settings.roll_seconds, asked_at)
        if self.story.untold is not untold:
            log.error("Table %s could not tell a move", self.code, exc_info=self.story.untold)
        self.take_stock()
        self.on_change(lines)

    def _asked_at(self, entry: Entry) -> float | None:
        """When the question came that a person answers in this entry, if one does."""
        answers = entry.decided_by and any(isinstance(each, Input) for each in entry.records)
        return min((each.since for each in self.open), default=None) if answers else None

    def store_time(self) -> None:
        """Store an entry that says only how long play has run. No screen needs telling."""
        entry = Entry(self.version + 1, floor(self.elapsed * 100) / 100)
        self._store(Unstored(entry, None, partial(self._take_up_time, entry)))

    def _take_up_time(self, entry: Entry) -> None:
        self._elapsed, self.changed_at = self.elapsed, self.now()
        self._adopt(entry)

    def _adopt(self, entry: Entry) -> None:
        self.version, self.roster = entry.version, entry.roster or self.roster
        self.uses[entry.used] += 1
        self.size += len(msgspec.json.encode(entry))
        if entry.records or entry.rewind:
            self.shown_at = entry.at

    def listing(self) -> Listing:
        return self._listing(self.roster, self.phase, self.position)

    def _listing(self, roster: Roster, phase: str, position: Position) -> Listing:
        names = tuple(seat.name for seat in roster.seats)
        holders = {
            digest: roster.is_founder(member)
            for digest, member in roster.members.items()
            if roster.has_let_in(member)
        }
        ending = self.game.ending(self.live.state_at(position)).title if phase == "over" else ""
        return Listing(
            self.game.id, self.header.created, phase, names, holders, ending, rematch=roster.rematch
        )

    def _retold(self, entries: list[Entry]) -> tuple[Story, int]:
        """Their story, and how many decisions they hold."""
        story = Story(self.game, self.rules, self.header)
        for entry in entries:
            story.add(entry)
        return story, sum(bool(entry.decided_by) for entry in entries)
