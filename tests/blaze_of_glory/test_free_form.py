"""A person as GM, through the live driver."""

import msgspec
import pytest

from lastroll.engine.drivers.replay import replay
from lastroll.engine.errors import Invalid
from lastroll.engine.state import GM, Event
from lastroll.games.blaze_of_glory import GAME
from lastroll.games.blaze_of_glory import events as ev
from lastroll.games.blaze_of_glory.state import Proposal
from tests.blaze_of_glory.scenes import (
    FAREWELL,
    IMANI,
    ROURKE,
    STRENGTH,
    Run,
    happen,
    house_rules,
    landed,
    statuses,
    step,
    wipe_out,
)

KICK = {"stat": "strength", "action": "I kick the door in"}


def briefed(players=2, **how):
    """In the first place, with the GM's standing question open."""
    run = Run(players, human_gm=True, **how).start().until_asked("direct")
    run.do(GM, "edit-die", {"agent": 0, "stat": "strength", "sides": 10})
    run.do(GM, "direct", {"do": "move", "target": 0})
    return run


def rolled(face, **how):
    run = briefed(**how)
    run.faces = [face]
    run.do(0, "propose", KICK)
    run.do(GM, "judge", "roll")
    return run


def proposed(**how):
    """Only Ana's d10 can step down, so a cost asks her nothing."""
    state = landed(human_gm=True, dice=(10, 4, 4), **how)
    return happen(state, ev.Proposed(Proposal(0, STRENGTH)))


def ideas_for_a_cost(state):
    return [(idea.deck, idea.line) for idea in step(state, [5], ["roll", {}]).asked[-1].ideas]


def rolls(run):
    return [line.roll for line in run.lines if line.roll]


@pytest.mark.parametrize("call", ["easy", "gimmick", "decline"])
def test_the_gm_may_settle_a_proposal_with_no_roll_as_often_as_they_like(call):
    run = briefed()
    for _ in range(2):
        run.do(1, "propose", KICK)
        run.do(GM, "judge", call)
    assert (run.waiting, rolls(run)) == ([(GM, "direct")], [])
    assert run.state.beats == (0 if call == "decline" else 2)


def test_a_roll_says_who_why_faces_target_and_outcome():
    (note,) = rolls(rolled(7))
    assert (note.who, note.why, note.sides, note.faces) == (
        "Ana",
        "Strength: I kick the door in",
        10,
        (7,),
    )
    assert (note.target, note.outcome) == ("6 or less", "Failure, with an opportunity")


def test_anyone_proposes_at_any_time_and_proposals_are_judged_in_order():
    run = rolled(2, players=3)
    run.do(2, "propose", {"stat": "speed"})
    run.do(1, "propose", KICK)
    assert run.waiting == [(GM, "twist")]
    run.do(GM, "twist", {})
    assert run.questions[0].proposal.seat == 2
    run.do(GM, "judge", "easy")
    assert run.questions[0].proposal.seat == 1


def test_a_newer_proposal_replaces_the_one_that_is_waiting():
    run = briefed()
    run.do(0, "propose", KICK)
    run.do(0, "propose", {"stat": "smarts", "action": "I knock"})
    assert [one.action for one in run.state.proposals] == [run.questions[0].proposal.action]
    assert run.questions[0].proposal.action == "I knock"


def test_a_cost_comes_with_three_ideas_that_use_this_tables_names():
    run = rolled(9)
    mate = run.questions[0].ideas[0].mate
    first, second, third, _ = (one.label for one in GAME.form(run.questions[0], run.state).choices)
    assert (run.state.squad[mate].name or "unnamed") in first
    assert len({first, second, third}) == 3 and "Ana" in third
    run.do(GM, "twist", {"idea": 0})
    assert (statuses(run.state)[mate], run.waiting) == ("wounded", [(0, "step-down")])


@pytest.mark.parametrize(("idea", "deck", "named"), [(0, "wound", 1), (1, "obstacle", 0)])
def test_the_idea_that_is_picked_is_told_and_names_a_stranger_who_is_in_it(idea, deck, named):
    state = proposed()
    for mate in (IMANI, ROURKE):
        state.set_status(mate, "dead")
    play = step(state, [5], ["roll", {"idea": idea}])
    assert [told.deck for told in play.of(ev.TwistTold)] == [deck]
    assert len(play.of(ev.MateFound)) == named


def test_an_idea_cannot_bring_back_a_squadmate_who_has_died_meanwhile():
    run = rolled(9)
    mate = run.questions[0].ideas[0].mate
    run.do(GM, "edit-squad", {"mate": mate, "status": "dead"})
    run.do(GM, "twist", {"idea": 0})
    assert statuses(run.state)[mate] == "dead"


def test_an_idea_that_has_been_used_is_not_offered_again():
    state = happen(proposed(), ev.TwistTold(0, True, deck="loss", line=0))
    assert ideas_for_a_cost(state) == [("wound", 0), ("obstacle", 0), ("loss", 1)]


