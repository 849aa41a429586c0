"""Attacks, damage, Wind, items and death."""

from fractions import Fraction

import pytest

from lastroll.engine.errors import Invalid
from lastroll.engine.state import NOBODY
from lastroll.games.running_man import events
from lastroll.games.running_man.moves import GRAB_ROCK, REST, Move
from lastroll.games.running_man.odds import forecast
from lastroll.games.running_man.questions import Caught
from tests.running_man.scenes import (
    DODGED,
    FIRST,
    FRAIL,
    HIT,
    QUIET,
    SECOND,
    SOFT,
    USUAL,
    aside,
    changed,
    hit,
    lost,
    on_air,
    step,
    swing,
)

STRONG = "12,7,7,6,30,6"


def stalked(gimmick, dice, *builds, **table):
    """Ann rests, and her Stalker attacks."""
    show = on_air(*builds, hunted_by=gimmick, **table)
    step(show, [QUIET, *dice], [REST, swing(show)])
    return show


@pytest.mark.parametrize(
    ("gimmick", "damage"),
    {
        "ice-man": 10,
        "bat-man": 9,
        "road-warrior": 8,
        "burner": 10,
        "olympian": 8,
        "strongman": 9,
        "slasher": 8,
        "giant": 8,
        "parkour": 7,
    }.items(),
)
def test_each_stalker_deals_its_damage_for_one_wind(gimmick, damage):
    show = stalked(gimmick, [HIT], SOFT)
    stalker = show.stalkers[FIRST]
    assert (lost(show.contestants[0]), stalker.wind) == (damage - 1, stalker.full_wind - 1)


def test_the_chainsaw_warrior_rolls_3d6_after_a_failed_dodge_and_pays_one_wind():
    show = stalked("chainsaw-warrior", [HIT, (6, 5, 4)], SOFT)
    assert (lost(show.contestants[0]), show.stalkers[FIRST].wind) == (14, 8)
    assert lost(stalked("chainsaw-warrior", [DODGED], SOFT).contestants[0]) == 0


def test_a_dodge_only_halves_the_burners_flame():
    assert lost(stalked("burner", [DODGED], SOFT).contestants[0]) == 4


def test_a_grenade_is_one_roll_of_4d6_that_catches_every_contestant_and_no_stalker():
    show = stalked(["bomber", "giant"], [(6, 5, 1, 1), DODGED, HIT], SOFT, SOFT)
    assert [lost(one) for one in show.in_play()] == [5, 12, 0, 0]


def test_a_switch_keeps_grenades_to_the_quarry():
    rules = changed(switches={"grenades_catch_everyone": False})
    show = stalked("bomber", [13, HIT], SOFT, SOFT, rules=rules)
    assert [lost(one) for one in show.living()] == [12, 0]


def test_grenades_never_run_out():
    show = on_air(hunted_by="bomber")
    for _ in range(5):
        step(show, [QUIET, 4, HIT], [REST, hit("grenades", 0)])
    assert show.stalkers[FIRST].wind == 4


def test_a_grenade_costs_the_usual_build_no_hp_3101_times_in_7776():
    show = on_air(hunted_by="bomber")
    odds = forecast(show, show.stalkers[FIRST], "grenades", show.contestants[0])
    assert odds.losses[0] == Fraction(3101, 7776)


def test_damage_is_halved_and_rounded_down_before_toughness():
    assert lost(stalked("bomber", [13, DODGED], "7,5,7,6,9,6").contestants[0]) == 1


def test_seven_damage_against_toughness_five_costs_two_hp():
    assert lost(stalked("parkour", [HIT], "7,5,7,6,9,6").contestants[0]) == 2


def test_five_damage_costs_five_hp():
    assert lost(stalked("burner", [DODGED], "7,0,7,6,9,6").contestants[0]) == 5


def test_toughness_never_heals():
    assert lost(stalked("parkour", [HIT], "7,12,7,6,9,6").contestants[0]) == 0


