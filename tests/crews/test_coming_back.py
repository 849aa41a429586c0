"""Champions, killers and squads from earlier nights."""

import pytest
from msgspec.structs import replace

from lastroll.engine.errors import Invalid
from lastroll.engine.past import Recollection
from lastroll.engine.questions import as_sent
from lastroll.games.blaze_of_glory.crew import chronicle
from lastroll.games.blaze_of_glory.state import Blaze
from lastroll.games.blaze_of_glory.veterans import Feeling, Homecoming, Survivor, Veteran
from lastroll.games.running_man import GAME, events
from lastroll.games.running_man.moves import REST
from lastroll.games.running_man.returning import Champion, Killer, Reruns
from lastroll.games.running_man.stats import Build
from lastroll.tables import create
from lastroll.tables.crews.honours import honours
from lastroll.web.screens import likeness
from tests.blaze_of_glory.scenes import landed
from tests.crews.nights import Nights
from tests.evening import MemoryJournal
from tests.running_man.scenes import FIRST, FRAIL, HIT, QUIET, USUAL, on_air, step, swing

CHAMPION = Champion("ann", "Sparks", "jaywalking", Build(7, 7, 7, 6, 7, 6), 2)
VETERAN = Veteran(
    "Ann",
    "Rook",
    (4, 6, 10),
    "A tin ear",
    1,
    Feeling("Moth", "Shares."),
    Feeling("Pell", "Snores."),
)
MATES = Survivor("Moth", False), Survivor("Pell", True), Survivor("Wren", True)


def keeping(keepsake, game, **plan):
    """Ann and Bo, in the lobby of a night that has been left this."""
    crew = Nights(game, ["Ann", "Bo"], talk=False, **plan)
    seats, crew.journal = crew.table.roster, MemoryJournal(crew.game)
    crew.header = replace(crew.header, past=Recollection((), as_sent(keepsake)))
    crew.restart()
    create.furnish(crew.table, seats)
    return crew


def looks(crew):
    return {
        one.name: likeness(crew.table, one) for one in crew.game.chronicle(crew.state).returning
    }


def cards(crew):
    return [line.card for line in crew.lines() if line.card]


def test_a_champion_is_offered_to_their_own_player_and_introduced_as_one():
    crew = keeping(Reruns((CHAMPION,)), "running-man")
    assert not crew.offered("Bo", "come-back")
    with pytest.raises(Invalid, match="Send true"):
        crew.do("Ann", "come-back", False)
    crew.do("Ann", "come-back")
    assert not crew.offered("Ann", "come-back")
    made = crew.start().state.contestants[0]
    assert (made.name, made.crimes, made.build) == ("Sparks", "jaywalking", CHAMPION.build)
    assert [card.title for card in cards(crew) if "2 wins" in card.kicker] == ["Sparks"]


def test_a_champion_comes_back_with_nobody_elses_name_and_no_build_that_the_rules_forbid():
    crew = keeping(Reruns((replace(CHAMPION, name="Bo"),)), "running-man")
    assert not crew.offered("Ann", "come-back")
    crew = keeping(Reruns((replace(CHAMPION, build=Build(*[20] * 6)),)), "running-man")
    crew.do("Ann", "come-back")
    assert crew.state.contestants[0].build in crew.rules.builds.values()


def test_the_dead_do_not_come_back_and_the_absent_are_waited_for():
    killer, other = Killer("giant", "Tiny", "Bo"), replace(CHAMPION, player="Cy", name="Cy")
    kept = Reruns((CHAMPION, other), (killer,))
    assert kept.then(Reruns()) == kept
    assert kept.then(Reruns(dead=("sparks", "tiny"))) == Reruns((other,))


def test_a_stalker_who_killed_somebody_opens_the_next_show_and_says_so():
    for seed in range(20):
        crew = Nights("running-man", ["Ann", "Bo"], seed, rules="prime-time", talk=False).finish()
        at_large = {
            one.name
            for one in (*crew.state.stalkers.values(), *crew.state.retired.values())
            if one.alive
        }
        if dead := [one for one in crew.state.contestants.values() if one.killer in at_large]:
            break
    victim = max(dead, key=lambda one: one.died_at)
    crew.rematch().play(until=lambda: crew.state.stalkers)
    entrance = next(card for card in cards(crew) if card.style == "entrance")
    assert entrance.title == victim.killer
    assert victim.name in entrance.text
    assert entrance.kicker.startswith(f"Back after killing {victim.name}")


def test_of_several_killers_the_latest_opens_the_show():
    stalkers = GAME.rules().pack.stalkers
    killers = tuple(Killer(id, stalkers[id].name, "Bo") for id in ("giant", "bomber"))
    crew = keeping(Reruns(killers=killers), "running-man")
    assert crew.start().state.pool[0] == "bomber"


def test_a_killer_that_is_killed_on_the_same_night_does_not_come_back():
    show = on_air(FRAIL, USUAL, hunted_by="giant")
    step(show, [QUIET, HIT], [REST, swing(show)])
    assert [one.victim for one in GAME.chronicle(show).keepsake.killers] == ["Ann"]
    events.StalkerKilled(FIRST, 1).apply(show)
    assert GAME.chronicle(show).keepsake.killers == ()


