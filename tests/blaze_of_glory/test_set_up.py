"""Agents, squad, mission and map."""

import pytest

from lastroll.engine.errors import Invalid
from lastroll.engine.questions import Need
from lastroll.engine.state import GM
from lastroll.games.blaze_of_glory import GAME
from lastroll.games.blaze_of_glory import events as ev
from lastroll.games.blaze_of_glory.rules.set_up import pad_route
from tests.blaze_of_glory.scenes import Run, by, happen, mustered, seating, step
from tests.scripted import Scripted


def agent(name="Ana", gimmick="The huge gun", dice="8-6-10"):
    return {"name": name, "dice": dice, "gimmick": gimmick}


def bonds(favourite, least):
    return {"favourite": favourite, "least_favourite": least}


def test_an_agent_is_required_and_then_open_to_change_until_the_start():
    run = Run(1)
    assert run.offered(0)["agent"].need(run.state) is Need.REQUIRED
    run.do(0, "agent", agent())
    assert run.offered(0)["agent"].need(run.state) is Need.OPTION
    run.do(0, "agent", agent(dice="6-8-10"))
    assert run.state.agents[0].dice == (6, 8, 10)
    assert "agent" not in run.start().offered(0)


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        (agent("Ben", "the HUGE  gun"), "Ana has that gimmick"),
        (agent("ana", "Boots"), "already"),
        (agent("Ben", ""), "gimmick"),
        (agent("Ben", "Boots", "6-6-6"), "dice"),
    ],
)
def test_an_agent_needs_a_name_and_gimmick_of_their_own_and_one_of_each_die(second, cause):
    run = Run(2)
    run.do(0, "agent", agent())
    with pytest.raises(Invalid, match=cause):
        run.do(1, "agent", second)


def test_set_up_goes_in_the_authors_order():
    run, kinds = Run(1, human_gm=True).start(), []
    while run.state.phase != "play":
        kinds.append(run.waiting[0][1])
        run.do(*run.waiting[0])
    assert kinds == ["bonds", "mission", "place"]


@pytest.mark.parametrize("pack", GAME.pack_names())
@pytest.mark.parametrize("seats", [(0, 1, 2, 3, 4, 5), (0, 8, 16, 1, 9, 7)])
def test_suggestions_made_at_once_stay_legal_and_distinct_when_sent_in_turn(pack, seats):
    for seed in range(5):
        run = Run(6, seed=seed, rules=GAME.rules(pack))
        run.reseat(seats=seats, names=("Ana", "ana", "Moth", "Turnip", "Pickle", "Dobbs"))
        for kind in ("agent", "bonds", "vote", "place"):
            suggested = {seat: run.suggestion(run.offered(seat)[kind]) for seat in seats}
            for seat, answer in suggested.items():
                run.do(seat, kind, answer)
            if kind == "agent":
                run.start()
        assert len(run.state.squad) == 16
        assert len({place.name for place in run.state.places}) == 6


def test_one_seats_answer_leaves_the_others_questions_as_they_were():
    run = Run(3).start()
    for kind in ("bonds", "vote", "place"):
        before = run.questions
        forms = [GAME.form(question, run.state) for question in before]
        run.do(0, kind)
        assert run.questions == before[1:]
        assert [GAME.form(question, run.state) for question in run.questions] == forms[1:]
        run.do(1, kind)
        run.do(2, kind)


def test_one_players_favourite_may_be_anothers_least_favourite():
    state = mustered(2)
    step(state, answers=[by(1, bonds("Imani", "Rourke"))])
    step(state, answers=[by(0, bonds("Moth", "imani"))])
    assert [mate.name for mate in state.squad] == ["Imani", "Rourke", "Moth"]
    assert [bond.loves for bond in state.bonds if bond.mate == 0] == [True, False]


@pytest.mark.parametrize(
    ("named", "cause"), [(bonds("Moth", "moth"), "two different"), (bonds("Ben", "Moth"), "agent")]
)
def test_bonds_name_two_different_squadmates_whom_nobody_plays(named, cause):
    with pytest.raises(Invalid, match=cause):
        step(mustered(2), answers=[by(0, named)])


