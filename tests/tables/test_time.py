"""The server owns every clock: idle timeouts, pauses, restarts, and the show's two clocks."""

from math import inf

import pytest

from lastroll.engine.errors import Stale, Unavailable
from lastroll.tables import timers
from tests.evening import OWNER, Evening
from tests.tables.scenes import awaits, both_games, kinds, log, on_air, set_numbers, waiting_for


@both_games
def test_an_idle_player_sees_their_timer_and_is_moved_on_when_it_runs_out(game):
    evening = waiting_for(game, idle_seconds=30)
    ((_, prompt),) = evening.awaited()
    evening.wait(prompt["timer"] - evening.table.elapsed - 0.1)
    assert evening.awaited() == [("Ann", prompt)]
    evening.wait(0.1)
    assert prompt["id"] not in [p["id"] for p in evening.offered("Ann")]


def test_somebody_who_is_away_holds_the_rest_of_their_turn_up_only_briefly():
    evening = Evening(rules="prime-time", talk=True, idle_seconds=60).start()
    waits = set()
    while not evening.state.over:
        due = timers.next_due(evening.table)
        waits |= {(each.question.kind, round(due)) for each in evening.table.awaited}
        evening.wait(due)
    turns = {(kind, seconds) for kind, seconds in waits if kind in ("action", "invent", "stunt")}
    assert turns - {("action", 15)} == {("action", 60), ("invent", 15), ("stunt", 15)}


@both_games
def test_the_start_button_says_who_is_playing(game):
    evening = Evening(game, people=("Ann", "Bo", "Cy"))
    evening.play(until=lambda: evening.offered(OWNER, "start"))
    assert evening.offered(OWNER, "start")[0]["form"]["text"] == "Playing: Ann, Bo and Cy."


@both_games
def test_with_everybody_gone_the_table_plays_on_and_the_owner_keeps_their_rights(game):
    evening = Evening(game, idle_seconds=10, beat=2, minutes=3).start()
    evening.wait(3600)
    evening.restart()
    assert evening.view(OWNER)["phase"] == "over"
    assert evening.view(OWNER)["you"]["owner"]
    assert "undo" not in kinds(evening, OWNER)  # No person has decided anything.


@both_games
def test_a_lone_player_is_never_hurried(game):
    evening = waiting_for(game, people=("Ann",), bots=2, idle_seconds=30)
    assert evening.view("Ann")["prompts"][0]["timer"] is None
    assert timers.next_due(evening.table) == inf


@both_games
def test_a_person_as_gm_decides_when_a_turn_has_gone_on_too_long(game):
    evening = Evening(game, gm="human", clock="paced", idle_seconds=30).start()
    assert evening.awaited() and timers.next_due(evening.table) == inf


@both_games
def test_the_timeout_can_be_changed_in_play(game):
    evening = waiting_for(game, idle_seconds=30, beat=2)
    evening.do(OWNER, "settings", {"idle_seconds": 0})
    assert evening.view("Ann")["settings"] == {
        "beat": 2,
        "idle_seconds": 0,
        "locked": False,
        "talk": False,
        "audience": True,
    }
    assert timers.next_due(evening.table) == inf


@both_games
def test_a_timeout_that_is_switched_on_starts_from_then(game):
    evening = waiting_for(game)
    ((_, prompt),) = evening.awaited()
    evening.wait(600)
    evening.do(OWNER, "settings", {"idle_seconds": 30})
    evening.wait(29)
    assert [waiting["id"] for _, waiting in evening.awaited()] == [prompt["id"]]


@both_games
def test_a_pause_freezes_the_clock_the_timers_the_bots_and_the_answers(game):
    evening = waiting_for(game, people=("Ann", "Bo", "Cy"), idle_seconds=30, clock="live")
    ((_, prompt),) = evening.awaited()
    evening.wait(5)
    evening.do(OWNER, "pause")
    evening.do(OWNER, "to-bot", {"seat": 0})
    before = evening.view(evening.watcher)
    evening.wait(3600)
    assert evening.view(evening.watcher) == before
    evening.do("Ann", "take-back")
    with pytest.raises(Stale, match="paused"):
        evening.send("Ann", prompt)
    evening.do(OWNER, "resume")
    assert evening.awaited() == [("Ann", prompt)]
    assert evening.view("Ann")["elapsed"] == before["elapsed"]


