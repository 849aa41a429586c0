"""What stays on show for long enough to be read."""

import pytest

from lastroll.engine import talk
from lastroll.games.running_man import events
from lastroll.games.running_man.moves import REST
from lastroll.games.running_man.rules.stalkers import CARD_WINDOWS
from tests.running_man.scenes import FIRST, FRAIL, HIT, QUIET, USUAL, make, on_air, step
from tests.running_man.test_breaks import held, talking
from tests.running_man.test_hosting import seat
from tests.running_man.test_ideas import RULES, WELL
from tests.running_man.test_set_up import ready
from tests.running_man.test_showmanship import LEVEL, MACHINE, WORKS, facing


def shown(show, dice=(), answers=()):
    return list(step(show, dice, answers).paused_on)


def cards(*kinds):
    return [kind for kind in kinds for _ in range(CARD_WINDOWS)]


def test_the_opening_and_each_introduction_have_a_card():
    assert shown(ready(2)) == cards(events.ShowOpened, events.Introduced, events.Introduced)


def test_a_latecomer_has_a_card():
    show = on_air()
    seat(show, 0, 1)
    make(show, 1)
    assert shown(show) == cards(events.Introduced)


@pytest.mark.parametrize(
    ("dice", "answers", "card"),
    [
        ([2], [REST, REST], events.StalkerEntered),
        ([11, 6, HIT], [], events.Died),
        ([WELL], [1, REST], events.ChoiceEnded),
    ],
)
def test_an_entrance_a_death_and_the_outcome_of_a_choice_have_a_card(dice, answers, card):
    assert shown(on_air(FRAIL, USUAL, rules=RULES), dice, answers) == cards(card)


def test_a_new_sector_and_its_gift_have_a_card():
    show = on_air(rules=LEVEL)
    show.airtime = show.length / 4
    assert shown(show) + shown(show) == cards(events.SectorEntered, events.GiftGiven)


def test_the_verdict_on_a_one_liner_has_a_card():
    show = talking(hunted_by="giant")
    events.StalkerKilled(FIRST, 1).apply(show)
    assert list(held(show, {0: 1, 2: 1}).paused_on) == cards(talk.RoundEnded)


def test_a_stunts_outcome_is_seen_before_its_damage():
    show, *_ = facing("giant")
    assert shown(show, [QUIET, WORKS], [MACHINE, REST]) == [events.StuntEnded]
