"""Prime Time's rules, and that none of them leaks into the author's game."""

from itertools import combinations

import pytest

from lastroll.engine.errors import Invalid
from lastroll.engine.state import NOBODY
from lastroll.games.running_man import GAME, events
from lastroll.games.running_man.moves import REST, RUN, Move, legal_moves
from lastroll.games.running_man.pack import House
from lastroll.games.running_man.rules.house import escalation
from lastroll.games.running_man.stats import Build
from tests.running_man.scenes import (
    FIRST,
    FRAIL,
    HIT,
    QUIET,
    SOFT,
    USUAL,
    buzzer_at,
    hit,
    lost,
    luck,
    on_air,
    set_up_rules,
    step,
    swing,
)
from tests.scripted import Scripted

SET_UP = Move("set-up", "", FIRST)
PRIME_TIME = GAME.rules("prime-time")


def rigged(quiet_turns=99, damage=0, rises_every=99):
    row = {"quiet_turns": quiet_turns, "damage": damage, "rises_every": rises_every}
    return set_up_rules(rigging=[{"contestants": 1, **row}])


PLAIN = rigged()


class Restocking(Scripted):
    """Every unseen roll comes up lowest."""

    def roll(self, roll):
        return roll.dice.throws[0] if roll.seat == NOBODY else super().roll(roll)


def test_as_written_has_no_house_rule_and_prime_time_says_that_it_does():
    as_written = GAME.rules().pack
    assert (as_written.house, as_written.house_rules) == (House(), False)
    assert PRIME_TIME.pack.house_rules
    show = on_air(hunted_by="giant")
    assert {move.do for move in legal_moves(show, show.contestants[0])} == {
        "attack",
        "rest",
        "rock",
    }


def test_a_set_up_gives_anyones_next_attack_three_damage_and_two_on_the_dodge():
    show = on_air(USUAL, USUAL, hunted_by="strongman", rules=PLAIN)
    step(show, [QUIET], [SET_UP, REST])
    step(show, [QUIET, 6], [hit()])
    stalker = show.stalkers[FIRST]
    assert (lost(stalker), stalker.set_ups, show.contestants[0].wind) == (2, 0, 5)


def test_set_ups_stack_twice_and_no_more():
    show = on_air(hunted_by="strongman", rules=PLAIN)
    for _ in range(2):
        step(show, [QUIET], [SET_UP, REST])
    assert SET_UP not in legal_moves(show, show.contestants[0])
    step(show, [QUIET, 4], [hit(), REST])
    assert lost(show.stalkers[FIRST]) == 5


def test_a_dodged_attack_wastes_the_set_up():
    show = on_air(hunted_by="strongman", rules=PLAIN)
    step(show, [QUIET], [SET_UP, REST])
    step(show, [QUIET, 5], [hit(), REST])
    assert (lost(show.stalkers[FIRST]), show.stalkers[FIRST].set_ups) == (0, 0)


def test_a_set_up_spoils_the_dodge_of_that_stalker_alone():
    show = on_air(SOFT, USUAL, hunted_by=["strongman"] * 2, items=["grenades"], rules=PLAIN)
    events.SetUpsChanged(FIRST, 1).apply(show)
    play = step(show, [1, QUIET, 9, 7, 7], [True, hit("grenades"), REST])
    assert [hurt.halved for hurt in play.of(events.Hurt) if hurt.who >= FIRST] == [False, True]


def test_a_run_on_too_little_wind_is_already_exhausted_when_it_is_rolled():
    show = on_air("7,7,7,1,7,6", hunted_by="strongman", rules=PLAIN)
    assert not step(show, [QUIET, 6], [RUN, REST]).of(events.Outrun)


def test_a_run_for_it_costs_two_wind_and_on_a_pass_one_attack():
    show = on_air(hunted_by="strongman", rules=PLAIN)
    step(show, [QUIET, 7], [RUN])
    step(show, [QUIET, 8, HIT], [RUN, swing(show)])
    assert (show.contestants[0].wind, lost(show.contestants[0])) == (2, 2)


@pytest.mark.parametrize("hunter", ["burner", None])
def test_there_is_no_running_from_flight_or_from_nothing(hunter):
    show = on_air(hunted_by=[hunter], rules=PLAIN)
    assert RUN not in legal_moves(show, show.contestants[0])


def test_after_quiet_turns_in_a_row_a_stalker_comes_for_the_healthiest_unhunted():
    tough = "7,7,7,4,9,6"
    show = on_air(USUAL, USUAL, tough, SOFT, hunted_by=[None] * 3 + ["giant"], rules=rigged(2))
    assert not step(show, [QUIET], [REST]).of(events.StalkerEntered)
    (entered,) = step(show, [QUIET], [REST]).of(events.StalkerEntered)
    assert (entered.quarry, entered.rigged) == (2, True)


def test_an_encounter_or_a_hunted_turn_breaks_the_quiet():
    show = on_air(USUAL, USUAL, hunted_by=[None, "giant"], rules=rigged(2))
    step(show, [QUIET], [REST])
    step(show, [QUIET], [REST, REST])
    step(show, [10, 1], [REST])
    assert len(show.stalkers) == 1


def test_rigging_keeps_to_one_stalker_each():
    show = on_air(hunted_by="giant", rules=rigged(0))
    step(show, [QUIET], [REST, REST])
    assert len(show.stalkers) == 1


