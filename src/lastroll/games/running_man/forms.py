"""The questions of a show in words, each move with its cost, chance and net damage."""

from typing import Any

from lastroll.engine.forms import Choice, Field, Form
from lastroll.engine.questions import Aside, Question
from lastroll.engine.state import NOBODY
from lastroll.games.running_man import questions, stakes
from lastroll.games.running_man.aside_forms import aside_form
from lastroll.games.running_man.fighting import wind_cost
from lastroll.games.running_man.forecast import forecast
from lastroll.games.running_man.luck_form import luck_form
from lastroll.games.running_man.moves import REST, Move, legal_moves, stalker_moves
from lastroll.games.running_man.state import Contestant, Fighter, Show
from lastroll.games.running_man.words import item_text, percent, stat_line


def form(question: Question[Show, Any], show: Show) -> Form:
    if isinstance(question, Aside):
        return aside_form(question, show)
    pack = show.rules.pack
    match question:
        case questions.SpendLuck():
            return luck_form(question, show)
        case questions.Go():
            roll = Choice("Roll", True, f"{pack.encounter_chart.dice} on the encounter chart", "d6")
            return Form("Your turn", "See what the Zone has for you.", (roll,))
        case questions.Act():
            return _act(show, show.contestants[question.seat])
        case questions.Hunt():
            me = show.stalkers[question.stalker]
            moves = tuple(_choice(show, me, move) for move in stalker_moves(me))
            return Form(f"Run {me.name}", f"Hunting {show.contestants[me.quarry].name}.", moves)
        case questions.OpenCache():
            return _cache(show)
        case questions.HoldOn():
            shock = f"take {pack.fighting.bio_code_shock} damage, whatever your Toughness"
            choices = (
                Choice("Drop it", False, "free", "drop"),
                Choice("Hold on", True, shock, "fists"),
            )
            return Form(pack.items[question.item].name, "It is about to shock you again.", choices)
        case questions.Cue(contestant=seat) if seat != NOBODY:
            one = show.contestants[seat]
            crimes = (
                f"Convicted of {one.crimes}. Make the audience hate them." if one.crimes else ""
            )
            return Form(f"Introduce {one.name}", crimes, (Choice("Next", True, emblem="camera"),))
        case questions.Cue():
            fire = Choice("Fire the boom-tube", True, "starts the clock", "boom-tube")
            return Form("Places, everyone", choices=(fire,))
        case questions.PickStalker():
            waiting = tuple(
                Choice(pack.stalkers[id].name, id, stat_line(show.rules.stalker_stats[id]), id)
                for id in dict.fromkeys(show.pool)
            )
            return Form(
                f"Who goes after {show.contestants[question.quarry].name}?", choices=waiting
            )
    assert isinstance(question, questions.AddTargets)
    near = tuple(Choice(show.fighter(id).name, id) for id in question.bystanders)
    caught = Field("targets", "Also caught", "several", near)
    return Form("Is anyone else in the blast?", fields=(caught,), submit="Boom")


def _cache(show: Show) -> Form:
    chart, items = show.rules.pack.cache_chart.dice, show.rules.items
    finds = sum(
        ways for total, ways in chart.ways.items() if show.rules.cache_chart[total] in items
    )
    odds = f"{percent(finds / sum(chart.ways.values()))} something useful"
    choices = (Choice("Open it", True, odds, "cache"), Choice("Leave it", False, emblem="run"))
    return Form("A supply cache", "It might be booby-trapped.", choices)


def _act(show: Show, me: Contestant) -> Form:
    def place(move: Move) -> tuple[bool, bool, float]:
        """Your own Stalker first, and the hardest hit first."""
        if move.do != "attack":
            return move.do != "set-up", move.target != me.hunter, 0
        average = forecast(show, me, move.item, show.stalkers[move.target]).average
        return False, move.target != me.hunter, -average

    choices = tuple(_choice(show, me, move) for move in sorted(legal_moves(show, me), key=place))
    hunted = f"{show.stalkers[me.hunter].name} moves next." if me.hunter != NOBODY else ""
    return Form("Take one action", hunted, choices)


def _cost(me: Fighter, wind: int) -> str:
    return f"{wind} Wind" + (
        ", leaves you exhausted" if me.wind < wind and not me.exhausted else ""
    )


def _choice(show: Show, me: Fighter, move: Move) -> Choice:
    rules = show.rules
    if move == REST:
        gain = "+1 Wind" if me.wind < me.full_wind else "you have all your Wind"
        return Choice("Rest", move, gain + ", ends exhaustion" * me.exhausted, "rest")
    if move.do == "run" and rules.house.run:
        tired = me.exhausted or me.wind < rules.house.run.wind
        chance = stakes.pass_chance(me.nimbleness, rules.pack.fighting.exhaustion * tired)
        detail = f"{percent(chance)} it loses its next attack · {_cost(me, rules.house.run.wind)}"
        return Choice("Run for it", move, f"{detail} · house rule", "run")
    if move.do == "set-up" and (set_up := rules.house.set_up):
        detail = f"next attack +{set_up.damage} damage, +{set_up.dodge} to its dodge roll"
        detail += f" · {_cost(me, set_up.wind)} · house rule"
        return Choice(
            f"Set up {show.fighter(move.target).name}", move, detail, "set-up", _elsewhere(me, move)
        )
    if move.do == "attack":
        return _attack(show, me, move)
    item = rules.items[move.item or "rock"]
    match move.do:
        case "rock":
            return Choice("Grab a rock", move, item_text(item), "rock")
        case "use":
            return Choice(
                f"Use: {item.name}", move, item_text(item), move.item, me.hp == me.full_hp
            )
        case "pick-up":
            shock = f"; shocks you for {rules.pack.fighting.bio_code_shock} a turn" * item.bio_coded
            return Choice(f"Pick up: {item.name}", move, item_text(item) + shock, "stalker")
        case "give":
            to = show.fighter(move.target).name
            return Choice(f"Hand to {to}: {item.name}", move, "takes your action", "give", True)
    return Choice(f"Drop: {item.name}", move, "free", "drop", True)


def _elsewhere(me: Fighter, move: Move) -> bool:
    """With a Stalker of your own, moves against the others are one tap further."""
    return isinstance(me, Contestant) and me.hunter not in (NOBODY, move.target)


def _attack(show: Show, me: Fighter, move: Move) -> Choice:
    target, item = show.fighter(move.target), show.rules.items[move.item]
    odds = forecast(show, me, move.item, target)
    losses = [lost for lost in odds.losses if lost]
    if losses:
        span = str(losses[0]) if len(losses) == 1 else f"{losses[0]}–{losses[-1]}"
        effect = f"{percent(odds.hurts)} to take {span} HP"
        if kills := odds.at_least(target.hp + (not show.rules.switches.dead_at_zero)):
            effect += f", {percent(kills)} to kill"
    else:
        effect = f"cannot get through Toughness {target.toughness}"
    detail = f"{effect} · {_cost(me, wind_cost(show, me, move.item))}"
    outclassed = move.item == "fists" and isinstance(me, Contestant) and "rock" in me.items
    emblem = "stalker" if item.bio_coded else move.item
    return Choice(
        f"Hit {target.name}: {item.name}", move, detail, emblem, _elsewhere(me, move) or outclassed
    )
