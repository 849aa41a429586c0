"""What the room is given a moment to take in."""

import pytest

from lastroll.engine import talk
from lastroll.games.blaze_of_glory import events as ev
from tests.blaze_of_glory.scenes import (
    FAREWELL,
    NURSERY,
    OBJECTIVE,
    by,
    happen,
    in_a_beat,
    landed,
    step,
)


@pytest.mark.parametrize(
    ("dice", "answers", "shown"),
    [
        ([2], ["speed", "shortcut"], (ev.Rolled,)),
        ([1], ["speed", FAREWELL], (ev.Rolled, ev.Blazed)),
        ([], ["gimmick", "shortcut"], (ev.Progressed,)),
    ],
)
def test_a_roll_a_blaze_and_a_gimmick_stay_on_show(dice, answers, shown):
    assert step(in_a_beat(), dice, answers).paused_on == shown


def test_no_pause_takes_a_ballot_from_somebody_who_is_choosing_a_medal():
    state = in_a_beat(players=2)
    state.talk = True
    assert step(state, [1], ["speed", by(0, FAREWELL)]).paused_on == (ev.Rolled,)


@pytest.mark.parametrize("place", [NURSERY, OBJECTIVE])
def test_a_scene_stays_on_show_as_it_opens_and_as_it_closes(place):
    state = happen(landed(), ev.SquadMoved(place))
    assert step(state).paused_on == (ev.SceneOpened,)
    state.scene.progress = state.scene.needed
    assert len(step(state).paused_on) == 1


def test_the_landing_stays_on_show():
    state = landed()
    state.phase = "map"
    assert step(state).paused_on == (ev.Landed,)


def test_an_answer_stays_on_show_twice_as_long_as_the_end_of_its_round():
    state = happen(landed(), talk.Invited("halt", "Well?", (0,)), talk.Answered(0, "Fine"))
    assert step(state).paused_on == (talk.ReadOut, talk.ReadOut)
    state.round.options = ("Yes", "No")
    assert step(state).paused_on == (talk.RoundEnded,)
