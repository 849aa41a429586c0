"""Beats, stakes, opportunities, scenes and endings."""

import pytest

from lastroll.engine.errors import Invalid
from lastroll.games.blaze_of_glory import GAME
from lastroll.games.blaze_of_glory import events as ev
from lastroll.games.blaze_of_glory.questions import Approach, Seize
from lastroll.games.blaze_of_glory.rules.consequences import useful_opportunities
from lastroll.games.blaze_of_glory.state import Beat
from tests.blaze_of_glory.scenes import (
    EXTRACTION,
    FAREWELL,
    FENS,
    FORT,
    IMANI,
    NURSERY,
    OBJECTIVE,
    ROURKE,
    after,
    by,
    deal,
    happen,
    house_rules,
    in_a_beat,
    landed,
    statuses,
    step,
    wipe_out,
)


def asked(play, kind):
    return next(question for question in play.asked if isinstance(question, kind))


def closing(place, progress, needed=4, point=-1, **how):
    state = happen(landed(**how), ev.SquadMoved(place), ev.SceneOpened(needed, 0, point))
    state.scene.progress = progress
    return state


# A beat


@pytest.mark.parametrize(
    ("move", "face", "progress"),
    [("strength", 2, 2), ("speed", 2, 1), ("strength", 7, 0), ("speed+kit", 4, 2)],
)
def test_a_success_gives_its_payoff_and_a_failure_none(move, face, progress):
    state = in_a_beat()
    step(state, [face], [move, "shortcut"])
    assert (state.scene.progress, state.scene.beats_left) == (progress, 2)
    assert state.kit == ([0] if "kit" in move else [0, 1])


@pytest.mark.parametrize(("threat", "left"), [(2, 1), (0, 0)])
def test_a_blaze_gives_four_progress_and_lowers_threat(threat, left):
    state = in_a_beat(threat=threat)
    step(state, [1], ["smarts", FAREWELL])
    assert (state.scene.progress, state.threat) == (4, left)


@pytest.mark.parametrize(
    ("move", "kit"), [("smarts+kit", (0,)), ("strength+kit", (0,)), ("speed+kit", ())]
)
def test_kit_never_boosts_the_smallest_die_or_a_decisive_approach(move, kit):
    with pytest.raises(Invalid, match="Kit cannot help"):
        step(in_a_beat(kit=kit), answers=[move])


def test_a_gimmick_carries_one_beat_a_life_with_no_roll():
    state = in_a_beat()
    step(state, answers=["gimmick", "shortcut"])
    assert (state.scene.progress, state.scene.beats_left) == (1, 2)
    with pytest.raises(Invalid, match="one beat in a life"):
        step(deal(state), answers=["gimmick", "shortcut"])


def test_each_approach_shows_its_payoff_odds_and_stake():
    state = in_a_beat()
    form = GAME.form(asked(step(in_a_beat(), answers=["gimmick", "shortcut"]), Approach), state)
    assert [choice.detail for choice in form.choices[:3]] == [
        "2 progress. 60% success, 40% cost, 10% death. At stake: a wound for Imani.",
        "1 progress. 75% success, 25% cost, 13% death. At stake: Threat +1.",
        "1 progress. Sure to succeed, 33% cost, 17% death. At stake: the demolition charges.",
    ]


def test_the_spotlight_rotates_and_the_least_used_squadmate_features():
    state = happen(landed(3), ev.SquadMoved(NURSERY), ev.SceneOpened(9, 9))
    beats = []
    for _ in range(6):
        beats += [dealt.beat for dealt in step(state).of(ev.BeatDealt)]
        state.beat = None
    assert [beat.seat for beat in beats] == [0, 1, 2, 0, 1, 2]
    assert sorted(beat.mate for beat in beats) == [0, 1, 2, 3, 4, 5]
    assert {beat.situation for beat in beats} < set(state.rules.tagged["creatures"])
    assert len({mate.name for mate in state.squad} - {""}) == 6


def test_squadmates_with_names_feature_before_strangers():
    state = happen(landed(), ev.MateFound(4, "Moth"), ev.SquadMoved(FENS), ev.SceneOpened(9, 9))
    for mate in (IMANI, ROURKE):
        state.set_status(mate, "dead")
    assert step(state).state.beat.mate == 4


