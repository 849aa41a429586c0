"""Prime Time's stunts, gifts and votes, and the bets of either ruleset."""

from random import Random

import pytest

from lastroll import lab
from lastroll.engine import talk
from lastroll.engine.drivers.exact import chances
from lastroll.engine.drivers.simulation import Simulation
from lastroll.engine.state import Quote
from lastroll.engine.text import percent
from lastroll.games.running_man import GAME, events
from lastroll.games.running_man.forms.broadcast import notes_form
from lastroll.games.running_man.moves import REST, RUN, Move, legal_moves
from lastroll.games.running_man.questions import Act, Go, Invent, PickStat, Plan
from lastroll.games.running_man.rules import stunts, viewers
from lastroll.games.running_man.stats import STATS
from tests.packs.files import load
from tests.running_man.scenes import (
    DODGED,
    FIRST,
    FRAIL,
    HIT,
    QUIET,
    SOFT,
    USUAL,
    aside,
    changed,
    hit,
    lost,
    luck,
    offered,
    on_air,
    simulated,
    step,
    swing,
)
from tests.running_man.test_narration import told
from tests.scripted import Scripted

WORKS, FAILS = 2, 12
MACHINE, FOUNTAIN, BANNER, CHAIR = (
    Move("stunt", prop.name, FIRST)
    for prop in GAME.rules("prime-time").pack.sectors["drowned-mall"].props
)
OWN = Move("stunt", "", FIRST)


def level(quiet_turns=99):
    row = {"contestants": 1, "quiet_turns": quiet_turns, "damage": 0, "rises_every": 99}
    return changed("prime-time", house={"rigging": [row]})


LEVEL = level()


def facing(gimmick, *builds, warned=False, **scene):
    show = on_air(*builds, hunted_by=gimmick, rules=LEVEL, **scene)
    if warned:
        events.SignatureStaged(FIRST, "warned").apply(show)
    return show, show.contestants[0], show.stalkers[FIRST]


def test_a_prop_that_works_ignores_toughness_and_is_used_up():
    show, ann, giant = facing("giant")
    step(show, [QUIET, WORKS], [MACHINE, REST])
    assert (lost(giant), ann.wind) == (4, 4)
    assert MACHINE not in legal_moves(show, ann) and CHAIR in legal_moves(show, ann)


def test_a_stunt_that_fails_hurts_and_can_kill_but_leaves_its_prop():
    show, ann, giant = facing("giant")
    step(show, [QUIET, FAILS], [MACHINE, REST])
    assert (lost(giant), lost(ann), MACHINE in legal_moves(show, ann)) == (0, 1, True)
    show, *_ = facing("giant", FRAIL)
    assert "or die" in str(GAME.form(Act(0), show))
    step(show, [QUIET, FAILS], [MACHINE])
    assert "killed by their own stunt" in GAME.ending(show).fates[0]


def test_a_stalker_is_stunned_only_once():
    show, _, giant = facing("giant")
    step(show, [QUIET, WORKS], [FOUNTAIN])
    step(show, [QUIET, WORKS, DODGED], [OWN, "toughness", swing(show)])
    assert lost(giant) == 2


def test_a_nimble_stunt_sets_up_the_next_attack():
    show, _, stalker = facing("strongman", items=["gift-keytar"])
    step(show, [QUIET, WORKS], [BANNER, REST])
    step(show, [QUIET, 5], [hit("gift-keytar"), REST])
    assert lost(stalker) == 2 + (7 + 4 + 2 - 8)


def test_stunts_and_gifts_need_wind():
    show, ann, _ = facing("giant", items=["gift-keytar"])
    ann.wind = 0
    assert not [m for m in legal_moves(show, ann) if m.do == "stunt" or m == hit("gift-keytar")]


def test_an_invented_stunt_is_asked_for_told_and_kept_only_with_talk_on():
    show, *_ = facing("giant")
    assert not [q for q in step(show, [QUIET, WORKS], [OWN, "wind", REST]).asked if q.talk]
    show.talk = True
    lines = told(show, [QUIET, WORKS], [OWN, Plan("I {name} bite"), "hp", REST])
    assert any("“I {name} bite”." in line.text for line in lines if line.tone == "voice")
    assert show.quotes == [Quote(0, "stunt", "I {name} bite")]
    assert Invent.talk and events.StuntTried.typed_in == ("words",)


