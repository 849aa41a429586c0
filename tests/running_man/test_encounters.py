"""The encounter chart, the supply cache, and how Stalkers come and go."""

import pytest

from lastroll.engine.errors import Invalid
from lastroll.engine.state import NOBODY
from lastroll.games.running_man import GAME, events
from lastroll.games.running_man.moves import REST
from tests.running_man.scenes import (
    DODGED,
    FIRST,
    FRAIL,
    HIT,
    QUIET,
    SECOND,
    SOFT,
    USUAL,
    changed,
    hit,
    lost,
    on_air,
    step,
    swing,
)


@pytest.mark.parametrize("total", [2, 12])
def test_a_stalker_appears_hunts_the_roller_and_acts_on_that_turn(total):
    show = on_air(USUAL, USUAL, pool=["strongman", "giant"])
    step(show, [total, HIT], [REST, hit(target=0)])
    assert (show.stalkers[FIRST].gimmick, show.stalkers[FIRST].quarry) == ("strongman", 0)
    assert (lost(show.contestants[0]), show.pool) == (2, ["giant"])


def test_nobody_comes_for_a_contestant_who_is_already_hunted():
    show = on_air(USUAL, USUAL, hunted_by="giant")
    assert step(show, [2], [REST, REST]).of(events.NobodyCame)
    assert (len(show.stalkers), len(show.pool)) == (1, 3)


def test_nobody_comes_when_the_pool_is_empty():
    show = on_air(pool=[])
    assert step(show, [12], [REST]).of(events.NobodyCame)
    assert not show.stalkers


def test_everyone_can_be_hunted_at_once_and_duplicates_have_their_own_stage_names():
    show = on_air(*[USUAL] * 8, pool=["giant"] * 8)
    for _ in range(8):
        step(show, [2], [REST, REST])
    assert len({stalker.name for stalker in show.stalkers.values()}) == 8


def test_a_person_hosting_picks_from_the_pool():
    show = on_air(pool=["strongman", "giant"], human=True)
    step(show, [2], ["giant", REST, REST])
    assert (show.stalkers[FIRST].gimmick, show.pool) == ("giant", ["strongman"])
    with pytest.raises(Invalid, match="backstage"):
        step(on_air(human=True), [2], ["giant"])


def test_a_cave_in_is_one_damage_roll_for_all_and_each_saves_for_half():
    show = on_air(SOFT, SOFT, USUAL, hunted_by=[None, "giant"])
    play = step(show, [3, 11, HIT, DODGED, HIT], [REST])
    assert [lost(one) for one in show.in_play()] == [10, 4, 4, 0]
    assert [str(roll.dice) for roll in play.rolls] == ["2d6"] * 5


@pytest.mark.parametrize("total", range(5, 10))
def test_nothing_happens_on_five_to_nine(total):
    play = step(on_air(), [total], [REST])
    assert [event.encounter for event in play.of(events.Encountered)] == ["nothing"]


def test_the_dispenser_heals_all_the_living_with_one_roll_up_to_their_starting_hp():
    show = on_air(USUAL, USUAL, USUAL, hunted_by=[None, "giant"])
    ann, bo, cy = show.contestants.values()
    ann.hp, bo.hp, cy.hp, cy.alive, show.stalkers[FIRST].hp = 1, 6, 0, False, 3
    play = step(show, [10, 4], [REST])
    assert (ann.hp, bo.hp, cy.hp, show.stalkers[FIRST].hp) == (5, 7, 0, 3)
    assert str(play.rolls[1].dice) == "1d6"


@pytest.mark.parametrize(("save", "loss"), [(HIT, 4), (DODGED, 1)])
def test_a_trap_hurts_only_the_roller_and_a_save_halves_it(save, loss):
    show = on_air(SOFT, SOFT)
    play = step(show, [11, 5, save], [REST])
    assert [lost(one) for one in show.living()] == [loss, 0]
    assert str(play.rolls[1].dice) == "1d6"


