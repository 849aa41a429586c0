"""A pack's own ideas: Stalkers' powers, and what is refused."""

from random import Random

import pytest
from msgspec.structs import replace

from lastroll.engine.drivers.exact import chances
from lastroll.engine.errors import TooLarge
from lastroll.engine.state import GM, NOBODY, TimeUp
from lastroll.games.running_man import GAME, events, odds, stakes
from lastroll.games.running_man.bots import Brawler, Veteran
from lastroll.games.running_man.lab.duels import MatchUp
from lastroll.games.running_man.moves import REST
from lastroll.games.running_man.questions import Act, Hunt, PickStalker, SpendLuck
from lastroll.games.running_man.rolls import TWO_D6, Check
from lastroll.games.running_man.rules import house
from lastroll.games.running_man.rules.actions import contestant_acts, stalker_takes_turn
from lastroll.games.running_man.rules.fighting import blow_from
from lastroll.games.running_man.rules.signatures import use_due_powers
from tests.packs.files import load, problems
from tests.running_man.scenes import (
    DODGED,
    FIRST,
    FRAIL,
    HIT,
    IDEAS,
    QUIET,
    SOFT,
    Broadcast,
    aside,
    buzzer_at,
    hit,
    lost,
    on_air,
    simulated,
    step,
    swing,
)
from tests.scripted import Scripted

RULES = load(IDEAS)
PRIME = load(f'extends = "prime-time"\n{IDEAS}')
WELL = 5
BRAWLERS = dict.fromkeys((0, GM), Brawler(Random(0)))


def hunted(by, *builds, **table):
    show = on_air(*builds or (SOFT,), hunted_by=by, rules=RULES, **table)
    show.due.clear()
    return show, show.contestants[0], show.stalkers[FIRST]


def buttons(question, show):
    return {choice.label: choice.detail for choice in GAME.form(question, show).choices}


@pytest.mark.parametrize(("hp", "dodge", "after"), [(1, HIT, 7), (8, HIT, 10), (1, DODGED, 1)])
def test_a_stalker_drains_what_it_takes_and_no_further_than_full(hp, dodge, after):
    show, _, vampire = hunted("vampire")
    vampire.hp = hp
    step(show, [QUIET, dodge], [REST, swing(show)])
    assert vampire.hp == after


def test_only_a_power_set_off_by_a_hit_drains_that_hit_as_well():
    leech = POWER.format('when = "wounded", damage = 2, past_toughness = true, drains = true')
    show = on_air(SOFT, hunted_by="giant", rules=load(leech))
    show.stalkers[FIRST].hp = 1
    step(show, [QUIET, HIT, HIT], [REST, swing(show)])
    assert (lost(show.contestants[0]), show.stalkers[FIRST].hp) == (7 + 2, 1 + 2)


def test_a_stalker_regenerates_every_turn_until_it_is_whole():
    show, _, troll = hunted("troll")
    troll.hp, seen = 7, []
    for _ in range(3):
        used = step(show, [QUIET], [REST, REST]).of(events.PowerUsed)
        seen.append((troll.hp, len(used)))
    assert seen == [(9, 1), (10, 1), (10, 0)]


@pytest.mark.parametrize(("had", "left", "its"), [(6, 4, 7), (1, 0, 6), (0, 0, 5)])
def test_a_stalker_steals_only_the_luck_that_there_is(had, left, its):
    show, ann, imp = hunted("imp")
    ann.luck = had
    step(show, [QUIET, HIT], [REST, swing(show)])
    assert (ann.luck, imp.luck) == (left, its)


def test_stolen_luck_never_takes_a_stalker_past_the_most_that_a_pack_may_give_it():
    show, ann, imp = hunted("imp")
    imp.luck = 49
    step(show, [QUIET, HIT], [REST, swing(show)])
    assert (ann.luck, imp.luck) == (4, 50)


def test_a_stalker_explodes_on_everybody_and_can_take_its_killer_with_it():
    show, ann, keg = hunted("keg", "20,1,7,6,3,3", SOFT)
    step(show, [QUIET, HIT, 9, HIT, DODGED], [hit()])
    assert not keg.alive and not ann.alive and (ann.killer, ann.kills) == ("Keg", 1)
    assert lost(show.contestants[1]) == 9 // 2 - 1 and not show.due


def test_an_explosion_sets_off_no_other():
    show, _, _ = hunted(("keg", "keg"), "20,1,7,6,30,3", SOFT)
    play = step(show, [QUIET, HIT, 12, HIT, HIT], [hit()])
    assert len(play.of(events.PowerUsed)) == 1 and lost(show.stalkers[FIRST + 1]) == 0