@pytest.mark.parametrize(
    ("nimbleness", "total", "loss"), [(7, 7, 0), (7, 8, 2), (1, 2, 2), (12, 12, 0)]
)
def test_a_check_is_equal_or_under_and_no_roll_is_automatic(nimbleness, total, loss):
    assert lost(stalked("strongman", [total], f"7,7,{nimbleness},6,7,6").contestants[0]) == loss


@pytest.mark.parametrize(
    ("at_zero", "hp", "alive"),
    [(True, 3, True), (True, 2, False), (False, 2, True), (False, 1, False)],
)
def test_death_comes_at_zero_hp_or_by_a_switch_one_point_later(at_zero, hp, alive):
    rules = changed(switches={"dead_at_zero": at_zero})
    me = stalked("strongman", [HIT], f"7,7,7,6,{hp},6", rules=rules).contestants[0]
    assert (me.alive, me.hp) == (alive, max(0, hp - 2))


@pytest.mark.parametrize(
    ("item", "dice", "damage", "wind"),
    [
        ("fists", [], 12, 1),
        ("rock", [], 13, 1),
        ("knife", [], 13, 1),
        ("rebar", [], 14, 2),
        ("chain-saw", [(6, 3, 1)], 10, 3),
        ("micro-bombs", [(6, 3, 1)], 10, 1),
    ],
)
def test_each_weapon_has_its_damage_and_its_wind_hit_or_miss(item, dice, damage, wind):
    for dodge, loss in (([HIT, *dice], damage - 9), ([DODGED], 0)):
        show = on_air(STRONG, hunted_by="giant", items=[item] * (item != "fists"))
        step(show, [QUIET, *dodge], [hit(item), REST])
        assert (lost(show.stalkers[FIRST]), show.contestants[0].wind) == (loss, 6 - wind)


def test_a_weapon_must_be_held():
    with pytest.raises(Invalid, match="cannot attack"):
        step(on_air(hunted_by="giant"), [QUIET], [hit("knife")])


def test_anyone_may_attack_any_stalker_but_no_contestant():
    show = on_air(STRONG, USUAL, hunted_by=[None, "giant"])
    step(show, [QUIET, HIT], [hit()])
    assert lost(show.stalkers[FIRST]) == 3
    with pytest.raises(Invalid):
        step(show, [QUIET], [hit(target=0)])


def test_a_micro_bomb_is_used_up_and_hits_one_stalker():
    show = on_air(USUAL, USUAL, hunted_by=["giant", "giant"], items=["micro-bombs"] * 3)
    step(show, [QUIET, HIT, 12], [hit("micro-bombs"), REST])
    assert [lost(one) for one in show.stalkers.values()] == [3, 0]
    assert show.contestants[0].items == ["micro-bombs"] * 2


def test_a_person_hosting_may_add_targets_to_a_micro_bomb():
    show = on_air(USUAL, USUAL, hunted_by=["giant", "giant"], items=["micro-bombs"], human=True)
    step(show, [QUIET, DODGED, HIT, HIT, 12], [hit("micro-bombs"), Caught((1, SECOND)), REST])
    assert [lost(one) for one in show.in_play()] == [0, 5, 0, 3]


def test_a_dead_stalker_drops_its_weapon_and_does_not_act():
    show = on_air("17,7,7,6,7,6", hunted_by="bat-man")
    step(show, [QUIET, HIT], [hit()])
    me = show.contestants[0]
    assert (show.stalkers, show.floor, me.hunter, me.kills) == ({}, ["bat"], NOBODY, 1)


def test_a_stalker_that_dies_in_one_blast_with_its_quarry_hunts_nobody_else():
    show = on_air(USUAL, FRAIL, hunted_by=[None, "bat-man"], items=["micro-bombs"], human=True)
    step(show, [QUIET, HIT, HIT, 18], [hit("micro-bombs"), Caught((1,))])
    assert [(one.alive, one.hunter) for one in show.contestants.values()] == [
        (True, NOBODY),
        (False, NOBODY),
    ]
    assert (show.stalkers, show.floor, show.turn) == ({}, ["bat"], 0)


