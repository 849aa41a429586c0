"""A table as one token may see it: the JSON of the HTTP API."""

from typing import Any

import msgspec
from msgspec import Raw, Struct

from lastroll.engine.state import GM
from lastroll.tables.moves import of_the_moment, of_the_room
from lastroll.tables.prompts import Prompt
from lastroll.tables.room import Key, Seat
from lastroll.tables.table import Table

LOG_LINES = 12


class SeatView(Struct, frozen=True):
    seat: int
    name: str
    bot: bool
    ready: bool
    awaited: bool
    away: bool  # none of its sockets is open


def seats(table: Table) -> tuple[SeatView, ...]:
    unready, awaited, gone = (
        table.unready(),
        [each.question.seat for each in table.late],
        away(table),
    )
    return tuple(
        [
            SeatView(
                s.number, s.name, s.bot, s.number not in unready, s.number in awaited, s in gone
            )
            for s in table.room.seats
        ]
    )


def away(table: Table) -> list[Seat]:
    room = table.room
    here = [n for key in room.keys.values() if table.present[key.number] for n in key.seats]
    return [seat for seat in room.seats if not (seat.bot or seat.number in here)]


def game_view(table: Table, gm: bool) -> Any:
    if ("view", gm) not in table.memo:
        table.memo["view", gm] = table.game.view(table.state, gm)
    return table.memo["view", gm]


def _shared(table: Table, gm: bool) -> dict[str, Any]:
    """The part that is the same for many tokens, encoded once."""
    shared: dict[str, Any] | None = table.memo.get(("json", gm))
    if shared is None:
        room, pack, story = table.room, table.rules.pack, table.story
        parts = {
            "code": table.code,
            "game": table.game.id,
            "rules": {"name": pack.name, "house_rules": pack.house_rules},
            "gm": "auto" if room.gm.bot else "human",
            "settings": room.settings,
            "seats": seats(table),
            "state": game_view(table, gm),
            "dice": [line.roll for line in story.dice],
            "log": [line.text for line in story.recent][-LOG_LINES:],
            "told": story.told,
            "ending": table.game.ending(table.state) if table.state.over else None,
            "rematch": room.rematch or None,
        }
        shared = {name: Raw(msgspec.json.encode(part)) for name, part in parts.items()}
        table.memo["json", gm] = shared
    return shared


def _prompt(prompt: Prompt) -> dict[str, Any]:
    return {
        "id": prompt.id,
        "kind": prompt.kind,
        "seat": prompt.seat if prompt.seat >= GM else None,
        "suggestion": prompt.suggestion,
        "form": prompt.form,
        "timer": prompt.timer,
    }


def _room_moves(table: Table, key: Key) -> list[tuple[bool, Raw]]:
    """Whether each is awaited, and its JSON. They are most of a view, and seldom change."""
    found: list[tuple[bool, Raw]] | None = table.room_memo.get(("json", key.number))
    if found is None:
        found = table.room_memo["json", key.number] = [
            (move.awaited, Raw(msgspec.json.encode(_prompt(move))))
            for move in of_the_room(table, key)
        ]
    return found


def view(table: Table, key: Key) -> bytes:
    room = table.room
    admitted = room.has_let_in(key)
    moves: list[tuple[bool, Any]] = [(m.awaited, _prompt(m)) for m in of_the_moment(table, key)]
    moves += _room_moves(table, key)
    return msgspec.json.encode(
        {
            "version": table.version,
            "phase": table.phase,
            "paused": bool(room.paused),
            "elapsed": round(table.elapsed, 2),
            "you": {
                "seats": [seat for seat in key.seats if seat != GM],
                "owner": key.owner,
                "gm": room.is_gm(key),
                "admitted": admitted,
            },
            **(_shared(table, room.is_gm(key)) if admitted else {"seats": [], "state": None}),
            "prompts": [move for awaited, move in moves if awaited],
            "options": [move for awaited, move in moves if not awaited],
        }
    )