def test_a_stalker_that_the_host_kills_explodes_too():
    show, ann, _ = hunted("keg", human=True)
    aside(show, "deal-damage", {"who": FIRST, "damage": "99"})
    step(show)
    step(show, [9, HIT])
    assert lost(ann) == 8


def test_a_power_of_arrival_lands_before_its_quarry_acts():
    show = on_air(SOFT, rules=RULES, pool=["banshee"], items=["knife"])
    ann = show.contestants[0]
    step(show, [12, HIT, DODGED], [REST, hit(target=0)])
    assert (lost(ann), ann.wind, ann.items, show.floor) == (3, 5, [], ["knife"])


def test_a_signature_move_takes_the_same_effects():
    rules = load(
        'house.signatures = true\nstalkers.x.name = "X"\n'
        'stalkers.x.signature = { name = "Kiss", when = "arrives", drains = true, steals = 1 }'
    )
    show = on_air(SOFT, hunted_by="x", rules=rules)
    stalker = show.stalkers[FIRST]
    stalker.signature, stalker.hp = "warned", 1
    step(show, [QUIET, HIT], [REST, swing(show)])
    assert (stalker.hp, stalker.luck, show.contestants[0].luck) == (7, 6, 5)


def test_a_natural_weapon_is_not_dropped():
    rules = load("items.bat.natural = true")
    show = on_air("30,1,7,1,1,0", hunted_by="bat-man", rules=rules)
    step(show, [QUIET, HIT], [hit()])
    assert not show.stalkers and show.floor == []


def test_a_killing_blow_warns_of_what_it_sets_off_and_a_veteran_thinks_twice():
    show, ann, keg = hunted("keg", "12,1,7,6,1,0", items=["rock"])
    assert "sets off" not in buttons(Act(0), show)["Hit Keg bare-handed"]
    keg.hp, ann.toughness = 1, 0
    assert buttons(Act(0), show)["Hit Keg bare-handed"].endswith("off Boom, 100% to kill you")
    assert "Boom: when it dies, 2d6 damage to everybody" in GAME.form(Act(0), show).text
    keg.strength = 0
    assert Veteran(Random(0)).answer(Act(0), show).do != "attack"
    ann.hp = ann.full_hp = 30
    assert Veteran(Random(0)).answer(Act(0), show).do == "attack"


def test_a_person_hosting_sees_the_powers_of_whom_they_send():
    show = on_air(rules=RULES, pool=["troll"], human=True)
    assert "Knit: each turn while wounded" in buttons(PickStalker(GM, 0), show)["Troll"]


def dodge(show, attacker, target):
    blow = blow_from(show, attacker, "fists", target)
    return Check(TWO_D6, target.seat, "dodge", target.id, target.nimbleness, 0, blow)


@pytest.mark.parametrize("hp", [5, 9, 11, 30])
@pytest.mark.parametrize("kind", ["wasp", "keg"])
def test_the_stakes_of_a_dodge_count_powers_as_the_rules_do(kind, hp):
    show, ann, stalker = hunted(kind, f"20,1,7,6,{hp},0")
    stalker.luck = 0
    attacker, target = (ann, stalker) if kind == "keg" else (stalker, ann)
    found = stakes.stakes(show, ann, dodge(show, attacker, target), HIT)

    def land(show, play):
        me = show.contestants[0]
        if kind == "keg":
            show.stalkers[FIRST].nimbleness = 0
            contestant_acts(show, play, me)
            use_due_powers(show, play)
        else:
            throw, first = play.roll, iter([TWO_D6.throws[-1]])
            play.roll = lambda roll: next(first, None) or throw(roll)
            stalker_takes_turn(show, play, show.stalkers[FIRST])
        return lost(me), not me.alive

    ends = chances(show, land, BRAWLERS).items()
    exact = [float(sum(end[part] * chance for end, chance in ends)) for part in (0, 1)]
    assert [found.harm, found.death] == pytest.approx(exact) and found.harm > 0


BOAR = """stalkers.giant.powers = [
  { name = "Gore", when = "hits", dice = "1d4", past_toughness = true },
  { name = "Spray", when = "misses", damage = 3 },
  { name = "Rage", when = "wounded", damage = 2, past_toughness = true },
]"""


def check_forecast(show):
    """It gives the chances that playing the Stalker's turn out does."""
    ann, giant = show.contestants[0], show.stalkers[FIRST]

    def land(show, play):
        stalker_takes_turn(show, play, show.stalkers[FIRST])
        return lost(show.contestants[0])

    exact = chances(show, land, BRAWLERS)
    found = odds.forecast_with_powers(show, giant, giant.weapon, ann)
    for least in range(ann.hp + 1):
        chance = sum(chance for loss, chance in exact.items() if loss >= least)
        assert found.at_least(least) == pytest.approx(chance)


