"""Turn order, the two clocks, the buzzer and the win."""

import pytest

from lastroll.engine.state import TimeUp
from lastroll.games.running_man import GAME, events
from lastroll.games.running_man.events import Died, StalkerEntered
from lastroll.games.running_man.moves import REST, Move
from lastroll.tables.change import changing
from tests.evening import Evening
from tests.running_man.scenes import (
    FRAIL,
    HIT,
    QUIET,
    SOFT,
    USUAL,
    buzzer_at,
    hit,
    lobby,
    lost,
    on_air,
    step,
    swing,
)


def test_a_turn_is_an_encounter_an_action_and_then_the_stalkers_action():
    show = on_air(hunted_by="giant")
    play = step(show, [QUIET, HIT, HIT], [hit(), swing(show)])
    assert [q.kind for q in play.asked if q.kind != "luck"] == ["turn", "action", "stalker"]


def test_the_living_take_turns_in_seat_order():
    show = on_air(USUAL, USUAL, USUAL)
    show.contestants[1].alive = False
    assert [step(show, [QUIET], [REST]).asked[0].seat for _ in range(4)] == [0, 2, 0, 2]


@pytest.mark.parametrize(
    ("players", "pace", "turns"),
    [(1, {}, 66), (4, {}, 66), (2, {"minutes": 5, "turn_seconds": 30}, 10)],
)
def test_a_paced_show_has_a_fixed_number_of_turns_however_long_they_take(players, pace, turns):
    show = on_air(*[USUAL] * players, **pace)
    for turn in range(turns):
        step(show, [QUIET], [REST], now=turn * 500)
    assert GAME.deadline(show) is None
    assert step(show).events == [events.ShowEnded(tuple(range(players)), show.length)]


def test_the_paced_clock_holds_at_the_end_of_a_turns_airtime():
    show = on_air()
    step(show, [QUIET], [REST], now=3)
    clock = GAME.view(show, False).clock
    assert (clock.left, clock.holds_at, clock.since) == (1300, 1280, 3)


def test_the_live_clock_charges_a_person_the_time_that_they_take():
    show = on_air(clock="live")
    step(show, [QUIET], [REST], now=4)
    step(show, [QUIET], [REST], now=104)
    assert (show.airtime, GAME.deadline(show)) == (104, 22 * 60)
    assert GAME.view(show, False).clock.holds_at == 0


def test_a_bots_turn_costs_twenty_seconds_of_the_live_clock():
    show = on_air(clock="live", bots=(0,))
    step(show, [QUIET], [REST], now=3)
    assert (show.airtime, GAME.deadline(show)) == (20, 22 * 60 - 17)


@pytest.mark.parametrize(
    ("kind", "dice", "answers"),
    [
        ("turn", [], []),
        ("cache", [4], [True]),
        ("action", [QUIET], [hit()]),
        ("stalker", [QUIET], [REST, hit(target=0)]),
    ],
)
def test_nothing_new_begins_after_the_buzzer(kind, dice, answers):
    show = on_air(hunted_by="giant", clock="live")
    step(show, dice, answers, driver=buzzer_at(kind))
    assert step(show).of(events.ShowEnded)[0].winners == (0,)


def test_a_blow_begun_before_the_buzzer_still_lands():
    show = on_air(SOFT, FRAIL, clock="live")
    step(show, [3, 8, HIT, HIT], driver=buzzer_at("luck", "damage"))
    assert lost(show.contestants[0]) == 7
    assert step(show).of(events.ShowEnded)[0].winners == (0,)


def test_no_stalker_makes_an_entrance_after_the_buzzer():
    show = on_air(clock="live")
    step(show, [2], driver=buzzer_at("luck", "encounter"))
    assert not show.stalkers


def test_a_stalker_that_the_host_is_choosing_at_the_buzzer_stays_backstage():
    show = on_air(clock="live", human=True)
    step(show, [2], ["olympian"], driver=buzzer_at("pick-stalker"))
    assert not show.stalkers


def test_an_attack_that_is_being_dodged_at_the_buzzer_can_still_kill():
    show = on_air(FRAIL, USUAL, hunted_by="chainsaw-warrior", clock="live")
    step(show, [QUIET, HIT, 9], [REST, swing(show)], driver=buzzer_at("luck", "dodge"))
    assert step(show).of(events.ShowEnded)[0].winners == (1,)


def test_survivors_go_free_with_the_home_edition():
    show = on_air(USUAL, USUAL, hunted_by="giant")
    show.contestants[1].alive, show.airtime = False, show.length
    step(show)
    assert (show.over, GAME.ending(show).winners) == (True, (0,))
    assert "freedom" in GAME.ending(show).text
    assert "home edition" in GAME.ending(show).text


def test_the_network_wins_as_soon_as_everyone_is_dead():
    show = on_air(FRAIL)
    step(show, [11, 6, HIT])
    assert (show.over, GAME.ending(show).title) == (True, "The network wins")


def test_a_stalker_moves_on_even_if_the_step_of_its_kill_was_closed_early():
    evening = Evening(clock="live").start()
    evening.play(until=lambda: evening.offered("Ann", "turn"))
    giant = StalkerEntered("giant", "Tiny", evening.rules.stalker_stats["giant"], "fists", 1)
    with changing(evening.table) as change:
        change.edit([giant, Died(1, "giant", 1000, "Tiny")])
    assert [stalker.quarry for stalker in evening.state.stalkers.values()] == [0]


def test_the_live_clock_does_not_run_before_the_boom_tube():
    assert GAME.deadline(lobby(clock="live")) is None


def test_the_buzzer_ends_a_show_even_in_a_break():
    show = on_air(clock="live")
    events.ClockStopped("slogan", 600).apply(show)
    TimeUp().apply(show)
    assert step(show).of(events.ShowEnded)[0].winners == (0,)


@pytest.mark.parametrize(("kind", "answers"), [("turn", []), ("hold-weapon", [True])])
def test_no_weapon_shocks_its_holder_after_the_buzzer(kind, answers):
    show = on_air(FRAIL, items=["bat"], clock="live")
    step(show, [], answers, driver=buzzer_at(kind))
    assert step(show).of(events.ShowEnded)[0].winners == (0,)


def test_nothing_is_dropped_after_the_buzzer():
    show = on_air(items=["knife"], clock="live")
    step(show, [QUIET], [Move("drop", "knife")], driver=buzzer_at("action"))
    assert show.contestants[0].items == ["knife"]


@pytest.mark.parametrize(("dies_at", "ends_at"), [(100, 100), (1330, 1320)])
def test_a_show_that_nobody_survives_ends_with_the_last_death_or_at_the_buzzer(dies_at, ends_at):
    show = on_air(FRAIL, clock="live")
    play = step(show, [11, 6, HIT], now=dies_at)
    assert play.of(events.ShowEnded) == [events.ShowEnded((), ends_at)]