@pytest.mark.parametrize(
    ("face", "items"),
    [
        (1, ["injector"]),
        (2, ["rebar"]),
        (3, ["chain-saw"]),
        (4, ["micro-bombs"] * 3),
        (5, ["knife"]),
    ],
)
def test_each_find_in_a_cache(face, items):
    show = on_air()
    step(show, [4, face], [True, REST])
    assert show.contestants[0].items == items


@pytest.mark.parametrize(("save", "loss"), [(HIT, 9), (DODGED, 4)])
def test_a_six_in_a_cache_is_a_strength_ten_explosive(save, loss):
    show = on_air(SOFT, SOFT)
    step(show, [4, 6, save], [True, REST])
    assert [lost(one) for one in show.living()] == [loss, 0]


def test_a_cache_may_be_left_shut():
    assert step(on_air(), [4], [False, REST]).of(events.CacheLeft)


@pytest.mark.parametrize(("switch", "loss"), [(True, 0), (False, 6)])
def test_toughness_stops_hazards_unless_switched_off(switch, loss):
    show = on_air(rules=changed(switches={"toughness_stops_hazards": switch}))
    step(show, [11, 6, HIT], [REST])
    assert lost(show.contestants[0]) == loss


def test_a_contestant_killed_by_their_encounter_takes_no_action():
    show = on_air(FRAIL, USUAL)
    step(show, [11, 6, HIT])
    assert (show.contestants[0].cause_of_death, show.turn) == ("trap", 1)


def test_a_stalker_moves_to_the_next_unhunted_contestant_and_waits_for_their_turn():
    show = on_air(FRAIL, USUAL, USUAL, USUAL, hunted_by=["giant", "olympian"])
    step(show, [QUIET, HIT], [REST, swing(show)])
    assert [one.hunter for one in show.contestants.values()] == [NOBODY, SECOND, FIRST, NOBODY]
    assert lost(show.contestants[2]) == 0


def test_a_stalker_with_nobody_to_hunt_leaves_for_good_and_is_no_kill():
    show = on_air(FRAIL, USUAL, hunted_by=["giant", "strongman"])
    step(show, [QUIET, HIT], [REST, swing(show)])
    assert (list(show.stalkers), show.pool, show.floor) == ([SECOND], ["olympian"] * 3, [])
    assert GAME.measures(show)["stalkers_killed"] == 0


def test_deaths_from_one_blast_are_settled_before_any_stalker_moves():
    show = on_air(FRAIL, FRAIL, SOFT, hunted_by="giant")
    play = step(show, [3, 8, HIT, HIT, HIT])
    assert play.of(events.StalkerMoved) == [events.StalkerMoved(FIRST, 2)]


def test_a_stalkers_weapon_that_a_pack_puts_in_a_cache_shocks_its_finder():
    show = on_air(rules=changed(cache_chart={"rows": {"5": "bat"}}))
    step(show, [4, 5, 3], [True, REST])
    assert (show.contestants[0].items, lost(show.contestants[0])) == (["bat"], 3)


def test_only_the_hurt_are_said_to_be_healed():
    show = on_air(USUAL, USUAL)
    show.contestants[1].hp = 1
    assert step(show, [10, 4], [REST]).of(events.Healed) == [events.Healed(1, 4)]


@pytest.mark.parametrize(
    ("dice", "hunted_by", "quiet", "empty"),
    [([QUIET], (), 1, 1), ([10, 1], (), 0, 0), ([QUIET], [None, "giant"], 1, 0)],
)
def test_a_turn_with_no_encounter_is_quiet_and_with_no_stalker_about_it_is_empty(
    dice, hunted_by, quiet, empty
):
    show = on_air(USUAL, USUAL, hunted_by=hunted_by)
    step(show, dice, [REST])
    assert (show.quiet_turns, show.empty_turns) == (quiet, empty)


def test_stalkers_with_no_stage_names_take_their_kinds_name_and_then_a_number():
    rules = changed(stalkers={"giant": {"name": "Ogre", "stage_names": []}})
    show = on_air(USUAL, USUAL, pool=["giant"] * 2, rules=rules)
    for _ in range(2):
        step(show, [2], [REST, REST])
    assert [stalker.name for stalker in show.stalkers.values()] == ["Ogre", "Ogre 2"]
