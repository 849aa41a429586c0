"""A turn's choices in words, each with its cost, chance and net damage."""

from msgspec import structs

from lastroll.engine.display.forms import Choice, Form
from lastroll.engine.state import NOBODY
from lastroll.engine.text import fill, percent
from lastroll.games.running_man.forms.costs import death_throes, wind_text
from lastroll.games.running_man.forms.stunts import stunt_button
from lastroll.games.running_man.moves import REST, Move, is_armed, legal_moves, open_options
from lastroll.games.running_man.odds import (
    cache_chances,
    forecast,
    forecast_with_powers,
    pass_chance,
    run_chance,
)
from lastroll.games.running_man.rules import house
from lastroll.games.running_man.rules.encounters import choice_check
from lastroll.games.running_man.rules.fighting import (
    fatal_loss,
    hp_regained,
    wind_cost,
    wind_regained,
)
from lastroll.games.running_man.setting import a, capital
from lastroll.games.running_man.stakes import option_stakes
from lastroll.games.running_man.state import Contestant, Fighter, Show, Stalker
from lastroll.games.running_man.wording import (
    any_one,
    item_text,
    option_text,
    power_text,
    signature_text,
    the,
    weakness_text,
    wielding,
)

_ORDER = (
    "attack",
    "set-up",
    "stunt",
    "hopeless",
    "run",
    "use",
    "rock",
    "rest",
    "pick-up",
    "give",
    "drop",
)


def open_cache(show: Show) -> Form:
    finds = sum(chance for id, chance in cache_chances(show).items() if id in show.rules.items)
    odds = f"{percent(float(finds))} something useful"
    emblem = show.rules.setting.emblem("cache")
    choices = (Choice("Open it", True, odds, emblem), Choice("Leave it", False, emblem="run"))
    return Form(capital(a(show.rules.words.cache)), "It might be booby-trapped.", choices)


def choose(show: Show, me: Contestant, id: str) -> Form:
    found, choices = show.rules.pack.encounters[id], []
    for at, option in open_options(show, me, id).items():
        roll = choice_check(show, me, id, at)
        chance = percent(pass_chance(roll.target, roll.penalty)) if roll else ""
        detail = option_text(show.rules, option, chance)
        if death := option_stakes(show, me, id, at).death:
            detail += f" · {percent(death)} to die"
        choices.append(Choice(option.label, at, detail, "dice" if roll else "check"))
    return Form(found.name, fill(found.text, name=me.name), tuple(choices))


def act(show: Show, me: Contestant) -> Form:
    moves = legal_moves(show, me)
    dealt = {
        move: forecast(show, me, move.item, show.stalkers[move.target]).average
        for move in moves
        if move.do == "attack"
    }

    def place(move: Move) -> tuple[bool, int, float]:
        """Your own Stalker first, the hardest hit first, and a hopeless one after a set-up."""
        do = "hopeless" if dealt.get(move) == 0 else move.do
        return _elsewhere(me, move), _ORDER.index(do), -dealt.get(move, 0)

    # With no Stalker of your own, the stunts on show are those on the nearest to death.
    weakest = min(show.stalkers.values(), key=lambda one: one.hp, default=None)
    focus = weakest.id if weakest and me.hunter == NOBODY else me.hunter
    # Where there are gifts, a rock or a bio-coded weapon is a last resort.
    gifted = bool(show.rules.gifts) and is_armed(show, me)
    choices, aimed_at = [], set()
    for move in sorted(moves, key=place):
        if move.do == "stunt":
            button = stunt_button(show, me, move)
            choices.append(structs.replace(button, minor=move.target != focus))
            continue
        choice = move_button(show, me, move)
        if gifted and move.do in ("rock", "pick-up"):
            choice = structs.replace(choice, minor=True)
        if move.do in ("attack", "set-up"):
            # The first move against each Stalker is on show, even if hopeless. Weak ones after it
            # are a tap away.
            spare = dealt.get(move) == 0 or (move.item == "fists" and "rock" in me.items) or gifted
            minor = _elsewhere(me, move) or (spare and move.target in aimed_at)
            choice = structs.replace(choice, minor=minor)
            aimed_at.add(move.target)
        choices.append(choice)
    return Form("Take one action", _threat(show, me), tuple(choices))


def powers_note(show: Show, stalker: Stalker) -> str:
    return "".join(f" {power_text(power)}." for power in show.rules.powers.get(stalker.gimmick, ()))