def test_every_legal_build_has_a_stunt_that_works_more_often_than_not():
    bot = GAME.bots["random"](Random(0))
    drawn = [str(bot.build(on_air(rules=LEVEL))) for _ in range(50)]
    for build in ("4,4,4,20,4,4", "4,4,4,4,20,4", *drawn):
        show, ann, _ = facing("giant", build)
        assert max(stunts.difficulty(show, ann, stat)[0] for stat in STATS) >= 7


@pytest.mark.parametrize("wind", [1, 6])
@pytest.mark.parametrize("stat", STATS)
def test_a_stunts_button_has_the_odds_of_the_rule(stat, wind):
    show, ann, _ = facing("giant", "11,6,5,6,8,4")
    ann.wind = wind

    def tried(show, play):
        stunts.perform(show, play, show.contestants[0], show.stalkers[FIRST], stat)
        return lost(show.stalkers[FIRST]), lost(show.contestants[0])

    ends = chances(show, tried)
    dealt = sorted(hp for hp, _ in ends if hp)
    works = percent(float(sum(chance for (hp, _), chance in ends.items() if hp)))
    (button,) = (one for one in GAME.form(PickStat(0, FIRST), show).choices if one.answer == stat)
    assert button.detail.startswith(f"{works} to deal {dealt[0]}")
    assert f"{dealt[-1]} HP" in button.detail
    assert f"or lose {max(hp for _, hp in ends)} HP" in button.detail


def test_luck_can_save_a_stunt():
    show, _, giant = facing("giant")
    step(show, [QUIET, 8], [MACHINE, luck(0, "stunt", -1), REST])
    assert lost(giant) == 4


def test_a_trap_gets_past_toughness():
    show, ann, _ = facing("giant")
    step(show, [11, 4, DODGED], [hit(), REST])
    assert lost(ann) == 2


def test_nothing_is_rolled_or_tapped_that_cannot_matter():
    show = on_air(rules=LEVEL, items=["gift-mop"])
    assert not [q for q in step(show, [10]).asked if isinstance(q, Go | Act)]
    show, *_ = facing("parkour")
    assert len(step(show, [QUIET], [REST, swing(show)]).rolls) == 1


def vote(seat, choice):
    return lambda question: isinstance(question, talk.CastVote) and question.seat == seat, choice


def test_the_viewers_choose_between_the_two_healthiest_and_the_dead_vote_too():
    show = on_air(USUAL, SOFT, "7,7,7,4,9,6", USUAL, rules=level(1))
    show.talk, show.breaks = True, 1
    events.Died(3, "trap", -2, "").apply(show)
    assert not step(show, [QUIET], [REST]).of(events.StalkerEntered)
    assert step(show).of(talk.Invited)[0].options == ("Bo", "Cy")
    for seat, choice in enumerate((0, 1, 1, 1)):
        step(show, answers=[vote(seat, choice)])
    assert step(show).of(events.StalkerEntered)[0].quarry == 2


@pytest.mark.parametrize("talks", [False, True])
@pytest.mark.parametrize("players", [1, 4])
def test_everybody_starts_with_a_gift_and_three_more_are_given(players, talks):
    trial = lab.Trial.of("running-man", rules="prime-time", players=players, talk=talks)
    shows = [lab.play(trial, seed) for seed in range(12)]
    whole = [played for played in shows if played.state.living()]
    assert whole
    for played in whole:
        assert sum("A sponsor gives" in line.text for line in played.story) == players + 3


@pytest.mark.parametrize("rules", ["as-written", LEVEL])
def test_the_dead_have_a_fresh_bet_every_turn_with_talk_on(rules):
    show = on_air(SOFT, USUAL, hunted_by="strongman", rules=rules)
    events.Died(1, "trap", -2, "").apply(show)
    assert "bet" not in offered(show, 1)
    show.talk, show.breaks, show.sectors = True, 1, ["drowned-mall"]
    for blood, dodge, points in ((True, HIT, 2), (True, DODGED, 2), (False, DODGED, 3)):
        aside(show, "bet", blood, 1)
        assert "bet" not in offered(show, 1)
        step(show, [QUIET, dodge], [REST, swing(show)])
        assert show.contestants[1].punditry == points


@pytest.mark.parametrize(
    "text",
    [
        "house.set_up = { damage = 5 }",
        "house.set_up = false",
        "house.rigging = [{ contestants = 1, quiet_turns = 3, damage = 0, rises_every = 4 }]",
        "house.rigging = []",
        "house.stunts = false",
        'replace = ["sectors", "lines"]',
    ],
)
def test_packs_that_change_prime_times_house_rules_play(text):
    rules = load(f'extends = "prime-time"\n{text}')
    for seed, bot in enumerate(("veteran", "brawler", "random")):
        assert simulated(3, seed, bot, rules=rules).state.over
    assert lab.play(lab.Trial.of("running-man", rules=rules, talk=True)).story