def test_a_players_danger_comes_once_in_the_first_beat_that_could_end_the_scene():
    state = happen(landed(), ev.SquadMoved(NURSERY), ev.SceneOpened(5, 9))
    met = []
    for progress in (0, 1, 2):  # A Blaze gives 4.
        state.scene.progress, state.beat = progress, None
        met.append(step(state).state.beat.situation in state.rules.dangers)
    assert met == [False, True, False]


def test_a_players_place_that_hosts_the_objective_opens_with_its_danger():
    state = happen(landed(), ev.PlaceAdded("Lair", "Teeth", "weird", "objective", 0))
    step(happen(state, ev.SquadMoved(len(state.places) - 1), ev.SceneOpened(9, 5)))
    assert state.beat.situation in state.rules.dangers


def test_the_objective_is_that_of_the_mission_being_flown():
    state = happen(landed(), ev.SquadMoved(OBJECTIVE), ev.SceneOpened(9, 4))
    state.mission = 1
    assert step(state).state.beat.situation == state.rules.finale[1]["objective"][0]


def test_a_place_that_has_run_out_of_situations_borrows_one_that_has_not_been_seen():
    state = happen(landed(), ev.SquadMoved(FENS), ev.SceneOpened(9, 4))
    unseen = state.rules.tagged["weird"][-1]
    state.seen = [one for one in state.rules.on_route if one != unseen]
    assert step(state).state.beat.situation == unseen


@pytest.mark.parametrize(("beats", "stock"), [(3, "on_route"), (1, "dangers")])
def test_once_every_situation_has_been_seen_one_comes_again(beats, stock):
    state = happen(landed(), ev.SquadMoved(NURSERY), ev.SceneOpened(9, beats))
    state.seen = list(range(len(state.rules.situations)))
    assert step(state).state.beat.situation in getattr(state.rules, stock)


# Costs


def test_a_squadmate_at_stake_is_wounded_and_then_killed():
    state = in_a_beat(dice=(10, 4, 4))
    step(state, [9], ["strength", "stake"])
    assert statuses(state)[IMANI] == "wounded"
    step(deal(state), [5], ["strength", "stake"])
    assert statuses(state)[IMANI] == "dead"


@pytest.mark.parametrize("place", [OBJECTIVE, EXTRACTION])
@pytest.mark.parametrize("move", ["strength", "speed"])
def test_in_the_last_two_scenes_a_cost_kills_outright_even_in_place_of_threat(place, move):
    state = in_a_beat(place)
    step(state, [5], [move, "stake", "speed"])
    assert (statuses(state)[IMANI], state.threat) == ("dead", 0)


def test_a_cost_pays_its_stake_and_steps_a_die_down_as_well():
    state = in_a_beat()
    step(state, [6], ["speed", "stake", "strength"])
    step(deal(state), [6], ["smarts", "stake", "strength"])
    assert (state.threat, state.kit, state.agents[0].dice) == (1, [1], (6, 8, 6))


@pytest.mark.parametrize(("move", "how"), [("speed", {"threat": 6}), ("smarts", {"kit": ()})])
def test_a_stake_that_cannot_hurt_becomes_a_squadmate(move, how):
    state = in_a_beat(**how)
    step(state, [5], [move, "stake", "speed"])
    assert statuses(state)[IMANI] == "wounded"


@pytest.mark.parametrize(("move", "imani"), [("speed", "fit"), ("speed+kit", "wounded")])
def test_the_last_item_of_kit_can_be_lost_or_spent_but_not_both(move, imani):
    state = in_a_beat(kit=(0,))
    happen(state, ev.BeatDealt(Beat(0, 1, IMANI, 0, ("mate", "kit", "threat"))))
    step(state, [5], [move, "stake", "speed"])
    assert (state.kit, statuses(state)[IMANI]) == ([], imani)


def test_the_button_that_spends_the_last_item_of_kit_shows_a_squadmate_at_stake():
    def dealt():
        beat = Beat(0, 1, IMANI, 0, ("mate", "kit", "threat"))
        return happen(in_a_beat(kit=(0,)), ev.BeatDealt(beat))

    form = GAME.form(asked(step(dealt(), answers=["gimmick", "shortcut"]), Approach), dealt())
    detail = {choice.answer: choice.detail for choice in form.choices}
    assert "Imani" in detail["speed+kit"] and "Imani" not in detail["speed"]


