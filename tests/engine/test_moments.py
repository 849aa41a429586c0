"""Cutting a story into what a room can take in at once."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastroll.engine.display.moments import MOST_WORDS, moments, paged
from lastroll.engine.display.story import Card, Line, RollNote, Shot
from tests.evening import Evening
from tests.games import WITH_EXAMPLE as GAMES

DODGE = RollNote("Ann", "dodge", 6, (3, 4), 7, outcome="hit")
OPEN, SETTLED = (Line("7.", tone, 0, DODGE) for tone in ("rolling", "plain"))
JOKE = Line("That will leave a mark.", "voice", 0)


def hurt(seat, cause="A trap"):
    return Line("Ouch.", "bad", seat, shot=Shot(result="−1 HP", cause=cause))


def test_dice_share_a_moment_with_what_led_to_them_and_are_not_shown_twice():
    attack = Line("Bo attacks Ann.", shot=Shot((1, 0)))
    dice, blow = moments([attack, OPEN, SETTLED, hurt(0), JOKE])
    assert (dice.news, dice.rolls, dice.who) == ((attack,), (SETTLED,), (1, 0))
    assert (blow.rolls, blow.caption, blow.voiced) == ((), JOKE.text, JOKE)
    assert moments([SETTLED], dice=[OPEN]) == []


def test_a_remark_on_dice_that_have_landed_keeps_them_on_screen():
    (remark,) = moments([SETTLED, JOKE], dice=[OPEN])
    assert (remark.rolls, remark.landed, remark.caption) == ((SETTLED,), True, JOKE.text)


def test_a_result_that_brings_somebody_into_the_picture_is_not_put_under_other_news():
    rests, blitz = (
        Line("Ann rests.", seat=0),
        Line("!", shot=Shot((0, 9), "Blitz", "", "Bo starts")),
    )
    assert [each.news for each in moments([rests, blitz])] == [(rests,), (blitz,)]


def test_long_news_is_not_put_under_other_news_as_if_it_were_about_the_same_face():
    short = Line("Moth is Ann's favourite: “Carried me nine miles.”", seat=0)
    long = Line(f"Voss is Ann's least favourite: “{'Snores, and ' * 6}hums.”", seat=0)
    first, second = moments([short, long])
    assert (first.news, first.caption) == ((short,), "")
    assert (second.news, second.caption) == ((), long.text)


def test_all_who_are_hurt_by_one_thing_are_in_one_picture():
    trap, other = moments([hurt(0), hurt(1), hurt(2), hurt(3, "A fall")])
    assert (trap.who, other.who) == ((0, 1, 2), (3,))


def test_a_card_has_its_own_line_as_its_caption_and_table_business_is_left_out():
    card = Card("death", "Ann", JOKE.text)
    lines = [Line("Ann dies.", "death", 0, card=card), JOKE, Line("Bo joins.", "table")]
    (death,) = moments(lines)
    assert (death.pages, death.subtitle, death.voiced, death.last) == ([JOKE.text], "", JOKE, 2)


def test_a_page_is_turned_at_the_end_of_a_sentence():
    first, second = "One two three four five six seven.", "Eight nine ten eleven twelve."
    assert paged(f"{first} {second}", 10) == [first, second]
    assert len(paged("長" * 240)) == len(paged("w " * 80)) == 3


@given(st.text(st.sampled_from("ab .,!“”長"), max_size=400), st.integers(16, 30))
def test_pages_lose_nothing_and_none_is_too_long(text, most):
    pages = paged(text, most)
    assert "".join(pages).replace(" ", "") == text.replace(" ", "")
    assert max(len(page.split()) for page in pages) <= most


@pytest.mark.parametrize("people", [1, 4])
@pytest.mark.parametrize("game", GAMES)
def test_all_that_is_said_is_captioned_in_about_thirty_words_at_a_time(game, people):
    rules = GAMES[game].pack_names()[-1]
    evening, lines = Evening(game, "ABCD"[:people], rules=rules, talk=True), []
    evening.table.on_change = lambda _: lines.extend(line for line, _ in evening.table.story.added)
    while found := evening.awaited():
        answer = found[0][1]["suggestion"]
        if isinstance(answer, dict) and "words" in answer:
            answer |= {"words": f"{len(lines)} {'on and on it goes, ' * 13}"[:240]}
        evening.send(*found[0], answer)
    assert evening.state.over
    cut = moments(lines)
    assert [one.voiced for one in cut if one.voiced] == [line for line in lines if line.spoken]
    assert all(one.caption == one.voiced.spoken for one in cut if one.voiced)
    words = [one.picture_words + len(page.split()) for one in cut for page in one.pages]
    assert max(words) <= MOST_WORDS + 4
