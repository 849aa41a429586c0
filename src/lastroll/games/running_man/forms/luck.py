"""Luck in words: one priced button, with any other amount a tap further."""

from msgspec import structs

from lastroll.engine.display.forms import Choice, Field, Form
from lastroll.engine.questions import PASS
from lastroll.engine.text import percent
from lastroll.games.running_man import stakes
from lastroll.games.running_man.questions import Bid, SpendLuck
from lastroll.games.running_man.rolls import (
    ChartRoll,
    Check,
    ChoiceCheck,
    Damage,
    Healing,
    ShowRoll,
)
from lastroll.games.running_man.state import Contestant, Fighter, Show, Stalker
from lastroll.games.running_man.wording import outcome_text, result_text, roll_name

MOST_BUTTONS = 4

# What failing and passing a check come to, said of oneself and of somebody else.
_ANY_CHECK = ("fail", "fails"), ("pass", "passes")
_DOES = {
    "dodge": (("be hit", "is hit"), ("dodge", "dodges")),
    "save": (("take it all", "takes it all"), ("halve it", "halves it")),
    "run": (("be caught", "is caught"), ("get clear", "gets clear")),
    "stunt": (("fluff it", "fluffs it"), ("pull it off", "pulls it off")),
}


def luck_form(question: SpendLuck, show: Show) -> Form:
    me, rolls, totals = show.fighter(question.spender), question.rolls, question.totals
    offers = stakes.offers(show, me, rolls, totals, me.luck)
    flips = sorted(_flips(question, me.luck), key=lambda bid: abs(bid.points))
    if offers:
        # Safest first: this is the bid that the table makes for a player whose timer runs out.
        best = max(
            offers,
            key=lambda o: (-o.after.death, o.after.kills, round(o.gain / abs(o.points), 6), o.gain),
        )
        bids = [Bid(best.points, best.roll)]
        price = _price(show, me, rolls[best.roll], best) + _powers(best)
        choices = [_button(show, question, bids[0], price, _rival(show, me, rolls[best.roll]))]
        if isinstance(rolls[0], ChartRoll):
            others = [_button(show, question, bid) for bid in flips if bid != bids[0]]
            choices += [structs.replace(one, minor=True) for one in others[:MOST_BUTTONS]]
    else:
        bids = flips[:MOST_BUTTONS]
        choices = [_button(show, question, bid) for bid in bids]
    choices.append(Choice("Let it stand", PASS, emblem="check"))

    named = [_standing(show, roll, total) for roll, total in zip(rolls, totals, strict=True)]
    fields = [
        Field("points", "Move the roll up (+) or down (−) by", "number", low=-me.luck, high=me.luck)
    ]
    if len(rolls) > 1:
        which = tuple(Choice(text, at) for at, text in enumerate(named))
        fields.insert(0, Field("roll", "Which roll", "select", which))
    title = f"Spend {me.name}’s Luck?" if isinstance(me, Stalker) else "Spend Luck?"
    text = f"{named[bids[0].roll if bids else 0]}. Luck left: {me.luck}, and it never comes back."
    return Form(title, text, tuple(choices), tuple(fields), "Spend", "Another amount")


def _shown(roll: ShowRoll, total: int) -> int:
    return total + roll.penalty if isinstance(roll, Check) else total


def _standing(show: Show, roll: ShowRoll, total: int) -> str:
    """A roll as it stands, such as `Ann’s dodge is 9, needing 7 or under: hit`."""
    outcome = outcome_text(show.rules, roll.why, roll.outcome(total))
    what = roll_name(show.rules, roll.why)
    text = f"{show.fighter(roll.who).name}’s {what} is {_shown(roll, total)}"
    if isinstance(roll, Damage):
        caught = len(roll.targets)
        hit = show.fighter(roll.targets[0]).name if caught == 1 else f"the {caught} caught in it"
        return f"The damage roll against {hit} is {total}"
    if isinstance(roll, Check):
        return f"{text}, needing {roll.target} or under: {outcome}"
    return f"{text}: {outcome}" if isinstance(roll, ChartRoll) else text


def _flips(question: SpendLuck, luck: int) -> list[Bid]:
    """The cheapest bid for each other outcome in reach."""
    bids = []
    for at, (roll, total) in enumerate(zip(question.rolls, question.totals, strict=True)):
        changes = stakes.other_outcomes(roll, total, luck)
        bids += [Bid(moved - total, at) for moved in changes]
    return bids


def _rival(show: Show, me: Fighter, roll: ShowRoll) -> str:
    """A warning for a button, if a Stalker that the roll involves has Luck to bid back with."""
    if isinstance(me, Contestant):
        for stalker in show.stalkers.values():
            if stalker.luck and roll.involves(stalker.id):
                return f", unless {stalker.name} bids back with its {stalker.luck} Luck"
    return ""


def _button(show: Show, question: SpendLuck, bid: Bid, price: str = "", but: str = "") -> Choice:
    roll, total = question.rolls[bid.roll], question.totals[bid.roll] + bid.points
    result = outcome_text(show.rules, roll.why, roll.outcome(total))
    if isinstance(roll, Check):
        mine, theirs = _DOES.get(roll.why, _ANY_CHECK)[roll.outcome(total)]
        result = mine if roll.who == question.spender else f"{show.fighter(roll.who).name} {theirs}"
    elif isinstance(roll, ChartRoll):
        result = f"{result} instead"
    if isinstance(roll, ChoiceCheck):
        option = show.rules.pack.encounters[roll.encounter].options[roll.option]
        then, otherwise = (
            result_text(show.rules, option.outcome(passed))
            for passed in (roll.outcome(total), not roll.outcome(total))
        )
        price = f"{then}, rather than {otherwise}"
    price = price or f"the roll becomes {_shown(roll, total)}"
    return Choice(f"Spend {abs(bid.points)}: {result}", bid, price + but, "luck")


def _powers(offer: stakes.Offer) -> str:
    before, after = offer.before.sets_off, offer.after.sets_off
    if before == after:
        return ""
    return f", but sets off {after}" if after else f", and no {before}"


def _price(show: Show, me: Fighter, roll: ShowRoll, offer: stakes.Offer) -> str:
    """What a bid buys, such as `saves 3 HP`, or "" if there is no short way to say it."""
    before, after = offer.before, offer.after
    if before.death > after.death:
        if (before.death, after.death) == (1, 0):
            return f"saves {me.name}’s life" if isinstance(me, Stalker) else "saves your life"
        return f"chance of death falls from {percent(before.death)} to {percent(after.death)}"
    if after.kills == 1 and before.kills < 1:
        return "kills them"
    if after.dealt > before.dealt:
        deals = f"deals {_hp(after.dealt - before.dealt)}" + (" more" if before.dealt else "")
        return deals + (f", {percent(after.kills)} to kill" if after.kills > before.kills else "")
    if isinstance(roll, Healing):
        return f"heals {_hp(before.harm - after.harm)} more"
    if before.stalker and not after.stalker:
        return f"no {show.rules.words.stalker} comes"
    if after.stalker or before.harm <= 0 or (isinstance(roll, Check) and not roll.blow):
        return ""
    return f"saves {_hp(before.harm - max(0, after.harm))}"


def _hp(amount: float) -> str:
    return f"{amount:.0f} HP" if amount == round(amount) else f"about {amount:.1f} HP"