@pytest.mark.parametrize(
    ("pitch", "said"),
    [('"Catch!"', {"Catch!"}), ('["Catch!", "Yours!"]', {"Catch!", "Yours!"})],
)
def test_a_gifts_pitch_is_one_line_or_several(pitch, said):
    rules = load(f'extends = "prime-time"\nitems.gift-mop.pitch = {pitch}')
    given = events.GiftGiven(0, "gift-mop", "welcome", 1)
    show = on_air(rules=rules)
    told = (line for seed in range(9) for line in GAME.narrator(seed).tell(given, show))
    assert {line.spoken for line in told if line.spoken} == said


def test_no_stalker_is_outrun_twice():
    show, ann, _ = facing("giant")
    step(show, [QUIET, 8], [RUN])
    assert RUN not in legal_moves(show, ann)


def test_no_stunt_is_surer_than_the_packs_best():
    show, ann, _ = facing("giant", "12,4,4,12,4,4")
    assert stunts.difficulty(show, ann, "strength") == (9, 0)


@pytest.mark.parametrize(("answers", "points"), [([OWN, "strength"], 3), ([MACHINE], 2)])
def test_a_stunt_of_ones_own_rates_higher_than_a_prop(answers, points):
    show, *_ = facing("giant")
    play = step(show, [QUIET, WORKS], [*answers, REST])
    assert play.of(events.RatingsScored)[0] == events.RatingsScored(0, points)


@pytest.mark.parametrize(("human", "voted"), [(False, True), (True, False)])
def test_viewers_vote_on_a_gift_unless_a_person_is_hosting(human, voted):
    show = on_air(USUAL, USUAL, rules=LEVEL, human=human)
    show.talk, show.sectors = True, show.sectors * 2
    viewers.step(show, play := Scripted(show, [1]))
    assert (bool(play.of(talk.Invited)), bool(play.of(events.GiftGiven))) == (voted, not voted)


def test_with_no_vote_a_gift_goes_to_the_worst_hurt_heals_them_and_is_one_that_nobody_has():
    *held, spare = LEVEL.gifts
    show = on_air(USUAL, USUAL, rules=LEVEL, items=held)
    show.sectors, (_, bo) = show.sectors * 2, show.living()
    bo.hp = 1
    viewers.step(show, Simulation(show, {}, Random(0)))
    assert (set(bo.items), bo.hp) == ({spare}, 4)


@pytest.mark.parametrize("count", [2, 7])
def test_a_hosts_notes_go_round_all_of_a_sectors_sights(count):
    sights = [f"Sight {n}." for n in range(count)]
    sectors = {id: {"sights": sights} for id in GAME.rules().pack.sectors}
    show = on_air(USUAL, rules=changed(sectors=sectors), human=True)
    show.sectors = [next(iter(sectors))]
    for turn in range(8):
        show.turns = turn
        assert sights[turn % count] in notes_form((), show).text


def test_stunts_set_a_stalker_up_twice_and_no_more():
    show, ann, giant = facing("giant")
    for _ in range(3):
        step(show, [QUIET, WORKS], [OWN, "wind", REST])
    assert (giant.set_ups, lost(giant), ann.wind) == (2, 3, 3)


@pytest.mark.parametrize(("wind", "damage"), [(2, 4), (1, 0)])
def test_a_stunt_on_too_little_wind_is_already_exhausted_when_it_is_rolled(wind, damage):
    show, ann, giant = facing("giant")
    ann.wind = wind
    step(show, [QUIET, 7], [MACHINE, REST])
    assert lost(giant) == damage


@pytest.mark.parametrize(
    ("gift", "damage"), [("gift-pogo", 7 + 5 + 2 - 9), ("gift-urn", 7 + 5 - 9)]
)
def test_a_gift_that_a_stalker_is_weak_to_deals_two_more(gift, damage):
    show, _, giant = facing("giant", items=[gift])
    step(show, [QUIET, HIT], [hit(gift), REST])
    assert lost(giant) == damage


@pytest.mark.parametrize(("roll", "found"), [(WORKS, True), (FAILS, False)])
def test_only_a_stunt_that_works_finds_a_weak_spot(roll, found):
    show, *_ = facing("giant")
    assert step(show, [QUIET, roll], [BANNER, REST]).of(events.StuntEnded)[0].weak_spot is found