@pytest.mark.parametrize("wounded", [False, True])
@pytest.mark.parametrize("hp", [2, 9, 12, 30])
def test_the_forecast_of_a_stalkers_attack_counts_powers_as_the_rules_do(hp, wounded):
    show = on_air(f"7,2,7,6,{hp},0", hunted_by="giant", rules=load(BOAR))
    show.stalkers[FIRST].hp -= wounded
    check_forecast(show)


@pytest.mark.parametrize("hp", [3, 12, 30])
def test_the_forecast_of_a_signature_move_counts_all_of_its_attacks(hp):
    move = 'stalkers.giant.signature = { name = "Flurry", when = "misses", attacks = 2 }'
    rules = load(f"{BOAR}\n{move}\nhouse.signatures = true")
    show = on_air(f"7,2,7,6,{hp},0", hunted_by="giant", rules=rules)
    show.stalkers[FIRST].signature = "warned"
    check_forecast(show)
    assert "Flurry (2 attacks), and in all is " in GAME.form(Act(0), show).text


def test_buttons_count_the_damage_of_powers_in_their_chances():
    show, _, wasp = hunted("wasp", "7,1,7,6,12,6")
    said = "42% to deal 7–12 HP, 4% to kill"
    assert f"Wasp moves next, and is {said}." in GAME.form(Act(0), show).text
    assert next(iter(buttons(Hunt(GM, wasp.id), show).values())).startswith(said)


def test_no_dodge_is_said_to_save_a_life_that_a_wounded_stalkers_power_will_take():
    rage = POWER.format('when = "wounded", damage = 9, past_toughness = true')
    show = on_air("7,1,7,6,2,6", hunted_by="giant", rules=load(rage))
    ann, giant = show.contestants[0], show.stalkers[FIRST]
    assert stakes.stakes(show, ann, dodge(show, giant, ann), DODGED).death == 0
    giant.hp -= 1
    assert stakes.stakes(show, ann, dodge(show, giant, ann), DODGED).death == 1


def test_the_luck_button_says_what_a_dodge_would_spare():
    show, ann, imp = hunted("imp")
    imp.luck = 0
    question = SpendLuck(0, 0, (dodge(show, imp, ann),), (8,))
    assert buttons(question, show)["Spend 1: dodge"] == "saves 6 HP, and no Pinch"


def fought(match, rounds):
    """The duel with nothing merged or worked out apart."""

    def fight(show, play):
        me, stalker = show.contestants[0], show.stalkers[FIRST]
        house.wind_up(show, play, stalker, "arrives")
        use_due_powers(show, play)
        for _ in range(rounds):
            if me.alive and stalker.alive:
                contestant_acts(show, play, me)
                use_due_powers(show, play)
            if me.alive and stalker.alive:
                stalker_takes_turn(show, play, stalker)
            show.turns += match.players
        return "dies" if not me.alive else "undecided" if stalker.alive else "wins"

    return chances(match._scene()[0], fight, BRAWLERS)


@pytest.mark.parametrize(
    ("stalker", "rules", "weapon"),
    [
        *((id, RULES, "rebar") for id in ("vampire", "troll", "keg", "banshee")),
        *((id, PRIME, "gift-urn") for id in ("vampire", "slasher", "bat-man", "road-warrior")),
    ],
)
def test_an_exact_duel_counts_powers_and_signature_moves(stalker, rules, weapon):
    match = MatchUp.of(stalker, "11,4,7,4,9,5", weapon, rules=rules, players=4)
    ends = fought(match, 4)
    assert {end: chance for end, chance in match.duel(4)._asdict().items() if chance} == ends
    assert ends["dies"]


def test_a_power_changes_a_duel():
    def wins(rules):
        return MatchUp.of("troll", "11,6,7,6,7,3", rules=rules).duel().wins

    assert wins(RULES) < wins(load('stalkers.troll.name = "Troll"')) - 0.05


def test_a_duel_with_too_many_dice_to_follow_is_refused(monkeypatch):
    monkeypatch.setattr("lastroll.games.running_man.lab.tangles.MOST_RUNS", 500)
    power = '{ name = "Hail", when = "misses", dice = "20d6" }'
    rules = load(f"stalkers.giant.powers = [{', '.join([power] * 4)}]")
    with pytest.raises(TooLarge, match="too many ways"):
        MatchUp.of("giant", "7,7,7,6,7,6", rules=rules).duel(1)