def test_a_rigged_show_never_runs_out_of_stalkers():
    show = on_air(pool=[], rules=rigged(1))
    step(show, [QUIET], [REST], driver=Restocking)
    assert show.stalkers[FIRST].gimmick == "ice-man"


def test_a_stalkers_damage_rises_for_as_long_as_it_hunts():
    show = on_air("7,7,7,6,30,6", pool=["strongman"], rules=rigged(damage=-1, rises_every=2))
    for _ in range(5):
        step(show, [QUIET], [REST])
    turns = [step(show, [total, HIT], [REST, hit(target=0)]) for total in (2, 7, 7, 7, 7)]
    assert [turn.of(events.Hurt)[0].damage for turn in turns] == [8, 8, 9, 9, 10]


def test_a_stalker_starts_afresh_on_a_new_quarry():
    show = on_air(FRAIL, SOFT, hunted_by="strongman", rules=rigged(rises_every=1))
    show.turns = 20
    step(show, [QUIET, HIT], [REST, swing(show)])
    assert step(show, [QUIET, HIT], [REST, swing(show)]).of(events.Hurt)[0].damage == 9 + 1


def test_every_party_size_has_its_own_row():
    assert [PRIME_TIME.rigging(size).contestants for size in range(1, 9)] == list(range(1, 9))


@pytest.mark.parametrize("human", [False, True])
def test_grenades_catch_only_the_quarry_whoever_is_hosting(human):
    show = on_air(SOFT, SOFT, hunted_by="bomber", rules=PLAIN, human=human)
    step(show, [QUIET, 10, HIT], [REST, swing(show)])
    assert [lost(one) for one in show.living()] == [9, 0]


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        ("6,8,7,6,7,6", "Toughness is capped at 7"),
        ("6,7,8,6,7,6", "Nimbleness is capped at 7"),
        ("6,7,7,4,7,9", "Luck is capped at 8"),
        ("10,7,7,3,7,6", "Wind must be at least 4"),
    ],
)
def test_builds_have_limits(build, cause):
    with pytest.raises(Invalid, match=cause):
        PRIME_TIME.check_build(Build.parse(build))


def test_the_three_specialists_are_four_or_more_moved_points_apart():
    _all_rounder, *specialists = PRIME_TIME.builds.values()
    assert len(specialists) == 3
    for one, other in combinations(specialists, 2):
        assert sum(max(0, a - b) for a, b in zip(one.numbers(), other.numbers(), strict=True)) >= 4


def test_ratings_reward_set_ups_damage_narrow_escapes_and_luck_for_others():
    show = on_air("7,7,7,6,4,6", "11,7,7,4,5,6", hunted_by="strongman", rules=PLAIN)
    ann, bo = show.living()
    step(show, [QUIET, 8], [SET_UP, swing(show), luck(1, "dodge", -1)])
    assert (ann.ratings, bo.ratings) == (2, 2)
    step(show, [QUIET, 5], [hit(), luck(1, "dodge", +1)])
    assert bo.ratings == 2 + 6
    step(show, [QUIET, HIT], [REST, swing(show)])
    assert ann.ratings == 2 + 2
    assert GAME.ending(show).fates[-1] == "Top of the Ratings (house rule), with 8: Bo."


def test_rigging_sends_no_stalker_as_the_clock_runs_out():
    show = on_air(rules=rigged(1))
    show.airtime, show.sectors = show.length - show.pace.turn_seconds, show.sectors * 4
    assert not step(show, [QUIET], [REST]).of(events.StalkerEntered)


def test_rigging_restocks_nothing_after_the_buzzer():
    show = on_air(pool=[], rules=rigged(1), clock="live")
    step(show, [QUIET], [REST], driver=buzzer_at("action"))
    assert (show.stalkers, show.pool) == ({}, [])


def test_a_stalkers_damage_can_be_told_some_turns_ahead():
    show = on_air(hunted_by="giant", rules=rigged(damage=-1, rises_every=2))
    assert [escalation(show, show.stalkers[FIRST], turns) for turns in (0, 2, 4)] == [-1, 0, 1]


def test_a_stalker_that_spends_luck_on_anothers_roll_earns_no_ratings():
    show = on_air(hunted_by="giant", rules=PLAIN)
    play = step(show, [QUIET], [luck(FIRST, "encounter", +1), REST, REST])
    assert not play.of(events.RatingsScored)


@pytest.mark.parametrize(
    ("toughness", "hp", "ratings"), [(7, 5, 0), (7, 4, 2), (7, 3, 2), (7, 2, 0), (9, 2, 0)]
)
def test_a_narrow_escape_is_being_hurt_and_left_with_one_or_two_hp(toughness, hp, ratings):
    show = on_air(f"7,{toughness},7,6,{hp},6", hunted_by="strongman", rules=PLAIN)
    step(show, [QUIET, HIT], [REST, swing(show)])
    assert show.contestants[0].ratings == ratings


def test_a_rigged_stalker_leaves_the_rest_of_backstage_as_it_was():
    show = on_air(pool=["giant", "bomber", "burner"], rules=rigged(1))
    step(show, [QUIET], [REST])
    assert show.pool == ["bomber", "burner"]


@pytest.mark.parametrize("delay", [events.Outrun, events.Stunned])
def test_there_is_no_running_from_a_stalker_that_will_lose_its_turn_anyway(delay):
    show = on_air(hunted_by="giant", rules=PLAIN)
    delay(FIRST, True).apply(show)
    assert RUN not in legal_moves(show, show.contestants[0])
