"""The Running Man on screen: the clock, a card for each contestant, and the builder."""

from collections.abc import Iterator
from typing import Any

from markupsafe import Markup

from lastroll.games.running_man import GAME
from lastroll.games.running_man.meanings import meanings
from lastroll.games.running_man.view import ShowView
from lastroll.games.running_man.words import stat_line
from lastroll.tables.table import Table
from lastroll.web.regions import Region, Shown
from lastroll.web.rendering import macros


def _draw() -> Any:
    return macros("games/running-man.html")


def shared(view: ShowView) -> Iterator[Region]:
    draw = _draw()
    yield "top", draw.clock, (view.clock,)
    yield "tally", draw.tally, (view.stalkers_left, view.stalkers_killed)
    for at in range(GAME.most_players):
        one = view.contestants[at] if at < len(view.contestants) else None
        place = one and ("up" if one.id == view.turn else "next" if one.id == view.next else "")
        yield f"cast{at}", draw.matchup, (one, place)


def private(table: Table, view: ShowView, seats: list[int]) -> Iterator[Region]:
    mine = [one for one in view.contestants if one.id in seats]
    # With several seats on one screen, the sheet is that of whoever is up.
    me = next((one for one in mine if one.id == view.turn), mine[0]) if mine else None
    driven = [
        (one.hunter, one.name)
        for one in (view.contestants if me and not me.alive else ())
        if me and one.hunter and one.hunter.driver == me.name
    ]
    yield "sheet", _draw().sheet, (me, driven)
    rules = table.state.rules
    waiting = [
        (id, rules.pack.stalkers[id].name, stat_line(rules.stalker_stats[id]))
        for id in view.backstage or ()
    ]
    yield "console", _draw().backstage, (waiting,)


def prompt(table: Table, asked: Shown, whose: str) -> Markup | None:
    if asked.kind != "build":
        return None
    rules, values = table.state.rules, asked.suggestion
    if made := table.state.contestants.get(asked.seat):
        values = {name: getattr(made, name) for name in values}
    points = rules.pack.contestants.points
    builder: Markup = _draw().builder(asked, whose, values, table.code, points, meanings(rules))
    return builder
