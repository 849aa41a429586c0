"""When the squad stops to talk."""

import pytest

from lastroll.engine.state import Pace
from lastroll.games.blaze_of_glory import events as ev
from tests.blaze_of_glory.scenes import (
    EXTRACTION,
    FENS,
    FORT,
    IMANI,
    NURSERY,
    OBJECTIVE,
    ROURKE,
    deal,
    happen,
    in_a_beat,
    landed,
    step,
)


def asked(play):
    play.state.round = None
    return [question.deck for question in play.of(ev.AskedAloud)]


def clear(state, place, *events):
    state.talk = True
    happen(state, ev.SquadMoved(place), ev.SceneOpened(1, 1), *events).scene.progress = 1
    return step(state)


@pytest.mark.parametrize(
    ("place", "decks"), [(NURSERY, ["halt"]), (OBJECTIVE, ["halt"]), (EXTRACTION, [])]
)
def test_everybody_is_asked_something_after_each_scene_but_the_last(place, decks):
    assert asked(clear(landed(2), place)) == decks


def test_wakes_take_turns_with_lighter_questions():
    state = happen(landed(2), ev.MateFound(2, "Moth"))
    deaths = ((NURSERY, IMANI), (FENS, ROURKE), (FORT, 2))
    decks = [
        asked(clear(state, at, ev.MateStatusChanged(mate, "dead", "cost"))) for at, mate in deaths
    ]
    assert decks == [["wake"], ["halt"], ["wake"]]


@pytest.mark.parametrize(("length", "questions"), [("standard", 3), ("short", 1)])
def test_a_short_mission_asks_after_only_every_third_beat(length, questions):
    state, decks = in_a_beat(players=2, needed=20, beats=9), []
    state.talk, state.pace = True, Pace(length=length)
    for _ in range(3):
        decks += asked(step(state, [7], ["speed", "shortcut"]))
        deal(state)
    assert len(decks) == questions
