"""How big a scene is, for each length, difficulty and party."""

from random import Random

import pytest

from lastroll.engine.drivers.simulation import Simulation
from lastroll.engine.state import NOBODY, Pace
from lastroll.games.blaze_of_glory import events as ev
from lastroll.games.blaze_of_glory.rules import sizes
from lastroll.games.blaze_of_glory.state import NO_ONE, Scene
from tests.blaze_of_glory.scenes import FENS, OBJECTIVE, happen, house_rules, landed, step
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


@pytest.mark.parametrize(
    ("danger", "pack", "has_a_beat"),
    [("Acid", "", True), ("", "", False), ("Acid", 'replace = ["dangers"]\n[dangers]', False)],
)
def test_a_place_on_the_route_has_a_beat_for_its_danger_if_the_pack_can_tell_one(
    danger, pack, has_a_beat
):
    state = happen(landed(rules=house_rules(pack)), ev.PlaceEdited(FENS, "Fens", danger))
    assert sizes.has_own_danger(state, state.places[FENS]) == has_a_beat


@pytest.mark.parametrize(
    ("role", "beats", "together", "rolls"),
    [
        ("objective", 1, "true", 3),
        ("objective", 0, "true", 0),
        ("objective", 1, "false", 1),
        ("drop", 1, "true", 1),
    ],
)
def test_all_roll_in_a_last_beat_but_not_at_the_start_or_in_a_pack_that_is_not_played_together(
    role, beats, together, rolls
):
    state = landed(3, rules=house_rules(f"auto.together = {together}"))
    scene = Scene(role, 1, beats, NO_ONE)
    assert (sizes.rolls_left(state, scene), sizes.takes_everyone(state, scene)) == (
        rolls,
        rolls > 1,
    )
