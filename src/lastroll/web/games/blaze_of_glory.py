"""In a Blaze of Glory on screen: the route map, the scene, dog tags and the memorial wall."""

from collections.abc import Iterator
from typing import Any

from lastroll.engine.state import GM
from lastroll.games.blaze_of_glory import GAME
from lastroll.games.blaze_of_glory.view import BlazeView, MateView, OperationView
from lastroll.tables.table import Table
from lastroll.web.regions import Region, Shown
from lastroll.web.rendering import macros

_NO_NOTES = None, (), (), ()


def _draw() -> Any:
    return macros("games/blaze-of-glory.html")


def shared(view: OperationView) -> Iterator[Region]:
    draw = _draw()
    here = next((place for place in view.places if place.here), None)
    yield "top", draw.tracks, (view.tracks, view.mission)
    yield "map", draw.route, (view.places,)
    if view.verdict:
        yield "scene", draw.memorial, (view.fallen, _lost(view.squad))
    elif view.ballot:
        yield "scene", draw.ballot, (view.phase, view.ballot)
    elif here and view.route and not view.tracks:
        spotlit = next((agent.name for agent in view.agents if agent.seat == view.up), "")
        yield "scene", draw.backdrop, (here, view.mission, spotlit, view.proposals)
    elif view.phase == "play" and view.route:
        yield "scene", draw.scene, (here, view.scene, view.beat)
    else:
        yield "scene", draw.briefing, (view.phase, view.mission, view.squad, view.proposals)
    for at in range(GAME.most_players):
        agent = view.agents[at] if at < len(view.agents) else None
        turn = agent and {view.next_up: "next", view.up: "up"}.get(agent.seat, "")
        yield f"agent{at}", draw.dog_tag, (agent, turn)
    yield "squad", _squad, (view.squad, view.fallen)
    yield "reference", draw.dossier, (view.mission, view.places, view.squad, view.fallen)


def _squad(mates: tuple[MateView, ...], fallen: tuple[BlazeView, ...]) -> str:
    return str(_draw().squad(mates, _lost(mates), fallen))


def _lost(mates: tuple[MateView, ...]) -> list[MateView]:
    return [mate for mate in mates if mate.status in ("dead", "left_behind")]


def private(table: Table, view: OperationView, seats: list[int]) -> list[Region]:
    me = None
    for agent in view.agents:
        if agent.seat in seats and (me is None or agent.seat == view.up):
            me = agent
    # A GM's copy has their notes in it, and takes the place of the one that all can see.
    notes = (view.mission, view.places, view.squad, view.fallen) if GM in seats else _NO_NOTES
    draw = _draw()
    return [("sheet", draw.dog_tag, (me, "")), ("console", draw.dossier, notes)]


def prompt(table: Table, asked: Shown, whose: str) -> None:
    """The usual forms serve throughout."""
