"""What the rest of the squad does in a beat, and beats in which all act."""

import pytest

from lastroll.engine.errors import Invalid
from lastroll.games.blaze_of_glory import GAME
from lastroll.games.blaze_of_glory import events as ev
from lastroll.games.blaze_of_glory.questions import Pay, Seize
from lastroll.games.blaze_of_glory.state import Beat
from tests.blaze_of_glory.scenes import (
    IMANI,
    NURSERY,
    STRENGTH,
    by,
    deal,
    happen,
    house_rules,
    in_a_beat,
    landed,
    seating,
    statuses,
    step,
)


def who_was_asked(play, kind):
    return sorted({question.seat for question in play.asked if isinstance(question, kind)})


def all_three_acting(needed=9):
    state = happen(landed(3), ev.SquadMoved(NURSERY), ev.SceneOpened(needed, 1))
    return happen(
        state, ev.BeatDealt(Beat(0, 0, IMANI, STRENGTH, ("mate", "threat", "kit"), (1, 2)))
    )


def test_the_others_choose_the_opportunity_and_a_majority_need_not_wait_for_the_rest():
    votes = [by(3, "equipment"), by(1, "equipment")]
    play = step(in_a_beat(players=4), [3], ["speed", *votes])
    assert (who_was_asked(play, Seize), len(play.state.kit)) == ([1, 2, 3], 3)


def test_whoever_has_voted_is_not_asked_again():
    votes = [by(1, "equipment"), by(2, "shortcut"), by(3, "shortcut")]
    play = step(in_a_beat(players=4), [3], ["speed", *votes])
    assert [one.seat for one in play.asked if isinstance(one, Seize)] == [1, 2, 3, 2, 3, 3]


def test_the_others_may_spare_the_stake_by_taking_the_long_way():
    state = in_a_beat(players=2)
    play = step(state, [5], ["strength", "obstacle", "strength"])
    assert who_was_asked(play, Pay) == [1]
    assert (state.scene.needed, statuses(state)[IMANI], state.agents[0].dice) == (
        6,
        "fit",
        (8, 8, 6),
    )


@pytest.mark.parametrize(("needed", "beats"), [(2, 3), (9, 1)], ids=["won", "out of beats"])
def test_there_is_no_long_way_round_a_scene_that_is_over(needed, beats):
    state = in_a_beat(players=2, needed=needed, beats=beats)
    with pytest.raises(Invalid, match="not on offer"):
        step(state, [5], ["strength", "obstacle", "strength"])


def test_cover_from_an_earlier_beat_can_pay_one_cost():
    state = happen(in_a_beat(players=2, needed=9), ev.CoverMoved(1))
    step(state, [5], ["strength", "cover", "strength"])
    assert (state.cover, statuses(state)[IMANI]) == (0, "fit")
    with pytest.raises(Invalid, match="not on offer"):
        step(deal(state), [5], ["strength", "cover", "strength"])


def test_one_volunteer_takes_the_blow_on_their_smallest_die_once_in_a_life():
    state = in_a_beat(players=3, needed=9)
    step(state, [5], ["strength", by(2, "step_in"), "strength"])
    assert (statuses(state)[IMANI], state.agents[2].dice) == ("fit", (10, 8, 4))
    assert state.agents[0].dice == (8, 8, 6)  # The author's table still has its due.
    with pytest.raises(Invalid, match="not on offer"):
        step(deal(state), [5], ["strength", by(2, "step_in")])


def test_an_agent_with_only_d4s_cannot_step_in():
    state = happen(in_a_beat(players=2), ev.DieEdited(1, 0, (4, 4, 4)))
    with pytest.raises(Invalid, match="not on offer"):
        step(state, [5], ["strength", "step_in"])


def test_stepping_in_passes_over_a_d4():
    state = happen(in_a_beat(players=2), ev.DieEdited(1, 0, (4, 10, 8)))
    step(state, [5], ["strength", "step_in", "strength"])
    assert state.agents[1].dice == (4, 10, 6)


