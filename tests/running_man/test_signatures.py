"""Prime Time's signature moves: the warning, the strike, and what foils it."""

import pytest

from lastroll.games.running_man import GAME, events
from lastroll.games.running_man.moves import GRAB_ROCK, REST, RUN
from lastroll.games.running_man.questions import Act
from tests.running_man.scenes import (
    DODGED,
    FIRST,
    FRAIL,
    HIT,
    QUIET,
    SOFT,
    USUAL,
    changed,
    hit,
    lost,
    on_air,
    step,
    swing,
)
from tests.running_man.test_showmanship import BANNER, FOUNTAIN, LEVEL, MACHINE, WORKS, facing


def test_a_stalker_is_no_longer_shown_winding_up_once_it_strikes():
    show, *_ = facing("burner", warned=True)
    assert GAME.view(show, False).contestants[0].hunter.winding_up
    events.SignatureStaged(FIRST, "striking").apply(show)
    assert not GAME.view(show, False).contestants[0].hunter.winding_up


def test_every_stalker_has_a_signature_move_and_a_weakness_that_props_and_gifts_play_on():
    pack = LEVEL.pack
    props = {prop.kind for sector in pack.sectors.values() for prop in sector.props}
    assert len({one.signature.name for one in pack.stalkers.values()}) == 11
    for one in pack.stalkers.values():
        assert one.signature.warning and one.signature.line
        assert one.weakness in props & {item.kind for item in pack.items.values()}


def test_a_signature_move_is_telegraphed_a_turn_ahead_and_made_once():
    show, *_ = facing("strongman", SOFT)
    step(show, [QUIET, WORKS, DODGED], [MACHINE, swing(show)])
    assert "about to use Bear Hug" in GAME.form(Act(0), show).text
    turns = [step(show, [QUIET, HIT], [REST, swing(show)]) for _ in range(2)]
    assert [turn.of(events.Hurt)[0].damage for turn in turns] == [11, 9]
    assert [len(turn.of(events.Winded)) for turn in turns] == [1, 0]


def test_a_rolled_stalker_warns_before_its_quarry_acts():
    show = on_air(SOFT, pool=["giant"], rules=LEVEL)
    play = step(show, [2, HIT], [REST, hit(target=0)])
    kinds = [type(event) for event in play.events]
    assert kinds.index(events.SignatureStaged) < kinds.index(events.Rested)


@pytest.mark.parametrize(
    ("move", "rest", "damage"), [(BANNER, [REST], 4), (FOUNTAIN, [], 1), (RUN, [], 0)]
)
def test_its_weakness_a_stun_or_a_run_foils_a_signature_move(move, rest, damage):
    show, _, giant = facing("giant", warned=True)
    step(show, [QUIET, WORKS], [move, *rest])
    assert (giant.signature, lost(giant)) == ("foiled", damage)


def test_signature_moves_can_repeat_spread_and_disarm():
    show, *_ = facing("olympian", SOFT, warned=True)
    assert len(step(show, [QUIET, HIT, HIT, HIT], [REST, swing(show)]).of(events.Hurt)) == 3
    show, *_ = facing("burner", SOFT, SOFT, warned=True)
    step(show, [QUIET, HIT, HIT], [REST, swing(show)])
    assert all(lost(one) for one in show.living())
    show, ann, _ = facing("bat-man", SOFT, warned=True, items=["gift-mop"])
    step(show, [QUIET, HIT], [REST, swing(show)])
    assert (ann.items, show.floor) == ([], ["gift-mop"])


def test_a_signature_move_that_is_dodged_takes_nothing():
    show, ann, _ = facing("bat-man", SOFT, warned=True, items=["gift-mop"])
    step(show, [QUIET, DODGED], [REST, swing(show)])
    assert ann.items == ["gift-mop"]


def test_being_disarmed_costs_the_newest_weapon():
    show, *_ = facing("bat-man", SOFT, warned=True, items=["gift-keytar", "gift-mop"])
    step(show, [QUIET, HIT], [REST, swing(show)])
    assert show.floor == ["gift-mop"]


def test_a_signature_move_of_several_attacks_ends_with_its_quarry():
    show, ann, _ = facing("olympian", FRAIL, SOFT, warned=True)
    play = step(show, [QUIET, HIT], [REST, swing(show)])
    assert (ann.alive, len(play.of(events.Attacked))) == (False, 1)


def test_a_signature_move_cannot_be_foiled_before_its_warning():
    show, _, strongman = facing("strongman")
    step(show, [QUIET, WORKS], [FOUNTAIN])
    assert strongman.signature == "warned"


@pytest.mark.parametrize(("dodge", "hp_lost"), [(5, 0), (6, 7 + 3 - 1)])
def test_a_signature_move_can_be_harder_to_dodge(dodge, hp_lost):
    show, ann, _ = facing("parkour", SOFT, warned=True)
    step(show, [QUIET, dodge], [REST, swing(show)])
    assert lost(ann) == hp_lost


@pytest.mark.parametrize(
    ("gimmick", "dodge", "wounds", "stage"),
    [
        ("bat-man", DODGED, 0, "warned"),
        ("bat-man", HIT, 1, ""),
        ("strongman", DODGED, 1, "warned"),
        ("strongman", HIT, 0, ""),
    ],
)
def test_a_stalker_winds_up_only_on_its_own_trigger(gimmick, dodge, wounds, stage):
    show, _, stalker = facing(gimmick, SOFT)
    stalker.hp -= wounds
    step(show, [QUIET, dodge], [REST, swing(show)])
    assert stalker.signature == stage


def test_no_signature_move_is_made_under_a_pack_that_turns_them_off():
    show = on_air(pool=["giant"], rules=changed("prime-time", house={"signatures": False}))
    assert not step(show, [2], [REST, REST]).of(events.SignatureStaged)


def test_a_signature_move_takes_only_what_it_is_said_to():
    show, ann, _ = facing("giant", SOFT, warned=True, items=["gift-mop"])
    play = step(show, [QUIET, HIT], [REST, swing(show)])
    assert (ann.items, play.of(events.Winded)) == (["gift-mop"], [])


def test_a_signature_move_that_kills_leaves_the_deads_weapon_with_them():
    show, ann, _ = facing("bat-man", FRAIL, USUAL, warned=True, items=["gift-mop"])
    step(show, [QUIET, HIT], [REST, swing(show)])
    assert (ann.alive, show.floor) == (False, [])


def test_nobody_is_winded_who_has_no_wind():
    show, ann, _ = facing("strongman", SOFT, warned=True)
    ann.wind = 0
    assert not step(show, [QUIET, HIT], [GRAB_ROCK, swing(show)]).of(events.Winded)


def test_a_stalker_that_leaves_with_its_kill_regains_nothing():
    show, _, slasher = facing(["slasher", "giant"], FRAIL, USUAL, warned=True)
    slasher.hp = 1
    step(show, [QUIET, HIT], [REST, swing(show)])
    assert (FIRST in show.stalkers, slasher.hp) == (False, 1)


def test_a_signature_move_is_announced_as_it_strikes():
    show, *_ = facing("giant", SOFT, warned=True)
    play = step(show, [QUIET, HIT], [REST, swing(show)])
    assert [staged.stage for staged in play.of(events.SignatureStaged)] == ["striking", "spent"]
