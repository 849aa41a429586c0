"""The author's table, stepping down, and the Blaze."""

from fractions import Fraction

import pytest

from lastroll.engine.errors import Invalid
from lastroll.engine.past import Past, marks
from lastroll.games.blaze_of_glory import GAME
from lastroll.games.blaze_of_glory import events as ev
from lastroll.games.blaze_of_glory.odds import life_expectancy, outcome_odds
from lastroll.games.blaze_of_glory.rules.attempts import attempt
from lastroll.games.blaze_of_glory.state import NO_ONE
from tests.blaze_of_glory.scenes import (
    FAREWELL,
    IMANI,
    ROURKE,
    SPEED,
    STRENGTH,
    happen,
    house_rules,
    in_a_beat,
    landed,
    statuses,
    step,
    wipe_out,
)
from tests.scripted import Scripted

TABLE = [
    "blaze",
    *["success_opportunity"] * 3,
    *["success_cost"] * 2,
    *["failure_opportunity"] * 2,
    *["failure_cost"] * 2,
]
ROLLED_DIE_STEPS = "[switches]\nstep_down_rolled = true"


def roll(state, stat, face, *answers):
    play = Scripted(state, [face], answers)
    outcome = attempt(state, play, 0, stat)
    assert play.finished
    return outcome, play


def blazed(**how):
    state = in_a_beat(**how)
    step(state, [1], ["strength", FAREWELL])
    return state


def successor(mate, **more):
    return {"mate": mate, "dice": "6-10-8", "gimmick": "Rocket boots", **more}


@pytest.mark.parametrize(
    ("sides", "face"), [(sides, face) for sides in (4, 6, 8, 10) for face in range(1, sides + 1)]
)
def test_every_face_of_every_die_reads_from_the_table(sides, face):
    state = landed(dice=(sides, 4, 4))
    outcome, play = roll(state, STRENGTH, face)
    assert (outcome, play.rolls[0].dice.name) == (TABLE[face - 1], f"1d{sides}")
    assert state.agents[0].dice[0] == (sides - 2 if face in (5, 6, 9, 10) else sides)
    assert state.agents[0].alive == (face != 1)


def test_the_player_picks_which_die_steps_down():
    state = landed()
    roll(state, STRENGTH, 5, "smarts")
    assert state.agents[0].dice == (10, 8, 4)


def test_a_d4_cannot_step_down():
    with pytest.raises(Invalid, match="Choose strength or speed"):
        roll(landed(dice=(10, 8, 4)), STRENGTH, 5, "smarts")


def test_a_pack_may_require_the_die_just_rolled():
    state = landed(rules=house_rules(ROLLED_DIE_STEPS))
    roll(state, SPEED, 6)
    assert state.agents[0].dice == (10, 6, 6)


def test_if_the_die_that_a_pack_requires_is_a_d4_the_player_picks_another():
    rules = house_rules(f'{ROLLED_DIE_STEPS}\n[chart.rows]\n4 = "success_cost"')
    state = landed(dice=(4, 8, 6), rules=rules)
    roll(state, STRENGTH, 4, "smarts")
    assert state.agents[0].dice == (4, 8, 4)


def test_a_house_table_that_costs_a_d4_has_nothing_to_step_down():
    state = landed(dice=(4, 4, 4), rules=house_rules('[chart.rows]\n4 = "success_cost"'))
    assert roll(state, SPEED, 4)[0] == "success_cost"
    assert state.agents[0].dice == (4, 4, 4)


def test_every_action_is_rolled_for_the_same_reason_so_an_undo_is_no_reroll():
    assert len({roll(landed(), stat, 2)[1].rolls[0].why for stat in range(3)}) == 1


def test_a_blaze_is_narrated_by_its_player_and_remembered():
    (blaze,) = blazed().fallen
    assert (blaze.name, blaze.deed, blaze.words) == ("Ana", "Rode the bomb down", "Wheee.")


def test_the_player_takes_over_a_squadmate_with_fresh_dice_and_a_new_gimmick():
    state = blazed(dice=(4, 4, 6))
    state.agents[0].gimmick_used = True
    step(state, answers=[successor(ROURKE)])
    agent = state.agents[0]
    assert (agent.name, agent.dice, agent.gimmick) == ("Rourke", (6, 10, 8), "Rocket boots")
    assert agent.alive and not agent.gimmick_used
    assert statuses(state)[ROURKE] == "agent" and ROURKE not in state.living


def test_the_new_agent_keeps_what_others_felt_about_them():
    state = blazed()
    step(state, answers=[successor(IMANI, name="Somebody Else")])
    (agent,) = GAME.view(state, False).agents
    assert (agent.name, [bond.why for bond in agent.bonds]) == (
        "Somebody Else",
        ["Shares the peaches"],
    )


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (successor(IMANI, gimmick="trick 0"), "went with Ana"),
        (successor(IMANI, gimmick="Trick 1"), "Ben has that gimmick"),
        (successor(ROURKE), "still alive"),
        (successor(NO_ONE), "still alive"),
        (successor(2, name="ben"), "name ben is taken"),
        (successor(IMANI, dice="10-10-10"), "dice"),
    ],
)
def test_an_illegal_takeover_is_refused(answer, cause):
    state = blazed(players=2)
    state.set_status(ROURKE, "dead")
    with pytest.raises(Invalid, match=cause):
        step(state, answers=[answer])


@pytest.mark.parametrize(("typed", "name"), [("Zed", "Zed"), ("", "Doc Imani")])
def test_an_unnamed_squadmate_is_named_on_stepping_up(typed, name):
    state = blazed()
    step(state, answers=[successor(2, name=typed)])
    assert state.agents[0].name == state.squad[2].name == name


def test_a_name_that_the_dice_pick_is_nobody_elses():
    state = blazed()
    first, second, *_ = state.rules.ideas.names
    happen(state, ev.MateFound(3, first.upper()))
    step(state, answers=[successor(2)])
    assert state.agents[0].name == second


def test_a_name_that_the_dice_pick_never_belongs_to_a_boss():
    first, second, *_ = GAME.rules().ideas.names
    state = blazed(rules=house_rules(f'own_mission.boss = "{first}"'))
    step(state, answers=[successor(2)])
    assert state.agents[0].name == second


def test_the_dice_pick_a_name_that_the_crew_has_not_heard():
    state = blazed()
    *heard, fresh = state.rules.ideas.names
    state.past = Past([marks(heard)])
    step(state, answers=[successor(2)])
    assert state.agents[0].name == fresh


def test_with_nobody_left_a_straggler_turns_up():
    state = blazed()
    wipe_out(state)
    step(state, answers=[successor(NO_ONE, name="Zed")])
    assert (state.agents[0].name, len(state.squad)) == ("Zed", 6)


@pytest.mark.parametrize(
    ("sides", "column"),
    [
        (4, "1/4 3/4 0 0 0"),
        (6, "1/6 1/2 1/3 0 0"),
        (8, "1/8 3/8 1/4 1/4 0"),
        (10, "1/10 3/10 1/5 1/5 1/5"),
    ],
)
def test_the_exact_driver_gets_the_table_from_the_rule(sides, column):
    assert " ".join(map(str, outcome_odds(GAME.rules(), sides).values())) == column


def test_a_life_lasts_as_long_as_the_reference_figures_say():
    assert round(float(life_expectancy(GAME.rules(), "largest")), 6) == 7.478189
    assert life_expectancy(GAME.rules(), "smallest") == Fraction(14, 3)
