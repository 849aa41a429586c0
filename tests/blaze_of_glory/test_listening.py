"""Plans, places and answers of the players' own, and how the story gives them back."""

from collections import Counter

import pytest

from lastroll.engine.state import GM, Seating
from lastroll.games.blaze_of_glory import GAME
from lastroll.games.blaze_of_glory import events as ev
from lastroll.games.blaze_of_glory.state import Blaze
from tests.blaze_of_glory.scenes import FAREWELL, Run, by, house_rules, in_a_beat, step
from tests.evening import OWNER, Evening

PLAN = "I seduce the {door} & <b>run</b>"


def talking(players=3, **how):
    return Run(players, talk=True, **how).start()


def up(run):
    return run.until_asked("approach").questions[0]


def plain_stat(question):
    return next(s for at, s in enumerate(("strength", "speed")) if at != question.beat.decisive)


def with_own_places(run):
    run.until_asked("place")
    for seat in run.state.team:
        run.do(seat, "place", {"name": f"Fort {seat}", "danger": f"ex-wife {seat} has a railgun"})
    return run


@pytest.mark.parametrize("pack", GAME.pack_names())
@pytest.mark.parametrize("players", range(1, 7))
def test_each_place_entered_has_a_beat_about_its_danger_and_questions_go_round_evenly(
    players, pack
):
    for seed in range(4):
        run = with_own_places(talking(players, seed=seed, rules=GAME.rules(pack)))
        met, invited, asked = set(), Counter(), Counter()
        while not run.state.over:
            question, state = run.questions[0], run.state
            danger = state.places[state.at].danger
            if question.kind == "approach" and f"“{danger}”" in GAME.form(question, state).text:
                met.add(state.places[state.at].seat)
            invited[question.seat] += question.talk
            asked[question.seat] += question.kind == "speak"
            run.do(question.seat, question.kind)
        assert met >= set(range(players))
        for counts in (invited, asked):
            assert max(counts.values()) - min(counts.values()) <= 2


def test_the_inventor_says_what_the_squad_sees_first():
    run = with_own_places(talking()).until_asked("speak")
    inventor = run.state.places[run.state.at].seat
    assert run.waiting == [(inventor, "speak")]
    run.do(inventor, "speak", {"words": "Linda, waving"})
    assert any(line.spoken.endswith("“Linda, waving”.") for line in run.lines)


def test_ones_own_plan_comes_first_and_the_packs_are_a_tap_away():
    run = talking()
    form = GAME.form(up(run), run.state)
    assert [choice.answer for choice in form.choices[:3]] == [
        {"way": stat, "stock": False} for stat in ("strength", "speed", "smarts")
    ]
    assert form.fields[0].name == "plan"
    assert [choice.minor for choice in form.choices if choice.answer["stock"]] == [True] * 3


def test_a_typed_plan_is_kept_whichever_button_sends_it():
    run = talking(1)
    question = up(run)
    run.do(question.seat, "approach", run.suggestion(question) | {"plan": PLAN})
    assert f"has a plan: “{PLAN}”" in run.story


@pytest.mark.parametrize("face", [1, 2, 7])
def test_a_typed_plan_is_told_aloud_in_its_result(face):
    run = talking(1)
    seat = up(run).seat
    run.edit([ev.DieEdited(seat, 0, (10, 8, 6))])
    run.faces = [face]
    run.do(seat, "approach", {"way": "strength", "plan": PLAN})
    run.until_asked("approach")
    rolled = next(at for at, line in enumerate(run.lines) if line.roll)
    assert any(f"“{PLAN}”" in line.spoken for line in run.lines[rolled:])


def test_each_approach_has_its_own_result():
    results = set()
    for way in ("strength", "speed", "smarts"):
        run = talking(1)
        question = up(run)
        run.faces = [2]
        run.do(question.seat, "approach", way)
        results.add(run.lines[[bool(line.roll) for line in run.lines].index(True) + 1].spoken)
    assert len(results) == 3


@pytest.mark.parametrize("typed", ["", "very fast"])
def test_a_gimmick_asks_how_unless_that_was_typed(typed):
    run = talking(1)
    seat = up(run).seat
    run.do(seat, "approach", {"way": "gimmick", "plan": typed})
    run.do(seat, "opportunity")
    if not typed:
        assert run.state.round.topic == "gimmick"
        run.do(seat, "speak", {"words": "very fast"})
    said = " ".join(line.spoken for line in run.lines)
    assert run.state.agents[seat].gimmick in said and "“very fast”" in said


@pytest.mark.parametrize(("vote", "progress"), [(0, 2), (1, 1)])
def test_the_table_can_cheer_one_plan_a_scene_into_being_decisive(vote, progress):
    run = talking()
    question = up(run)
    run.faces = [2]
    run.do(question.seat, "approach", {"way": plain_stat(question), "plan": PLAN})
    assert (
        question.seat not in dict(run.waiting)
        and PLAN in GAME.form(run.questions[0], run.state).text
    )
    for seat, kind in run.waiting:
        run.do(seat, kind, vote)
    assert run.state.scene.progress == progress
    assert run.state.scene.cheered is (vote == 0)


