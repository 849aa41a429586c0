"""Prime Time between turns: who speaks in a break, and what a vote wins."""

import pytest

from lastroll.engine import talk
from lastroll.engine.state import NOBODY
from lastroll.games.running_man import GAME, events
from lastroll.games.running_man.moves import REST
from tests.running_man.scenes import FIRST, QUIET, USUAL, aside, changed, offered, on_air, step
from tests.running_man.test_hosting import seat
from tests.running_man.test_showmanship import LEVEL, level, vote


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


def topics(play):
    return [invited.topic for invited in play.of(talk.Invited)]


def test_as_written_with_no_talk_a_show_has_no_sectors_to_enter_or_cue():
    show = on_air(human=True)
    assert "cue-up" not in offered(show)
    assert not step(show, [QUIET], [REST]).of(events.SectorEntered)


def test_a_person_hosting_gets_no_one_liner_that_they_have_not_cued():
    show = talking(hunted_by="giant", human=True)
    events.StalkerKilled(FIRST, 0).apply(show)
    assert topics(step(show, [QUIET], [REST])) == []


@pytest.mark.parametrize(
    "table", [{"bots": (0, 1, 2)}, {"rules": changed("prime-time", talk={"confession": []})}]
)
def test_there_is_no_break_with_nobody_to_ask_or_nothing_to_ask_them(table):
    show = talking(**table)
    show.airtime = show.length / 4
    play = step(show)
    assert (topics(play), len(play.of(events.SectorEntered))) == ([], 1)


def test_a_cued_break_lapses_if_talk_is_turned_off():
    show = talking(human=True)
    aside(show, "cue-up", "confession")
    show.talk = False
    assert (topics(step(show)), show.cued) == ([], "")


def test_a_break_stops_the_live_clock_where_it_stands():
    show = talking(human=True, clock="live")
    aside(show, "cue-up", "confession")
    step(show, now=12)
    assert (show.airtime, GAME.deadline(show)) == (12, None)


@pytest.mark.parametrize(("cue", "about"), [("one_liner", FIRST), ("confession", NOBODY)])
def test_only_a_one_liner_is_about_the_stalker_that_was_killed(cue, about):
    show = talking(hunted_by="giant", human=True)
    events.StalkerKilled(FIRST, 0).apply(show)
    aside(show, "cue-up", cue)
    assert step(show).of(talk.Invited)[0].about == about


def dropped(show):
    """Open the round that is due, and drop it. Gives its topic."""
    (topic,) = topics(step(show))
    talk.RoundEnded().apply(show)
    step(show)
    return topic


def test_the_breaks_that_a_person_hosting_cues_take_each_topic_in_turn():
    show, seen = talking(human=True), []
    show.breaks = 0
    for _ in range(4):
        aside(show, "cue-up", offered(show)["cue-up"].cues[0])
        seen.append(dropped(show))
    assert seen == ["confession", "slogan", "taunt", "confession"]


@pytest.mark.parametrize("boasts", [1, 0])
def test_each_quarter_has_one_break_even_if_talk_was_turned_on_after_the_boasts(boasts):
    show = talking("as-written")
    show.breaks, show.sectors = boasts, ["drowned-mall"]
    for quarter, topic in enumerate(("confession", "slogan", "taunt"), 1):
        show.airtime = show.length * quarter / 4
        assert dropped(show) == topic
        assert step(show).of(events.SectorEntered)


def test_the_last_contestant_alive_gets_a_gift_with_no_vote():
    show = talking()
    for dead in (1, 2):
        events.Died(dead, "trap", NOBODY, "").apply(show)
    show.sectors *= 2
    assert gifts(step(show)) == [(0, "pity")]


def test_a_packs_gifts_need_not_heal():
    show = on_air(rules=changed("prime-time", house={"gifts": {"heals": 0}}))
    show.contestants[0].hp, show.sectors = 1, show.sectors * 2
    play = step(show)
    assert (gifts(play), play.of(events.Healed)) == ([(0, "pity")], [])


def test_a_vote_names_its_prize_and_stops_the_live_clock_where_it_stands():
    show = talking(clock="live")
    show.sectors *= 2
    assert step(show, now=12).of(talk.Invited)[0].question == "Who gets the sponsor’s gift?"
    assert (show.airtime, GAME.deadline(show)) == (12, None)


def after_a_quiet_turn():
    """The viewers are about to choose a quarry."""
    show = talking(level(1))
    step(show, [QUIET], [REST])
    return show


def test_the_viewers_choose_a_quarry_once_a_turn_even_if_nothing_comes_of_it():
    show = after_a_quiet_turn()
    assert dropped(show) == "visitor"
    assert topics(step(show, [QUIET], [REST])) == []


def test_the_viewers_choose_no_quarry_once_talk_is_turned_off():
    show = after_a_quiet_turn()
    show.talk = False
    assert topics(step(show, [QUIET], [REST])) == []


def test_the_viewers_choose_no_quarry_once_only_one_is_left_to_choose():
    show = after_a_quiet_turn()
    for dead in (0, 2):
        events.Died(dead, "trap", NOBODY, "").apply(show)
    assert topics(step(show, [QUIET], [REST])) == []
