"""What Luck may do to a roll."""

import pytest

from lastroll.engine.errors import Invalid
from lastroll.games.running_man import events
from lastroll.games.running_man.moves import REST, Move
from tests.running_man.scenes import (
    FIRST,
    HIT,
    QUIET,
    SOFT,
    USUAL,
    hit,
    lost,
    luck,
    on_air,
    step,
    swing,
)

STRONG = "12,7,7,6,7,6"


def test_two_luck_turns_a_stalkers_dodge_on_a_six_into_a_failed_eight():
    show = on_air(STRONG, hunted_by="strongman")
    step(show, [QUIET, 6], [hit(), luck(0, "dodge", +2), REST])
    assert (lost(show.stalkers[FIRST]), show.contestants[0].luck) == (4, 4)


def test_luck_answers_luck_until_nobody_bids():
    show = on_air(STRONG, hunted_by="strongman")
    bids = [luck(0, "dodge", +2), luck(FIRST, "dodge", -1), luck(0, "dodge", +1)]
    step(show, [QUIET, 6], [hit(), *bids, luck(FIRST, "dodge", -1), REST])
    stalker = show.stalkers[FIRST]
    assert (lost(stalker), stalker.luck, show.contestants[0].luck) == (0, 3, 3)


def test_luck_moves_an_encounter_and_a_cache():
    show = on_air()
    step(show, [5, 6], [luck(0, "encounter", -1), True, luck(0, "cache", -1), REST])
    assert show.contestants[0].items == ["knife"]


def test_a_stalker_may_turn_a_quiet_turn_into_a_trap():
    show = on_air(SOFT, USUAL, hunted_by=[None, "giant"])
    step(show, [9, 4, HIT], [luck(FIRST, "encounter", +2), REST])
    assert lost(show.contestants[0]) == 3


def test_a_shared_roll_changes_for_everyone():
    show = on_air(SOFT, SOFT)
    step(show, [3, 9, HIT, HIT], [luck(1, "damage", -3), REST])
    assert [lost(one) for one in show.living()] == [5, 5]


def test_all_the_saves_of_a_cave_in_share_one_window_and_move_alone():
    show = on_air(SOFT, SOFT)
    step(show, [3, 9, 8, 8], [luck(0, "save", -1, roll=1), REST])
    assert [lost(one) for one in show.living()] == [8, 3]


def test_luck_moves_healing_and_never_comes_back():
    show = on_air(items=["injector"])
    me = show.contestants[0]
    me.hp = 1
    step(show, [QUIET, 2], [Move("use", "injector"), luck(0, "healing", +2)])
    assert me.hp == 5
    step(show, [10, 6], [REST])
    assert me.luck == 4


def test_luck_can_take_a_check_past_what_the_dice_show():
    show = on_air("7,7,12,6,7,6", hunted_by="strongman")
    step(show, [QUIET, 12], [REST, swing(show), luck(FIRST, "dodge", +1)])
    assert lost(show.contestants[0]) == 2


@pytest.mark.parametrize(
    ("dice", "bid", "cause"),
    [
        ([12], luck(0, "encounter", +1), "between 2 and 12"),
        ([11, 1], luck(0, "damage", -1), "between 1 and 6"),
        ([10, 6], luck(0, "healing", +1), "between 1 and 6"),
        ([7], luck(0, "encounter", 0), "at least 1"),
        ([2], luck(0, "encounter", +7), "the 6 you have"),
        ([7], luck(0, "encounter", +1, roll=1), "not on the table"),
    ],
)
def test_an_illegal_bid_is_refused_with_its_cause(dice, bid, cause):
    show = on_air()
    with pytest.raises(Invalid, match=cause):
        step(show, dice, [bid])
    assert show.contestants[0].luck == 6


def test_only_the_living_with_luck_left_may_bid():
    show = on_air(USUAL, USUAL, USUAL, hunted_by="giant")
    show.contestants[1].alive, show.contestants[2].luck = False, 0
    play = step(show, [QUIET], [REST, REST])
    assert [q.spender for q in play.asked if q.kind == "luck"] == [0, FIRST]
    assert not play.of(events.LuckSpent)


def test_a_bidder_is_reminded_of_all_that_they_have_put_on_a_roll():
    bids = [luck(0, "encounter", +2), luck(0, "encounter", -1)]
    play = step(on_air(), [QUIET], [*bids, REST])
    assert [q.spent for q in play.asked if q.kind == "luck"] == [0, 2, 3]