def test_with_nobody_left_the_cost_is_only_told():
    state = in_a_beat()
    wipe_out(state)
    assert step(state, [5], ["strength", "speed"]).of(ev.OnlyTold) == [ev.OnlyTold(cost=True)]


def test_a_squadmate_who_is_gone_is_replaced_by_another_and_never_by_an_agent():
    state = in_a_beat(unnamed=0)
    state.set_status(IMANI, "agent")
    step(state, [5], ["strength", "stake", "speed"])
    assert statuses(state) == ["agent", "wounded"]


# Opportunities


def test_an_opportunity_is_a_pick_from_two():
    play = step(in_a_beat(), [3], ["speed", "equipment"])
    assert asked(play, Seize).options == ("shortcut", "equipment")
    assert len(set(play.state.kit)) == 3
    with pytest.raises(Invalid, match="not on offer"):
        step(in_a_beat(), [3], ["speed", "weak_spot"])


def test_a_shortcut_makes_the_next_beat_decisive_and_no_other():
    state = in_a_beat(needed=9)
    step(state, [7], ["speed", "shortcut"])
    step(deal(state), [2], ["smarts", "equipment"])
    assert (state.scene.progress, state.shortcut) == (2, False)


def test_weak_spots_information_and_allies_do_what_they_say():
    state = in_a_beat(needed=9, beats=9, kit=(0, 1, 2, 3), threat=1)
    state.weak_spots = 1
    state.set_status(ROURKE, "wounded")
    for chosen in ("weak_spot", "information", "ally"):
        play = step(deal(state), [3], ["speed", chosen])
        assert play.rolls[0].dice.name == "1d8"  # they never modify a roll
    assert (state.weak_spots, state.threat, statuses(state)[ROURKE]) == (2, 0, "fit")
    assert useful_opportunities(state, state.scene) == ("shortcut", "cover")


def test_only_what_can_still_help_is_offered_and_otherwise_it_is_only_told():
    state = in_a_beat(OBJECTIVE, threat=3)
    assert useful_opportunities(state, state.scene) == ("shortcut", "equipment", "cover")
    play = step(in_a_beat(EXTRACTION, beats=1), [3], ["speed"])
    assert play.of(ev.OnlyTold) == [ev.OnlyTold(cost=False)]


@pytest.mark.parametrize(
    ("place", "progress", "useful"),
    [
        (OBJECTIVE, 4, ("shortcut", "equipment")),
        (EXTRACTION, 3, ("shortcut", "equipment", "cover")),
        (EXTRACTION, 4, ()),
    ],
)
def test_a_scene_that_is_won_needs_no_cover_and_the_last_needs_nothing(place, progress, useful):
    state = in_a_beat(place)
    state.scene.progress = progress
    assert useful_opportunities(state, state.scene) == useful


def test_there_is_no_cover_with_no_squad_left_or_in_a_pack_that_is_not_played_together():
    bereft, apart = in_a_beat(), in_a_beat(rules=house_rules("auto.together = false"))
    wipe_out(bereft)
    for state in (bereft, apart):
        assert useful_opportunities(state, state.scene) == ("shortcut", "equipment", "weak_spot")


def test_the_only_useful_opportunity_is_taken_without_asking():
    state = in_a_beat(OBJECTIVE, beats=1, kit=(0, 1, 2, 3))
    step(state, [7], ["speed"])
    assert state.shortcut


def test_cover_that_is_picked_is_kept_for_later_in_the_scene():
    state = in_a_beat(OBJECTIVE, kit=(0, 1, 2, 3))
    step(state, [7], ["speed", "cover"])
    assert state.cover == 1


@pytest.mark.parametrize(
    ("chosen", "how", "edit"),
    [
        ("equipment", {"threat": 1}, ev.NumberEdited("kit", 4)),
        ("information", {"threat": 1, "kit": (0, 1, 2, 3)}, ev.NumberEdited("threat", 0)),
    ],
)
def test_an_opportunity_that_an_edit_has_made_useless_is_only_told(chosen, how, edit):
    state = in_a_beat(**how)
    state.weak_spots = 2
    state.set_status(ROURKE, "wounded")
    play = step(state, [7], ["speed", after(state, edit, chosen)])
    assert play.events[-2:] == [ev.Progressed(0), ev.OnlyTold(cost=False)]


# Scenes