@pytest.mark.parametrize(
    ("lines", "used", "other"),
    [(["A.", "B.", "C."], [1], 2), (["A.", "B."], [0, 1], 1), (["A."], [], 0)],
    ids=["one is fresh", "all are used", "there is only one"],
)
def test_with_no_squad_left_the_first_idea_is_another_about_the_place(lines, used, other):
    state = proposed(rules=house_rules(f"twists.obstacle = {lines}"))
    wipe_out(state)
    state.heard["obstacle"] = used
    assert ideas_for_a_cost(state) == [("obstacle", other), ("obstacle", 0), ("loss", 0)]


def test_the_gm_may_type_a_cost_or_just_say_it():
    run = rolled(5)
    run.do(GM, "twist", {"text": "The door was load-bearing."})
    assert run.lines[-1].text == "The cost: The door was load-bearing."
    run = rolled(5)
    run.do(GM, "twist", {})
    assert run.lines[-1].roll and run.waiting == [(0, "step-down")]


def test_a_blaze_cannot_be_refused_and_the_dead_propose_nothing():
    run = rolled(1)
    assert list(run.offered(0)) == ["last-words"]
    run.do(0, "last-words", FAREWELL)
    assert "Wheee." in run.lines[-1].card.text
    run.do(0, "take-over")
    assert run.state.agents[0].name != "Ana" and "propose" in run.offered(0)


def test_a_squadmate_killed_during_a_takeover_is_no_longer_on_offer():
    run = rolled(1)
    run.do(0, "last-words")
    run.do(GM, "edit-squad", {"mate": 0, "status": "dead"})
    assert run.questions[0].options == (1, 2, 3, 4, 5)


def test_a_spotlit_player_is_awaited_until_they_act_or_the_gm_stops_waiting():
    run = briefed()
    run.do(GM, "direct", {"do": "spotlight", "target": 1})
    assert run.waiting == [(1, "act")]
    run.do(GM, "lift-spotlight")
    assert run.waiting == [(GM, "direct")]


@pytest.mark.parametrize("bots", [(), (0, 1, 2)])
def test_suggestions_alone_visit_every_place_roll_for_everyone_and_end_the_mission(bots):
    run = Run(3, human_gm=True, bots=bots).start().play()
    assert (run.state.won, run.state.route, len(rolls(run))) == (True, [0, 1, 2, 3, 4], 15)


@pytest.mark.parametrize("do", ["win", "lose"])
def test_the_gm_ends_the_mission_whenever_they_like(do):
    run = briefed()
    run.do(GM, "direct", {"do": do})
    assert (run.state.over, run.state.won) == (True, do == "win")


def test_the_gm_edits_the_squad_and_the_map_in_the_open():
    run = briefed()
    run.do(GM, "edit-squad", {"mate": 4, "name": "Zed", "status": "wounded"})
    run.do(GM, "edit-squad", {"mate": -1, "name": "Yan"})
    run.do(GM, "edit-map", {"place": -1, "name": "The Shed", "danger": "Rakes."})
    run.do(GM, "edit-map", {"place": 1, "remove": True})
    seen = GAME.view(run.state, False)
    assert [(mate.name, mate.status) for mate in seen.squad[4::2]] == [
        ("Zed", "wounded"),
        ("Yan", "fit"),
    ]
    assert [place.id for place in seen.places] == [0, 4, 2, 3]
    assert all(word in run.story for word in ("Zed is wounded", "The Shed", "off the route"))


@pytest.mark.parametrize(
    ("kind", "sent"),
    [
        ("direct", {"do": "move", "target": 99}),
        ("direct", {"do": "spotlight", "target": 5}),
        ("edit-squad", {"mate": 99}),
        ("edit-squad", {"mate": 0, "name": "Ben"}),
        ("edit-map", {"place": -1}),
        ("edit-map", {"place": 0, "remove": True}),
        ("edit-map", {"place": 2, "remove": True}),
        ("edit-die", {"agent": 0, "stat": "speed", "sides": 12}),
        ("edit-die", {"agent": 4, "stat": "speed", "sides": 6}),
        ("note-threat", {"place": -2, "text": "?"}),
    ],
)
def test_a_move_that_makes_no_sense_is_refused(kind, sent):
    with pytest.raises(Invalid):
        briefed().do(GM, kind, sent)


def test_a_private_threat_reaches_the_gm_and_nobody_else():
    run = briefed()
    run.do(GM, "note-threat", {"place": 0, "text": "XYZZY"})
    assert "XYZZY" in GAME.form(run.questions[0], run.state).text
    assert GAME.view(run.state, True).places[0].threat == "XYZZY"

    shown = []

    def look(run):
        seats = (0, 1) if run.state.seating.human_gm else (0, 1, GM)
        for seat in seats:
            for question in run.offered(seat).values():
                shown.extend((GAME.form(question, run.state), run.suggestion(question)))
        shown.append(GAME.view(run.state, not run.state.seating.human_gm))
        return run.state.beats == 2 and run.state.seating.human_gm

    run.play(look).reseat(human_gm=False)
    run.play(look)
    public = [one for one in run.records if not (isinstance(one, Event) and one.secret)]
    assert b"XYZZY" not in msgspec.json.encode([shown, run.lines, public, GAME.ending(run.state)])

    copy = run.live.snapshots.thaw(run.live.start.boundary)
    assert ev.ThreatNoted not in map(type, replay(copy, public))
    assert GAME.view(copy, False) == GAME.view(run.state, False)
