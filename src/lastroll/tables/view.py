"""A table as one member may see it: the JSON of the HTTP API."""

from typing import Any

import msgspec
from msgspec import Struct

from lastroll.engine.display.forms import Choice
from lastroll.engine.state import GM
from lastroll.tables.crews.nights import crew_id
from lastroll.tables.prompts.offered import lasting_tools, passing_prompts
from lastroll.tables.prompts.prompt import Prompt
from lastroll.tables.roster import Member, Roster, Seat
from lastroll.tables.table import Table

LOG_LINES = 12


class SeatView(Struct, frozen=True):
    """A player's seat, as anyone may see it."""

    seat: int
    name: str
    bot: bool
    ready: bool
    awaited: bool
    away: bool  # none of its sockets is open
    face: int


def seats(table: Table) -> list[SeatView]:
    unready, gone = table.unready(), [seat.number for seat in away(table)]
    awaited = [each.question.seat for each in table.awaited]
    return [
        SeatView(
            s.number,
            s.name,
            s.bot,
            s.number not in unready,
            s.number in awaited,
            s.number in gone,
            s.face,
        )
        for s in table.roster.seats
    ]


def away(table: Table) -> list[Seat]:
    """The people who have no screen open."""
    here = table.seats_present()
    return [seat for seat in table.roster.seats if not (seat.bot or seat.number in here)]


def _prompt(prompt: Prompt) -> dict[str, Any]:
    return {
        "id": prompt.id,
        "kind": prompt.kind,
        "seat": prompt.seat if prompt.seat >= GM else None,
        "suggestion": prompt.suggestion,
        "form": prompt.form,
        "timer": prompt.timer,
        **({"talk": True} if prompt.talk else {}),
    }


def _audience(table: Table) -> dict[str, Any]:
    return {
        "reactions": [each.reaction for each in table.audience.on_show(table.now())],
        "ballot": [Choice(label, choice) for choice, label in table.ballot().items()],
    }


class Viewer:
    """One member's views, one after another. Most of its tools stay as they were, so are kept."""

    def __init__(self) -> None:
        self._roster: Roster | None = None  # Each change to one makes a new one.
        self._names_and_phase: object = None
        self._tools: list[dict[str, Any]] = []

    def view(self, table: Table, member: Member) -> bytes:
        now = table.views.names, table.phase
        if self._roster is not table.roster or self._names_and_phase != now:
            self._roster, self._names_and_phase = table.roster, now
            self._tools = [_prompt(tool) for tool in lasting_tools(table, member)]
        return _view(table, member, self._tools)


def view(table: Table, member: Member) -> bytes:
    return Viewer().view(table, member)


def _view(table: Table, member: Member, tools: list[dict[str, Any]]) -> bytes:
    """Somebody who is still waiting to be let in sees nothing of the game."""
    roster, pack, story = table.roster, table.rules.pack, table.story
    admitted, gm = roster.has_let_in(member), roster.is_gm(member)
    prompts, rematch = list(passing_prompts(table, member)), roster.rematch or None
    own = {
        "version": table.version,
        "phase": table.phase,
        "paused": bool(roster.paused),
        "elapsed": round(table.elapsed, 2),
        "you": {
            "seats": [seat for seat in member.seats if seat != GM],
            "owner": member.owner,
            "gm": gm,
            "admitted": admitted,
        },
        "prompts": [_prompt(prompt) for prompt in prompts if prompt.awaited],
        "options": [_prompt(prompt) for prompt in prompts if not prompt.awaited] + tools,
    }
    if not admitted:
        return msgspec.json.encode(own | {"seats": [], "state": None, "rematch": rematch})
    shared = {
        "code": table.code,
        "game": table.game.id,
        "rules": {"name": pack.name, "house_rules": pack.house_rules},
        "gm": "auto" if roster.gm.bot else "human",
        "settings": roster.settings,
        "seats": seats(table),
        "state": table.views.seen_by(member.seats),
        "dice": [line.roll for line in story.dice],
        "log": [line.text for line in story.last(LOG_LINES)],
        "told": story.told,
        "audience": _audience(table) if roster.settings.audience else None,
        "ending": table.views.ending,
        "rematch": rematch,
        "crew": crew_id(table) if member.owner or member.seats else None,
    }
    return msgspec.json.encode(own | shared)
