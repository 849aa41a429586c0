"""What a show leaves for its crew, and what it makes of their earlier shows."""

import pytest

from lastroll.engine.past import Past
from lastroll.engine.state import NOBODY
from lastroll.games.running_man import GAME, events
from lastroll.games.running_man.moves import REST
from lastroll.games.running_man.returning import Champion, Killer, Reruns
from lastroll.games.running_man.stats import Build
from tests.running_man.scenes import FIRST, QUIET, SECOND, USUAL, aside, changed, on_air, step
from tests.running_man.test_house_rules import Restocking, rigged
from tests.running_man.test_set_up import ready

ENCORE = GAME.rules().pack.stalkers["giant"].stage_names[-1]


def dies(show, seat, left=600, by=NOBODY):
    show.airtime = show.length - left
    killer = show.stalkers[by] if by != NOBODY else None
    cause, name = (killer.gimmick, killer.name) if killer else ("trap", "")
    events.Died(seat, cause, by, name).apply(show)


def remembering(show, *killers, champions=()):
    show.past = Past(keepsake=Reruns(champions, killers))
    return show


def test_the_living_are_remembered_as_winners_and_the_dead_by_their_last_words():
    show = on_air(USUAL, USUAL, USUAL)
    dies(show, 1)
    dies(show, 2)
    aside(show, "last-words", {"words": "Oh."}, 1)
    remembered = [(one.fate, one.last_words) for one in GAME.chronicle(show).characters]
    assert remembered == [("won", ""), ("fell", "Oh."), ("fell", "")]


def test_the_living_claim_a_show_survived_and_the_last_to_die_came_closest_to_freedom():
    show = on_air(USUAL, USUAL, USUAL)
    dies(show, 1, left=600)
    dies(show, 2, left=75)
    feats = GAME.chronicle(show).feats
    assert [(one.who, one.score) for one in feats if "survived" in one.title] == [("Ann", 1)]
    closest = max((one for one in feats if "Closest" in one.title), key=lambda one: one.score)
    assert (closest.who, closest.shown) == ("Cy", "1:15")


def test_only_the_stalker_that_made_a_kill_is_remembered_for_it():
    show = on_air(USUAL, USUAL, hunted_by=["giant", "bomber"])
    dies(show, 0, by=SECOND)
    assert [one.gimmick for one in GAME.chronicle(show).keepsake.killers] == ["bomber"]


@pytest.mark.parametrize(("name", "wins"), [("ann", 3), ("Sparks", 1)])
def test_a_champions_wins_go_with_their_name(name, wins):
    champion = Champion("Ann", name, "jaywalking", Build.parse(USUAL), 2)
    show = remembering(on_air(), champions=(champion,))
    assert [one.wins for one in GAME.chronicle(show).keepsake.champions] == [wins]


@pytest.mark.parametrize(("name", "first"), [(ENCORE, "giant"), ("Another pack's", "ice-man")])
def test_a_killer_opens_the_next_show_only_if_this_pack_has_it(name, first):
    show = remembering(ready(), Killer("giant", name, "Ann"))
    step(show, driver=Restocking)
    assert show.pool == [first, "ice-man", "ice-man"]


def test_a_killer_is_not_added_to_the_stalkers_that_a_person_hosting_has_chosen():
    show = remembering(ready(human=True), Killer("giant", ENCORE, "Ann"))
    aside(show, "roster", {"bomber": 1})
    step(show, driver=Restocking)
    assert show.pool == ["bomber", "ice-man", "ice-man"]


def test_a_killer_does_not_come_back_in_a_pack_with_no_stalkers_backstage():
    rules = changed(every_stalker={"per_player": 0})
    show = remembering(ready(rules=rules), Killer("giant", ENCORE, "Ann"))
    step(show, driver=Restocking)
    assert show.pool == []


def test_a_killer_is_not_picked_again_when_backstage_is_restocked():
    show = remembering(on_air(pool=[], rules=rigged(1)), Killer("giant", ENCORE, "Ann"))
    step(show, [QUIET], [REST], driver=Restocking)
    assert show.stalkers[FIRST].gimmick == "ice-man"


def test_a_killer_comes_back_under_its_own_name_once():
    show = remembering(on_air(USUAL, USUAL, pool=["giant"] * 2), Killer("giant", ENCORE, "Ann"))
    for _ in range(2):
        step(show, [2], [REST, REST])
    assert [one.name == ENCORE for one in show.stalkers.values()] == [True, False]


def test_a_killer_lends_its_name_to_no_other_kind_of_stalker():
    rules = changed(stalkers={"bomber": {"stage_names": ["Fuse", ENCORE]}})
    show = remembering(on_air(pool=["bomber"], rules=rules), Killer("giant", ENCORE, "Ann"))
    step(show, [2], [REST, REST])
    assert show.stalkers[FIRST].name == "Fuse"
