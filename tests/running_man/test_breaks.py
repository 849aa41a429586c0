"""Prime Time between turns: who speaks in a break, and what a vote wins."""

import pytest

from lastroll.engine import talk
from lastroll.engine.state import NOBODY
from lastroll.games.running_man import events
from tests.running_man.scenes import FIRST, USUAL, changed, on_air, step
from tests.running_man.test_hosting import seat
from tests.running_man.test_showmanship import LEVEL, vote


def talking(rules=LEVEL, **scene):
    """Ann, Bo and Cy, who have made their boasts."""
    show = on_air(USUAL, USUAL, USUAL, rules=rules, **scene)
    show.talk, show.breaks = True, 1
    return show


def held(show, votes):
    """Run the round that is due, in which each speaker answers aloud. Gives its last step."""
    (invited,) = step(show).of(talk.Invited)
    for _ in invited.speakers:
        step(show, answers=[(lambda question: question.talk, {})])
    for _ in invited.speakers:
        step(show)
    for voter, choice in votes.items():
        step(show, answers=[vote(voter, choice)])
    return step(show)


def gifts(play):
    return [(gift.seat, gift.why) for gift in play.of(events.GiftGiven)]


@pytest.mark.parametrize(("dies", "given"), [(False, [(2, "prize")]), (True, [])])
def test_the_dead_can_win_a_break_and_its_ratings_but_not_its_gift(dies, given):
    show = talking()
    if dies:
        events.Died(2, "trap", NOBODY, "").apply(show)
    show.airtime = show.length / 4
    assert gifts(held(show, {0: 2, 1: 2, 2: 0})) == given
    assert [one.ratings for one in show.contestants.values()] == [0, 0, 3]


@pytest.mark.parametrize(("rating", "points"), [(0, 0), (1, 3), (2, 6)])
def test_a_one_liner_earns_what_the_room_rates_it(rating, points):
    show = talking(hunted_by="giant")
    events.StalkerKilled(FIRST, 1).apply(show)
    assert gifts(held(show, {0: rating, 2: rating})) == []
    assert [one.ratings for one in show.contestants.values()] == [0, points, 0]


def test_a_gift_that_is_voted_on_goes_to_the_viewers_choice():
    show = talking()
    show.sectors *= 2
    assert gifts(held(show, {0: 1, 1: 1, 2: 2})) == [(1, "vote")]


def test_a_first_gift_heals_nobody():
    show = talking()
    bo = show.contestants[1]
    bo.sponsored, bo.hp = False, 1
    assert (gifts(step(show)), bo.hp) == ([(1, "welcome")], 1)


@pytest.mark.parametrize(
    "table", [{"bots": (1, 2)}, {"rules": changed("prime-time", house={"viewers_vote": False})}]
)
def test_no_gift_is_voted_on_by_a_lone_player_or_under_a_pack_with_no_votes(table):
    show = talking(**table)
    show.sectors *= 2
    assert gifts(step(show)) == [(0, "pity")]


def test_nothing_comes_of_a_vote_for_somebody_who_has_left():
    show = talking()
    show.sectors *= 2
    step(show)
    for voter in (0, 1):
        step(show, answers=[vote(voter, 2)])
    seat(show, 0, 1)
    play = step(show)
    assert (play.of(talk.RoundEnded), gifts(play)) == ([talk.RoundEnded(2)], [])


def test_a_lone_players_one_liner_is_not_rated():
    show = talking(hunted_by="giant", bots=(1, 2))
    events.StalkerKilled(FIRST, 0).apply(show)
    assert held(show, {}).of(talk.RoundEnded) == [talk.RoundEnded(None)]


def test_no_question_is_asked_twice_while_there_is_another():
    show = talking(hunted_by="giant")
    *asked, last = (one.ask for one in show.rules.pack.talk["one_liner"])
    show.invitations += asked
    events.StalkerKilled(FIRST, 0).apply(show)
    assert step(show).of(talk.Invited)[0].question == last