def test_the_others_choose_a_medal_while_last_words_are_typed():
    run = talking()
    seat = up(run).seat
    run.faces = [1]
    run.do(seat, "approach", "speed")
    assert sorted(kind for _, kind in run.waiting) == ["cast-vote", "cast-vote", "last-words"]
    medal = run.state.round.options[2]
    for voter, kind in run.waiting[1:]:
        run.do(voter, kind, 2)
    assert run.waiting == [(seat, "last-words")]
    run.until_asked("take-over")
    assert run.state.fallen[0].medal == medal


def test_no_medal_is_offered_once_it_has_been_given():
    state = in_a_beat(players=3)
    given, *others = state.rules.pack.medals
    state.talk, state.fallen = True, [Blaze(1, "Ben", "A trick", 0, 0, 1, "", "", given)]
    step(state, [1], ["speed", by(0, FAREWELL)])
    assert state.round.options == tuple(others[:3])


@pytest.mark.parametrize(
    ("players", "medals", "voted_on"), [(2, "ABC", True), (2, "AB", False), (1, "ABC", False)]
)
def test_a_vote_on_a_medal_takes_somebody_else_and_three_medals(players, medals, voted_on):
    state = in_a_beat(players=players, rules=house_rules(f"medals = {list(medals)}"))
    state.talk = True
    step(state, [1], ["speed", by(0, FAREWELL)])
    assert (state.round is not None) == voted_on


def test_cheers_for_somebody_who_has_left_help_nobody():
    state = in_a_beat(players=3)
    state.talk = True
    step(state, answers=[{"way": "speed", "plan": PLAN}])
    for voter in (1, 2):
        step(state, answers=[by(voter, 0)])
    state.seating = Seating((1, 2), ("Ben", "Chidi"))
    step(state)
    step(state)
    assert (state.round, state.scene.cheered) == (None, False)


def test_a_question_about_a_squadmate_quotes_the_listeners_own_reason_whole():
    run = talking(2).until_asked("bonds")
    for seat in (0, 1):
        why = {"why_favourite": PLAN, "why_least_favourite": PLAN}
        run.do(seat, "bonds", {"favourite": "Imani", "least_favourite": "Moth", **why})
    run.faces = [3] * 9
    run.play(lambda run: run.state.round and run.state.round.topic in ("loved", "hated"))
    assert f": “{PLAN}”." in GAME.form(run.questions[0], run.state).text


def test_with_talk_off_nobody_is_asked_to_speak_and_bots_never_are():
    assert not Run(3).start().play().state.invitations
    asked = [
        one for one in talking(3, bots=[1, 2]).play().records if isinstance(one, ev.AskedAloud)
    ]
    assert 0 in (seats := {one.seat for one in asked}) and not seats & {1, 2}


def test_a_person_as_gm_gets_the_same_material_as_ideas_and_is_never_made_to_use_it():
    run = with_own_places(talking(human_gm=True))
    run.play(lambda run: "cue-up" in run.offered(GM))
    place = run.state.places[run.state.at]
    assert place.danger in GAME.form(run.offered(GM)["cue-up"], run.state).text
    assert not run.state.invitations
    run.do(GM, "cue-up", "first_sight")
    assert run.waiting == [(place.seat, "speak")]
    assert len(run.play().state.invitations) == 1


def test_a_typed_plan_can_be_struck_and_the_game_goes_on():
    table = Evening("blaze-of-glory", people=["Ann"], talk=True)
    table.play(until=lambda: table.offered("Ann", "approach"))
    table.do("Ann", "approach", {"way": "speed", "plan": "something regrettable"})
    table.do(OWNER, "strike")
    assert "regrettable" not in str(table.play().view("Ann"))


@pytest.mark.parametrize("pack", GAME.pack_names())
def test_every_question_has_answers_to_suggest_and_every_approach_its_results(pack):
    rules = GAME.rules(pack)
    assert set(rules.pack.answers) == {line for deck in rules.questions.values() for line in deck}
    assert all(
        all(getattr(one, part) for part in one.__struct_fields__) for one in rules.situations
    )


def test_a_pack_with_little_kit_and_no_results_by_approach_still_plays():
    ways = 'strength = "a"\nspeed = "b"\nsmarts = "c"\nwon = "Won."\nlost = "Lost."'
    situations = "".join(f'[situations.weird.s{n}]\ntext = "Oh."\n{ways}\n' for n in range(9))
    rules = house_rules(f'replace = ["situations"]\nkit = ["a", "b", "c"]\n{situations}')
    assert "Won." in talking(rules=rules).play().story


@pytest.mark.parametrize(
    ("way", "stock", "cheered"),
    [
        pytest.param("speed", True, False, id="a stock plan"),
        pytest.param("speed", False, True, id="the scene has had its cheers"),
        pytest.param("strength", False, False, id="decisive already"),
        pytest.param("speed+kit", False, False, id="decisive with Kit"),
    ],
)
def test_a_plan_that_cheers_cannot_help_is_not_put_to_the_table(way, stock, cheered):
    state = in_a_beat(players=3)
    state.talk, state.scene.cheered = True, cheered
    plan = {"way": way, "stock": stock}
    assert step(state, [2], [plan, by(1, "shortcut"), by(2, "shortcut")]).of(ev.Rolled)


def test_a_gimmick_is_not_put_to_the_table_and_once_told_is_not_asked_about():
    state = in_a_beat(players=2)
    state.talk = True
    step(state, answers=[{"way": "gimmick", "plan": PLAN}, "shortcut"])
    assert (state.scene.progress, state.round) == (1, None)