def test_a_bot_does_not_step_in_for_itself():
    state = in_a_beat(players=2)
    state.seating = seating(2, bots=[0, 1])
    assert step(state, [5], ["strength", "step_in", "strength"]).of(ev.SteppedIn) == [
        ev.SteppedIn(1)
    ]


def test_a_lone_person_can_have_a_bot_take_the_blow_and_nobody_is_volunteered_by_a_timer():
    state = in_a_beat(players=2)
    state.seating = seating(2, bots=[1])
    play = step(state, [5], ["strength", "step_in", "strength"])
    assert state.agents[1].dice == (10, 8, 4)
    assert next(one for one in play.asked if isinstance(one, Pay)).unanswered("step_in") == "stake"


def test_the_last_beat_of_a_scene_takes_everybody_and_leaves_the_spotlight_where_it_was():
    state = happen(landed(3), ev.SquadMoved(NURSERY), ev.SceneOpened(9, 1))
    state.last_up = 0
    step(state)
    assert (state.to_act, state.last_up) == ([1, 2, 0], 0)


def test_all_choose_before_any_rolls_and_cover_pays_a_later_cost():
    state = all_three_acting()
    step(state, answers=[by(2, "speed")])
    step(state, answers=[by(0, "strength")])
    step(state, [2], ["strength"])
    assert (state.scene.progress, state.cover, state.scene.beats_left) == (2, 1, 1)
    step(state, [5], ["strength"])
    assert (state.cover, statuses(state)[IMANI]) == (0, "fit")
    step(state, [6], ["speed"])
    assert (state.scene.progress, state.threat, state.scene.beats_left) == (5, 1, 0)


def test_no_plan_is_put_to_the_table_when_everybody_acts():
    state = all_three_acting()
    state.talk, plan = True, {"way": "speed", "plan": "We all run"}
    step(state, answers=[by(0, plan)])
    step(state, answers=[by(1, plan)])
    assert step(state, [2], [plan]).of(ev.Rolled) and not state.round


def test_those_who_have_chosen_still_roll_once_it_is_won_and_spare_cover_is_an_opportunity():
    state = all_three_acting(needed=1)
    step(state, answers=[by(0, "speed")])
    step(state, answers=[by(1, "speed")])
    step(state, [2], ["speed"])
    step(state, [2])
    play = step(state, [2], [by(0, "equipment"), by(2, "equipment")])
    assert (who_was_asked(play, Seize), len(state.kit)) == ([0, 1, 2], 3)


def test_spare_cover_is_an_opportunity_though_the_last_to_act_used_a_gimmick():
    state = all_three_acting()
    step(state, answers=[by(0, "speed")])
    step(state, answers=[by(1, "speed")])
    step(state, [2], ["gimmick"])
    step(state, [2])
    step(state, answers=[by(0, "equipment"), by(1, "equipment")])
    assert len(state.kit) == 3


def test_cover_is_not_spare_after_one_agents_beat():
    state = happen(in_a_beat(players=2), ev.CoverMoved(1))
    play = step(state, [7], ["speed", "shortcut"])
    assert (len(play.of(ev.OpportunityKept)), state.cover) == (1, 1)


def test_the_last_item_of_kit_goes_to_whoever_asks_first():
    state = all_three_acting()
    state.kit = [0]
    step(state, answers=[by(1, "speed+kit")])
    with pytest.raises(Invalid, match="Kit cannot help"):
        step(state, answers=[by(2, "speed+kit")])


def test_a_beat_goes_on_without_somebody_who_leaves():
    state = all_three_acting()
    step(state, answers=[by(0, "speed")])
    state.seating = seating(2)
    step(state)
    step(state, [2], ["speed"])
    assert state.to_act == [1] and GAME.view(state, False).beat.seat == 1


def test_in_a_pack_that_is_not_played_together_a_cost_takes_its_stake_with_no_vote():
    state = in_a_beat(players=2, rules=house_rules("auto.together = false"))
    play = step(state, [5], ["strength", "strength"])
    assert (who_was_asked(play, Pay), statuses(state)[IMANI]) == ([], "wounded")