@pytest.mark.parametrize("bot", ["veteran", "brawler", "random"])
def test_every_bot_plays_them_and_the_host_tells_them(bot):
    story = " ".join(
        line.text
        for seed in range(6)
        for line in simulated(4, seed, bot, driver=Broadcast, rules=PRIME).lines
    )
    assert " uses " in story and "must choose" in story and "It glints, " in story
    assert "{" not in story


POWER = 'stalkers.giant.powers = [{{ name = "X", {} }}]'
CHOICE = 'encounters.x = {{ name = "X", effect = "choice", options = [{{ label = "A" }}, {} ] }}'


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (POWER.format('when = "hits"'), "powers[1]: it does nothing"),
        (POWER.format('when = "dies", heals = 9'), "cannot regain HP as it dies"),
        (POWER.format('when = "misses", drains = true'), "to drain HP it must take some"),
        (POWER.format('when = "die", damage = 1'), 'did you mean "dies"?'),
        (POWER.format('when = "hits", winds = 1, steals = 51'), "from 0 to 50"),
        (POWER.format('when = "hits", steals = 1, summons = true'), "summons: unknown key"),
        (POWER.format('when = "hits", steals = 1, line = "{hp}"'), "{hp}"),
        ('stalkers.giant.signature = { name = "X", when = "dies" }', "make this a power"),
        (CHOICE.format(""), "a choice needs two or more"),
        (CHOICE.format('{ label = "B", gives = "nife" }'), 'did you mean "knife"?'),
        (CHOICE.format('{ label = "B", gives = "x" }'), '"x" is not in [items]'),
        (CHOICE.format('{ label = "B", fails = { damage = 1 } }'), "cannot fail without"),
        (CHOICE.format('{ label = "B", drains = true }'), "only a Stalker drains"),
        (CHOICE.format('{ label = "B", check = "charm" }'), '"charm" is unknown'),
        ('encounters.trap.text = "Well?"', 'this must be "choice"'),
    ],
)
def test_a_bad_idea_gets_one_clear_error(text, problem):
    (only,) = problems(text)
    assert problem in only


def test_a_power_rolls_no_damage_against_the_dead():
    both = POWER.format('when = "hits", dice = "1d4", drains = true')
    show = on_air(FRAIL, SOFT, hunted_by="giant", rules=load(both))
    show.stalkers[FIRST].hp = 1
    play = step(show, [QUIET, HIT], [REST, swing(show)])
    assert [roll.why for roll in play.rolls] == ["encounter", "dodge"]


def test_a_wounded_stalker_is_not_said_to_heal_by_a_power_that_only_steals():
    show, _, imp = hunted("imp")
    imp.hp = 1
    assert not step(show, [QUIET, HIT], [REST, swing(show)]).of(events.Healed)


@pytest.mark.parametrize(
    ("effect", "lack"),
    [("steals = 1", {"luck": 0}), ("winds = 1", {"wind": 0}), ("disarms = true", {"items": []})],
)
def test_a_power_is_used_only_on_somebody_who_has_what_it_takes(effect, lack):
    rules = load(POWER.format(f'when = "wounded", {effect}'))
    for changes, used in (({}, True), (lack, False)):
        show = on_air(hunted_by="giant", items=["knife"], rules=rules)
        show.stalkers[FIRST].hp = 1
        show.contestants[0] = replace(show.contestants[0], **changes)
        assert bool(step(show, [QUIET, DODGED], [hit(), REST]).of(events.PowerUsed)) is used


def test_a_stalker_that_is_whole_does_not_drain():
    show, *_ = hunted("vampire")
    assert not step(show, [QUIET, HIT], [REST, swing(show)]).of(events.PowerUsed)


def test_a_stalker_that_leaves_with_its_kill_uses_no_power():
    rules = load(POWER.format('when = "hits", damage = 9, everyone = true'))
    show = on_air(FRAIL, SOFT, hunted_by=["giant", "strongman"], rules=rules)
    assert not step(show, [QUIET, HIT], [REST, swing(show)]).of(events.PowerUsed)


def test_no_power_follows_a_blow_that_lands_at_the_buzzer():
    show, ann, _ = hunted("imp", clock="live")
    step(show, [QUIET, HIT], [REST, swing(show)], driver=buzzer_at("luck", "dodge"))
    assert (lost(ann), ann.luck) == (6, 6)


@pytest.mark.parametrize("meanwhile", [TimeUp(), events.StalkerMoved(FIRST, NOBODY)])
def test_a_power_of_arrival_lapses_at_the_buzzer_or_if_its_stalker_has_gone(meanwhile):
    show = on_air(SOFT, hunted_by="banshee", rules=RULES)
    meanwhile.apply(show)
    use_due_powers(show, play := Scripted(show))
    assert play.events == [events.Triggered()]