@both_games
@pytest.mark.parametrize("stop", [lambda e: e.do(OWNER, "pause"), Evening.restart])
def test_resuming_is_the_owners_for_a_minute_and_then_anybodys(game, stop):
    evening = waiting_for(game)
    stop(evening)
    assert kinds(evening, OWNER, "prompts") == ["resume"]
    evening.wait(59)
    assert not evening.offered("Bo", "resume")
    evening.wait(1)
    assert not evening.offered(evening.watcher)
    evening.do("Bo", "resume")
    assert awaits(evening, "Ann")


@both_games
def test_an_edit_in_a_pause_and_then_a_restart_leave_the_prompts_as_they_were(game):
    evening = waiting_for(game)
    ((_, prompt),) = evening.awaited()
    evening.do(OWNER, "pause")
    evening.do(OWNER, "to-bot", {"seat": 1})
    evening.restart()
    evening.do(OWNER, "resume")
    assert prompt["id"] in [each["id"] for each in evening.offered("Ann")]


@both_games
def test_a_table_that_was_only_resting_wakes_unpaused(game):
    evening = waiting_for(game)
    before = evening.view("Ann")
    evening.restart(pause=False)
    assert evening.view("Ann") == before


@both_games
def test_a_refused_write_leaves_the_table_whole_and_what_was_due_is_done_later(game):
    evening = waiting_for(game, idle_seconds=30)
    ((_, prompt),) = evening.awaited()
    version, evening.journal.full = evening.table.version, True
    with pytest.raises(Unavailable):
        evening.send("Ann", prompt)
    with pytest.raises(Unavailable):
        evening.join("Cy")
    evening.time += 300
    timers.catch_up(evening.table)
    assert (evening.table.version, evening.awaited()) == (version, [("Ann", prompt)])
    evening.journal.full = False
    timers.catch_up(evening.table)
    assert evening.table.version > version


def test_an_unwatched_live_show_ends_on_time_not_counting_pauses():
    evening = on_air(gm="human")
    evening.wait(600)
    evening.do(OWNER, "pause")
    evening.wait(5000)
    evening.do(OWNER, "resume")
    evening.wait(719.9)
    assert not evening.state.over
    evening.wait(0.1)
    assert evening.view("Ann")["ending"]["winners"] == [0, 1]
    assert "The buzzer!" in log(evening)


def test_time_while_the_server_is_down_is_not_airtime():
    evening = on_air(gm="human")
    evening.wait(100)
    evening.do("Ann", "turn")
    evening.time += 5000
    evening.restart()
    evening.do(OWNER, "resume")
    assert timers.next_due(evening.table) == pytest.approx(1220)


def test_a_bots_turn_costs_twenty_seconds_of_a_live_show():
    evening = on_air(people=("Ann",), bots=2, clock="live")
    assert timers.next_due(evening.table) == 22 * 60 - 40


def test_a_paced_show_is_charged_by_the_turn_however_long_it_takes():
    evening = on_air()
    evening.wait(3600)
    evening.play(until=lambda: awaits(evening, "Bo", "turn"))
    clock = evening.view("Bo")["state"]["clock"]
    assert (clock["left"], clock["holds_at"]) == (1300, 1280)


def test_at_the_buzzer_somebody_who_is_here_has_a_moment_for_the_roll_in_hand():
    evening = on_air(gm="human", minutes=1)
    evening.table.present[evening.table.member("Ann").number] = 1
    evening.do("Ann", "arm")
    evening.wait(58)
    evening.do("Ann", "turn")
    evening.wait(5)
    assert evening.state.time_up and awaits(evening, "Ann", "luck")
    evening.wait(60)
    assert evening.state.over


def test_after_the_buzzer_undo_takes_back_a_persons_decision_and_the_show_ends_without_it():
    evening = on_air(gm="human", minutes=1)
    evening.play(until=lambda: awaits(evening, "Ann", "action"))  # The buzzer will answer it.
    hp = evening.state.contestants[1].hp
    set_numbers(evening, 1, hp=1)
    evening.wait(60)
    assert (evening.state.over, evening.state.contestants[1].hp) == (True, 1)
    evening.do(OWNER, "undo")
    assert (evening.state.over, evening.state.contestants[1].hp) == (True, hp)