def test_a_squad_flies_again_with_its_dice_wounds_and_grudges():
    crew = keeping(Homecoming((VETERAN,), MATES), "blaze-of-glory")
    crew.do("Ann", "come-back")
    crew.start()
    assert not crew.offered("Ann", "bonds")
    state = crew.play(until=lambda: crew.state.phase == "mission").state
    assert (state.agents[0].name, state.agents[0].dice) == ("Rook", (4, 6, 10))
    squad = {mate.name: mate.status for mate in state.squad}
    assert squad.items() >= {"Moth": "fit", "Pell": "wounded", "Wren": "wounded"}.items()
    assert [(bond.loves, bond.why) for bond in state.bonds if bond.seat == 0] == [
        (True, "Shares."),
        (False, "Snores."),
    ]
    assert "our addition" in crew.lines()[0].text


def test_a_veteran_who_lost_a_friend_names_another_and_keeps_the_grudge():
    crew = keeping(Homecoming((replace(VETERAN, favourite=None),), MATES[1:]), "blaze-of-glory")
    crew.do("Ann", "come-back")
    suggested = crew.start().offered("Ann", "bonds")[0]["suggestion"]
    assert (suggested["least_favourite"], suggested["why_least_favourite"]) == ("Pell", "Snores.")
    assert suggested["favourite"] not in ("Pell", "Wren")


def test_a_veteran_who_lost_an_enemy_names_another():
    crew = keeping(Homecoming((replace(VETERAN, least_favourite=None),), MATES), "blaze-of-glory")
    crew.do("Ann", "come-back")
    assert crew.start().offered("Ann", "bonds")[0]["suggestion"]["favourite"] == "Moth"


def test_a_new_agent_has_none_of_the_feelings_of_their_players_veteran():
    crew = keeping(Homecoming((VETERAN,), MATES), "blaze-of-glory")
    assert crew.start().offered("Ann", "bonds")


def test_unless_somebody_flies_again_a_mission_starts_as_the_author_wrote_it():
    crew = keeping(Homecoming((VETERAN,), MATES), "blaze-of-glory")
    state = crew.play(until=lambda: crew.state.phase == "mission").state
    assert all(sorted(agent.dice) == [6, 8, 10] for agent in state.agents.values())
    assert {mate.status for mate in state.squad} == {"fit"}


def test_the_squad_that_is_offered_is_the_one_that_got_home():
    crew = Nights("blaze-of-glory", ["Ann", "Bo"], talk=False, length="short").finish()
    home = [(agent.name, agent.dice) for agent in crew.state.agents.values()]
    faces = looks(crew)
    crew.rematch()
    for who in ("Ann", "Bo"):
        crew.do(who, "come-back")
    assert [(agent.name, agent.dice) for agent in crew.state.agents.values()] == home
    back = looks(crew.play(until=lambda: crew.state.phase == "mission"))
    assert len(back.keys() & faces.keys()) > 2
    assert all(back[name] == faces[name] for name in back.keys() & faces.keys())
    crew.finish().rematch()
    assert [each.nights for each in honours(crew.crew, "blaze-of-glory").players] == [2, 2]


def test_a_game_that_says_nothing_of_crews_has_champions_and_fallen():
    crew = Nights("cliffhanger", ["Ann", "Bo"]).finish()
    winners = [crew.state.seating.name(seat) for seat in crew.table.views.ending.winners]
    shown = honours(crew.rematch().crew, "cliffhanger")
    assert [one.name for one in shown.champions] == winners
    assert {one.name for one in shown.fallen} == {"Ann", "Bo"} - set(winners)
    assert crew.finish().state.over


def test_a_champion_who_lives_again_has_one_more_win():
    crew = keeping(Reruns((CHAMPION,)), "running-man")
    crew.do("Ann", "come-back")
    kept = crew.game.chronicle(crew.start().state).keepsake
    assert [(one.player, one.wins) for one in kept.champions] == [("Ann", 3), ("Bo", 1)]


def test_a_squad_comes_home_with_its_wounds_and_one_more_mission():
    crew = keeping(Homecoming((VETERAN,), MATES), "blaze-of-glory")
    crew.do("Ann", "come-back")
    crew.play(until=lambda: crew.state.phase == "mission")
    kept = crew.game.chronicle(crew.state).keepsake
    assert [(one.player, one.missions) for one in kept.agents] == [("Ann", 2), ("Bo", 1)]
    assert set(kept.mates) >= set(MATES)


def test_a_veteran_brings_home_no_feeling_for_a_squadmate_who_died():
    crew = keeping(Homecoming((VETERAN,), MATES), "blaze-of-glory")
    crew.do("Ann", "come-back")
    state = crew.play(until=lambda: crew.state.phase == "mission").state
    state.set_status([mate.name for mate in state.squad].index("Moth"), "dead")
    rook = crew.game.chronicle(state).keepsake.agents[0]
    assert (rook.favourite, rook.least_favourite) == (None, VETERAN.least_favourite)


def test_only_a_veteran_claims_most_missions_and_the_fewest_rolls_are_the_shortest_life():
    state = landed(2)
    state.agents[0].missions = 2
    state.fallen = [
        Blaze(1, name, "A hat", 0, 0, rolls, "", "") for name, rolls in (("Slow", 5), ("Quick", 2))
    ]
    feats = chronicle(state).feats
    assert [(one.who, one.score) for one in feats if one.title == "Most missions"] == [("Ana", 3)]
    lives = [one for one in feats if one.title == "Shortest life"]
    assert max(lives, key=lambda one: one.score).who == "Quick"