def test_a_stalker_that_is_still_catching_up_is_not_stunned_as_well():
    show, *_ = facing("giant")
    events.Outrun(FIRST, True).apply(show)
    assert not step(show, [QUIET, WORKS], [FOUNTAIN]).of(events.Stunned)


def test_a_rest_restores_six_wind_and_one_hp_to_a_contestant_and_one_wind_to_a_stalker():
    show, ann, giant = facing("giant", "7,7,7,8,7,4")
    ann.wind = ann.hp = giant.wind = giant.hp = 1
    step(show, [QUIET], [REST, REST])
    assert (ann.wind, ann.hp, giant.wind, giant.hp) == (7, 2, 2, 1)


@pytest.mark.parametrize("need", [{"wind": 5}, {"hp": 6}, {"exhausted": True}, {}], ids=str)
def test_somebody_with_nothing_else_to_do_rests_unasked_if_they_need_to(need):
    show = on_air(rules=LEVEL, items=["gift-mop"])
    for name, value in need.items():
        setattr(show.contestants[0], name, value)
    assert bool(step(show, [QUIET]).of(events.Rested)) == bool(need)


@pytest.mark.parametrize(
    ("players", "table", "taps"),
    [
        (1, {}, [False] * 3),
        (2, {}, [True, True, False]),
        (1, {"clock": "live"}, [True] * 3),
        (1, {"human": True}, [True] * 3),
    ],
)
def test_a_turn_waits_for_a_tap_in_a_companys_first_round_or_where_taps_set_the_pace(
    players, table, taps
):
    show = on_air(*[USUAL] * players, rules=LEVEL, **table)
    assert [Go(show.turn) in step(show, [QUIET], [REST]).asked for _ in taps] == taps


@pytest.mark.parametrize(("hp", "dice", "after"), [(6, [], 7), (2, [3], 5)])
def test_healing_is_rolled_unless_the_lowest_roll_would_heal_everybody(hp, dice, after):
    show = on_air(USUAL, USUAL, rules=LEVEL)
    show.contestants[1].hp = hp
    step(show, [10, *dice], [REST])
    assert show.contestants[1].hp == after


def test_a_blow_too_weak_to_be_worth_dodging_is_still_seen_to_land():
    show, *_ = facing("parkour")
    (hurt,) = step(show, [QUIET], [REST, swing(show)]).of(events.Hurt)
    assert (hurt.damage, hurt.lost) == (7, 0)


def test_a_stalker_with_no_weakness_is_not_weak_to_an_invented_stunt():
    rules = changed("prime-time", stalkers={"giant": {"weakness": ""}})
    show = on_air(hunted_by="giant", rules=rules)
    step(show, [QUIET, WORKS], [OWN, "strength", REST])
    assert lost(show.stalkers[FIRST]) == 4


def test_the_viewers_have_no_vote_when_only_one_contestant_is_unhunted():
    show = on_air(USUAL, USUAL, hunted_by=[None, "giant"], rules=level(1))
    show.talk, show.breaks = True, 1
    assert step(show, [QUIET], [REST]).of(events.StalkerEntered)[0].quarry == 0


def test_a_bot_is_not_asked_to_describe_its_stunt():
    show, *_ = facing("giant", bots=(0,))
    show.talk = True
    assert not [q for q in step(show, [QUIET, WORKS], [OWN, "wind", REST]).asked if q.talk]


def test_a_stunt_of_strength_neither_sets_a_stalker_up_nor_foils_it():
    show, _, giant = facing("giant", warned=True)
    step(show, [QUIET, WORKS], [MACHINE, REST])
    assert (giant.set_ups, giant.signature) == (0, "warned")


def test_stunts_take_the_place_of_setting_up():
    show, ann, _ = facing("giant")
    assert "set-up" not in {move.do for move in legal_moves(show, ann)}


@pytest.mark.parametrize(
    ("items", "hp", "floor", "asked"),
    [
        (["injector"], 6, [], True),
        (["injector"], 7, [], False),
        ([], 6, [], False),
        ([], 7, ["knife"], True),
        ([], 7, ["bat"], False),
    ],
)
def test_with_no_stalker_about_the_armed_act_only_to_cure_or_to_pick_up_a_safe_weapon(
    items, hp, floor, asked
):
    show = on_air(USUAL, USUAL, rules=LEVEL, items=["gift-mop", *items])
    show.contestants[1].hp, show.floor = hp, floor
    assert (Act(0) in step(show, [QUIET], [REST] * asked).asked) is asked