def test_a_bare_handed_stalker_drops_nothing():
    show = on_air("17,7,7,6,7,6", hunted_by="parkour")
    step(show, [QUIET, HIT], [hit()])
    assert (show.stalkers, show.floor) == ({}, [])


def test_resting_gives_one_wind_up_to_the_starting_value():
    show = on_air()
    show.contestants[0].wind = 5
    for _ in range(2):
        step(show, [QUIET], [REST])
        assert show.contestants[0].wind == 6


def test_spending_the_last_wind_is_not_exhaustion():
    show = on_air("7,7,7,1,7,6", hunted_by="strongman")
    step(show, [QUIET, DODGED, 7], [hit(), swing(show)])
    assert (show.contestants[0].wind, lost(show.contestants[0])) == (0, 0)


def test_attacking_without_enough_wind_adds_two_to_checks_until_the_next_rest():
    show = on_air("7,7,7,1,7,6", hunted_by="strongman", items=["rebar"])
    me = show.contestants[0]
    step(show, [QUIET, DODGED, 6], [hit("rebar"), swing(show)])
    assert (me.wind, me.exhausted, lost(me)) == (0, True, 2)
    step(show, [9, 5], [GRAB_ROCK, swing(show)])  # the chart takes no penalty: 9 is not a trap
    assert (me.exhausted, lost(me)) == (True, 2)
    step(show, [QUIET, 7], [REST, swing(show)])
    assert (me.wind, me.exhausted, lost(me)) == (1, False, 2)


def test_wind_from_the_host_is_no_cure_for_exhaustion():
    show = on_air("7,7,7,1,7,6", hunted_by="strongman", items=["rebar"])
    step(show, [QUIET, DODGED], [hit("rebar"), REST])
    aside(show, "edit", {"who": 0, "number": "wind", "value": 3})
    step(show, [QUIET, DODGED], [hit(), REST])
    assert (show.contestants[0].wind, show.contestants[0].exhausted) == (2, True)


def test_stalkers_tire_and_rest_too():
    show = on_air(STRONG, hunted_by="strongman")
    stalker = show.stalkers[FIRST]
    stalker.wind = 0
    step(show, [QUIET, DODGED], [REST, swing(show)])
    step(show, [QUIET, 6], [hit(), REST])
    assert (lost(stalker), stalker.wind, stalker.exhausted) == (4, 1, False)


@pytest.mark.parametrize(("faces", "hp"), [((1, 2), 4), ((6, 6), 7)])
def test_an_injector_is_an_action_that_heals_2d6_once(faces, hp):
    show = on_air(items=["injector"])
    show.contestants[0].hp = 1
    step(show, [QUIET, faces], [Move("use", "injector")])
    assert (show.contestants[0].hp, show.contestants[0].items, show.turns) == (hp, [], 1)


def test_handing_over_is_an_action_and_dropping_is_free():
    show = on_air(USUAL, USUAL, items=["knife", *["micro-bombs"] * 3])
    step(show, [QUIET], [Move("drop", "knife"), Move("give", "micro-bombs", 1)])
    assert [one.items for one in show.living()] == [[], ["micro-bombs"] * 3]


def test_a_stalkers_weapon_shocks_on_pick_up_and_each_later_turn_whatever_the_toughness():
    show = on_air(STRONG)
    show.floor.append("bat")
    step(show, [QUIET, (3,)], [Move("pick-up", "bat")])
    assert (lost(show.contestants[0]), show.floor) == (3, [])
    step(show, [(5,), QUIET], [True, REST])
    assert lost(show.contestants[0]) == 8


def test_a_stalkers_weapon_can_be_dropped_before_it_shocks_again():
    show = on_air(items=["bat"])
    step(show, [QUIET], [False, REST])
    assert (lost(show.contestants[0]), show.floor) == (0, ["bat"])


