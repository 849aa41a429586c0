"""Prime Time between turns: who speaks in a break, and what a vote wins."""

import pytest

from lastroll.engine import talk
from lastroll.engine.state import NOBODY
from lastroll.games.running_man import events
from tests.running_man.scenes import FIRST, USUAL, on_air, step
from tests.running_man.test_showmanship import LEVEL, vote


def talking(**scene):
    """Ann, Bo and Cy, who have made their boasts."""
    show = on_air(USUAL, USUAL, USUAL, rules=LEVEL, **scene)
    show.talk, show.breaks = True, 1
    return show


def held(show, votes):
    """Run the round that is due, in which each speaker answers aloud. Gives its last step."""
    (invited,) = step(show).of(talk.Invited)
    for seat in invited.speakers:
        step(show, answers=[(lambda question, seat=seat: question.seat == seat, {})])
    for _ in invited.speakers:
        step(show)
    for seat, choice in votes.items():
        step(show, answers=[vote(seat, choice)])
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