def test_the_squad_votes_where_to_go_and_a_scene_opens_by_naming_who_is_on_point():
    state = landed()
    step(state)
    play = step(state, answers=[by(0, FORT)])
    assert (state.at, play.of(ev.SceneOpened)) == (FORT, [ev.SceneOpened(4, 3, IMANI)])


def test_the_last_place_on_the_route_needs_no_vote():
    state = landed()
    for place in (NURSERY, FENS):
        happen(state, ev.SquadMoved(place), ev.SceneClosed(True))
    assert step(state).state.at == FORT


@pytest.mark.parametrize(("danger", "opened"), [("Mud", [ev.SceneOpened(1, 1, IMANI)]), ("", [])])
def test_a_players_place_that_hosts_the_start_is_one_beat_if_it_has_a_danger(danger, opened):
    state = happen(landed(), ev.PlaceAdded("Camp", danger, "terrain", "drop", 0))
    assert step(state).of(ev.SceneOpened) == opened


def test_a_squad_that_a_person_left_at_the_start_moves_on():
    state = happen(landed(), ev.PlaceAdded("Camp", "", "terrain", "drop", 0))
    step(happen(state, ev.SquadMoved(state.site("drop"))))
    assert state.ballot == (NURSERY, FENS, FORT)


def test_leaving_a_place_raises_threat():
    state = closing(NURSERY, 4, point=ROURKE)
    step(state)
    assert (state.threat, len(state.living), state.places[NURSERY].result) == (1, 6, "cleared")


@pytest.mark.parametrize(("threat", "left"), [(0, 2), (5, 6)])
def test_falling_short_in_a_place_kills_the_squadmate_on_point_and_raises_it_more(threat, left):
    state = closing(NURSERY, 3, point=ROURKE)
    state.threat = threat
    step(state)
    assert (state.threat, statuses(state)[ROURKE], len(state.living)) == (left, "dead", 5)


def test_the_objective_needs_its_own_plus_threat_less_weak_spots_fixed_on_entry():
    state = landed()
    for place in (NURSERY, FENS, FORT):
        happen(state, ev.SquadMoved(place), ev.SceneClosed(True))
    state.threat, state.weak_spots = 3, 1
    step(state)
    assert (state.at, state.scene.needed, state.scene.beats_left) == (OBJECTIVE, 11, 4)
    step(deal(state), [1], ["speed", FAREWELL])
    assert (state.threat, state.scene.needed) == (2, 11)


@pytest.mark.parametrize(("progress", "won"), [(4, True), (3, False)])
def test_won_or_lost_the_squad_still_has_to_get_out(progress, won):
    state = closing(OBJECTIVE, progress)
    step(state)
    step(state)
    assert (state.won, state.over, state.at) == (won, False, EXTRACTION)


@pytest.mark.parametrize(("needed", "goes_on"), [(4, True), (5, False)])
def test_an_objective_that_not_even_a_blaze_could_win_is_given_up(needed, goes_on):
    state = happen(landed(), ev.SquadMoved(OBJECTIVE), ev.SceneOpened(needed, 1))
    step(state)
    assert (state.beat is not None, state.won) == (goes_on, None if goes_on else False)


@pytest.mark.parametrize(
    ("won", "progress", "title"),
    [
        (True, 1, "Triumph"),
        (True, 0, "Pyrrhic victory"),
        (False, 1, "Retreat"),
        (False, 0, "Massacre"),
    ],
)
def test_each_point_short_leaves_one_behind_and_half_home_decides_the_ending(won, progress, title):
    state = happen(closing(EXTRACTION, progress), ev.ObjectiveSettled(won))
    step(state)
    assert statuses(state).count("left_behind") == 4 - progress
    step(state)
    ending = GAME.ending(state)
    assert (state.over, ending.title, ending.winners) == (True, title, (0,) if won else ())


def test_home_counts_only_those_never_taken_over_and_each_fate_gives_its_reason():
    state = closing(EXTRACTION, 4)
    happen(state, ev.Blazed(0, words="Oops"), ev.TookOver(0, IMANI, "Imani", (6, 8, 10), "Boots"))
    step(state)
    step(state)
    assert GAME.measures(state)["squad_home"] == 5
    assert GAME.ending(state).fates[:3] == (
        "Ana went out in a Blaze of Glory at Field. Last words: “Oops”.",
        "Imani stepped up at Field and came home. Ana's favourite: “Shares the peaches”.",
        "Rourke came home. Ana's least favourite: “Hums”.",
    )
