"""What each token may do at a table just now, and doing it."""

from typing import Any

from msgspec import Struct

from lastroll.engine.errors import Forbidden, Stale
from lastroll.engine.questions import read_as
from lastroll.engine.state import GM
from lastroll.engine.text import Name
from lastroll.tables import tokens
from lastroll.tables.play_tools import play_tools, skip, tools_of_the_moment
from lastroll.tables.prompts import Beside, InPlay, Prompt
from lastroll.tables.room import MOST_KNOCKS, WATCHER, Key
from lastroll.tables.seat_tools import seat_tools
from lastroll.tables.table import Table
from lastroll.tables.timers import catch_up


def in_play(table: Table, key: Key) -> list[Prompt]:
    """The open questions of this key's seats."""
    if not table.running:
        return []
    return [
        InPlay(table, each)
        for each in table.open
        if each.question.seat in key.seats
        and not (each.passed or table.room.is_bot(each.question.seat))
    ]


def _asides(table: Table, seat: int, stand_in: Key | None = None) -> list[Prompt]:
    return [Beside(table, aside, stand_in) for aside in table.game.asides(table.state, seat)]


def at_hand(table: Table, key: Key) -> list[Prompt]:
    """The moves of the moment that their player needs in sight."""
    room, found = table.room, in_play(table, key)
    for seat in key.seats:
        if seat == GM or not (room.paused or room.is_bot(seat)):  # A GM may edit during a pause.
            found += _asides(table, seat)
    found += tools_of_the_moment(table, key)
    return found


def of_the_moment(table: Table, key: Key) -> list[Prompt]:
    """The moves that any answer may change."""
    room = table.room
    if key is WATCHER or not room.has_let_in(key):
        return []
    found = at_hand(table, key)
    if key.owner and room.gm.bot:  # With the software as GM, its edits are the owner's.
        found += _asides(table, GM, key)
    if table.late and room.runs_table(key):
        found.append(skip(table, key))
    return found


def of_the_room(table: Table, key: Key) -> list[Prompt]:
    """The rest, which stay the same for as long as `table.room_memo` does."""
    if key is WATCHER or not table.room.has_let_in(key):
        return []
    return [*play_tools(table, key), *seat_tools(table, key)]


def offered(table: Table, key: Key) -> list[Prompt]:
    """Everything that this key may answer: the prompts that are awaited, and the options."""
    return of_the_moment(table, key) + of_the_room(table, key)


def answer(table: Table, key: Key, prompt_id: str, sent: Any) -> int:
    """Take an answer, and give the version that stores it. A refusal changes nothing."""
    prompt = _find(table, key, prompt_id)
    with table.changing() as change:
        prompt.take(sent, change)
    version = table.version
    catch_up(table)
    return version


def _find(table: Table, key: Key, prompt_id: str) -> Prompt:
    for among in (in_play, offered):  # Most answers are in play, and listing tools takes longer.
        for prompt in among(table, key):
            if prompt.id == prompt_id:
                return prompt
    if key is WATCHER or not table.room.has_let_in(key):
        raise Forbidden("You hold no seat at this table.")
    for other in table.room.keys.values():
        if any(prompt.id == prompt_id for prompt in offered(table, other)):
            raise Forbidden("That is somebody else’s move.")
    if table.room.paused:
        raise Stale("Play is paused.")
    raise Stale("That question has been answered already, or its moment has passed.")


class Guest(Struct):
    name: Name


def join(table: Table, token: str, name: Any) -> int | None:
    """Seat somebody and give their seat, or with None leave them waiting to be admitted."""
    name = read_as(Guest, {"name": name}).name
    if table.phase == "over":
        raise Stale("This game is over. Ask for the code of the next one.")
    if (known := table.room.keys.get(tokens.digest(token))) and name in known.knocks:
        return None  # Knocking again stores nothing, or a room code could fill the disk.
    seat = None
    with table.changing() as change:
        room = change.room
        key = room.key_for(tokens.digest(token))
        if room.runs_table(key) or not (room.started or room.settings.locked):
            seat = room.add_seat(name, table.game.most_players)
            room.hand(seat.number, key)
            change.note(f"{seat.name} joins.")
        elif sum(len(each.knocks) for each in room.keys.values()) >= MOST_KNOCKS:
            raise Stale("Too many people are waiting to be let in. Ask the table’s owner.")
        else:
            key.knocks.append(name)
    return seat.number if seat else None
