"""Trying out a save that is being opened, on a table that nobody will see."""

from typing import Any

from lastroll.engine.game import Game
from lastroll.engine.packs.rulebook import Rulebook
from lastroll.tables import create
from lastroll.tables.change import changing
from lastroll.tables.history.journal import Entry, Header, Listing
from lastroll.tables.prompts.offered import offered
from lastroll.tables.roster import Member
from lastroll.tables.table import Table
from lastroll.tables.view import view

ANSWERS = 12
SLICE_SECONDS = 0.005


def rehearse(game: Game[Any], rules: Rulebook, header: Header, entries: list[Entry]) -> None:
    """Open it, show it to every seat, resume it, and play on a little. It may raise anything."""
    table = Table("", game, rules, header, b"", _Unkept())
    table.slice = SLICE_SECONDS
    table.restore(entries, pause=False)
    view(table, _everybody(table))
    create.take_over(table, "")
    with changing(table) as change:
        change.roster.paused = ""
    for _ in range(ANSWERS):
        view(table, member := _everybody(table))
        prompt = next((one for one in offered(table, member) if one.awaited), None)
        if not (prompt or table.running):
            break
        with changing(table) as change:
            if prompt:
                prompt.take(prompt.suggestion, change)
            else:
                change.close_window()
    if table.state.over:
        game.chronicle(table.state)


def _everybody(table: Table) -> Member:
    """An owner who holds every person's seat, and so is offered everything."""
    roster = table.roster
    return Member(0, True, [seat.number for seat in (*roster.seats, roster.gm) if not seat.bot])


class _Unkept:
    """A `Journal` that keeps nothing."""

    def append(self, entry: Entry, listing: Listing | None) -> None:
        pass

    def entries(self) -> list[Entry]:
        return []
