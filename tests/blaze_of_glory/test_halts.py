"""When the squad stops to talk."""

import pytest

from lastroll.engine.state import NOBODY, Pace
from lastroll.games.blaze_of_glory import events as ev
from lastroll.games.blaze_of_glory.state import NO_ONE, Beat
from tests.blaze_of_glory.scenes import (
    EXTRACTION,
    FAREWELL,
    FENS,
    FORT,
    IMANI,
    NURSERY,
    OBJECTIVE,
    ROURKE,
    STRENGTH,
    by,
    deal,
    happen,
    house_rules,
    in_a_beat,
    landed,
    seating,
    step,
    wipe_out,
)

SUCCESSOR = {"mate": IMANI, "dice": "6-8-10", "gimmick": "Boots"}


def asked(play):
    play.state.round = None
    return [question.deck for question in play.of(ev.AskedAloud)]


def who_and_what(play):
    return [(question.seat, question.deck) for question in play.of(ev.AskedAloud)]


def talking(players=2, **how):
    state = in_a_beat(players=players, needed=20, beats=9, **how)
    state.talk = True
    return state


def clear(state, place, *events):
    state.talk = True
    happen(state, ev.SquadMoved(place), ev.SceneOpened(1, 1), *events).scene.progress = 1
    return step(state)


@pytest.mark.parametrize(
    ("place", "decks"), [(NURSERY, ["halt"]), (OBJECTIVE, ["halt"]), (EXTRACTION, [])]
)
def test_everybody_is_asked_something_after_each_scene_but_the_last(place, decks):
    assert asked(clear(landed(2), place)) == decks


def test_wakes_take_turns_with_lighter_questions():
    state = happen(landed(2), ev.MateFound(2, "Moth"))
    deaths = ((NURSERY, IMANI), (FENS, ROURKE), (FORT, 2))
    decks = [
        asked(clear(state, at, ev.MateStatusChanged(mate, "dead", "cost"))) for at, mate in deaths
    ]
    assert decks == [["wake"], ["halt"], ["wake"]]


@pytest.mark.parametrize(
    ("event", "deck"),
    [(ev.Blazed(0), "wake"), (ev.MateStatusChanged(IMANI, "wounded", "cost"), "halt")],
)
def test_there_is_a_wake_for_an_agent_but_not_for_the_wounded(event, deck):
    state = happen(landed(2), ev.SquadMoved(NURSERY), event)
    state.down = NOBODY
    assert asked(clear(state, NURSERY)) == [deck]


def test_there_is_no_wake_for_those_who_died_somewhere_else():
    deaths = ev.Blazed(0), ev.MateStatusChanged(IMANI, "dead", "cost")
    state = happen(landed(2), ev.SquadMoved(FENS), *deaths)
    state.down = NOBODY
    assert asked(clear(state, NURSERY)) == ["halt"]


def test_a_pack_with_no_wakes_has_a_lighter_question_instead():
    state = landed(2, rules=house_rules("asking.wake = []"))
    assert asked(clear(state, NURSERY, ev.MateStatusChanged(IMANI, "dead", "cost"))) == ["halt"]


@pytest.mark.parametrize(
    ("players", "length", "questions"), [(2, "standard", 3), (2, "short", 1), (1, "standard", 1)]
)
def test_alone_or_on_a_short_mission_only_every_third_beat_has_a_question(
    players, length, questions
):
    state, decks = in_a_beat(players=players, needed=20, beats=9), []
    state.talk, state.pace = True, Pace(length=length)
    for _ in range(3):
        decks += asked(step(state, [7], ["speed", "shortcut"]))
        deal(state)
    assert len(decks) == questions


def test_the_inventor_of_a_place_is_asked_on_arrival():
    state = happen(landed(), ev.BallotOpened((NURSERY, FENS)))
    state.talk = True
    assert who_and_what(step(state, answers=[NURSERY])) == [(0, "first_sight")]


