"""Luck in words: one priced button, with any other amount a tap further."""

from lastroll.engine.forms import Choice, Field, Form
from lastroll.engine.questions import PASS
from lastroll.games.running_man import stakes
from lastroll.games.running_man.questions import Bid, SpendLuck
from lastroll.games.running_man.rolls import ChartRoll, Check, ShowRoll
from lastroll.games.running_man.state import Show, Stalker
from lastroll.games.running_man.words import outcome_text, percent, roll_name

MOST_BUTTONS = 4


def luck_form(question: SpendLuck, show: Show) -> Form:
    me, rolls, totals = show.fighter(question.spender), question.rolls, question.totals
    offers = stakes.offers(show, me, rolls, totals, me.luck)
    if offers:
        best = max(
            offers,
            key=lambda o: (-o.after.death, o.after.kills, round(o.gain / abs(o.points), 6), o.gain),
        )
        bids = [Bid(best.points, best.roll)]
        choices = [_button(show, question, bids[0], _price(best))]
    else:
        bids = sorted(_flips(question, me.luck), key=lambda bid: abs(bid.points))[:MOST_BUTTONS]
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
    text = f"{named[bids[0].roll if bids else 0]}. {me.luck} Luck left."
    return Form(title, text, tuple(choices), tuple(fields), "Spend")


def _standing(show: Show, roll: ShowRoll, total: int) -> str:
    outcome = outcome_text(show.rules, roll.why, roll.outcome(total))
    return f"{show.fighter(roll.who).name}’s {roll_name(roll.why)} is {total}: {outcome}"


def _flips(question: SpendLuck, luck: int) -> list[Bid]:
    """The cheapest bid for each other outcome in reach."""
    bids = []
    for at, (roll, total) in enumerate(zip(question.rolls, question.totals, strict=True)):
        changes = stakes.other_outcomes(roll, total, luck)
        bids += [Bid(moved - total, at) for moved in changes]
    return bids


def _button(show: Show, question: SpendLuck, bid: Bid, price: str = "") -> Choice:
    roll, total = question.rolls[bid.roll], question.totals[bid.roll] + bid.points
    result = outcome_text(show.rules, roll.why, roll.outcome(total))
    if isinstance(roll, Check) and roll.why == "dodge":
        who, dodged = show.fighter(roll.who), roll.outcome(total)
        if who.id == question.spender:
            result = "dodge" if dodged else "be hit"
        else:
            result = f"{who.name} {'dodges' if dodged else 'is hit'}"
    elif isinstance(roll, ChartRoll):
        result = f"make it {result}"
    return Choice(
        f"Spend {abs(bid.points)}: {result}", bid, price or f"the roll becomes {total}", "luck"
    )


def _price(offer: stakes.Offer) -> str:
    before, after = offer.before, offer.after
    if before.death > after.death:
        if (before.death, after.death) == (1, 0):
            return "saves your life"
        return f"chance of death falls from {percent(before.death)} to {percent(after.death)}"
    if after.kills > before.kills:
        return "kills them" if after.kills == 1 else f"{percent(after.kills)} to kill"
    if after.dealt > before.dealt:
        return f"deals {_hp(after.dealt - before.dealt)} more"
    return f"saves {_hp(before.harm - after.harm)}" if after.harm >= 0 else ""


def _hp(amount: float) -> str:
    return f"{amount:.0f} HP" if amount == round(amount) else f"about {amount:.1f} HP"
