"""How big a scene is, for each length, difficulty and party."""

from random import Random

import pytest

from lastroll.engine.drivers.simulation import Simulation
from lastroll.engine.state import NOBODY, Pace
from lastroll.games.blaze_of_glory import events as ev
from lastroll.games.blaze_of_glory.rules import sizes
from tests.blaze_of_glory.scenes import FENS, OBJECTIVE, happen, landed, step
from tests.scripted import Scripted


@pytest.mark.parametrize(
    ("players", "pace", "places", "beats", "needed"),
    [
        (1, {}, 3, 3, 3.2),
        (2, {}, 3, 3, 5.7),
        (2, {"length": "short"}, 1, 1, 1.6),
        (2, {"length": "long"}, 5, 3, 6),
        (2, {"difficulty": "heroic"}, 3, 3, 2.5),
        (2, {"difficulty": "hellish"}, 3, 3, 7),
    ],
)
def test_a_place_is_the_size_that_the_manual_gives(players, pace, places, beats, needed):
    state = landed(players)
    state.pace, play = Pace(**pace), Simulation(state, {}, Random(0))
    drawn = [sizes.needed_and_beats(state, play, state.places[FENS]) for _ in range(2000)]
    assert (sizes.places(state), {each for _, each in drawn}) == (places, {beats})
    assert sum(each for each, _ in drawn) / len(drawn) == pytest.approx(needed, abs=0.04)


@pytest.mark.parametrize(("beats", "situation"), [(2, 0), (1, -1)])
def test_a_short_objective_opens_as_usual_and_keeps_its_climax(beats, situation):
    state = happen(landed(), ev.SquadMoved(OBJECTIVE), ev.SceneOpened(1, beats))
    step(state)
    assert state.beat.situation == state.rules.finale[0]["objective"][situation]


@pytest.mark.parametrize(("inventor", "beats"), [(NOBODY, 4), (0, 5)])
def test_a_players_place_that_hosts_the_objective_has_a_beat_more_for_its_danger(inventor, beats):
    state = happen(landed(), ev.PlaceAdded("Lair", "Teeth", "weird", "objective", inventor))
    assert sizes.needed_and_beats(state, Scripted(state), state.places[-1])[1] == beats
