"""Whether a save could be a real game: its lines one by one, its events in turn, and a trial."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec

from lastroll.engine import talk
from lastroll.engine.audit import Impossible, among, require, within
from lastroll.engine.errors import Invalid
from lastroll.engine.game import Game
from lastroll.engine.packs.rulebook import Rulebook
from lastroll.engine.questions import Need
from lastroll.engine.records import Record, StepEnd
from lastroll.engine.state import GM, Event, Seated, Seating, Snapshots
from lastroll.engine.text import NAME_LENGTH, PHRASE_LENGTH
from lastroll.tables import capacity
from lastroll.tables.history.journal import Entry, Header, standing, typed_words
from lastroll.tables.history.story import Story
from lastroll.tables.prompts.seat_tools import Kick
from lastroll.tables.roster import MOST_SEATS_EVER, Roster
from lastroll.tables.saves.rehearsal import rehearse

# The limits on a record's values. Its floats are times, and its integers counts, stats and ids.
LARGEST_NUMBER = 10**7
LARGEST_TIME = 1e10
LONGEST_VALUE = 20_000  # characters of a text, or items of a list

# A small file could still swell, or take long to replay. A table stops well short of these.
MOST_ENTRIES = 2 * capacity.MOST_ENTRIES
LARGEST_STATE = 2 * capacity.LARGEST_STATE
LONGEST_STORY = capacity.LONGEST_STORY * 5 // 4
LONGEST_STEP = 50 * capacity.LONGEST_STEP
WEIGHED_EVERY = 20  # events
# The CPU that a replay may take, which is some twenty times what a real game needs.
SECONDS, SECONDS_AN_EVENT = 3, 0.0005


def check_entry(entry: Entry, before: Sequence[Entry], game: Game[Any]) -> None:
    """Raise `Impossible` if this line of a save could not follow those before it."""
    require(entry.version == len(before) + 1, "a line is missing or repeated")
    require(entry.version <= MOST_ENTRIES, "it has more moves than a table can hold")
    if entry.rewind:
        made = 0 < entry.rewind < entry.version and before[entry.rewind - 1].decided_by
        require(made, "it undoes a move that nobody made")
    if entry.roster:
        _check_roster(entry.roster, game)
    if not _is_modest([entry.note, entry.decided_by, entry.asked, entry.held, entry.used]):
        raise Impossible("it holds a text that is far too large")
    for record in entry.records:
        if not _is_modest(msgspec.to_builtins(record)):
            raise Impossible(
                f"{type(record).__name__} holds a number or a text that is far too large"
            )


def _check_roster(roster: Roster, game: Game[Any]) -> None:
    if len(roster.seats) > game.most_players:
        raise Impossible(
            f"it has {len(roster.seats)} seats, and the game seats {game.most_players}"
        )
    numbers = {seat.number for seat in roster.seats if 0 <= seat.number < roster.seats_made}
    if len(numbers) != len(roster.seats) or roster.gm.number != GM:
        raise Impossible("its seats are wrongly numbered")
    require(roster.started or not roster.paused, "it is paused before it has started")
    require(roster.seats or not roster.started, "it is being played by nobody")
    require(_is_modest([roster.members_made, roster.timed_from]), "a number is far too large")


def _is_modest(value: Any) -> bool:
    if isinstance(value, int | float):
        return abs(value) <= (LARGEST_NUMBER if isinstance(value, int) else LARGEST_TIME)
    if isinstance(value, dict):
        return all(map(_is_modest, value.values()))
    if isinstance(value, list | tuple):
        return len(value) <= LONGEST_VALUE and all(map(_is_modest, value))
    return value is None or len(value) <= LONGEST_VALUE


def check_game(game: Game[Any], rules: Rulebook, header: Header, entries: list[Entry]) -> None:
    """Raise `Impossible` unless the entries replay, and the game can be shown and played on."""
    try:
        game.past(header.past)
    except Invalid as problem:
        raise Impossible(f"what it kept from earlier nights is wrong ({problem})") from None
    replay = _Replay(game, rules, header)
    for entry in standing(entries):
        try:
            replay.add(entry)
        except Exception as problem:
            cause = f" ({problem})" if isinstance(problem, Impossible) else ""
            raise Impossible(f"move {entry.version} cannot have happened{cause}") from None
    try:
        rehearse(game, rules, header, entries)
    except Exception:
        raise Impossible("its moves lead to a position that no game can be in") from None


class _Replay:
    """A game's entries, applied and told on a budget, with each event and position checked."""

    def __init__(self, game: Game[Any], rules: Rulebook, header: Header) -> None:
        story = Story(game, rules, header)
        self.game, self.state, self.narrator = game, story.state, story.narrator
        self.freeze = Snapshots(self.state).freeze
        self.roster = Roster()
        self.events = self.told = self.in_step = 0
        self.until = time.thread_time() + SECONDS

    def add(self, entry: Entry) -> None:
        was, self.roster = self.roster, entry.roster or self.roster
        require(self.roster.started or not was.started, "the game goes back to its lobby")
        require(was.started or not entry.decided_by, "it is a move from before the start")
        if entry.used == Kick.kind:
            left = {one.number for one in was.seats} - {one.number for one in self.roster.seats}
            require(left, "nobody is removed")
        if self.roster.started and not was.started:
            asides = (
                one for s in self.roster.seats for one in self.game.asides(self.state, s.number)
            )
            ready = all(aside.need(self.state) is not Need.REQUIRED for aside in asides)
            require(ready, "it starts before everybody has a character")
        for record in entry.records:
            self._apply(record)
        if entry.records:
            self.game.audit.state(self.state)

    def _apply(self, record: Record) -> None:
        self.in_step = 0 if isinstance(record, StepEnd) else self.in_step + 1
        if isinstance(record, Event):
            _check_event(record, self.state, self.game)
            self.game.audit.event(record, self.state)
            record.apply(self.state)
            with suppress(Exception):  # A story goes on past a move that it has no words for.
                self.told += sum(len(line.text) for line in self.narrator.tell(record, self.state))
            self.events += 1
            self.until += SECONDS_AN_EVENT
            if self.events % WEIGHED_EVERY == 0:
                self._weigh()

    def _weigh(self) -> None:
        swollen = len(self.freeze(self.state)) > LARGEST_STATE or self.told > LONGEST_STORY
        if swollen or self.in_step > LONGEST_STEP or time.thread_time() > self.until:
            raise Impossible("it has grown far beyond any real game")


def _check_event(event: Event[Any], state: Any, game: Game[Any]) -> None:
    """The checks that hold in any game. Each game's `audit` has its own."""
    for words in typed_words(event).values():
        within("the length of somebody’s words", len(words), 0, PHRASE_LENGTH)
    match event:
        case Seated():
            _check_seating(event.seating, game)
        case talk.Invited():
            among("seat", event.speakers, range(MOST_SEATS_EVER))
            within("the number of choices", len(event.options), 0, MOST_SEATS_EVER)
        case talk.Answered():
            among("speaker", [event.seat], talk.open_round(state).speakers)
        case talk.VoteCast(choice=choice) | talk.RoundEnded(winner=int(choice)):
            round = talk.open_round(state)
            among("choice", [choice], range(len(round.options)) or round.speakers)


def _check_seating(seating: Seating, game: Game[Any]) -> None:
    seats = seating.seats
    counted = len({*seats}) == len(seats) == len(seating.names) <= game.most_players
    require(counted, "its seats are miscounted")
    among("seat", seats, range(MOST_SEATS_EVER))
    among("seat", seating.bots, seats)
    for name in seating.names:
        within("the length of a name", len(name), 1, NAME_LENGTH)