@pytest.mark.parametrize(
    ("length", "human_gm", "questions"),
    [("standard", False, [(1, "blaze")]), ("short", False, []), ("standard", True, [])],
)
def test_the_automatic_gm_asks_another_about_a_blaze_once_its_player_is_back(
    length, human_gm, questions
):
    state = talking()
    assert not who_and_what(step(state, [1], ["speed", by(0, FAREWELL)]))
    state.round, state.pace, state.seating = None, Pace(length=length), seating(2, human_gm)
    play = step(state, answers=[SUCCESSOR])
    assert who_and_what(play) == questions


@pytest.mark.parametrize(("stat", "dice"), [(STRENGTH, [2]), (None, [])], ids=["roll", "gimmick"])
def test_no_question_follows_a_beat_that_everybody_acted_in(stat, dice):
    state = talking()
    happen(state, ev.BeatDealt(Beat(1, 0, IMANI, STRENGTH, state.beat.stakes, (0,))))
    happen(state, ev.Approached(1, STRENGTH), ev.Approached(0, stat))
    step(state, [2])
    assert not asked(step(state, dice, [by(0, "shortcut"), by(1, "shortcut")]))


@pytest.mark.parametrize(("way", "dice"), [("speed", [2]), ("gimmick", [])])
def test_no_question_follows_the_beat_at_the_start(way, dice):
    state = talking()
    state.scene.role = "drop"
    assert not asked(step(state, dice, [way, "shortcut"]))


def test_no_question_about_a_blaze_keeps_others_waiting_to_roll():
    state = happen(talking(), ev.Blazed(0))
    assert not asked(step(state, answers=[SUCCESSOR]))


def about(state, mate):
    """Ben's beat with this squadmate, so that Ana is the one to ask."""
    return happen(state, ev.BeatDealt(Beat(1, 0, mate, STRENGTH, ("mate", "threat", "kit"))))


@pytest.mark.parametrize(("mate", "deck"), [(IMANI, "loved"), (ROURKE, "hated"), (2, "as_mate")])
def test_the_question_after_a_beat_goes_by_what_the_listener_feels_for_its_squadmate(mate, deck):
    play = step(about(talking(), mate), [7], ["speed", "shortcut"])
    assert who_and_what(play) == [(0, deck)]


@pytest.mark.parametrize(("status", "deck"), [("fit", "cost"), ("wounded", "mourned")])
def test_somebody_else_tells_the_cost_or_mourns_the_squadmate_whom_it_killed(status, deck):
    state = talking()
    state.set_status(IMANI, status)
    assert who_and_what(step(state, [5], ["strength", "stake", "speed"])) == [(1, deck)]


def test_with_no_squad_left_there_is_nobody_to_ask_about():
    state = about(talking(), NO_ONE)
    wipe_out(state)
    assert not asked(step(state, [7], ["speed", "shortcut"]))


@pytest.mark.parametrize(
    ("place", "had", "question"),
    [(NURSERY, 1, (0, "gimmick")), (OBJECTIVE, 0, (0, "gimmick")), (OBJECTIVE, 1, (1, "as_mate"))],
)
def test_a_gimmicks_owner_tells_how_unless_it_is_late_and_others_are_behind(place, had, question):
    state = talking(place=place)
    state.spoken[0] = had
    assert who_and_what(step(state, answers=["gimmick", "shortcut"])) == [question]


@pytest.mark.parametrize(("behind", "questions"), [(1, []), (2, [(1, "homeward")])])
def test_anybody_two_questions_behind_gets_one_on_the_way_home(behind, questions):
    state = happen(landed(2), ev.SquadMoved(EXTRACTION), ev.SceneClosed(True))
    state.talk, state.spoken[0] = True, behind
    assert (who_and_what(step(state)), state.over) == (questions, not questions)


@pytest.mark.parametrize(
    ("cue", "question"), [("halt", (NOBODY, "halt")), ("stranger", (0, "stranger"))]
)
def test_a_person_as_gm_can_cue_a_halt_or_a_question_about_a_squadmate(cue, question):
    state = happen(landed(human_gm=True), ev.SquadMoved(NURSERY), ev.Cued(cue))
    state.talk, state.bonds = True, []
    assert who_and_what(step(state)) == [question]
