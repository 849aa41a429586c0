"""A person hosting, and players who come, go and die."""

import pytest
from msgspec import structs

from lastroll.engine.errors import Invalid
from lastroll.engine.state import GM, NOBODY
from lastroll.games.running_man import GAME, events
from lastroll.games.running_man.moves import REST, legal_moves
from tests.running_man.scenes import (
    DODGED,
    FIRST,
    FRAIL,
    HIT,
    NAMES,
    QUIET,
    SECOND,
    SOFT,
    USUAL,
    aside,
    hit,
    lost,
    luck,
    make,
    offered,
    on_air,
    step,
    swing,
)


def seat(show, *seats):
    names = tuple(NAMES[at] for at in seats)
    show.seating = structs.replace(show.seating, seats=seats, names=names)


def with_ann_dead(**table):
    """The Giant has moved on to Bo, and the Olympian hunts Cy."""
    show = on_air(FRAIL, USUAL, USUAL, hunted_by=["giant", None, "olympian"], **table)
    step(show, [QUIET, HIT], [REST, swing(show)])
    return show


def test_nimbleness_seven_rolls_a_two_and_a_six_and_falls_in_the_pit():
    show = on_air(human=True)
    aside(show, "call-check", {"who": 0, "stat": "nimbleness", "why": "A pit opens"})
    assert step(show, [(2, 6)]).of(events.Settled) == [events.Settled((False,))]
    assert (show.calls, show.airtime, show.turn) == ([], 0, 0)


def test_any_stat_of_anyone_can_be_checked_and_luck_applies():
    show = on_air(hunted_by="strongman", human=True)
    aside(show, "call-check", {"who": FIRST, "stat": "strength"})
    play = step(show, [9], [luck(0, "strength", +1)])
    assert (play.rolls[0].target, play.of(events.Settled)[0].outcomes) == (9, (False,))


@pytest.mark.parametrize(
    ("damage", "save", "dice", "loss"),
    [("5", False, [], 4), ("2 D6", False, [9], 8), ("2d6", True, [9, DODGED], 3)],
)
def test_the_host_deals_damage_as_a_number_or_dice(damage, save, dice, loss):
    show = on_air(SOFT, human=True)
    aside(show, "deal-damage", {"who": 0, "damage": damage, "save": save})
    step(show, dice)
    assert lost(show.contestants[0]) == loss


@pytest.mark.parametrize(
    ("kind", "answer", "cause"),
    [
        ("deal-damage", {"who": 0, "damage": "lots"}, "number or dice"),
        ("deal-damage", {"who": 0, "damage": "1000"}, "at most 999"),
        ("call-check", {"who": 5, "stat": "wind"}, "on offer"),
        ("call-check", {"who": 0, "stat": "charm"}, "stat"),
        ("edit", {"who": 0, "number": "hp", "value": 0}, "deal damage"),
        ("edit-clock", {"seconds": 21}, "No more than 20 seconds"),
    ],
)
def test_a_bad_call_is_refused_with_its_cause(kind, answer, cause):
    with pytest.raises(Invalid, match=cause):
        aside(on_air(human=True), kind, answer)


def test_a_call_that_kills_passes_the_turn_and_later_calls_on_the_dead_lapse():
    show = on_air(FRAIL, USUAL, human=True)
    aside(show, "deal-damage", {"who": 0, "damage": "9"})
    aside(show, "call-check", {"who": 0, "stat": "wind"})
    for _ in range(3):
        step(show)
    assert (show.turn, show.calls, show.airtime) == (1, [], 0)


def test_the_host_can_kill_a_stalker_and_nobody_gets_the_credit():
    show = on_air(hunted_by="giant", human=True)
    aside(show, "deal-damage", {"who": FIRST, "damage": "99"})
    step(show)
    assert (show.stalkers, show.contestants[0].kills) == ({}, 0)


def test_the_host_sends_a_stalker_and_lets_it_be_shaken_off():
    show = on_air(human=True)
    aside(show, "send-stalker", {"who": 0})
    step(show, [], ["olympian"])
    assert (show.contestants[0].hunter, "send-stalker" in offered(show)) == (FIRST, False)
    aside(show, "shake-off", {"who": 0})
    step(show)
    assert (show.contestants[0].hunter, show.stalkers) == (NOBODY, {})


def test_only_ranged_weapons_hit_a_stalker_out_of_reach():
    show = on_air(hunted_by="burner", items=["knife", "micro-bombs"], human=True)
    aside(show, "reach", {"who": FIRST})
    moves = legal_moves(show, show.contestants[0])
    assert [move for move in moves if move.do == "attack"] == [hit("micro-bombs")]
    aside(show, "reach", {"who": FIRST})
    assert hit("knife") in legal_moves(show, show.contestants[0])


