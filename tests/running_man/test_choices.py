"""A pack's encounters with a choice."""

from random import Random

import pytest

from lastroll.engine.errors import Invalid
from lastroll.engine.questions import Need
from lastroll.games.running_man import GAME, events, stakes
from lastroll.games.running_man.bots import Veteran
from lastroll.games.running_man.moves import REST
from lastroll.games.running_man.questions import Choose, SpendLuck
from tests.packs.files import load
from tests.running_man.scenes import (
    DODGED,
    FIRST,
    FRAIL,
    HIT,
    IDEAS,
    QUIET,
    SOFT,
    buzzer_at,
    lost,
    on_air,
    step,
)
from tests.running_man.test_ideas import CHOICE, RULES, WELL, buttons


@pytest.mark.parametrize(
    ("dice", "items", "hp_lost"), [([7], ["knife"], 0), ([8, HIT], [], 8), ([8, DODGED], [], 3)]
)
def test_an_options_check_decides_what_comes_of_it(dice, items, hp_lost):
    show = on_air(SOFT, rules=RULES)
    step(show, [WELL, *dice], [0, REST])
    assert (show.contestants[0].items, lost(show.contestants[0])) == (items, hp_lost)


def test_an_option_can_cost_and_heal_everybody_or_draw_a_stalker():
    show = on_air(SOFT, SOFT, rules=RULES, pool=["troll"])
    show.contestants[1].hp = 1
    step(show, [WELL], [1, REST])
    assert [(one.hp, one.luck) for one in show.living()] == [(30, 4), (6, 4)]
    step(show, [WELL], [2, REST, REST])
    assert show.stalkers[FIRST].quarry == 1


def test_an_option_whose_price_cannot_be_paid_is_neither_offered_nor_taken():
    show = on_air("7,1,7,6,30,1", rules=RULES)
    assert list(buttons(Choose(0, "well"), show)) == ["Climb down", "Shout"]
    for answer in (1, 3, -1):
        with pytest.raises(Invalid, match="cannot choose that"):
            Choose(0, "well").read(answer, show)


def test_a_choices_buttons_give_the_odds():
    show = on_air("7,1,7,6,5,6", rules=RULES)
    assert buttons(Choose(0, "well"), show) == {
        "Climb down": "Strength: 58% to get the knife, or take 9 damage · 17% to die",
        "Wish": "all regain 5 HP and lose 2 Luck",
        "Shout": "draw a Stalker",
    }


@pytest.mark.parametrize(("build", "hp", "best"), [("12,7,7,6,7,6", 7, 0), ("4,1,7,6,7,6", 1, 1)])
def test_a_veteran_chooses_to_suit_its_state(build, hp, best):
    show = on_air(build, rules=RULES)
    show.contestants[0].hp = hp
    assert Veteran(Random(0)).answer(Choose(0, "well"), show) == best


@pytest.mark.parametrize("hp", [1, 5, 7, 12])
def test_no_row_of_a_chart_is_worth_more_than_a_veteran_supposes(hp):
    treasure = '{ label = "Take it", heals = 99, gives = "knife" }'
    rules = load(f"{CHOICE.format(treasure)}\n{IDEAS}")
    show = on_air("7,7,7,6,7,6", rules=rules)
    ann = show.contestants[0]
    ann.hp = hp
    rows = [*rules.pack.encounters, *rules.items]
    best = max(stakes.encounter_stakes(show, ann, ann, id).worth for id in rows)
    assert best <= stakes.best_conceivable(ann)
    assert hp > ann.full_hp or best == stakes.best_conceivable(ann)


def test_luck_is_offered_on_a_choices_check_with_what_it_buys():
    show = on_air(SOFT, rules=RULES)
    asked = step(show, [WELL, 8, HIT], [0, REST]).asked
    question = next(q for q in asked if isinstance(q, SpendLuck) and q.rolls[0].why == "strength")
    assert GAME.weigh(question, show) == Need.MATTERS
    assert buttons(question, show)["Spend 1: pass"] == "get the knife, rather than take 9 damage"


def test_the_option_that_was_taken_is_announced():
    play = step(on_air(rules=RULES), [WELL], [1, REST])
    assert play.of(events.ChoiceMade) == [events.ChoiceMade(0, "well", 1)]


def test_an_option_that_heals_nobody_is_not_said_to():
    show = on_air(rules=RULES)
    show.contestants[0].hp = 1
    assert not step(show, [WELL, 7], [0, REST]).of(events.Healed)


def test_nothing_comes_of_a_choice_that_is_open_at_the_buzzer():
    show = on_air(rules=RULES, clock="live")
    step(show, [WELL], [1], driver=buzzer_at("choice"))
    assert show.contestants[0].luck == 6


DARE = load(
    CHOICE.format('{ label = "B", damage = 9, gives = "knife", summons = true }')
    + '\nencounter_chart.rows.5-9 = "x"'
)


def test_somebody_killed_by_their_choice_gets_neither_its_item_nor_its_stalker():
    show = on_air(FRAIL, SOFT, rules=DARE)
    step(show, [QUIET, HIT], [1])
    assert (show.contestants[0].items, show.stalkers) == ([], {})


def test_a_choice_that_is_landing_at_the_buzzer_gives_its_item_but_summons_nobody():
    show = on_air(SOFT, rules=DARE, clock="live", human=True)
    step(show, [QUIET, HIT], [1], driver=buzzer_at("luck", "save"))
    assert (show.contestants[0].items, show.stalkers) == (["knife"], {})


@pytest.mark.parametrize(
    ("luck", "wind", "labels"), [(2, 2, "AB"), (1, 2, "B"), (2, 1, "A"), (1, 1, "AB")]
)
def test_an_option_is_open_to_whoever_has_its_price_and_all_are_to_whoever_has_none(
    luck, wind, labels
):
    tolls = CHOICE.format('{ label = "B", winds = 2 }').replace('"A"', '"A", steals = 2')
    show = on_air(f"7,7,7,{wind},7,{luck}", rules=load(tolls))
    assert list(buttons(Choose(0, "x"), show)) == list(labels)


def test_what_an_option_with_a_check_may_cost_is_a_risk_and_no_price():
    rules = load(CHOICE.format('{ label = "B", check = "strength", steals = 9 }'))
    assert list(buttons(Choose(0, "x"), on_air(rules=rules))) == ["A", "B"]