def _threat(show: Show, me: Contestant) -> str:
    """What a contestant's Stalker is about to do, and its chances."""
    if me.hunter == NOBODY:
        # A phone shows no sheet for other people's Stalkers.
        others = [
            f"{one.name} ({one.hp} HP) is after {show.fighter(one.quarry).name}."
            + powers_note(show, one)
            for one in show.stalkers.values()
        ]
        return others[0] if len(others) == 1 else f"No {show.rules.words.stalker} is after you."
    hunter = show.stalkers[me.hunter]
    weak = house.weakness(show, hunter)
    weak = weak and f" It is weak to {weakness_text(weak)}."
    weak += powers_note(show, hunter)
    if hunter.stunned:
        return f"{hunter.name} is stunned, and will lose its attack.{weak}"
    move = house.wound_up(show, hunter)
    verb = "in all is " if move and move.attacks > 1 else "is "
    odds = _odds(show, hunter, hunter.weapon, me, verb)
    if move:
        coming = f"{move.name} ({signature_text(move)})"
        return f"{hunter.name} is about to use {coming}, and {odds}.{weak}"
    return f"{hunter.name} moves next, and {odds}.{weak}"


def move_button(show: Show, me: Fighter, move: Move) -> Choice:
    rules, setting = show.rules, show.rules.setting
    if move == REST:
        gains = {"Wind": wind_regained(show, me), "HP": hp_regained(show, me)}
        gain = ", ".join(f"+{n} {stat}" for stat, n in gains.items() if n > 0)
        gain = gain or "gains nothing: your Wind is full"
        return Choice("Rest", move, gain + (", ends exhaustion" if me.exhausted else ""), "rest")
    if move.do == "run" and rules.house.run:
        chance = run_chance(show, me, rules.house.run)
        detail = f"{percent(chance)} to cost your {rules.words.stalker} its attack"
        detail += f" · {wind_text(me, rules.house.run.wind)}"
        return Choice("Run for it", move, f"{detail} · house rule", "run")
    if move.do == "set-up" and (set_up := rules.house.set_up):
        detail = f"anyone’s next attack on it: +{set_up.damage} damage, harder to dodge"
        detail += f" · {wind_text(me, set_up.wind)} · house rule"
        return Choice(
            f"Set up {show.fighter(move.target).name}", move, detail, setting.emblem("set-up")
        )
    item = rules.items[move.item or "rock"]
    does = "" if move.do == "attack" else item_text(rules, item)
    match move.do:
        case "attack":
            target = show.fighter(move.target)
            cost = wind_text(me, wind_cost(show, me, move.item))
            detail = f"{_odds(show, me, move.item, target)} · {cost}"
            if isinstance(target, Stalker) and house.weak_spot(show, target, item.kind):
                detail = f"Its weakness! {detail}"
            if isinstance(target, Stalker) and target.gimmick in rules.powers:
                most = max(forecast(show, me, move.item, target).losses)
                detail += death_throes(show, me, target, most)
            ours = "stalker" if item.bio_coded else "cache" if item.gift else ""
            emblem = setting.item_emblem(move.item, ours)
            return Choice(f"Hit {target.name} {wielding(move.item, item)}", move, detail, emblem)
        case "rock":
            return Choice(f"Grab {any_one(item)}", move, does, setting.item_emblem("rock"))
        case "use":
            emblem = setting.item_emblem(move.item)
            return Choice(f"Use {the(item)}", move, does, emblem, me.hp == me.full_hp)
        case "pick-up":
            shock = (
                f"; shocks you for {rules.pack.fighting.bio_code_shock} a turn"
                if item.bio_coded
                else ""
            )
            emblem = setting.item_emblem(move.item, "stalker")
            return Choice(f"Pick up {the(item)}", move, does + shock, emblem)
        case "give":
            to = show.fighter(move.target).name
            return Choice(f"Hand {the(item)} to {to}", move, "takes your action", "give", True)
    return Choice(f"Drop {the(item)}", move, "free", "drop", True)


def _elsewhere(me: Contestant, move: Move) -> bool:
    """With a Stalker of your own, moves against the others are one tap further."""
    return move.do in ("attack", "set-up", "stunt") and me.hunter not in (NOBODY, move.target)


def _odds(show: Show, attacker: Fighter, weapon: str, target: Fighter, verb: str = "") -> str:
    """Such as `58% to deal 2–4 HP, 8% to kill`, with `verb` before a chance."""
    odds = forecast_with_powers(show, attacker, weapon, target)
    losses = [lost for lost in odds.losses if lost]
    if not losses:
        return f"cannot get through Toughness {target.toughness}"
    fatal = fatal_loss(show, target)
    if losses[0] >= fatal:
        return f"{verb}{percent(odds.hurts)} to kill"
    span = str(losses[0]) if len(losses) == 1 else f"{losses[0]}–{losses[-1]}"
    kills = f", {percent(odds.at_least(fatal))} to kill" if losses[-1] >= fatal else ""
    return f"{verb}{percent(odds.hurts)} to deal {span} HP{kills}"
