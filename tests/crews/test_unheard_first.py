"""The fifth night is as new as the first."""

import pytest

from lastroll.engine.past import Past, marks
from lastroll.games.blaze_of_glory.events import BallotOpened
from lastroll.tables.history.journal import records_in
from lastroll.tables.history.recap import recap
from lastroll.tables.saves.save_file import read_save
from tests.crews.nights import PLAYED, Nights, five_nights
from tests.evening import write_save
from tests.games import GAMES


@pytest.mark.parametrize(("game", "rules"), PLAYED)
def test_on_the_fifth_night_at_most_15_percent_of_the_gms_lines_have_been_heard(game, rules):
    _, nights = five_nights(game, rules, seed=1)
    lines, as_text, as_pack_line = nights[4]
    assert lines > 0.8 * nights[0][0]  # It does not get there by saying less.
    assert as_text <= as_pack_line <= 0.15 * lines


def test_the_unheard_come_first_and_then_those_heard_longest_ago():
    past = Past([marks(["a", "b"]), "", marks(["c"])])
    assert past.freshest(["c", "x", "a", "y"]) == ["x", "y"]
    assert past.freshest(["c", "b", "a"]) == ["b", "a"]
    assert past.fresh_first(["c", "a", "x"]) == ["x", "a", "c"]


def test_no_mission_returns_before_the_others_have_been_offered():
    crew = Nights("blaze-of-glory", ["Ann"], rules="dead-winter", talk=False, length="short")
    stock, offered, flown = crew.rules.own_mission, [], []
    while len(offered) < 2 * stock:
        ballots = records_in(crew.finish().journal.entries())
        offered += next(each.options for each in ballots if isinstance(each, BallotOpened))
        flown.append(crew.state.mission)
        crew.rematch()
    assert sorted(offered[:stock]) == list(range(stock))
    assert len(set(flown[:stock])) >= stock - 1


@pytest.mark.parametrize("game", GAMES)
def test_a_later_night_is_told_the_same_after_a_restart_and_from_its_save(game):
    crew = Nights(game, ["Ann"], minutes=3).finish().rematch().finish()
    told, recent = crew.lines(), crew.table.story.recent
    crew.restart()
    assert crew.table.story.last(20) == recent[-20:]
    written = write_save(crew.header, crew.rules, crew.journal.entries())
    save = read_save(written, GAMES, "the save")
    assert recap(save.game, save.rules, save.header, save.entries).lines == told
    assert crew.header.crew and b'"crew":' not in written.splitlines()[0]
