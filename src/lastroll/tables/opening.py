"""Setting a table up: new, as a rematch, or from a save."""

import secrets
import time
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from lastroll.engine.errors import Invalid
from lastroll.engine.game import Game
from lastroll.engine.packs import DEFAULT_RULES
from lastroll.engine.state import GM, Clock, Minutes, Pace, TurnSeconds
from lastroll.engine.text import Name
from lastroll.tables import tokens
from lastroll.tables.journal import FORMAT, Header
from lastroll.tables.room import Beat, IdleSeconds, Room, Settings
from lastroll.tables.seat_tools import add_bot
from lastroll.tables.table import Table
from lastroll.tables.timers import catch_up


class Plan(Struct, frozen=True):
    """What somebody asks for when they open a table."""

    game: str
    gm: Literal["auto", "human"] = "auto"
    rules: str = DEFAULT_RULES
    bots: Annotated[int, Meta(ge=0)] = 0
    clock: Clock | None = None
    minutes: Minutes = 22
    turn_seconds: TurnSeconds = 20
    beat: Beat = 0
    idle_seconds: IdleSeconds = 0
    locked: bool = False
    name: Name | None = None  # the owner takes the first seat, under this name

    @property
    def pace(self) -> Pace:
        clock = self.clock or ("live" if self.gm == "human" else "paced")
        return Pace(clock, self.minutes, self.turn_seconds)


def new_header(game: Game[Any], pace: Pace) -> Header:
    return Header(FORMAT, game.id, pace, secrets.randbits(32), round(time.time()))


def new_secret() -> bytes:
    return secrets.token_bytes(32)


def first_room(game: Game[Any], plan: Plan, token: str) -> Room:
    if plan.bots + bool(plan.name) > game.most_players:
        raise Invalid(f"{game.title} seats {game.most_players}, so {plan.bots} bots is too many.")
    room = Room(Settings(plan.beat, plan.idle_seconds, plan.locked))
    room.gm.name = game.gm_title
    owner = room.key_for(tokens.digest(token))
    owner.owner = True
    if plan.gm == "human":
        room.hand(GM, owner)
    if plan.name:
        room.hand(room.add_seat(plan.name, game.most_players).number, owner)
    for _ in range(plan.bots):
        add_bot(room, game)
    return room


def same_seats(room: Room) -> Room:
    """The room for a rematch."""
    return msgspec.structs.replace(room, started=False, paused="", timed_from=0, rematch="")


def taken_over(room: Room, token: str) -> Room:
    """The room of a save, which holds no tokens, in the hands of whoever has opened it."""
    room = msgspec.structs.replace(room, keys={}, rematch="")
    owner = room.key_for(tokens.digest(token))
    owner.owner = True
    people = [seat.number for seat in room.seats if not seat.bot]
    # A lone player is the one who has opened it. Others knock, and are given their seats back.
    owner.seats = [GM] if not room.gm.bot else people * (len(people) == 1)
    return room


def take_over(table: Table, token: str, note: str = "") -> None:
    """Hand a table that has been restored from a save to its new owner, paused."""
    room = taken_over(table.room, token)
    room.paused = "break" if table.phase == "playing" else ""
    furnish(table, room, note)


def furnish(table: Table, room: Room, note: str = "") -> None:
    with table.changing() as change:
        change.entry.room = room
        change.note(note)
    catch_up(table)
