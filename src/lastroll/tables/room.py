"""The people at a table and how they like to play: everything that is not the game itself."""

from itertools import count
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from lastroll.engine.errors import Stale
from lastroll.engine.questions import Need
from lastroll.engine.state import GM, Seating
from lastroll.engine.text import NAME_LENGTH, Name

MOST_SEATS_EVER = 200  # counting those who have left
MOST_KNOCKS = 16

Beat = Annotated[float, Meta(ge=0, le=30)]
IdleSeconds = Annotated[float, Meta(ge=0, le=3600)]
LuckPreference = Literal["always", "matters", "life"]
ASKED_FROM = {"always": Need.INVOLVED, "matters": Need.MATTERS, "life": Need.LIFE}


class Settings(Struct, frozen=True):
    beat: Beat = 0  # seconds that a roll stays on show
    idle_seconds: IdleSeconds = 0  # before the software answers for somebody; 0 is never
    locked: bool = False  # even before the start, the owner admits each player


class Seat(Struct, omit_defaults=True):
    number: Annotated[int, Meta(ge=GM, lt=MOST_SEATS_EVER)]
    name: Name
    bot: bool = False  # played by the software, for now or for good
    luck: LuckPreference = "matters"
    real_dice: bool = False
    armed: bool = False  # wants the next roll held, to meddle with it


class Key(Struct, omit_defaults=True):
    """What one token may do. One device may hold several seats."""

    number: int
    owner: bool = False
    seats: list[int] = []
    knocks: list[str] = []  # names waiting to be admitted


WATCHER = Key(0)


class Room(Struct, omit_defaults=True):
    settings: Settings = Settings()
    seats: list[Seat] = []  # in turn order
    gm: Seat = field(default_factory=lambda: Seat(GM, "GM", bot=True))
    keys: dict[str, Key] = {}  # by the token's digest; never in a save
    seats_made: Annotated[int, Meta(ge=0, le=MOST_SEATS_EVER)] = 0
    keys_made: Annotated[int, Meta(ge=0)] = 0
    started: bool = False
    paused: Literal["", "break", "x-card", "restart"] = ""
    timed_from: float = 0  # when the idle timeout last changed, in seconds of play
    rematch: str = ""  # the code of the next table

    def seat(self, number: int) -> Seat | None:
        if number == GM:
            return self.gm
        for seat in self.seats:  # Asked dozens of times an answer, so with no generator.
            if seat.number == number:
                return seat
        return None

    def is_bot(self, number: int) -> bool:
        """The software also finishes the step for a seat that has been removed."""
        seat = self.seat(number)
        return seat is None or seat.bot

    def is_gm(self, key: Key) -> bool:
        return GM in key.seats

    def runs_table(self, key: Key) -> bool:
        return key.owner or GM in key.seats

    def has_let_in(self, key: Key) -> bool:
        """False for somebody who has only knocked."""
        return key.owner or bool(key.seats) or not key.knocks

    @property
    def people(self) -> int:
        return [seat.bot for seat in self.seats].count(False) + (not self.gm.bot)

    @property
    def beat(self) -> float:
        return 0 if self.people == 1 and self.gm.bot else self.settings.beat

    @property
    def idle_seconds(self) -> float:
        return self.settings.idle_seconds if self.people > 1 else 0

    def seating(self) -> Seating:
        return Seating(
            tuple(seat.number for seat in self.seats),
            tuple(seat.name for seat in self.seats),
            tuple(seat.number for seat in self.seats if seat.bot),
            human_gm=not self.gm.bot,
        )

    def name_of(self, key: Key) -> str:
        """What the log calls whoever holds this key."""
        seat = next((seat for seat in self.seats if seat.number in key.seats), None)
        if seat:
            return seat.name
        return f"The {self.gm.name}" if self.is_gm(key) else "The table’s owner"

    def key_for(self, digest: str) -> Key:
        if digest not in self.keys:
            self.keys_made += 1
            self.keys[digest] = Key(self.keys_made)
        return self.keys[digest]

    def numbered(self, key: Key) -> Key:
        """This room's own copy of a key."""
        return next(own for own in self.keys.values() if own.number == key.number)

    def has_space(self, most: int) -> bool:
        return len(self.seats) < most and self.seats_made < MOST_SEATS_EVER

    def add_seat(self, name: str, most: int, bot: bool = False) -> Seat:
        if self.seats_made >= MOST_SEATS_EVER:
            raise Stale(f"This table has seated {MOST_SEATS_EVER} already. Open a new one.")
        if not self.has_space(most):
            raise Stale(f"This table is full: the game seats {most}.")
        taken = {seat.name.casefold() for seat in self.seats}
        stem, numbers = name[: NAME_LENGTH - 2].rstrip(), count(2)
        while name.casefold() in taken:
            name = f"{stem} {next(numbers)}"
        self.seats.append(seat := Seat(self.seats_made, name, bot))
        self.seats_made += 1
        return seat

    def hand(self, number: int, to: Key | None) -> None:
        """Give a seat to one key alone, or to none. A key left with nothing stops working."""
        losers = [key for key in self.keys.values() if number in key.seats and key is not to]
        for key in losers:
            key.seats.remove(number)
        if to and number not in to.seats:
            to.seats.append(number)
        if seat := self.seat(number):
            seat.bot = to is None
        for key in losers:
            self.forget_if_idle(key)

    def forget_if_idle(self, key: Key) -> None:
        if not (key.owner or key.seats or key.knocks):
            self.keys = {digest: kept for digest, kept in self.keys.items() if kept is not key}