@pytest.mark.parametrize(
    ("players", "human_gm", "unnamed"), [(1, True, 2), (1, False, 4), (2, False, 4), (4, False, 4)]
)
def test_two_stay_unnamed_and_the_automatic_gm_pads_the_squad_to_suit_the_table(
    players, human_gm, unnamed
):
    squad = Run(players, human_gm).start().until_asked("place").state.squad
    assert (len(squad), sum(not mate.name for mate in squad)) == (2 * players + unnamed, unnamed)


def test_the_majority_picks_one_of_two_missions():
    run = Run(3).start().until_asked("vote")
    first, second = run.questions[0].options
    for seat, option in enumerate((first, second, second)):
        run.do(seat, "vote", option)
    assert run.state.mission == second != first


def test_the_two_missions_on_offer_are_never_the_same():
    assert step(happen(mustered(), ev.SquadFormed(2))).state.ballot == (0, 1)


def test_dice_break_a_tied_vote():
    winners = set()
    for seed in range(12):
        run = Run(2, seed=seed).start().until_asked("vote")
        options = run.questions[0].options
        for seat in (0, 1):
            run.do(seat, "vote", options[seat])
        winners.add(options.index(run.state.mission))
    assert winners == {0, 1}


def test_bots_never_outvote_a_person():
    run = Run(4, bots=(0, 2, 3)).start().until_asked("vote")
    assert (run.waiting, run.state.votes) == ([(1, "vote")], {})


def test_bots_vote_at_a_table_with_no_people():
    state = happen(mustered(2), ev.SquadFormed(2), ev.BallotOpened((0, 1)))
    state.seating = seating(2, bots=[0, 1])
    for seat in (0, 1):
        step(state, answers=[by(seat, 1)])
    assert state.mission == 1


def test_a_person_may_give_a_mission_of_their_own():
    run = Run(1, human_gm=True).start().until_asked("mission")
    run.do(GM, "mission", {"title": "Steal the moon", "briefing": "By Tuesday."})
    mission = GAME.view(run.state, False).mission
    assert (mission.title, mission.briefing) == ("Steal the moon", "By Tuesday.")


@pytest.mark.parametrize("reworded", ["", "By Tuesday."])
def test_a_person_gives_one_of_the_packs_missions_by_its_title_and_may_reword_it(reworded):
    state = happen(mustered(human_gm=True), ev.SquadFormed(2))
    stock = state.rules.missions[1]
    orders = {"title": stock.title.upper(), "briefing": reworded or stock.briefing}
    assert step(state, answers=[orders]).events == [ev.MissionGiven(1, briefing=reworded)]


def test_the_pack_tops_up_a_map_with_new_kinds_of_place_first_and_repeats_none_until_it_must():
    state = mustered()
    stock = state.rules.places
    pad_route(state, Scripted(state), len(stock) + 1)
    assert len({place.tag for place in state.places[:6]}) == 6
    assert len({place.name for place in state.places[:-1]}) == len(stock) == len(state.places) - 1


@pytest.mark.parametrize(("players", "theirs"), [(1, 1), (3, 3), (4, 4), (5, 5), (6, 6)])
def test_missing_places_are_filled_and_spare_ones_host_the_last_scenes(players, theirs):
    state = Run(players).start().play(lambda run: run.state.phase == "play").state
    roles = [place.role for place in state.places]
    assert [roles.count(role) for role in ("route", "objective", "extraction")] == [3, 1, 1]
    assert roles.count("drop") == (players == 6)
    assert sum(bool(place.by) for place in state.places) == theirs
    assert bool(state.places[state.site("objective")].by) == (players >= 4)
    assert bool(state.places[state.site("extraction")].by) == (players >= 5)
    assert (state.threat, len(set(state.kit)), state.weak_spots) == (0, 2, 0)


def test_with_a_person_as_gm_every_players_place_is_on_the_route():
    state = Run(6, human_gm=True).start().until_asked("direct").state
    assert len(state.ahead()) == 6
