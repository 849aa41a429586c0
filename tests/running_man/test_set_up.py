"""Making contestants and Stalkers, and opening the show."""

import pytest

from lastroll.engine.errors import Invalid
from lastroll.engine.questions import Need
from lastroll.engine.state import GM, NOBODY
from lastroll.games.running_man import GAME, events
from lastroll.games.running_man.asides.players import Sheet
from lastroll.games.running_man.moves import flies
from lastroll.games.running_man.stats import Build
from tests.running_man.scenes import FIRST, aside, changed, lobby, make, offered, on_air, step
from tests.scripted import Scripted

STALKERS = {
    2: ("ice-man", "7,8,6,9,10,5"),
    3: ("bat-man", "7,7,8,9,10,5"),
    4: ("road-warrior", "7,8,8,9,10,5"),
    5: ("burner", "7,7,7,9,10,5"),
    6: ("chainsaw-warrior", "7,7,7,9,10,5"),
    7: ("olympian", "8,8,8,10,15,5"),
    8: ("strongman", "9,8,7,10,10,5"),
    9: ("bomber", "7,7,7,9,10,6"),
    10: ("slasher", "8,8,7,9,15,5"),
    11: ("giant", "8,9,5,6,17,5"),
    12: ("parkour", "7,6,10,10,10,5"),
}


class Backstage(Scripted):
    """The unseen rolls are scripted too."""

    def roll(self, roll):
        assert (roll.seat, str(roll.dice)) == (NOBODY, "2d6")
        return roll.dice.throws[self.dice.pop(0) - 2]


def sheet(build):
    return Sheet("Ann", "jaywalking", *Build.parse(build).numbers())


def ready(players=1, **table):
    show = lobby(players, **table)
    for seat in range(players):
        make(show, seat)
    return show


def test_a_contestant_is_a_name_some_crimes_and_forty_points():
    show = lobby()
    assert offered(show, 0)["build"].need(show) is Need.REQUIRED
    aside(show, "build", sheet("9,8,7,6,5,5"), 0)
    me = show.contestants[0]
    assert (me.name, me.crimes) == ("Ann", "jaywalking")
    assert (me.strength, me.toughness, me.nimbleness, me.wind, me.hp, me.luck) == (9, 8, 7, 6, 5, 5)
    assert offered(show, 0)["build"].need(show) is Need.OPTION


def test_no_stat_has_a_maximum():
    show = lobby()
    aside(show, "build", sheet("35,1,1,1,1,1"), 0)
    assert show.contestants[0].strength == 35


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        ("7,7,7,6,7,5", "spends 39"),
        ("7,7,7,7,7,6", "spends 41"),
        ("13,7,7,6,7,0", "Luck must be at least 1"),
    ],
)
def test_an_illegal_build_is_refused_with_its_cause(build, cause):
    show = lobby()
    with pytest.raises(Invalid, match=cause):
        aside(show, "build", sheet(build), 0)
    assert not show.contestants


def test_stats_are_whole_numbers():
    halves = {"name": "Ann", "crimes": "", "strength": 7.5, "toughness": 6.5}
    with pytest.raises(Invalid, match="strength"):
        aside(lobby(), "build", {**halves, "nimbleness": 7, "wind": 6, "hp": 7, "luck": 6}, 0)


def test_a_pack_can_change_the_points_and_the_limits():
    rules = changed(contestants={"points": 30, "least": 0, "most": {"toughness": 5}})
    rules.check_build(Build.parse("10,5,5,5,5,0"))
    with pytest.raises(Invalid, match="Toughness is capped at 5"):
        rules.check_build(Build.parse("9,6,5,5,5,0"))
    for build in rules.builds.values():
        rules.check_build(build)


@pytest.mark.parametrize("total", STALKERS)
def test_each_row_of_the_gimmick_chart_gives_its_stalker(total):
    id, stats = STALKERS[total]
    show = ready()
    step(show, [total] * 3, driver=Backstage)
    assert show.pool == [id] * 3
    assert str(show.rules.stalker_stats[id]) == stats


def test_only_the_burner_flies():
    shows = {id: on_air(hunted_by=id) for id, _ in STALKERS.values()}
    assert [id for id, show in shows.items() if flies(show, show.stalkers[FIRST])] == ["burner"]


def test_three_stalkers_a_player_are_rolled_with_no_luck():
    show = ready(2)
    play = step(show, [2, 3, 4, 5, 6, 7], driver=Backstage)
    assert show.pool == [STALKERS[total][0] for total in range(2, 8)]
    assert not play.asked


def test_a_person_hosting_chooses_some_stalkers_and_the_rest_are_rolled():
    show = ready(human=True)
    aside(show, "roster", {"giant": 2})
    step(show, [2], driver=Backstage)
    assert show.pool == ["giant", "giant", "ice-man"]


@pytest.mark.parametrize(("roster", "cause"), [({"giant": 25}, "room for 24"), ({"elf": 1}, "elf")])
def test_an_impossible_roster_is_refused(roster, cause):
    with pytest.raises(Invalid, match=cause):
        aside(ready(human=True), "roster", roster)


def test_stalkers_are_hidden_until_they_appear():
    show = on_air(pool=["giant"])
    assert "giant" not in repr(GAME.view(show, False)).lower()
    assert GAME.view(show, True).backstage == ("giant",)
    assert events.PoolSet.secret


def test_everyone_is_introduced_and_then_the_boom_tube_starts_the_clock_at_22_minutes():
    show = ready(2)
    play = step(show, [7] * 6, now=90, driver=Backstage)
    assert play.events[-3:] == [
        events.Introduced(0),
        events.Introduced(1),
        events.BoomTubeFired(90),
    ]
    assert (show.turn, GAME.view(show, False).clock.left) == (0, 22 * 60)


def test_a_person_hosting_cues_each_introduction_and_the_boom_tube():
    play = step(ready(2, human=True), [7] * 6, driver=Backstage)
    assert [(cue.seat, cue.contestant) for cue in play.asked] == [(GM, 0), (GM, 1), (GM, NOBODY)]


def test_the_show_opens_before_anybody_is_introduced():
    kinds = [type(event) for event in step(ready(), [7] * 3, driver=Backstage).events]
    assert kinds.index(events.ShowOpened) < kinds.index(events.Introduced)