def test_a_stalkers_weapon_shocks_whoever_is_handed_it():
    show = on_air(STRONG, USUAL, items=["bat"])
    step(show, [1, QUIET, 4], [True, Move("give", "bat", 1)])
    assert [lost(one) for one in show.living()] == [1, 4]


def test_a_gift_that_kills_is_lost_with_the_dead_and_their_stalker_turns_on_the_giver():
    show = on_air(STRONG, FRAIL, hunted_by=[None, "giant"], items=["bat"])
    step(show, [1, QUIET, 4], [True, Move("give", "bat", 1), REST])
    giver = show.contestants[0]
    assert (show.living(), giver.items, show.floor, giver.hunter) == ([giver], [], [], FIRST)


def test_a_shock_can_kill_before_the_encounter():
    show = on_air(FRAIL, items=["bat"])
    step(show, [1], [True])
    assert show.contestants[0].cause_of_death == "bio-code"


@pytest.mark.parametrize(
    ("item", "dice", "damage"),
    [
        ("stick", [HIT], 15),
        ("bat", [HIT], 14),
        ("spiked-gauntlets", [HIT], 13),
        ("machete", [HIT], 13),
        ("flame-gauntlets", [HIT], 10),
        ("stalker-chainsaw", [HIT, 11], 11),
        ("grenades", [11, HIT], 11),
    ],
)
def test_every_stalker_weapon_is_bio_coded_and_can_be_used(item, dice, damage):
    show = on_air(STRONG, hunted_by="giant", items=[item])
    step(show, [2, QUIET, *dice], [True, hit(item), REST])
    assert (lost(show.contestants[0]), lost(show.stalkers[FIRST])) == (2, damage - 9)


def test_a_contestants_grenade_catches_every_stalker_and_no_contestant():
    show = on_air(STRONG, SOFT, hunted_by=["giant", "giant"], items=["grenades"])
    step(show, [1, QUIET, 20, HIT, DODGED], [True, hit("grenades"), REST])
    assert [lost(one) for one in show.in_play()] == [1, 0, 11, 1]


@pytest.mark.parametrize("item", ["rock", "knife", "rebar"])
def test_a_weapon_is_kept_after_an_attack(item):
    show = on_air(hunted_by="giant", items=[item])
    step(show, [QUIET, HIT], [hit(item), REST])
    assert show.contestants[0].items == [item]


def test_a_rock_is_there_for_the_taking():
    show = on_air()
    step(show, [QUIET], [GRAB_ROCK])
    assert show.contestants[0].items == ["rock"]


def test_a_stalker_never_runs_out_of_a_weapon_that_a_contestant_would_use_up():
    rules = changed(stalkers={"giant": {"weapon": "micro-bombs"}})
    assert not stalked("giant", [DODGED], rules=rules).contestants[0].items


def test_bare_hands_are_never_used_up():
    rules = changed(items={"fists": {"single_use": True}})
    show = on_air(hunted_by="giant", rules=rules)
    assert not step(show, [QUIET, DODGED], [hit(), REST]).of(events.ItemUsedUp)


@pytest.mark.parametrize(("item", "asked"), [("micro-bombs", [(1,)]), ("knife", [])])
def test_a_person_hosting_may_add_only_bystanders_and_only_to_a_bomb(item, asked):
    show = on_air(USUAL, USUAL, hunted_by="giant", items=[item], human=True)
    play = step(show, [QUIET, DODGED], [hit(item), *[Caught()] * len(asked), REST])
    assert [q.bystanders for q in play.asked if q.kind == "add-targets"] == asked


def test_each_stalkers_weapon_shocks_in_turn_until_its_holder_is_dead():
    show = on_air("7,7,7,6,3,6", items=["bat", "stick", "machete"])
    play = step(show, [2, 1], [True, True])
    assert [hurt.hp_left for hurt in play.of(events.Hurt)] == [1, 0]


def test_an_injector_is_no_weapon():
    with pytest.raises(Invalid, match="cannot attack"):
        step(on_air(hunted_by="giant", items=["injector"]), [QUIET], [hit("injector")])