def test_with_the_software_hosting_there_are_only_edits():
    assert list(offered(on_air(hunted_by="giant"))) == ["edit", "edit-clock"]


@pytest.mark.parametrize(
    ("number", "value", "hp", "full"), [("hp", 3, 3, 7), ("hp", 9, 9, 9), ("full_hp", 4, 4, 4)]
)
def test_an_edit_never_leaves_hp_above_full(number, value, hp, full):
    show = on_air()
    aside(show, "edit", {"who": 0, "number": number, "value": value})
    assert (show.contestants[0].hp, show.contestants[0].full_hp) == (hp, full)


def test_the_clock_can_be_cut_to_the_buzzer_or_given_back():
    show = on_air()
    step(show, [QUIET], [REST])
    aside(show, "edit-clock", {"seconds": 15})
    assert GAME.view(show, False).clock.left == 1315
    aside(show, "edit-clock", {"seconds": -3600})
    assert step(show).of(events.ShowEnded)[0].winners == (0,)


def test_a_latecomer_joins_once_made_and_brings_three_more_stalkers():
    show = on_air()
    seat(show, 0, 1)
    step(show, [QUIET], [REST])
    assert (show.cast, list(offered(show, 1))) == ((0,), ["build"])
    make(show, 1)
    assert step(show).of(events.Introduced) == [events.Introduced(1)]
    assert (show.cast, len(show.pool), offered(show, 1)) == ((0, 1), 6, {})


def test_a_leavers_turn_and_stalker_pass_to_the_next_seat():
    show = on_air(USUAL, USUAL, USUAL, hunted_by=[None, "giant"])
    step(show, [QUIET], [REST])
    seat(show, 0, 2)
    step(show)
    assert (show.cast, show.turn, show.stalkers[FIRST].quarry) == ((0, 2), 2, 2)


def test_the_show_ends_when_the_last_contestant_leaves():
    show = on_air(hunted_by="giant")
    seat(show)
    step(show)
    step(show)
    assert (show.over, GAME.ending(show).winners) == (True, ())


def test_a_dead_player_drives_a_stalker_and_spends_its_luck():
    show = with_ann_dead()
    aside(show, "drive", True, 0)
    play = step(show, [QUIET, 7], [REST, swing(show), luck(FIRST, "dodge", +1)])
    assert [q.seat for q in play.asked if q.kind == "stalker"] == [0]
    assert {q.seat for q in play.asked if q.kind == "luck" and q.spender == FIRST} == {0}
    assert (lost(show.contestants[1]), show.stalkers[SECOND].seat) == (1, GM)


def test_a_driver_whose_stalker_dies_gets_another():
    show = with_ann_dead()
    aside(show, "drive", True, 0)
    show.contestants[1].strength = 30
    step(show, [QUIET, HIT], [hit()])
    assert show.stalkers[SECOND].seat == 0


def test_a_driver_with_no_stalker_in_play_gets_the_next_to_appear():
    show = on_air(FRAIL, USUAL)
    step(show, [11, 6, HIT])
    aside(show, "drive", True, 0)
    step(show, [2], [REST, REST])
    assert show.stalkers[FIRST].seat == 0


def test_a_stalker_goes_back_to_the_host_when_its_driver_stops_or_leaves():
    show = with_ann_dead()
    aside(show, "drive", True, 0)
    aside(show, "drive", False, 0)
    assert show.stalkers[FIRST].seat == GM
    aside(show, "drive", True, 0)
    seat(show, 1, 2)
    step(show)
    assert show.stalkers[FIRST].seat == GM


def test_last_words_are_said_once_and_only_by_the_dead():
    show = with_ann_dead()
    aside(show, "last-words", {"words": "Oh."}, 0)
    assert (list(offered(show, 0)), offered(show, 1)) == (["drive"], {})
    assert "“Oh.”" in GAME.ending(show).fates[0]


def test_a_driver_whose_stalker_is_shaken_off_gets_another():
    show = with_ann_dead(human=True)
    aside(show, "drive", True, 0)
    aside(show, "shake-off", {"who": 1})
    step(show)
    assert show.stalkers[SECOND].seat == 0


def test_a_driver_keeps_their_stalker_when_another_enters():
    show = on_air(FRAIL, USUAL, USUAL, hunted_by=[None, None, "giant"])
    step(show, [11, 6, HIT])
    aside(show, "drive", True, 0)
    step(show, [2], [REST, REST])
    assert [stalker.seat for stalker in show.stalkers.values()] == [0, GM]
